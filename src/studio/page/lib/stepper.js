// Going through a solution, move by move.

import { iconButton, withInput } from "./controls.js";
import { h, redraw } from "./dom.js";

export class Stepper {
  at = 0;
  /** @type {unknown} */
  #subject;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {() => void} [onStep] */
  constructor(onStep = redraw) {
    this.onStep = onStep;
  }

  /**
   * The number of moves to show. Another solution starts from the beginning.
   * @param {string} subject
   */
  of(subject) {
    if (subject !== this.#subject) this.#go(0);
    this.#subject = subject;
    return this.at;
  }

  /** @param {number} at */
  #go(at) {
    clearTimeout(this.#timer);
    if (at !== this.at) queueMicrotask(this.onStep);
    [this.at, this.#timer] = [at, undefined];
  }

  /** @param {number} all */
  run(all) {
    this.#go(this.at % all);
    this.#timer = setTimeout(() => {
      this.#go(this.at + 1);
      if (this.at < all) this.run(all);
    }, 550);
  }

  /** @param {number} all */
  view(all) {
    const oninput = withInput((input) => this.#go(input.valueAsNumber));
    return h(
      "div.stepper",
      { role: "group", "aria-label": "Solution" },
      iconButton("left", "Previous move", () => this.#go(this.at - 1), this.at === 0),
      this.#timer
        ? iconButton("pause", "Pause", () => this.#go(this.at))
        : iconButton("play", "Watch", () => this.run(all), all === 0),
      iconButton("right", "Next move", () => this.#go(this.at + 1), this.at >= all),
      h("input", {
        type: "range",
        min: 0,
        max: all,
        value: this.at,
        oninput,
        "aria-label": "Move",
      }),
      h("output", {}, `${this.at} of ${all}`),
    );
  }
}
