// Starting Workers, which share one download of each build.

/** @typedef {"small" | "full"} Build */
/** @typedef {Record<Build | "worker", URL>} Addresses */
/** Starts a Worker that answers on a port, and returns what ends it. @typedef {(port: MessagePort) => () => void} Host */

const REPORT_PATIENCE_MS = 3000;

/** @type {Map<Build, Promise<WebAssembly.Module | undefined>>} */
const modules = new Map();

/** A download that fails is tried again the next time. */
function compile(/** @type {Build} */ build, /** @type {URL} */ address) {
  const download = async () => WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  const module = modules.get(build) ?? download().catch(() => void modules.delete(build));
  modules.set(build, module);
  return module;
}

/** Hosts Workers in this page. @returns {Host} */
export function hostHere(/** @type {Addresses} */ addresses) {
  return (port) => {
    // A Worker's own script must be of the page's origin, which a CDN's is not.
    const shim = new Blob([`importScripts(${JSON.stringify(addresses.worker)})`]);
    const isNear = addresses.worker.origin === location.origin;
    const worker = new Worker(isNear ? addresses.worker : URL.createObjectURL(shim));
    // It asks first for the port, and then for each build that it needs.
    worker.onmessage = async (/** @type {MessageEvent<Build | "port">} */ { data: wanted }) => {
      if (wanted === "port") return worker.postMessage({ port }, [port]);
      worker.postMessage({ build: wanted, module: await compile(wanted, addresses[wanted]) });
    };
    worker.onerror = () => port.postMessage({ crashedOn: null });
    return () => worker.terminate();
  };
}

/** The files in a site's folder. @returns {Addresses} */
export function addressesIn(/** @type {URL | string} */ site) {
  const names = ["player-worker.js", "player-small.wasm", "player-full.wasm"];
  const [worker, small, full] = names.map((name) => new URL(name, site));
  return { worker, small, full };
}

/**
 * Hosts Workers in a hidden frame of the site. A page on another origin could not download the builds
 * itself, unless the site sent CORS headers.
 *
 * @returns {Host}
 */
export function hostInFrame(/** @type {URL} */ site) {
  /** @type {ReturnType<typeof addFrame> | undefined} */
  let current;
  let count = 0;
  return (port) => {
    if (!current?.frame.isConnected) current = addFrame(site);
    const [id, { ready }] = [count++, current];
    void ready.then((host) => {
      if (host) host.postMessage(id, site.origin, [port]);
      else port.postMessage({ crashedOn: null });
    });
    return () => void ready.then((host) => host?.postMessage(id, site.origin));
  };
}

/** A frame also counts as loaded when it shows an error, so it must report. If not, it is removed. */
function addFrame(/** @type {URL} */ site) {
  const frame = document.createElement("iframe");
  /** @type {Promise<Window | null>} */
  const ready = new Promise((resolve) => {
    addEventListener("message", ({ source }) => {
      if (source === frame.contentWindow) resolve(frame.contentWindow);
    });
    frame.onload = () => setTimeout(resolve, REPORT_PATIENCE_MS, null);
  });
  void ready.then((host) => host ?? frame.remove());
  frame.src = `${site}player-frame.html?embed`;
  frame.style.setProperty("display", "none", "important");
  document.documentElement.append(frame);
  return { frame, ready };
}
