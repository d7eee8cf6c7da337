// The small player on the site's own page. It shows a link until the game takes over, or for good
// with `?embed` in the address.

/** @import { VivariumPlayer } from "./player.js" */

export const IS_EMBEDDED = new URLSearchParams(location.search).has("embed");

const game = /** @type {HTMLElement} */ (document.querySelector("main"));
/** @type {VivariumPlayer | undefined} */
let player;

function followAddress() {
  player?.setAttribute("pattern", location.hash && location.href);
  if (IS_EMBEDDED) player?.setAttribute("href", location.pathname + location.hash);
}

/** Waits for its first picture, so that the game's download does not hold that up. */
export async function showPreview() {
  if (!IS_EMBEDDED && !location.hash.includes("=")) return;
  const { VivariumPlayer } = await import("./player.js");
  const shown = (player = new VivariumPlayer());
  if (!IS_EMBEDDED) shown.setAttribute("memory", "512");
  game.inert = true;
  followAddress();
  addEventListener("hashchange", followAddress);
  document.documentElement.classList.add(IS_EMBEDDED ? "embedded" : "previewed");
  document.getElementById("cover")?.prepend(shown);
  // An embed has no game to hold up, and opens its pattern only once it is on screen.
  if (IS_EMBEDDED) return;
  shown.shadowRoot?.querySelector("canvas")?.focus();
  await new Promise((resolve) => {
    shown.addEventListener("ready", resolve);
    // A script may begin with a long journey, which this would wait for.
    shown.load().catch(resolve);
  });
  // Starting WebGL can hold up the next frame.
  if (!document.hidden)
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
}

export function hasPreview() {
  return player !== undefined;
}

/** Gives how far the player has got, if it shows anything. */
export function stopPreview() {
  if (player) player.inert = true;
  const handover = player?.handover;
  player?.pause().catch(() => {});
  return handover;
}

export function removePreview() {
  player?.remove();
  player = undefined;
  game.inert = false;
  document.documentElement.classList.remove("previewed");
}
