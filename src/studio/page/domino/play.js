// Playing a domino puzzle.

/** @import {Drag} from "../lib/canvas.js" */
/** @import {Cell, Pair} from "../lib/cells.js" */
/** @import {Looks} from "../symbols/looks.js" */
/** @import {Hint} from "./hints.js" */
/** @import {DominoDesk} from "./work.js" */
import { get, includes, isSymbol, same, where } from "../lib/cells.js";
import { button } from "../lib/controls.js";
import { latticeOf } from "../lib/lattice.js";
import { marksOn } from "../lib/marks.js";
import { obstacle, progress, strip } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { tileOn } from "../symbols/tiles.js";
import { hintsFor } from "./hints.js";
import { handOf } from "./work.js";

export class Play {
  /** @type {Cell | undefined} The first half of the next tile. */
  #chosen;
  /** @type {{revision: number, hints: number, refusal?: Hint} | undefined} It lapses with the next move. */
  #asked;

  /**
   * @param {DominoDesk} desk
   * @param {() => Looks} looks
   */
  constructor(desk, looks) {
    this.desk = desk;
    this.looks = looks;
  }

  get #request() {
    return this.#asked?.revision === this.desk.revision ? this.#asked : undefined;
  }

  /** @returns {Hint | undefined} */
  get #hint() {
    const [request, { result, state, note }] = [this.#request, this.desk.live];
    if (!request || request.refusal) return request?.refusal;
    if (!result) return state === "idle" ? { headline: "No hint", text: note } : undefined;
    return hintsFor(this.desk.work, result, this.looks()).slice(0, request.hints).at(-1);
  }

  /** The tiles that are not laid yet. */
  get left() {
    const { cells, laid } = this.desk.work;
    const left = [...handOf(this.desk.work)];
    for (const tile of laid.map((pair) => tileOn(cells, pair))) {
      if (left.includes(tile)) left.splice(left.indexOf(tile), 1);
    }
    return left;
  }

  /** @type {(cell: Cell, gesture: object) => Drag | void} */
  press(cell, gesture) {
    const { cells, laid } = this.desk.work;
    const [first, under] = [this.#chosen, laid.find((pair) => includes(pair, cell))];
    this.#chosen = undefined;
    const touches = first && latticeOf(this.desk.work).touch(first, cell);
    if (touches && !under) return this.#lay([first, cell], gesture);
    if (under) this.desk.edit({ laid: laid.filter((pair) => pair !== under) }, gesture);
    else if (isSymbol(get(cells, cell)) && !(first && same(first, cell))) this.#chosen = cell;
    return (next, from) => {
      // The triangle above or below may share only a corner.
      if (same(from, cell) && latticeOf(this.desk.work).touch(cell, next))
        this.#lay([cell, next], gesture);
    };
  }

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
    const name = this.looks().tileName(tile);
    const text = used ? `You have laid ${name} already.` : `The hand has no tile ${name}.`;
    const refusal = { headline: "That tile is not in hand", text };
    this.#asked = { revision: this.desk.revision, hints: 0, refusal };
  }

  #askForHint() {
    const { live, revision } = this.desk;
    this.#asked = { revision, hints: live.result ? (this.#request?.hints ?? 0) + 1 : 1 };
    if (live.result?.verdict === "unknown" && live.isHurried) live.tryForLonger();
    else if (live.state === "failed" || live.state === "cancelled") live.repeat();
  }

  marks() {
    const { outline } = marksOn(latticeOf(this.desk.work));
    const { wrong, lays, rulesOut = [] } = this.#hint ?? {};
    return [
      this.desk.work.laid.map((pair) => outline("tile laid", pair, 1.5)),
      this.#chosen && outline("place", [this.#chosen], 2),
      wrong && outline("wrong", wrong, 2),
      lays && outline("suggested", lays, 2),
      rulesOut.map((pair) => outline("wrong", pair, 9)),
    ];
  }

  verdict() {
    const { desk } = this;
    const { cells, laid } = desk.work;
    if (laid.length && !this.left.length && 2 * laid.length === where(cells).length) {
      return strip("good", "Solved", "Every tile is laid, and every cell is covered.");
    }
    const hint = this.#hint;
    // Tiles can be laid without the server, so only a player who wants a hint waits for it.
    if (this.#request && !hint) return obstacle(desk, desk.live) ?? progress(desk.live);
    const lays = hint?.lays;
    return strip(
      hint?.wrong ? "bad" : "plain",
      hint?.headline ?? `${counted(this.left.length, "tile")} to lay`,
      hint?.text ?? "Lay each tile of the hand on two cells with its symbols.",
      button("Lay it", () => lays && this.#lay(lays), { icon: "yes", off: !lays }),
      button("Hint", () => this.#askForHint(), { icon: "hint", class: "primary" }),
    );
  }
}
