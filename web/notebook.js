// The player in a Jupyter notebook, with its Worker and its small build inside this one script.
//
// It defines <vivarium-output data-pattern="…">, which holds a picture, and shows a player in its
// place once that has opened the pattern. So it does not matter which output carries the script.

import SMALL from "packed/player-small.wasm.gz";
import WORKER from "packed/player-worker.js.gz";
import { useHost } from "./player/connection.js";
import { define } from "./player/element.js";
import { hostHere } from "./player/hosting.js";
import { make } from "./player/make.js";

/** A Worker that is waiting for the full build would not try the small one for another pattern. */
let lastOpening = Promise.resolve();

async function unpack(/** @type {string} */ base64, /** @type {string} */ type) {
  const packed = new Blob([Uint8Array.from(atob(base64), (it) => it.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const file = await new Response(stream, { headers: { "content-type": type } }).blob();
  return new URL(URL.createObjectURL(file));
}

class Output extends HTMLElement {
  #sightings = new IntersectionObserver((changes) => {
    if (!changes.some((it) => it.isIntersecting)) return;
    this.#sightings.disconnect();
    lastOpening = lastOpening.then(() => this.#open());
  });

  constructor() {
    super();
    this.#sightings.observe(this);
  }

  async #open() {
    // A notebook may show a copy of an output, with the player of the original in it.
    this.querySelector("vivarium-player")?.remove();
    // JupyterLab would otherwise take the player's keys for its own.
    const attributes = { pattern: this.dataset.pattern ?? "", "data-lm-suppress-shortcuts": "" };
    const player = make("vivarium-player", attributes);
    player.style.cssText = "position: absolute; visibility: hidden";
    this.append(player);
    try {
      await player.load();
      player.style.cssText = "";
      this.querySelector("img")?.style.setProperty("display", "none");
    } catch {
      player.remove();
    }
  }
}

async function start() {
  const worker = await unpack(WORKER, "text/javascript");
  const small = await unpack(SMALL, "application/wasm");
  if (customElements.get("vivarium-output")) return;
  // There is no full build, so what needs it stays a picture.
  useHost(hostHere({ worker, small, full: new URL(URL.createObjectURL(new Blob())) }));
  define();
  customElements.define("vivarium-output", Output);
}

if (!customElements.get("vivarium-output")) void start();
