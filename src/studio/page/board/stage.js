// The grid of the Board workbench, and what its tools do.

/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Place} from "../lib/results.js" */
/** @import {Broken} from "../rules/broken.js" */
/** @import {Looks} from "../symbols/looks.js" */
/** @import {BoardDesk} from "./work.js" */
import { Canvas } from "../lib/canvas.js";
import {
  BLANK,
  GAP,
  cellOf,
  cellsOf,
  get,
  includes,
  isSymbol,
  painted,
  pairOf,
  plus,
  same,
  sizeOf,
} from "../lib/cells.js";
import { classes, h } from "../lib/dom.js";
import { aligning } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { clashOf, marksOn } from "../lib/marks.js";
import { tell } from "../lib/notices.js";
import { typedSymbol } from "../symbols/looks.js";
import { placesOf } from "../symbols/tiles.js";
import { Brush } from "./symmetry.js";
import { alphabetOf, measures } from "./work.js";

const canvas = new Canvas();

/** @param {BoardDesk} desk */
export function toolOf({ settings: { tool }, work }) {
  return tool === "lock" || alphabetOf(work).includes(tool) ? tool : "cells";
}

/**
 * @param {BoardDesk} desk
 * @param {Cell} cell
 * @param {string} value
 * @param {object} [gesture]
 */
function put(desk, cell, value, gesture) {
  const { cells, locked } = desk.work;
  const brush = new Brush(desk);
  if (value === BLANK && get(cells, cell) === GAP && !brush.reaches(cell)) {
    return tell("The canvas has no room for all the images of that cell. Make the canvas larger.");
  }
  const images = isSymbol(value) ? [cell] : brush.imagesOf(cell);
  // Painting cells leaves alone those that are there.
  const places = value === BLANK ? images.filter((image) => get(cells, image) === GAP) : images;
  const others = locked.filter((other) => !includes(places, other));
  const change = {
    cells: painted(cells, places, value),
    locked: isSymbol(value) ? [...others, cell] : others,
  };
  desk.edit(change, gesture);
}

/** @type {(desk: BoardDesk) => Setup["press"]} */
const pressing = (desk) => (first, gesture, isOther) => {
  const tool = toolOf(desk);
  const [value, wasLocked] = [get(desk.work.cells, first), includes(desk.work.locked, first)];
  const apply = (/** @type {Cell} */ cell) => {
    const { cells, locked } = desk.work;
    const others = locked.filter((other) => !same(other, cell));
    if (tool === "cells") put(desk, cell, value === GAP && !isOther ? BLANK : GAP, gesture);
    else if (get(cells, cell) === GAP) return;
    else if (tool === "lock") {
      const isLocking = !wasLocked && !isOther && isSymbol(get(cells, cell));
      desk.edit({ locked: isLocking ? [...others, cell] : others }, gesture);
    } else if (isOther || (wasLocked && value === tool)) {
      desk.edit({ cells: painted(cells, [cell], BLANK), locked: others }, gesture);
    } else put(desk, cell, tool, gesture);
  };
  apply(first);
  return apply;
};

/**
 * @param {BoardDesk} desk
 * @param {Looks} looks
 * @param {string} lit The domino whose places stand out.
 * @param {Broken} broken
 */
export function stage(desk, looks, lit, broken) {
  const { cells, locked } = desk.work;
  const [size, { isFull }] = [sizeOf(cells), measures(desk.work)];
  const lattice = latticeOf(desk.work);
  const { outline, badge, clash, rulers } = marksOn(lattice);
  const brush = toolOf(desk) === "cells" ? new Brush(desk) : undefined;
  const { changes = [], added = [], removed = [], board = [] } = desk.call.result ?? {};
  const { shift } = aligning(lattice, cellsOf(board));
  const onCanvas = (/** @type {Place} */ place) => plus(cellOf(place), shift);
  const [places, clashes] = [placesOf(lattice, cells, lit), clashOf(desk.call.result)];
  const changed = [...changes.map(({ cell }) => cell), ...added].map(onCanvas);
  const cover = (isFull && desk.live.result?.cover) || [];
  const lookOf = (/** @type {Cell} */ cell) =>
    classes({
      dim: lit ? !includes(places.flat(), cell) : broken.isDimmed(cell),
      unreached: get(cells, cell) === GAP && brush && !brush.reaches(cell),
      loose: !isFull && isSymbol(get(cells, cell)) && !includes(locked, cell),
    });
  /** @type {Setup} */
  const setup = {
    label: "Board",
    size,
    lattice,
    margin: [0.6, 0.7],
    press: pressing(desk),
    describe: (cell) =>
      [
        looks.name(get(cells, cell)),
        includes(locked, cell) && "locked",
        includes(clashes, cell) && "clashes",
        ...broken.describe(cell),
      ]
        .filter(Boolean)
        .join(", "),
    typed(key, cell) {
      const symbol = typedSymbol(alphabetOf(desk.work), key);
      if (symbol) put(desk, cell, symbol);
      return Boolean(symbol);
    },
  };
  return canvas.view(
    setup,
    rulers(size),
    brush?.axes(),
    looks.board(lattice, cells, lookOf),
    cover.map((pair) => outline("tile", pairOf(pair))),
    locked.map((cell) => badge("lock", cell)),
    changed.map((cell) => h("g.changed", {}, outline("", [cell], 2), badge("mend", cell, "new"))),
    removed.map((place) => outline("ghost", [onCanvas(place)], 8)),
    clashes.filter((cell) => !broken.isLit(cell)).map(clash),
    broken.marks(lattice),
    places.map((pair) => outline("place", pair, 2, 8)),
  );
}
