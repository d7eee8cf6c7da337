// The web player's time for a journey, over that of the command line on one thread.
//
//   VIVARIUM_CLI=target/release/vivarium-cli node tests/play/player.bench.js FILE:GENERATIONS...

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { test } from "node:test";
import { CLI } from "./cells.js";
import { Embedded } from "./element.js";
import { SITE, newProfile, serve } from "./site.js";

/** The command line's population and milliseconds. */
function run(/** @type {string} */ file, /** @type {string} */ generations) {
  const start = performance.now();
  const words = ["run", file, "-g", generations, "--threads", "1", "--json"];
  const { population } = JSON.parse(String(execFileSync(CLI, words)));
  return { population, time: performance.now() - start };
}

test("journeys", async (context) => {
  const ratios = [];
  for (const [file, generations] of process.argv.slice(2).map((it) => it.split(":"))) {
    const html = `<link rel="icon" href="data:,"><script src="${SITE}embed.js"></script>
      <vivarium-player src="file" memory="2048"></vivarium-player>`;
    const host = await serve(async (path) => (path === "/file" ? readFile(file) : html));
    context.after(host.stop);
    const page = await (await newProfile(context, { otherSite: host.origin })).newPage();
    await page.goto(host.origin);
    const player = new Embedded(page.locator("vivarium-player"));
    await player.opens();
    const time = await player.run(async (it, generations) => {
      const start = performance.now();
      await it.goTo(it.generation + BigInt(generations));
      return performance.now() - start;
    }, Number(generations));
    const population = String(await player.run((it) => it.population));
    await page.close();

    const [whole, loading] = [run(file, generations), run(file, "0")];
    assert.equal(population, whole.population);
    const own = whole.time - loading.time;
    ratios.push(time / own);
    console.log(basename(file), time.toFixed(0), own.toFixed(0), (time / own).toFixed(2));
  }
  const mean = ratios.reduce((product, it) => product * it) ** (1 / ratios.length);
  console.log(`geometric mean ${mean.toFixed(2)}`);
});
