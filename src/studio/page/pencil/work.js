// A pencil puzzle, how far it has been played, and the files that state it.

/** @import {Question} from "../lib/api.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Rules} from "../rules/work.js" */
/** @import {Fields} from "./layer.js" */
import { commentLines, commentsOf } from "../files/text.js";
import { NO_RULES, OWN_FILE, filesOf, underRules } from "../rules/work.js";

/**
 * @typedef {object} Puzzle
 * @property {string} genre A built-in one. If it is empty, the designer's own rules are the genre.
 * @property {Rules} rules The variants, and the designer's own.
 * @property {Cell} size
 * @property {Fields} given It keeps the clues of a variant that is no longer ticked.
 * @property {Fields} progress
 * @property {string} title
 * @property {string[]} comments
 */

/** @type {Puzzle} */
export const BLANK_PUZZLE = {
  genre: "nurikabe",
  rules: NO_RULES,
  size: [9, 9],
  given: {},
  progress: {},
  title: "",
  comments: [],
};

export const SETTINGS = {
  mode: "edit",
  tool: "",
  showsAnswer: true,
  /** 0 for what is forced, or else which of two solutions is on the board. */
  solution: 0,
  showsBroken: true,
  showsRules: false,
  printsSolution: false,
  // The rest is for the generator.
  grade: "",
  symmetry: "none",
};

/** @type {(result: Result) => Pick<Puzzle, "size" | "given" | "progress"> | undefined} */
export const gridIn = ({ grid }) =>
  grid && { size: [grid.height, grid.width], given: grid.layers, progress: {} };

/** @type {(puzzle: Puzzle) => string} */
export const sizeFlag = ({ size: [height, width] }) => `--size=${width}x${height}`;

/** @type {(puzzle: Puzzle) => string[]} The genre comes first, since the others use its words. */
export const ruleFilesOf = ({ genre, rules }) =>
  genre ? [genre, ...filesOf(rules)] : [OWN_FILE, ...rules.ticked];

/**
 * @param {Puzzle} puzzle
 * @param {(genre: string) => Question} questionOf
 * @returns {Question}
 */
export function aboutGenre(puzzle, questionOf) {
  const [genre, ...further] = ruleFilesOf(puzzle);
  const question = underRules(questionOf(genre), puzzle.rules, further);
  return { ...question, files: { ...question.files, [OWN_FILE]: puzzle.rules.text } };
}

/** @type {(puzzle: Puzzle, words: string[], layers: Fields, moves?: Fields) => Question} */
export function aboutGrid(puzzle, words, layers, moves) {
  const [height, width] = puzzle.size;
  return aboutGenre(puzzle, (genre) => ({
    words: [...words, `--genre=${genre}`, "work.json"],
    files: {
      "work.json": JSON.stringify({ genre, grid: { width, height, layers }, saved: moves }),
    },
  }));
}

/** @type {(puzzle: Puzzle, layers: Fields) => string} The board and the clues, as rules state them. */
function statementsOf({ size: [height, width] }, layers) {
  const pictures = Object.entries(layers).map(([name, fields]) => {
    const widest = Math.max(...new Set(fields.map(({ length }) => length)));
    const rows = Array.from({ length: Math.ceil(fields.length / width) }, (_, row) =>
      fields.slice(row * width, (row + 1) * width).map((field) => field.padStart(widest)),
    );
    return `\ngiven ${name}\n${rows.map((row) => `  ${row.join(" ")}\n`).join("")}`;
  });
  return `board ${width}x${height}\n${pictures.join("")}`;
}

/**
 * Has the puzzle read, with no search.
 * @type {(puzzle: Puzzle, layers: Fields | undefined, ...flags: string[]) => Question}
 */
export function readingOf(puzzle, layers = {}, ...flags) {
  const files = { [OWN_FILE]: puzzle.rules.text, "work.rules": statementsOf(puzzle, layers) };
  const named = [...ruleFilesOf(puzzle), "work.rules"].map((file) => `--rule=${file}`);
  return { route: "rules", words: ["--puzzle", ...flags, ...named], files };
}

/** @type {(puzzle: Puzzle, layers: Fields) => string} One rule file with all of the puzzle. */
export function fileOf(puzzle, layers) {
  const parts = ruleFilesOf(puzzle).map((file) =>
    file === OWN_FILE ? `${puzzle.rules.text.trimEnd()}\n` : `include "${file}"`,
  );
  return [...commentLines(commentsOf(puzzle)), ...parts, statementsOf(puzzle, layers)].join("\n");
}
