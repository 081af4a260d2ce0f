// Playing a domino puzzle: laying tiles, and hints from the steps of its solution.

/** @import {Result} from "../lib/api.js" */
/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell, Pair} from "../lib/cells.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Puzzle} from "./work.js" */
import { get, includes, isSymbol, nameOf, pairOf, same, touch, where } from "../lib/cells.js";
import { button } from "../lib/controls.js";
import { box, tileOn } from "../lib/marks.js";
import { strip } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { handOf } from "./work.js";

/** @typedef {{headline: string, text: string, wrong?: Pair, lays?: Pair, rulesOut?: Pair[]}} Hint */

/** @type {(pairs: Pair[], pair: Pair) => boolean} */
const has = (pairs, [a, b]) => pairs.some((other) => includes(other, a) && includes(other, b));

export class Play {
  /** @type {Cell | undefined} The first half of the next tile. */
  #chosen;
  /** @type {{about: Puzzle, asked: number, hint: Hint} | undefined} It lapses with the next move. */
  #told;

  /** @param {Desk<Puzzle>} desk */
  constructor(desk) {
    this.desk = desk;
  }

  get #hint() {
    return this.#told?.about === this.desk.work ? this.#told.hint : undefined;
  }

  /** The tiles that are not laid yet. */
  get left() {
    const { cells, laid } = this.desk.work;
    const left = [...handOf(this.desk.work)];
    for (const at of laid.map((pair) => tileOn(cells, pair))) left.splice(left.indexOf(at), 1);
    return left;
  }

  /** @type {Setup["press"]} */
  press = (cell, gesture) => {
    const { cells, laid } = this.desk.work;
    const [first, under] = [this.#chosen, laid.find((pair) => includes(pair, cell))];
    this.#chosen = undefined;
    if (first && touch(first, cell) && !under) return this.#lay([first, cell], gesture);
    if (under) this.desk.edit({ laid: laid.filter((pair) => pair !== under) }, gesture);
    else if (isSymbol(get(cells, cell)) && !(first && same(first, cell))) this.#chosen = cell;
    return (next, from) => {
      if (same(from, cell)) this.#lay([cell, next], gesture);
    };
  };

  /**
   * @param {Pair} pair
   * @param {object} [gesture]
   */
  #lay(pair, gesture) {
    const { cells, laid } = this.desk.work;
    this.#chosen = undefined;
    if (!pair.every((cell) => isSymbol(get(cells, cell)))) return;
    const tile = tileOn(cells, pair);
    const others = laid.filter((other) => !pair.some((cell) => includes(other, cell)));
    const used = others.filter((other) => tileOn(cells, other) === tile).length;
    if (used < handOf(this.desk.work).filter((other) => other === tile).length) {
      return this.desk.edit({ laid: [...others, pair] }, gesture);
    }
    const text = used ? `You have laid ${tile} already.` : `The hand has no tile ${tile}.`;
    this.#told = {
      about: this.desk.work,
      asked: 0,
      hint: { headline: "That tile is not in hand", text },
    };
  }

  /** @param {Result} result */
  #ask(result) {
    const asked = this.#told?.about === this.desk.work ? this.#told.asked : 0;
    const hints = hintsFor(this.desk.work, result);
    this.#told = {
      about: this.desk.work,
      asked: asked + 1,
      hint: hints[Math.min(asked, hints.length - 1)],
    };
  }

  marks() {
    const { wrong, lays, rulesOut = [] } = this.#hint ?? {};
    return [
      this.#chosen && box("place", [this.#chosen], 2),
      wrong && box("wrong", wrong, 2),
      lays && box("suggested", lays, 2),
      rulesOut.map((pair) => box("wrong", pair, 9)),
    ];
  }

  verdict() {
    const { cells, laid } = this.desk.work;
    const [hint, { result }] = [this.#hint, this.desk.live];
    const restart = button("Start again", () => this.desk.edit({ laid: [] }), {
      off: !laid.length,
    });
    if (laid.length && !this.left.length && 2 * laid.length === where(cells).length) {
      return strip("good", "Solved", "Every tile is laid, and every cell is covered.", restart);
    }
    const lays = hint?.lays;
    return strip(
      hint?.wrong ? "bad" : "plain",
      hint?.headline ?? `${counted(this.left.length, "tile")} to lay`,
      hint?.text ?? "Lay each tile of the hand on two cells with its symbols.",
      lays ? button("Lay it", () => this.#lay(lays)) : restart,
      button(hint?.rulesOut ? "Next hint" : "Hint", () => result && this.#ask(result), {
        icon: "hint",
        class: "primary",
        off: !result?.covers,
      }),
    );
  }
}

/**
 * The deductions that lead to the next tile, or else what stands in their way.
 * @param {Puzzle} puzzle
 * @param {Result} result
 * @returns {Hint[]}
 */
function hintsFor({ cells, laid }, { verdict, covers = [], steps = [] }) {
  if (!covers.length) return [{ headline: "No hint", text: "This puzzle has no solution." }];
  const solutions = covers.map((cover) => cover.map(pairOf));
  const solution = solutions.find((x) => laid.every((pair) => has(x, pair))) ?? solutions[0];
  const wrong = laid.find((pair) => !has(solution, pair));
  if (wrong) {
    const which =
      verdict === "unique" ? "the solution" : "the solution that was found; there are others";
    const text = `The tile ${tileOn(cells, wrong)} at ${nameOf(wrong[0])} is not in ${which}.`;
    return [{ headline: "Take a tile back", text, wrong }];
  }
  /** @type {Hint[]} */
  const hints = [];
  const isOpen = (/** @type {Pair} */ pair) => !pair.some((cell) => includes(laid.flat(), cell));
  for (const { text, lays, rules_out } of steps) {
    const [next, rulesOut] = [lays.map(pairOf).find(isOpen), rules_out.map(pairOf).filter(isOpen)];
    if (next) return [...hints, { headline: "Hint", text, lays: next }];
    // What was ruled out before a tile that is laid already, the player has seen for themselves.
    if (lays.length) hints.length = 0;
    else if (rulesOut.length) hints.push({ headline: "Hint", text, rulesOut });
  }
  const text = "No named rule gets further here. This tile is part of a solution.";
  return [{ headline: "Hint", text, lays: solution.find(isOpen) }];
}
