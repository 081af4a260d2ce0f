// A game board in the making, and the questions about it.

/** @import {Question} from "../lib/api.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Lattice} from "../lib/lattice.js" */
/** @import {Rules} from "../rules/work.js" */
import { boardFile } from "../files/text.js";
import {
  BLANK,
  GAP,
  built,
  byCode,
  includes,
  mapped,
  plus,
  symbolsOf,
  where,
} from "../lib/cells.js";
import { aligning, centring, framed, placed, recast } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { readingOf } from "../rules/reading.js";
import { NO_RULES, namesPlaces, underRules } from "../rules/work.js";
import { NEW_SYMBOLS, commonestFirst } from "../symbols/alphabet.js";

/**
 * @typedef {object} Board
 * @property {string} lattice
 * @property {Cells} cells
 * @property {Cell[]} locked The cells whose symbols Fill keeps.
 * @property {number} symbols
 * @property {number} times The places that each domino should have.
 * @property {string} cover As for `--cover`, or empty.
 * @property {Rules} rules
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 * @property {string[]} seen
 *
 * @typedef {Desk<Board, typeof SETTINGS>} BoardDesk
 */

/**
 * For each lattice: a canvas whose middle suits every brush, and a number of places that a board
 * for 7 symbols can give each domino.
 * @type {Record<string, {size: Cell, times: number}>}
 */
export const USUAL = {
  square: { size: [13, 13], times: 3 },
  hex: { size: [13, 25], times: 4 },
  triangle: { size: [10, 19], times: 2 },
};

/** @type {Board} */
export const BLANK_BOARD = {
  lattice: "square",
  cells: built(USUAL.square.size, () => GAP),
  locked: [],
  symbols: 7,
  times: USUAL.square.times,
  cover: "",
  rules: NO_RULES,
  title: "",
  comments: [],
  legend: {},
  seen: [],
};

/** The tool is "cells", "lock" or a symbol. */
export const SETTINGS = { tool: "cells", symmetry: "none", showsRules: false };

/** @type {(symbols: number) => number} */
export const tilesOf = (symbols) => (symbols * (symbols + 1)) / 2;

/** @param {Board} board */
export function measures(board) {
  const { cells, symbols, times } = board;
  const [area, pairs] = [where(cells).length, latticeOf(board).pairsOf(cells).length];
  const wantedPairs = times * tilesOf(symbols);
  // Any number of cells that the symbols share evenly will do, if it has the pairs.
  const addsUp = area % symbols === 0 && pairs === wantedPairs;
  const wantedArea = addsUp ? area : 2 * tilesOf(symbols);
  const isFull = area > 0 && !cells.flat().includes(BLANK);
  return { area, pairs, wantedArea, wantedPairs, addsUp, isFull };
}

/** @type {(board: Board) => string[]} The symbols of the set. */
export const alphabetOf = ({ cells, seen, symbols }) =>
  [...new Set([...commonestFirst(cells), ...seen, ...NEW_SYMBOLS])].slice(0, symbols).sort(byCode);

/** @param {Board} board */
export function straysOf(board) {
  const alphabet = alphabetOf(board);
  return symbolsOf(board.cells).filter((symbol) => !alphabet.includes(symbol));
}

/** @type {(board: Board) => Cells} */
export const lockedOnly = ({ cells, locked }) =>
  mapped(cells, (value, cell) => (value === GAP || includes(locked, cell) ? value : BLANK));

/** @type {(board: Board) => Cells} A full board is judged whole, and any other by what Fill keeps. */
export const judged = (board) => (measures(board).isFull ? board.cells : lockedOnly(board));

/** @type {(board: Board) => string[]} */
export const setFlags = ({ symbols, times, cover }) => [
  `--symbols=${symbols}`,
  `--times=${times}`,
  ...(cover ? [`--cover=${cover}`] : []),
];

/**
 * @param {string} command
 * @param {Board} board
 * @param {Cells} cells
 * @param {string[]} flags
 * @returns {Question}
 */
export function layout(command, board, cells, ...flags) {
  const words = ["layout", command, "work.txt", ...setFlags(board), ...flags];
  const files = { "work.txt": boardFile(cells, { lattice: latticeOf(board) }) };
  return underRules({ words, files }, board.rules);
}

/** @param {Board} board */
export function rulesQuestion(board) {
  const file = boardFile(judged(board), { lattice: latticeOf(board) });
  const onBoard = measures(board).area ? { file, symbols: board.symbols } : undefined;
  return readingOf(board.rules, onBoard);
}

/** @param {Board} board */
export function liveQuestion(board) {
  const { area, addsUp, isFull } = measures(board);
  if (!area) return "Paint some cells, or pick a shape from the gallery.";
  const isSettledByCheck = isFull && addsUp && (!board.cover || straysOf(board).length > 0);
  if (isSettledByCheck) return layout("check", { ...board, cover: "" }, board.cells);
  return layout("find", board, judged(board), "--timeout=8");
}

/** @type {(lattice: Lattice, cells: Cells, rules: Rules) => Cells} A new drawing, on its canvas. */
export const onCanvas = (lattice, cells, rules) =>
  namesPlaces(rules)
    ? placed(cells, aligning(lattice, cells))
    : framed(lattice, cells, USUAL[lattice.name].size);

/** @type {(board: Board, wanted: Cell) => Partial<Board>} */
export function resized(board, wanted) {
  const placing = centring(latticeOf(board), board.cells, wanted);
  const locked = board.locked.map((cell) => plus(cell, placing.shift));
  return { cells: placed(board.cells, placing), locked };
}

/** @type {(board: Board, lattice: Lattice) => Board} A number of places that was chosen stays. */
export function onLattice(board, lattice) {
  const usual = USUAL[lattice.name];
  const { cells, moved } = recast(latticeOf(board), lattice, board.cells, usual.size);
  const times = board.times === USUAL[board.lattice].times ? usual.times : board.times;
  return { ...board, lattice: lattice.name, cells, locked: board.locked.map(moved), times };
}
