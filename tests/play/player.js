// What a player can do and see, in a window or in a browser, and the games played in both.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";

/**
 * @typedef {[x: number, y: number]} Point A cell, or a place on the screen.
 * @typedef {{cells: Point[], generation: number, rule: string}} Board
 *
 * @typedef {object} Device
 * @property {(keys: string) => Promise<unknown>} press Keys as Playwright names them: `Control+c`.
 * @property {(text: string) => Promise<unknown>} type
 * @property {(to: Point) => Promise<unknown>} move
 * @property {(down: boolean, button: "left" | "right") => Promise<unknown>} button
 * @property {() => Promise<string>} readClipboard
 * @property {(text: string) => Promise<unknown>} writeClipboard
 * @property {() => Promise<Buffer>} capture The screen, as a PNG file.
 * @property {() => Promise<number>} activity A count that rises while the game works.
 */

export const TARGET = resolve(process.env.CARGO_TARGET_DIR ?? "target");
export const SCRATCH = mkdtempSync(join(tmpdir(), "vivarium-"));
process.on("exit", () => rmSync(SCRATCH, { recursive: true, force: true }));

export const GLIDER = "x = 3, y = 3\nbo$2bo$3o!";
export const GLIDER_CELLS = drawn(".O.", "..O", "OOO");
/** Paused and empty, with the origin in the middle of the view and 20 pixels to a cell. */
export const EMPTY = "(version: 1, camera: (x: 0, y: 0, zoom: 20.0), cells: Points([]))";

/**
 * Repeats `check` until it passes. The machine may be slow, so no test waits for a fixed time.
 *
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
  const deadline = Date.now() + 60_000;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

export class Player {
  constructor(/** @type {Device} */ device) {
    this.device = device;
  }

  /** Waits until the game has done nothing for a while. */
  settle(milliseconds = 200) {
    return eventually(async () => {
      const before = await this.device.activity();
      await sleep(milliseconds);
      assert.equal(await this.device.activity(), before, "the game should come to rest");
    });
  }

  async press(/** @type {string[]} */ ...keys) {
    for (const key of keys) {
      await this.device.press(key);
      await this.settle();
    }
  }

  /** Opens a dialog by its key, and answers it. */
  async answer(/** @type {string} */ key, /** @type {string} */ text) {
    await this.press(key, "Control+a");
    await this.device.type(text);
    await this.settle();
    await this.press("Enter");
  }

  /** Presses at the first point and lets go at the last. */
  async drag(/** @type {Point[]} */ points, /** @type {"left" | "right"} */ button = "left") {
    for (const [index, point] of points.entries()) {
      await this.device.move(point);
      await this.settle();
      if (index === 0) await this.device.button(true, button);
    }
    await this.device.button(false, button);
    await this.settle();
  }

  async paste(/** @type {string} */ text) {
    await this.device.writeClipboard(text);
    await this.press("Control+v");
  }

  /** What `act` puts on the clipboard. */
  async copied(/** @type {() => Promise<unknown>} */ act) {
    await this.device.writeClipboard("nothing");
    await eventually(async () => assert.equal(await this.device.readClipboard(), "nothing"));
    await act();
    return eventually(async () => {
      const text = await this.device.readClipboard();
      assert.notEqual(text, "nothing", "something should have been copied");
      return text;
    });
  }

  link() {
    return this.copied(() => this.device.press("Control+Shift+L"));
  }

  async board() {
    return readBoard(await this.link());
  }

  /** Plays until at least `generation`, and returns the paused board. */
  async playTo(/** @type {number} */ generation) {
    await this.device.press("Space");
    await eventually(async () => assert.ok((await this.board()).generation >= generation));
    await this.press("Space");
    return this.board();
  }

  /** A screenshot, which is kept if it has a name and `VIVARIUM_SHOTS` names a folder. */
  async look(name = "") {
    const file = await this.device.capture();
    const folder = process.env.VIVARIUM_SHOTS;
    if (folder && name) writeFileSync(join(folder, `${name}.png`), file);
    return PNG.sync.read(file);
  }

  /** Waits until the screen shows a live cell at each point of `alive` and at none of `dead`. */
  sees(/** @type {Point[]} */ alive, /** @type {Point[]} */ dead) {
    return eventually(async () => {
      const screen = await this.look();
      assert.deepEqual(
        [...alive, ...dead].filter((point) => isLit(screen, point)),
        alive,
      );
    });
  }
}

