// A Worker that holds the boards of several players. player/connection.js has the page's side.

import * as full from "build/full";
import * as small from "build/small";

/** @import { Input } from "./player/frame.js" */
/** @import { Build } from "./player/hosting.js" */

const BUILDS = { small, full };
/** A board steps between its frames until this long after the last, so not while it is off screen. */
const LONGEST_UNDRIVEN_MS = 300;

/** @type {MessagePort} */
let port;
/** @type {Map<number, small.Player>} */
const boards = new Map();
/** The boards that may have stepping to do, in turn, and the time of the last frame of each. @type {Map<number, number>} */
const busy = new Map();
/** @type {Map<Build, Promise<boolean>>} */
const loads = new Map();
/** @type {Map<Build, (module?: WebAssembly.Module) => void>} */
const awaited = new Map();
// Unlike a timer's, a channel's messages come with no delay.
const slices = new MessageChannel();
let isSliceRequested = false;

/** Says whether the build can be used. */
function load(/** @type {Build} */ build) {
  const start = async () => {
    postMessage(build);
    const module = await new Promise((resolve) => awaited.set(build, resolve));
    if (module) BUILDS[build].initSync({ module });
    else loads.delete(build);
    return Boolean(module);
  };
  const loading = loads.get(build) ?? start();
  loads.set(build, loading);
  return loading;
}

/** The full build opens anything, so this only saves a download: a scene's name needs that one. */
function mayBeName(/** @type {Uint8Array} */ bytes) {
  return /(^|#pattern=)[\w -]+$/.test(new TextDecoder().decode(bytes.subarray(0, 300)));
}

/** @type {Record<string, (id: number, ...details: any[]) => unknown>} */
const METHODS = {
  async open(id, /** @type {ConstructorParameters<typeof small.Player>} */ ...details) {
    let cause;
    const skipsSmall = loads.has("full") || (details[0].length < 300 && mayBeName(details[0]));
    for (const build of /** @type {Build[]} */ (skipsSmall ? ["full"] : ["small", "full"])) {
      if (!(await load(build))) return {};
      try {
        boards.set(id, new BUILDS[build].Player(...details));
        return { about: boards.get(id)?.about() };
      } catch (error) {
        if (typeof error !== "string") throw error;
        cause = error;
      }
    }
    return { cause };
  },

  frame(id, seconds, screen, /** @type {Input[]} */ inputs) {
    const board = /** @type {small.Player} */ (boards.get(id));
    for (const [method, ...details] of inputs) Reflect.get(board, method).apply(board, details);
    busy.set(id, performance.now());
    requestSlice();
    return board.frame(seconds, screen);
  },

  cells: (id) => boards.get(id)?.cells(),

  close(id) {
    boards.get(id)?.free();
    boards.delete(id);
  },

  ping() {},
};

function requestSlice() {
  if (!isSliceRequested) slices.port2.postMessage(null);
  isSliceRequested = true;
}

slices.port1.onmessage = () => {
  isSliceRequested = false;
  const [[id, time]] = busy;
  busy.delete(id);
  try {
    const isDriven = performance.now() - time < LONGEST_UNDRIVEN_MS;
    if (isDriven && boards.get(id)?.work()) busy.set(id, time);
  } catch {
    crash(id);
  }
  if (busy.size > 0) requestSlice();
};

/** After a trap, nothing in the module's memory can be trusted. */
function crash(/** @type {number} */ id) {
  port.postMessage({ crashedOn: id });
  port.close();
  close();
}

async function answer(/** @type {MessageEvent} */ { data: { call, method, id, details } }) {
  try {
    const result = /** @type {ReturnType<small.Player["frame"]> | undefined} */ (
      await METHODS[method](id, ...details)
    );
    port.postMessage({ call, result }, result?.board ? [result.board.rgba.buffer] : []);
  } catch {
    crash(id);
  }
}

onmessage = ({ data }) => {
  if (data.port) (port = data.port).onmessage = answer;
  else awaited.get(data.build)?.(data.module);
};
postMessage("port");
