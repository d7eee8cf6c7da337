// The site in headless Chromium, with real mouse, key and touch events.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as cells from "./cells.js";
import * as play from "./games.js";
import { FEW_PIXELS, PHONE, SITE, newProfile, playerOf, started, stored } from "./site.js";
import { visit, withPattern } from "./site.js";
import { eventually } from "./waiting.js";

/** @import { Point } from "./cells.js" */

const { GLIDER, GLIDER_CELLS, SCRATCH, drawn, readBoard, shape } = cells;
const EMPTY = withPattern(cells.EMPTY);
const MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) Version/18.0 Safari/605.1.15";

/** Waits until a scene is saved under a name. */
function savedAs(/** @type {import("playwright-core").Page} */ page, /** @type {string} */ name) {
  return eventually(`a scene named ${name}`, async () => {
    const names = (await stored(page, "scenes")).map((file) => /name: "(.*)"/.exec(file)?.[1]);
    assert.deepEqual(names, [name]);
  });
}

test("it paints, plays and pans, Ctrl+R does not reload, and then it rests", async (context) => {
  const { page, player } = await visit(await newProfile(context), EMPTY);
  // A headless browser would not act on these by itself, so see that they are cancelled.
  await page.evaluate(() => {
    /** @type {Event[]} */
    const events = [];
    for (const kind of ["keydown", "wheel", "contextmenu"]) {
      addEventListener(kind, (event) => events.push(event), { capture: true });
    }
    const name = (/** @type {Event} */ event) => Reflect.get(event, "key") ?? event.type;
    Reflect.set(window, "cancelled", () => events.filter((e) => e.defaultPrevented).map(name));
  });
  await play.paintAndPlay(player);
  await page.mouse.wheel(0, 100);
  await player.press("Control+s", "Escape", "Control+k", "Escape", "F5", "Control+l");
  /** @type {string[]} */
  const cancelled = await page.evaluate("cancelled()");
  for (const name of ["r", "s", "k", "L", "wheel", "contextmenu"])
    assert.ok(cancelled.includes(name), name);
  assert.ok(!cancelled.includes("F5"));
  assert.ok(!cancelled.includes("l"));
  await player.settle(3000);
});

test("it pastes and copies RLE", async (context) => {
  await play.pasteAndCopy((await visit(await newProfile(context, FEW_PIXELS), EMPTY)).player);
});

test("a text field shares the clipboard, and the board does not hear of it", async (context) => {
  await play.pasteInField((await visit(await newProfile(context, FEW_PIXELS), EMPTY)).player);
});

test("a busy board runs flat out, and answers a pause", async (context) => {
  await play.runFlatOut(
    (await visit(await newProfile(context, FEW_PIXELS), withPattern(play.BUSY))).player,
  );
});

test("a collision is built, rewound and tried again", async (context) => {
  const { player } = await visit(await newProfile(context), EMPTY);
  await play.buildCollision(player);
  await player.keepShot("browser-collision");
});

test("the R-pentomino has 116 cells at 1103, and so has its link in a fresh profile", async (context) => {
  const { player } = await visit(
    await newProfile(context),
    `${SITE}?fbclid=me#pattern=R-pentomino`,
  );
  await player.answer("j", "1103");
  await player.press("f");
  const link = await player.link();
  const board = readBoard(link);
  assert.deepEqual([board.generation, board.cells.length], [1103, 116]);
  assert.ok(link.startsWith(`${SITE}#`));
  await player.keepShot("browser-desktop");

  const guest = await visit(await newProfile(context, FEW_PIXELS), link);
  assert.deepEqual(await guest.player.board(), board);
  assert.equal(guest.page.url(), SITE);
});

