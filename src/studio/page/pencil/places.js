// The places of a rectangle of squares: cells, pairs and edges, in the order of a `given` picture.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Point} from "../lib/lattice.js" */
import { WAYS, built, includes, isWithin, nameOf, plus, where } from "../lib/cells.js";
import { CELL, SQUARES, meanOf } from "../lib/lattice.js";

/** @typedef {Cell[]} Place The cells that it is made of or lies between, some perhaps off the board. */

/** @type {(place: Place) => string} It is the same in whatever order the cells come. */
export const keyOf = (place) => place.map(String).sort().join(" ");

/** @type {(size: Cell) => Cell[]} */
const cellsIn = (size) => where(built(size, () => ""));

/** @type {(size: Cell) => Place[]} In the reading order of their middles. */
function edgesIn([height, width]) {
  /** @type {(row: number, length: number, way: Cell) => Place[]} */
  const line = (row, length, way) =>
    Array.from({ length }, (_, column) => [plus([row, column], way), [row, column]]);
  return Array.from({ length: height + 1 }, (_, row) => [
    ...line(row, width, WAYS.up),
    ...line(row, row < height ? width + 1 : 0, WAYS.left),
  ]).flat();
}

/**
 * @param {string} setting As `puzzle genres` names it.
 * @param {Cell} size
 * @returns {Place[] | undefined} Only the server knows any other places.
 */
export function placesOf(setting, size) {
  const cells = cellsIn(size);
  if (setting === "cell") return cells.map((cell) => [cell]);
  if (setting === "board") return [cells];
  if (setting === "edge") return edgesIn(size);
  if (setting !== "pair") return;
  const pairs = cells.flatMap((cell) =>
    [WAYS.right, WAYS.down].map((to) => [cell, plus(cell, to)]),
  );
  return pairs.filter(([, next]) => isWithin(next, size));
}

/** @type {(cell: Cell) => Point} */
export const middleOf = ([row, column]) => [(column + 0.5) * CELL, (row + 0.5) * CELL];

/** @type {(place: Place) => Point} */
export const centreOf = (place) => meanOf(place.map(middleOf));

/** @type {(pair: Place) => [Point, Point]} The ends of the side that two cells share. */
export function endsOf(pair) {
  const [[x, y], half] = [centreOf(pair), CELL / 2];
  const [across, down] = pair[0][0] === pair[1][0] ? [0, half] : [half, 0];
  return [
    [x - across, y - down],
    [x + across, y + down],
  ];
}

/** @type {(area: Place) => Place[]} Each side as the cell inside and the cell outside. */
export const sidesRound = (area) =>
  area
    .flatMap((cell) => SQUARES.neighbours(cell).map((other) => [cell, other]))
    .filter(([, other]) => !includes(area, other));

/** @type {(from: Cell, to: Cell) => Place} The edge that joins two corners. */
export function edgeBetween(from, to) {
  /** @type {Cell} */
  const after = [Math.min(from[0], to[0]), Math.min(from[1], to[1])];
  return [plus(after, from[0] === to[0] ? WAYS.up : WAYS.left), after];
}

/** @type {(point: Point) => Place | undefined} None is near the middle of a cell, or near a corner. */
export function sideNear([x, y]) {
  /** @type {Cell} */
  const cell = [Math.floor(y / CELL), Math.floor(x / CELL)];
  const [down, across] = [y / CELL - cell[0] - 0.5, x / CELL - cell[1] - 0.5];
  const lead = Math.abs(down) - Math.abs(across);
  if (Math.abs(lead) < 0.15) return;
  return [cell, plus(cell, lead > 0 ? [Math.sign(down), 0] : [0, Math.sign(across)])];
}

/**
 * The parts into which walls divide the board, in the reading order of their first cells.
 * @param {Cell} size
 * @param {(pair: Place) => boolean} isWall
 * @returns {Place[]}
 */
export function areasWithin(size, isWall) {
  const reached = new Set();
  const reach = (/** @type {Cell} */ cell) => !reached.has(String(cell)) && reached.add(`${cell}`);
  return cellsIn(size).flatMap((first) => {
    if (!reach(first)) return [];
    const area = [first];
    for (const cell of area) {
      const beside = SQUARES.neighbours(cell).filter((next) => isWithin(next, size));
      area.push(...beside.filter((next) => !isWall([cell, next]) && reach(next)));
    }
    return [area];
  });
}

/**
 * For a canvas on which the pointer goes from corner to corner. A corner has the row and column of
 * the cell below and to the right of it, so there is one more of each.
 * @type {typeof SQUARES}
 */
export const CORNERS = Object.create(SQUARES, {
  isUsual: { value: true },
  has: { value: () => true },
  formOf: { value: () => SQUARES.formOf([0, 0]) },
  corners: { value: (/** @type {Cell} */ corner) => SQUARES.corners(plus(corner, [-0.5, -0.5])) },
  extent: { value: (/** @type {Cell} */ size) => SQUARES.extent(plus(size, [-1, -1])) },
  cellAt: { value: (/** @type {Point} */ [x, y]) => [Math.round(y / CELL), Math.round(x / CELL)] },
  nameOf: { value: (/** @type {Cell} */ corner) => `top left corner of ${nameOf(corner)}` },
});
