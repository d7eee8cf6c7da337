// The player as a module, for the site itself and for npm. Importing it defines <vivarium-player>.

import { useHost } from "./player/connection.js";
import { define } from "./player/element.js";
import { hostHere } from "./player/hosting.js";

export { VivariumPlayer } from "./player/element.js";

// Most bundlers find and copy files that are named in just this way.
useHost(
  hostHere({
    worker: new URL("./player-worker.js", import.meta.url),
    small: new URL("./player-small.wasm", import.meta.url),
    full: new URL("./player-full.wasm", import.meta.url),
  }),
);
define();
