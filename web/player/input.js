// The keys, the wheel, and dragging and pinching. Until the player has the focus, the page keeps its
// scrolling and its keys.

/** @import { Input, Point } from "./frame.js" */

/** @type {Record<string, string>} */
const KEYS = {
  " ": "play-pause",
  Enter: "play-pause",
  ".": "step",
  ",": "step-back",
  "+": "faster",
  "=": "faster",
  "-": "slower",
  "]": "zoom-in",
  "[": "zoom-out",
  f: "fit",
  F: "follow",
  ArrowLeft: "pan-left",
  ArrowRight: "pan-right",
  ArrowUp: "pan-up",
  ArrowDown: "pan-down",
  PageDown: "tour-next",
  PageUp: "tour-back",
  Escape: "end-tour",
};
/** The pixels of the wheel that double the zoom, and those of a trackpad's pinch. */
const [WHEEL_DOUBLING, PINCH_DOUBLING] = [250, 70];
const PIXELS_A_LINE = 33;

/**
 * @param {ShadowRoot} root
 * @param {HTMLElement} board
 * @param {(input: Input) => void} send
 */
export function listen(root, board, send) {
  const isInUse = () => root.activeElement !== null;
  /** @returns {Point} */
  const placeOf = (/** @type {MouseEvent} */ event) => [event.offsetX, event.offsetY];

  root.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey, target } = /** @type {KeyboardEvent} */ (event);
    const id = KEYS[key];
    // Many keyboards need AltGr or Option for brackets.
    const isShortcut = metaKey || ((ctrlKey || altKey) && !(altKey && id?.startsWith("zoom")));
    if (!id || isShortcut || (id === "play-pause" && target !== board)) return;
    event.preventDefault();
    event.stopPropagation();
    send(["command", id]);
    if (key === "Escape" && target instanceof HTMLElement) target.blur();
  });

  const zoom = (/** @type {WheelEvent} */ event) => {
    if (!isInUse()) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === event.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
    const doubling = event.ctrlKey && Math.abs(pixels) < 100 ? PINCH_DOUBLING : WHEEL_DOUBLING;
    send(["zoomAt", ...placeOf(event), 2 ** (-pixels / doubling)]);
  };
  board.addEventListener("wheel", zoom, { passive: false });

  /** @type {Map<number, Point>} */
  const pointers = new Map();
  /** The middle of the pointers, and how far apart they are. */
  const grip = () => {
    const [[x, y], [otherX, otherY] = [x, y]] = pointers.values();
    return [(x + otherX) / 2, (y + otherY) / 2, Math.hypot(x - otherX, y - otherY) || 1];
  };
  board.addEventListener("pointerdown", (event) => {
    // A finger may be about to scroll the page.
    if (event.button === 2 || (event.pointerType !== "mouse" && !isInUse())) return;
    pointers.set(event.pointerId, placeOf(event));
    board.setPointerCapture(event.pointerId);
  });
  board.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [oldX, oldY, oldSpread] = grip();
    pointers.set(event.pointerId, placeOf(event));
    const [x, y, spread] = grip();
    send(["grab", x, y, x - oldX, y - oldY, spread / oldSpread]);
  });
  board.addEventListener("lostpointercapture", (event) => pointers.delete(event.pointerId));
  // Safari gives a tapped button no focus.
  root.addEventListener("click", () => isInUse() || board.focus({ preventScroll: true }));
}
