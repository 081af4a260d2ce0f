// Two solutions of a puzzle side by side, of which one can be put on the board.

/** @import {Cell} from "./cells.js" */
/** @import {Content} from "./dom.js" */
import { choice, note, panel } from "./controls.js";
import { h } from "./dom.js";
import { SQUARES } from "./lattice.js";

/**
 * @param {{settings: {solution: number}, set: (change: {solution: number}) => void}} desk
 * @param {Cell} size
 * @param {[string, Content][]} solutions The name and the drawing of each.
 * @param {string} difference How the drawings show where they differ.
 */
export function solutionsPanel(desk, size, solutions, difference, lattice = SQUARES) {
  const viewBox = `0 0 ${lattice.extent(size).join(" ")}`;
  /** @type {[number, string, Content][]} */
  const options = solutions.map(([name, drawing], at) => [
    at,
    name,
    [h("svg", { viewBox, "aria-hidden": true }, drawing), name],
  ]);
  const choose = (/** @type {number} */ solution) => desk.set({ solution });
  return panel(
    "Two solutions",
    choice("Solution on the board", options, desk.settings.solution, choose, "solutions"),
    note(`${difference} Choose one to see it on the board.`),
  );
}
