// The page's few Workers, and calls to them.

/** @import { Host } from "./hosting.js" */

const MOST_WORKERS = 3;
/** Nothing tells a page that a Worker has died. One that has been asked something is pinged this often. */
const PING_MS = 1000;
/** It counts as dead after so many pings with no answer, or more while it may still be downloading. */
const [MOST_MISSED, MOST_MISSED_AT_FIRST] = [8, 30];

/** What a call fails with once its Worker is gone. */
export class Lost extends Error {}

/** @type {Set<Connection>} */
const connections = new Set();
/** @type {Host} */
let host;
let count = 0;

export function useHost(/** @type {Host} */ chosen) {
  host = chosen;
}

/**
 * A place for a board, on the Worker that has the fewest.
 *
 * @param {(isAtFault: boolean) => void} onLoss
 */
export function connect(onLoss) {
  const [emptiest] = [...connections].sort((a, b) => a.boards.size - b.boards.size);
  const hasRoom = connections.size < Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 1);
  const connection = hasRoom ? new Connection() : emptiest;
  const id = count++;
  connection.boards.set(id, onLoss);
  return {
    call: (/** @type {string} */ method, /** @type {unknown[]} */ ...details) =>
      connection.call(method, id, details),
    close() {
      if (!connection.boards.delete(id)) return;
      // A module's memory never shrinks, so only its end gives that back.
      if (connection.boards.size === 0) connection.end();
      else connection.call("close", id, []).catch(() => {});
    },
  };
}

class Connection {
  /** @type {Map<number, (isAtFault: boolean) => void>} */
  boards = new Map();
  /** @type {Map<number, {resolve: (result: any) => void, reject: (error: Error) => void}>} */
  #calls = new Map();
  #port;
  /** @type {() => void} */
  #endWorker;
  #pingsLeft = MOST_MISSED_AT_FIRST;
  #isWatching = false;

  constructor() {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    this.#endWorker = host(port2);
    port1.onmessage = ({ data: { call, result, crashedOn } }) => {
      if (crashedOn !== undefined) return this.end(crashedOn);
      this.#pingsLeft = MOST_MISSED;
      this.#calls.get(call)?.resolve(result);
      this.#calls.delete(call);
    };
    connections.add(this);
  }

  /** @returns {Promise<any>} */
  call(/** @type {string} */ method, /** @type {number} */ id, /** @type {unknown[]} */ details) {
    return new Promise((resolve, reject) => {
      if (!connections.has(this)) return reject(new Lost());
      this.#calls.set(count, { resolve, reject });
      this.#port.postMessage({ call: count++, method, id, details });
      if (!this.#isWatching) setTimeout(() => this.#ping(), PING_MS);
      this.#isWatching = true;
    });
  }

  #ping() {
    this.#isWatching = this.#calls.size > 0;
    if (!this.#isWatching) return;
    if (this.#pingsLeft-- === 0) return this.end();
    this.#port.postMessage({ method: "ping", details: [] });
    setTimeout(() => this.#ping(), PING_MS);
  }

  /** If it is not known which board was at fault, any may have been. */
  end(/** @type {number | null | undefined} */ atFault = undefined) {
    connections.delete(this);
    this.#port.close();
    this.#endWorker();
    this.#calls.forEach(({ reject }) => reject(new Lost()));
    this.#calls.clear();
    this.boards.forEach((onLoss, id) => onLoss((atFault ?? id) === id));
    this.boards.clear();
  }
}
