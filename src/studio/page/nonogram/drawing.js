// The grid of a nonogram with its clues.

/** @import {Clue} from "../lib/results.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Clues} from "./work.js" */
import { GAP, sizeOf, where } from "../lib/cells.js";
import { classes, h } from "../lib/dom.js";
import { CELL } from "../lib/lattice.js";
import { UNDECIDED, inkSymbols } from "./work.js";

/** The room that one number of a clue takes, in cells. */
const PITCH = 0.8;

/** @param {string} hex */
export function inkOn(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return 3 * red + 6 * green + blue > 1300 ? "#22262e" : "#ffffff";
}

/** @type {(cells: Cell[], shape: string) => string} The same path from the corner of each cell. */
export const stamped = (cells, shape) =>
  cells.map(([row, column]) => `M${column * CELL} ${row * CELL}${shape}`).join("");

const SQUARE = `h${CELL}v${CELL}h${-CELL}z`;

/**
 * Each colour also has its letter, so that none needs to be told by its shade.
 * @param {Cells} cells
 * @param {Record<string, string>} inks
 * @param {boolean} hasLetters
 */
export function pixels(cells, inks, hasLetters) {
  const [height, width] = sizeOf(cells);
  const isPlayed = cells.some((line) => line.includes(UNDECIDED));
  const layer = (/** @type {string} */ ink) => {
    const [own, fill] = [where(cells, (value) => value === ink), inks[ink]];
    const letters =
      hasLetters &&
      own.map(([row, column]) =>
        h(
          "text.pixel",
          { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL, fill: inkOn(fill) },
          ink,
        ),
      );
    return h("g", {}, h("path", { d: stamped(own, SQUARE), fill }), letters);
  };
  return [
    h("rect", { width: width * CELL, height: height * CELL, fill: inks[GAP] }),
    inkSymbols(inks).map(layer),
    isPlayed &&
      h("path.cross", {
        d: stamped(
          where(cells, (value) => value === GAP),
          "m14 14 12 12m0-12-12 12",
        ),
      }),
  ];
}

/** @param {Cell[]} cells */
export function hatched(cells) {
  const tile = { width: 10, height: 10, patternUnits: "userSpaceOnUse" };
  const stripe = h("rect", { width: 4.5, height: 10 });
  return [
    h("pattern", { id: "hatching", ...tile, patternTransform: "rotate(45)" }, stripe),
    h("path.open", { d: stamped(cells, SQUARE), "data-cells": cells.length }),
  ];
}

/**
 * A frame in two colours shows on any ink, and leaves the cell's own to be seen.
 * @param {Cell[]} cells
 */
export function framedCells(cells) {
  const d = stamped(cells, `m3 3h${CELL - 6}v${CELL - 6}h${6 - CELL}z`);
  return h("g.differences", { "data-cells": cells.length }, h("path", { d }), h("path", { d }));
}

/** @param {Cell} size */
export function rules([height, width]) {
  const lines = (/** @type {boolean} */ areHeavy) => {
    const chosen = (/** @type {number} */ last) =>
      [...Array(last + 1).keys()].filter((at) => (at % 5 === 0 || at === last) === areHeavy);
    const level = chosen(height).map((row) => `M0 ${row * CELL}h${width * CELL}`);
    return [
      ...level,
      ...chosen(width).map((column) => `M${column * CELL} 0v${height * CELL}`),
    ].join("");
  };
  return [h("path.rule", { d: lines(false) }), h("path.rule.heavy", { d: lines(true) })];
}

/** @type {(clues: Clue[]) => number} The cells that the longest clue takes. */
export const roomFor = (clues) => PITCH * Math.max(1, ...clues.map((clue) => clue.length)) + 0.2;

/**
 * @typedef {(kind: "row" | "column", line: number) => boolean[] | null | undefined} Lights
 *   Which numbers of a line are done, or null if the line is at fault.
 * @param {Clues} clues
 * @param {Record<string, string>} inks
 * @param {{isColoured: boolean, hasLetters: boolean}} look
 * @param {Lights} lightsOf
 */
export function clueNumbers({ rows, columns }, inks, { isColoured, hasLetters }, lightsOf) {
  const numbers =
    (/** @type {"row" | "column"} */ kind) =>
    (/** @type {Clue} */ clue, /** @type {number} */ line) => {
      const lights = lightsOf(kind, line);
      /** @type {Clue} */
      const blocks = clue.length ? clue : [[0, GAP]];
      const placed = blocks.map(([length, ink], at) => {
        const [back, along] = [
          -CELL * (PITCH * (blocks.length - at - 0.5) + 0.1),
          CELL * (line + 0.5),
        ];
        const isPainted = isColoured && length > 0;
        const look = classes({
          lit: lights?.[at],
          faulty: lights === null,
          wide: length > 99 || (hasLetters && length > 9),
        });
        return h(
          "g.clue",
          {
            class: look,
            transform:
              kind === "row" ? `translate(${back} ${along})` : `translate(${along} ${back})`,
          },
          (isPainted || lights === null) &&
            h("rect", {
              x: -15,
              y: -15,
              width: 30,
              height: 30,
              rx: 6,
              fill: isPainted ? inks[ink] : "none",
            }),
          h(
            "text",
            { fill: isPainted ? inkOn(inks[ink]) : undefined },
            length,
            hasLetters && isPainted && h("tspan", {}, ink),
          ),
          lights?.[at] && h("path", { d: "M-11 9 11-9" }),
        );
      });
      return h("g", { "data-line": `${kind} ${line + 1}` }, placed);
    };
  return [rows.map(numbers("row")), columns.map(numbers("column"))];
}
