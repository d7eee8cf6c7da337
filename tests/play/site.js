// Serves dist/ from a sub-path, as plainly as any static host, and visits it in Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";
import { Player } from "./player.js";
import { PATIENCE } from "./waiting.js";

/** @import { Browser, BrowserContext, BrowserContextOptions, Page } from "playwright-core" */

const SUB_PATH = "/some/folder/";
/** @type {Record<string, string>} */
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/**
 * Starts a server on a port of its own. It answers 404 wherever `find` fails or finds nothing.
 *
 * @param {(path: string) => Promise<Buffer | string | undefined>} find
 */
export async function serve(find) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", "http://localhost").pathname.replace(
      /\/$/,
      "/index.html",
    );
    const file = await find(path).catch(() => undefined);
    if (file === undefined) response.writeHead(404).end();
    else
      response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain" }).end(file);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  return { origin: `http://127.0.0.1:${port}`, stop };
}

const server = await serve(async (path) =>
  path.startsWith(SUB_PATH) ? readFile(join("dist", path.slice(SUB_PATH.length))) : undefined,
);
export const SITE = server.origin + SUB_PATH;

/** @type {Browser | undefined} */
let browser;
after(async () => {
  await browser?.close();
  server.stop();
});

function launch(/** @type {string} */ renderer) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return chromium.launch({
    executablePath:
      process.env.VIVARIUM_BROWSER ??
      ["chromium", "google-chrome"]
        .flatMap((name) => folders.map((folder) => join(folder, name)))
        .find(existsSync),
    args: [
      `--use-angle=${renderer}`,
      "--ignore-gpu-blocklist",
      "--enable-unsafe-swiftshader",
      "--disable-quic",
      "--disable-background-networking",
    ],
  });
}

/** For a test that looks at no pixels. Drawing them in software is most of a test's time. */
export const FEW_PIXELS = { deviceScaleFactor: 0.25 };
export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
  userAgent: "Mozilla/5.0 (Linux; Android 15) Chrome/140.0 Mobile",
};

/**
 * A fresh profile. The test fails if a page logs an error or asks for anything from a site other than
 * `SITE` and `otherSite`. It has no service worker unless the options allow one, which saves time.
 * The first profile chooses the renderer. The default, Mesa, is about twice as fast as SwiftShader.
 *
 * @param {import("node:test").TestContext} context
 * @param {BrowserContextOptions & {expectedErrors?: RegExp, otherSite?: string, renderer?: string}} options
 */
export async function newProfile(
  context,
  { expectedErrors, otherSite = SITE, renderer = "gl-egl", ...options } = {},
) {
  browser ??= await launch(renderer);
  const profile = await browser.newContext({
    viewport: { width: 1280, height: 720 },
    locale: "en-US",
    permissions: ["clipboard-read", "clipboard-write"],
    serviceWorkers: "block",
    ...options,
  });
  profile.setDefaultTimeout(PATIENCE);
  /** @type {string[]} */
  const errors = [];
  profile.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  profile.on("weberror", (error) => errors.push(String(error.error())));
  profile.on("request", (request) => {
    const address = request.url();
    if (address.startsWith("blob:")) return;
    if (!address.includes(SITE) && !address.includes(otherSite)) errors.push(address);
  });
  await profile.addInitScript(watchActivity);
  await profile.addInitScript('window.vivariumControls = ""');
  context.after(async () => {
    await profile.close();
    assert.deepEqual(
      errors.filter((error) => !expectedErrors?.test(error)),
      [],
    );
  });
  return profile;
}

/**
 * Runs in the page. `activity()` stands still only while no frame, short timer or transaction is on
 * its way, and nothing is asked of a Worker or of the page's spare time.
 */
