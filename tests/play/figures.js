// For the tests and benchmarks of speed, in the window and in the browser.

/** The keys that go from the default speed to the fastest. */
export const FLAT_OUT = Array(18).fill("=");

/** The keys that zoom in from a giant's full extent to where the pencil draws. */
export const CLOSE_UP = Array(60).fill("]");

/** The median and the longest of some times. */
export function spread(/** @type {number[]} */ milliseconds) {
  const sorted = milliseconds.toSorted((a, b) => a - b).map(Math.round);
  return `median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`;
}
