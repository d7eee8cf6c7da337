// The desktop game in a real window, on an X server of its own, with real mouse and key events.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { EMPTY, GLIDER, GLIDER_CELLS, SCRATCH, TARGET } from "./cells.js";
import { evolved, readBoard, shape } from "./cells.js";
import * as play from "./games.js";
import { Player, eventually, isLit } from "./player.js";

const GAME = process.env.VIVARIUM_GAME ?? join(TARGET, "release/vivarium");
/** @type {NodeJS.ProcessEnv} */
const env = {
  ...process.env,
  LC_ALL: "C.UTF-8",
  LANGUAGE: "en",
  WAYLAND_DISPLAY: undefined,
  // With no session bus, file dialogs are left to the first `zenity` on the path.
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${SCRATCH}/no-bus`,
  PATH: `${SCRATCH}:${process.env.PATH}`,
};

const server = spawn("Xvfb", ["-displayfd", "1", "-noreset", "-screen", "0", "1280x720x24"]);
before(async () => {
  env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
});
after(() => server.kill());

function run(/** @type {string} */ program, /** @type {(string | number)[]} */ ...words) {
  return execFileSync(program, words.map(String), { env, stdio: "pipe", maxBuffer: 1 << 26 });
}

/** @type {Record<string, string>} */
const X_KEYS = { Space: "space", Enter: "Return", ".": "period", ">": "greater" };

/**
 * Starts the game in a folder that is also its home, and stops it after the test.
 *
 * @param {import("node:test").TestContext} context
 * @param {string} [input] The contents of a file to open.
 */
async function launch(context, input, home = mkdtempSync(join(SCRATCH, "home-"))) {
  if (input) writeFileSync(join(home, "input"), input);
  const game = spawn(GAME, input ? ["input"] : [], {
    cwd: home,
    env: { ...env, VIVARIUM_HOME: home },
    stdio: ["ignore", "inherit", "inherit"],
  });
  const exited = once(game, "exit");
  const stop = async (/** @type {NodeJS.Signals} */ signal) => game.kill(signal) && exited;
  context.after(() => stop("SIGKILL"));

  const find = () => run("xdotool", "search", "--onlyvisible", "--name", "Vivarium");
  const window = String(await eventually(find)).trim();
  // There is no window manager to do this.
  run("xdotool", "windowmove", window, 0, 0, "windowfocus", "--sync", window);
  run("xdotool", "mousemove", 700, 200);

  const player = new Player({
    press: async (keys) => run("xdotool", "key", X_KEYS[keys] ?? keys.replace("Arrow", "")),
    type: async (text) => run("xdotool", "type", "--", text),
    move: async ([x, y]) => run("xdotool", "mousemove", x, y),
    button: async (down, button) =>
      run("xdotool", down ? "mousedown" : "mouseup", button === "left" ? 1 : 3),
    readClipboard: async () => String(run("xclip", "-selection", "clipboard", "-out")),
    writeClipboard: async (input) =>
      spawnSync("xclip", ["-selection", "clipboard"], {
        env,
        input,
        stdio: ["pipe", "ignore", "ignore"],
      }),
    capture: async () => run("import", "-window", "root", "png24:-"),
    activity: async () => ticksBusy(Number(game.pid)),
  });
  await eventually(async () => {
    const screen = await player.look();
    assert.ok(
      screen.data.some((value, at) => at % 4 === 1 && value > 150),
      "nothing is drawn",
    );
  });
  if (input) await player.settle(500);
  return { player, home, stop };
}

/** The processor time that a process has used. It stands still only while no thread wants more. */
function ticksBusy(/** @type {number} */ pid) {
  const threads = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
  if (threads.some((thread) => /\) [RD] /.test(readFileSync(`${thread}/stat`, "utf8")))) {
    return performance.now();
  }
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return Number(user) + Number(system);
}

test("it paints, plays, resets and pans, and then rests", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.paintAndPlay(player);
  await player.settle(3000);
});

test("it pastes from and copies to other programs", async (context) => {
  await play.pasteAndCopy((await launch(context, EMPTY)).player);
});

test("a collision is built, rewound and tried again", async (context) => {
  const { player } = await launch(context, EMPTY);
  await play.buildCollision(player);
  await player.look("window-collision");
});

test("the wheel zooms at the pointer", async (context) => {
  const { player } = await launch(context, EMPTY);
  await player.drag([[405, 305]]);
  await player.sees([[405, 305]], [[445, 305]]);
  run("xdotool", "click", "--repeat", 12, "--delay", 30, 4, "mousemove", 800, 150);
  await eventually(async () => {
    const screen = await player.look();
    const row = Array.from({ length: 300 }, (_, x) => isLit(screen, [255 + x, 305]));
    assert.ok(row[150] && row.filter(Boolean).length > 45);
  });
});

test("a scene is saved by name, and the board outlasts a kill and an exit", async (context) => {
  const first = await launch(context, GLIDER);
  await first.player.answer("Control+s", "../my glider");
  const stored = (/** @type {string} */ file) => readFileSync(join(first.home, file), "utf8");
  const saved = await eventually(() => stored(`scenes/${readdirSync(`${first.home}/scenes`)[0]}`));
  assert.match(saved, /name: "..\/my glider"/);
  assert.deepEqual(shape(readBoard(saved).cells), GLIDER_CELLS);

  await first.player.press(".");
  await eventually(() => assert.equal(readBoard(stored("autosave.ron")).generation, 1));
  await first.stop("SIGKILL");

  const second = await launch(context, undefined, first.home);
  await second.player.settle(500);
  await second.player.press(".");
  await second.stop("SIGINT");
  assert.deepEqual(readBoard(stored("autosave.ron")).cells, evolved(readBoard(saved).cells, 2));
});

test("it opens the file that the system's dialog names", async (context) => {
  const { player, home } = await launch(context, EMPTY);
  writeFileSync(join(SCRATCH, "zenity"), "#!/bin/sh\necho picked.rle", { mode: 0o755 });
  writeFileSync(join(home, "picked.rle"), GLIDER);
  await player.press("Control+o");
  await eventually(async () => assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS));
  run("xdotool", "search", "--name", "^picked .* Vivarium$");

  writeFileSync(join(home, "picked.rle"), "x = 1, y = 1\n?!");
  await player.press("Control+o");
  await player.seesError();
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("with a damaged autosave and settings, it starts and sets them aside", async (context) => {
  const home = mkdtempSync(join(SCRATCH, "home-"));
  for (const file of ["autosave.ron", "settings.ron"]) writeFileSync(join(home, file), "(version:");
  const { player } = await launch(context, undefined, home);
  await eventually(() => assert.equal(readdirSync(join(home, "damaged")).length, 2));
  await player.look("window-damaged");
});

test("without a display or an adapter, it says so in a line", () => {
  for (const [lack, change] of Object.entries({
    display: { DISPLAY: undefined },
    "graphics adapter": { VK_DRIVER_FILES: "none", VK_ICD_FILENAMES: "none" },
  })) {
    const { status, stderr } = spawnSync(GAME, {
      env: { ...env, ...change, VIVARIUM_HOME: SCRATCH },
      timeout: 60_000,
    });
    assert.match(String(stderr), new RegExp(`^vivarium: no ${lack} .*vivarium-cli.*\n$`));
    assert.equal(status, 1);
  }
});
