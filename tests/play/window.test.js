// The desktop game in a real window, on an X server of its own, with real mouse and key events.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { EMPTY, GLIDER, GLIDER_CELLS, SCRATCH } from "./cells.js";
import { drawn, evolved, point, readBoard, shape } from "./cells.js";
import * as play from "./games.js";
import { isLit } from "./player.js";
import { PATIENCE, eventually } from "./waiting.js";
import { GAME, env, launch, run, startWayland } from "./window.js";

const NO_VULKAN = { VK_DRIVER_FILES: "none", VK_ICD_FILENAMES: "none" };

function autosaved(/** @type {string} */ home) {
  return readBoard(readFileSync(join(home, "autosave.ron"), "utf8"));
}

test("it paints, plays, resets and pans, and then rests", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.paintAndPlay(player);
  await player.settle(3000);
});

test("a glider's run is stacked, turned and picked from", async (context) => {
  await play.stackAGlider((await launch(context, GLIDER)).player);
});

test("it pastes from and copies to other programs", async (context) => {
  await play.pasteAndCopy((await launch(context, EMPTY)).player);
});

test("a text field shares the clipboard, and the board does not hear of it", async (context) => {
  await play.pasteInField((await launch(context, EMPTY)).player);
});

test("a busy board runs flat out, and answers a pause", async (context) => {
  await play.runFlatOut((await launch(context, play.BUSY)).player);
});

test("a collision is built, rewound and tried again", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.buildCollision(player);
  await player.keepShot("window-collision");
});

test("an eater's lane is found, placed, stepped by 4 and copied to a second tab", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.engineerAnEater(player);
  await player.keepShot("window-workbench");
});

test("three levels are built of parts", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.playFirstLevels(player, (at) => player.drag([at]));
});

