// The field guide in headless Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, evolved, readSoup } from "./cells.js";
import { newProfile, started, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** The stored guide. @returns {Promise<string>} */
function storedGuide(/** @type {import("playwright-core").Page} */ page) {
  return page.evaluate(async () => {
    /** @type {typeof import("../../web/store.js")} */
    const store = await import(new URL("store.js", location.href).href);
    return new TextDecoder().decode((await store.read("field-guide.ron")) ?? new Uint8Array());
  });
}

/** How many pixels of the side panel are in the colour of live cells. */
async function pictures(
  /** @type {import("playwright-core").Page} */ page,
  /** @type {import("./player.js").Player} */ player,
) {
  await page.mouse.move(600, 200);
  await player.settle();
  const { data, width } = await player.look();
  return data.filter((green, at) => at % 4 === 1 && (at >> 2) % width > 940 && green > 200).length;
}

test("a hunt fills the guide, which a reload leaves as it was, and a find replays", async (context) => {
  const { page, player } = await visit(await newProfile(context), withPattern(EMPTY));
  await page.mouse.move(600, 200);
  await page.keyboard.press("Shift+H");
  await eventually("the hunt to find a toad", async () =>
    assert.match(await storedGuide(page), /"xp2_7e"/),
  );
  await player.keepShot("browser-hunt");
  await player.press("Shift+H");
  // The guide is stored within this time of its last change.
  await player.settle(4000);
  const guide = await storedGuide(page);
  const before = await pictures(page, player);

  await page.reload();
  await started(page, player);
  await player.press("3");
  assert.equal(await storedGuide(page), guide);
  // The pictures stand a few pixels lower, with no hunt's figures above them.
  assert.ok(Math.abs((await pictures(page, player)) / before - 1) < 0.05);

  await player.click("Toad");
  await player.keepShot("browser-field-guide");
  await player.click("Replay");
  await player.keepShot("browser-replay");
  const soup = /"xp2_7e": \([^)]*seed: "(.*)",\s*index: (\d+)/.exec(guide);
  const { cells, generation } = await player.board();
  assert.ok(soup && generation > 0);
  assert.deepEqual(cells, evolved(readSoup(soup[1], soup[2]).cells, generation));
});
