// The finder in headless Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, GLIDER, drawn, evolved, point, shape } from "./cells.js";
import { newProfile, setCores, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Player } from "./player.js" */

/** Draws "HI", with 20 pixels to a cell. */
async function drawWord(/** @type {Player} */ player) {
  const at = (/** @type {number} */ x, /** @type {number} */ y) =>
    point(405 + 20 * x, 265 + 20 * y);
  await player.drag([at(0, 0), at(0, 4)]);
  await player.drag([at(3, 0), at(3, 4)]);
  await player.drag([at(1, 2), at(2, 2)]);
  await player.drag([at(5, 0), at(5, 4)]);
}

test("a word is drawn, stepped back twice and played forwards", async (context) => {
  const { page, player } = await visit(await newProfile(context), withPattern(EMPTY));
  const hasFinder = () =>
    page.evaluate(() =>
      performance.getEntriesByType("resource").some((it) => it.name.endsWith("finder.wasm")),
    );
  await drawWord(player);
  const word = (await player.board()).cells;
  assert.deepEqual(shape(word), drawn("O..O.O", "O..O.O", "OOOO.O", "O..O.O", "O..O.O"));
  assert.ok(!(await hasFinder()));

  for (const generations of [1, 2]) {
    await player.click("Step back to a parent");
    await eventually("a parent", async () => {
      assert.deepEqual(evolved((await player.board()).cells, generations), word);
    });
  }
  assert.ok(await hasFinder());
  await player.keepShot("finder-grandparent");
  await player.press(".", ".");
  const { generation, cells } = await player.board();
  assert.deepEqual([generation, cells], [2, word]);
});

test("three Workers find a spaceship, a catalyst and copies", async (context) => {
  const profile = await newProfile(context);
  await setCores(profile, 4);
  const { player } = await visit(profile, withPattern(GLIDER));
  await player.press("Control+a", "Control+f");
  await player.reads(/Copies: 1/);
  for (const label of ["Spaceship", "Search"]) await player.click(label);
  await player.reads(/Cells at its smallest: \d+/);
  await player.keepShot("finder-spaceship");
  await player.click("Catalyst");
  await player.click("Eater 1");
  await eventually("the eater", async () => {
    assert.equal(evolved((await player.board()).cells, 60).length, 7);
  });
});