function watchActivity() {
  const { requestAnimationFrame, cancelAnimationFrame, setTimeout } = window;
  const { transaction } = IDBDatabase.prototype;
  const waiting = new Set();
  let [events, frames] = [0, 0];
  const end = (/** @type {unknown} */ key) => waiting.delete(key) && events++;

  Object.assign(window, {
    activity: () => (waiting.size > 0 ? ++events : events),
    framesDrawn: () => frames,
    requestAnimationFrame(/** @type {FrameRequestCallback} */ draw) {
      const id = requestAnimationFrame((time) => {
        end(id);
        frames++;
        draw(time);
      });
      waiting.add(id);
      return id;
    },
    cancelAnimationFrame(/** @type {number} */ id) {
      end(id);
      cancelAnimationFrame(id);
    },
    setTimeout(/** @type {() => void} */ work, delay = 0) {
      const key = {};
      if (delay <= 200 && waiting.add(key)) setTimeout(() => end(key), delay);
      return setTimeout(work, delay);
    },
  });
  for (const { prototype } of [MessagePort, Worker]) {
    const { postMessage } = prototype;
    prototype.postMessage = function (/** @type {unknown[]} */ ...details) {
      events++;
      Reflect.apply(postMessage, this, details);
    };
  }
  IDBDatabase.prototype.transaction = function (/** @type {unknown[]} */ ...details) {
    const begun = Reflect.apply(transaction, this, details);
    waiting.add(begun);
    for (const kind of ["complete", "abort"]) begun.addEventListener(kind, () => end(begun));
    return begun;
  };
}

/** The game's Workers, as opposed to the player's. */
export function gameWorkers(/** @type {Page} */ page) {
  return page.workers().filter((worker) => worker.url().startsWith("blob:"));
}

/** Makes the profile's pages believe that the machine has so many cores. */
export function setCores(/** @type {BrowserContext} */ profile, /** @type {number} */ value) {
  return profile.addInitScript(
    (value) => void Object.defineProperty(navigator, "hardwareConcurrency", { value }),
    value,
  );
}

/** The address of the site with a pattern's name or text. */
export function withPattern(/** @type {string} */ text) {
  return `${SITE}#pattern=${encodeURIComponent(text)}`;
}

/** Opens a tab, and waits until the game is at rest in it. */
export async function visit(/** @type {BrowserContext} */ profile, /** @type {string} */ address) {
  const page = await profile.newPage();
  await page.goto(address);
  const player = playerOf(page, await page.evaluate(() => navigator.userAgent.includes("Mac")));
  await started(page, player);
  return { page, player };
}

export async function started(/** @type {Page} */ page, /** @type {Player} */ player) {
  await page.locator("#cover").waitFor({ state: "hidden" });
  await player.settle();
}

/** On a Mac, the player presses Cmd wherever a test says Control. */
export function playerOf(/** @type {Page} */ page, isOnMac = false) {
  return new Player({
    press: (keys) => page.keyboard.press(isOnMac ? keys.replace("Control", "Meta") : keys),
    type: (text) => page.keyboard.type(text),
    move: ([x, y]) => page.mouse.move(x, y),
    button: (down, button) => (down ? page.mouse.down({ button }) : page.mouse.up({ button })),
    readClipboard: () => page.evaluate(() => navigator.clipboard.readText()),
    writeClipboard: (text) => page.evaluate((text) => navigator.clipboard.writeText(text), text),
    capture: async () => PNG.sync.read(await page.screenshot({ scale: "css" })),
    controls: () => page.evaluate("vivariumControls"),
    activity: () => page.evaluate("activity()"),
  });
}

/** The text of each stored file in a folder. @returns {Promise<string[]>} */
export function stored(/** @type {Page} */ page, /** @type {string} */ folder) {
  return page.evaluate(async (folder) => {
    /** @type {typeof import("../../web/store.js")} */
    const store = await import(new URL("store.js", location.href).href);
    const files = await Promise.all(
      (await store.list(folder)).map((key) => store.read(String(key))),
    );
    return files.map((bytes) => new TextDecoder().decode(bytes));
  }, folder);
}
