// Placing a drawing on a canvas. No move here turns a triangle over, or a hexagon out of its column.

/** @import {Cell, Cells} from "./cells.js" */
/** @import {Lattice, Point} from "./lattice.js" */
import { GAP, boundsOf, built, get, minus, plus, shifted, sizeOf, where } from "./cells.js";
import { meanOf, nearest } from "./lattice.js";

/** @typedef {{size: Cell, shift: Cell}} Placing A canvas, and how far a drawing moves onto it. */

/** @type {(cells: Cells, placing: Placing) => Cells} */
export const placed = (cells, { size, shift }) => shifted(cells, size, shift);

/**
 * An answer may have its hexagons in the odd positions. It then gains a column on the left.
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @returns {Placing}
 */
export function aligning(lattice, cells) {
  /** @type {Cell} */
  const shift = [0, where(cells).every((cell) => lattice.has(cell)) ? 0 : 1];
  return { size: plus(sizeOf(cells), shift), shift };
}

/** @type {(lattice: Lattice, cells: Cells) => Cells} It may keep one empty column on the left. */
export function trimmed(lattice, cells) {
  const [corner, size] = boundsOf(where(cells));
  /** @type {Cell} */
  const spare = [0, lattice.allows(corner) ? 0 : 1];
  return shifted(cells, plus(size, spare), minus(spare, corner));
}

/**
 * What belongs in the middle of the canvas, so that the symmetry brush goes on with the drawing.
 * It is the middle of the drawing's rectangle, unless a third of a turn leaves the drawing as it is.
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @returns {Point} In columns and rows, from the middle of the first position.
 */
function focusOf(lattice, cells) {
  const [list, third] = [where(cells), lattice.symmetries.c3];
  const pivot = meanOf(list.map((cell) => lattice.middle(cell)));
  const keepsImages = (/** @type {Cell} */ cell) =>
    lattice.images(cell, third, pivot).every((image) => get(cells, image) !== GAP);
  if (third && list.length && list.every(keepsImages)) {
    const [[width, height], [across, down]] = [lattice.extent([1, 1]), lattice.pitch];
    return [(pivot[0] - width / 2) / across, (pivot[1] - height / 2) / down];
  }
  const [[top, left], [height, width]] = boundsOf(list);
  return [left + (width - 1) / 2, top + (height - 1) / 2];
}

/**
 * How to move a drawing into the middle of a canvas, which grows if it would be cut.
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @param {Cell} wanted
 * @returns {Placing}
 */
export function centring(lattice, cells, wanted) {
  const [corner, extent] = boundsOf(where(cells));
  /** @type {Cell} */
  const size = [Math.max(wanted[0], extent[0]), Math.max(wanted[1], extent[1])];
  const corners = where(built(plus(minus(size, extent), [1, 1]), () => ""));
  const shifts = corners.map((to) => minus(to, corner)).filter((shift) => lattice.allows(shift));
  if (!shifts.length) return centring(lattice, cells, plus(size, [0, 1]));
  const [x, y] = focusOf(lattice, cells);
  /** @type {(shift: Cell) => Point} */
  const offCentre = ([down, right]) => [
    (x + right - (size[1] - 1) / 2) * lattice.pitch[0],
    (y + down - (size[0] - 1) / 2) * lattice.pitch[1],
  ];
  return { size, shift: nearest(shifts, [0, 0], offCentre) };
}

/**
 * How to give a drawing room for a cell on every side, on a canvas of at least this size.
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @param {Cell} least
 * @returns {Placing}
 */
export function framing(lattice, cells, least) {
  const [corner, extent] = boundsOf(where(cells));
  const [focus, room] = [focusOf(lattice, cells).reverse(), [1, lattice.stride]];
  const [top, left] = focus.map((at, axis) => {
    const reach = Math.max(at - corner[axis], corner[axis] + extent[axis] - 1 - at) + room[axis];
    return Math.ceil(Math.max(reach, (least[axis] - 1) / 2) - at - 1e-6);
  });
  /** @type {Cell} */
  const shift = [top, lattice.allows([top, left]) ? left : left + 1];
  // As much room after the focus as before it keeps the drawing's axes on those of the canvas.
  const [height, width] = focus.map((at, axis) => Math.round(2 * (at + shift[axis])) + 1);
  return { size: [height, width], shift };
}

/** @type {(lattice: Lattice, cells: Cells, least: Cell) => Cells} For an answer or a file. */
export function framed(lattice, cells, least) {
  const aligned = placed(cells, aligning(lattice, cells));
  return placed(aligned, framing(lattice, aligned, least));
}

/**
 * The drawing in cells of another shape. Each row keeps its cells, in their order.
 * @param {Lattice} from
 * @param {Lattice} to
 * @param {Cells} cells
 * @param {Cell} least The size of the canvas.
 * @returns {{cells: Cells, moved: (cell: Cell) => Cell}}
 */
export function recast(from, to, cells, least) {
  /** @type {(cell: Cell) => Cell} */
  const spaced = ([row, column]) => [
    row,
    Math.floor(column / from.stride) * to.stride + (row % to.stride),
  ];
  const [height, width] = sizeOf(cells);
  const drawing = built([height, width * to.stride], () => GAP);
  for (const cell of where(cells)) {
    const [row, column] = spaced(cell);
    drawing[row][column] = get(cells, cell);
  }
  const placing = (where(cells).length ? framing : centring)(to, drawing, least);
  return { cells: placed(drawing, placing), moved: (cell) => plus(spaced(cell), placing.shift) };
}
