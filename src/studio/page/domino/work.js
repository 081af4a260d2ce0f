// A domino puzzle, and how far it has been played.

/** @import {Extras} from "../files/text.js" */
/** @import {Question} from "../lib/api.js" */
/** @import {Cell, Cells, Pair} from "../lib/cells.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Lattice} from "../lib/lattice.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Rules} from "../rules/work.js" */
import { boardFile, commentsOf, notesIn } from "../files/text.js";
import { BLANK, GAP, built, byCode, cellsOf, symbolsOf, where } from "../lib/cells.js";
import { framed, recast, trimmed } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { counted } from "../lib/words.js";
import { readingOf } from "../rules/reading.js";
import { NO_RULES } from "../rules/work.js";
import { NEW_SYMBOLS, usesOf } from "../symbols/alphabet.js";
import { fullSet, halvesOf } from "../symbols/tiles.js";

/**
 * @typedef {object} Puzzle
 * @property {string} lattice
 * @property {Cells} cells
 * @property {string[]} hand Tiles such as "0-1". Without any, the hand is the full set.
 * @property {Pair[]} laid
 * @property {Rules} rules For the generator.
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 * @property {string[]} seen
 *
 * @typedef {Desk<Puzzle, typeof SETTINGS>} DominoDesk
 */

/** @type {Record<string, Cell>} The canvas of a blank page, on each lattice. */
const BLANK_SIZES = { square: [8, 9], hex: [8, 18], triangle: [6, 13] };

/** @type {Puzzle} */
export const BLANK_PUZZLE = {
  lattice: "square",
  cells: built(BLANK_SIZES.square, () => GAP),
  hand: [],
  laid: [],
  rules: NO_RULES,
  title: "",
  comments: [],
  legend: {},
  seen: [],
};

export const SETTINGS = {
  mode: "edit",
  tool: "0",
  showsCover: false,
  /** Which of two solutions is on the board. */
  solution: 0,
  addsCopies: false,
  // The rest is for the generator.
  kind: "tiles",
  tiles: 17,
  highest: 6,
  tier: "",
  onePlace: false,
  showsRules: false,
};

/**
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @param {string[]} hand
 * @returns {Pick<Puzzle, "lattice" | "cells" | "hand" | "laid">}
 */
export const unplayed = (lattice, cells, hand) => ({
  lattice: lattice.name,
  cells: framed(lattice, cells, [0, 0]),
  hand: hand.join() === fullSet(symbolsOf(cells)).join() ? [] : hand,
  laid: [],
});

/** @type {(result: Result) => Omit<Puzzle, "rules">} */
export const puzzleOf = ({
  lattice,
  board = [],
  hand = [],
  title = "",
  comments,
  legend = {},
}) => ({
  ...unplayed(latticeOf({ lattice }), cellsOf(board), hand),
  title,
  comments: notesIn(comments),
  legend,
  seen: [],
});

/** @type {(puzzle: Puzzle, lattice: Lattice) => Puzzle} */
export function onLattice(puzzle, lattice) {
  const { cells } = recast(latticeOf(puzzle), lattice, puzzle.cells, BLANK_SIZES[lattice.name]);
  return { ...puzzle, lattice: lattice.name, cells, laid: [] };
}

/** @type {(puzzle: Puzzle) => string[]} */
export const handOf = ({ cells, hand }) => (hand.length ? hand : fullSet(symbolsOf(cells)));

/**
 * The designer's symbols, and for a board of numbers one more.
 * @param {Puzzle} puzzle
 */
export function alphabetOf({ seen, hand }) {
  const used = [...new Set([...seen, ...hand.flatMap(halvesOf)])].sort(byCode);
  const isNumbered =
    used.every((symbol) => NEW_SYMBOLS.includes(symbol)) && /\d/.test(used[0] ?? "0");
  if (!isNumbered) return used;
  return NEW_SYMBOLS.slice(
    0,
    Math.max(7, ...used.map((symbol) => NEW_SYMBOLS.indexOf(symbol) + 2)),
  );
}

/**
 * The symbols that the hand has no use for. Of a full set, that is one without which it would fit.
 * @param {Puzzle} puzzle
 */
export function straysOf({ cells, hand }) {
  const symbols = symbolsOf(cells);
  if (hand.length) return symbols.filter((symbol) => !hand.flatMap(halvesOf).includes(symbol));
  const single = symbols.filter((symbol) => usesOf(cells, symbol) === 1);
  const others = symbols.length - single.length;
  return where(cells).length === others * (others + 1) ? single : [];
}

/**
 * @param {Puzzle} puzzle
 * @returns {Question | string}
 */
export function liveQuestion(puzzle) {
  const { cells, hand, legend } = puzzle;
  const blanks = where(cells, (value) => value === BLANK).length;
  const absent = hand.flatMap(halvesOf).find((symbol) => !symbolsOf(cells).includes(symbol));
  if (!where(cells).length) return "Paint some symbols, or generate a puzzle.";
  if (blanks) return `Give ${counted(blanks, "more cell")} a symbol.`;
  if (absent) {
    return `The hand has the symbol ${legend[absent] ?? absent}, which is nowhere on the board.`;
  }
  // With its hand stated, no board is taken for a puzzle of another kind.
  const file = fileWithHand(cells, handOf(puzzle), { lattice: latticeOf(puzzle) });
  return {
    words: ["domino", "check", "work.txt", "--explain", "--timeout=10"],
    files: { "work.txt": file },
  };
}

/** @param {Puzzle} puzzle */
export function rulesQuestion(puzzle) {
  const symbols = symbolsOf(puzzle.cells).length;
  const file = boardFile(puzzle.cells, { lattice: latticeOf(puzzle) });
  return readingOf(puzzle.rules, symbols ? { file, symbols } : undefined);
}

/** @type {(puzzle: Puzzle, divider?: string) => string} */
export function fileOf(puzzle, divider) {
  const [lattice, { hand, legend }] = [latticeOf(puzzle), puzzle];
  const cells = trimmed(lattice, puzzle.cells);
  const extras = { lattice, comments: commentsOf(puzzle), legend, divider };
  return hand.length ? fileWithHand(cells, hand, extras) : boardFile(cells, extras);
}

/**
 * A comma or a semicolon ends a tile of the hand, so in a name its wide form stands in.
 * @param {Cells} cells
 * @param {string[]} hand
 * @param {Extras} extras
 */
function fileWithHand(cells, hand, { lattice, comments = [], legend = {}, divider }) {
  const nameOf = (/** @type {string} */ symbol) =>
    (legend[symbol] ?? symbol).replaceAll(",", "，").replaceAll(";", "；");
  const named = symbolsOf(cells).filter((symbol) => nameOf(symbol) !== symbol);
  const tiles = hand.map((tile) => halvesOf(tile).map(nameOf).join("-"));
  return boardFile(cells, {
    lattice,
    comments: [...comments, `hand: ${tiles.join(", ")}`],
    legend: Object.fromEntries(named.map((symbol) => [symbol, nameOf(symbol)])),
    divider,
  });
}
