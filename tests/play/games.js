// What is played both in the window and in the browser. Each starts from EMPTY, at 1280×720.

import assert from "node:assert/strict";
import { PNG } from "pngjs";
import { GLIDER, GLIDER_CELLS, drawn, evolved, point, shape, sorted } from "./cells.js";
import { FLAT_OUT } from "./figures.js";
import { eventually } from "./waiting.js";

/** @import { Player } from "./player.js" */

/** Paints a blinker, and sees it turn. */
export async function paintAndPlay(/** @type {Player} */ player) {
  const [middle, left, right, above, below] = [
    point(405, 305),
    point(385, 305),
    point(425, 305),
    point(405, 285),
    point(405, 325),
  ];
  await player.drag([left, right]);
  await player.device.move([700, 200]);
  await player.sees([left, middle, right], [above, below]);
  const start = await player.board();
  assert.deepEqual(shape(start.cells), drawn("OOO"));

  await player.press(".");
  await player.sees([above, middle, below], [left, right]);
  const played = await player.playTo(4);
  assert.deepEqual(played.cells, evolved(start.cells, played.generation));

  await player.press("Control+r");
  assert.deepEqual(await player.board(), start);
  await player.drag([point(700, 200), point(800, 300)], "right");
  await player.sees([point(485, 405), point(525, 405)], [middle]);
}

/** Pastes RLE, places it, and copies it back. */
export async function pasteAndCopy(/** @type {Player} */ player) {
  await player.paste(GLIDER);
  await player.drag([point(400, 300)]);
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
  const copied = await player.copied(() => player.press("Control+c"));
  assert.match(copied, /x = 3, y = 3.*\nbo\$2bo\$3o!/);
  assert.match(await player.copied(() => player.press("Control+x")), /bo\$2bo\$3o!/);
  assert.deepEqual((await player.board()).cells, []);
}

/** Pastes a number into a dialog, cuts it out, pastes it again and goes there. */
export async function pasteInField(/** @type {Player} */ player) {
  await player.press("j");
  await player.paste("12");
  assert.equal(await player.copied(() => player.press("Control+a", "Control+x")), "12");
  await player.press("Control+v", "Control+v", "Enter");
  await player.drag([point(400, 300)]);
  const { generation, cells } = await player.board();
  assert.deepEqual([generation, cells.length], [1212, 1]);
}

/** A blinker on a torus, where no engine leaps, so flat out never fits in a frame. */
export const BUSY = "x = 3, y = 1, rule = B3/S23:T64,64\n3o!";

/** Starts from BUSY. */
export async function runFlatOut(/** @type {Player} */ player) {
  const start = await player.board();
  for (const key of FLAT_OUT) await player.device.press(key);
  const { generation, cells } = await player.playTo(1_000_000);
  assert.deepEqual(cells, evolved(start.cells, generation % 2));
  await player.answer("j", "1001");
  assert.deepEqual(await player.board(), {
    ...start,
    generation: 1001,
    cells: evolved(start.cells, 1),
  });
}

/** Stamps a glider, turns it, sets its phase, runs, drags time back, nudges it and runs again. */
export async function buildCollision(/** @type {Player} */ player) {
  await player.paste("2o$2o!");
  await player.drag([point(505, 245)]);
  const block = (await player.board()).cells;

  // The built-in glider flies up and to the left, so a right turn sends it at the block.
  await player.answer("Control+k", "glider");
  await player.press(">", "n");
  await player.drag([point(385, 365)]);
  const first = (await player.board()).cells;
  const glider = first.filter((cell) => !block.map(String).includes(String(cell)));
  assert.deepEqual(shape(glider), shape(evolved(drawn(".OO", "O.O", "..O"), 1)));

  const crashed = await player.playTo(40);
  assert.deepEqual(crashed.cells, evolved(first, crashed.generation));
  const missed = sorted([...block, ...evolved(glider, crashed.generation)]);
  assert.notDeepEqual(crashed.cells, missed, "the glider should hit the block");

  const [x, y] = await player.find("Timeline");
  await player.drag([point(x, y), point(x - 100, y), point(1, y)]);
  assert.deepEqual((await player.board()).cells, first);
  await player.press("Shift+ArrowRight");
  const second = sorted([...block, ...glider.map(([x, y]) => point(x + 1, y))]);
  assert.deepEqual((await player.board()).cells, second);
  const again = await player.playTo(40);
  assert.deepEqual(again.cells, evolved(second, again.generation));
}

/** Finds an eater's lane with the explorer, places it, steps by 4, and copies to a second tab. */
export async function engineerAnEater(/** @type {Player} */ player) {
  await player.answer("Control+k", "eater 1");
  await player.drag([point(450, 350)]);
  const eater = (await player.board()).cells;
  await player.press("Shift+X");
  await player.click("Target survives");
  await player.click(/^The target survives/);
  const start = (await player.board()).cells;
  assert.equal(start.length, eater.length + 5);

  await player.answer("k", "4");
  await player.press(".", ".");
  const flying = await player.board();
  assert.deepEqual([flying.generation, flying.cells], [8, evolved(start, 8)]);
  await player.press(...Array(6).fill("."));
  assert.deepEqual((await player.board()).cells, eater);

  await player.copied(() => player.press("Control+a", "Control+c"));
  await player.press("o");
  await player.press("Control+v");
  await player.drag([point(600, 400)]);
  const copy = await player.board();
  assert.deepEqual([copy.generation, shape(copy.cells)], [0, shape(eater)]);
  // On the desktop, the first tab has the name of its file.
  await player.click(/^(Board 1|input)$/);
  const first = await player.board();
  assert.deepEqual([first.generation, first.cells], [32, eater]);
  return copy;
}

