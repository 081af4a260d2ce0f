// Lighting the rules that a board breaks. Each has a number, on its cells and beside its name.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Lattice} from "../lib/lattice.js" */
/** @import {Result} from "../lib/results.js" */
import { cellOf, includes } from "../lib/cells.js";
import { h, redraw } from "../lib/dom.js";
import { marksOn } from "../lib/marks.js";

/** The rule that was chosen, to be seen alone. */
let chosen = "";

export class Broken {
  /**
   * @param {Result} [reading] What the rules say of the board as it is.
   * @param {Result} [answer] The verdict on show, which may name rules that clash.
   */
  constructor(reading = {}, answer = {}) {
    const { verdict, clashing_rules = [] } = answer;
    // A mistake in the measure stops the reading, but not the check.
    const broken = (reading.broken?.length ? reading : answer).broken ?? [];
    this.rules = broken.map(({ rule, cells }, at) => ({
      name: rule,
      number: at + 1,
      cells: cells.map(cellOf),
    }));
    const isBroken = (/** @type {string} */ name) => broken.some(({ rule }) => rule === name);
    this.clashing = verdict === "none" ? clashing_rules.filter((name) => !isBroken(name)) : [];
    this.alone = this.rules.find(({ name }) => name === chosen);
  }

  /** @param {Cell} cell */
  #at(cell) {
    return (this.alone ? [this.alone] : this.rules).filter(({ cells }) => includes(cells, cell));
  }

  /** @param {Cell} cell */
  isLit(cell) {
    return this.#at(cell).length > 0;
  }

  /** @param {Cell} cell */
  isDimmed(cell) {
    return Boolean(this.alone?.cells.length) && !this.isLit(cell);
  }

  /** @param {Cell} cell For a screen reader. */
  describe(cell) {
    return this.#at(cell).map(({ name }) => `breaks ${name}`);
  }

  /**
   * @param {Lattice} lattice
   * @returns {Content}
   */
  marks(lattice) {
    const { at, outline } = marksOn(lattice);
    const all = this.rules.flatMap(({ cells }) => cells);
    const cells = [...new Map(all.map((cell) => [cell.join(), cell])).values()];
    const mark = (/** @type {Cell} */ cell) => {
      const [first, ...others] = this.#at(cell);
      const [cx, cy] = lattice.formOf(cell).spots.badge;
      const label = h("text", { x: cx, y: cy }, first.number, others.length > 0 && "+");
      const badge = at(cell, { class: "badge bad" }, h("circle", { cx, cy, r: 7.5 }), label);
      return h("g.breaks", {}, outline("", [cell], 2), badge);
    };
    return cells.filter((cell) => this.isLit(cell)).map(mark);
  }

  /**
   * The names, above the board.
   * @param {Content} board
   * @param {boolean} hasRules Then their line stays, so that the board stands still.
   */
  above(board, hasRules) {
    return h("div.ruled", {}, hasRules ? this.#legend() : h("div"), board);
  }

  #legend() {
    const chip = (/** @type {typeof this.rules[0]} */ { name, number }) => {
      const onclick = () => {
        chosen = chosen === name ? "" : name;
        redraw();
      };
      const props = { type: "button", onclick, title: "Light this rule alone" };
      return h(
        "button",
        { ...props, "aria-pressed": name === chosen, "aria-label": `Broken: ${name}` },
        h("b", {}, number),
        h("span", {}, name),
      );
    };
    const clash = (/** @type {string} */ name) => h("p", {}, h("b", {}, "!"), h("span", {}, name));
    return h(
      "div.legend",
      { role: "group", "aria-label": "Broken rules" },
      this.rules.length > 0 && ["Broken:", this.rules.map(chip)],
      this.clashing.length > 0 && ["In the clash:", this.clashing.map(clash)],
    );
  }
}
