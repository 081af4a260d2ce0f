// Playing a nonogram, with clues that light up and hints.

/** @import {Place} from "../lib/api.js" */
/** @import {Drag} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Lights} from "./drawing.js" */
/** @import {Nonogram} from "./work.js" */
import { GAP, cellOf, get, includes, mapped, painted, where } from "../lib/cells.js";
import { button } from "../lib/controls.js";
import { box } from "../lib/marks.js";
import { strip } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { UNDECIDED, cluesOf, columnsOf, fileOf, ownInk, startOf } from "./work.js";

export class Play {
  /** @type {Nonogram | undefined} The position for which a hint was asked. */
  #asked;
  /** @type {Map<string, boolean[] | null>} By clue and cells, so that other lines stay lit during a move. */
  #lights = new Map();

  /**
   * @param {Desk<Nonogram>} desk
   * @param {() => boolean} isPlaying
   */
  constructor(desk, isPlaying) {
    this.desk = desk;
    this.call = desk.follow((work) => {
      if (!isPlaying()) return "";
      const files = { "work.xml": fileOf(work, { saved: this.grid }) };
      return { words: ["nonogram", "hint", "work.xml", "--timeout=10"], files };
    });
  }

  get grid() {
    return this.desk.work.progress ?? startOf(this.desk.work);
  }

  /** A player need not cross out the empty cells. */
  get #isSolved() {
    const picture = mapped(this.grid, (x) => (x === UNDECIDED ? GAP : x));
    const own = cluesOf({ ...this.desk.work, picture, clues: null });
    return JSON.stringify(own) === JSON.stringify(cluesOf(this.desk.work));
  }

  /** @type {(first: Cell, ink: string, gesture: object) => Drag} */
  press(first, ink, gesture) {
    const value = get(this.grid, first) === ink ? UNDECIDED : ink;
    const mark = (/** @type {Cell} */ cell) => {
      if (includes(this.desk.work.given, cell)) return;
      this.desk.edit({ progress: painted(this.grid, [cell], value) }, gesture);
    };
    mark(first);
    return mark;
  }

  /** @returns {Lights} */
  lights() {
    const { rows, columns } = cluesOf(this.desk.work);
    const { lit_rows, lit_columns } = this.call.result ?? {};
    const [grid, isSolved] = [this.grid, this.#isSolved];
    const lines = {
      row: { clues: rows, cells: grid, lit: lit_rows },
      column: { clues: columns, cells: columnsOf(grid), lit: lit_columns },
    };
    if (this.#lights.size > 5000) this.#lights.clear();
    return (kind, line) => {
      const { clues, cells, lit } = lines[kind];
      const key = `${clues[line]}|${cells[line].join("")}`;
      if (lit) this.#lights.set(key, lit[line]);
      return isSolved ? clues[line].map(() => true) : this.#lights.get(key);
    };
  }

  get #hint() {
    const { kind, text, cells } = (this.#asked === this.desk.work && this.call.result) || {};
    const decided = /** @type {{cell: Place, is: string}[]} */ (
      /** @type {unknown} */ (cells ?? [])
    );
    return text === undefined ? undefined : { kind, text, decided };
  }

  marks() {
    return (this.#hint?.decided ?? []).map(({ cell }) => box("suggested", [cellOf(cell)], 4));
  }

  verdict() {
    const { work } = this.desk;
    const restart = button("Start again", () => this.desk.edit({ progress: null }), {
      off: !work.progress,
    });
    if (this.#isSolved) return strip("good", "Solved", "Every clue is met.", restart);
    const hint = this.#hint;
    const apply = () => {
      const decide = (hint?.decided ?? []).map(({ cell, is }) => ({
        cell: cellOf(cell),
        ink: ownInk(work, is),
      }));
      this.desk.edit({
        progress: decide.reduce((grid, x) => painted(grid, [x.cell], x.ink), this.grid),
      });
    };
    const left = where(this.grid, (x) => x === UNDECIDED).length;
    return strip(
      hint?.kind === "mistake" ? "bad" : "plain",
      hint ? "Hint" : `${counted(left, "cell")} to decide`,
      hint?.text ??
        (this.call.state === "failed"
          ? this.call.note
          : "A number is struck out once its block is filled in and can lie nowhere else."),
      restart,
      hint?.decided.length
        ? button("Do it", apply, { icon: "yes", class: "primary" })
        : button("Hint", () => (this.#asked = work), { icon: "hint", class: "primary" }),
    );
  }
}
