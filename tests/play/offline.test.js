// The site without a connection, and its updates.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { GLIDER, GLIDER_CELLS, SCRATCH, readBoard, shape } from "./cells.js";
import { FEW_PIXELS, gameWorkers, newProfile, serve, started, stored, visit } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { TestContext } from "node:test" */

/** Serves a copy of the site at `/site/`, and `dist/` in a folder of that, as a preview is. */
async function visitCopy(/** @type {TestContext} */ context) {
  const folder = mkdtempSync(join(SCRATCH, "site-"));
  cpSync("dist", folder, { recursive: true });
  const server = await serve((path) => {
    const [, preview, name] = /^\/site\/(preview\/)?(.*)/.exec(path) ?? [];
    return readFile(join(preview ? "dist" : folder, name));
  });
  context.after(server.stop);
  const profile = await newProfile(context, {
    ...FEW_PIXELS,
    otherSite: server.origin,
    serviceWorkers: "allow",
    viewport: { width: 800, height: 500 },
  });
  const site = `${server.origin}/site/`;
  const { page, player } = await visit(profile, `${site}#pattern=${encodeURIComponent(GLIDER)}`);
  await eventually("the service worker", () => page.evaluate("navigator.serviceWorker.ready"));
  return { folder, server, site, page, player };
}

test("after one visit, the site can be installed, and reloads and hunts with no server", async (context) => {
  const { server, site, page, player } = await visitCopy(context);
  const tools = await page.context().newCDPSession(page);
  const { installabilityErrors } = await tools.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );

  server.stop();
  await assert.rejects(fetch(site));
  await page.reload();
  await started(page, player);
  await player.press(".");
  const board = await player.board();
  assert.deepEqual([board.generation, board.cells.length], [1, 5]);
  await page.keyboard.press("Shift+H");
  await player.reads(/Soups under .*: [1-9]/);
  assert.ok(gameWorkers(page).length > 0);

  // A name needs the player's full build.
  await page.context().addInitScript("WebAssembly.instantiate = () => new Promise(() => {})");
  await page.goto("about:blank");
  await page.goto(`${site}#pattern=acorn`);
  await page.waitForFunction('document.querySelector("vivarium-player")?.population === 7n');
});

test("a cleared cache fills again, and stands in for a script that fails", async (context) => {
  const { folder, page, player } = await visitCopy(context);
  const kept = () => page.evaluate('caches.match("platform.js").then(Boolean)');
  await page.evaluate(
    "caches.keys().then((all) => Promise.all(all.map((it) => caches.delete(it))))",
  );
  assert.equal(await kept(), false);
  await page.reload();
  await eventually("the cache to fill", async () => assert.ok(await kept()));
  await started(page, player);

  rmSync(join(folder, "platform.js"));
  await page.reload();
  await started(page, player);
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("a new version replaces the cached one, and leaves scenes and other copies", async (context) => {
  const { folder, server, site, page, player } = await visitCopy(context);
  await player.answer("Control+s", "Kept");
  await page.evaluate('navigator.serviceWorker.register("preview/service-worker.js")');
  const caches = () => page.evaluate(() => window.caches.keys());
  await eventually("the preview's cache", async () => assert.equal((await caches()).length, 2));
  const [old, preview] = await caches();

  appendFileSync(join(folder, "platform.js"), "window.isNew = true;");
  execFileSync("scripts/list-site-files", { env: { ...process.env, TRUNK_STAGING_DIR: folder } });
  await page.reload();
  await page.waitForFunction("window.isNew");
  await eventually("the old cache to go", async () => assert.ok(!(await caches()).includes(old)));
  assert.deepEqual(
    (await caches()).map((name) => name === preview),
    [true, false],
  );

  server.stop();
  await page.reload();
  await started(page, player);
  assert.ok(await page.evaluate("window.isNew"));
  const scenes = (await stored(page, "scenes")).map((file) => shape(readBoard(file).cells));
  assert.deepEqual(scenes, [GLIDER_CELLS]);

  await page.goto(`${site}preview/`);
  await page.locator("#cover").waitFor({ state: "hidden" });
  assert.ok(!(await page.evaluate("window.isNew")));
});
