// The manual's links, players and `vivarium-cli` commands. Its Python is run by python/tests, and
// the README's Rust by `cargo test`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { CONTENTS, DOCS, ROOT, isWebAddress, manualFiles, readPage } from "../../scripts/manual.js";
import { CLI, SCRATCH, report } from "./cells.js";
import { PATIENCE } from "./waiting.js";

const MANUAL = manualFiles().filter((file) => file.endsWith(".md"));
const PAGES = ["README.md", "CHANGELOG.md", ...MANUAL.map((file) => `docs/${file}`)].map(
  (name) => ({ name, ...readPage(join(ROOT, name)) }),
);

/** A block that uses one of these programs is not run. */
const OTHER_PROGRAMS = /\b(parallel|cadical|jq) /;

/** The same command, with a long search or film cut short. */
function shortened(/** @type {string} */ command) {
  return command
    .replace(/--soups 1e\d+/, "--soups 100")
    .replace(/--frames \d{3,}/, "--frames 10")
    .replace(/ --(tour|orbit) /, " --size 64 --fps 2$&")
    .replace("vivarium-cli find ", "$&--seconds 1 ");
}

/** The commands in a page's blocks. One in a `console` block comes with what it prints. */
function commandsOf(/** @type {(typeof PAGES)[number]} */ { tokens }) {
  const commands = tokens.flatMap((token) => {
    if (token.type !== "code" || OTHER_PROGRAMS.test(token.text)) return [];
    const text = token.text.replaceAll("\\\n", "");
    if (token.lang === "sh") return text.split("\n").map((line) => [line]);
    if (token.lang !== "console") return [];
    return text.split(/^\$ /m).map((exchange) => exchange.split(/\n(.*)/s));
  });
  return commands.filter(([command]) => command.startsWith("vivarium-cli "));
}

test("every link and picture leads to a file, and to a heading in it", () => {
  const broken = PAGES.flatMap(({ name, tokens }) =>
    tokens.flatMap((token) => {
      if ((token.type !== "link" && token.type !== "image") || isWebAddress(token.href)) return [];
      const [path, anchor] = token.href.split("#");
      const file = path ? join(ROOT, dirname(name), path) : join(ROOT, name);
      const isThere =
        existsSync(file) && (!anchor || readPage(file).headings.some(({ id }) => id === anchor));
      return isThere ? [] : `${name}: ${token.href}`;
    }),
  );
  assert.deepEqual(broken, []);
});

test("the contents list every page", () => {
  const { tokens } = readPage(join(DOCS, CONTENTS));
  const listed = tokens.flatMap((token) => (token.type === "link" ? token.href : []));
  assert.deepEqual([CONTENTS, ...listed].sort(), MANUAL.toSorted());
});

test("every player has a pattern with live cells", () => {
  const patterns = PAGES.flatMap(({ tokens }) => tokens).flatMap((token) => {
    if (token.type === "code" && token.lang === "life") return token.text;
    const name = token.type === "html" && /data-vivarium="(.+?)"/.exec(token.text)?.[1];
    return name ? `https://example.org/#pattern=${name}` : [];
  });
  assert.ok(patterns.length > 0);
  for (const pattern of patterns) assert.ok(report(pattern, 0).population > 0, pattern);
});

const programs = join(SCRATCH, "bin");
mkdirSync(programs);
symlinkSync(resolve(CLI), join(programs, "vivarium-cli"));

for (const page of PAGES.filter((page) => commandsOf(page).length > 0)) {
  test(`the commands of ${page.name} succeed, and print what it shows`, () => {
    const cwd = join(SCRATCH, page.name);
    mkdirSync(join(cwd, "docs"), { recursive: true });
    const PATH = programs + delimiter + process.env.PATH;
    const env = { ...process.env, PATH, VIVARIUM_HOME: cwd };

    for (const [command, shown] of commandsOf(page)) {
      const words = ["-o", "pipefail", "-c", shortened(command)];
      const ran = spawnSync("bash", words, { cwd, env, encoding: "utf8", timeout: PATIENCE });
      assert.equal(ran.status, 0, `${command}\n${ran.error ?? ran.stderr}`);
      if (shown) assert.equal(ran.stdout.trim(), shown.trim());
    }
  });
}
