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

/** Adds a cell beside the block in the middle of the frame, which makes all of it die, and runs. */
async function crowdTheBlock(/** @type {Player} */ player) {
  const run = await player.find("Run");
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
  await teacher.click("Next");
  await teacher.drag([point(385, 425), point(445, 485)]);
  await teacher.click("Next");
  await teacher.click("Next");
  await teacher.click("My puzzle");
  await teacher.device.type("A & B");
  await teacher.click(/^Make every cell die/);
  await teacher.device.type("<Go>");
  await teacher.click("Next");
  await teacher.click("Solve it");
  await crowdTheBlock(teacher);
  await teacher.keepShot("puzzle-proved");
  await teacher.click("Save or share");
  const link = await teacher.copied(() => teacher.click("Copy link"));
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
