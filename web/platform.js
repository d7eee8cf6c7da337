// The game's contact with the page: clipboard, files, address and sound.
// src/game/platform/web/mod.rs calls what is exported here.

import { listenToKeyboard } from "./keyboard.js";
import { removePreview } from "./preview.js";
import { followOtherTabs } from "./store.js";

export { setTyping } from "./keyboard.js";
export { hasPreview, stopPreview } from "./preview.js";

/**
 * @typedef {"file" | "paste" | "copy" | "cut" | "link" | "hidden" | "wake"
 *   | "too-large" | "unreadable" | "copied" | "not-copied" | "no-clipboard"
 *   | "one-of-several" | "several" | "drop-too-large" | "folder" | "folder-too-large"
 *   | "stored"} EventKind
 * @typedef {(kind: EventKind, text: string, bytes: Uint8Array) => void} Receiver
 */

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));

/** @type {Receiver} */
let receiver = () => {};
let mayClose = () => true;
let maxFileBytes = 0;
let mostFiles = 0;

/** Tells the game, after any frame that is under way: it cannot be entered twice. */
function send(/** @type {EventKind} */ kind, text = "", bytes = new Uint8Array()) {
  queueMicrotask(() => receiver(kind, text, bytes));
}

/**
 * @param {Receiver} onEvent
 * @param {() => boolean} onClosing Says whether the page can close with no work lost.
 * @param {number} byteLimit
 * @param {number} fileLimit
 */
export function listen(onEvent, onClosing, byteLimit, fileLimit) {
  [receiver, mayClose, maxFileBytes, mostFiles] = [onEvent, onClosing, byteLimit, fileLimit];
  mendDevicePixels();
  addEventListener("wheel", scalePinch, { capture: true });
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
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0 && !text) void openFiles(files);
    else send("paste", text);
  });

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) void openFiles(files);
    else send("paste", event.dataTransfer?.getData("text/plain"));
  });

  addEventListener("hashchange", () => {
    const link = takeLink();
    if (link) send("link", link);
  });
  addEventListener("pagehide", () => send("hidden"));
  document.addEventListener("visibilitychange", () => document.hidden && send("hidden"));
  followOtherTabs(() => send("stored"));
}

/** While this is on, the browser asks before it closes a page whose work cannot be kept. */
export function guardClosing(/** @type {boolean} */ isOn) {
  if (isOn) addEventListener("beforeunload", askBeforeClosing);
  else removeEventListener("beforeunload", askBeforeClosing);
}

function askBeforeClosing(/** @type {Event} */ event) {
  if (!mayClose()) event.preventDefault();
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
  if (file.size > maxFileBytes) send("too-large", file.name);
  else send(...(await readFile("file", file, file.name)));
}

/** @param {File[]} files */
async function openFiles(files) {
  if (files.length === 1) return openFile(files[0]);
  if (areTooMany(files)) return send("drop-too-large");
  await sendEach(files, (file) => file.name);
  send("several");
}

function areTooMany(/** @type {File[]} */ files) {
  return files.length > mostFiles || files.reduce((sum, it) => sum + it.size, 0) > maxFileBytes;
}

/**
 * @param {File[]} files
 * @param {(file: File) => string} nameOf
 */
async function sendEach(files, nameOf) {
  // A browser runs out of file handles if all are read at once.
  while (files.length > 0) {
    const reads = files.splice(0, 100).map((it) => readFile("one-of-several", it, nameOf(it)));
    for (const event of await Promise.all(reads)) send(...event);
  }
}

/**
 * The event that delivers a file, or says why it cannot be read.
 *
 * @param {EventKind} kind
 * @param {File} file
 * @param {string} name
 * @returns {Promise<[EventKind, string, Uint8Array<ArrayBuffer>]>}
 */
async function readFile(kind, file, name) {
  try {
    return [kind, name, new Uint8Array(await file.arrayBuffer())];
  } catch (error) {
    return ["unreadable", name, new TextEncoder().encode(String(error))];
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

/** @param {(path: string) => boolean} isWanted */
export function pickFolder(isWanted) {
  folderPicker.value = "";
  folderPicker.onchange = () => void openFolder([...(folderPicker.files ?? [])], isWanted);
  folderPicker.click();
}

/**
 * @param {File[]} all
 * @param {(path: string) => boolean} isWanted
 */
async function openFolder(all, isWanted) {
  const name = all[0]?.webkitRelativePath.split("/")[0] ?? "";
  const files = all.filter((it) => isWanted(it.name) && !it.webkitRelativePath.includes("/."));
  if (areTooMany(files)) return send("folder-too-large", name);
  await sendEach(files, (file) => file.webkitRelativePath.slice(name.length + 1));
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

/** It leaves out the query, which may identify the visitor. */
export function linkBase() {
  return location.origin + location.pathname;
}

/** The page's address if it has a fragment, which it then loses. */
export function takeLink() {
  if (!location.hash) return undefined;
  const link = location.href;
  history.replaceState(null, "", linkBase());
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
  removePreview();
  queueMicrotask(() => canvas.focus());
  void keepForOffline();
}

/** @type {AudioContext | undefined} */
let audio;
/** @type {ReturnType<typeof setTimeout> | undefined} */
let audioRest;
const AUDIO_REST_MS = 5000;

/** The game asks for sound only after a gesture, which is when a browser allows it. */
export function play(/** @type {Float32Array} */ samples, /** @type {number} */ sampleRate) {
  try {
    const context = (audio ??= new AudioContext());
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    buffer.getChannelData(0).set(samples);
    // Sounds that waited for a suspended context would all come at once when it resumed.
    const asked = performance.now();
    const start = () => {
      if (performance.now() - asked > 500) return;
      const source = new AudioBufferSourceNode(context, { buffer });
      source.connect(context.destination);
      source.start();
    };
    context.resume().then(start, () => {});
    clearTimeout(audioRest);
    audioRest = setTimeout(() => context.suspend().catch(() => {}), AUDIO_REST_MS);
  } catch {
    // With no device there is silence.
  }
}

export function setLanguage(/** @type {string} */ tag) {
  document.documentElement.lang = tag;
}

async function keepForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch {
    // Without HTTPS, storage or a connection, the game is as it would be with no service worker.
  }
}

/** A test that plays the game asks where its controls are by defining `vivariumControls`. */
export function areControlsWanted() {
  return "vivariumControls" in window;
}

export function reportControls(/** @type {string} */ lines) {
  Object.assign(window, { vivariumControls: lines });
}
