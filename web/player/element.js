// The <vivarium-player> element.

import { Controls } from "./controls.js";
import { draw } from "./drawing.js";
import { listen } from "./input.js";
import { Labels } from "./labels.js";
import { make } from "./make.js";
import { Session } from "./session.js";
import STYLE from "./style.css";
import { wordsFor } from "./words.js";

/** @import { About, Colour, Frame, Input, Screen } from "./frame.js" */
/** @import { Failure } from "./session.js" */

const [DEFAULT_MEMORY_MIB, MOST_MEMORY_MIB] = [128, 2048];

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLE);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const onePixel = /** @type {CanvasRenderingContext2D} */ (
  make("canvas", { width: "1", height: "1" }).getContext("2d", { willReadFrequently: true })
);

/** Red, green and blue, from a colour in any of CSS's forms. @returns {Colour} */
function channels(/** @type {string} */ colour) {
  const plain = /^rgba?\((\d+), (\d+), (\d+)/.exec(colour)?.slice(1).map(Number);
  if (plain) return [plain[0], plain[1], plain[2]];
  onePixel.reset();
  onePixel.fillStyle = colour;
  onePixel.fillRect(0, 0, 1, 1);
  const [red, green, blue] = onePixel.getImageData(0, 0, 1, 1).data;
  return [red, green, blue];
}

/**
 * A board that visitors can play, step, pan and zoom. It sends the events `ready`, `change` and
 * `error`. Each method's promise settles once the board is as asked.
 */
export class VivariumPlayer extends HTMLElement {
  static observedAttributes = ["pattern", "src", "href"];

  #root = this.attachShadow({ mode: "open" });
  #probe = make("span", { class: "probe" });
  #box = make("div", { class: "player" });
  #canvas = make("canvas", { tabindex: "0", role: "application" });
  #labels = new Labels();
  /** It is made on first use, when the attributes can be read. @type {Controls | undefined} */
  #madeControls;
  #session = this.#newSession();
  #isOnScreen = false;
  /** @type {About | undefined} */
  #about;
  /** @type {Frame | undefined} */
  #shown;

  #refresh = () => this.#session.refresh();
  #sizes = new ResizeObserver(this.#refresh);
  #sightings = new IntersectionObserver((changes) => {
    this.#isOnScreen = changes[changes.length - 1].isIntersecting;
    this.#session.setOnScreen(this.#isOnScreen);
    const focused = this.#root.activeElement;
    if (!this.#isOnScreen && focused instanceof HTMLElement) focused.blur();
  });

  constructor() {
    super();
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.append(this.#probe, this.#box);
    this.#probe.ontransitionend = () => this.#takeTheme();
    listen(this.#root, this.#canvas, (input) => this.#session.send(input));
  }

  /** The generation on show. */
  get generation() {
    return this.#session.frame?.generation ?? 0n;
  }

  /** The number of live cells. */
  get population() {
    return this.#session.frame?.population ?? 0n;
  }

  get playing() {
    return this.#session.frame?.isPlaying ?? false;
  }

  /** What the site needs to carry on from here. It is not for other pages. @type {unknown} */
  get handover() {
    return this.#session.frame?.handover;
  }

  /** Opens the pattern now, even off screen. */
  load() {
    return this.#session.settled();
  }

  play() {
    return this.#ask(["command", "play"]);
  }

  pause() {
    return this.#ask(["command", "pause"]);
  }

  step() {
    return this.#ask(["command", "step"]);
  }

  reset() {
    return this.#ask(["command", "reset"]);
  }

  /** Pauses at a generation, earlier or later, unless a limit stops the board on the way. */
  async goTo(/** @type {bigint | number} */ generation) {
    const whole = BigInt(generation);
    if (BigInt.asUintN(128, whole) !== whole) throw new RangeError(`no generation is ${whole}`);
    return this.#ask(["goTo", whole]);
  }

  /** The cells that are not in state 0, of which there may be a million. */
  async cells() {
    const numbers = await this.#session.cells();
    if (!numbers) throw new RangeError("the board has over a million cells");
    return Array.from({ length: numbers.length / 3 }, (_, at) => {
      const [x, y, state] = numbers.subarray(3 * at);
      return { x, y, state: Number(state) };
    });
  }

  connectedCallback() {
    this.#takeTheme();
    this.#showLink();
    [this.#box, this.#controls.card].forEach((part) => this.#sizes.observe(part));
    this.#sightings.observe(this);
    reducedMotion.addEventListener("change", this.#refresh);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    this.#sightings.disconnect();
    reducedMotion.removeEventListener("change", this.#refresh);
    this.#session.setOnScreen((this.#isOnScreen = false));
    this.#session.release();
  }

  /** @param {string} name @param {string | null} before @param {string | null} now */
  attributeChangedCallback(name, before, now) {
    if (before === now) return;
    if (name === "href") return this.#madeControls && this.#showLink();
    this.#session.end();
    [this.#session, this.#shown] = [this.#newSession(), undefined];
    this.#session.setOnScreen(this.#isOnScreen);
  }

  get #controls() {
    if (this.#madeControls) return this.#madeControls;
    const words = wordsFor(this.lang);
    const controls = new Controls(words, (id) => this.#session.send(["command", id]));
    const { notice, card, bar } = controls;
    this.#box.append(this.#canvas, this.#labels.layer, notice, card, bar);
    bar.lang = notice.lang = words.language;
    controls.say(words.loading);
    return (this.#madeControls = controls);
  }

  #ask(/** @type {Input} */ input) {
    this.#session.send(input);
    return this.#session.settled();
  }

  #newSession() {
    return new Session({
      read: () => this.#read(),
      options: () => [this.#controls.words.language, this.#memoryMiB()],
      screen: () => this.#screen(),
      opened: (about, isFirst) => this.#opened(about, isFirst),
      show: (frame) => this.#show(frame),
      fail: (failure) => this.#fail(failure),
    });
  }

  #memoryMiB() {
    const asked = Math.ceil(Number(this.getAttribute("memory")));
    return asked > 0 ? Math.min(asked, MOST_MEMORY_MIB) : DEFAULT_MEMORY_MIB;
  }

  async #read() {
    const { words } = this.#controls;
    const source = this.getAttribute("src");
    if (source) {
      const response = await fetch(source).catch(() => undefined);
      const file = response?.ok ? await response.blob().catch(() => undefined) : undefined;
      if (!file) throw new Error(words.notFetched);
      if (file.size > this.#memoryMiB() * 2 ** 20) throw new Error(words.tooLarge);
      return new Uint8Array(await file.arrayBuffer());
    }
    if (!this.hasAttribute("pattern") && document.readyState === "loading") {
      await new Promise((parsed) => document.addEventListener("DOMContentLoaded", parsed));
    }
    const text = this.getAttribute("pattern") ?? textOf(this);
    if (!text) throw new Error("");
    return new TextEncoder().encode(text);
  }

  /** Light text means a dark page. */
  #takeTheme() {
    const [red, green, blue] = channels(getComputedStyle(this).color);
    this.#box.classList.toggle("dark", 0.3 * red + 0.59 * green + 0.11 * blue > 128);
    this.#refresh();
  }

  #showLink() {
    const [{ link }, address] = [this.#controls, this.getAttribute("href") ?? ""];
    link.href = address;
    link.hidden = !address || !/^https?:$/.test(link.protocol);
  }

  /** @returns {Screen} */
  #screen() {
    const { bar, card } = this.#controls;
    const { backgroundColor, color } = getComputedStyle(this.#canvas);
    return {
      size: [this.#canvas.clientWidth, this.#canvas.clientHeight],
      covered: [bar.offsetHeight, card.offsetHeight && card.offsetHeight + 8],
      colours: [channels(backgroundColor), channels(color)],
      reducedMotion: reducedMotion.matches,
    };
  }

  /** @returns {Input[]} */
  #opened(/** @type {About} */ about, /** @type {boolean} */ isFirst) {
    const controls = this.#controls;
    this.#about = about;
    this.#canvas.ariaLabel = about.name || controls.words.board;
    controls.buttons.disabled = false;
    controls.say(isFirst ? about.warnings.join("\n") : "", "note");
    /** @type {Input[]} */
    const inputs = [["measure", this.#labels.measure(about.labels)]];
    const speed = Number(this.getAttribute("speed"));
    if (isFirst && speed > 0) inputs.push(["setSpeed", speed]);
    const autoplays = isFirst && this.hasAttribute("autoplay") && !reducedMotion.matches;
    return autoplays ? [...inputs, ["command", "play"]] : inputs;
  }

  #show(/** @type {Frame} */ frame) {
    const [controls, before] = [this.#controls, this.#shown];
    this.#shown = frame;
    controls.show(frame, this.#about?.stops ?? 0);
    if (frame.board) {
      draw(this.#canvas, frame.board);
      this.#labels.show(frame.board.labels);
      delete frame.board;
    }
    if (frame.limit !== before?.limit) {
      if (frame.limit) this.#report(controls.words[frame.limit]);
      else controls.say("");
    }
    if (!before) this.dispatchEvent(new Event("ready"));
    else if (before.generation !== frame.generation || before.isPlaying !== frame.isPlaying) {
      this.dispatchEvent(new Event("change"));
    }
  }

  #fail(/** @type {Failure} */ failure) {
    const controls = this.#controls;
    const { words } = controls;
    controls.showPlaying(false);
    if (typeof failure === "string") return this.#report(words[failure]);
    controls.buttons.disabled = controls.card.hidden = true;
    controls.generation.textContent = "0";
    this.#canvas.width = 0;
    this.#labels.show([]);
    return this.#report(failure.cause ? `${words.unreadable} ${failure.cause}` : words.empty);
  }

  #report(/** @type {string} */ message) {
    const error = new Error(message);
    this.#controls.say(message, "error");
    queueMicrotask(() => this.dispatchEvent(new ErrorEvent("error", { message, error })));
    return error;
  }
}

/** Forums break lines with `<br>` and keep spaces as `&nbsp;`, and authors indent their HTML. */
export function textOf(/** @type {Node} */ block) {
  /** @returns {string} */
  const within = (/** @type {Node} */ node) => {
    if (node instanceof Text) return node.data;
    return node.nodeName === "BR" ? "\n" : Array.from(node.childNodes, within).join("");
  };
  return within(block)
    .replaceAll("\u00a0", " ")
    .replace(/^[ \t]+/gm, "")
    .trim();
}

/** A page may load the player twice. */
export function define() {
  if (!customElements.get("vivarium-player")) {
    customElements.define("vivarium-player", VivariumPlayer);
  }
}
