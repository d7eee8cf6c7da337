// Players on another site's page.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { GLIDER, GLIDER_CELLS, SCRATCH, readBoard, report, shape } from "./cells.js";
import { Embedded } from "./element.js";
import { SITE, newProfile, playerOf, serve } from "./site.js";
import { eventually, unchanging } from "./waiting.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */

const SCRIPT = `<script src="${SITE}embed.js"></script>`;
const ACORN = "x = 7, y = 3\nbo$3bo$2o2b3o!";
const [LIGHT, DARK] = [
  ["243,246,241", "20,121,79"],
  ["13,20,23", "95,227,161"],
];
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
 * @param {Parameters<typeof newProfile>[1] & {isOnSite?: boolean, files?: (path: string) => Promise<Buffer>}} options
 */
async function visitHost(context, body, { isOnSite, files, ...options } = {}) {
  const head =
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">';
  const html = `<!doctype html>${head}${body}`;
  const host = await serve(async (path) => (path === "/index.html" ? html : files?.(path)));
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
  /** @type {string[]} */
  const modules = [];
  page.on("request", (it) => it.url().endsWith(".wasm") && modules.push(basename(it.url())));
  if (isOnSite)
    await page.route(`${SITE}host`, (route) =>
      route.fulfill({ body: html, contentType: "text/html" }),
    );
  await page.goto(isOnSite ? `${SITE}host` : `${host.origin}/`);
  const player = (index = 0) => new Embedded(page.locator("vivarium-player").nth(index));
  return { page, player, used, modules };
}

/** Whether the page scrolls on `input`. It is then put back. */
async function scrolls(/** @type {Page} */ page, /** @type {() => Promise<unknown>} */ input) {
  await input();
  const settled = await unchanging("scrolling to end", () => page.evaluate("scrollY"), 500);
  await page.evaluate("scrollTo(0, 0)");
  return settled !== 0;
}

function element(/** @type {string} */ text, attributes = "") {
  return `<vivarium-player ${attributes}>${text}</vivarium-player>`;
}

function rests(/** @type {Page} */ page) {
  return unchanging("the page to rest", () => page.evaluate("activity()"), 500);
}

test("fifty players share a download and a few Workers, and are good guests", async (context) => {
  const blocks = Array.from({ length: 50 }, (_, at) =>
    BLOCKS[at % 4](`#N Glider ${at}\n${GLIDER}`),
  );
  const { page, player, used, modules } = await visitHost(
    context,
    `<input autofocus>${blocks.join("")}${SCRIPT}`,
    { viewport: { width: 600, height: 420 } },
  );
  const first = player();
  await first.opens();
  await rests(page);
  const opened = () =>
    page.evaluate(
      '[...document.querySelectorAll("vivarium-player")].filter((it) => it.population).length',
    );
  assert.equal(await opened(), 1);
  assert.equal(await page.locator("details", { hasText: "bo$2bo$3o!" }).count(), 50);
  await page.getByRole("application", { name: "Glider 0" }).waitFor();
  const link = first.element.getByRole("link", { name: "Open in Vivarium" });
  assert.deepEqual(shape(readBoard(String(await link.getAttribute("href"))).cells), GLIDER_CELLS);
  await playerOf(page).keepShot("embed-page");

  await page.keyboard.type("a b");
  assert.equal(await page.locator("input").inputValue(), "a b");
  await page.locator("input").blur();
  const wheel = () => first.board.hover({ position: BOARD }).then(() => page.mouse.wheel(0, 10));
  assert.ok(await scrolls(page, wheel));
  await first.board.click({ position: BOARD });
  assert.ok(!(await scrolls(page, () => wheel().then(() => page.keyboard.press("ArrowDown")))));
  await page.keyboard.press(".");
  await eventually("a step", async () => assert.equal(await first.generation(), 1));
  await page.keyboard.press("Escape");
  assert.ok(await scrolls(page, wheel));

  await first.button("Play").click();
  await first.plays();
  await page.evaluate("scrollTo(0, document.body.scrollHeight)");
  await rests(page);
  const left = await first.generation();
  await page.evaluate("scrollTo(0, 0)");
  await first.plays();
  assert.ok(left > 2 && (await first.generation()) > left);

  await page.evaluate("document.body.style.zoom = 0.02");
  await eventually("all to open", async () => assert.equal(await opened(), 50));
  for (const at of [1, 2, 3, 49]) assert.deepEqual(shape(await player(at).cells()), GLIDER_CELLS);
  assert.ok(page.workers().length <= 3);
  assert.deepEqual([modules, used], [["player-small.wasm"], []]);
});

