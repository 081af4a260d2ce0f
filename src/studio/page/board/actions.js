// Filling, counting, designing and repairing a board.

/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Lattice} from "../lib/lattice.js" */
/** @import {Report, Result} from "../lib/results.js" */
/** @import {Board, BoardDesk} from "./work.js" */
import { boardFile } from "../files/text.js";
import { randomSeed } from "../lib/api.js";
import {
  BLANK,
  GAP,
  cellOf,
  cellsOf,
  get,
  includes,
  mapped,
  minus,
  painted,
  plus,
  symbolsOf,
  where,
} from "../lib/cells.js";
import { aligning, placed } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { tell } from "../lib/notices.js";
import { counted, listed } from "../lib/words.js";
import { afterReading } from "../rules/reading.js";
import { OWN_FILE, filesOf, goalFlags, hasGoal, underRules } from "../rules/work.js";
import { toOwnSymbols } from "../symbols/alphabet.js";
import { designing, withNewShape } from "./design.js";
import { Brush } from "./symmetry.js";
import { alphabetOf, judged, layout, lockedOnly, measures } from "./work.js";

export const DESIGNING = "Designing";
/** The best layout so far is kept when the time is up. */
const TIME_FOR_THE_BEST = "--timeout=30";

/** The fills so far of one board. With the same seed, a longer list starts with the shorter one. */
let series = { about: "", seed: 0, count: 0 };

/**
 * @param {string[]} rows The server's answer.
 * @param {Cells} given What it was asked about.
 * @param {Board} board
 * @param {Result} reading Of the rules. If they tell symbols apart, renaming could break them.
 */
export function inOwnSymbols(rows, given, board, reading) {
  const cells = cellsOf(rows);
  if (reading.names_symbols) return cells;
  return mapped(cells, toOwnSymbols(cells, symbolsOf(given), alphabetOf(board)));
}

/**
 * @param {BoardDesk} desk
 * @param {boolean} isAnother Asks for a layout unlike the earlier ones.
 */
export function fill(desk, isAnother) {
  if (hasGoal(desk.work.rules)) return fillBest(desk);
  const [board, given] = [desk.work, lockedOnly(desk.work)];
  const about = JSON.stringify(layout("find", board, given));
  if (!isAnother || series.about !== about) series = { about, seed: randomSeed(), count: 0 };
  const flags = [`--seed=${series.seed}`, `--count=${series.count + 1}`];
  afterReading(desk.action, board.rules, (reading) =>
    desk.make("Filling", layout("find", board, given, ...flags), ({ results }) => {
      const rows = results[series.count]?.board;
      if (rows && results[0].verdict === "found") {
        series.count += 1;
        return { cells: inOwnSymbols(rows, given, board, reading) };
      }
      if (results.at(-1)?.verdict === "found") {
        tell(`There is no other layout: you have seen all ${counted(series.count, "layout")}.`);
      }
    }),
  );
}

/** @type {(report: Report) => string[] | undefined} The board of a `none` is the one that was asked about. */
const foundIn = ({ results: [{ verdict = "", board }] }) =>
  ["found", "optimal"].includes(verdict) ? board : undefined;

/** @param {BoardDesk} desk */
function fillBest(desk) {
  const [board, given] = [desk.work, lockedOnly(desk.work)];
  const flags = [...goalFlags(board.rules), TIME_FOR_THE_BEST, `--seed=${randomSeed()}`];
  afterReading(desk.action, board.rules, (reading) =>
    desk.act("Looking for the best", layout("find", board, given, ...flags), (report) => {
      const rows = foundIn(report);
      return rows && { cells: inOwnSymbols(rows, given, board, reading) };
    }),
  );
}

/** @param {BoardDesk} desk */
export function count(desk) {
  desk.act("Counting", layout("count", desk.work, lockedOnly(desk.work), "--timeout=30"));
}

