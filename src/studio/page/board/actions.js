// What the buttons of the Board workbench do.

/** @import {Report} from "../lib/api.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Board} from "./work.js" */
import { randomSeed } from "../lib/api.js";
import {
  BLANK,
  GAP,
  boardFile,
  cellOf,
  cellsOf,
  get,
  includes,
  mapped,
  minus,
  plus,
} from "../lib/cells.js";
import { tell } from "../lib/notices.js";
import { counted } from "../lib/words.js";
import { layout, lockedOnly, measures, withArea } from "./work.js";

/** The fills so far of one board. With the same seed, a longer list starts with the shorter one. */
let series = { about: "", seed: 0, count: 0 };

/** @param {Board} board */
const subjectOf = (board) => JSON.stringify(layout("find", board, lockedOnly(board)));

/** @param {Board} board */
const wasFilled = (board) => series.count > 0 && series.about === subjectOf(board);

/**
 * @param {Desk<Board>} desk
 * @param {boolean} isAnother Asks for a layout unlike the earlier ones.
 */
export function fill(desk, isAnother) {
  const board = desk.work;
  if (!isAnother || !wasFilled(board))
    series = { about: subjectOf(board), seed: randomSeed(), count: 0 };
  const flags = [`--seed=${series.seed}`, `--count=${series.count + 1}`];
  desk.make("Filling", layout("find", board, lockedOnly(board), ...flags), ({ results }) => {
    const rows = results[series.count]?.board;
    if (rows) series.count += 1;
    else if (results.at(-1)?.verdict === "found") {
      tell(`There is no other layout: you have seen all ${counted(series.count, "layout")}.`);
    }
    return rows && { cells: cellsOf(rows) };
  });
}

/** @param {Desk<Board>} desk */
export function repair(desk) {
  const board = desk.work;
  const { addsUp, isFull } = measures(board);
  if (!addsUp) return repairShape(desk);
  const question = layout(
    "repair",
    board,
    isFull ? board.cells : lockedOnly(board),
    "--timeout=30",
  );
  desk.act("Repairing", question, ({ results: [{ board: rows, changes = [] }] }) => {
    const changed = changes.map((change) => cellOf(change.cell));
    return (
      rows && { cells: cellsOf(rows), locked: board.locked.filter((x) => !includes(changed, x)) }
    );
  });
}

/** @param {Desk<Board>} desk */
function repairShape(desk) {
  const board = desk.work;
  const { area, wantedArea, wantedPairs } = measures(board);
  const start = withArea(board.cells, wantedArea);
  const shape = boardFile(mapped(start, (x) => (x === GAP ? GAP : BLANK)));
  const words = ["shape", "repair", "work.txt", `--pairs=${wantedPairs}`, "--timeout=10"];
  /** @type {(report: Report) => Partial<Board> | undefined} */
  const changeOf = ({ results: [{ board: rows, offset }] }) => {
    if (!rows || !offset) return;
    const kept = (/** @type {string} */ old) => (old === GAP ? BLANK : old);
    const cells = mapped(cellsOf(rows), (x, cell) =>
      x === GAP ? GAP : kept(get(start, minus(cell, offset))),
    );
    const locked = board.locked.filter((x) => get(start, x) !== GAP).map((x) => plus(x, offset));
    return { cells, locked: locked.filter((cell) => get(cells, cell) !== GAP) };
  };
  const question = { words, files: { "work.txt": shape } };
  // The proof of the fewest moves is about the user's own shape only if no cell had to come or go.
  if (area === wantedArea) desk.act("Repairing", question, changeOf);
  else desk.make("Repairing", question, changeOf);
}
