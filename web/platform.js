// The game's contact with the page: clipboard, files and address.
// src/game/platform/web/mod.rs calls what is exported here.

import { IS_EMBEDDED } from "./embedded.js";
import { listenToKeyboard } from "./keyboard.js";

export { setTyping } from "./keyboard.js";

/**
 * @typedef {"file" | "paste" | "copy" | "cut" | "link" | "hidden" | "wake"
 *   | "too-large" | "unreadable" | "copied" | "not-copied" | "no-clipboard"
 *   | "folder-file" | "folder" | "folder-too-large"} EventKind
 * @typedef {(kind: EventKind, text: string, bytes: Uint8Array) => void} Receiver
 */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));

/** @type {Receiver} */
let receiver = () => {};
let maxFileBytes = 0;

/** Tells the game, after any frame that is under way: it cannot be entered twice. */
function send(/** @type {EventKind} */ kind, text = "", bytes = new Uint8Array()) {
  queueMicrotask(() => receiver(kind, text, bytes));
}

/**
 * @param {Receiver} onEvent
 * @param {number} fileLimit
 */
export function listen(onEvent, fileLimit) {
  receiver = onEvent;
  maxFileBytes = fileLimit;
  mendDevicePixels();
  addEventListener("wheel", scalePinch, { capture: true });
  if (IS_EMBEDDED) return;

  listenToKeyboard(
    () => send("wake"),
    (text) => send("paste", text),
  );
  addEventListener("wheel", (event) => event.preventDefault(), { passive: false });
  addEventListener("contextmenu", (event) => event.preventDefault());

  addEventListener("copy", () => send("copy"));
  addEventListener("cut", () => send("cut"));
  addEventListener("paste", (event) => {
    event.preventDefault();
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const file = event.clipboardData?.files[0];
    if (file && !text) void openFile(file);
    else send("paste", text);
  });

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const file = event.dataTransfer?.files[0];
    if (file) void openFile(file);
    else send("paste", event.dataTransfer?.getData("text/plain"));
  });

  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) send("link", link);
  });
  addEventListener("pagehide", () => send("hidden"));
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
}

/**
 * When Chromium emulates a phone, it reports sizes "in device pixels" that ignore the pixel ratio.
 * The windowing library would believe them, and lay the game out at half the width.
 */
function mendDevicePixels() {
  const [entries, key] = [ResizeObserverEntry.prototype, "devicePixelContentBoxSize"];
  const report = Object.getOwnPropertyDescriptor(entries, key)?.get;
  if (!report) return;
  Object.defineProperty(entries, key, {
    /** @this {ResizeObserverEntry} */
    get() {
      const sizes = report.call(this);
      const inlineSize = Math.round(this.contentRect.width * devicePixelRatio);
      const blockSize = Math.round(this.contentRect.height * devicePixelRatio);
      return Math.abs(sizes[0].inlineSize - inlineSize) <= 1 ? sizes : [{ inlineSize, blockSize }];
    },
  });
}

/**
 * A browser reports a trackpad's pinch as the wheel with Ctrl, at 100 pixels to a factor of e. The
 * game never learns of that Ctrl, and takes 250 pixels to a doubling. A real wheel's notch stays.
 *
 * @param {WheelEvent} event
 */
function scalePinch(event) {
  const size = Math.abs(event.deltaY);
  if (!event.ctrlKey || event.deltaMode !== event.DOM_DELTA_PIXEL || size >= 100) return;
  const value = Math.sign(event.deltaY) * Math.min((size * 2.5) / Math.LN2, 100);
  Object.defineProperty(event, "deltaY", { value });
}

/** @param {File} file */
async function openFile(file) {
  if (file.size > maxFileBytes) return send("too-large", file.name);
  try {
    send("file", file.name, new Uint8Array(await file.arrayBuffer()));
  } catch (error) {
    send("unreadable", file.name, new TextEncoder().encode(String(error)));
  }
}

// One that nothing refers to could be collected while its dialog is open.
const picker = Object.assign(document.createElement("input"), { type: "file" });
picker.addEventListener("change", () => picker.files?.[0] && void openFile(picker.files[0]));