/** Whether anything bright is within two pixels, which allows for the gap between two cells. */
export function isLit(/** @type {PNG} */ screen, /** @type {Point} */ [x, y]) {
  const green = (/** @type {number} */ by) =>
    screen.data[4 * ((y + by) * screen.width + x + by) + 1];
  return [-2, 0, 2].some((by) => green(by) > 150);
}

/** Reads a link or any pattern text with `vivarium-cli`. @returns {Board} */
export function readBoard(/** @type {string} */ input) {
  const cli = process.env.VIVARIUM_CLI ?? join(TARGET, "debug/vivarium-cli");
  const file = join(SCRATCH, "board.lif");
  const report = execFileSync(cli, ["run", "-", "--json", "-o", file], { input, stdio: "pipe" });
  const { generation, rule } = JSON.parse(String(report));
  const lines = readFileSync(file, "utf8").matchAll(/^(-?\d+) (-?\d+)$/gm);
  const cells = sorted([...lines].map(([, x, y]) => [Number(x), Number(y)]));
  return { cells, generation: Number(generation), rule };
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
function point(/** @type {number} */ x, /** @type {number} */ y) {
  return [x, y];
}

function sorted(/** @type {Point[]} */ cells) {
  return cells.toSorted((a, b) => a[1] - b[1] || a[0] - b[0]);
}

// The games below start from EMPTY, at 1280×720.

/** Paints a blinker, and sees it turn. */
export async function paintAndPlay(/** @type {Player} */ player) {
  const [middle, left, right, above, below] = [
    point(405, 305),
    point(385, 305),
    point(425, 305),
    point(405, 285),
    point(405, 325),
  ];
  await player.drag([left, right]);
  await player.device.move([700, 200]);
  await player.sees([left, middle, right], [above, below]);
  const start = await player.board();
  assert.deepEqual(shape(start.cells), drawn("OOO"));

  await player.press(".");
  await player.sees([above, middle, below], [left, right]);
  const played = await player.playTo(4);
  assert.deepEqual(played.cells, evolved(start.cells, played.generation));

  await player.press("Control+r");
  assert.deepEqual(await player.board(), start);
  await player.drag([point(700, 200), point(800, 300)], "right");
  await player.sees([point(485, 405), point(525, 405)], [middle]);
}

/** Pastes RLE, places it, and copies it back. */
export async function pasteAndCopy(/** @type {Player} */ player) {
  await player.paste(GLIDER);
  await player.drag([point(400, 300)]);
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
  const copied = await player.copied(() => player.press("Control+c"));
  assert.match(copied, /x = 3, y = 3.*\nbo\$2bo\$3o!/);
  assert.match(await player.copied(() => player.press("Control+x")), /bo\$2bo\$3o!/);
  assert.deepEqual((await player.board()).cells, []);
}

/** Stamps a glider, turns it, sets its phase, runs, drags time back, nudges it and runs again. */
export async function buildCollision(/** @type {Player} */ player) {
  await player.paste("2o$2o!");
  await player.drag([point(505, 245)]);
  const block = (await player.board()).cells;

  // The built-in glider flies up and to the left, so a right turn sends it at the block.
  await player.answer("Control+k", "glider");
  await player.press(">", "n");
  await player.drag([point(385, 365)]);
  const first = (await player.board()).cells;
  const glider = first.filter((cell) => !block.map(String).includes(String(cell)));
  assert.deepEqual(shape(glider), shape(evolved(drawn(".OO", "O.O", "..O"), 1)));

  const crashed = await player.playTo(40);
  assert.deepEqual(crashed.cells, evolved(first, crashed.generation));
  const missed = sorted([...block, ...evolved(glider, crashed.generation)]);
  assert.notDeepEqual(crashed.cells, missed, "the glider should hit the block");

  await player.drag([point(700, 650), point(400, 650), point(1, 650)]);
  assert.deepEqual((await player.board()).cells, first);
  await player.press("Shift+ArrowRight");
  const second = sorted([...block, ...glider.map(([x, y]) => point(x + 1, y))]);
  assert.deepEqual((await player.board()).cells, second);
  const again = await player.playTo(40);
  assert.deepEqual(again.cells, evolved(second, again.generation));
}