/** @param {BoardDesk} desk */
export function design(desk) {
  const board = desk.work;
  const flags = [`--symmetry=${new Brush(desk).flag}`, `--seed=${randomSeed()}`];
  const question = designing(board, ...flags, ...goalFlags(board.rules), TIME_FOR_THE_BEST);
  afterReading(desk.action, board.rules, (reading) => {
    const changeOf = (/** @type {Report} */ report) => {
      const rows = foundIn(report);
      return rows && withNewShape(board, inOwnSymbols(rows, [], board, reading));
    };
    if (hasGoal(board.rules)) desk.act(DESIGNING, question, changeOf);
    else desk.make(DESIGNING, question, changeOf);
  });
}

/** @param {BoardDesk} desk */
export function repair(desk) {
  const repairer = measures(desk.work).addsUp ? repairLayout : repairShape;
  afterReading(desk.action, desk.work.rules, (reading) => repairer(desk, reading));
}

/** @type {(desk: BoardDesk, reading: Result) => void} */
function repairLayout(desk, reading) {
  const [board, given] = [desk.work, judged(desk.work)];
  const question = layout("repair", board, given, "--timeout=30");
  desk.act("Repairing", question, ({ results: [{ board: rows, changes }] }) => {
    if (!rows || !changes) return;
    const changed = changes.map((change) => cellOf(change.cell));
    const locked = board.locked.filter((cell) => !includes(changed, cell));
    return { cells: inOwnSymbols(rows, given, board, reading), locked };
  });
}

/** @type {(desk: BoardDesk, reading: Result) => void} */
function repairShape(desk, { about_symbols: left = [] }) {
  const [board, lattice] = [desk.work, latticeOf(desk.work)];
  const { area, wantedArea, wantedPairs } = measures(board);
  const start = withArea(lattice, board.cells, wantedArea);
  const shape = mapped(start, (value) => (value === GAP ? GAP : BLANK));
  const words = ["shape", "repair", "work.txt", `--pairs=${wantedPairs}`, "--timeout=10"];
  /** @type {(report: Report) => Partial<Board> | undefined} */
  const changeOf = ({ results: [{ board: rows, offset }] }) => {
    if (!rows || !offset) return;
    const kept = (/** @type {string} */ old) => (old === GAP ? BLANK : old);
    const placing = aligning(lattice, cellsOf(rows));
    const shift = plus(offset, placing.shift);
    const cells = mapped(placed(cellsOf(rows), placing), (value, cell) =>
      value === GAP ? GAP : kept(get(start, minus(cell, shift))),
    );
    const locked = board.locked
      .filter((cell) => get(start, cell) !== GAP)
      .map((cell) => plus(cell, shift));
    return { cells, locked: locked.filter((cell) => get(cells, cell) !== GAP) };
  };
  const files = { "work.txt": boardFile(shape, { lattice }) };
  const ofShape = filesOf(board.rules).filter((file) => !left.includes(file));
  const question = underRules({ words, files }, board.rules, ofShape);
  if (left.length) {
    const names = listed(left.map((file) => (file === OWN_FILE ? "your own rules" : file)));
    tell(`This repair moves cells only, so it leaves aside what is about symbols: ${names}.`);
  }
  // The proof of the fewest moves is about the user's own shape only if no cell had to come or go.
  if (area === wantedArea) desk.act("Repairing", question, changeOf);
  else desk.make("Repairing", question, changeOf);
}

/**
 * Adds or takes cells until there are `area`. It keeps the shape compact, and nothing more.
 * @param {Lattice} lattice
 * @param {Cells} cells
 * @param {number} area
 */
function withArea(lattice, cells, area) {
  for (let excess = where(cells).length - area; excess; excess -= Math.sign(excess)) {
    const neighbours = (/** @type {Cell} */ cell) =>
      lattice.neighbours(cell).filter((next) => get(cells, next) !== GAP).length;
    const choices = lattice
      .positions(cells)
      .filter((cell) => (get(cells, cell) === GAP) === excess < 0);
    const [best] = choices.sort(
      (first, second) => Math.sign(excess) * (neighbours(first) - neighbours(second)),
    );
    if (!best) break;
    cells = painted(cells, [best], excess > 0 ? GAP : BLANK);
  }
  return cells;
}
