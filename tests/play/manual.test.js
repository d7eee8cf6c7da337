// The manual's pages in headless Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { GLIDER_CELLS, shape } from "./cells.js";
import { Embedded } from "./element.js";
import { SITE, newProfile } from "./site.js";

test("the manual leads to its guide, where a glider plays", async (context) => {
  const page = await (await newProfile(context)).newPage();
  await page.goto(`${SITE}manual/`);
  await page.getByRole("navigation").getByRole("link", { name: "The first ten minutes" }).click();
  const player = new Embedded(page.locator("vivarium-player").first());
  await player.element.scrollIntoViewIfNeeded();
  await player.opens();
  assert.deepEqual(shape(await player.cells()), GLIDER_CELLS);
  await player.run((it) => it.play());
  await player.plays();
});
