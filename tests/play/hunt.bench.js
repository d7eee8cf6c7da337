// How fast the game hunts in Chromium, with one Worker and with two.
//
//   node tests/play/hunt.bench.js

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EMPTY } from "./cells.js";
import { FEW_PIXELS, newProfile, setCores, visit, withPattern } from "./site.js";

for (const workers of [1, 2, 1, 2]) {
  test(`Workers: ${workers}`, async (context) => {
    const profile = await newProfile(context, FEW_PIXELS);
    await setCores(profile, workers + 1);
    const { page, player } = await visit(profile, withPattern(EMPTY));
    await page.keyboard.press("Shift+H");
    await sleep(30_000);
    console.log((await player.reads(/Soups under .*/))[0]);
  });
}
