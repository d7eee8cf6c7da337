// A short visit in Firefox and in WebKit. Playwright drives only its own builds of them, so they run
// on an X server, with real mouse and key events.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { EMPTY, RESTLESS, SCRATCH, point, readBoard, sorted } from "./cells.js";
import { FLAT_OUT } from "./figures.js";
import { serve } from "./site.js";
import { eventually } from "./waiting.js";
import { env, focusWindow, playerOf, run } from "./window.js";

/** A column of cells, long enough to cover the same points below either browser's toolbar. */
const SCENE = EMPTY.replace("[]", "[(8, -2), (8, -1), (8, 0), (8, 1), (8, 2)]");
const COLUMN = [365, 385, 405].map((y) => point(800, y));

/** They allow WebGL in software, and leave out first-run pages and all other sites. */
const FIREFOX_SETTINGS = `
user_pref("webgl.force-enabled", true);
user_pref("browser.aboutwelcome.enabled", false);
user_pref("browser.preonboarding.enabled", false);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("network.dns.disabled", true);
`;

/**
 * On Linux, WebKit's compiler interrupts the page's thread with signals. In 2.50 a signal can corrupt
 * either of its WebAssembly interpreters, whatever the module, and about one start in five fails. With
 * these, it compiles a module once, before it runs.
 */
const WEBKIT_SETTINGS = { JSC_useWasmIPInt: "0", JSC_useWasmLLInt: "0", JSC_useOMGJIT: "0" };

/**
 * Each browser's command line, given an empty home.
 *
 * @type {Record<string, (home: string) => string[]>}
 */
const BROWSERS = {
  Firefox(home) {
    writeFileSync(join(home, "user.js"), FIREFOX_SETTINGS);
    return ["firefox", "--offline", "--profile", home];
  },
  WebKit() {
    const files = String(run("dpkg", "--listfiles", "libwebkit2gtk-4.1-0"));
    return [String(/.*\/MiniBrowser$/m.exec(files))];
  },
};

/** A long journey in a player, whose cells the page then asks for as a path. */
const JOURNEY = `<!doctype html><title>Journey</title><script src="SITE/embed.js"></script>
<vivarium-player pattern="b2o$2o$bo!"></vivarium-player>
<script type="module">
  const player = document.querySelector("vivarium-player");
  await player.goTo(2n ** 40n);
  fetch("/cells/" + (await player.cells()).map(({ x, y }) => [x, y]).join(";"));
</script>`;

/** Added to the game's page, it tells the server of the game's Workers and of each link that it copies. */
const WATCHER = `<script type="module">
  import { areWorkersReady } from "./workers.js";
  const timer = setInterval(() => areWorkersReady() && fetch("/ready") && clearInterval(timer), 50);
  window.Worker = class extends Worker {
    constructor(address) {
      super(address);
      this.addEventListener("message", ({ data }) => data.buffer && fetch("/replied"));
    }
  };
  navigator.clipboard.writeText = async (link) => void fetch("/link/" + link.split("#")[1]);
</script></head>`;

/**
 * @param {import("node:test").TestContext} context
 * @param {string} name
 * @param {string} address
 */
async function launch(context, name, address) {
  const home = mkdtempSync(join(SCRATCH, "home-"));
  const [program, ...words] = BROWSERS[name](home);
  const browser = spawn(program, [...words, address], {
    env: { ...env, ...WEBKIT_SETTINGS, HOME: home },
    stdio: "ignore",
  });
  await once(browser, "spawn");
  const exited = once(browser, "exit");
  const player = playerOf(Number(browser.pid));
  context.after(() => player.keepShot(name));
  context.after(() => browser.kill() && exited);
  return player;
}

for (const name of Object.keys(BROWSERS)) {
  test(`in ${name}, a player on another origin goes on a long journey`, async (context) => {
    const site = await serve((path) => readFile(join("dist", path)));
    let cells = "";
    const host = await serve(async (path) => {
      if (path.startsWith("/cells/")) cells = path.slice("/cells/".length);
      return JOURNEY.replace("SITE", site.origin);
    });
    [site, host].forEach((server) => context.after(server.stop));
    await launch(context, name, `${host.origin}/`);
    await eventually("the cells", () => assert.ok(cells));
    const found = sorted(cells.split(";").map((cell) => JSON.parse(`[${cell}]`)));
    assert.deepEqual(found, readBoard("b2o$2o$bo!", 2 ** 40).cells);
  });

  test(`in ${name}, the game goes on a long journey in a Worker`, async (context) => {
    /** @type {string[]} */
    const asked = [];
    const server = await serve(async (path) => {
      asked.push(path);
      if (path === "/service-worker.js") return undefined;
      const file = await readFile(join("dist", path));
      return path === "/index.html" ? String(file).replace("</head>", WATCHER) : file;
    });
    context.after(server.stop);
    const address = `${server.origin}/#pattern=${encodeURIComponent(RESTLESS)}`;
    const { device } = await launch(context, name, address);
    await focusWindow("--name", "Vivarium");
    const sees = (/** @type {string} */ path) =>
      eventually(path, () => assert.ok(asked.includes(path)));
    await Promise.all(["/service-worker.js", "/ready"].map(sees));
    for (const key of [...FLAT_OUT, "Space"]) await device.press(key);
    await sees("/replied");
    const board = await eventually("generation 100,000", async () => {
      await device.press("Control+Shift+L");
      const link = asked.findLast((path) => path.startsWith("/link/"));
      const board = readBoard(`${server.origin}/#${link?.slice("/link/".length)}`);
      assert.ok(board.generation >= 100_000);
      return board;
    });
    await device.press("Space");
    assert.deepEqual(board, readBoard(RESTLESS, board.generation));
  });

  test(`in ${name}, the site loads once, takes a stroke and plays`, async (context) => {
    let [downloads, hasTakenOver] = [0, false];
    const server = await serve(async (path) => {
      if (/vivarium-.*\.wasm$/.test(path)) downloads++;
      // The game asks for the service worker once it is on show. That would ask for every file again.
      if (path === "/service-worker.js") return void (hasTakenOver = true);
      return readFile(join("dist", path));
    });
    context.after(server.stop);
    const player = await launch(
      context,
      name,
      `${server.origin}/#pattern=${encodeURIComponent(SCENE)}`,
    );

    await focusWindow("--name", "Vivarium");
    await eventually("the game to take over", () => assert.ok(hasTakenOver));
    const [left, right] = [point(385, 405), point(425, 405)];
    await player.sees(COLUMN, [point(780, 385), point(820, 385), left, right]);
    await player.device.move(left);
    await player.device.button(true, "left");
    context.after(() => player.device.button(false, "left"));
    await player.sees([left], [right]);
    await player.device.move(right);
    await player.sees([left, right], []);
    await player.device.button(false, "left");
    await player.device.move([700, 300]);
    await player.device.press("Space");
    await player.sees([point(405, 385), point(405, 425)], [left, right]);
    assert.equal(downloads, 1);
  });
}