test("a picture on the clipboard is pasted as cells", async (context) => {
  const { player, home } = await launch(context, EMPTY);
  const file = join(home, "glider.png");
  writeFileSync(file, play.gliderPicture());
  const offer = ["-selection", "clipboard", "-target", "image/png", file];
  spawnSync("xclip", offer, { env, stdio: "ignore" });
  await player.press("Control+v");
  await player.drag([point(400, 300)]);
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("the wheel zooms at the pointer", async (context) => {
  const { player } = await launch(context, EMPTY);
  await player.drag([[405, 305]]);
  await player.sees([[405, 305]], [[445, 305]]);
  run("xdotool", "click", "--repeat", 12, "--delay", 30, 4, "mousemove", 800, 150);
  await eventually("the cell to grow under the pointer", async () => {
    const screen = await player.look();
    const row = Array.from({ length: 300 }, (_, x) => isLit(screen, [255 + x, 305]));
    assert.ok(row[150] && row.filter(Boolean).length > 45);
  });
});

test("a scene is saved by name, and the board outlasts a kill and an exit", async (context) => {
  const first = await launch(context, GLIDER);
  await first.player.answer("Control+s", "../my glider");
  const stored = (/** @type {string} */ file) => readFileSync(join(first.home, file), "utf8");
  const saved = await eventually("a saved scene", () =>
    stored(`scenes/${readdirSync(`${first.home}/scenes`)[0]}`),
  );
  assert.match(saved, /name: "..\/my glider"/);
  assert.deepEqual(shape(readBoard(saved).cells), GLIDER_CELLS);

  await first.player.press(".");
  await eventually("the step to be autosaved", () =>
    assert.equal(readBoard(stored("autosave.ron")).generation, 1),
  );
  await first.stop("SIGKILL");

  const second = await launch(context, undefined, { VIVARIUM_HOME: first.home });
  await second.player.settle();
  await second.player.press(".");
  await second.stop("SIGINT");
  assert.deepEqual(readBoard(stored("autosave.ron")).cells, evolved(readBoard(saved).cells, 2));
});

test("a pasted rule file runs in its own colours at the next launch", async (context) => {
  const first = await launch(context, EMPTY);
  await first.player.paste(play.EMBER);
  await eventually("a stored rule", () =>
    assert.equal(readdirSync(join(first.home, "rules")).length, 1),
  );
  await first.stop("SIGINT");
  await play.lightEmber((await launch(context, EMPTY, { VIVARIUM_HOME: first.home })).player);
});

test("the signals of a logout keep the last change", async (context) => {
  const { player, home, stop } = await launch(context, GLIDER);
  await player.press(".");
  await stop("SIGTERM", "SIGHUP");
  assert.equal(autosaved(home).generation, 1);
});

test("Ctrl+C ends a game that is at rest", async (context) => {
  const { player, home, stop } = await launch(context, EMPTY);
  await player.drag([[405, 305]]);
  await eventually("the cell to be autosaved", () => assert.equal(autosaved(home).cells.length, 1));
  await player.settle(1000);
  await stop("SIGINT");
});

test("Alt is not left down by Shift, and the < beside Z swallows no key", async (context) => {
  const { player } = await launch(context, "x = 3, y = 1\n3o!");
  const [alt, shift, angle] = [64, 50, 94];
  run("xdotool", "keydown", alt, "keydown", shift, "keyup", alt, "keyup", shift);
  await player.press("Control+a", String(angle), "Delete");
  assert.deepEqual((await player.board()).cells, []);
  await player.press("Control+z");
  assert.deepEqual(shape((await player.board()).cells), drawn("O", "O", "O"));
});

test("with no Vulkan driver, it plays on OpenGL", async (context) => {
  const { player } = await launch(context, EMPTY, NO_VULKAN);
  await play.paintAndPlay(player);
  await player.keepShot("window-opengl");
});

for (const [graphics, drivers] of Object.entries({ Vulkan: {}, OpenGL: NO_VULKAN })) {
  // Like GNOME, Weston offers the game no clipboard, so the board is read from the autosave.
  test(`with no X server, it plays on Wayland and ${graphics}`, async (context) => {
    const machine = { ...(await startWayland(context)), ...drivers, DISPLAY: undefined };
    const { player, home, stop } = await launch(context, EMPTY, machine);
    await player.drag([point(385, 305), point(425, 305)]);
    await player.device.move([700, 200]);
    await player.press(".");
    await player.sees([point(405, 285), point(405, 325)], [point(385, 305)]);
    await player.keepShot(`window-wayland-${graphics}`);
    await stop("SIGHUP");
    assert.deepEqual(shape(autosaved(home).cells), drawn("O", "O", "O"));
  });
}

test("with both X11 and Wayland, it takes X11, where files can be dropped", async (context) => {
  await launch(context, EMPTY, await startWayland(context));
  assert.match(String(run("xdotool", "search", "--class", "^vivarium$")), /^\d+/);
});

test("it opens the file that the system's dialog names", async (context) => {
  const { player, home } = await launch(context, EMPTY);
  writeFileSync(join(SCRATCH, "zenity"), "#!/bin/sh\necho picked.rle", { mode: 0o755 });
  writeFileSync(join(home, "picked.rle"), GLIDER);
  await player.press("Control+o");
  await eventually("the picked glider", async () =>
    assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS),
  );
  run("xdotool", "search", "--name", "^picked .* Vivarium$");

  writeFileSync(join(home, "picked.rle"), "x = 1, y = 1\n?!");
  await player.press("Control+o");
  await player.seesError();
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("a script asks and draws, an endless one is stopped, and both are undone", async (context) => {
  const { player, home } = await launch(context, GLIDER);
  const scripts = {
    "row.py": [
      'length = int(g.getstring("How long a row?", "3"))',
      "for x in range(length): g.setcell(x, 8, 1); g.update()",
      'print("Drew", length)',
    ],
    "endless.py": ['g.new("Endless")', "g.setcell(0, 0, 1)", 'g.show("Looping")', "while True: 0"],
  };
  mkdirSync(join(home, "scripts"));
  for (const [name, lines] of Object.entries(scripts)) {
    writeFileSync(join(home, "scripts", name), ["import golly as g", ...lines].join("\n"));
  }
  // The game does not come to rest while a script runs.
  const start = async (/** @type {string} */ name) => {
    await player.press("Control+k");
    await player.device.type(name);
    await player.find(new RegExp(name));
    await player.device.press("Enter");
  };
  const population = async () => (await player.board()).cells.length;

  await start("row.py");
  await player.reads(/How long a row\?/);
  await player.keepShot("window-script-question");
  await player.device.press("Control+a");
  await player.device.type("10");
  await player.device.press("Enter");
  await player.reads(/row.py has finished/);
  await player.reads(/Drew 10/);
  assert.equal(await population(), 15);

  await start("endless.py");
  await player.reads(/Looping/);
  await player.keepShot("window-script-running");
  await player.device.press("Escape");
  await player.reads(/endless.py was stopped/);
  assert.equal(await population(), 1);

  await player.press("Control+z");
  assert.equal(await population(), 15);
  await player.press("Control+z");
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("with a damaged autosave and settings, it starts and sets them aside", async (context) => {
  const home = mkdtempSync(join(SCRATCH, "home-"));
  for (const file of ["autosave.ron", "settings.ron"]) writeFileSync(join(home, file), "(version:");
  const { player } = await launch(context, undefined, { VIVARIUM_HOME: home });
  await eventually("both files to be set aside", () =>
    assert.equal(readdirSync(join(home, "damaged")).length, 2),
  );
  await player.keepShot("window-damaged");
});

test("without a display or an adapter, it says so in a line", () => {
  for (const [lack, change] of Object.entries({
    display: { DISPLAY: undefined },
    "graphics adapter": { ...NO_VULKAN, __EGL_VENDOR_LIBRARY_FILENAMES: "none" },
  })) {
    const { status, stderr } = spawnSync(GAME, {
      env: { ...env, ...change, VIVARIUM_HOME: SCRATCH },
      timeout: PATIENCE,
    });
    assert.match(String(stderr), new RegExp(`^vivarium: no ${lack} .*vivarium-cli.*\n$`));
    assert.equal(String(stderr).includes("mesa-vulkan-drivers"), lack !== "display");
    assert.equal(status, 1);
  }
});
