// Filling and repairing a board.

/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Lattice} from "../lib/lattice.js" */
/** @import {Report} from "../lib/results.js" */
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
import { counted } from "../lib/words.js";
import { toOwnSymbols } from "../symbols/alphabet.js";
import { alphabetOf, judged, layout, lockedOnly, measures } from "./work.js";

/** The fills so far of one board. With the same seed, a longer list starts with the shorter one. */
let series = { about: "", seed: 0, count: 0 };

/**
 * @param {string[]} rows The server's answer.
 * @param {Cells} given What it was asked about.
 * @param {Board} board
 */
function inOwnSymbols(rows, given, board) {
  const cells = cellsOf(rows);
  return mapped(cells, toOwnSymbols(cells, symbolsOf(given), alphabetOf(board)));
}

/**
 * @param {BoardDesk} desk
 * @param {boolean} isAnother Asks for a layout unlike the earlier ones.
 */
export function fill(desk, isAnother) {
  const [board, given] = [desk.work, lockedOnly(desk.work)];
  const about = JSON.stringify(layout("find", board, given));
  if (!isAnother || series.about !== about) series = { about, seed: randomSeed(), count: 0 };
  const flags = [`--seed=${series.seed}`, `--count=${series.count + 1}`];
  desk.make("Filling", layout("find", board, given, ...flags), ({ results }) => {
    const rows = results[series.count]?.board;
    if (rows && results[0].verdict === "found") {
      series.count += 1;
      return { cells: inOwnSymbols(rows, given, board) };
    }
    if (results.at(-1)?.verdict === "found") {
      tell(`There is no other layout: you have seen all ${counted(series.count, "layout")}.`);
    }
  });
}

/** @param {BoardDesk} desk */
export function repair(desk) {
  const [board, given] = [desk.work, judged(desk.work)];
  if (!measures(board).addsUp) return repairShape(desk);
  const question = layout("repair", board, given, "--timeout=30");
  desk.act("Repairing", question, ({ results: [{ board: rows, changes }] }) => {
    if (!rows || !changes) return;
    const changed = changes.map((change) => cellOf(change.cell));
    const locked = board.locked.filter((cell) => !includes(changed, cell));
    return { cells: inOwnSymbols(rows, given, board), locked };
  });
}

/** @param {BoardDesk} desk */
function repairShape(desk) {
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
  const question = { words, files: { "work.txt": boardFile(shape, { lattice }) } };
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
