// The game's Worker for all but the finder.

import { Server, initSync } from "build/full";
import { FilmEncoder } from "./film-encoder.js";
import { serve } from "./serving.js";

// The page fetches the muxer, since a Worker that runs from a blob may not reach the offline copy.
FilmEncoder.loadMuxer = async () => {
  /** @type {string} */
  const address = await new Promise((resolve) => {
    addEventListener("message", ({ data }) => typeof data === "string" && resolve(data));
    postMessage({ wantsMuxer: true });
  });
  if (!address) throw new Error("film-muxer.js could not be downloaded");
  return import(address);
};
// The module looks for it by name.
Object.assign(globalThis, { FilmEncoder });

serve({ Server, initSync }, () => FilmEncoder.isWaiting);
