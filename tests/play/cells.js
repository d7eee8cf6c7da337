// Boards as lists of cells, for judging what the game did.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/**
 * @typedef {[x: number, y: number]} Point A cell, or a place on the screen.
 * @typedef {{cells: Point[], generation: number, rule: string}} Board
 */

export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const CLI = process.env.VIVARIUM_CLI ?? join(TARGET, "debug/vivarium-cli");
export const SCRATCH = mkdtempSync(join(tmpdir(), "vivarium-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
export const GLIDER_CELLS = drawn(".O.", "..O", "OOO");
/** Paused and empty, with the origin in the middle of the view and 20 pixels to a cell. */
export const EMPTY = "(version: 1, camera: (x: 0, y: 0, zoom: 20.0), cells: Points([]))";

/** Reads a link or any pattern text with `vivarium-cli`, and may run it. @returns {Board} */
export function readBoard(/** @type {string} */ input, generations = 0) {
  const file = join(SCRATCH, "board.lif");
  // Life 1.06 drops the rule, which is taken from the report.
  const words = ["run", "-", "-g", String(generations), "--json", "-o", file, "--force"];
  const output = execFileSync(CLI, words, { input, stdio: "pipe" });
  const { generation, rule } = JSON.parse(String(output));
  const lines = readFileSync(file, "utf8").matchAll(/^(-?\d+) (-?\d+)$/gm);
  const cells = sorted([...lines].map(([, x, y]) => [Number(x), Number(y)]));
  return { cells, generation: Number(generation), rule };
}

/** What `vivarium-cli` reports of a pattern after so many generations. */
export function report(/** @type {string} */ input, /** @type {number} */ generations) {
  const words = ["run", "-", "-g", String(generations), "--json"];
  return JSON.parse(String(execFileSync(CLI, words, { input, stdio: "pipe" })));
}

/** One of Catagolue's soups. */
export function readSoup(/** @type {string} */ seed, /** @type {string} */ index) {
  const file = join(SCRATCH, "soup.ron");
  execFileSync(CLI, ["soup", "--seed", seed, "--index", index, "-o", file]);
  return readBoard(readFileSync(file, "utf8"));
}

/** @returns {Point[]} */
export function drawn(/** @type {string[]} */ ...rows) {
  return rows.flatMap((row, y) => [...row.matchAll(/O/g)].map(({ index }) => point(index, y)));
}

/** The cells, moved so that their box starts at the origin. */
export function shape(/** @type {Point[]} */ cells) {
  const [left, top] = [0, 1].map((axis) => Math.min(...cells.map((cell) => cell[axis])));
  return sorted(cells.map(([x, y]) => [x - left, y - top]));
}

/** Conway's rules, written here so that the game is not its own judge. */
export function evolved(/** @type {Point[]} */ cells, /** @type {number} */ generations) {
  for (let generation = 0; generation < generations; generation++) {
    const alive = new Set(cells.map(String));
    /** @type {Map<string, number>} */
    const inBlock = new Map();
    for (const [x, y] of cells) {
      for (const [dx, dy] of drawn("OOO", "OOO", "OOO")) {
        const key = `${x + dx - 1},${y + dy - 1}`;
        inBlock.set(key, (inBlock.get(key) ?? 0) + 1);
      }
    }
    cells = [...inBlock]
      .filter(([key, count]) => count === 3 || (count === 4 && alive.has(key)))
      .map(([key]) => JSON.parse(`[${key}]`));
  }
  return sorted(cells);
}

/** @returns {Point} */
export function point(/** @type {number} */ x, /** @type {number} */ y) {
  return [x, y];
}

export function sorted(/** @type {Point[]} */ cells) {
  return cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
}

/** A small board that neither settles nor repeats, so that a long journey takes every step. */
export const RESTLESS = "x = 4, y = 3, rule = B2/S:T96,80\n2o$3bo$obo!";
