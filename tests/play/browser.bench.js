// How the page shares its time while it runs a large pattern. docs/performance.md has the method.
//
//   node tests/play/browser.bench.js FILE [WIDTHxHEIGHT]

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EMPTY } from "./cells.js";
import { CLOSE_UP, FLAT_OUT, spread } from "./figures.js";
import { newProfile, visit, withPattern } from "./site.js";

const [WIDTH, HEIGHT] = (process.argv[3] ?? "1280x720").split("x").map(Number);

/** Runs in the page. It times the slices of long work, and each input until a frame has ended. */
function measure() {
  const figures = { slices: 0, frames: 0, delays: /** @type {number[]} */ ([]) };
  Reflect.set(window, "figures", figures);
  /** @type {number[]} */
  let inputs = [];
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(kind, (event) => inputs.push(event.timeStamp), { capture: true });
  }
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      draw(time);
      figures.frames++;
      figures.delays.push(...inputs.map((start) => performance.now() - start));
      inputs = [];
    });
  const listen = Object.getOwnPropertyDescriptor(MessagePort.prototype, "onmessage")?.set;
  Object.defineProperty(MessagePort.prototype, "onmessage", {
    set(/** @type {(event: MessageEvent) => void} */ handler) {
      const timed = (/** @type {MessageEvent} */ event) => {
        const start = performance.now();
        handler(event);
        if (handler.name === "runSlice") figures.slices += performance.now() - start;
      };
      listen?.call(this, timed);
    },
  });
}

/** Pans, zooms, paints and presses Space, at uneven intervals. */
async function delays(
  /** @type {import("playwright-core").Page} */ page,
  /** @type {string} */ state,
) {
  const [x, y] = [WIDTH / 4, HEIGHT / 4];
  await page.mouse.move(x, y);
  /** @type {Record<string, (round: number) => Promise<unknown>>} */
  const inputs = {
    pan: (round) => page.keyboard.press(round % 2 ? "ArrowLeft" : "ArrowRight"),
    zoom: (round) => page.mouse.wheel(0, round % 2 ? 100 : -100),
    space: () => page.keyboard.press("Space"),
    paint: () => page.mouse.click(x, y),
  };
  for (const [name, send] of Object.entries(inputs)) {
    if (name === "paint") {
      for (const key of CLOSE_UP) await page.keyboard.press(key);
      await sleep(3000);
    }
    await page.evaluate("figures.delays.length = 0");
    for (let round = 0; round < 6; round++) {
      await sleep(1200 + 37 * round);
      await send(round);
    }
    await sleep(1000);
    console.log(`${state}, ${name}: ${spread(await page.evaluate("figures.delays"))}`);
  }
}

test("playing flat out", async (context) => {
  const profile = await newProfile(context, {
    viewport: { width: WIDTH, height: HEIGHT },
    renderer: "swiftshader",
  });
  await profile.addInitScript(measure);
  const { page, player } = await visit(profile, withPattern(EMPTY));
  await delays(page, "at rest");
  const chooser = page.waitForEvent("filechooser");
  await player.press("Control+o");
  await (await chooser).setFiles(process.argv[2]);
  await player.settle(4000);
  await player.press(...FLAT_OUT);
  await page.keyboard.press("Space");

  /** @returns {Promise<{slices: number, frames: number, now: number}>} */
  const read = () => page.evaluate("({ ...figures, now: performance.now() })");
  const before = await read();
  await sleep(15_000);
  const after = await read();
  const time = after.now - before.now;
  const [share, rate] = [
    100 * (after.slices - before.slices),
    1000 * (after.frames - before.frames),
  ];
  console.log(
    `long work ${(share / time).toFixed(0)}%, ${(rate / time).toFixed(1)} frames a second`,
  );
  await player.keepShot("browser-flat-out");

  await delays(page, "flat out");
});
