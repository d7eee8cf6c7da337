// Builds docs/ into a folder of the site. Trunk runs this.
//
//   node scripts/build-manual.js dist/manual
//
// The pages take the player's script and the icon from the folder above. A fenced block in the
// language `life` becomes a player, as does `<div data-vivarium="acorn"></div>`.

import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { Marked, Renderer } from "marked";
import { gfmHeadingId } from "marked-gfm-heading-id";
import { CONTENTS, DOCS, ROOT, isWebAddress, manualFiles, readPage } from "./manual.js";

function htmlName(/** @type {string} */ href) {
  return href.replace(/README\.md(?=#|$)/, "index.md").replace(/\.md(?=#|$)/, ".html");
}

/** The way from a page to the manual's folder. */
function topFrom(/** @type {string} */ page) {
  return "../".repeat(page.split("/").length - 1);
}

function toHtml(/** @type {string} */ page, /** @type {string} */ text) {
  const plain = Renderer.prototype;
  const marked = new Marked(gfmHeadingId(), {
    renderer: {
      link(token) {
        if (isWebAddress(token.href)) return false;
        // The site has none of the source's other files.
        const isOutside = posix.join(posix.dirname(page), token.href).startsWith("..");
        if (isOutside) return this.parser.parseInline(token.tokens);
        return plain.link.call(this, { ...token, href: htmlName(token.href) });
      },
      code(token) {
        if (token.lang !== "life") return false;
        return plain.code.call(this, token).replace("<pre>", '<pre class="rle">');
      },
      table(token) {
        return `<div class="table">${plain.table.call(this, token)}</div>`;
      },
    },
  });
  return marked.parse(text, { async: false });
}

const contents = readPage(join(DOCS, CONTENTS)).tokens;

/** The sections and links of the contents page. */
function navigation(/** @type {string} */ page) {
  const entries = contents.flatMap((token) => {
    if (token.type === "heading" && token.depth === 2) return `<strong>${token.text}</strong>`;
    if (token.type !== "link") return [];
    const current = token.href === page ? ' aria-current="page"' : "";
    return `<a href="${topFrom(page)}${htmlName(token.href)}"${current}>${token.text}</a>`;
  });
  return entries.join("\n");
}

function buildPage(/** @type {string} */ page) {
  const { text, headings } = readPage(join(DOCS, page));
  const [top, body] = [topFrom(page), toHtml(page, text)];
  const hasPlayer = /<pre class="rle">|<div data-vivarium/.test(body);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${headings[0].raw} · Vivarium</title>
<link rel="icon" href="${top}../icon.svg">
<link rel="stylesheet" href="${top}manual.css">
${hasPlayer ? `<script src="${top}../embed.js" defer></script>` : ""}
<header>
<a href="${top}index.html"><img src="${top}../icon.svg" alt="" width="28" height="28">Manual</a>
<a href="#pages">Pages</a>
<a href="${top}../">Play Vivarium</a>
</header>
<main>
${body}</main>
<nav id="pages" aria-label="Pages">
${navigation(page)}
</nav>
</html>
`;
}

const [out] = process.argv.slice(2);
if (!out) {
  console.error("usage: node scripts/build-manual.js FOLDER");
  process.exit(2);
}
for (const file of manualFiles()) {
  const target = join(out, htmlName(file));
  mkdirSync(dirname(target), { recursive: true });
  if (file.endsWith(".md")) writeFileSync(target, buildPage(file));
  else copyFileSync(join(DOCS, file), target);
}
copyFileSync(join(ROOT, "web/manual.css"), join(out, "manual.css"));
