// A Worker that does one piece of the game's long work, or steps one board. workers.js has the page's
// side, and takes any error for the Worker's end.

import { Server, initSync } from "build/full";
import { FilmEncoder } from "./film-encoder.js";

/** How long it works before it looks for messages. */
const SLICE_MS = 8;
/** How long it rests while a film's encoder catches up. */
const REST_MS = 4;

/** @type {Server} */
let server;
// Unlike a timer's, a channel's messages come with no delay.
const slices = new MessageChannel();
let isBusy = false;
/** @type {(address: string) => void} */
let onMuxer;

// The page fetches the muxer, since a Worker that runs from a blob may not reach the offline copy.
FilmEncoder.loadMuxer = async () => {
  /** @type {string} */
  const address = await new Promise((resolve) => {
    onMuxer = resolve;
    postMessage({ wantsMuxer: true });
  });
  if (!address) throw new Error("film-muxer.js could not be downloaded");
  return import(address);
};
// The module looks for it by name.
Object.assign(globalThis, { FilmEncoder });

function sendReplies() {
  for (let reply; (reply = server.takeReply());) postMessage(reply, { transfer: [reply.buffer] });
}

slices.port1.onmessage = () => {
  const end = performance.now() + SLICE_MS;
  do {
    isBusy = server.work();
    sendReplies();
  } while (isBusy && !FilmEncoder.isWaiting && performance.now() < end);
  if (isBusy && FilmEncoder.isWaiting) setTimeout(() => slices.port2.postMessage(null), REST_MS);
  else if (isBusy) slices.port2.postMessage(null);
};

onmessage = (/** @type {MessageEvent<WebAssembly.Module | Uint8Array | string>} */ { data }) => {
  if (data instanceof Uint8Array) {
    server.receive(data);
    if (!isBusy) slices.port2.postMessage(null);
    isBusy = true;
  } else if (typeof data === "string") {
    onMuxer(data);
  } else {
    initSync({ module: data });
    server = new Server();
  }
};

// Without HTTPS there are no locks, and the page hears only of errors.
const lock = `vivarium worker ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});