test("a saved scene, the board and the settings outlast a reload", async (context) => {
  const { page, player } = await visit(await newProfile(context), withPattern(GLIDER));
  await player.answer("Control+s", "Zebra ../x");
  await player.answer("Control+k", "dark");
  await player.press(".");
  const stepped = await player.board();
  await page.reload();
  await started(page, player);
  assert.deepEqual(await player.board(), stepped);
  await player.sees([[150, 500]], []);

  await player.paste("Zebra ../x");
  const loaded = await player.board();
  assert.deepEqual([loaded.generation, shape(loaded.cells)], [0, GLIDER_CELLS]);
});

test("the page's language follows the game's", async (context) => {
  const profile = await newProfile(context, FEW_PIXELS);
  const { page, player } = await visit(profile, withPattern(GLIDER));
  assert.equal(await page.getAttribute("html", "lang"), "en");
  await player.answer("Control+k", "settings");
  await player.click("Español");
  assert.equal(await page.getAttribute("html", "lang"), "es");
});

test("a pasted rule file runs in its own colours at the next visit", async (context) => {
  const profile = await newProfile(context);
  const { page, player } = await visit(profile, EMPTY);
  await player.paste(play.EMBER);
  await eventually("a stored rule", async () =>
    assert.equal((await stored(page, "rules")).length, 1),
  );
  await page.close();
  await play.lightEmber((await visit(profile, EMPTY)).player);
});

test("a tab that is closed right after a change keeps it", async (context) => {
  const profile = await newProfile(context);
  const { page, player } = await visit(profile, EMPTY);
  await player.device.move([405, 305]);
  await player.settle();
  // From here on IndexedDB never answers, as if the tab were gone before it could. A game that
  // waits for it does not come to rest.
  await page.evaluate(() => {
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} });
  });
  await page.mouse.down();
  await page.mouse.move(425, 305);
  await page.mouse.up();
  await player.sees([[425, 305]], []);
  await page.close({ runBeforeUnload: true });
  assert.deepEqual(shape((await (await visit(profile, SITE)).player.board()).cells), drawn("OO"));
});

test("links, damaged or not, never destroy the visitor's board", async (context) => {
  const profile = await newProfile(context);
  const home = await visit(profile, EMPTY);
  await home.player.drag([
    [405, 305],
    [525, 305],
  ]);
  const [link, own] = [await home.player.link(), await home.player.board()];
  await home.page.goto(link.slice(0, -9));
  await home.player.seesError();
  await home.player.keepShot("browser-damaged-link");
  assert.deepEqual(await home.player.board(), own);
  await home.page.close({ runBeforeUnload: true });

  const { page, player } = await visit(profile, withPattern("acorn"));
  await page.goto(withPattern(GLIDER));
  await eventually("the link's glider", async () =>
    assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS),
  );
  const earlier = (await stored(page, "previous")).map((file) => String(readBoard(file).cells));
  assert.ok(earlier.includes(String(own.cells)));
});

test("a page asks before it closes on an edit that cannot be kept", async (context) => {
  const { page, player } = await visit(await newProfile(context), EMPTY);
  const asks = () =>
    page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.equal(await asks(), false);
  await page.evaluate(() => {
    Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {} });
  });
  await page.mouse.click(405, 305, { delay: 100 });
  await player.sees([[405, 305]], []);
  assert.equal(await asks(), false);
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  assert.equal(await asks(), true);
});

test("a game that loses its graphics starts again from its board", async (context) => {
  const { page, player } = await visit(await newProfile(context, FEW_PIXELS), withPattern(GLIDER));
  await player.press(".");
  const board = await player.board();
  const reloaded = page.waitForEvent("load");
  await page.evaluate('game.getContext("webgl2").getExtension("WEBGL_lose_context").loseContext()');
  await reloaded;
  await started(page, player);
  assert.deepEqual(await player.board(), board);
});

