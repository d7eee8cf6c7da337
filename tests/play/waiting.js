// Waiting for a condition. A wait that fails says what it was for.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

/** The longest wait, in milliseconds. */
export const PATIENCE = 1000 * Number(process.env.VIVARIUM_PATIENCE ?? 25);

/**
 * Repeats `check` until it passes.
 *
 * @template T
 * @param {string} what It follows the words "waited for".
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(what, check) {
  /** @type {unknown} */
  let cause = "no answer";
  let isLate = false;
  let timer;
  // Made here, its stack shows the test that waits.
  const failure = new Error();
  /** @type {Promise<never>} */
  const deadline = new Promise((_, reject) => {
    timer = setTimeout(() => {
      isLate = true;
      failure.message = `waited ${PATIENCE / 1000} s for ${what}: ${cause}`;
      reject(failure);
    }, PATIENCE);
  });
  const repeat = async () => {
    while (!isLate) {
      try {
        return await check();
      } catch (error) {
        cause = error;
        await sleep(25);
      }
    }
    return deadline;
  };
  try {
    return await Promise.race([deadline, repeat()]);
  } finally {
    clearTimeout(timer);
  }
}

/**
 * Waits until a number has stayed the same for `milliseconds`, and returns it.
 *
 * @param {string} what
 * @param {() => Promise<number>} read
 * @param {number} milliseconds
 */
export function unchanging(what, read, milliseconds) {
  let [last, since] = [NaN, 0];
  return eventually(what, async () => {
    const [start, value] = [performance.now(), await read()];
    if (value !== last) [last, since] = [value, performance.now()];
    assert.ok(start - since >= milliseconds, "it keeps changing");
    return value;
  });
}
