// The workbench for game boards: paint a shape, lock symbols, fill it.

/** @import {Result} from "../lib/api.js" */
/** @import {Bench} from "../lib/bench.js" */
/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
import { CELL, Canvas } from "../lib/canvas.js";
import {
  BLANK,
  GAP,
  cellOf,
  get,
  includes,
  isSymbol,
  painted,
  pairsOf,
  same,
  sizeOf,
  symbolsOf,
} from "../lib/cells.js";
import {
  button,
  choice,
  figure,
  lighting,
  menu,
  note,
  numberField,
  panel,
  sizeFields,
  row,
  naming,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { classes, h } from "../lib/dom.js";
import { read, rendering } from "../lib/files.js";
import { Looks, badge, box, clash, rulers, tileOn, triangle } from "../lib/marks.js";
import { verdict } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { fill, repair } from "./actions.js";
import { openGallery } from "./gallery.js";
import {
  BLANK_BOARD,
  SYMMETRIES,
  alphabetOf,
  boardOf,
  fileOf,
  imagesOf,
  liveQuestion,
  lockedOnly,
  measures,
  resized,
} from "./work.js";

const desk = new Desk("board", BLANK_BOARD, liveQuestion);
const canvas = new Canvas();
/** `tool` is "cells", "lock" or a symbol. `lit` is the domino that is pointed at. */
const hand = { tool: "cells", symmetry: "none", lit: "" };

/**
 * @param {Cell} cell
 * @param {string} value
 * @param {object} [gesture]
 */
function put(cell, value, gesture) {
  const { cells, locked } = desk.work;
  const images = isSymbol(value) ? [cell] : imagesOf(cell, hand.symmetry, cells);
  // Painting cells leaves alone those that are there.
  const places = value === BLANK ? images.filter((x) => get(cells, x) === GAP) : images;
  const others = locked.filter((x) => !includes(places, x));
  const change = {
    cells: painted(cells, places, value),
    locked: isSymbol(value) ? [...others, cell] : others,
  };
  desk.edit(change, gesture);
}

/** @type {Setup["press"]} */
function press(first, gesture, isOther) {
  const [value, wasLocked] = [get(desk.work.cells, first), includes(desk.work.locked, first)];
  const unlocked = (/** @type {Cell} */ cell) => desk.work.locked.filter((x) => !same(x, cell));
  const apply = (/** @type {Cell} */ cell) => {
    const { cells } = desk.work;
    if (hand.tool === "cells") put(cell, value === GAP && !isOther ? BLANK : GAP, gesture);
    else if (get(cells, cell) === GAP) return;
    else if (hand.tool === "lock") {
      const isLocking = !wasLocked && !isOther && isSymbol(get(cells, cell));
      desk.edit({ locked: isLocking ? [...unlocked(cell), cell] : unlocked(cell) }, gesture);
    } else if (isOther || (wasLocked && value === hand.tool)) {
      desk.edit({ cells: painted(cells, [cell], BLANK), locked: unlocked(cell) }, gesture);
    } else put(cell, hand.tool, gesture);
  };
  apply(first);
  return apply;
}

/** @param {Looks} looks */
function stage(looks) {
  const { cells, locked } = desk.work;
  const [size, { isFull }] = [sizeOf(cells), measures(desk.work)];
  const result = desk.call.result ?? {};
  const places = hand.lit ? pairsOf(cells).filter((pair) => tileOn(cells, pair) === hand.lit) : [];
  const clashes = (result.cells ?? []).map(cellOf);
  const changed = [...(result.changes ?? []).map((x) => x.cell), ...(result.added ?? [])].map(
    cellOf,
  );
  const lookOf = (/** @type {Cell} */ cell) =>
    classes({
      dim: hand.lit && !includes(places.flat(), cell),
      loose: !isFull && isSymbol(get(cells, cell)) && !includes(locked, cell),
    });
  /** @type {Setup} */
  const setup = {
    label: "Board",
    size,
    margin: [0.6, 0.7],
    press,
    describe: (cell) =>
      [
        looks.name(get(cells, cell)),
        includes(locked, cell) && "locked",
        includes(clashes, cell) && "clashes",
      ]
        .filter(Boolean)
        .join(", "),
    typed(key, cell) {
      const symbol = alphabetOf(desk.work).find((x) => x === key || x === key.toUpperCase());
      if (symbol) put(cell, symbol);
      return Boolean(symbol);
    },
  };
  return canvas.view(
    setup,
    rulers(size),
    axes(size),
    looks.board(cells, lookOf),
    (isFull ? (desk.live.result?.cover ?? []) : []).map((x) => box("tile", x.map(cellOf))),
    locked.map((cell) => badge("lock", cell)),
    changed.map((cell) => h("g.changed", {}, box("", [cell], 2), badge("mend", cell, "new"))),
    (result.removed ?? []).map((place) => box("ghost", [cellOf(place)], 8)),
    clashes.map(clash),
    places.map((pair) => box("place", pair, 2, 8)),
  );
}

/** @param {Cell} size */
function axes(size) {
  if (hand.symmetry === "none" || hand.tool !== "cells") return [];
  const [y, x] = size.map((side) => (side * CELL) / 2);
  const reach = Math.min(x, y);
  const [upright, level] = [`M${x} 0V${2 * y}`, `M0 ${y}H${2 * x}`];
  const slanted = (/** @type {number} */ sign) =>
    `M${x - reach} ${y - sign * reach}l${2 * reach} ${2 * sign * reach}`;
  /** @type {Record<string, string>} */
  const lines = {
    mirror: upright,
    diagonal: slanted(1),
    d2: upright + level,
    d4: upright + level + slanted(1) + slanted(-1),
  };
  return [h("path.axis", { d: lines[hand.symmetry] ?? `M${x - 12} ${y}h24M${x} ${y - 12}v24` })];
}

/** @param {Looks} looks */
function table(looks) {
  const { cells, times } = desk.work;
  const tiles = pairsOf(cells).map((pair) => tileOn(cells, pair));
  const { isFull } = measures(desk.work);
  return triangle("Places of each domino", alphabetOf(desk.work), looks, (tile, name) => {
    const number = tiles.filter((other) => other === tile).length;
    const isOff = number > times || (isFull && number < times);
    return h(
      "button",
      {
        ...lighting(hand, tile),
        class: classes({ off: isOff, exact: number === times }),
        "aria-label": `${name}: ${counted(number, "place")}`,
      },
      number,
      isOff && h("small", {}, number > times ? "▲" : "▼"),
    );
  });
}

/** @param {Result} result */
function headlineOf({ verdict, value = 0, changes, added }) {
  if (changes) return `Repaired by changing ${counted(value, "cell")}`;
  if (added) return `Repaired by moving ${counted(value, "cell")}`;
  const { isFull } = measures(desk.work);
  if (verdict === "found" && desk.call !== desk.live) return "No other layout was found";
  if (verdict === "found") return isFull ? "Balanced" : "It can be filled";
  return { valid: "Balanced", invalid: "Not balanced", none: "Impossible" }[verdict ?? ""];
}

/** @param {Looks} looks */
function side(looks) {
  const board = desk.work;
  const { area, pairs, wantedArea, wantedPairs, isFull } = measures(board);
  const covers = { "": "Need not fit", any: "Fits", unique: "Fits in one way" };
  const isBad = ["none", "invalid"].includes(desk.live.result?.verdict ?? "");
  return [
    naming(desk),
    h("div.figures", {}, figure("Cells", area, wantedArea), figure("Pairs", pairs, wantedPairs)),
    h(
      "div.actions",
      {},
      button("Fill", () => fill(desk, false), { icon: "wand", class: "primary", off: !area }),
      button("Another", () => fill(desk, true), { icon: "again", off: !isFull }),
      button("Repair", () => repair(desk), { icon: "mend", off: !isBad }),
      button("Gallery", () => openGallery(desk, hand.symmetry), { icon: "gallery" }),
    ),
    panel("Places of each domino", table(looks), note("Point at a number to light its places.")),
    panel(
      "The set",
      numberField("Symbols", board.symbols, [1, 36], (symbols) => desk.edit({ symbols })),
      numberField("Places for each domino", board.times, [1, 99], (times) => desk.edit({ times })),
      menu("The whole set", covers, board.cover, (cover) => desk.edit({ cover })),
    ),
    panel(
      "Canvas",
      sizeFields(
        sizeOf(board.cells),
        () => [2, 64],
        (size) => desk.edit(resized(board, size)),
      ),
      row(
        button("Clear unlocked", () => desk.edit({ cells: lockedOnly(board) })),
        button("Unlock all", () => desk.edit({ locked: [] }), { off: !board.locked.length }),
      ),
    ),
  ];
}

/** @type {Bench} */
export const board = {
  desk,
  examples: {
    "instances/boards/heptalion.txt": "The published Heptalion board",
    "instances/boards/heptalion-mistyped.txt": "The same with three wrong cells",
    "instances/boards/rectangle.txt": "A rectangle with too many pairs",
    "instances/boards/square-72.txt": "A shape for 8 symbols",
    "instances/boards/garden.csv": "A small board with named symbols",
  },
  open: async (source) => desk.edit(boardOf(await read(source, "board"))),
  clear: () => ((hand.tool = "cells"), desk.edit(BLANK_BOARD)),
  saving() {
    const { title } = desk.work;
    const question = rendering("board", title, fileOf(desk.work));
    const formats = { txt: "Board file", csv: "Spreadsheet" };
    return { title: title || "board", question, formats, hasTiles: true };
  },
  view() {
    const alphabet = alphabetOf(desk.work);
    const looks = new Looks([...alphabet, ...symbolsOf(desk.work.cells)], desk.work.legend);
    if (hand.tool !== "lock" && !alphabet.includes(hand.tool)) hand.tool = "cells";
    const choose = (/** @type {string} */ x) => (hand.tool = x);
    return {
      tools: [
        choice(
          "Tool",
          [tool("cells", "Cells", "cells"), tool("lock", "Lock", "lock")],
          hand.tool,
          choose,
        ),
        choice(
          "Symbol",
          alphabet.map((x) => [x, `Symbol ${looks.name(x)}`, looks.chip(x)]),
          hand.tool,
          choose,
          "tools swatches",
        ),
        menu("Symmetry brush", SYMMETRIES, hand.symmetry, (x) =>
          Object.assign(hand, { symmetry: x, tool: "cells" }),
        ),
      ],
      stage: stage(looks),
      help: "Click or drag to paint. A symbol that you place is locked. Keys: arrows move, Space paints, Shift drags, or type a symbol.",
      verdict: verdict(desk, headlineOf),
      side: side(looks),
    };
  },
};
