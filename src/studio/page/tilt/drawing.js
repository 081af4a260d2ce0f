// The picture of a tilt level. Red is round and yellow is pointed, as in print.

/** @import {Cell, Cells} from "../lib/cells.js" */
import { WAYS, get, sizeOf, where } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { CELL } from "../lib/lattice.js";
import { at, box } from "../lib/marks.js";
import { FLOOR, moves } from "./work.js";

/** @typedef {{kind: string, cell: Cell, isGone: boolean}} Thing */

/** @param {string} letter */
export function face(letter) {
  const round = h("circle", { cx: 20, cy: 20, r: 13 });
  const pointed = h("path", { d: "M20 4 36 20 20 36 4 20z" });
  const [floor, block] = [box("floor", [[0, 0]], 1, 4), box("block", [[0, 0]], 0.5, 4)];
  /** @type {Record<string, import("../lib/dom.js").Tag[]>} */
  const faces = {
    "#": [block],
    R: [block, h("g.gate.red", {}, round)],
    Y: [block, h("g.gate.yellow", {}, pointed)],
    o: [floor, h("circle.pit", { cx: 20, cy: 20, r: 17 })],
    r: [h("g.thing.red", {}, round)],
    y: [h("g.thing.yellow", {}, pointed)],
    i: [h("g.thing.ice", {}, box("", [[0, 0]], 7, 8), h("path", { d: "m14 21 7-7m-2 12 7-7" }))],
    c: [h("g.thing.crate", {}, box("", [[0, 0]], 6, 1), h("path", { d: "m6 6 28 28M34 6 6 34" }))],
  };
  return faces[letter] ?? [floor];
}

/**
 * Follows each thing through the states, so that it can be seen to slide.
 * @param {Cells} level
 * @param {Cells[]} states The things after each tilt.
 * @param {string[]} tilts
 * @returns {Thing[]}
 */
export function followed(level, states, tilts) {
  const things = where(level, moves).map((cell) => ({
    kind: get(level, cell),
    cell,
    isGone: false,
  }));
  states.forEach((state, number) => {
    const [down, right] = WAYS[tilts[number]];
    const ahead = (/** @type {Cell} */ [row, column]) => row * down + column * right;
    const places = where(state).sort((a, b) => ahead(a) - ahead(b));
    // Nothing overtakes, so the hindmost thing of a lane has the hindmost place that suits it.
    for (const thing of things
      .filter(({ isGone }) => !isGone)
      .sort((a, b) => ahead(a.cell) - ahead(b.cell))) {
      const lane = down ? 1 : 0;
      const found = places.findIndex(
        (place) =>
          place[lane] === thing.cell[lane] &&
          get(state, place) === thing.kind &&
          ahead(place) >= ahead(thing.cell),
      );
      if (found < 0) thing.isGone = true;
      else [thing.cell] = places.splice(found, 1);
    }
  });
  return things;
}

/**
 * @param {Cells} level
 * @param {Thing[]} things
 * @param {boolean} slides
 */
export function levelPicture(level, things, slides) {
  const [height, width] = sizeOf(level);
  const ground = (/** @type {Cell} */ cell) =>
    at(cell, {}, face(moves(get(level, cell)) ? FLOOR : get(level, cell)));
  const drawn = (/** @type {Thing} */ { kind, cell, isGone }) => {
    const style = `translate: ${cell[1] * CELL}px ${cell[0] * CELL}px`;
    return h("g", { class: `${slides ? "piece" : ""} ${isGone ? "gone" : ""}`, style }, face(kind));
  };
  return [
    [
      box(
        "tray",
        [
          [0, 0],
          [height - 1, width - 1],
        ],
        -3,
        7,
      ),
    ],
    where(level, () => true).map(ground),
    things.map(drawn),
  ];
}
