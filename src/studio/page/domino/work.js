// A domino puzzle, and how far it has been played.

/** @import {Question, Result} from "../lib/api.js" */
/** @import {Cells, Pair} from "../lib/cells.js" */
import {
  BLANK,
  GAP,
  boardFile,
  built,
  cellsOf,
  framed,
  symbolsOf,
  trimmed,
  where,
} from "../lib/cells.js";
import { asComments, asNotes } from "../lib/files.js";
import { fullSet, halvesOf } from "../lib/marks.js";
import { counted } from "../lib/words.js";

/**
 * @typedef {object} Puzzle
 * @property {Cells} cells
 * @property {string[]} hand Tiles such as "0-1". Without any, the hand is the full set.
 * @property {Pair[]} laid
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 */

/** @type {Puzzle} */
export const BLANK_PUZZLE = {
  cells: built([8, 9], () => GAP),
  hand: [],
  laid: [],
  title: "",
  comments: [],
  legend: {},
};

/** @type {(result: Result) => Puzzle} */
export function puzzleOf({ board = [], hand = [], title = "", comments = [], legend = {} }) {
  const cells = framed(cellsOf(board), 0);
  const isFullSet = hand.join() === fullSet(symbolsOf(cells)).join();
  return {
    cells,
    hand: isFullSet ? [] : hand,
    laid: [],
    title,
    comments: asNotes(comments),
    legend,
  };
}

/** @type {(puzzle: Puzzle) => string[]} */
export const handOf = ({ cells, hand }) => (hand.length ? hand : fullSet(symbolsOf(cells)));

/**
 * @param {Puzzle} puzzle
 * @returns {Question | string}
 */
export function liveQuestion(puzzle) {
  const { cells, hand } = puzzle;
  const blanks = where(cells, (x) => x === BLANK).length;
  const stray = hand.flatMap(halvesOf).find((symbol) => !symbolsOf(cells).includes(symbol));
  if (!where(cells).length) return "Paint some symbols, or generate a puzzle.";
  if (blanks) return `Give ${counted(blanks, "more cell")} a symbol.`;
  if (stray) return `The hand has the symbol ${stray}, which is nowhere on the board.`;
  const file = boardFile(cells, hand.length ? [`hand: ${hand.join(" ")}`] : []);
  return {
    words: ["domino", "check", "work.txt", "--explain", "--timeout=10"],
    files: { "work.txt": file },
  };
}

/** @param {Puzzle} puzzle */
export function fileOf({ cells, hand, comments, legend }) {
  const tiles = hand.map((tile) =>
    halvesOf(tile)
      .map((x) => legend[x] ?? x)
      .join("-"),
  );
  const line = hand.length ? `hand: ${tiles.join(", ")}` : "";
  return boardFile(trimmed(cells), [...asComments(comments), line], legend);
}
