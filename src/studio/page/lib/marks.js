// What is drawn on a grid. Every mark has a shape of its own, so none rests on colour.

/** @import {Cell} from "./cells.js" */
/** @import {Content, Props, Tag} from "./dom.js" */
/** @import {Icon} from "./icons.js" */
/** @import {Lattice, Point} from "./lattice.js" */
/** @import {Result} from "./results.js" */
import { boundsOf, cellOf } from "./cells.js";
import { h } from "./dom.js";
import { pathOf } from "./icons.js";
import { CELL, SQUARES, distance } from "./lattice.js";

/** @type {(point: number[]) => string} */
const written = (point) => point.map((length) => Math.round(length * 100) / 100).join(" ");

/**
 * A path that keeps a margin inside some corners, and rounds them.
 * @param {Point[]} corners Clockwise.
 */
export function pathWithin(corners, margin = 1, rounding = 6) {
  /** @type {(from: Point, to: Point) => number[]} */
  const direction = (from, to) => to.map((end, axis) => (end - from[axis]) / distance(from, to));
  const bends = corners.map((corner, at) => {
    const [a, b] = direction(corners[at - 1] ?? corners[corners.length - 1], corner);
    const [c, d] = direction(corner, corners[at + 1] ?? corners[0]);
    const depth = margin / (1 + a * c + b * d);
    const [x, y] = [corner[0] - (b + d) * depth, corner[1] + (a + c) * depth];
    const start = written([x - a * rounding, y - b * rounding]);
    return `${start}Q${written([x, y, x + c * rounding, y + d * rounding])}`;
  });
  return `M${bends.join("L")}Z`;
}

/** @param {Lattice} lattice */
export function marksOn(lattice) {
  /** @type {(cell: Cell, props: Props, ...content: Content[]) => Tag} A face in a cell's middle. */
  const at = (cell, props, ...content) => {
    const corner = lattice.middle(cell).map((length) => length - CELL / 2);
    return h("g", { transform: `translate(${written(corner)})`, ...props }, ...content);
  };

  /** @type {(look: string, cells: Cell[], margin?: number, rounding?: number) => Tag} */
  const outline = (look, cells, margin, rounding) =>
    h("path", { class: look, d: pathWithin(lattice.rim(cells), margin, rounding) });

  /** @type {(name: Icon, cell: Cell, look?: string) => Tag} A small sign in a corner of a cell. */
  const badge = (name, cell, look = "") => {
    const [cx, cy] = lattice.formOf(cell).spots.badge;
    return at(
      cell,
      { class: `badge ${look}` },
      h("circle", { cx, cy, r: 6.5 }),
      h("path", { d: pathOf(name), transform: `translate(${cx - 5} ${cy - 5}) scale(.5)` }),
    );
  };

  /** @type {(cell: Cell) => Content} */
  const clash = (cell) => h("g.clash", {}, outline("", [cell], 2), badge("alert", cell, "bad"));

  /** @type {(size: Cell) => Content} The numbers by which messages name rows and columns. */
  const rulers = ([height, width]) => {
    const [[across, down], [wide, high]] = [lattice.pitch, lattice.extent([1, 1])];
    /** @type {(line: number, x: number, y: number) => Tag} */
    const number = (line, x, y) => h("text.ruler", { x, y }, line + 1);
    return [
      Array.from({ length: height }, (_, row) => number(row, -12, row * down + high / 2)),
      Array.from({ length: width }, (_, column) => number(column, column * across + wide / 2, -10)),
    ];
  };

  return { at, outline, badge, clash, rulers };
}

/** For the puzzles that are always on squares. */
export const { at, badge, clash } = marksOn(SQUARES);

/**
 * The rectangle round some squares, less a margin.
 * @param {string} look
 * @param {Cell[]} cells
 */
export function box(look, cells, margin = 1, rx = 6) {
  const [[row, column], [height, width]] = boundsOf(cells);
  const [x, y] = [column * CELL + margin, row * CELL + margin];
  const size = { width: width * CELL - 2 * margin, height: height * CELL - 2 * margin };
  return h("rect", { class: look, x, y, ...size, rx });
}

/** @type {(result: Result | undefined) => Cell[]} The cells that cause a `none` or an `invalid`. */
export function clashOf({ verdict, cells = [] } = {}) {
  return verdict === "none" || verdict === "invalid" ? cells.map(cellOf) : [];
}
