// The hidden frame that hosts the Workers of a page on another origin. See `hostInFrame`.

import { addressesIn, hostHere } from "./player/hosting.js";

const host = hostHere(addressesIn(location.href));
/** @type {Map<number, () => void>} */
const enders = new Map();

addEventListener("message", ({ source, data: id, ports: [port] }) => {
  if (source !== parent) return;
  if (port) enders.set(id, host(port));
  else enders.get(id)?.();
});
parent.postMessage("vivarium-player", "*");
