// The game's Workers, and the bytes that pass to and from them. serving.js has their side, and
// src/game/platform/web/workers.rs calls what is exported here.

/** @typedef {{script: string, module: WebAssembly.Module}} Program */
/** @typedef {{worker: Promise<Worker | void>, replies: Uint8Array[], isLost: boolean}} Connection */

/** @type {Map<number, Connection>} */
const connections = new Map();
let count = 0;
/** @type {Map<string, Promise<Program | void>>} */
const programs = new Map();
/** @type {Promise<string> | undefined} */
let muxer;
let isReady = false;
let tellGame = () => {};

async function download(/** @type {string} */ name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(response.statusText);
  return response.arrayBuffer();
}

function scriptAddress(/** @type {ArrayBuffer} */ text) {
  return URL.createObjectURL(new Blob([text], { type: "text/javascript" }));
}

/** The address of the script that writes a film's file, or "" if it cannot be downloaded now. */
function loadMuxer() {
  return (muxer ??= download("film-muxer.js").then(scriptAddress, () => {
    muxer = undefined;
    return "";
  }));
}

/** Each is downloaded once, so later Workers need no network, and are of the same version. */
function loadProgram(/** @type {string} */ script, /** @type {string} */ module) {
  const program =
    programs.get(script) ??
    Promise.all([download(script), download(module).then(WebAssembly.compile)]).then(
      ([text, module]) => ({ script: scriptAddress(text), module }),
      () => void programs.delete(script),
    );
  programs.set(script, program);
  return program;
}

async function loadCommon() {
  const program = await loadProgram("game-worker.js", "player-full.wasm");
  isReady = Boolean(program);
  return program;
}

export function onWorkerNews(/** @type {() => void} */ listener) {
  tellGame = listener;
  void loadCommon();
  addEventListener("online", loadCommon);
}

export function areWorkersReady() {
  return isReady;
}

export function countCores() {
  return navigator.hardwareConcurrency || 1;
}

export function startWorker(/** @type {boolean} */ isFinder) {
  const program = isFinder ? loadProgram("finder-worker.js", "finder.wasm") : loadCommon();
  const lose = () => {
    connection.isLost = true;
    tellGame();
  };
  const start = (/** @type {Program | void} */ found) => {
    if (!found) return lose();
    const worker = new Worker(found.script);
    worker.onerror = lose;
    worker.onmessage = (
      /** @type {MessageEvent<Uint8Array | string | {wantsMuxer: true}>} */ { data },
    ) => {
      // Nothing tells a page that a Worker has died, but the lock that it holds comes free.
      if (typeof data === "string") return void navigator.locks.request(data, lose);
      if ("wantsMuxer" in data) return void loadMuxer().then((it) => worker.postMessage(it));
      connection.replies.push(data);
      tellGame();
    };
    worker.postMessage(found.module);
    return worker;
  };
  /** @type {Connection} */
  const connection = { worker: program.then(start).catch(lose), replies: [], isLost: false };
  connections.set(count, connection);
  return count++;
}

export function sendToWorker(/** @type {number} */ id, /** @type {Uint8Array} */ message) {
  void connections.get(id)?.worker.then((it) => it?.postMessage(message, [message.buffer]));
}

/** It throws once a Worker that was lost has no replies left. */
export function takeReply(/** @type {number} */ id) {
  const { replies, isLost } = /** @type {Connection} */ (connections.get(id));
  if (isLost && replies.length === 0) throw new Error("the Worker was lost");
  return replies.shift();
}

export function endWorker(/** @type {number} */ id) {
  void connections.get(id)?.worker.then((worker) => worker?.terminate());
  connections.delete(id);
}
