// How symbols are drawn and named.

/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Form, Lattice, Point} from "../lib/lattice.js" */
import { BLANK, GAP, byCode, get, isSymbol } from "../lib/cells.js";
import { choice } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { CELL, SQUARES } from "../lib/lattice.js";
import { at, marksOn, pathWithin } from "../lib/marks.js";
import { NEW_SYMBOLS } from "./alphabet.js";
import { halvesOf } from "./tiles.js";

/** So many letters of a name fit across a cell. */
const LONGEST_ON_CELL = 8;

/**
 * @typedef {object} Stencil The outline of a cell round its face.
 * @property {Form} form
 * @property {string} d
 * @property {string} [id] Of the path that cuts it out. A square needs none.
 */

/** @type {(lattice: Lattice, cell: Cell) => Stencil} */
function stencilOf(lattice, cell) {
  const [form, [left, top]] = [lattice.formOf(cell), lattice.middle(cell)];
  /** @type {(corner: Point) => Point} */
  const onFace = ([x, y]) => [x - left + CELL / 2, y - top + CELL / 2];
  const id = lattice === SQUARES ? undefined : `${lattice.name}-${cell.join("-")}`;
  return { form, d: pathWithin(lattice.corners(cell).map(onFace)), id };
}

/** The looks of a board's symbols, which are those that it has in print. */
export class Looks {
  /**
   * @param {string[]} symbols
   * @param {Record<string, string>} legend
   */
  constructor(symbols, legend) {
    const isNumbered =
      symbols.every((symbol) => /\d/.test(symbol)) ||
      (symbols.includes("9") && symbols.every((symbol) => NEW_SYMBOLS.includes(symbol)));
    this.order = isNumbered ? NEW_SYMBOLS : [...new Set(symbols)].sort(byCode);
    this.legend = legend;
  }

  /** @param {string} value */
  name(value) {
    if (isSymbol(value)) return this.legend[value] ?? value;
    return value === GAP ? "no cell" : "a cell without a symbol";
  }

  /** @param {string} tile */
  tileName(tile) {
    return halvesOf(tile)
      .map((symbol) => this.name(symbol))
      .join("-");
  }

  /**
   * @param {string} value
   * @param {Stencil} stencil
   */
  #face(value, { form, d, id }) {
    // Dots are enough to show where squares go.
    const dot = h("circle.gap", { cx: CELL / 2, cy: CELL / 2, r: 1.6 });
    if (value === GAP) return [id ? h("path.vacant", { d }) : dot];
    if (value === BLANK) return [h("path.blank", { d })];
    const rank = Math.max(0, this.order.indexOf(value)) % NEW_SYMBOLS.length;
    const ground = `/symbols.svg#symbol-${NEW_SYMBOLS.length + rank}`;
    // A sign or an emoji is its own emblem.
    const isSign = /[^\0-\x7f\p{L}\p{N}]/u.test(value);
    const emblem = h("use", { href: isSign ? ground : `/symbols.svg#symbol-${rank}` });
    // Emblems come on squares, so any other cell is cut from a larger ground.
    const larger = h("use", { href: ground, transform: `translate(${-CELL} ${-CELL}) scale(3)` });
    const [x, y] = isSign ? [CELL / 2, CELL / 2] : form.spots.letter;
    return [
      id ? h("g", { "clip-path": `url(#${id})` }, larger, emblem) : emblem,
      h(isSign ? "text.sign" : "text.letter", { x, y }, value),
    ];
  }

  /**
   * @param {string} value
   * @param {Stencil} stencil
   */
  #caption(value, { form }) {
    const letters = [...(this.legend[value] ?? "")];
    const shown =
      letters.length > LONGEST_ON_CELL ? [...letters.slice(0, LONGEST_ON_CELL - 1), "…"] : letters;
    const [x, y] = form.spots.caption;
    return shown.length > 0 && h("text.caption", { x, y }, shown.join(""));
  }

  /**
   * One symbol or a domino, outside the grid.
   * @param {string[]} symbols
   */
  chip(...symbols) {
    const stencil = stencilOf(SQUARES, [0, 0]);
    const faces = symbols.map((symbol, column) => {
      const caption = symbols.length > 1 && this.#caption(symbol, stencil);
      return at([0, column], {}, this.#face(symbol, stencil), caption);
    });
    const viewBox = `0 0 ${CELL * symbols.length} ${CELL}`;
    return h("svg.chip", { viewBox, "aria-hidden": true }, faces);
  }

  /**
   * @param {Lattice} lattice
   * @param {Cells} cells
   * @param {(cell: Cell) => string} [lookOf]
   */
  board(lattice, cells, lookOf) {
    // The first two positions have every form of cell between them.
    const stencils = [stencilOf(lattice, [0, 0]), stencilOf(lattice, [0, 1])];
    const { at } = marksOn(lattice);
    const faces = lattice.positions(cells).map((cell) => {
      const stencil = stencils[Number(lattice.formOf(cell) !== stencils[0].form)];
      const value = get(cells, cell);
      const content = [this.#face(value, stencil), this.#caption(value, stencil)];
      return at(cell, { class: lookOf?.(cell) }, content);
    });
    return [stencils.map(({ id, d }) => id && h("clipPath", { id }, h("path", { d }))), faces];
  }

  /**
   * @param {string[]} symbols
   * @param {string} chosen
   * @param {(symbol: string) => void} choose
   */
  palette(symbols, chosen, choose) {
    /** @type {(symbol: string) => [string, string, Content]} */
    const option = (symbol) => [
      symbol,
      `Symbol ${this.name(symbol)}`,
      [this.chip(symbol), this.legend[symbol] && h("span", {}, this.legend[symbol])],
    ];
    return choice("Symbol", symbols.map(option), chosen, choose, "tools swatches");
  }
}

/** @type {(symbols: string[], key: string) => string | undefined} */
export const typedSymbol = (symbols, key) =>
  [key, key.toUpperCase()].find((symbol) => symbols.includes(symbol));
