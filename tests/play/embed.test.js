// Players on another site's page, and the site without a connection.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { GLIDER, GLIDER_CELLS, SCRATCH, readBoard, shape } from "./cells.js";
import { findControl } from "./player.js";
import { FEW_PIXELS, SITE, newProfile, playerOf, serve, started, stored, visit } from "./site.js";
import { eventually, unchanging } from "./waiting.js";

/** @import { BrowserContextOptions, Frame, Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

/** From the top-left corner of a player that is 360 pixels high. */
const BOARD = { x: 150, y: 100 };

/** Each kind of block that embed.js knows, with a glider in it. */
const BLOCKS = [
  (/** @type {string} */ rle) => `<pre class="rle">${rle}</pre>`,
  (/** @type {string} */ rle) => `<pre><code class="rle">${rle}</code></pre>`,
  (/** @type {string} */ rle) => `<div data-vivarium>\n  ${rle.replaceAll("\n", "\n  ")}\n</div>`,
  (/** @type {string} */ rle) =>
    `<div class="rle"><div hidden><code>${rle.replaceAll("\n", "<br>").replaceAll(" ", "&nbsp;")}` +
    "</code></div><canvas></canvas></div>",
];

/**
 * Opens a page, by default on another origin. Its frames note each use of storage in `used`.
 *
 * @param {TestContext} context
 * @param {string} body
 * @param {BrowserContextOptions & {isOnSite?: boolean}} options
 */
async function visitHost(context, body, { isOnSite, ...options }) {
  const head = '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';
  const html = `<!doctype html>${head}${body}`;
  const host = await serve(async () => html);
  context.after(host.stop);
  const profile = await newProfile(context, {
    otherSite: host.origin,
    serviceWorkers: "allow",
    ...options,
  });
  /** @type {string[]} */
  const used = [];
  await profile.exposeFunction("noteUse", (/** @type {string} */ name) => used.push(name));
  await profile.addInitScript(() => {
    const watch = (/** @type {object} */ owner, /** @type {string} */ name) =>
      Object.defineProperty(owner, name, { get: () => void Reflect.get(window, "noteUse")(name) });
    for (const name of ["indexedDB", "localStorage", "sessionStorage", "caches"])
      watch(window, name);
    for (const name of ["serviceWorker", "storage"]) watch(navigator, name);
    watch(document, "cookie");
  });
  const page = await profile.newPage();
  if (isOnSite)
    await page.route(`${SITE}host`, (route) =>
      route.fulfill({ body: html, contentType: "text/html" }),
    );
  await page.goto(isOnSite ? `${SITE}host` : `${host.origin}/`);
  return { page, used };
}

/** Waits until the player with this title has started and come to rest. */
async function playerNamed(/** @type {Page} */ page, /** @type {string} */ title) {
  const element = await page.getByTitle(title, { exact: true }).elementHandle();
  const frame = /** @type {Frame} */ (await element.contentFrame());
  await frame.locator("#cover[hidden]").waitFor({ state: "attached" });
  await rests(frame, "activity()", 100);
  return frame;
}

async function playButton(/** @type {Frame} */ frame) {
  const [x, y] = await findControl(() => frame.evaluate("vivariumControls"), "Play or pause");
  return { x, y };
}

function rests(/** @type {Frame} */ frame, count = "activity()", milliseconds = 600) {
  return unchanging("the player to rest", () => frame.evaluate(count), milliseconds);
}

/** Waits for more frames than any one input causes. */
async function plays(/** @type {Frame} */ frame) {
  const drawn = async () => Number(await frame.evaluate("framesDrawn()"));
  const before = await drawn();
  await eventually("the player to play", async () => assert.ok((await drawn()) > before + 25));
}

/** Whether the page scrolls on `input`. It is then put back. */
async function scrolls(/** @type {Page} */ page, /** @type {() => Promise<unknown>} */ input) {
  await input();
  const settled = await unchanging("scrolling to end", () => page.evaluate("scrollY"), 500);
  await page.evaluate("scrollTo(0, 0)");
  return settled !== 0;
}

