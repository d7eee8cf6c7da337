// A teacher makes a puzzle on the site, and a pupil solves it from its link in another profile.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, drawn, point, readBoard, shape } from "./cells.js";
import { newProfile, stored, visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Player } from "./player.js" */
/** @import { Point } from "./cells.js" */

/** The points between the bars and the side panel that have the accent colour, row by row. */
async function accented(/** @type {Player} */ player) {
  const { data, width } = await player.look();
  /** @type {Point[]} */
  const points = [];
  for (let y = 64; y < 600; y++) {
    for (let x = 200; x < 790; x++) {
      const at = 4 * (y * width + x);
      if (data[at] < 130 && data[at + 1] > 200 && data[at + 2] < 190) points.push([x, y]);
    }
  }
  return points;
}

/** The top of the card's main button: the highest solid line in the accent colour. */
function mainButton(/** @type {Player} */ player) {
  return eventually("the card's main button", async () => {
    const points = await accented(player);
    const found = points.find(([x, y], at) => String(points[at + 40]) === String([x + 40, y]));
    assert.ok(found);
    return point(found[0] + 20, found[1] + 10);
  });
}

async function pressMainButton(/** @type {Player} */ player) {
  await player.drag([await mainButton(player)]);
}

/** Adds a cell beside the block in the middle of the frame, which makes all of it die, and runs. */
async function crowdTheBlock(/** @type {Player} */ player) {
  const run = await mainButton(player);
  const frame = (await accented(player)).filter(([, y]) => y > run[1] + 30);
  const [[left, top], [right, bottom]] = [frame[0], frame[frame.length - 1]];
  const side = (bottom - top) / 4;
  const beside = point(Math.round((left + right) / 2 - 1.5 * side), Math.round(top + 1.5 * side));
  await player.drag([beside]);
  await player.sees([beside], []);
  await player.drag([run]);
}

test("a puzzle is made, proved, shared as a link and solved in a fresh profile", async (context) => {
  const { player: teacher, page: first } = await visit(
    await newProfile(context),
    withPattern(EMPTY),
  );
  await teacher.answer("Control+k", "make a puzzle");
  await teacher.drag([point(405, 445), point(425, 445), point(425, 465), point(405, 465)]);
  await pressMainButton(teacher);
  await teacher.drag([point(385, 425), point(445, 485)]);
  await pressMainButton(teacher);
  await pressMainButton(teacher);
  await teacher.drag([point(450, 146)]);
  await teacher.device.type("A & B");
  await teacher.drag([point(450, 208)]);
  await teacher.device.type("<Go>");
  await pressMainButton(teacher);
  await pressMainButton(teacher);
  await crowdTheBlock(teacher);
  await teacher.keepShot("puzzle-proved");
  await pressMainButton(teacher);
  const link = await teacher.copied(() => pressMainButton(teacher));
  assert.deepEqual(shape(readBoard(link).cells), drawn("OO", "OO"));
  await first.close();

  const { player: pupil, page } = await visit(await newProfile(context), link);
  await pupil.keepShot("puzzle-opened");
  await crowdTheBlock(pupil);
  await eventually("the pupil's score", async () => {
    const scores = await page.evaluate(async () => {
      /** @type {typeof import("../../web/store.js")} */
      const store = await import(new URL("store.js", location.href).href);
      return new TextDecoder().decode(await store.read("scores.ron"));
    });
    assert.match(scores, /"own:\w+": 1,/);
  });

  await pupil.press("Control+s", "Enter");
  await eventually("the saved puzzle", async () => {
    const [scene] = await stored(page, "scenes");
    assert.match(scene, /name: "A & B",\s+puzzle: \(task: "<Go>"/);
  });
});
