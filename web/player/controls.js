// The bar, the card of a tour or a script, and messages.

import { make, setText } from "./make.js";

/** @import { Frame } from "./frame.js" */
/** @import { Words } from "./words.js" */

const CROSS = "M6 6l12 12M18 6L6 18";
const ICONS = {
  reset: "M6 5v14M19 5l-9 7 9 7z",
  play: "M7 5l12 7-12 7z",
  pause: "M8 5v14M16 5v14",
  step: "M18 5v14M5 5l9 7-9 7z",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  follow: "M12 2v5M12 17v5M2 12h5M17 12h5M12 5a7 7 0 1 0 0 14 7 7 0 0 0 0-14z",
  slower: "M5 12h14",
  faster: "M5 12h14M12 5v14",
  "start-tour": "M12 3v3M12 13v8M5 6h12l3 3.5-3 3.5H5z",
  "tour-back": "M15 5l-7 7 7 7",
  "end-tour": CROSS,
  dismiss: CROSS,
  open: "M14 4h6v6M20 4l-9 9M18 14v6H4V6h6",
};

function icon(/** @type {keyof ICONS} */ name) {
  const [svg, path] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

export class Controls {
  /** @param {Words} words @param {(id: string) => void} command */
  constructor(words, command) {
    const button = (/** @type {keyof ICONS} */ id, act = () => command(id)) => {
      const made = make("button", { title: words[id], "aria-label": words[id] }, icon(id));
      made.onclick = act;
      return made;
    };
    const figure = (/** @type {string} */ label, /** @type {Node} */ value) =>
      make("span", { class: "figure" }, make("small", {}, label), " ", value);
    this.words = words;
    this.play = button("play", () => command("play-pause"));
    this.play.className = "primary";
    this.follow = button("follow");
    this.tour = button("start-tour");
    this.tour.hidden = true;
    this.generation = make("span", {}, "0");
    this.speed = make("span", {});
    this.link = make("a", { target: "_blank", rel: "noopener", "aria-label": words.open });
    this.link.append(make("span", {}, words.open), icon("open"));
    const speed = [button("slower"), button("faster"), figure(words.speed, this.speed)];
    this.buttons = make(
      "fieldset",
      {},
      ...[button("reset"), this.play, button("step"), button("fit"), this.follow, this.tour],
      figure(words.generation, this.generation),
      make("span", { class: "speed" }, ...speed),
    );
    this.bar = make("div", { class: "bar" }, this.buttons, this.link);

    this.caption = make("p", { dir: "auto", "aria-live": "polite" });
    this.place = make("span", {});
    this.back = button("tour-back");
    this.next = make("button", { class: "primary" });
    this.next.onclick = () => command(this.isAtLastStop ? "end-tour" : "tour-next");
    this.isAtLastStop = false;
    this.stops = make("nav", {}, button("end-tour"), this.place, this.back, this.next);
    this.dismiss = button("dismiss");
    this.card = make("div", { class: "card", hidden: "" }, this.caption, this.dismiss, this.stops);

    this.message = make("p", { role: "alert" });
    this.close = button("dismiss", () => this.say(""));
    this.notice = make("div", { class: "notice" }, this.message, this.close);
  }

  /** Shows a message until the next. Only a `note` can be closed. */
  say(/** @type {string} */ text, /** @type {"status" | "note" | "error"} */ kind = "status") {
    setText(this.message, text);
    this.message.role = kind === "error" ? "alert" : "status";
    this.notice.className = `notice ${kind}`;
    this.#hide(this.notice, !text);
    this.close.hidden = kind !== "note";
  }

  showPlaying(/** @type {boolean} */ isPlaying) {
    const id = isPlaying ? "pause" : "play";
    if (this.play.title === this.words[id]) return;
    this.play.title = this.play.ariaLabel = this.words[id];
    this.play.querySelector("path")?.setAttribute("d", ICONS[id]);
  }

  show(/** @type {Frame} */ frame, /** @type {number} */ stops) {
    const { words } = this;
    const { speed, stop, follows } = frame.handover;
    this.showPlaying(frame.isPlaying);
    this.follow.ariaPressed = String(follows);
    // A tour moves the camera itself.
    [this.follow.hidden, this.tour.hidden] = [stops > 0, stops === 0];
    setText(this.generation, this.#short(frame.generation));
    setText(this.speed, speed === Infinity ? words.fastest : `${this.#short(speed)} /s`);

    setText(this.caption, frame.caption);
    this.#hide(this.card, stop === undefined && !frame.caption);
    [this.stops.hidden, this.dismiss.hidden] = [stop === undefined, stop !== undefined];
    if (stop === undefined) return;
    this.isAtLastStop = stop + 1 === stops;
    this.back.ariaDisabled = String(stop === 0);
    setText(this.place, `${stop + 1} / ${stops}`);
    setText(this.next, this.isAtLastStop ? words.finish : words.next);
  }

  /** The focus stays in the player. */
  #hide(/** @type {HTMLElement} */ part, /** @type {boolean} */ isHidden) {
    if (isHidden && part.matches(":focus-within")) this.play.focus({ preventScroll: true });
    part.hidden = isHidden;
  }

  #short(/** @type {number | bigint} */ number) {
    const notation = number < 1e9 ? "standard" : "scientific";
    const options = { notation, maximumFractionDigits: 2, useGrouping: true };
    return number.toLocaleString(this.words.language, /** @type {{}} */ (options)).toLowerCase();
  }
}
