// A <vivarium-player>, as a visitor and a page's script see it.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { point, sorted } from "./cells.js";
import { eventually } from "./waiting.js";

/** @import { Locator } from "playwright-core" */
/** @import { VivariumPlayer } from "../../web/player.js" */

export class Embedded {
  constructor(/** @type {Locator} */ element) {
    this.element = element;
    this.board = element.locator("canvas");
  }

  /** @template T @param {(player: VivariumPlayer, value: number) => T} work */
  run(work, value = 0) {
    return this.element.evaluate(work, value);
  }

  button(/** @type {string} */ name) {
    return this.element.getByRole("button", { name, exact: true });
  }

  async generation() {
    return Number(await this.run((player) => player.generation));
  }

  async cells() {
    const cells = await this.run((player) => player.cells());
    return sorted(cells.map(({ x, y }) => point(Number(x), Number(y))));
  }

  /** Waits until it shows a pattern. */
  opens() {
    return eventually("the player to open", async () =>
      assert.ok(await this.run((player) => player.population)),
    );
  }

  async plays() {
    const before = await this.generation();
    await eventually("it to play", async () => assert.ok((await this.generation()) > before + 2));
  }

  /** The colours of a screenshot, each as `red,green,blue`. */
  async colours() {
    const { data } = PNG.sync.read(await this.element.screenshot());
    const colours = new Set();
    for (let at = 0; at < data.length; at += 4) colours.add(data.subarray(at, at + 3).join());
    return colours;
  }
}
