// How the page shares its time while it runs a large pattern. docs/performance.md has the method.
//
//   node tests/play/browser.bench.js FILE [SCALE]
//
// SCALE is the pixel ratio. The default, a quarter, leaves out most of the software rendering.

import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EMPTY } from "./cells.js";
import { CLOSE_UP, FLAT_OUT, spread } from "./figures.js";
import { newProfile, visit, withPattern } from "./site.js";

const SCALE = Number(process.argv[3] ?? 0.25);

/** Runs in the page. It times each task of the game's, and each input until a frame has ended. */
function measure() {
  /** @type {{tasks: number[], long: number[], frames: number, delays: number[]}} */
  const figures = { tasks: [], long: [], frames: 0, delays: [] };
  Reflect.set(window, "figures", figures);
  new PerformanceObserver((list) =>
    figures.long.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: "longtask" });
  /** @type {number[]} */
  let inputs = [];
  for (const kind of ["pointerdown", "keydown", "wheel"]) {
    addEventListener(kind, (event) => inputs.push(event.timeStamp), { capture: true });
  }
  const request = window.requestAnimationFrame;
  window.requestAnimationFrame = (draw) =>
    request((time) => {
      const start = performance.now();
      draw(time);
      figures.tasks.push(performance.now() - start);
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
        figures.tasks.push(performance.now() - start);
      };
      listen?.call(this, timed);
    },
  });
}

/** Pans, zooms, paints and pauses, at uneven intervals. */
async function delays(
  /** @type {import("playwright-core").Page} */ page,
  /** @type {string} */ state,
) {
  const [x, y] = [320, 180];
  await page.mouse.move(x, y);
  /** @type {Record<string, (round: number) => Promise<unknown>>} */
  const inputs = {
    pan: (round) => page.keyboard.press(round % 2 ? "ArrowLeft" : "ArrowRight"),
    zoom: (round) => page.mouse.wheel(0, round % 2 ? 100 : -100),
    // At rest, a key that moves no cell stands in for pausing.
    pause: () => page.keyboard.press(state === "at rest" ? "p" : "Space"),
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
  const profile = await newProfile(context, { deviceScaleFactor: SCALE });
  await profile.addInitScript(measure);
  const { page, player } = await visit(profile, withPattern(EMPTY));
  const chooser = page.waitForEvent("filechooser");
  await player.settle(1000);
  await player.press("Control+o");
  await (await chooser).setFiles(process.argv[2]);
  await player.settle(4000);
  await player.press(...FLAT_OUT);
  await page.keyboard.press("Space");

  await page.evaluate("figures.tasks.length = figures.long.length = figures.frames = 0");
  await sleep(15_000);
  const { tasks, long, frames } = await page.evaluate("figures");
  const share = tasks.reduce((/** @type {number} */ a, /** @type {number} */ b) => a + b) / 150;
  console.log(`the page works ${share.toFixed(0)}% of the time, and draws ${frames} frames`);
  console.log(`tasks: ${spread(tasks)}; over 50 ms: ${long.map(Math.round).join(" ") || "none"}`);
  await player.keepShot("browser-flat-out");

  await delays(page, "flat out");
  await page.keyboard.press("Space");
  await player.settle(4000);
  await player.press("f");
  await delays(page, "at rest");
});
