// Asking for new shapes, with or without their layouts, under the board's rules.

/** @import {Question} from "../lib/api.js" */
/** @import {Cells} from "../lib/cells.js" */
/** @import {Board} from "./work.js" */
import { latticeOf } from "../lib/lattice.js";
import { underRules } from "../rules/work.js";
import { measures, onCanvas, setFlags } from "./work.js";

/** @type {(board: Board, ...flags: string[]) => Question} A shape and its layout together. */
export function designing(board, ...flags) {
  const size = [...latticeOf(board).flags, `--cells=${measures(board).wantedArea}`];
  const words = ["layout", "design", ...size, ...setFlags(board), ...flags];
  return underRules({ words }, board.rules);
}

/** @type {(board: Board, cells: Cells) => Partial<Board>} */
export const withNewShape = (board, cells) => ({
  cells: onCanvas(latticeOf(board), cells, board.rules),
  locked: [],
});
