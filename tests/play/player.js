// What a player can do and see, in a window or in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { PNG } from "pngjs";
import { readBoard } from "./cells.js";

/** @import { Point } from "./cells.js" */

/**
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

/** The side panel starts to the right of this, at 1280×720. */
const BOARD_WIDTH = 920;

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

  /** The middle of the longest line in the accent colour: the timeline, or else a main button. */
  findAccent(longerThan = 70) {
    return eventually(async () => {
      const line = longestLine(await this.look(), ([r, g, b]) => g > 200 && r < 130 && b < 190);
      assert.ok(line.length > longerThan, "there should be a long line in the accent colour");
      return line.middle;
    });
  }

  /** Waits for a message in red. */
  seesError() {
    return eventually(async () => {
      const line = longestLine(await this.look(), ([r, g]) => r > 180 && r - g > 70);
      assert.ok(line.length > 2, "there should be an error message");
    });
  }
}

/** Whether anything bright is within two pixels, which allows for the gap between two cells. */
export function isLit(/** @type {PNG} */ screen, /** @type {Point} */ [x, y]) {
  const green = (/** @type {number} */ by) =>
    screen.data[4 * ((y + by) * screen.width + x + by) + 1];
  return [-2, 0, 2].some((by) => green(by) > 150);
}

function longestLine(/** @type {PNG} */ screen, /** @type {(rgb: Buffer) => boolean} */ matches) {
  /** @type {{length: number, middle: Point}} */
  let longest = { length: 0, middle: [0, 0] };
  for (let y = 0; y < screen.height; y++) {
    for (let x = 0, length = 0; x < Math.min(screen.width, BOARD_WIDTH); x++) {
      const at = 4 * (y * screen.width + x);
      length = matches(screen.data.subarray(at, at + 3)) ? length + 1 : 0;
      if (length > longest.length) longest = { length, middle: [x - (length >> 1), y + 1] };
    }
  }
  return longest;
}
