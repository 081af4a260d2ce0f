// Squares, hexagons and triangles: which cells touch, where they are drawn, and how they turn.
//
// A cell is known by its row and column in a board file. The position at the top left is even.
// Triangles in even positions point up. A file may have its hexagons in the odd positions, but a
// canvas always has them in the even ones.

/** @import {Cell, Cells, Pair} from "./cells.js" */
import { GAP, WAYS, get, includes, isWithin, nameOf, plus, same, where } from "./cells.js";

/** The side of a square in a drawing, and of the face that shows a symbol on any cell. */
export const CELL = 40;

/**
 * @typedef {[number, number]} Point The x and y in a drawing.
 *
 * @typedef {object} Form The shape of one cell.
 * @property {Point[]} corners Clockwise, in columns and rows.
 * @property {Cell[]} steps For each corner, the step across the side that starts there.
 * @property {Record<"letter" | "badge" | "caption", Point>} spots Where the face has room for each.
 * @property {string} [pointing]
 *
 * @typedef {object} Symmetry
 * @property {string} name
 * @property {number} order How many equal turns make a whole one.
 * @property {number} [axis] The angle of one mirror, in degrees clockwise from level.
 * @property {string} [flag] Its word for `--symmetry`, if it shares that with another.
 */

// prettier-ignore
/** @type {Record<string, Form>} */
const FORMS = {
  square: {
    corners: [[1, 0], [1, 1], [0, 1], [0, 0]],
    steps: [[0, 1], [1, 0], [0, -1], [-1, 0]],
    spots: { letter: [4, 10.5], badge: [33, 7], caption: [20, 34] },
  },
  hexagon: {
    corners: [[1, 0], [2, 1 / 3], [2, 1], [1, 4 / 3], [0, 1], [0, 1 / 3]],
    steps: [[-1, 1], [0, 2], [1, 1], [1, -1], [0, -2], [-1, -1]],
    spots: { letter: [4, 15], badge: [34, 9], caption: [20, 33] },
  },
  up: {
    corners: [[1, 0], [2, 1], [0, 1]],
    steps: [[0, 1], [1, 0], [0, -1]],
    spots: { letter: [17.5, 3], badge: [38, 26], caption: [20, 34] },
    pointing: "up",
  },
  down: {
    corners: [[0, 0], [2, 0], [1, 1]],
    steps: [[-1, 0], [0, 1], [0, -1]],
    spots: { letter: [17.5, 43], badge: [38, 14], caption: [20, 6] },
    pointing: "down",
  },
};

/** @type {Record<string, Symmetry>} */
const IN_QUARTERS = {
  none: { name: "None", order: 1 },
  mirror: { name: "Mirror", order: 1, axis: 90 },
  diagonal: { name: "Diagonal", order: 1, axis: 45 },
  rot2: { name: "Half turn", order: 2 },
  d2: { name: "Both mirrors", order: 2, axis: 90 },
  c4: { name: "Quarter turn", order: 4 },
  d4: { name: "Full", order: 4, axis: 90 },
};

/** @type {Record<string, Symmetry>} No turn makes an upright mirror level, so there are both. */
const IN_SIXTHS = {
  none: IN_QUARTERS.none,
  mirror: IN_QUARTERS.mirror,
  "mirror-level": { name: "Level mirror", order: 1, axis: 0, flag: "mirror" },
  rot2: IN_QUARTERS.rot2,
  d2: IN_QUARTERS.d2,
  c3: { name: "Third turn", order: 3 },
  d3: { name: "Three mirrors", order: 3, axis: 90 },
  "d3-level": { name: "Three, one level", order: 3, axis: 0, flag: "d3" },
  c6: { name: "Sixth turn", order: 6 },
  d6: { name: "Full", order: 6, axis: 90 },
};

export class Lattice {
  #forms;

  /**
   * @param {string} name The word that files, flags and JSON use.
   * @param {string} plural What its cells are called.
   * @param {[Form, Form | undefined]} forms Of the cells in even and in odd positions.
   * @param {Point} pitch From one column to the next, and from one row to the next.
   * @param {Record<string, Symmetry>} symmetries The fullest comes last.
   */
  constructor(name, plural, forms, pitch, symmetries) {
    this.name = name;
    this.plural = plural;
    this.#forms = forms;
    this.pitch = pitch;
    this.symmetries = symmetries;
    /** The columns from one cell of a row to the next. */
    this.stride = forms[1] ? 1 : 2;
  }