test("a preview has a store of its own, and tabs of one site hear of new scenes", async (context) => {
  const profile = await newProfile(context);
  const body = `<link rel="icon" href="${SITE}icon.svg">`;
  await profile.route(/\/$/, (route) => route.fulfill({ contentType: "text/html", body }));
  const pages = [];
  for (const address of [SITE, `${SITE}pr-preview/pr-7/`, SITE]) {
    const page = await profile.newPage();
    await page.goto(address);
    await page.evaluate(`import("${SITE}store.js").then((module) => {
      window.store = module;
      store.followOtherTabs(() => (window.hasHeard = true));
    })`);
    pages.push(page);
  }
  const [site, preview, otherTab] = pages;
  await site.evaluate('store.create("scenes/a.ron", Uint8Array.of(1))');
  await site.evaluate('store.rescue("rescued/a.ron", Uint8Array.of(1))');
  await otherTab.waitForFunction("window.hasHeard");
  const listed = 'Promise.all(["scenes", "rescued"].map(store.list)).then((keys) => keys.flat())';
  assert.deepEqual(await otherTab.evaluate(listed), ["scenes/a.ron", "rescued/a.ron"]);
  assert.deepEqual(await preview.evaluate(listed), []);
});

test("two tabs keep each other's scenes", async (context) => {
  const profile = await newProfile(context, FEW_PIXELS);
  const tabs = [
    await visit(profile, withPattern("block")),
    await visit(profile, withPattern("acorn")),
  ];
  for (const [index, { page, player }] of tabs.entries()) {
    await page.bringToFront();
    await player.answer("Control+s", `Tab ${index}`);
  }
  await eventually("both tabs' scenes", async () => {
    const scenes = await stored(tabs[0].page, "scenes");
    assert.deepEqual(
      scenes.map((file) => readBoard(file).cells.length),
      [4, 7],
    );
  });
});

for (const state of ["blocked", "full"]) {
  test(`when the store is ${state}, a failed save offers a download`, async (context) => {
    const profile = await newProfile(context);
    if (state === "full") {
      const tools = await profile.newCDPSession(await profile.newPage());
      const origin = new URL(SITE).origin;
      await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    } else {
      await profile.addInitScript(() => {
        const refuse = () => {
          throw new DOMException("", "SecurityError");
        };
        IDBFactory.prototype.open = refuse;
        Object.defineProperty(window, "localStorage", { get: refuse });
      });
    }
    const { page, player } = await visit(profile, withPattern(GLIDER));
    await player.answer("Control+s", "Mine");
    await player.seesError();
    await player.keepShot(`browser-${state}`);
    const download = page.waitForEvent("download");
    await player.click("Keep it as a file");
    const file = await text(await (await download).createReadStream());
    assert.deepEqual(shape(readBoard(file).cells), GLIDER_CELLS);
  });
}

test("it opens a picked file and a dropped one, and survives a bad one", async (context) => {
  const { page, player } = await visit(await newProfile(context), EMPTY);
  const shows = (/** @type {Point[]} */ cells) =>
    eventually("the file's cells", async () =>
      assert.deepEqual(shape((await player.board()).cells), cells),
    );
  const picker = page.waitForEvent("filechooser");
  // Playwright starts to intercept the dialog a moment after it is asked to.
  await player.settle(300);
  await player.press("Control+o");
  await (await picker).setFiles({ name: "a.rle.gz", mimeType: "", buffer: gzipSync(GLIDER) });
  await shows(GLIDER_CELLS);

  const tools = await page.context().newCDPSession(page);
  const drop = async (/** @type {string[]} */ ...contents) => {
    const files = contents.map((_, index) => join(SCRATCH, `dropped-${index}.rle`));
    files.forEach((file, index) => writeFileSync(file, contents[index]));
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"])) {
      await tools.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
    }
  };
  await drop("x = 4, y = 1\n4o!");
  await shows(drawn("OOOO"));
  await drop("x = 1, y = 1\n?!");
  await player.seesError();
  await shows(drawn("OOOO"));
  await drop("x = 2, y = 1\n2o!", GLIDER);
  await shows(drawn("OO"));
  await player.keepShot("browser-several-files");
});

