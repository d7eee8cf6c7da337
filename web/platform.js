// The game's contact with the page: keys, clipboard, files and address.
// src/game/platform/web/mod.rs calls what is exported here.

/**
 * @typedef {"file" | "paste" | "copy" | "cut" | "link" | "hidden" | "wake"
 *   | "too-large" | "unreadable" | "no-clipboard"} EventKind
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

  for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(kind, passToCanvas, { capture: true });
    // On a phone, bevy_egui also listens for Backspace on the document, and would count it twice.
    canvas.addEventListener(kind, (event) => event.stopPropagation());
  }
  addEventListener("keydown", shareKeys, { capture: true });
  // bevy_egui queues what an on-screen keyboard composes, but asks for no frame.
  for (const kind of ["input", "compositionupdate", "compositionend"]) {
    addEventListener(kind, () => send("wake"));
  }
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
 * Only the canvas listens for keys, but a tap on a text field moves the focus to a hidden input,
 * which calls up the on-screen keyboard.
 *
 * @param {KeyboardEvent} event
 */
function passToCanvas(event) {
  const composed = event.isComposing || event.keyCode === 229 || event.key === "Unidentified";
  if (event.target === canvas || composed) return;
  event.stopImmediatePropagation();
  if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  if (event.key === "Enter") canvas.focus();
}

/**
 * Decides whether a key is the game's or the browser's.
 *
 * The windowing library cancels every key on the canvas, which would also cancel the copy and
 * paste events that follow Ctrl+C and V. It cannot be told not to, short of losing the on-screen
 * keyboard of phones, so the browser's keys are made proof against it.
 *
 * @param {KeyboardEvent} event
 */
function shareKeys(event) {
  const command = event.ctrlKey || event.metaKey;
  const latin = /^[ -~]$/.test(event.key);
  const letter = (latin ? event.key : event.code.replace("Key", "")).toLowerCase();
  const reloadsHard = letter === "r" && event.shiftKey;
  if (command && /^[sorkazy]$/.test(letter) && !reloadsHard) {
    event.preventDefault();
  } else if ((command && /^[cxvlr]$/.test(letter)) || /^F(5|6|12)$/.test(event.key)) {
    event.preventDefault = () => {};
  }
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

/** @param {string} text */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch (error) {
    if (!copyByCommand(text)) send("no-clipboard", String(error));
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

export function linkBase() {
  return location.href.replace(/#.*/s, "");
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
  queueMicrotask(() => canvas.focus());
}
