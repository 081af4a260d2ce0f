// The text of a board file, and the comments that hold its title and notes.

/** @import {Cells} from "../lib/cells.js" */
/** @import {Lattice} from "../lib/lattice.js" */
import { GAP, where } from "../lib/cells.js";

/** A note such as "Goal: be fair" must not be read as a setting. */
const LIKE_A_SETTING =
  /^\s*((title|hand|goal|metric|target|lattice|queue|studio|note)\s*:|rails\s*$|landmarks)/i;
/** The reader also takes such as "Grid: hexagons" or "latice = hex" for a lattice line. */
const LIKE_A_LATTICE =
  /^\W*(\w*(lat|ttic|tice)\w*|grid|cells|tiling)\b(\W*[:=：]|.*(square|hex|tri))/i;
const FORMULA_START = /^[=+\-@]/;

/** @type {(note: string) => boolean} */
const isLikeASetting = (note) => LIKE_A_SETTING.test(note) || LIKE_A_LATTICE.test(note);

/** @type {(text: string) => string} Without the characters that the readers refuse. */
export const printable = (text) =>
  text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069\ufffe\uffff]/gu, " ");

/** @type {(labels: {title: string, comments: string[]}) => string[]} */
export const commentsOf = ({ title, comments }) => [
  title.trim() && `title: ${title}`,
  ...comments.map((note) => (isLikeASetting(note) ? `note: ${note}` : note)),
];

/** @type {(comments?: string[]) => string[]} The notes among the comments that a reader gives. */
export const notesIn = (comments = []) =>
  comments
    .filter((comment) => !/^(studio:|\s*lattice\s*:)/i.test(comment))
    .map((comment) => {
      const note = comment.replace(/^note: /, "");
      return isLikeASetting(note) ? note : comment;
    });

/**
 * A spreadsheet would start a new field, perhaps a formula, after a divider.
 * @type {(comments: string[]) => string[]}
 */
export const commentLines = (comments) =>
  comments
    .filter((comment) => comment.trim())
    .map((comment) => `// ${printable(comment).replace(/([,;])([=+\-@])/g, "$1'$2")}`);

/**
 * @typedef {object} Extras
 * @property {Lattice} [lattice]
 * @property {string[]} [comments]
 * @property {Record<string, string>} [legend]
 * @property {string} [divider]
 */

/**
 * One character to a cell, or a table where that would lose names or be misread.
 * @param {Cells} cells
 * @param {Extras} [extras]
 */
export function boardFile(cells, { lattice, comments = [], legend = {}, divider } = {}) {
  const isPlain = cells.flat().every((symbol) => /^[\w.#?]$/.test(symbol) && !legend[symbol]);
  // Squares with too few pairs to hang together may look like hexagons, so they are named too.
  const isNamed =
    lattice && (!lattice.isUsual || lattice.pairsOf(cells).length < where(cells).length - 1);
  const heading = isNamed ? [`lattice: ${lattice.name}`] : [];
  const rows = cells.map((line) =>
    isPlain && !divider ? line.join("") : fieldsOf(line, legend, isNamed).join(divider ?? "\t"),
  );
  return [...commentLines([...heading, ...comments]), ...rows, ""].join("\n");
}

/**
 * @param {string[]} line
 * @param {Record<string, string>} legend
 * @param {boolean} [hasDots] In every gap, so that no empty field is taken for a margin.
 */
function fieldsOf(line, legend, hasDots) {
  // A second column marks even the narrowest board as a table.
  const symbols = line.length > 1 ? line : [...line, GAP];
  // A lone name could be taken for a title, and an empty row is dropped, unless there are dots.
  const gap = !hasDots && symbols.filter((symbol) => symbol !== GAP).length > 1 ? "" : GAP;
  return symbols.map((symbol) => (symbol === GAP ? gap : quoted(legend[symbol] ?? symbol)));
}

/** @param {string} name */
function quoted(name) {
  const text = FORMULA_START.test(name) ? `'${name}` : name;
  return /[,;"/`]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