test("on a phone, one finger draws, and two pinch without leaving cells", async (context) => {
  const profile = await newProfile(context, PHONE);
  const { page, player } = await visit(profile, EMPTY);
  const screen = await profile.newCDPSession(page);
  const touch = async (/** @type {Point[][]} */ ...moments) => {
    let fingers = 0;
    for (const points of [...moments, []]) {
      const type =
        points.length > fingers ? "touchStart" : points.length ? "touchMove" : "touchEnd";
      fingers = points.length;
      await screen.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      });
      await player.settle();
    }
  };
  await touch([[165, 405]], [[205, 405]], [[245, 405]]);
  const painted = await player.board();
  assert.deepEqual(shape(painted.cells), drawn("OOOOO"));
  await player.sees([[205, 405]], [[280, 405]]);

  await touch(
    [[205, 355]],
    [
      [205, 355],
      [205, 455],
    ],
    [
      [205, 330],
      [205, 480],
    ],
    [
      [205, 280],
      [205, 530],
    ],
  );
  await player.sees(
    [
      [205, 405],
      [280, 405],
    ],
    [],
  );
  assert.deepEqual(await player.board(), painted);
  await player.keepShot("browser-phone");
});

test("on a phone, a tap on a text field calls up a keyboard that works", async (context) => {
  const { page, player } = await visit(await newProfile(context, PHONE), withPattern(GLIDER));
  await player.press("Control+s");
  await page.touchscreen.tap(...(await player.find("Name")));
  await page.locator("input:focus").waitFor({ state: "attached" });
  // Android's keyboards insert text, and those of iOS press keys.
  await page.keyboard.insertText("ñu");
  await player.settle();
  await player.press("x", "y", "Backspace");
  await player.keepShot("browser-phone-keyboard");
  await player.press("Enter");
  await eventually("a scene named ñux", async () =>
    assert.match(String(await stored(page, "scenes")), /name: "ñux"/),
  );
});

test("on a phone, the Paste dialog reads the clipboard", async (context) => {
  const { page, player } = await visit(await newProfile(context, PHONE), EMPTY);
  await player.device.writeClipboard(`#C Line breaks matter.\n${GLIDER}`);
  await player.answer("Control+k", "paste");
  await player.keepShot("browser-phone-paste");
  await page.touchscreen.tap(...(await player.find("Read the clipboard")));
  await player.settle();
  await page.touchscreen.tap(...(await player.find("Paste")));
  await player.settle();
  await page.touchscreen.tap(195, 300);
  await eventually("the pasted glider", async () =>
    assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS),
  );
});

test("on a Mac, Cmd+Z undoes, and Cmd+X is not the key that mirrors", async (context) => {
  const profile = await newProfile(context, { ...FEW_PIXELS, userAgent: MAC });
  const { player } = await visit(profile, withPattern(GLIDER));
  // Away from a Mac, the browser itself cuts nothing for Cmd+X.
  await player.press("Control+a", "Control+x");
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
  await player.press("x");
  assert.deepEqual(shape((await player.board()).cells), drawn(".O.", "O..", "OOO"));
  await player.press("Control+z");
  assert.deepEqual(shape((await player.board()).cells), GLIDER_CELLS);
});

test("on an iPad, which says that it is a Mac, a tap calls up the keyboard", async (context) => {
  const profile = await newProfile(context, { userAgent: MAC, hasTouch: true });
  // Safari shows its keyboard only for an input that gets the focus during the touch itself.
  await profile.addInitScript(() => {
    const focus = HTMLElement.prototype.focus;
    HTMLInputElement.prototype.focus = function () {
      if (window.event?.type === "touchend") Reflect.set(window, "hasKeyboard", true);
      focus.call(this);
    };
  });
  const { page, player } = await visit(profile, withPattern(GLIDER));
  await player.press("Control+s");
  const screen = await profile.newCDPSession(page);
  for (const touchPoints of [[{ x: 640, y: 360 }], []]) {
    const type = touchPoints.length ? "touchStart" : "touchEnd";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await player.settle();
  }
  assert.ok(await page.evaluate("window.hasKeyboard"));
  await page.keyboard.insertText("ñu");
  // Within one frame, bevy_egui takes keys before inserted text.
  await player.settle();
  await player.press("x", "Enter");
  await savedAs(page, "ñux");
});

