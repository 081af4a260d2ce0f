// What is drawn on a grid. Every mark has a shape of its own, so none rests on colour.

/** @import {Cell, Cells, Pair} from "./cells.js" */
/** @import {Content, Props, Tag} from "./dom.js" */
/** @import {Icon} from "./icons.js" */
import { CELL, wayOf } from "./canvas.js";
import { BLANK, GAP, WAYS, boundsOf, byCode, get, isSymbol, sizeOf, where } from "./cells.js";
import { h } from "./dom.js";
import { pathOf } from "./icons.js";

export const NEW_SYMBOLS = [..."0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"];

/**
 * @param {Cell} cell
 * @param {Props} props
 * @param {Content[]} content
 */
export const at = ([row, column], props, ...content) =>
  h("g", { transform: `translate(${column * CELL} ${row * CELL})`, ...props }, ...content);

/**
 * The rectangle round some cells, less a margin.
 * @param {string} look
 * @param {Cell[]} cells
 */
export function box(look, cells, margin = 1, rx = 6) {
  const [[row, column], [height, width]] = boundsOf(cells);
  const [x, y] = [column * CELL + margin, row * CELL + margin];
  const size = { width: width * CELL - 2 * margin, height: height * CELL - 2 * margin };
  return h("rect", { class: look, x, y, ...size, rx });
}

/**
 * A small sign in the top right corner of a cell.
 * @param {Icon} name
 * @param {Cell} cell
 */
export const badge = (name, cell, look = "") =>
  at(
    cell,
    { class: `badge ${look}` },
    h("circle", { cx: 33, cy: 7, r: 6.5 }),
    h("path", { d: pathOf(name), transform: "translate(28 2) scale(.5)" }),
  );

/** @type {(cell: Cell) => Content} */
export const clash = (cell) => h("g.clash", {}, box("", [cell], 2), badge("alert", cell, "bad"));

/** @type {(size: Cell) => Content} The numbers by which messages name rows and columns. */
export function rulers([height, width]) {
  const number = (/** @type {number} */ n, /** @type {number} */ x, /** @type {number} */ y) =>
    h("text.ruler", { x, y }, n + 1);
  return [
    Array.from({ length: height }, (_, row) => number(row, -12, (row + 0.5) * CELL)),
    Array.from({ length: width }, (_, column) => number(column, (column + 0.5) * CELL, -10)),
  ];
}

/** The looks of a board's symbols, which are those that it has in print. */
export class Looks {
  /**
   * @param {string[]} symbols
   * @param {Record<string, string>} legend
   */
  constructor(symbols, legend) {
    const isNumbered =
      symbols.every((x) => /\d/.test(x)) ||
      (symbols.includes("9") && symbols.every((x) => NEW_SYMBOLS.includes(x)));
    this.order = isNumbered ? NEW_SYMBOLS : [...new Set(symbols)].sort(byCode);
    this.legend = legend;
  }

  /** @param {string} value */
  name(value) {
    if (isSymbol(value)) return this.legend[value] ?? value;
    return value === GAP ? "no cell" : "a cell without a symbol";
  }

  /** @param {string} value */
  face(value) {
    if (value === GAP) return [h("circle.gap", { cx: CELL / 2, cy: CELL / 2, r: 1.6 })];
    if (value === BLANK) return [box("blank", [[0, 0]])];
    const rank = Math.max(0, this.order.indexOf(value)) % NEW_SYMBOLS.length;
    if (/[^\0-\x7f\p{L}\p{N}]/u.test(value)) {
      // A sign or an emoji is its own emblem.
      const ground = h("use", { href: `/symbols.svg#symbol-${NEW_SYMBOLS.length + rank}` });
      return [ground, h("text.sign", { x: CELL / 2, y: CELL / 2 }, value)];
    }
    const emblem = h("use", { href: `/symbols.svg#symbol-${rank}` });
    return [emblem, h("text.letter", { x: 4, y: 10.5 }, value)];
  }

  /**
   * One symbol or a domino, outside the grid.
   * @param {string[]} symbols
   */
  chip(...symbols) {
    const faces = symbols.map((symbol, column) => at([0, column], {}, this.face(symbol)));
    const viewBox = `0 0 ${CELL * symbols.length} ${CELL}`;
    return h("svg.chip", { viewBox, "aria-hidden": true }, faces);
  }

  /**
   * @param {Cells} cells
   * @param {(cell: Cell) => string} [lookOf]
   */
  board(cells, lookOf) {
    const all = sizeOf(cells)[0] ? where(cells, () => true) : [];
    return all.map((cell) => at(cell, { class: lookOf?.(cell) }, this.face(get(cells, cell))));
  }
}

/** @type {(cells: Cells, pair: Pair) => string} Such as "0-1". */
export const tileOn = (cells, pair) => tileOf(pair.map((cell) => get(cells, cell)));

/** @type {(symbols: string[]) => string} */
export const tileOf = (symbols) => [...symbols].sort(byCode).join("-");

/** @type {(tile: string) => string[]} A symbol may be a dash itself. */
export const halvesOf = (tile) => [[...tile][0], [...tile][2]];

/** @type {(symbols: string[]) => string[]} */
export const fullSet = (symbols) =>
  symbols.flatMap((a, first) => symbols.slice(first).map((b) => tileOf([a, b])));

/**
 * A table is one stop for the Tab key, and the arrows move within it.
 * @param {KeyboardEvent} event
 */
function moveInTable(event) {
  const [way, here] = [WAYS[wayOf(event)], /** @type {Element} */ (event.target).closest("td")];
  if (!way || !here) return;
  event.preventDefault();
  const { rows } = /** @type {HTMLTableElement} */ (event.currentTarget);
  const row = rows[(here.closest("tr")?.rowIndex ?? 0) + way[0]];
  row?.cells[here.cellIndex + way[1]]?.querySelector("button")?.focus();
}

/**
 * A triangle with an entry for each domino of the set.
 * @param {string} label
 * @param {string[]} symbols
 * @param {Looks} looks
 * @param {(tile: string, name: string) => Tag} entryOf
 */
export function triangle(label, symbols, looks, entryOf) {
  const head = (/** @type {string} */ symbol, /** @type {string} */ scope) =>
    h(
      "th",
      { scope, title: looks.name(symbol), "aria-label": looks.name(symbol) },
      looks.chip(symbol),
    );
  const rows = symbols.map((a, last) => {
    const entries = symbols.slice(0, last + 1).map((b) => {
      const name = `${looks.name(b)}-${looks.name(a)}`;
      const entry = entryOf(tileOf([a, b]), name);
      return h("td", {}, { ...entry, props: { ...entry.props, tabindex: last ? -1 : 0 } });
    });
    return h("tr", {}, head(a, "row"), entries);
  });
  const foot = h(
    "tr",
    {},
    h("td"),
    symbols.map((symbol) => head(symbol, "col")),
  );
  return h(
    "div.triangle",
    {},
    h("table", { "aria-label": label, onkeydown: moveInTable }, h("tbody", {}, rows, foot)),
  );
}
