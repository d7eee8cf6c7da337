// Starts the desktop game on an X server of its own, and gives it real mouse and key events.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdtempSync,
  readFileSync,
  readdirSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { PNG } from "pngjs";
import { SCRATCH, TARGET } from "./cells.js";
import { Player } from "./player.js";
import { PATIENCE, eventually } from "./waiting.js";

export const GAME = process.env.VIVARIUM_GAME ?? join(TARGET, "release/vivarium");
/** @type {NodeJS.ProcessEnv} */
export const env = {
  ...process.env,
  LC_ALL: "C.UTF-8",
  LANGUAGE: "en",
  WAYLAND_DISPLAY: undefined,
  XDG_RUNTIME_DIR: SCRATCH,
  VIVARIUM_CONTROLS: join(SCRATCH, "controls"),
  // With no session bus, file dialogs are left to the first `zenity` on the path.
  DBUS_SESSION_BUS_ADDRESS: `unix:path=${SCRATCH}/no-bus`,
  PATH: `${SCRATCH}:${process.env.PATH}`,
};

const options = "-displayfd 1 -noreset -nocursor -screen 0 1280x720x24 -fbdir";
const server = spawn("Xvfb", [...options.split(" "), SCRATCH]);
before(async () => {
  env.DISPLAY = `:${String(await once(server.stdout, "data")).trim()}`;
});
after(() => server.kill());

export function run(/** @type {string} */ program, /** @type {(string | number)[]} */ ...words) {
  return execFileSync(program, words.map(String), { env, stdio: "pipe", timeout: PATIENCE });
}

/** @type {Record<string, string>} */
const X_KEYS = {
  Space: "space",
  Enter: "Return",
  ".": "period",
  ">": "greater",
  "=": "equal",
  "]": "bracketright",
};

/**
 * Starts the game in a folder that is also its home, and stops it after the test.
 *
 * @param {import("node:test").TestContext} context
 * @param {string | Buffer} [input] The contents of a file to open.
 * @param {NodeJS.ProcessEnv} [machine] Changes to its environment.
 */
export async function launch(context, input, machine = {}) {
  const home = machine.VIVARIUM_HOME ?? mkdtempSync(join(SCRATCH, "home-"));
  if (input) writeFileSync(join(home, "input"), input);
  // The tests read the board from its link, and a link needs a site.
  const settings = join(home, "settings.ron");
  if (!existsSync(settings)) writeFileSync(settings, '(version: 1, link_base: "example.org")');
  const game = spawn(GAME, input ? ["input"] : [], {
    cwd: home,
    env: { ...env, ...machine, VIVARIUM_HOME: home },
    stdio: ["ignore", "inherit", "inherit"],
  });
  const stop = async (/** @type {NodeJS.Signals[]} */ ...signals) => {
    for (const signal of signals) game.kill(signal);
    await eventually("the game to end", () =>
      assert.notEqual(game.exitCode ?? game.signalCode, null),
    );
  };
  context.after(() => stop("SIGKILL"));

  const isOnX11 = { ...env, ...machine }.DISPLAY;
  await focusWindow(...(isOnX11 ? ["--name", "Vivarium"] : ["--class", "Weston"]));
  const player = playerOf(Number(game.pid));
  await eventually("the first picture", async () => {
    const screen = await player.look();
    assert.ok(screen.data.some((value, at) => at % 4 === 1 && value > 150));
  });
  if (input) await player.settle();
  return { player, home, stop };
}

/** Does a window manager's work for the window that xdotool finds with these options. */
export async function focusWindow(/** @type {string[]} */ ...by) {
  const find = () => run("xdotool", "search", "--onlyvisible", ...by);
  const window = String(await eventually(`a window with ${by.join(" ")}`, find)).trim();
  run("xdotool", "windowmove", window, 0, 0, "windowsize", window, 1280, 720);
  run("xdotool", "windowfocus", "--sync", window);
  run("xdotool", "mousemove", 700, 200);
}

/** A player at the X server, of the program that has this process id. */
export function playerOf(/** @type {number} */ pid) {
  return new Player({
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
    capture: async () => readScreen(),
    controls: async () => readFileSync(join(SCRATCH, "controls"), "utf8"),
    activity: async () => timeBusy(pid) + timeBusy(Number(server.pid)),
  });
}

/** Xvfb keeps its screen at the end of a file, as blue, green, red and a spare byte. */
function readScreen() {
  const screen = new PNG({ width: 1280, height: 720 });
  const { data } = screen;
  const stored = readFileSync(join(SCRATCH, "Xvfb_screen0")).subarray(-data.length);
  for (let at = 0; at < data.length; at += 4) {
    data.writeUInt32BE(((stored.readUInt32LE(at) << 8) | 255) >>> 0, at);
  }
  return screen;
}

/** Starts a Wayland compositor that fills the screen, and returns the variables that name it. */
export async function startWayland(/** @type {import("node:test").TestContext} */ context) {
  const names = { XDG_RUNTIME_DIR: mkdtempSync(join(SCRATCH, "run-")), WAYLAND_DISPLAY: "wayland" };
  const words = "--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --no-config";
  const weston = spawn(
    "weston",
    [...words.split(" "), "--width=1280", "--height=720", `--socket=${names.WAYLAND_DISPLAY}`],
    { env: { ...env, XDG_RUNTIME_DIR: names.XDG_RUNTIME_DIR }, stdio: "ignore" },
  );
  const exited = once(weston, "exit");
  context.after(() => weston.kill() && exited);
  await eventually("Weston's socket", () =>
    statSync(join(names.XDG_RUNTIME_DIR, names.WAYLAND_DISPLAY)),
  );
  return names;
}

/** The processor time that a process has used. It stands still only while no thread wants more. */
function timeBusy(/** @type {number} */ pid) {
  const threads = readdirSync(`/proc/${pid}/task`).map((id) => `/proc/${pid}/task/${id}`);
  if (threads.some((thread) => /\) [RD] /.test(readFileSync(`${thread}/stat`, "utf8")))) {
    return performance.now();
  }
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return Number(user) + Number(system);
}
