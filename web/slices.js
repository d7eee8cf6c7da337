// Hands the page's spare time to the game's long work, such as stepping a giant or taking a census.
// src/game/platform/web/slices.rs calls what is exported here.
//
// Each slice is a task of its own, so input and frames get their turn between two. Slices are short
// while the player is doing something, and grow while nobody is.

const SHORTEST_MS = 4;
const LONGEST_MS = 32;
/** A slice is this share of the time since the last input. */
const SHARE_OF_QUIET = 1 / 32;

// Unlike a timer's, a channel's messages come with no delay.
const channel = new MessageChannel();
let isRequested = false;
let lastInput = 0;

/** @param {(milliseconds: number) => void} work */
export function onSlice(work) {
  for (const kind of ["pointerdown", "pointermove", "keydown", "wheel"]) {
    addEventListener(kind, () => (lastInput = performance.now()), { capture: true, passive: true });
  }
  channel.port1.onmessage = function runSlice() {
    isRequested = false;
    const share = (performance.now() - lastInput) * SHARE_OF_QUIET;
    work(Math.min(Math.max(share, SHORTEST_MS), LONGEST_MS));
  };
}

export function requestSlice() {
  if (!isRequested) channel.port2.postMessage(null);
  isRequested = true;
}