test("on a phone, a swipe scrolls the page until the player is tapped", async (context) => {
  const [good, bad] = [GLIDER, "x = 1, y = 1\n?!"].map(
    (text) => `#pattern=${encodeURIComponent(text)}`,
  );
  const iframe = (/** @type {string} */ title, /** @type {string} */ fragment) =>
    `<iframe title="${title}" src="${SITE}?embed&fbclid=me${fragment}" width="300" height="360" ` +
    'style="display: block; border: 0; margin-bottom: 2000px"></iframe>';
  const { page, used, modules } = await visitHost(
    context,
    `<body style="margin: 0">${iframe("Good", good)}${iframe("Bad", bad)}`,
    { viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true, isOnSite: true },
  );
  const player = new Embedded(page.frameLocator("[title=Good]").locator("vivarium-player"));
  await player.opens();
  const link = player.element.getByRole("link", { name: "Open in Vivarium" });
  assert.equal(new URL(String(await link.getAttribute("href")), SITE).href, SITE + good);
  const { x = Infinity, width = 0 } = (await link.boundingBox()) ?? {};
  assert.ok(x + width <= 300);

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
  await player.button("Play").tap();
  await player.plays();
  assert.ok(!(await scrolls(page, swipe)));
  await playerOf(page).keepShot("embed-phone");
  assert.deepEqual(modules, ["player-small.wasm"]);

  await page.getByTitle("Bad").scrollIntoViewIfNeeded();
  await page.frameLocator("[title=Bad]").getByRole("alert").getByText('line 2: "?"').waitFor();
  await playerOf(page).keepShot("embed-error");
  assert.deepEqual(used, []);
});

test("each kind of rule and format gives the command line's cells", async (context) => {
  const cells = "b2o$2o$bo!";
  const rules = ["B3/S23", "B3/S2-i34q", "B3/S23:T20,20", "B2/S34H", "B0123478/S01234678"];
  const texts = [
    ...rules.map((rule) => `x = 3, y = 3, rule = ${rule}\n${cells}`),
    "xq4_153",
    ".O.\n..O\nOOO",
  ];
  const withStates = ["345/2/4", "LifeHistory", "R2,C0,M1,S3..6,B3..3,NM", "Langtons-Ant"].map(
    (rule) => `x = 3, y = 3, rule = ${rule}\n${rule.startsWith("R") ? cells : ".2A$AB$.A!"}`,
  );
  const { player, modules } = await visitHost(
    context,
    SCRIPT +
      element(ACORN) +
      [...texts, ...withStates].map((text) => element(text)).join("") +
      element("", 'src="acorn.rle.gz"'),
    {
      viewport: { width: 600, height: 300 },
      files: async () => gzipSync(Buffer.from(`\ufeff${ACORN}`, "utf16le")),
    },
  );
  await player().run((it) => it.goTo(1e9));
  assert.deepEqual(await player().cells(), readBoard(ACORN, 1e9).cells);
  assert.deepEqual(modules, ["player-small.wasm"]);
  await player().run((it) => it.goTo(77n));
  assert.deepEqual(await player().cells(), readBoard(ACORN, 77).cells);

  for (const [at, text] of [...texts, ...withStates, ACORN].entries()) {
    await player(at + 1).run((it) => it.goTo(60));
    const population = String(await player(at + 1).run((it) => it.population));
    assert.equal(population, report(text, 60).population, text);
    if (withStates.includes(text)) continue;
    assert.deepEqual(await player(at + 1).cells(), readBoard(text, 60).cells, text);
  }
  assert.deepEqual(modules, ["player-small.wasm", "player-full.wasm"]);
});

test("a bad pattern, a runaway and a dead Worker each leave the rest to play", async (context) => {
  const markup = "&lt;img src=x onerror=alert(1)&gt;";
  const labelled = `#N ${markup}\n#C [[ LABEL 1 1 16 "${markup}→生" ]]\n${GLIDER}`;
  const { page, player } = await visitHost(
    context,
    SCRIPT +
      element(labelled, 'autoplay href="javascript:alert(1)"') +
      element(`x = 1, y = 1, rule = ${markup}\no!`) +
      element("x = 3, y = 2, rule = B2/S\n2o$obo!", 'memory="1" speed="Infinity" autoplay'),
    { viewport: { width: 600, height: 1100 } },
  );
  const [good, bad, runaway] = [0, 1, 2].map(player);
  await runaway.element.getByRole("alert").getByText("memory limit").waitFor();
  await bad.element.getByRole("alert").getByText("Could not open").waitFor();
  await assert.rejects(
    bad.run((it) => it.play()),
    /Could not open/,
  );
  await good.element.getByText("<img src=x onerror=alert(1)>→生").waitFor();
  assert.equal(await page.locator("img, a:visible").count(), 0);
  await good.plays();
  await playerOf(page).keepShot("embed-faults");

  for (const worker of page.workers()) await worker.evaluate("setTimeout(close)");
  await good.element.getByRole("alert").getByText("has stopped").waitFor();
  const generation = await good.generation();
  assert.deepEqual(
    await good.run(async (it) => (await it.step(), it.generation)),
    BigInt(generation + 1),
  );
  assert.deepEqual(await good.cells(), readBoard(GLIDER, generation + 1).cells);
  assert.equal(await good.element.getByRole("alert").count(), 0);
});

