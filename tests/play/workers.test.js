// The game's Web Workers in headless Chromium.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, GLIDER, GLIDER_CELLS, RESTLESS, readBoard, shape } from "./cells.js";
import { FLAT_OUT } from "./figures.js";
import { FEW_PIXELS, gameWorkers, newProfile, setCores, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Page } from "playwright-core" */

/** Opens the game once it can start Workers, and counts those that it starts. */
async function visitReady(
  /** @type {import("node:test").TestContext} */ context,
  /** @type {string} */ pattern,
) {
  const profile = await newProfile(context, FEW_PIXELS);
  await setCores(profile, 3);
  const { page, player } = await visit(profile, withPattern(pattern));
  await eventually("the Workers' download", async () =>
    assert.ok(await page.evaluate('import("./workers.js").then((it) => it.areWorkersReady())')),
  );
  let count = 0;
  page.on("worker", () => count++);
  return { page, player, started: () => count };
}

/** Ends a Worker from within, which sends the page no event. */
async function killWorker(/** @type {Page} */ page) {
  await eventually("a Worker", () => assert.ok(gameWorkers(page).length > 0));
  await gameWorkers(page)[0].evaluate("void setTimeout(close, 500)");
}

test("a killed Worker leaves the board at a whole generation, and another goes on", async (context) => {
  const { page, player, started } = await visitReady(context, RESTLESS);
  await player.press(...FLAT_OUT);
  await page.keyboard.press("Space");
  await killWorker(page);
  await player.reads(/Paused, because the browser stopped the background work/);
  const left = await player.board();
  assert.ok(left.generation > 0);
  assert.deepEqual(left, readBoard(RESTLESS, left.generation));

  await player.answer("j", "+100000");
  const expected = readBoard(RESTLESS, left.generation + 100_000);
  await eventually("the journey", async () => assert.deepEqual(await player.board(), expected));
  assert.equal(started(), 2);
});

test("a hunt and collisions take every core but one, and a lost hunt says so", async (context) => {
  const { page, player, started } = await visitReady(context, "2o$2o!");
  await player.press("Shift+X");
  await player.find("Target survives");
  assert.equal(started(), 2);

  await page.keyboard.press("Shift+H");
  await player.reads(/Soups under .*: [1-9]/);
  assert.equal(gameWorkers(page).length, 2);
  await killWorker(page);
  await player.reads(/The hunt has stopped, and its finds are kept/);
  await eventually("the other Worker to end", () => assert.deepEqual(gameWorkers(page), []));
});

test("a large file is read in a Worker, and its census is taken in another", async (context) => {
  const { page, player, started } = await visitReady(context, EMPTY);
  const picker = page.waitForEvent("filechooser");
  // Playwright starts to intercept the dialog a moment after it is asked to.
  await player.settle(300);
  await player.press("Control+o");
  const buffer = Buffer.from(GLIDER + "\n".repeat(100_000));
  await (await picker).setFiles({ name: "a.rle", mimeType: "", buffer });
  await eventually("the file's cells", async () =>
    assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS),
  );
  await player.press("Shift+C");
  await player.reads(/Already settled at generation 0, with 5 cells/);
  assert.equal(started(), 2);
});

test("with no Workers to be had, the board still runs, and a census says why not", async (context) => {
  const profile = await newProfile(context, { ...FEW_PIXELS, expectedErrors: /Failed to load/ });
  await profile.route("**/game-worker.js", (route) => route.abort());
  const { player } = await visit(profile, withPattern(RESTLESS));
  await player.answer("j", "5000");
  assert.deepEqual(await player.board(), readBoard(RESTLESS, 5000));
  await player.press("Shift+C");
  await player.reads(/could not start it/);
});
