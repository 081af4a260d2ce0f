// A tray of sliding blocks: its pieces, where they may go, and its picture.

/** @import {Result} from "../lib/api.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
import { CELL } from "../lib/canvas.js";
import {
  GAP,
  WAYS,
  boardFile,
  boundsOf,
  built,
  cellOf,
  cellsOf,
  get,
  includes,
  mapped,
  minus,
  plus,
  sizeOf,
  symbolsOf,
  where,
} from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { asNotes } from "../lib/files.js";
import { pathOf } from "../lib/icons.js";
import { badge, box } from "../lib/marks.js";

/**
 * @typedef {{piece: string, to: Cell}} Move A piece, and the new place of its top left corner.
 * @typedef {{name: string, corner: Cell, size: Cell, shape: Cell[]}} Piece
 *
 * @typedef {object} Tray
 * @property {Cells} cells
 * @property {Cell} goal
 * @property {boolean} rails
 * @property {string} metric
 * @property {string[]} locked The pieces that generating keeps.
 * @property {Move[]} played Steps of one cell.
 * @property {string} title
 * @property {string[]} comments
 */

export const [TARGET, WALL] = ["A", "x"];
export const PIECE_NAMES = [..."BCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnpqrstuvwyz"];
const SHADES = ["#ecd9b4", "#bcd6e6", "#c7dcb9", "#dccbe6", "#f3d3a0", "#b5ddd6"];

/** @type {Tray} */
export const BLANK_TRAY = {
  cells: built([5, 5], ([row, column]) => (row > 2 && column < 2 ? TARGET : GAP)),
  ...{
    goal: [0, 3],
    rails: false,
    metric: "path",
    locked: [],
    played: [],
    title: "",
    comments: [],
  },
};

/** @type {(result: Result) => Tray} */
export function trayOf({
  board = [],
  goal,
  rails = false,
  metric = "path",
  title = "",
  comments = [],
}) {
  const cells = mapped(cellsOf(board), (x) => (x === "#" ? WALL : x));
  return {
    cells,
    goal: cellOf(goal ?? [1, 1]),
    rails,
    metric,
    locked: [],
    played: [],
    title,
    comments: asNotes(comments),
  };
}

/** @type {(tray: Tray, comments?: string[]) => string} */
export const fileOf = ({ cells, goal, rails, metric }, comments = []) =>
  boardFile(cells, [
    ...comments,
    `goal: ${plus(goal, [1, 1]).join(" ")}`,
    `metric: ${metric}`,
    rails ? "rails" : "",
  ]);

/** @type {(tray: Tray, moves?: Move[]) => Piece[]} */
export function piecesOf({ cells }, moves = []) {
  const names = symbolsOf(cells).filter((name) => name !== WALL);
  return names.map((name) => {
    const own = where(cells, (x) => x === name);
    const [start, size] = boundsOf(own);
    const corner = moves.findLast((move) => move.piece === name)?.to ?? start;
    return { name, corner, size, shape: own.map((cell) => minus(cell, start)) };
  });
}

/** @type {(pieces: Piece[], cell: Cell) => Piece | undefined} */
export const pieceAt = (pieces, cell) =>
  pieces.find((x) => includes(x.shape, minus(cell, x.corner)));

/** @type {(tray: Tray, pieces: Piece[], piece: Piece, way: Cell) => boolean} */
export function canStep({ cells, rails }, pieces, piece, way) {
  const [[height, width], [tall, wide]] = [sizeOf(cells), piece.size];
  if (rails && tall !== wide && (way[0] === 0) !== wide > tall) return false;
  return piece.shape.every((part) => {
    const cell = plus(plus(piece.corner, way), part);
    const isInside = cell[0] >= 0 && cell[1] >= 0 && cell[0] < height && cell[1] < width;
    return isInside && get(cells, cell) !== WALL && (pieceAt(pieces, cell) ?? piece) === piece;
  });
}

/**
 * How many moves the player's steps come to, in the tray's metric.
 * @param {Tray} tray
 */
export function movesMade(tray) {
  const corners = new Map(piecesOf(tray).map((piece) => [piece.name, piece.corner]));
  const kinds = tray.played.map(({ piece, to }, at) => {
    const way = minus(to, corners.get(piece) ?? to);
    corners.set(piece, to);
    return { path: piece, slide: piece + way }[tray.metric] ?? at;
  });
  return kinds.filter((kind, at) => kind !== kinds[at - 1]).length;
}

/**
 * @param {Tray} tray
 * @param {Piece[]} pieces
 * @param {{held?: string, showsLocks: boolean}} marks
 */
export function trayPicture({ cells, goal, locked }, pieces, { held, showsLocks }) {
  const [height, width] = sizeOf(cells);
  const shapes = [...new Set(pieces.map((piece) => piece.shape.join()))];
  const drawn = (/** @type {Piece} */ { name, corner, shape }) => {
    // A piece is every stretch of up to 2x2 of its cells, so that it shows no seams.
    const stretches = shape.flatMap((cell) =>
      [[], [WAYS.right], [WAYS.down], [WAYS.right, WAYS.down, plus(WAYS.right, WAYS.down)]]
        .map((ways) => [cell, ...ways.map((way) => plus(cell, way))])
        .filter((stretch) => stretch.every((x) => includes(shape, x))),
    );
    const fill = name === TARGET ? "#ee6a5f" : SHADES[shapes.indexOf(shape.join()) % SHADES.length];
    const [y, x] = shape[0].map((at) => (at + 0.5) * CELL);
    return h(
      "g.piece",
      {
        key: name,
        class: name === held ? "held" : "",
        style: `translate: ${corner[1] * CELL}px ${corner[0] * CELL}px`,
        "data-piece": name,
      },
      h(
        "g.edge",
        {},
        stretches.map((stretch) => box("", stretch, 2, 5)),
      ),
      h(
        "g",
        { fill },
        stretches.map((stretch) => box("", stretch, 2, 5)),
      ),
      h("text", { x, y }, name),
      showsLocks && locked.includes(name) && badge("lock", shape[0]),
    );
  };
  const target = pieces.find((piece) => piece.name === TARGET);
  const [tall, wide] = target?.size ?? [1, 1];
  const flag = `translate(${(goal[1] + wide) * CELL - 15} ${(goal[0] + tall) * CELL - 15}) scale(.55)`;
  return [
    [
      box(
        "tray",
        [
          [0, 0],
          [height - 1, width - 1],
        ],
        -4,
        9,
      ),
    ],
    where(cells, () => true).map((cell) =>
      box(get(cells, cell) === WALL ? "block" : "floor", [cell], 1.5, 4),
    ),
    pieces.map(drawn),
    [
      box("goal", [goal, plus(goal, [tall - 1, wide - 1])], 0.5, 6),
      h("path.goal-flag", { d: pathOf("flag"), transform: flag }),
    ],
  ];
}
