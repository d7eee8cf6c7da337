// Hands the page's spare time to tasks that cannot go to a Worker, such as storing a board.
// src/game/platform/web/slices.rs calls what is exported here.
//
// Each slice is a task of its own, so input and frames get their turn between two.

// Unlike a timer's, a channel's messages come with no delay.
const channel = new MessageChannel();
let isRequested = false;

export function onSlice(/** @type {() => void} */ work) {
  channel.port1.onmessage = function runSlice() {
    isRequested = false;
    work();
  };
}

export function requestSlice() {
  if (!isRequested) channel.port2.postMessage(null);
  isRequested = true;
}
