// What a player can do and see, in a window or in a browser.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { point, readBoard } from "./cells.js";
import { eventually, unchanging } from "./waiting.js";

/** @import { Point } from "./cells.js" */

/**
 * @typedef {object} Device
 * @property {(keys: string) => Promise<unknown>} press Keys as Playwright names them: `Control+c`.
 * @property {(text: string) => Promise<unknown>} type
 * @property {(to: Point) => Promise<unknown>} move
 * @property {(down: boolean, button: "left" | "right") => Promise<unknown>} button
 * @property {() => Promise<string>} readClipboard
 * @property {(text: string) => Promise<unknown>} writeClipboard
 * @property {() => Promise<PNG>} capture
 * @property {() => Promise<string>} controls What the game last reported of its labelled controls.
 * @property {() => Promise<number>} activity A count that stands still only while the game has no work.
 */

/** The side panel starts to the right of this, at 1280×720. */
const BOARD_WIDTH = 920;

export class Player {
  constructor(/** @type {Device} */ device) {
    this.device = device;
  }

  /** Waits until the game has no work. The time allows for an event that is still on its way. */
  settle(milliseconds = 60) {
    return unchanging("the game to come to rest", this.device.activity, milliseconds);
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
    await eventually("the clipboard to be cleared", async () =>
      assert.equal(await this.device.readClipboard(), "nothing"),
    );
    await act();
    return eventually("something to be copied", async () => {
      const text = await this.device.readClipboard();
      assert.notEqual(text, "nothing");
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
    await eventually(`generation ${generation}`, async () =>
      assert.ok((await this.board()).generation >= generation),
    );
    await this.press("Space");
    return this.board();
  }

  look() {
    return this.device.capture();
  }

  /** Saves a screenshot, if `VIVARIUM_SHOTS` names a folder. */
  async keepShot(/** @type {string} */ name) {
    const folder = process.env.VIVARIUM_SHOTS;
    if (folder) writeFileSync(join(folder, `${name}.png`), PNG.sync.write(await this.look()));
  }

  /** Waits until the screen shows a live cell at each point of `alive` and at none of `dead`. */
  sees(/** @type {Point[]} */ alive, /** @type {Point[]} */ dead) {
    return eventually(
      `live cells at ${alive.join(" ")} and none at ${dead.join(" ")}`,
      async () => {
        const screen = await this.look();
        assert.deepEqual(
          [...alive, ...dead].filter((point) => isLit(screen, point)),
          alive,
        );
      },
    );
  }

  /** Waits for a control with this label, and gives its middle. */
  find(/** @type {string | RegExp} */ label) {
    return findControl(this.device.controls, label);
  }

  /** Waits for some plain text, and gives the match. */
  reads(/** @type {RegExp} */ text) {
    return eventually(`the text ${text}`, async () => {
      const all = await this.device.controls();
      return text.exec(all) ?? assert.fail(`there is only:\n${all}`);
    });
  }

  async click(/** @type {string | RegExp} */ label) {
    await this.drag([await this.find(label)]);
  }

  /** Waits for a message in red. */
  seesError() {
    return eventually("an error message", async () => {
      assert.ok(longestLine(await this.look(), (r, g) => r > 180 && r - g > 70) > 2);
    });
  }
}

/**
 * The middle of the topmost control with this label, which leaves out its icon.
 *
 * @param {Device["controls"]} controls
 * @param {string | RegExp} label
 */
export function findControl(controls, label) {
  return eventually(`a control labelled ${label}`, async () => {
    const lines = (await controls()).split("\n").filter((line) => !line.includes("\ttext: "));
    const all = lines.map((line) => {
      const [x, y, text = ""] = line.split("\t");
      const middle = point(Math.round(Number(x)), Math.round(Number(y)));
      return { middle, text: text.replace(/\p{Private_Use}/gu, "").trim() };
    });
    const found = all.filter(({ text }) =>
      label instanceof RegExp ? label.test(text) : text === label,
    );
    assert.ok(found.length > 0, `there are only: ${all.map(({ text }) => text).join("; ")}`);
    return found.map(({ middle }) => middle).sort((a, b) => a[1] - b[1] || a[0] - b[0])[0];
  });
}

/** Whether anything bright is within two pixels, which allows for the gap between two cells. */
export function isLit(/** @type {PNG} */ screen, /** @type {Point} */ [x, y]) {
  const green = (/** @type {number} */ by) =>
    screen.data[4 * ((y + by) * screen.width + x + by) + 1];
  return [-2, 0, 2].some((by) => green(by) > 150);
}

/**
 * @param {PNG} screen
 * @param {(red: number, green: number, blue: number) => boolean} matches
 */
function longestLine({ data, width, height }, matches) {
  let longest = 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0, length = 0; x < Math.min(width, BOARD_WIDTH); x++) {
      const at = 4 * (y * width + x);
      length = matches(data[at], data[at + 1], data[at + 2]) ? length + 1 : 0;
      longest = Math.max(longest, length);
    }
  }
  return longest;
}
