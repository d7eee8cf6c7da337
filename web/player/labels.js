// A board's labels, as text of the page.

import { css } from "./frame.js";
import { make } from "./make.js";

/** @import { Label } from "./frame.js" */

/** The size that labels are measured at, which style.css gives them. */
const MEASURED_SIZE = 18;

export class Labels {
  layer = make("div", { class: "labels" });
  /** One for each annotation. @type {HTMLElement[]} */
  #all = [];

  /** Takes each annotation's text, and gives the width and height of each in ems. */
  measure(/** @type {(string | undefined)[]} */ texts) {
    this.#all = texts.map((text) => make("span", { dir: "auto" }, text ?? ""));
    this.layer.replaceChildren(...this.#all);
    const sizes = this.#all.flatMap((label) => [label.offsetWidth, label.offsetHeight]);
    this.layer.replaceChildren();
    return Float32Array.from(sizes, (size) => size / MEASURED_SIZE);
  }

  show(/** @type {Label[]} */ labels) {
    const shown = labels.map(({ index, middle: [x, y], size, angle, ink }) => {
      Object.assign(this.#all[index].style, {
        transform: `translate(${x}px, ${y}px) translate(-50%, -50%) rotate(${angle}deg)`,
        fontSize: `${size}px`,
        color: css(ink),
      });
      return this.#all[index];
    });
    const { children } = this.layer;
    if (shown.length !== children.length || shown.some((label, at) => label !== children[at])) {
      this.layer.replaceChildren(...shown);
    }
  }
}
