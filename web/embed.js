// Defines <vivarium-player>, and turns the RLE blocks of any page into players. The page needs only:
//
//   <script src="https://example.org/vivarium/embed.js" defer></script>
//
// It is not built as a module, which a page on another origin could load only with CORS headers.

import { useHost } from "./player/connection.js";
import { define, textOf } from "./player/element.js";
import { addressesIn, hostHere, hostInFrame } from "./player/hosting.js";
import { make } from "./player/make.js";
import { wordsFor } from "./player/words.js";

const BLOCKS = "pre.rle, code.rle, div.rle code, [data-vivarium]";
/** The site reads no longer a link. */
const LONGEST_LINK = 128_000;
const SITE = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/** Puts a player where the block was, and the block in a fold under it. */
function convert(/** @type {HTMLElement} */ block) {
  const ownText = textOf(block);
  const pattern = ownText || block.dataset.vivarium;
  if (!pattern) return;
  const player = make("vivarium-player", { pattern });
  const fragment = encodeURIComponent(pattern.replace(/\p{Surrogate}/gu, ""));
  if (fragment.length <= LONGEST_LINK) player.setAttribute("href", `${SITE}#pattern=${fragment}`);
  player.style.cssText = "width: 100%; max-height: 90vh";
  const whole = make("div", { class: "vivarium-player" }, player);
  whole.style.cssText = "width: 480px; max-width: 100%; margin: 1em 0";

  const parent = block.parentElement;
  const listing = parent?.matches("pre") && parent.children.length === 1 ? parent : block;
  // LifeViewer's markup may hide the text, and has a canvas that would stay blank.
  const viewer = parent?.closest("div.rle");
  viewer?.querySelector("canvas")?.style.setProperty("display", "none");
  (viewer ?? listing).before(whole);
  if (!ownText) return whole.append(listing);
  const [summary, box] = [make("summary", {}, wordsFor("").text), make("div", {}, listing)];
  summary.style.cursor = "pointer";
  box.style.cssText = "max-height: 20em; overflow: auto; white-space: pre-line";
  whole.append(make("details", {}, summary, box));
}

function convertWithin(/** @type {Element} */ element) {
  for (const block of [element, ...element.querySelectorAll(BLOCKS)]) {
    // A block within another, or one that a second copy of this script finds, is done already.
    const isNew = block.isConnected && block.matches(BLOCKS) && !block.closest(".vivarium-player");
    if (isNew && block instanceof HTMLElement && !block.isContentEditable) convert(block);
  }
}

function watch() {
  convertWithin(document.documentElement);
  new MutationObserver((changes) => {
    for (const { target, addedNodes } of changes) {
      // A block may get its text after it is added.
      for (const node of addedNodes) {
        const element = node instanceof Element ? node : target;
        if (element instanceof Element && (element === node || element.matches(BLOCKS))) {
          convertWithin(element);
        }
      }
    }
  }).observe(document.documentElement, { childList: true, subtree: true });
}

useHost(SITE.origin === location.origin ? hostHere(addressesIn(SITE)) : hostInFrame(SITE));
define();
if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", watch);
else watch();