test("a dead key types an accent, and afterwards keys are shortcuts again", async (context) => {
  const { page, player } = await visit(await newProfile(context, FEW_PIXELS), withPattern(GLIDER));
  await player.press("Control+s", "n");
  // Chromium hands a dead key to the system's input method, which composes only in an input.
  const method = await page.context().newCDPSession(page);
  await method.send("Input.imeSetComposition", { text: "´", selectionStart: 1, selectionEnd: 1 });
  await page.keyboard.insertText("á");
  await page.keyboard.insertText("ñ");
  await player.press("o", "Enter", ".");
  await savedAs(page, "náño");
  assert.equal((await player.board()).generation, 1);
});

for (const [name, asksAtOnce] of Object.entries({ Chrome: true, Firefox: false })) {
  const when = asksAtOnce ? "with the first autosave" : "only once a scene is saved";
  test(`${name} is asked to keep the store ${when}`, async (context) => {
    const profile = await newProfile(context, { userAgent: `Mozilla/5.0 (X11) ${name}/140.0` });
    // The store alone is loaded, which is far quicker than the game.
    const page = await profile.newPage();
    const body = '<link rel="icon" href="icon.svg">';
    await page.route(SITE, (route) => route.fulfill({ contentType: "text/html", body }));
    await page.goto(SITE);
    const counts = await page.evaluate(async () => {
      let asked = 0;
      navigator.storage.persist = async () => ++asked > 0;
      /** @type {typeof import("../../web/store.js")} */
      const store = await import(new URL("store.js", location.href).href);
      await store.write("autosave.ron", new Uint8Array());
      const afterAutosave = asked;
      await store.create("scenes/a.ron", new Uint8Array());
      return [afterAutosave, asked];
    });
    assert.deepEqual(counts, [Number(asksAtOnce), 1]);
  });
}

test("a first visit shows something alive, on a canvas that follows the window", async (context) => {
  const page = await (await newProfile(context)).newPage();
  await page.goto(SITE);
  await page.locator("#cover").waitFor({ state: "hidden" });
  const player = playerOf(page);
  await eventually("the board to run", async () =>
    assert.ok((await player.board()).generation > 0),
  );
  await player.keepShot("browser-first-visit");
  await player.press("Space");
  await player.click("Just play");
  // The last message goes within this time, and would wake the game.
  await player.settle(6000);
  await page.setViewportSize({ width: 1100, height: 500 });
  await page.waitForFunction("game.width === 1100 && game.height === 500");
  // Even at rest, the play button moves up with the bottom edge.
  await player.sees([[93, 468]], []);
});

test("without WebGL2 or SIMD, and after a crash, the page says so", async (context) => {
  const profile = await newProfile(context, {
    ...FEW_PIXELS,
    expectedErrors: /WebGL2|SIMD|RuntimeError|unreachable/,
  });
  const { page } = await visit(profile, EMPTY);
  await page.evaluate(() => reportError(new WebAssembly.RuntimeError("unreachable")));
  await page.getByText("Vivarium has stopped").waitFor();

  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null));
  await page.reload();
  await page.getByText("Vivarium needs WebGL2").waitFor();

  await page.addInitScript(() => (WebAssembly.validate = () => false));
  await page.reload();
  await page.getByText("Vivarium needs WebAssembly with SIMD").waitFor();
});
