// The player's own text. Causes of errors come translated from the Worker.

const ENGLISH = {
  reset: "Back to the start",
  play: "Play",
  pause: "Pause",
  step: "Step forward",
  fit: "Fit the pattern",
  follow: "Follow the pattern",
  slower: "Slower",
  faster: "Faster",
  "start-tour": "Take the tour",
  "tour-back": "Previous stop",
  "end-tour": "End the tour",
  dismiss: "Close",
  next: "Next",
  finish: "Finish",
  generation: "Generation",
  speed: "Speed",
  fastest: "Flat out",
  board: "Game of Life board",
  open: "Open in Vivarium",
  text: "Pattern text",
  loading: "Loading…",
  empty: "This player has no pattern.",
  unreadable: "Could not open:",
  notFetched: "the file could not be downloaded",
  tooLarge: "the file is larger than the memory limit",
  notLoaded: "The player could not be loaded. Check your connection, and press play to try again.",
  stopped: "The player has stopped. Press play to go on.",
  memory: "Paused, because the pattern needs more than this player's memory limit.",
  edge: "Paused, because the pattern has reached the limit of space or time.",
};

/** @type {typeof ENGLISH} */
const SPANISH = {
  reset: "Volver al principio",
  play: "Reproducir",
  pause: "Pausar",
  step: "Un paso adelante",
  fit: "Verlo todo",
  follow: "Seguir el patrón",
  slower: "Más lento",
  faster: "Más rápido",
  "start-tour": "Hacer el recorrido",
  "tour-back": "Parada anterior",
  "end-tour": "Salir del recorrido",
  dismiss: "Cerrar",
  next: "Siguiente",
  finish: "Terminar",
  generation: "Generación",
  speed: "Velocidad",
  fastest: "A tope",
  board: "Tablero del juego de la vida",
  open: "Abrir en Vivarium",
  text: "Texto del patrón",
  loading: "Cargando…",
  empty: "Este reproductor no tiene ningún patrón.",
  unreadable: "No se pudo abrir:",
  notFetched: "no se pudo descargar el archivo",
  tooLarge: "el archivo supera el límite de memoria",
  notLoaded: "No se pudo cargar el reproductor. Comprueba la conexión y pulsa Reproducir.",
  stopped: "El reproductor se ha detenido. Pulsa Reproducir para seguir.",
  memory: "En pausa: el patrón necesita más que el límite de memoria de este reproductor.",
  edge: "En pausa: el patrón ha llegado al límite del espacio o del tiempo.",
};

/** @typedef {typeof ENGLISH & {language: string}} Words */

/** The words for a language tag, or else for the browser's. @returns {Words} */
export function wordsFor(/** @type {string} */ tag) {
  return /^es\b/i.test(tag || navigator.language)
    ? { ...SPANISH, language: "es" }
    : { ...ENGLISH, language: "en" };
}