test("a page of 20 blocks starts only those in view, and they are good guests", async (context) => {
  const blocks = Array.from({ length: 20 }, (_, at) =>
    BLOCKS[at % 4](`#N Glider ${at}\n${GLIDER}`),
  );
  const { page, used } = await visitHost(
    context,
    `<input autofocus>${blocks.join("")}<script src="${SITE}embed.js"></script>`,
    { viewport: { width: 600, height: 420 } },
  );
  const titles = () =>
    page.locator("iframe").evaluateAll((all) => all.map((one) => one.getAttribute("title")));
  const frame = await playerNamed(page, "Glider 0");
  assert.deepEqual(await titles(), ["Glider 0"]);
  assert.equal(await page.locator("details", { hasText: "bo$2bo$3o!" }).count(), 20);
  await playerOf(page).keepShot("embed-page");

  await page.keyboard.type("a b");
  assert.equal(await page.locator("input").inputValue(), "a b");
  await page.locator("input").blur();
  const canvas = frame.locator("canvas");
  const wheel = () => canvas.hover({ position: BOARD }).then(() => page.mouse.wheel(0, 10));
  const key = () => page.keyboard.press("ArrowDown");
  assert.ok(await scrolls(page, wheel));

  await canvas.click({ position: BOARD });
  assert.ok(!(await scrolls(page, () => wheel().then(key))));
  await page.mouse.click(560, 200);
  assert.ok(await scrolls(page, wheel));

  await canvas.click({ position: await playButton(frame) });
  await plays(frame);
  await page.evaluate("scrollTo(0, document.body.scrollHeight)");
  await rests(frame, "framesDrawn()");
  await page.evaluate("scrollTo(0, 0)");
  await plays(frame);

  // With all 20 in view, four are alive, and a click on another takes the place of one.
  await page.context().route(/\.wasm$/, () => {});
  await page.evaluate("document.body.style.zoom = 0.04");
  await eventually("four live players", async () => assert.equal((await titles()).length, 4));
  await page.getByRole("button", { name: "Glider 10" }).dispatchEvent("click");
  assert.equal((await titles()).length, 4);
  assert.ok((await titles()).includes("Glider 10"));
  for (const source of await page.locator("iframe").all()) {
    assert.deepEqual(
      shape(readBoard(String(await source.getAttribute("src"))).cells),
      GLIDER_CELLS,
    );
  }
  assert.deepEqual(used, []);
});

test("on a phone, a swipe scrolls the page until the player is tapped", async (context) => {
  const [good, bad] = [GLIDER, "x = 1, y = 1\n?!"].map(
    (text) => `#pattern=${encodeURIComponent(text)}`,
  );
  const iframe = (/** @type {string} */ title, /** @type {string} */ fragment) =>
    `<iframe title="${title}" src="${SITE}?embed&fbclid=me${fragment}" width="320" height="360" ` +
    'style="display: block; border: 0; margin-bottom: 2000px"></iframe>';
  const { page, used } = await visitHost(
    context,
    `<body style="margin: 0">${iframe("Good", good)}${iframe("Bad", bad)}`,
    { viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true, isOnSite: true },
  );
  const frame = await playerNamed(page, "Good");
  const link = frame.getByRole("link", { name: "Open in Vivarium" });
  assert.equal(await link.getAttribute("href"), SITE + good);

  const screen = await page.context().newCDPSession(page);
  const swipe = async () => {
    for (const y of [250, 230, 210, 190]) {
      const type = y === 250 ? "touchStart" : "touchMove";
      await screen.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 150, y }] });
      // A faster finger would fling the page.
      await sleep(100);
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  assert.ok(await scrolls(page, swipe));
  const { x, y } = await playButton(frame);
  await page.touchscreen.tap(x, y);
  await plays(frame);
  assert.ok(!(await scrolls(page, swipe)));
  await playerOf(page).keepShot("embed-phone");

  assert.ok(await page.frameLocator("[title=Bad]").locator("#cover").isVisible());
  await page.getByTitle("Bad").scrollIntoViewIfNeeded();
  await playerNamed(page, "Bad");
  // Chromium holds back the frames of another origin's player, but not those of this one.
  await rests(frame);
  await playerOf(page).seesError();
  await playerOf(page).keepShot("embed-error");
  assert.deepEqual(used, []);
});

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

test("after one visit, the site can be installed and reloads with no server", async (context) => {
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