  /** Files and commands take cells for squares unless they are told otherwise. */
  get isUsual() {
    return this === SQUARES;
  }

  /** The flags for a command that has no board to tell it the lattice. */
  get flags() {
    return this.isUsual ? [] : [`--lattice=${this.name}`];
  }

  /** @param {Cell} cell */
  formOf(cell) {
    return this.#forms[parityOf(cell)] ?? this.#forms[0];
  }

  /** @param {Cell} position Whether a cell can stand there. */
  has(position) {
    return this.#forms[parityOf(position)] !== undefined;
  }

  /** @param {Cell} shift Whether it takes every cell to one of the same form. */
  allows(shift) {
    return this.#forms[parityOf(shift)] === this.#forms[0];
  }

  /** @type {(cells: Cells) => Cell[]} Every position of a canvas in which a cell can stand. */
  positions(cells) {
    return where(cells, () => true).filter((position) => this.has(position));
  }

  /** @param {Cell} cell */
  neighbours(cell) {
    return this.formOf(cell).steps.map((step) => plus(cell, step));
  }

  /** @type {(a: Cell, b: Cell) => boolean} */
  touch(a, b) {
    return includes(this.neighbours(a), b);
  }

  /** @type {(cells: Cells) => Pair[]} Every two cells that share a side. */
  pairsOf(cells) {
    return where(cells).flatMap((cell) =>
      this.neighbours(cell)
        .filter((next) => (next[0] - cell[0] || next[1] - cell[1]) > 0 && get(cells, next) !== GAP)
        .map((next) => /** @type {Pair} */ ([cell, next])),
    );
  }

  /** @param {Cell} cell */
  nameOf(cell) {
    const { pointing } = this.formOf(cell);
    return nameOf(cell) + (pointing ? `, pointing ${pointing}` : "");
  }

  /** @type {(cell: Cell) => Point[]} */
  corners(cell) {
    const [[row, column], [across, down]] = [cell, this.pitch];
    return this.formOf(cell).corners.map(([x, y]) => [(column + x) * across, (row + y) * down]);
  }

  /** @param {Cell} cell */
  middle(cell) {
    return meanOf(this.corners(cell));
  }

  /** @type {(size: Cell) => Point} The width and the height of a canvas in a drawing. */
  extent([height, width]) {
    const corners = this.corners([height - 1, width - 1]);
    return [Math.max(...corners.map(([x]) => x)), Math.max(...corners.map(([, y]) => y))];
  }

  /** @type {(cells: Cell[]) => Point[]} The corners round one cell, or round two that touch. */
  rim(cells) {
    const sides = cells.flatMap((cell) => {
      const corners = this.corners(cell);
      return this.neighbours(cell).flatMap((other, at) =>
        includes(cells, other) ? [] : [[corners[at], corners[(at + 1) % corners.length]]],
      );
    });
    let side = sides[0];
    return sides.map(() => (side = nearest(sides, side[1], ([start]) => start))[0]);
  }

  /** @type {(point: Point) => Cell} A point is in the cell with the nearest middle. */
  cellAt(point) {
    const [column, row] = point.map((length, axis) => Math.floor(length / this.pitch[axis]));
    /** @type {Cell[]} */
    const around = [row, row - 1].flatMap((line) => [
      [line, column],
      [line, column - 1],
    ]);
    const cells = around.filter((position) => this.has(position));
    return nearest(cells, point, (cell) => this.middle(cell));
  }

  /** @type {(position: Cell, size: Cell) => Cell} The nearest cell on a canvas. */
  clamped(position, size) {
    const [row, column] = position.map((at, axis) => Math.max(0, Math.min(at, size[axis] - 1)));
    return [row, this.has([row, column]) ? column : Math.abs(column - 1)];
  }

  /** @type {(from: Cell, to: Cell) => Cell[]} The cells after `from`, each beside the last. */
  route(from, to) {
    const [cells, goal] = [[from], this.middle(to)];
    while (!same(cells[0], to)) {
      cells.unshift(nearest(this.neighbours(cells[0]), goal, (cell) => this.middle(cell)));
    }
    return cells.reverse().slice(1);
  }

