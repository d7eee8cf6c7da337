// The small player that shows a link while the game loads.

import assert from "node:assert/strict";
import { test } from "node:test";
import { EMPTY, GLIDER_CELLS, evolved, point, readBoard } from "./cells.js";
import { Embedded } from "./element.js";
import { FEW_PIXELS, SITE, newProfile, playerOf, started, withPattern } from "./site.js";

const SCENE = EMPTY.replace("[]", `[${GLIDER_CELLS.map((cell) => `(${cell})`)}]`);

test("the game takes over from the player at the same generation and view", async (context) => {
  const page = await (await newProfile(context)).newPage();
  let letThrough = () => {};
  const isLetThrough = new Promise((resolve) => (letThrough = () => resolve(null)));
  await page.route(/vivarium-.*\.wasm$/, (route) => isLetThrough.then(() => route.continue()));
  await page.goto(withPattern(SCENE), { waitUntil: "commit" });
  const [preview, player] = [new Embedded(page.locator("vivarium-player")), playerOf(page)];
  await preview.opens();
  await page.getByRole("progressbar").waitFor();
  for (let step = 0; step < 8; step++) await page.keyboard.press(".");
  await player.drag([point(500, 300), point(393, 247)]);

  const cells = evolved(GLIDER_CELLS, 8);
  const at = (/** @type {number[]} */ [x, y]) => point(640 - 107 + 20 * x, 360 - 53 + 20 * y);
  const seesCells = () =>
    player.sees(
      cells.map(at),
      [
        [2, 2],
        [3, 3],
        [5, 4],
        [3, 5],
      ].map(at),
    );
  await seesCells();
  await player.keepShot("browser-preview");
  letThrough();
  await started(page, player);
  await seesCells();
  assert.deepEqual(await player.board(), { ...readBoard(SCENE), cells, generation: 8 });

  // The board is now the visitor's own, and no player stands in for it.
  /** @type {string[]} */
  const asked = [];
  page.on("request", (request) => asked.push(request.url()));
  await page.reload();
  await started(page, player);
  // The full build is also what the game's Workers run.
  const isOfPlayer = (/** @type {string} */ address) => /player(?!-full)/.test(address);
  assert.ok(asked.includes(SITE) && !asked.some(isOfPlayer));
});

test("without WebGL2 the player stays, and says what is missing", async (context) => {
  const profile = await newProfile(context, { ...FEW_PIXELS, expectedErrors: /WebGL2/ });
  await profile.addInitScript(`{
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
      return kind === "2d" ? getContext.call(this, kind, options) : null;
    };
  }`);
  const page = await profile.newPage();
  await page.goto(withPattern("acorn"));
  await page.getByText("Vivarium needs WebGL2").waitFor();
  const preview = new Embedded(page.locator("vivarium-player"));
  await preview.button("Play").click();
  await preview.plays();
});
