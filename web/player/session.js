// One pattern in one player: opening it in a Worker, sending it input, and asking it for frames.
//
// It asks for nothing while it is off screen or at rest. If its Worker is lost, it opens the pattern
// in another and carries on from its last frame.

import { Lost, connect } from "./connection.js";

/** @import { About, Frame, Handover, Input, Screen } from "./frame.js" */

/** As in the game, a longer frame loses time. */
const LONGEST_FRAME_SECONDS = 0.25;

/**
 * @typedef {object} Owner
 * @property {() => Promise<Uint8Array>} read It throws the cause if there is nothing to open.
 * @property {() => [language: string, memoryMiB: number]} options
 * @property {() => Screen} screen
 * @property {(about: About, isFirst: boolean) => Input[]} opened Gives the inputs to begin with.
 * @property {(frame: Frame) => void} show
 * @property {(failure: Failure) => Error} fail
 */

/** A `cause` is final. After the others, input starts the player again. */
/** @typedef {{cause: string} | "notLoaded" | "stopped"} Failure */

export class Session {
  /** The last frame. @type {Frame | undefined} */
  frame;
  #owner;
  /** @type {ReturnType<typeof connect> | undefined} */
  #board;
  /** @type {Promise<Uint8Array> | undefined} */
  #bytes;
  /** @type {Handover | undefined} */
  #handover;
  /** @type {Input[]} */
  #inputs = [];
  /** @type {{resolve: () => void, reject: (error: Error) => void}[]} */
  #waiting = [];
  /** @type {{error: Error, isFinal: boolean} | undefined} */
  #failure;
  #isOnScreen = false;
  #isStale = true;
  #isAsking = false;
  /** The time of the last frame, unless a rest has followed it. @type {number | undefined} */
  #time;

  constructor(/** @type {Owner} */ owner) {
    this.#owner = owner;
  }

  setOnScreen(/** @type {boolean} */ isOnScreen) {
    this.#isOnScreen = isOnScreen;
    this.refresh();
  }

  /** Has the board drawn again. */
  refresh() {
    this.#isStale = true;
    this.#requestFrame();
  }

  send(/** @type {Input} */ input) {
    if (this.#failure?.isFinal) return;
    this.#failure = undefined;
    this.#inputs.push(input);
    this.refresh();
  }

  /** Waits until all input has had its effect, on screen or off. @returns {Promise<void>} */
  settled() {
    return new Promise((resolve, reject) => {
      if (this.#failure?.isFinal) return reject(this.#failure.error);
      this.#failure = undefined;
      this.#waiting.push({ resolve, reject });
      this.refresh();
    });
  }

  /** @returns {Promise<BigInt64Array | undefined>} */
  async cells() {
    await this.settled();
    return this.#board?.call("cells");
  }

  /** Frees the board. It opens again, as it was, when it is next needed. */
  release() {
    this.#board?.close();
    this.#board = undefined;
  }

  /** Frees the board for good. */
  end() {
    this.#halt(new DOMException("The pattern was replaced.", "AbortError"), true);
  }

  #halt(/** @type {Error} */ error, /** @type {boolean} */ isFinal) {
    this.release();
    [this.#failure, this.#inputs] = [{ error, isFinal }, []];
    for (const { reject } of this.#waiting.splice(0)) reject(error);
  }

  #fail(/** @type {Failure} */ failure) {
    if (this.#failure) return;
    if (this.#handover && this.frame) {
      const { generation } = this.frame;
      Object.assign(this.#handover, { generation, running: false });
      this.frame.isPlaying = false;
    }
    this.#halt(this.#owner.fail(failure), typeof failure === "object");
  }

  #requestFrame() {
    if (this.#isAsking) return;
    const isWanted = this.#waiting.length > 0 || (this.#isOnScreen && this.#isStale);
    if (!isWanted || this.#failure) return void (this.#time = undefined);
    this.#isAsking = true;
    const ask = async () => {
      try {
        if (this.#board || (await this.#open())) await this.#ask(performance.now());
      } catch (error) {
        if (!(error instanceof Lost)) this.#fail("notLoaded");
      }
      this.#isAsking = false;
      this.#requestFrame();
    };
    // A page that is still starting may have no frame for a while.
    (this.#board ? requestAnimationFrame : queueMicrotask)(ask);
  }

  async #open() {
    const owner = this.#owner;
    const bytes = await (this.#bytes ??= owner.read()).catch((error) =>
      this.#fail({ cause: error.message }),
    );
    if (!bytes || this.#failure) return false;
    const board = connect((isAtFault) => {
      this.#board = undefined;
      if (isAtFault) this.#fail(this.frame ? "stopped" : "notLoaded");
      else this.refresh();
    });
    this.#board = board;
    const { about, cause } = await board.call("open", bytes, ...owner.options(), owner.screen());
    if (this.#board !== board) {
      // It was released before the Worker had it.
      await board.call("close");
      return false;
    }
    if (!about) {
      this.#fail(cause ? { cause } : "notLoaded");
      return false;
    }
    if (this.#handover) this.#inputs.unshift(["resume", this.#handover]);
    this.#inputs.unshift(...owner.opened(about, !this.frame));
    return true;
  }

  async #ask(/** @type {number} */ time) {
    const board = this.#board;
    const seconds = Math.min((time - (this.#time ?? time - 16)) / 1000, LONGEST_FRAME_SECONDS);
    // A board that is resuming must get there before it takes other input.
    const resuming = this.#inputs.findIndex(([method]) => method === "resume");
    const isResuming = resuming >= 0 || this.frame?.isResuming;
    const inputs = this.#inputs.splice(0, isResuming ? resuming + 1 : Infinity);
    const waiting = this.#inputs.length > 0 ? 0 : this.#waiting.length;
    [this.#time, this.#isStale] = [time, this.#inputs.length > 0];
    /** @type {Frame} */
    const frame = await board?.call("frame", seconds, this.#owner.screen(), inputs);
    if (this.#failure || !frame) return;
    [this.frame, this.#handover] = [frame, frame.handover];
    this.#isStale ||= frame.wantsAnother;
    this.#owner.show(frame);
    if (!frame.isTravelling) for (const { resolve } of this.#waiting.splice(0, waiting)) resolve();
  }
}