test("a player follows the page's theme, language and reduced motion", async (context) => {
  const { page, player } = await visitHost(
    context,
    `${SCRIPT}${element(`#C [[ AUTOSTART ]]\n${GLIDER}`)}<div data-vivarium="tour-glider"></div>`,
    { locale: "es-MX", reducedMotion: "reduce", viewport: { width: 600, height: 800 } },
  );
  const [glider, tour] = [0, 1].map(player);
  const shows = (/** @type {string[]} */ theme) =>
    eventually("the theme", async () => {
      const colours = await glider.colours();
      assert.ok(theme.every((colour) => colours.has(colour)));
    });
  await glider.opens();
  await shows(LIGHT);
  await page.evaluate('document.body.style.color = "oklch(0.9 0 0)"');
  await shows(DARK);
  assert.equal(await glider.generation(), 0);

  await tour.button("Siguiente").press("Enter");
  await tour.element.getByText(/^2 \/ \d+$/).waitFor();
  await tour.element
    .getByText(/planeador|célula/)
    .first()
    .waitFor();
  await playerOf(page).keepShot("embed-tour");
  await tour.button("Salir del recorrido").press("Enter");
  await tour.button("Siguiente").waitFor({ state: "hidden" });
  await page.keyboard.press("Space");
  await tour.plays();
});

test("blocks that are added later play, and a player that is moved keeps its place", async (context) => {
  const { page, player } = await visitHost(context, `<main></main>${SCRIPT}${SCRIPT}`);
  await page.locator("main").evaluate((main, html) => (main.innerHTML = html), BLOCKS[3](ACORN));
  await player().run((it) => it.goTo(500));
  await player().run((it) => document.body.append(it));
  await player().run((it) => it.step());
  assert.deepEqual(await player().cells(), readBoard(ACORN, 501).cells);
  await player().run((it) => it.setAttribute("pattern", "bo$2bo$3o!"));
  assert.deepEqual(shape(await player().cells()), GLIDER_CELLS);
  assert.equal(await page.locator("vivarium-player").count(), 1);
});

test("a player that could not be loaded says so, and tries again when asked", async (context) => {
  const { page, player } = await visitHost(context, SCRIPT, {
    expectedErrors: /404/,
    serviceWorkers: "block",
  });
  const files = ["player-frame.html", "player-worker.js", "player-small.wasm"];
  await page.context().route(
    ({ pathname }) => basename(pathname) === files[0],
    (route) => route.fulfill({ status: 404, contentType: "text/html" }),
  );
  await page.evaluate((html) => (document.body.innerHTML = html), element(GLIDER, "hidden"));
  for (; files.length > 0; files.shift()) {
    await assert.rejects(
      player().run((it) => it.load()),
      /could not be loaded/,
      files[0],
    );
  }
  assert.deepEqual(shape(await player().cells()), GLIDER_CELLS);
});

test("the npm package plays by itself, and tells of it in events", async (context) => {
  const [archive] = readdirSync("web/package").filter((name) => name.endsWith(".tgz"));
  execFileSync("tar", ["-xzf", join("web/package", archive), "-C", SCRATCH]);
  const files = (/** @type {string} */ path) => readFile(join(SCRATCH, "package", path));
  const { main, types } = JSON.parse(String(await files("package.json")));
  assert.match(String(await files(types)), /VivariumPlayer/);
  const listen = `for (const kind of ["ready", "change"])
    addEventListener(kind, ({ target }) => seen.push(kind + target.generation), true)`;
  const { page, player } = await visitHost(
    context,
    `<script>seen = []; ${listen}</script><script type="module" src="${main}"></script>${element("acorn")}`,
    { files },
  );
  await player().opens();
  await player().run((it) => it.goTo(5206));
  assert.equal(await player().run((it) => it.population), 633n);
  assert.deepEqual(await page.evaluate("[seen[0], seen.at(-1)]"), ["ready0", "change5206"]);
});

test("a notebook's outputs play with no network, from the script that one carries", async (context) => {
  const program = `from vivarium_life import Pattern
for text in "3o!", "#N <b>Mine</b>\\nx = 3, y = 3\\nbo$2bo$3o!":
    print(Pattern(text)._repr_mimebundle_()["text/html"])`;
  const python = process.env.VIVARIUM_PYTHON ?? "python3";
  const outputs = execFileSync(python, ["-c", program], { encoding: "utf8", maxBuffer: 1 << 24 });
  assert.equal(outputs.split("<script>").length, 2);
  const { page, player } = await visitHost(context, outputs);
  /** @type {string[]} */
  const fetched = [];
  page.on("request", (request) => fetched.push(request.url()));
  await page.reload();
  await page.locator("vivarium-output img").last().waitFor({ state: "hidden" });
  assert.deepEqual(shape(await player(1).cells()), GLIDER_CELLS);
  await player(1).button("Play").click();
  await player(1).plays();
  await playerOf(page).keepShot("notebook");
  assert.equal(await page.locator("b").count(), 0);
  assert.deepEqual(
    fetched.filter((url) => !/^(blob|data):/.test(url)),
    [page.url()],
  );
});
