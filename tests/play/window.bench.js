// How the real window answers while it runs a large pattern. docs/performance.md has the method.
//
//   node tests/play/window.bench.js FILE [GENERATION]

import { execFileSync } from "node:child_process";
import { openSync, readFileSync, readSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { EMPTY, SCRATCH, TARGET } from "./cells.js";
import { CLOSE_UP, FLAT_OUT, spread } from "./figures.js";
import { launch, run } from "./window.js";

/** @typedef {[x: number, y: number, width: number, height: number]} Area */

const [file, generation] = process.argv.slice(2);
/** @type {Record<string, Area>} */
const AREAS = {
  playButton: [90, 675, 28, 28],
  generation: [715, 685, 100, 20],
  selectionEdge: [115, 96, 4, 8],
  paintedCell: [846, 116, 9, 9],
};

/** Reads an area from the file in which Xvfb keeps its screen. It takes microseconds. */
function watcher(/** @type {Area} */ [x, y, width, height]) {
  const path = join(SCRATCH, "Xvfb_screen0");
  const [descriptor, header] = [openSync(path, "r"), readFileSync(path).length - 4 * 1280 * 720];
  return () => {
    const pixels = Buffer.alloc(4 * width * height);
    for (let row = 0; row < height; row++) {
      readSync(descriptor, pixels, 4 * width * row, 4 * width, header + 4 * (1280 * (y + row) + x));
    }
    return pixels;
  };
}

/** The milliseconds from just before xdotool starts until the area changes. */
async function delay(/** @type {Area} */ area, /** @type {(string | number)[]} */ ...words) {
  const look = watcher(area);
  const [before, start] = [look(), performance.now()];
  run("xdotool", ...words);
  while (look().equals(before) && performance.now() - start < 5000) await sleep(2);
  return performance.now() - start;
}

/** The times at which the area changes, until `isOver` holds. */
async function changes(
  /** @type {Area} */ area,
  /** @type {(times: number[]) => boolean} */ isOver,
) {
  const [look, times] = [watcher(area), [performance.now()]];
  for (let last = look(); !isOver(times); await sleep(5)) {
    if (!look().equals(last)) times.push(performance.now());
    last = look();
  }
  return times;
}

/** Pans, zooms, paints and presses Space, at uneven intervals. */
async function delays(/** @type {string} */ state, /** @type {number} */ rounds) {
  /** @type {Record<string, number[]>} */
  const times = { pan: [], zoom: [], paint: [], space: [] };
  const rest = async (/** @type {(string | number)[]} */ ...words) => {
    run("xdotool", ...words);
    await sleep(400 + 37 * (times.space.length + times.paint.length));
  };
  for (let round = 0; round < rounds; round++) {
    await rest("key", "Escape", "s", "sleep", 0.3, "mousemove", 100, 100, "mousedown", 1);
    await rest("mousemove", 160, 140, "mouseup", 1, "mousemove", 500, 300);
    await rest("mousedown", 3);
    times.pan.push(await delay(AREAS.selectionEdge, "mousemove", 500, 330));
    await rest("mousemove", 500, 300, "mouseup", 3);
    times.zoom.push(await delay(AREAS.selectionEdge, "mousedown", 4, "mouseup", 4));
    await rest("sleep", 0.5, "click", 5, "sleep", 1);
    times.space.push(await delay(AREAS.playButton, "key", "space"));
    await rest("sleep", 0.3, "key", "space");
  }
  await rest("key", "Escape", "p", ...CLOSE_UP.map(() => "bracketright"), "sleep", 2);
  for (let round = 0; round < rounds; round++) {
    await rest("mousemove", 850, 120);
    times.paint.push(await delay(AREAS.paintedCell, "mousedown", 1));
    await rest("mouseup", 1, "mousemove", 500, 300);
  }
  for (const [name, list] of Object.entries(times))
    console.log(`${state}, ${name}: ${spread(list)}`);
}

test("going to a generation", { skip: !generation }, async (context) => {
  const cli = process.env.VIVARIUM_CLI ?? join(TARGET, "release/vivarium-cli");
  const [loading, running] = ["0", generation].map((count) => {
    const start = performance.now();
    execFileSync(cli, ["run", file, "-g", count]);
    return performance.now() - start;
  });
  const { player } = await launch(context, readFileSync(file));
  await player.settle(3000);
  await player.press("j");
  await player.device.type(generation);
  await player.settle();
  run("xdotool", "key", "Return");
  const times = await changes(
    AREAS.generation,
    (times) => performance.now() - Math.max(...times) > 5000,
  );
  const [game, engine] = [Math.max(...times) - times[0], running - loading];
  console.log(
    `window ${game.toFixed(0)} ms, CLI less loading ${engine.toFixed(0)} ms: ${(game / engine).toFixed(2)}×`,
  );
  await player.keepShot("window-arrived");
});

test("playing flat out", async (context) => {
  const { player } = await launch(context, readFileSync(file));
  await player.settle(3000);
  await player.press(...FLAT_OUT);
  run("xdotool", "key", "space");
  const times = await changes(AREAS.generation, ([start]) => performance.now() - start > 15_000);
  const gaps = times.slice(1).map((time, index) => time - times[index]);
  console.log(`${(gaps.length / 15).toFixed(1)} pictures a second, apart by ${spread(gaps)}`);
  await player.keepShot("window-flat-out");
  await delays("flat out", 9);
});

test("a paused, empty board, for comparison", async (context) => {
  await launch(context, EMPTY.replace("20.0", "0.01"));
  await delays("at rest", 5);
});
