// A nonogram, and the file that tells the server of it.

/** @import {Clue, Question, Result} from "../lib/api.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
import { GAP, built, cellOf, cellsOf, get, includes, mapped, sizeOf } from "../lib/cells.js";

/**
 * @typedef {{rows: Clue[], columns: Clue[]}} Clues
 *
 * @typedef {object} Nonogram
 * @property {Cells} picture
 * @property {Clues | null} clues Those of a file that has no picture, while none is drawn.
 * @property {Record<string, string>} inks The colour of each symbol, the background first.
 * @property {Cell[]} given The cells that the solver is shown.
 * @property {Record<string, string>} credits
 * @property {Cells | null} progress The player's grid.
 */

export const UNDECIDED = "?";
export const LONGEST_SIDE = 200;
export const INK_SYMBOLS = [..."#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ!$%&*+=@^~"];
export const BLACK_ON_WHITE = { ".": "#ffffff", "#": "#000000" };

/** @type {Nonogram} */
export const BLANK_NONOGRAM = {
  picture: built([15, 15], () => GAP),
  clues: null,
  inks: BLACK_ON_WHITE,
  given: [],
  credits: {},
  progress: null,
};

/**
 * @param {Result} result Of `render`, or of a command that gives `solutions`.
 * @returns {Nonogram}
 */
export function nonogramOf(result) {
  const { width = 0, height = 0, colours = BLACK_ON_WHITE, credits = {}, given = [] } = result;
  if (Math.max(width, height) > LONGEST_SIDE) {
    throw new Error(`the studio draws up to ${LONGEST_SIDE} cells each way; use the command line`);
  }
  const rows = result.picture ?? /** @type {string[] | undefined} */ (result.solutions?.[0]);
  const picture = rows ? cellsOf(rows) : built([height, width], () => GAP);
  if (!rows) for (const { cell, is } of given) picture[cell[0] - 1][cell[1] - 1] = is;
  const own = result.row_blocks && { rows: result.row_blocks, columns: result.column_blocks ?? [] };
  // Clues that the picture does not give are the puzzle all the same.
  const clues = own && JSON.stringify(own) !== JSON.stringify(cluesOfPicture(picture)) ? own : null;
  return {
    picture,
    clues,
    inks: colours,
    given: given.map((x) => cellOf(x.cell)),
    credits,
    progress: null,
  };
}

/** @type {(line: string[]) => Clue} */
function clueOf(line) {
  /** @type {Clue} */
  const blocks = [];
  line.forEach((ink, at) => {
    if (ink === GAP) return;
    if (ink === line[at - 1]) blocks[blocks.length - 1][0] += 1;
    else blocks.push([1, ink]);
  });
  return blocks;
}

/** @type {(cells: Cells) => Cells} */
export const columnsOf = (cells) => cells[0].map((_, column) => cells.map((line) => line[column]));

/** @type {(picture: Cells) => Clues} */
const cluesOfPicture = (picture) => ({
  rows: picture.map(clueOf),
  columns: columnsOf(picture).map(clueOf),
});

/** @type {(nonogram: Nonogram) => Clues} */
export const cluesOf = ({ clues, picture }) => clues ?? cluesOfPicture(picture);

/** @type {(nonogram: Nonogram) => Cells} The grid that a player starts with. */
export const startOf = ({ picture, given }) =>
  mapped(picture, (ink, cell) => (includes(given, cell) ? ink : UNDECIDED));

/** @type {(nonogram: Nonogram) => string[]} */
export const usedInks = (nonogram) => [
  ...new Set(
    cluesOf(nonogram)
      .rows.flat()
      .map((block) => block[1]),
  ),
];

/**
 * The page's symbol for one in a result. The server calls a puzzle's only colour `#`.
 * @param {Nonogram} nonogram
 * @param {string} symbol
 */
export function ownInk(nonogram, symbol) {
  const used = usedInks(nonogram);
  return symbol !== GAP && used.length === 1 ? used[0] : symbol;
}

/**
 * The puzzle in webpbn's XML.
 * @param {Nonogram} nonogram
 * @param {{credits?: Record<string, string>, saved?: Cells}} [extras]
 */
export function fileOf(nonogram, { credits = {}, saved } = {}) {
  const { inks, picture, clues, given } = nonogram;
  const escaped = (/** @type {string} */ text) =>
    text.replace(/[&<>"]/g, (x) => `&#${x.charCodeAt(0)};`);
  const nameOf = (/** @type {string} */ ink) =>
    ink === GAP ? "white" : `c${Object.keys(inks).indexOf(ink)}`;
  const line = (/** @type {Clue} */ clue) =>
    `<line>${clue.map(([length, ink]) => `<count color="${nameOf(ink)}">${length}</count>`).join("")}</line>`;
  const image = (/** @type {string} */ type, /** @type {Cells} */ cells) =>
    `<solution ${type}><image>${escaped(cells.map((row) => `|${row.join("")}|`).join("\n"))}</image></solution>`;
  return [
    '<puzzleset><puzzle type="grid" defaultcolor="c1">',
    ...Object.entries(credits).map(([kind, text]) => `<${kind}>${escaped(text)}</${kind}>`),
    ...Object.entries(inks).map(
      ([ink, hex]) => `<color name="${nameOf(ink)}" char="${escaped(ink)}">${hex.slice(1)}</color>`,
    ),
    ...Object.entries(cluesOf(nonogram)).map(
      ([type, all]) => `<clues type="${type}">${all.map(line).join("\n")}</clues>`,
    ),
    clues ? "" : image('type="goal"', picture),
    given.length ? image('type="saved" id="given"', startOf(nonogram)) : "",
    saved ? image('type="saved"', saved) : "",
    "</puzzle></puzzleset>",
  ].join("\n");
}

/** @type {(nonogram: Nonogram, ...words: string[]) => Question} */
export const questionAbout = (nonogram, ...words) => ({
  words: ["nonogram", ...words, "work.xml"],
  files: { "work.xml": fileOf(nonogram) },
});

/** @type {(nonogram: Nonogram, size: Cell) => Partial<Nonogram>} */
export function resized({ picture, given }, size) {
  const isKept = (/** @type {Cell} */ [row, column]) => row < size[0] && column < size[1];
  if (size.join() === sizeOf(picture).join()) return {};
  return {
    picture: built(size, (x) => get(picture, x)),
    given: given.filter(isKept),
    clues: null,
    progress: null,
  };
}
