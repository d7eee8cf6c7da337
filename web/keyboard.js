// Keys, dead keys and on-screen keyboards.
//
// The game hears keys on its canvas. But a browser composes accents, and a phone shows its
// keyboard, only for an input element, so a hidden one has the focus while a text field is in use.

import { hasPreview } from "./preview.js";

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
/** bevy_egui makes it, and gives it the focus when a text field is tapped. */
const hiddenInput = () =>
  /** @type {HTMLInputElement | null} */ (document.getElementById("egui_text_agent"));
/** On these, bevy_egui also reads what is typed there. */
const isMobile = () => /Android|iPhone|iPad|iPod|webOS|BlackBerry/.test(navigator.userAgent);

/**
 * @param {() => void} wake
 * @param {(text: string) => void} paste
 */
export function listenToKeyboard(wake, paste) {
  revealIPad();
  for (const kind of /** @type {const} */ (["keydown", "keyup"])) {
    addEventListener(kind, passToCanvas, { capture: true });
    // On a phone, bevy_egui also listens for Backspace on the document, and would count it twice.
    canvas.addEventListener(kind, (event) => event.stopPropagation());
  }
  addEventListener("keydown", shareKeys, { capture: true });
  addEventListener("focus", shareFocus, { capture: true });
  addEventListener("blur", shareFocus, { capture: true });

  // bevy_egui queues what an on-screen keyboard composes, but asks for no frame.
  for (const kind of ["input", "compositionupdate", "compositionend"]) addEventListener(kind, wake);
  if (!isMobile()) {
    addEventListener("input", (event) => Reflect.get(event, "isComposing") || typeComposed());
    addEventListener("compositionend", typeComposed);
  }
  // A phone's keyboard types what is on its clipboard, and the input would drop the line breaks.
  addEventListener("beforeinput", (event) => {
    if (!event.cancelable || !event.data?.includes("\n")) return;
    event.preventDefault();
    paste(event.data);
  });
}

/** Called in every frame, with whether a text field has the keyboard. */
export function setTyping(/** @type {boolean} */ isTyping) {
  const input = hiddenInput();
  if (!input || isMobile() || isTyping === (document.activeElement === input)) return;
  // A change of focus runs the game's listeners, so it waits until the frame is over.
  queueMicrotask(() => {
    if (isTyping) input.hidden = false;
    (isTyping ? input : canvas).focus({ preventScroll: true });
  });
}

/** An iPad says that it is a Mac, and bevy_egui would then never call up its keyboard. */
function revealIPad() {
  if (!navigator.userAgent.includes("Macintosh") || navigator.maxTouchPoints < 1) return;
  const value = navigator.userAgent.replace("Macintosh", "iPad");
  Object.defineProperty(navigator, "userAgent", { value });
}

/** Hands the game what the hidden input holds, as if each letter had a key. */
function typeComposed() {
  const input = hiddenInput();
  if (!input) return;
  for (const key of input.value) {
    for (const kind of ["keydown", "keyup"]) canvas.dispatchEvent(new KeyboardEvent(kind, { key }));
  }
  input.value = "";
}

/** @param {KeyboardEvent} event */
function passToCanvas(event) {
  const composed =
    event.isComposing || event.keyCode === 229 || ["Unidentified", "Dead"].includes(event.key);
  if (event.target === canvas || composed || hasPreview()) return;
  event.stopImmediatePropagation();
  if (!canvas.dispatchEvent(new KeyboardEvent(event.type, event))) event.preventDefault();
  if (event.key === "Enter") canvas.focus();
}

/**
 * Makes the hidden input's focus count as the canvas's. A game that has lost the focus hides its
 * text cursor, and forgets which keys are down.
 *
 * @param {FocusEvent} event
 */
function shareFocus(event) {
  const isOurs = (/** @type {EventTarget | null} */ target) =>
    target !== null && (target === canvas || target === hiddenInput());
  if (!isOurs(event.target)) return;
  if (isOurs(event.relatedTarget)) event.stopImmediatePropagation();
  else if (event.target !== canvas) canvas.dispatchEvent(new FocusEvent(event.type));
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
  const games = event.shiftKey ? /^[sokazyl]$/ : /^[sokazyrbf]$/;
  if (command && games.test(letter)) {
    event.preventDefault();
  } else if ((command && /^[cxvlr]$/.test(letter)) || /^F(5|6|12)$/.test(event.key)) {
    event.preventDefault = () => {};
  }
}
