// Graphs, the stack, films and the Share dialog in headless Chromium.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { CLI, GLIDER, SCRATCH } from "./cells.js";
import { readFilm } from "./films.js";
import * as play from "./games.js";
import { gameWorkers, newProfile, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Page } from "playwright-core" */
/** @import { Player } from "./player.js" */

/** A blinker that turns twice a second, and a red label. */
const LABELLED = `(
  version: 2, speed: 2.0, camera: (x: 0, y: 0, zoom: 40.0), cells: Points([(-1, 0), (0, 0), (1, 0)]),
  annotations: [(shape: Label(at: (x: 5, y: 0), text: "WWWWWW"), zoom: 40.0, colour: (255, 60, 60))],
)`;

/** Clicks a control, and gives the path of the file that comes of it. */
async function download(
  /** @type {{page: Page, player: Player}} */ { page, player },
  /** @type {string} */ label,
) {
  const [file] = await Promise.all([page.waitForEvent("download"), player.click(label)]);
  const path = join(SCRATCH, file.suggestedFilename());
  await file.saveAs(path);
  return path;
}

/** The width and height of the box round the pixels that match. */
function extent(
  /** @type {Buffer} */ rgb,
  /** @type {number} */ width,
  /** @type {(red: number, green: number) => boolean} */ matches,
) {
  const [columns, rows] = [new Set(), new Set()];
  for (let at = 0; at < rgb.length / 3; at++) {
    if (!matches(rgb[3 * at], rgb[3 * at + 1])) continue;
    columns.add(at % width);
    rows.add(Math.floor(at / width));
  }
  return [columns.size, rows.size];
}

test("a glider's run is stacked, turned and picked from", async (context) => {
  await play.stackAGlider((await visit(await newProfile(context), withPattern(GLIDER))).player);
});

test("a film has its frames, its cells and its label", async (context) => {
  const tab = await visit(await newProfile(context), withPattern(LABELLED));
  const { player } = tab;
  for (const [medium, codec] of [
    ["MP4", "h264"],
    ["WebM", "vp9"],
  ]) {
    for (const label of ["Share…", "Film", medium, "Small", "Record"]) await player.click(label);
    await player.reads(/640 × \d+ {2}· {2}[\d.]+ KiB/);
    await player.keepShot(`share-${codec}`);
    const film = readFilm(await download(tab, "Save"));
    assert.deepEqual([film.codec, film.width, film.frames, film.rate], [codec, 640, 300, 30]);
    for (const frame of [0, 14, 15, 299]) {
      const { rgb } = film.frame(frame);
      const [across, down] = extent(rgb, 640, (red, green) => green > 190 && red < 150);
      const isUpright = Math.floor(frame / 15) % 2 === 1;
      const [long, short] = isUpright ? [down, across] : [across, down];
      assert.ok(short > 15 && long > 2.5 * short, `frame ${frame} has ${across} × ${down}`);
      assert.ok(extent(rgb, 640, (red, green) => red > 150 && red > 1.5 * green)[0] > 30);
    }
  }
});

test("a film is cancelled, and a browser with no encoder offers a GIF", async (context) => {
  const profile = await newProfile(context);
  // The game reads its Workers' script as text.
  await profile.route("**/game-worker.js", async (route) => {
    const script = await (await route.fetch()).text();
    await route.fulfill({ body: `delete self.VideoEncoder;${script}` });
  });
  const tab = await visit(profile, withPattern(LABELLED));
  const { page, player } = tab;
  for (const label of ["Share…", "Film", "Large", "GIF"]) await player.click(label);
  await player.device.move(await player.find("Record"));
  await player.settle();
  for (const isDown of [true, false]) await player.device.button(isDown, "left");
  await eventually("a Worker", () => assert.equal(gameWorkers(page).length, 1));
  await player.press("Escape");
  await eventually("it to end", () => assert.equal(gameWorkers(page).length, 0));

  for (const label of [
    "Share…",
    "Film",
    "Small",
    "MP4",
    "Record",
    "Make a GIF instead",
    "Record",
  ]) {
    await player.click(label);
  }
  await player.reads(/KiB/);
  const film = readFilm(await download(tab, "Save"));
  assert.deepEqual([film.codec, film.frames], ["gif", 20]);
});

test("the graph and an experiment give the command line's tables", async (context) => {
  const tab = await visit(await newProfile(context), withPattern("r-pentomino"));
  const { player } = tab;
  const table = async () => {
    await player.click("Export the numbers or a picture");
    return readFileSync(await download(tab, "Table (CSV)"), "utf8");
  };
  const printed = (/** @type {string} */ words) => String(execFileSync(CLI, words.split(" ")));

  await player.answer("j", "1103");
  await player.click("Graph of the run");
  await eventually("the whole table", async () =>
    assert.equal(await table(), printed("series r-pentomino -g 1103")),
  );
  await player.click("Experiment with soups");
  await player.click("Graph of the run");
  await player.click("Run the experiment");
  await player.reads(/Mean population/);
  await player.keepShot("experiment");
  const options = "--seed vivarium --soups 20 --size 64 --density 10%:70%:20% -g 1000";
  assert.equal(await table(), printed(`experiment ${options}`));
});
