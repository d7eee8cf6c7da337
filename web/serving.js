// A Worker that does one piece of the game's long work, or steps one board. workers.js has the page's
// side, and takes any error for the Worker's end.

/** How long it works before it looks for messages. */
const SLICE_MS = 8;
/** How long it rests while it waits. */
const REST_MS = 4;

/**
 * @param {Pick<typeof import("build/full"), "Server" | "initSync">} program
 * @param {() => boolean} isWaiting whether the work waits for something other than itself
 */
export function serve({ Server, initSync }, isWaiting = () => false) {
  /** @type {InstanceType<typeof Server>} */
  let server;
  // Unlike a timer's, a channel's messages come with no delay.
  const slices = new MessageChannel();
  let isBusy = false;

  slices.port1.onmessage = () => {
    const end = performance.now() + SLICE_MS;
    do {
      isBusy = server.work();
      for (let it; (it = server.takeReply());) postMessage(it, { transfer: [it.buffer] });
    } while (isBusy && !isWaiting() && performance.now() < end);
    if (isBusy && isWaiting()) setTimeout(() => slices.port2.postMessage(null), REST_MS);
    else if (isBusy) slices.port2.postMessage(null);
  };

  addEventListener("message", ({ data }) => {
    if (data instanceof Uint8Array) {
      server.receive(data);
      if (!isBusy) slices.port2.postMessage(null);
      isBusy = true;
    } else if (data instanceof WebAssembly.Module) {
      initSync({ module: data });
      server = new Server();
    }
  });

  // Without HTTPS there are no locks, and the page hears only of errors.
  const lock = `vivarium worker ${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage(lock))).catch(() => {});
}
