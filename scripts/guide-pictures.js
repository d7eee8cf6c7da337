// Makes the manual's screenshots by playing the desktop game, as the guide describes.
//
//   cargo build --release && node scripts/guide-pictures.js
//
// It needs ffmpeg and what tests/play/window.test.js needs. The test runner starts and stops the
// X server and the game, and `--test-name-pattern=census` before the script's name picks one picture.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { EMPTY, point } from "../tests/play/cells.js";
import { launch } from "../tests/play/window.js";
import { DOCS } from "./manual.js";

/** @import { Player } from "../tests/play/player.js" */

/** Saves the window, or the part at `width:height:x:y`, in few colours to keep the file small. */
async function save(/** @type {Player} */ player, /** @type {string} */ name, crop = "iw:ih") {
  await player.device.move([500, 30]);
  await player.settle(500);
  const palette = "split[a][b];[a]palettegen=128:0[p];[b][p]paletteuse=dither=none";
  const words = ["-v", "error", "-y", "-i", "-", "-vf", `crop=${crop},${palette}`];
  const input = PNG.sync.write(await player.look());
  execFileSync("ffmpeg", [...words, join(DOCS, name)], { input });
}

test("the first launch", async (context) => {
  const { player } = await launch(context);
  await player.device.move(await player.find("Just play"));
  await player.device.button(true, "left");
  await player.device.button(false, "left");
  await player.find("Timeline");
  await player.press("Space", "Escape", "2");
  await player.answer("j", "110");
  await player.reads(/Steps done/);
  await save(player, "screenshot.png");
});

test("why a blinker turns", async (context) => {
  const { player } = await launch(context, EMPTY.replace("20.0", "40.0"));
  await player.drag([point(420, 340), point(500, 340)]);
  await player.press("w");
  await player.find("Show why cells live and die");
  await save(player, "guide/why.png");
});

test("a census", async (context) => {
  const { player } = await launch(context, "b2o$2o$bo!");
  await player.answer("j", "1103");
  await player.press("Shift+C");
  await player.reads(/with 116 cells/);
  await save(player, "guide/census.png");
});

test("an eater's collisions", async (context) => {
  const { player } = await launch(context, EMPTY);
  await player.answer("Control+k", "eater 1");
  await player.drag([point(450, 350)]);
  await player.press("Shift+X");
  await player.click("Target survives");
  await player.click(/^The target survives/);
  await save(player, "guide/collisions.png");
});

test("an experiment", async (context) => {
  const { player } = await launch(context, EMPTY);
  await player.answer("Control+k", "Experiment with soups");
  await player.click("Run the experiment");
  await player.find(/^Results/);
  await save(player, "guide/experiment.png");
});
