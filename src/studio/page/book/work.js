// A book as the studio keeps it, and its plan.

/** @import {Question} from "../lib/api.js" */

/**
 * @typedef {object} Puzzle
 * @property {string} kind As `--kind` names it.
 * @property {string} text The contents of its file.
 * @property {string} chapter Puzzles in a row that have the same one share it.
 * @property {string} title
 * @property {string} stars Empty for those that its grade gives.
 *
 * @typedef {typeof BLANK_BOOK} Book
 */

export const BLANK_BOOK = {
  // It is not called the title, since that would only name the work and leave its pages standing.
  heading: "My puzzles",
  by: "",
  introduction: "",
  paper: "6x9in",
  theme: "colour",
  bleed: "",
  hasCropMarks: false,
  /** @type {Puzzle[]} */
  puzzles: [],
};

/** @type {(text: string) => string} JSON's escapes are TOML's too. */
const quoted = (text) => JSON.stringify(text.toWellFormed()).replaceAll("\x7f", "\\u007f");

/** @type {(text: string) => string} A puzzle stays legible in the plan, if it can. */
function written(text) {
  const whole = text.endsWith("\n") ? text : `${text}\n`;
  return /'''|[^\P{Cc}\n\t]/u.test(whole) ? quoted(whole) : `'''\n${whole}'''`;
}

/** @type {(keys: Record<string, string>) => string[]} Those that are not empty. */
const lines = (keys) =>
  Object.entries(keys).flatMap(([key, value]) => (value ? [`${key} = ${quoted(value)}`] : []));

/** @param {Book} book */
export function planOf({ heading, by, introduction, paper, theme, bleed, hasCropMarks, puzzles }) {
  const front = ["format = 1", ...lines({ title: heading, by, introduction, paper, theme, bleed })];
  if (hasCropMarks) front.push("crop-marks = true");
  const entries = puzzles.flatMap(({ kind, text, chapter, title, stars }, at) => [
    ...(chapter === puzzles[at - 1]?.chapter
      ? []
      : ["", "[[chapter]]", ...lines({ title: chapter })]),
    "",
    "[[chapter.puzzle]]",
    ...lines({ title, stars, kind }),
    `file = ${written(text)}`,
  ]);
  return `${[...front, ...entries].join("\n")}\n`;
}

/** @type {(book: Book) => Question | string} */
export const building = (book) =>
  book.puzzles.length
    ? { words: ["run", "book.toml"], files: { "book.toml": planOf(book) } }
    : "Open a puzzle in its workbench, and press “Add to book”.";
