// What the page shows while there is no game: the loading bar, or why the game cannot run.

import { IS_EMBEDDED, showPreview } from "./preview.js";

const ENGLISH = {
  loading: "Loading…",
  noWebGl:
    "Vivarium needs WebGL2, which this browser lacks or has switched off. " +
    "Turn on graphics acceleration, or try another browser.",
  noSimd:
    "Vivarium needs WebAssembly with SIMD, which this browser lacks or has switched off. " +
    "Update the browser, or try another.",
  notLoaded: "Vivarium could not be loaded. Check your connection and reload the page.",
  crashed: "Vivarium has stopped. Reload the page to go on from the last autosave.",
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  loading: "Cargando…",
  noWebGl:
    "Vivarium necesita WebGL2, y este navegador no lo tiene o lo ha desactivado. " +
    "Activa la aceleración gráfica o prueba con otro navegador.",
  noSimd:
    "Vivarium necesita WebAssembly con SIMD, y este navegador no lo tiene o lo ha desactivado. " +
    "Actualiza el navegador o prueba con otro.",
  notLoaded: "No se pudo cargar Vivarium. Comprueba la conexión y recarga la página.",
  crashed: "Vivarium se ha detenido. Recarga la página para seguir desde el último autoguardado.",
};

const words = navigator.language.startsWith("es") ? SPANISH : ENGLISH;
const cover = /** @type {HTMLElement} */ (document.getElementById("cover"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));
const bar = /** @type {HTMLProgressElement} */ (document.getElementById("progress"));

document.documentElement.lang = words === SPANISH ? "es" : "en";
// If the player cannot be had, the game is still worth a try.
if (hasSimd()) await showPreview().catch(() => IS_EMBEDDED && giveUp(words.notLoaded));
else if (IS_EMBEDDED) giveUp(words.noSimd);
// Trunk downloads the game once this module has run.
if (IS_EMBEDDED) await new Promise(() => {});

/** @param {string} reason */
function giveUp(reason) {
  if (!bar.hidden) status.textContent = reason;
  bar.hidden = true;
  cover.hidden = false;
}

function crash() {
  giveUp(words.crashed);
}

/** Graphics that are lost again this soon after a restart would only be lost once more. */
const LEAST_BETWEEN_RESTARTS_MS = 30_000;

/**
 * A browser takes the graphics from a tab in the background, and after a driver's reset. The game
 * then starts again, from the board that it keeps as any closing page does.
 */
function loseGraphics() {
  if (document.hidden) {
    return document.addEventListener("visibilitychange", loseGraphics, { once: true });
  }
  crash();
  if (Date.now() - (history.state?.restartedAt ?? 0) > LEAST_BETWEEN_RESTARTS_MS) {
    history.replaceState({ restartedAt: Date.now() }, "");
    location.reload();
  }
}

function hasSimd() {
  // A module that declares one type of function, which returns a 128-bit vector.
  const module = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 1, 5, 1, 0x60, 0, 1, 0x7b);
  return globalThis.WebAssembly?.validate(module);
}

/** Whether an error is a Rust panic, as opposed to one from a browser extension, say. */
function isCrash(/** @type {unknown} */ error) {
  return error instanceof WebAssembly.RuntimeError || error instanceof RangeError;
}

/** Trunk calls this before it downloads the game, and then the hooks that it returns. */
export default function watchLoading() {
  if (!hasSimd()) {
    giveUp(words.noSimd);
    throw new Error(ENGLISH.noSimd);
  }
  const probe = document.createElement("canvas").getContext("webgl2");
  if (!probe) {
    giveUp(words.noWebGl);
    throw new Error(ENGLISH.noWebGl);
  }
  probe.getExtension("WEBGL_lose_context")?.loseContext();

  status.textContent = words.loading;
  addEventListener("error", (event) => isCrash(event.error) && crash());
  addEventListener("unhandledrejection", (event) => isCrash(event.reason) && crash());
  addEventListener("webglcontextlost", loseGraphics, { capture: true });
  return {
    onProgress(/** @type {{current: number, total: number}} */ { current, total }) {
      if (total > 0) bar.value = current / total;
    },
    onFailure(/** @type {unknown} */ error) {
      if (isCrash(error)) crash();
      else giveUp(words.notLoaded);
    },
  };
}
