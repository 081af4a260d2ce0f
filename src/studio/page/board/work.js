// A game board in the making, and the questions about it.

/** @import {Question, Result} from "../lib/api.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
import {
  BLANK,
  GAP,
  WAYS,
  boardFile,
  boundsOf,
  built,
  byCode,
  cellOf,
  cellsOf,
  centring,
  framed,
  get,
  includes,
  isSymbol,
  mapped,
  minus,
  painted,
  pairsOf,
  plus,
  shifted,
  sizeOf,
  symbolsOf,
  trimmed,
  where,
} from "../lib/cells.js";
import { asComments, asNotes } from "../lib/files.js";
import { NEW_SYMBOLS } from "../lib/marks.js";

/**
 * @typedef {object} Board
 * @property {Cells} cells
 * @property {Cell[]} locked The cells whose symbols Fill keeps.
 * @property {number} symbols
 * @property {number} times The places that each domino should have.
 * @property {string} cover As for `--cover`, or empty.
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 */

export const LEAST_SIDE = 13;

/** @type {Board} */
export const BLANK_BOARD = {
  cells: built([LEAST_SIDE, LEAST_SIDE], () => GAP),
  locked: [],
  symbols: 7,
  times: 3,
  cover: "",
  title: "",
  comments: [],
  legend: {},
};

/** @type {(result: Result) => Board} */
export function boardOf({ board = [], title = "", comments = [], legend = {} }) {
  const cells = framed(cellsOf(board), LEAST_SIDE);
  const isFull = !where(cells, (x) => x === BLANK).length;
  const guess = isFull ? symbolsOf(cells).length : Math.floor(Math.sqrt(where(cells).length));
  const symbols = Math.min(NEW_SYMBOLS.length, Math.max(guess, symbolsOf(cells).length));
  const times = Math.max(1, Math.round(pairsOf(cells).length / tilesOf(symbols)));
  const locked = isFull ? [] : where(cells, isSymbol);
  const guessed = {
    cells,
    locked,
    symbols,
    times,
    cover: "",
    title,
    comments: asNotes(comments),
    legend,
  };
  const [, ...saved] = comments.map((x) => SETTINGS.exec(x)).find(Boolean) ?? [];
  if (!saved.length) return guessed;
  const corner = boundsOf(where(cells))[0];
  const locks = [...saved[3].matchAll(/(\d+)\/(\d+)/g)].map((x) =>
    plus(corner, cellOf([+x[1], +x[2]])),
  );
  const cover = saved[2] === "none" ? "" : saved[2];
  const kept = locks.filter((cell) => isSymbol(get(cells, cell)));
  return {
    ...guessed,
    symbols: Math.min(+saved[0], NEW_SYMBOLS.length),
    times: +saved[1],
    cover,
    locked: kept,
  };
}

/** The comment that keeps what a board file has no place for. The command line ignores it. */
const SETTINGS = /^studio: symbols ([1-9]\d?) times ([1-9]\d?) cover (none|any|unique) locked(.*)/;

/** @param {Board} board */
export function fileOf({ cells, locked, symbols, times, cover, comments, legend }) {
  const corner = boundsOf(where(cells))[0];
  const locks = locked.map((cell) => ` ${plus(minus(cell, corner), [1, 1]).join("/")}`).join("");
  const settings = `studio: symbols ${symbols} times ${times} cover ${cover || "none"} locked${locks}`;
  return boardFile(trimmed(cells), [...asComments(comments), settings], legend);
}

/** @type {(symbols: number) => number} */
const tilesOf = (symbols) => (symbols * (symbols + 1)) / 2;

/** @param {Board} board */
export function measures({ cells, symbols, times }) {
  const [area, pairs] = [where(cells).length, pairsOf(cells).length];
  const wantedPairs = times * tilesOf(symbols);
  // Any number of cells that the symbols share evenly will do, if it has the pairs.
  const addsUp = area % symbols === 0 && pairs === wantedPairs;
  const wantedArea = addsUp ? area : 2 * tilesOf(symbols);
  const isFull = area > 0 && !where(cells, (x) => x === BLANK).length;
  return { area, pairs, wantedArea, wantedPairs, addsUp, isFull };
}

