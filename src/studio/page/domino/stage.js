// The grid of the Domino workbench.

/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell, Pair} from "../lib/cells.js" */
/** @import {Broken} from "../rules/broken.js" */
/** @import {Looks} from "../symbols/looks.js" */
/** @import {Play} from "./play.js" */
/** @import {DominoDesk} from "./work.js" */
import { Canvas } from "../lib/canvas.js";
import { GAP, get, includes, painted, pairOf, sizeOf } from "../lib/cells.js";
import { classes } from "../lib/dom.js";
import { latticeOf } from "../lib/lattice.js";
import { clashOf, marksOn } from "../lib/marks.js";
import { solutionsPanel } from "../lib/solutions.js";
import { counted } from "../lib/words.js";
import { typedSymbol } from "../symbols/looks.js";
import { hasPair, placesOf } from "../symbols/tiles.js";
import { alphabetOf } from "./work.js";

const canvas = new Canvas();

/** @param {DominoDesk} desk */
export function toolOf({ settings: { tool }, work }) {
  const symbols = alphabetOf(work);
  return tool === GAP || symbols.includes(tool) ? tool : symbols[0];
}

/** @type {(desk: DominoDesk, cell: Cell, value: string, gesture?: object) => void} */
function put(desk, cell, value, gesture) {
  const { cells, laid } = desk.work;
  if (get(cells, cell) === value) return;
  const untouched = laid.filter((pair) => !includes(pair, cell));
  desk.edit({ cells: painted(cells, [cell], value), laid: untouched }, gesture);
}

/** @type {(desk: DominoDesk) => Pair[][]} */
const coversOf = (desk) => (desk.live.result?.covers ?? []).map((cover) => cover.map(pairOf));

/** @param {DominoDesk} desk */
function solutionTiles(desk) {
  const [covers, { solution, showsCover }] = [coversOf(desk), desk.settings];
  const { outline } = marksOn(latticeOf(desk.work));
  if (covers.length < 2) return showsCover && covers[0]?.map((pair) => outline("tile", pair, 1.5));
  return covers[solution].map((pair) =>
    outline(hasPair(covers[1 - solution], pair) ? "tile shared" : "tile differing", pair, 2),
  );
}

/** @type {(desk: DominoDesk) => import("../lib/dom.js").Content} */
export function comparison(desk) {
  const [[first, second], { cells }] = [coversOf(desk), desk.work];
  if (!second) return;
  const lattice = latticeOf(desk.work);
  const { outline } = marksOn(lattice);
  const differing = first.filter((pair) => !hasPair(second, pair)).length;
  // Without the symbols, the way that each tile lies is seen at a glance.
  const blocks = (/** @type {Pair[]} */ cover, /** @type {Pair[]} */ other) =>
    cover.map((pair) => outline(hasPair(other, pair) ? "shared" : "solid", pair, 3));
  return solutionsPanel(
    desk,
    sizeOf(cells),
    [
      ["First solution", blocks(first, second)],
      ["Second solution", blocks(second, first)],
    ],
    `They differ in ${counted(differing, "tile")}, and any others are pale.`,
    lattice,
  );
}

/**
 * @param {DominoDesk} desk
 * @param {Play} play
 * @param {Looks} looks
 * @param {string} lit The tile whose places stand out.
 * @param {Broken} broken
 */
export function stage(desk, play, looks, lit, broken) {
  const { cells, laid } = desk.work;
  const isPlaying = desk.settings.mode === "play";
  const lattice = latticeOf(desk.work);
  const { outline, clash, rulers } = marksOn(lattice);
  const places = placesOf(lattice, cells, lit);
  const clashes = isPlaying ? [] : clashOf(desk.live.result);
  /** @type {Setup} */
  const setup = {
    label: "Domino puzzle",
    size: sizeOf(cells),
    lattice,
    margin: [0.6, 0.7],
    describe: (cell) =>
      looks.name(get(cells, cell)) +
      (isPlaying && includes(laid.flat(), cell) ? ", covered" : "") +
      (includes(clashes, cell) ? ", clashes" : "") +
      ["", ...broken.describe(cell)].join(", "),
    press(first, gesture, isOther) {
      if (isPlaying) return play.press(first, gesture);
      const value = isOther ? GAP : toolOf(desk);
      put(desk, first, value, gesture);
      return (cell) => put(desk, cell, value, gesture);
    },
    typed(key, cell) {
      const symbol = !isPlaying && typedSymbol(alphabetOf(desk.work), key);
      if (symbol) put(desk, cell, symbol);
      return Boolean(symbol);
    },
  };
  return canvas.view(
    setup,
    rulers(sizeOf(cells)),
    looks.board(lattice, cells, (cell) =>
      classes({ dim: lit ? !includes(places.flat(), cell) : broken.isDimmed(cell) }),
    ),
    isPlaying ? play.marks() : solutionTiles(desk),
    clashes.map(clash),
    broken.marks(lattice),
    places.map((pair) => outline("place", pair, 2, 8)),
  );
}
