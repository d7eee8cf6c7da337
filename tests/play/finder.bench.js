// How long a word's parent takes in Chromium, from the key to the Worker's answer. The first time
// includes fetching and compiling the finder.
//
//   node tests/play/finder.bench.js

import { test } from "node:test";
import { FEW_PIXELS, newProfile, visit, withPattern } from "./site.js";

const WORDS = {
  HELLO:
    "o2bob4obo4bo5b2o$o2bobo4bo4bo4bo2bo$4ob3o2bo4bo4bo2bo$o2bobo4bo4bo4bo2bo$o2bob4ob4ob4o2b2o!",
  MARIA:
    "o3bo2b2o2b3o2b3o2b2o$2ob2obo2bobo2bo2bo2bo2bo$obobob4ob3o3bo2b4o$o3bobo2bobobo3bo2bo2bo$o3bobo2bobo2bob3obo2bo!",
};

for (const [name, rows] of Object.entries(WORDS)) {
  test(name, async (context) => {
    const profile = await newProfile(context, FEW_PIXELS);
    await profile.addInitScript(() => {
      addEventListener("keydown", ({ key }) => key === "b" && performance.mark("asked"), true);
      // The game ends a Worker once it has taken the answer.
      const terminate = Worker.prototype.terminate;
      Worker.prototype.terminate = function () {
        performance.mark("answered");
        terminate.call(this);
      };
    });
    const { page, player } = await visit(profile, withPattern(`x = 24, y = 5\n${rows}`));
    for (const round of ["first", "second", "third"]) {
      await page.evaluate(() => performance.clearMarks());
      await page.keyboard.press("Control+b");
      await page.waitForFunction(() => performance.getEntriesByName("answered").length > 0);
      const time = await page.evaluate(() => performance.measure("", "asked", "answered").duration);
      console.log(`${name}, ${round} time: ${time.toFixed(0)} ms`);
      await player.settle();
      await player.press("Control+z");
    }
  });
}
