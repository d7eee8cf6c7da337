// A newcomer's first five minutes, on a phone in headless Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, point } from "./cells.js";
import { playFirstLevels } from "./games.js";
import { PHONE, SITE, newProfile, playerOf, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Point } from "./cells.js" */

/** Counts the sounds that the page starts. */
function countSounds() {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    document.body.dataset.sounds = String(Number(document.body.dataset.sounds ?? 0) + 1);
    start.call(this);
  };
}

test("on a phone, a newcomer takes the first tour, loses, wins, and comes back", async (context) => {
  const page = await (await newProfile(context, PHONE)).newPage();
  await page.addInitScript(countSounds);
  await page.goto(SITE);
  const player = playerOf(page);
  const tapAt = async (/** @type {Point} */ [x, y]) => {
    await page.touchscreen.tap(x, y);
  };
  const tap = async (/** @type {string | RegExp} */ label) => {
    // A card that has just appeared is still finding its place, and the board may be running.
    await player.find(label);
    await page.evaluate(async () => {
      for (let frame = 0; frame < 8; frame++) await new Promise(requestAnimationFrame);
    });
    await tapAt(await player.find(label));
  };
  const sounds = async () => Number(await page.evaluate("document.body.dataset.sounds ?? 0"));

  await player.reads(/This is the Game of Life/);
  await player.keepShot("phone-welcome");
  assert.equal(await sounds(), 0);
  await tap("Learn");
  const stops = Number((await player.reads(/\t1 \/ (\d+)/))[1]);
  for (let stop = 2; stop <= stops; stop++) {
    await tap("Next stop of the tour");
    await player.reads(new RegExp(`\t${stop} / ${stops}`));
  }
  await player.keepShot("phone-tour");
  await tap("Keep learning");

  await player.reads(/Add two friends/);
  await player.settle();
  const [left, right] = givenCells(await player.look());
  const below = (/** @type {Point} */ [x, y]) => point(x, y + right[0] - left[0]);
  await tapAt(below(left));
  await player.reads(/Cells left: 1/);
  await tap("Run");
  await player.reads(/Crosses mark the cells/);
  await player.keepShot("phone-loss");
  await tap("Try again");
  await player.reads(/Cells left: 1/);
  await player.settle();
  await tapAt(below(right));
  await player.reads(/Cells left: 0/);
  await tap("Run");
  await player.reads(/Perfect!/);
  await player.keepShot("phone-win");
  await eventually("two cells and a win to be heard", async () => assert.equal(await sounds(), 3));
  await tap("Next");
  await player.reads(/An empty square comes alive/);
  await player.settle(2500);

  await page.reload();
  await tap(/panel/i);
  await tap("Learn");
  await player.reads(/Steps done: 2 of/);
  await player.keepShot("phone-learn");
  await tap("Daily puzzle");
  await player.reads(/Daily puzzle \d/);
});

test("on a phone, three levels are built of parts by touch", async (context) => {
  const { page, player } = await visit(await newProfile(context, PHONE), withPattern(EMPTY));
  await playFirstLevels(player, ([x, y]) => page.touchscreen.tap(x, y));
});

/** The middles of the lesson's two cells, which make the thickest band of their colour. */
function givenCells(/** @type {import("pngjs").PNG} */ { data, width, height }) {
  const isLit = (/** @type {number} */ x, /** @type {number} */ y) =>
    data[4 * (y * width + x)] < 120 && data[4 * (y * width + x) + 1] > 200;
  const rows = Array.from({ length: height }, (_, y) => ({
    y,
    lit: Array.from({ length: width }, (_, x) => x).filter((x) => x > 70 && isLit(x, y)),
  }));
  const band = rows.filter(
    ({ y, lit }) => y > 280 && y < 700 && lit.length > 80 && lit.length < 130,
  );
  const { y, lit } = band[band.length >> 1];
  return [1, 3].map((quarter) => point(lit[(quarter * lit.length) >> 2], y));
}
