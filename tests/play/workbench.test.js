// The engineer's tools in headless Chromium.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EMPTY, GLIDER, GLIDER_CELLS, SCRATCH, point, shape } from "./cells.js";
import * as play from "./games.js";
import { newProfile, started, stored, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

test("an eater's lane is found, placed, stepped by 4 and copied to a tab that lasts", async (context) => {
  const { page, player } = await visit(await newProfile(context), withPattern(EMPTY));
  const copy = await play.engineerAnEater(player);
  await player.keepShot("browser-workbench");
  await page.reload();
  await started(page, player);
  await player.press("Shift+PageDown");
  assert.deepEqual((await player.board()).cells, copy.cells);
});

test("a folder is imported, opens after a reload, and a PNG becomes cells", async (context) => {
  const folder = mkdtempSync(join(SCRATCH, "patterns-"));
  mkdirSync(join(folder, "ships"));
  writeFileSync(join(folder, "ships", "zeppelin.rle"), GLIDER.replace(/#N.*\n/, ""));
  writeFileSync(join(folder, "damaged.rle"), "x = 1, y = 1\n?");
  const { page, player } = await visit(await newProfile(context), withPattern(EMPTY));
  const pick = async (/** @type {string} */ command) => {
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      player.answer("Control+k", command),
    ]);
    return chooser;
  };

  const picture = { name: "glider.png", mimeType: "image/png", buffer: play.gliderPicture() };
  await (await pick("open a file")).setFiles(picture);
  // The page reads the file before the game hears of it.
  await player.settle(500);
  await player.drag([point(400, 300)]);
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
  await player.press("Shift+Delete");

  await (await pick("add a folder")).setFiles(folder);
  await eventually("a stored collection", async () =>
    assert.equal((await stored(page, "collections")).length, 1),
  );
  await player.settle();
  await page.reload();
  await started(page, player);
  await player.click("Search");
  await player.device.type("zeppelin");
  await player.settle();
  await player.keepShot("browser-collection");
  await page.mouse.dblclick(...(await player.find(/zeppelin/i)));
  await eventually("the imported glider", async () =>
    assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS),
  );
});
