// Rectangles of characters, as in a board file. Rows and columns count from 0 here.

/** @import {Place} from "./results.js" */

/**
 * @typedef {string[][]} Cells
 * @typedef {[number, number]} Cell
 * @typedef {[Cell, Cell]} Pair
 */

export const GAP = ".";
export const BLANK = "#";
/** @type {Record<string, Cell>} */
export const WAYS = { up: [-1, 0], left: [0, -1], right: [0, 1], down: [1, 0] };

/** @type {(place: Place) => Cell} */
export const cellOf = ([row, column]) => [row - 1, column - 1];

/** @type {(places: [Place, Place]) => Pair} */
export const pairOf = ([a, b]) => [cellOf(a), cellOf(b)];

/** @type {(a: Cell, b: Cell) => Cell} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];

/** @type {(a: Cell, b: Cell) => Cell} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];

/** @type {(a: Cell, b: Cell) => boolean} */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @type {(list: Cell[], cell: Cell) => boolean} */
export const includes = (list, cell) => list.some((other) => same(other, cell));

/** @type {(cell: Cell, size: Cell) => boolean} */
export const isWithin = ([row, column], [height, width]) =>
  row >= 0 && column >= 0 && row < height && column < width;

/** @type {(cell: Cell) => string} */
export const nameOf = ([row, column]) => `row ${row + 1}, column ${column + 1}`;

/** @type {(rows: string[]) => Cells} */
export const cellsOf = (rows) => rows.map((row) => [...row]);

/** @type {(cells: Cells) => Cell} The height and the width. */
export const sizeOf = (cells) => [cells.length, cells[0]?.length ?? 0];

/** @type {(cells: Cells, cell: Cell) => string} */
export const get = (cells, [row, column]) => cells[row]?.[column] ?? GAP;

/** @type {(size: Cell, valueOf: (cell: Cell) => string) => Cells} */
export const built = ([height, width], valueOf) =>
  Array.from({ length: height }, (_, row) =>
    Array.from({ length: width }, (_, column) => valueOf([row, column])),
  );

/** @type {(cells: Cells, change: (value: string, cell: Cell) => string) => Cells} */
export const mapped = (cells, change) =>
  built(sizeOf(cells), (cell) => change(get(cells, cell), cell));

/** @type {(cells: Cells, places: Cell[], value: string) => Cells} */
export const painted = (cells, places, value) =>
  cells.map((line, row) =>
    places.some((place) => place[0] === row)
      ? line.map((old, column) => (includes(places, [row, column]) ? value : old))
      : line,
  );

/** @type {(cells: Cells, test?: (value: string) => boolean) => Cell[]} */
export const where = (cells, test = (value) => value !== GAP) =>
  cells.flatMap((line, row) =>
    line.flatMap((value, column) => (test(value) ? [/** @type {Cell} */ ([row, column])] : [])),
  );

/** @type {(value: string) => boolean} */
export const isSymbol = (value) => value !== GAP && value !== BLANK;

/** @type {(cells: Cells) => string[]} */
export const symbolsOf = (cells) => [...new Set(cells.flat())].filter(isSymbol).sort(byCode);

/** @type {(a: string, b: string) => number} The order that the server has for symbols. */
export const byCode = (a, b) => (a.codePointAt(0) ?? 0) - (b.codePointAt(0) ?? 0);

/**
 * The top left corner and the size of the rectangle round some cells.
 * @param {Cell[]} list
 * @returns {[Cell, Cell]}
 */
export function boundsOf(list) {
  if (!list.length)
    return [
      [0, 0],
      [1, 1],
    ];
  const [low, high] = [Math.min, Math.max].map((pick) =>
    list.reduce((a, b) => [pick(a[0], b[0]), pick(a[1], b[1])]),
  );
  return [low, plus(minus(high, low), [1, 1])];
}

/** @type {(cells: Cells, size: Cell, shift: Cell) => Cells} */
export const shifted = (cells, size, shift) =>
  built(size, (cell) => get(cells, minus(cell, shift)));
