// A board from a file, and as one.

/** @import {Cells} from "../lib/cells.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Board} from "./work.js" */
import { boardFile, commentsOf, notesIn } from "../files/text.js";
import {
  BLANK,
  boundsOf,
  cellOf,
  cellsOf,
  get,
  isSymbol,
  plus,
  symbolsOf,
  where,
} from "../lib/cells.js";
import { trimmed } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { NEW_SYMBOLS, usesOf } from "../symbols/alphabet.js";
import { BLANK_BOARD, onCanvas, tilesOf } from "./work.js";

/** The comment in which version 1 of the saved form has a board's settings. */
const SETTINGS_1 =
  /^studio: symbols ([1-9]\d?) times ([1-9]\d?) cover (none|any|unique) locked(.*)/;

/** @type {(board: Board, divider?: string) => string} */
export function fileOf(board, divider) {
  const [lattice, { cells, legend }] = [latticeOf(board), board];
  const extras = { lattice, comments: commentsOf(board), legend, divider };
  // Typed rules may name rows and columns, so the cells keep their places.
  return boardFile(board.rules.text.trim() ? cells : trimmed(lattice, cells), extras);
}

/** @type {(result: Result, rules: Board["rules"]) => Board} */
export function boardOf(result, rules) {
  const { board = [], title = "", comments = [], legend = {} } = result;
  const lattice = latticeOf(result);
  const cells = onCanvas(lattice, cellsOf(board), rules);
  const pairs = lattice.pairsOf(cells).length;
  const symbols = Math.min(NEW_SYMBOLS.length, likelySymbols(cells, pairs));
  return {
    ...BLANK_BOARD,
    lattice: lattice.name,
    cells,
    locked: cells.flat().includes(BLANK) ? where(cells, isSymbol) : [],
    symbols,
    times: Math.max(1, Math.round(pairs / tilesOf(symbols))),
    rules,
    title,
    comments: notesIn(comments),
    legend,
    ...settingsIn(comments, cells),
  };
}

/**
 * The size of the set. A rare symbol is likely to be a slip, so it counts only if the shape agrees.
 * @param {Cells} cells
 * @param {number} pairs
 */
function likelySymbols(cells, pairs) {
  const [area, symbols] = [where(cells).length, symbolsOf(cells)];
  const isFull = !cells.flat().includes(BLANK);
  const common = symbols.filter((symbol) => usesOf(cells, symbol) > area / symbols.length / 2);
  const least = isFull ? common.length : Math.floor(Math.sqrt(area));
  const most = Math.max(least, symbols.length);
  const sizes = Array.from({ length: most - least + 1 }, (_, fewer) => most - fewer);
  return (
    sizes.find((size) => area % size === 0 && pairs % tilesOf(size) === 0) ??
    sizes.find((size) => area === 2 * tilesOf(size)) ??
    (isFull ? least : most)
  );
}

/**
 * @param {string[]} comments
 * @param {Cells} cells
 * @returns {Partial<Board>}
 */
function settingsIn(comments, cells) {
  const line = comments.map((comment) => SETTINGS_1.exec(comment)).find(Boolean);
  if (!line) return {};
  const [, symbols, times, cover, locks] = line;
  const [corner] = boundsOf(where(cells));
  const locked = [...locks.matchAll(/(\d+)\/(\d+)/g)].map(([, row, column]) =>
    plus(corner, cellOf([Number(row), Number(column)])),
  );
  return {
    symbols: Math.min(Number(symbols), NEW_SYMBOLS.length),
    times: Number(times),
    cover: cover === "none" ? "" : cover,
    locked: locked.filter((cell) => isSymbol(get(cells, cell))),
  };
}