export function pickFile() {
  picker.value = "";
  picker.click();
}

const folderPicker = Object.assign(document.createElement("input"), {
  type: "file",
  webkitdirectory: true,
});

/**
 * @param {(path: string) => boolean} isWanted
 * @param {number} mostFiles
 */
export function pickFolder(isWanted, mostFiles) {
  folderPicker.value = "";
  folderPicker.onchange = () =>
    void openFolder([...(folderPicker.files ?? [])], isWanted, mostFiles);
  folderPicker.click();
}

/**
 * @param {File[]} all
 * @param {(path: string) => boolean} isWanted
 * @param {number} mostFiles
 */
async function openFolder(all, isWanted, mostFiles) {
  const name = all[0]?.webkitRelativePath.split("/")[0] ?? "";
  const files = all.filter((it) => isWanted(it.name) && !it.webkitRelativePath.includes("/."));
  const size = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > mostFiles || size > maxFileBytes) return send("folder-too-large", name);
  const read = async (/** @type {File} */ file) => {
    const path = file.webkitRelativePath.slice(name.length + 1);
    try {
      send("folder-file", path, new Uint8Array(await file.arrayBuffer()));
    } catch (error) {
      send("unreadable", path, new TextEncoder().encode(String(error)));
    }
  };
  // A browser runs out of file handles if all are read at once.
  while (files.length > 0) await Promise.all(files.splice(0, 100).map(read));
  send("folder", name);
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function download(name, bytes) {
  const anchor = document.createElement("a");
  anchor.download = name;
  anchor.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

export function browse(/** @type {string} */ address) {
  window.open(address, "_blank", "noopener");
}

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    send("copied", text);
  } catch {
    send(copyByCommand(text) ? "copied" : "not-copied", text);
  }
}

/** The older way to copy, and the only one on a site without HTTPS. */
function copyByCommand(/** @type {string} */ text) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
    event.stopImmediatePropagation();
  };
  addEventListener("copy", fill, { capture: true });
  const copied = document.execCommand("copy");
  removeEventListener("copy", fill, { capture: true });
  return copied;
}

export async function readClipboard() {
  try {
    const text = await navigator.clipboard.readText();
    const items = text ? [] : await navigator.clipboard.read();
    const picture = await items.find((it) => it.types.includes("image/png"))?.getType("image/png");
    if (picture) await openFile(new File([picture], ""));
    else send("paste", text);
  } catch (error) {
    // A site without HTTPS has no `navigator.clipboard`.
    send("no-clipboard", isSecureContext && error instanceof Error ? error.message : "HTTP");
  }
}

export function userAgent() {
  return navigator.userAgent;
}

export function isEmbedded() {
  return IS_EMBEDDED;
}

export function linkBase() {
  return location.href.replace(/#.*/s, "");
}

/** The page's address if it has a fragment, which the full game then loses. */
export function takeLink() {
  if (!location.hash) return undefined;
  const link = location.href;
  if (!IS_EMBEDDED) history.replaceState(null, "", linkBase());
  return link;
}

/** @type {Set<number>} */
const wakeTimes = new Set();

/** Times are rounded up, so that one frame serves many requests. */
export function wakeAfter(/** @type {number} */ milliseconds) {
  const time = Math.ceil((performance.now() + milliseconds + 1) / 16) * 16;
  if (wakeTimes.has(time) || milliseconds >= 2 ** 30) return;
  wakeTimes.add(time);
  setTimeout(() => {
    wakeTimes.delete(time);
    send("wake");
  }, time - performance.now());
}

export function prefersReducedMotion() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

export function toggleFullScreen() {
  if (document.fullscreenElement) void document.exitFullscreen();
  else if (document.fullscreenEnabled) void document.documentElement.requestFullscreen();
}

export function showGame() {
  document.getElementById("cover")?.toggleAttribute("hidden", true);
  if (IS_EMBEDDED) return;
  queueMicrotask(() => canvas.focus());
  void keepForOffline();
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Without HTTPS, storage or a connection, the game is as it would be with no service worker.
  }
}