  /**
   * Where an arrow key leads. Up and down zigzag among hexagons, so that each undoes the other.
   * @param {Cell} cell
   * @param {string} way
   * @param {Cell} size
   * @returns {Cell}
   */
  stepped(cell, way, size) {
    const [down, right] = WAYS[way];
    const ahead = plus(cell, [down, right * this.stride]);
    const aside = cell[0] % 2 ? -1 : 1;
    const choices = [ahead, plus(ahead, [0, aside]), plus(ahead, [0, -aside])];
    return choices.find((next) => this.has(next) && isWithin(next, size)) ?? cell;
  }

  /**
   * The cell itself, and where each other turn and mirror of a symmetry takes it.
   * @param {Cell} cell
   * @param {Symmetry} symmetry
   * @param {Point} pivot
   */
  images(cell, symmetry, pivot) {
    return imagesOf(this.middle(cell), symmetry, pivot).map((point) => this.cellAt(point));
  }

  /**
   * The nearest point about which a symmetry takes cells to cells.
   * @param {Point} point
   * @param {Symmetry} symmetry
   */
  pivotNear(point, symmetry) {
    const cell = this.cellAt(point);
    const middles = [cell, ...this.neighbours(cell)].map((each) => this.middle(each));
    const candidates = [
      ...middles.map((each) => meanOf([middles[0], each])),
      ...this.corners(cell),
    ];
    const isMiddle = (/** @type {Point} */ image) =>
      distance(image, this.middle(this.cellAt(image))) < 0.01;
    const fits = (/** @type {Point} */ pivot) =>
      middles.every((middle) => imagesOf(middle, symmetry, pivot).every(isMiddle));
    return nearest(candidates.filter(fits), point, (pivot) => pivot);
  }
}

const ROOT_3 = Math.sqrt(3);
const { square, hexagon, up, down } = FORMS;

export const SQUARES = new Lattice(
  "square",
  "squares",
  [square, square],
  [CELL, CELL],
  IN_QUARTERS,
);

/** Hexagons and triangles are just large enough for the emblem of a symbol. */
export const LATTICES = [
  SQUARES,
  new Lattice("hex", "hexagons", [hexagon, undefined], [22, 22 * ROOT_3], IN_SIXTHS),
  new Lattice("triangle", "triangles", [up, down], [34, 34 * ROOT_3], IN_SIXTHS),
];

/** @param {{lattice?: string}} holder Some work, or an answer of the server. */
export function latticeOf({ lattice = SQUARES.name }) {
  const known = LATTICES.find(({ name }) => name === lattice);
  if (!known) throw new Error(`the studio knows no lattice “${lattice}”`);
  return known;
}

/** @type {(cell: Cell) => number} */
const parityOf = ([row, column]) => (row + column) & 1;

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @type {(points: Point[]) => Point} */
export const meanOf = (points) =>
  points.reduce(([a, b], [x, y]) => [a + x / points.length, b + y / points.length], [0, 0]);

/**
 * The first of the nearest. Rounding does not decide between two that are as near.
 * @template Thing
 * @param {Thing[]} things
 * @param {Point} goal
 * @param {(thing: Thing) => Point} pointOf
 */
export function nearest(things, goal, pointOf) {
  const distances = things.map((thing) => distance(pointOf(thing), goal));
  const least = distances.reduce((a, b) => Math.min(a, b));
  return things[distances.findIndex((each) => each < least + 1e-6)];
}

/** @type {(symmetry: Symmetry) => number[]} The angles of its mirrors, in radians. */
export const mirrorsOf = ({ order, axis }) =>
  axis === undefined
    ? []
    : Array.from({ length: order }, (_, at) => Math.PI * (axis / 180 + at / order));

/** @type {(point: Point, symmetry: Symmetry, pivot: Point) => Point[]} */
function imagesOf(point, symmetry, pivot) {
  const [{ order }, reach] = [symmetry, distance(point, pivot)];
  const angle = Math.atan2(point[1] - pivot[1], point[0] - pivot[0]);
  const turned = Array.from({ length: order }, (_, at) => angle + (2 * Math.PI * at) / order);
  const mirrored = mirrorsOf(symmetry).map((mirror) => 2 * mirror - angle);
  return [...turned, ...mirrored].map((to) => [
    pivot[0] + reach * Math.cos(to),
    pivot[1] + reach * Math.sin(to),
  ]);
}
