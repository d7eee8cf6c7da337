// What passes between a player on the page and its board in a Worker. crates/web has the other side.

/**
 * @typedef {[red: number, green: number, blue: number]} Colour
 * @typedef {[colour: Colour | undefined, opacity: number]} Ink With no colour, it is that of text.
 * @typedef {[x: number, y: number]} Point
 *
 * @typedef {object} Screen
 * @property {[width: number, height: number]} size
 * @property {[bar: number, card: number]} covered
 * @property {[board: Colour, cells: Colour]} colours
 * @property {boolean} reducedMotion
 *
 * @typedef {["command", string] | ["goTo", bigint] | ["setSpeed", number] | ["measure", Float32Array]
 *   | ["grab", number, number, number, number, number] | ["zoomAt", number, number, number]
 *   | ["resume", Handover]} Input A method of the board, and its arguments.
 *
 * @typedef {object} About
 * @property {string} name
 * @property {number} stops
 * @property {(string | undefined)[]} labels
 * @property {string[]} warnings
 *
 * @typedef {{running: boolean, speed: number, stop?: number, follows: boolean}} Handover
 *
 * @typedef {object} Frame
 * @property {bigint} generation
 * @property {bigint} population
 * @property {boolean} isPlaying
 * @property {boolean} isTravelling
 * @property {boolean} isResuming
 * @property {boolean} wantsAnother
 * @property {Handover} handover
 * @property {"memory" | "edge"} [limit]
 * @property {string} caption
 * @property {Board} [board]
 *
 * @typedef {object} Board
 * @property {number} columns
 * @property {Uint8Array<ArrayBuffer>} rgba
 * @property {[number, number, number, number, number, number]} transform
 * @property {boolean} isHexagonal
 * @property {Line[]} lines
 * @property {Label[]} labels
 *
 * @typedef {{path: Point[], width: number, ink: Ink, isArrow: boolean, isFilled: boolean}} Line
 * @typedef {{index: number, middle: Point, size: number, angle: number, ink: Ink}} Label
 */

/** An ink as CSS has it. */
export function css(/** @type {Ink} */ [colour, opacity]) {
  return colour ? `rgb(${colour.join(" ")} / ${opacity})` : "";
}
