// A Worker that does one piece of the game's long work, or steps one board. workers.js has the page's
// side, and takes any error for the Worker's end.

import { Server, initSync } from "build/full";

/** How long it works before it looks for messages. */
const SLICE_MS = 8;

/** @type {Server} */
let server;
// Unlike a timer's, a channel's messages come with no delay.
const slices = new MessageChannel();
let isBusy = false;

function sendReplies() {
  for (let reply; (reply = server.takeReply());) postMessage(reply, { transfer: [reply.buffer] });
}

slices.port1.onmessage = () => {
  const end = performance.now() + SLICE_MS;
  do {
    isBusy = server.work();
    sendReplies();
  } while (isBusy && performance.now() < end);
  if (isBusy) slices.port2.postMessage(null);
};

onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array>} */ { data }) => {
  if (data instanceof Uint8Array) {
    server.receive(data);
    if (!isBusy) slices.port2.postMessage(null);
    isBusy = true;
  } else {
    initSync({ module: data });
    server = new Server();
  }
};

// Without HTTPS there are no locks, and the page hears only of errors.
const lock = `vivarium worker ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});