/** A PNG of a black glider on white, at 8 pixels to a cell. */
export function gliderPicture() {
  const picture = new PNG({ width: 40, height: 40 });
  picture.data.fill(255);
  for (const [x, y] of GLIDER_CELLS) {
    for (let pixel = 0; pixel < 64; pixel++) {
      const at = 4 * (40 * (8 * y + 8 + (pixel >> 3)) + 8 * x + 8 + (pixel & 7));
      picture.data.fill(0, at, at + 3);
    }
  }
  return PNG.sync.write(picture);
}

/** A cell lights the four beside it, and goes out by way of red. */
export const EMBER = `@RULE Ember
@TABLE
n_states:3
neighborhood:vonNeumann
symmetries:permute
var a={0,1,2}
var b={a}
var c={a}
var d={a}
0,1,0,0,0,1
1,a,b,c,d,2
@COLORS
1 0 255 0
2 255 0 0
`;

/** Places a pattern that only names EMBER, steps it, and sees both of its colours. */
export async function lightEmber(/** @type {Player} */ player) {
  await player.paste("x = 1, y = 1, rule = Ember\nA!");
  await player.drag([point(405, 305)]);
  await player.press("Escape", ".");
  await player.device.move([700, 200]);
  await player.sees([point(385, 305), point(425, 305)], [point(405, 305)]);
  const { data, width } = await player.look();
  assert.ok(data[4 * (305 * width + 405)] > 200, "the middle cell should be red");
}

/**
 * Plays the campaign's first three levels, by the pins' tags alone.
 *
 * @param {Player} player
 * @param {(at: import("./cells.js").Point) => Promise<unknown>} tapAt
 */
export async function playFirstLevels(player, tapAt) {
  const tap = async (/** @type {string} */ label) => {
    await player.find(label);
    await player.settle(300);
    await tapAt(await player.find(label));
    await player.settle();
  };
  const pin = async (/** @type {string} */ name) => {
    await player.settle(300);
    const [, x, y] = await player.reads(new RegExp(`^(\\S+)\t(\\S+)\ttext: ${name}$`, "m"));
    return point(Math.round(Number(x)), Math.round(Number(y)));
  };
  /** Where the lane from A, which climbs or falls, crosses the one to Q. */
  const corner = async (/** @type {number} */ slope) => {
    const [[ax, ay], [qx, qy]] = [await pin("A"), await pin("Q")];
    const way = Math.round((qx - ax + slope * (qy - ay)) / 2);
    return point(ax + way, ay + slope * way);
  };
  const win = async (/** @type {string} */ shot) => {
    await player.keepShot(shot);
    await tap("Run");
    await player.reads(/Parts 1 \(par 1\)/);
    await tap("Next");
  };

  await player.answer("Control+k", "Stop a glider");
  await tap("Eater");
  const [x, y] = await pin("A");
  await tapAt(point(x + 110, y + 110));
  await win("level-stop");

  await tap("Snark");
  await tapAt(await corner(-1));
  await win("level-turn");

  await player.reads(/mirror image/);
  await tap("Snark");
  await tap("Flip left to right");
  await tapAt(await corner(1));
  await win("level-mirror");
  await player.reads(/\tSnark$/m);
}

/** How many pixels of the board are of the stack's oldest layers, which are violet. */
function countViolet(/** @type {PNG} */ { data, width }) {
  let count = 0;
  for (let y = 70; y < 520; y++) {
    for (let at = 4 * (y * width + 70); at < 4 * (y * width + 900); at += 4) {
      count += Number(data[at + 2] > 90 && data[at + 2] > 1.4 * data[at + 1]);
    }
  }
  return count;
}

/** Stacks a glider's run, turns it, and goes to a cube. It starts from GLIDER. */
export async function stackAGlider(/** @type {Player} */ player) {
  await player.answer("j", "80");
  const before = await player.board();
  await player.press("Shift+Z");
  await player.reads(/Drag to turn it/);
  const seen = () => player.look().then(countViolet);
  const first = await eventually("the stack", async () => {
    const count = await seen();
    assert.ok(count > 300, `${count} pixels are violet`);
    return count;
  });
  await player.drag([point(200, 150), point(260, 170), point(320, 190)]);
  await eventually("the stack to turn", async () => assert.notEqual(await seen(), first));
  await player.press("]", "]");
  await player.keepShot("stack");
  assert.deepEqual(await player.board(), before);

  await player.press("Enter");
  const [, generation] = await player.reads(/, generation (\d+)/);
  await player.click("Go there");
  assert.equal((await player.board()).generation, Number(generation));
  await eventually("the board to come back", async () => assert.ok((await seen()) < 100));
}
