// Reads the manual's Markdown, for the site's builder and for the test of its links and commands.

import { readFileSync, readdirSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked } from "marked";
import { getHeadingList, gfmHeadingId } from "marked-gfm-heading-id";

/** @import { MarkedToken, Token } from "marked" */

export const ROOT = resolve(dirname(fileURLToPath(import.meta.url)), "..");
export const DOCS = join(ROOT, "docs");
/** The page that lists all the others. */
export const CONTENTS = "README.md";

/** Every file of the manual, as a path from its folder. */
export function manualFiles() {
  const paths = readdirSync(DOCS, { recursive: true, encoding: "utf8" });
  return paths.filter((path) => /\.(md|png|gif)$/.test(path)).map((it) => it.replaceAll(sep, "/"));
}

/** A page's tokens, nested ones included, and its headings with the anchors that GitHub gives them. */
export function readPage(/** @type {string} */ file) {
  const text = readFileSync(file, "utf8");
  /** @type {Token[]} */
  const tokens = [];
  new Marked(gfmHeadingId(), { walkTokens: (token) => void tokens.push(token) }).parse(text);
  return { text, tokens: /** @type {MarkedToken[]} */ (tokens), headings: getHeadingList() };
}

export function isWebAddress(/** @type {string} */ href) {
  return /^[a-z]+:/.test(href);
}