/** @type {(board: Board) => string[]} The symbols of the set. */
export const alphabetOf = ({ cells, symbols }) =>
  [...new Set([...symbolsOf(cells), ...NEW_SYMBOLS])].slice(0, symbols).sort(byCode);

/** @type {(board: Board) => Cells} */
export const lockedOnly = ({ cells, locked }) =>
  mapped(cells, (value, cell) => (value === GAP || includes(locked, cell) ? value : BLANK));

/**
 * @param {string} command
 * @param {Board} board
 * @param {Cells} cells
 * @param {string[]} flags
 * @returns {Question}
 */
export function layout(command, { symbols, times, cover }, cells, ...flags) {
  const extras = cover && command === "find" ? [`--cover=${cover}`] : [];
  const words = ["layout", command, "work.txt", `--symbols=${symbols}`, `--times=${times}`];
  return { words: [...words, ...extras, ...flags], files: { "work.txt": boardFile(cells) } };
}

/** @param {Board} board */
export function liveQuestion(board) {
  const { area, addsUp, isFull } = measures(board);
  if (!area) return "Paint some cells, or pick a shape from the gallery.";
  if (isFull && addsUp && !board.cover) return layout("check", board, board.cells);
  return layout("find", board, isFull ? board.cells : lockedOnly(board), "--timeout=8");
}

/** @type {(board: Board, wanted: Cell) => Partial<Board>} */
export function resized({ cells, locked }, wanted) {
  const { size, shift } = centring(cells, wanted);
  return { cells: shifted(cells, size, shift), locked: locked.map((cell) => plus(cell, shift)) };
}

/**
 * Adds or takes cells until there are `area`. It keeps the shape compact, and nothing more.
 * @param {Cells} cells
 * @param {number} area
 */
export function withArea(cells, area) {
  for (let excess = where(cells).length - area; excess; excess -= Math.sign(excess)) {
    const neighbours = (/** @type {Cell} */ cell) =>
      Object.values(WAYS).filter((way) => get(cells, plus(cell, way)) !== GAP).length;
    const choices = where(cells, (x) => (x === GAP) === excess < 0);
    const [best] = choices.sort((a, b) => Math.sign(excess) * (neighbours(a) - neighbours(b)));
    if (!best) break;
    cells = painted(cells, [best], excess > 0 ? GAP : BLANK);
  }
  return cells;
}

export const SYMMETRIES = {
  none: "None",
  mirror: "Mirror",
  diagonal: "Diagonal",
  rot2: "Half turn",
  d2: "Both mirrors",
  c4: "Quarter turn",
  d4: "Full",
};

/**
 * The cell and its images about the middle of the canvas.
 * @param {Cell} cell
 * @param {string} symmetry
 * @param {Cells} cells
 * @returns {Cell[]}
 */
export function imagesOf([row, column], symmetry, cells) {
  const [height, width] = sizeOf(cells);
  const [y, x] = [2 * row + 1 - height, 2 * column + 1 - width];
  const turns = [
    [-y, -x],
    [x, -y],
    [-x, y],
  ];
  /** @type {Record<string, number[][]>} */
  const others = {
    mirror: [[y, -x]],
    diagonal: [[x, y]],
    rot2: [[-y, -x]],
    d2: [
      [y, -x],
      [-y, x],
      [-y, -x],
    ],
    c4: turns,
    d4: [...turns, [y, -x], [-y, x], [x, y], [-x, -y]],
  };
  return [[y, x], ...(others[symmetry] ?? [])].map(([y, x]) => [
    (y + height - 1) / 2,
    (x + width - 1) / 2,
  ]);
}
