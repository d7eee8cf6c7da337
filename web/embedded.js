// The game as a compact player in another page's iframe, which `?embed` in the address asks for.
//
// The player is a guest. It starts only once it is on screen, and the page keeps its scrolling and
// its keys for as long as the canvas lacks the focus.

export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

const canvas = /** @type {HTMLCanvasElement} */ (document.getElementById("game"));
const link = /** @type {HTMLAnchorElement} */ (document.getElementById("open"));
/** Input that the game would cancel, and the page would then not scroll by. */
const SCROLLING = ["wheel", "touchstart", "touchmove", "touchend"];
const POINTING = ["over", "out", "down", "move", "up", "cancel"].map((name) => `pointer${name}`);

let isOffScreen = IS_EMBEDDED;
/** Whether the last press was kept from the game. */
let wasPressWithheld = false;
/** @type {(() => void)[]} */
const waiting = [];

export function isOnScreen() {
  return !isOffScreen;
}

/** Runs `work` now, unless this is a player and off screen: then it runs on its return. */
export function whenOnScreen(/** @type {() => void} */ work) {
  if (isOffScreen) waiting.push(work);
  else work();
}

/** Sets the page up as a player, with `label` on its link to the full game. */
export function becomePlayer(/** @type {string} */ label) {
  const address = new URL(location.href);
  address.search = "";
  Object.assign(link, { href: address.href, textContent: label, hidden: false });
  document.documentElement.classList.add("embedded");
  addEventListener("hashchange", () => location.reload());

  new IntersectionObserver((changes) => {
    isOffScreen = !changes.at(-1)?.isIntersecting;
    if (isOffScreen) canvas.blur();
    else waiting.splice(0).forEach((work) => work());
  }).observe(canvas);

  // bevy_egui asks for the focus for its hidden input.
  Object.defineProperty(HTMLInputElement.prototype, "autofocus", { set() {} });
  for (const kind of SCROLLING) addEventListener(kind, leaveToPage, { capture: true });
  for (const kind of POINTING) addEventListener(kind, leaveFingerToPage, { capture: true });
  addEventListener("keydown", shareKeys, { capture: true });
  canvas.addEventListener("click", passFirstTap);
}

/** Whether the player has been clicked or tabbed to, and nothing else since. */
function isInUse() {
  return canvas.matches(":focus");
}

function leaveToPage(/** @type {Event} */ event) {
  if (!isInUse()) event.stopImmediatePropagation();
}

/** A press of the mouse is a click, but a finger may be about to scroll. */
function leaveFingerToPage(/** @type {Event} */ event) {
  const isWithheld = Reflect.get(event, "pointerType") !== "mouse" && !isInUse();
  if (isWithheld) event.stopImmediatePropagation();
  if (event.type === "pointerdown") wasPressWithheld = isWithheld;
}

/** The game has heard nothing of the tap that puts it in use, which may have been on a button. */
async function passFirstTap(/** @type {MouseEvent} */ { clientX, clientY }) {
  if (!wasPressWithheld) return;
  canvas.focus({ preventScroll: true });
  for (const kind of ["pointerdown", "pointerup"]) {
    const finger = { pointerType: "touch", isPrimary: true, bubbles: true, clientX, clientY };
    canvas.dispatchEvent(new PointerEvent(kind, finger));
    await new Promise(requestAnimationFrame);
  }
}

/** Tab and the browser's shortcuts are never the player's, and Escape gives all keys back. */
function shareKeys(/** @type {KeyboardEvent} */ event) {
  const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (isShortcut || /^(Tab|F\d+)$/.test(event.key)) event.stopImmediatePropagation();
  else if (event.key === "Escape") setTimeout(() => canvas.blur());
}
