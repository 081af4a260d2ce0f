// The workbench for game boards: paint a shape, lock symbols, fill it.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Result} from "../lib/results.js" */
import { read } from "../files/reading.js";
import { rendering } from "../files/saving.js";
import { sizeOf, symbolsOf } from "../lib/cells.js";
import {
  button,
  choice,
  figure,
  menu,
  note,
  numberField,
  panel,
  row,
  sizeFields,
  titleAndNotes,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { Document } from "../lib/document.js";
import { classes, h } from "../lib/dom.js";
import { latticeChoice } from "../lib/lattice-choice.js";
import { latticeOf } from "../lib/lattice.js";
import { tell } from "../lib/notices.js";
import { verdict } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { Broken } from "../rules/broken.js";
import { bestHeadline } from "../rules/measure.js";
import { mistakeStrip, rulesPanel } from "../rules/panel.js";
import { hasGoal, isInUse, ruleFormats } from "../rules/work.js";
import { withSymbolsSeen } from "../symbols/alphabet.js";
import { Looks } from "../symbols/looks.js";
import { namesPanel, strayWarning } from "../symbols/names.js";
import { dominoTable, lighting } from "../symbols/table.js";
import { tileOn } from "../symbols/tiles.js";
import { DESIGNING, count, design, fill, repair } from "./actions.js";
import { boardOf, fileOf } from "./file.js";
import { openGallery } from "./gallery.js";
import { stage, toolOf } from "./stage.js";
import { Brush } from "./symmetry.js";
import {
  BLANK_BOARD,
  SETTINGS,
  alphabetOf,
  liveQuestion,
  lockedOnly,
  measures,
  onLattice,
  resized,
  rulesQuestion,
  straysOf,
} from "./work.js";

const COVERS = { "": "Need not fit", any: "Fits", unique: "Fits in one way" };

const desk = new Desk("board", new Document(BLANK_BOARD, SETTINGS, withSymbolsSeen), liveQuestion);
const reading = desk.follow(rulesQuestion);
/** The domino that is pointed at. */
const lit = { tile: "" };

const currentLooks = () =>
  new Looks([...alphabetOf(desk.work), ...symbolsOf(desk.work.cells)], desk.work.legend);

/** @param {Looks} looks */
function placesTable(looks) {
  const { cells, times } = desk.work;
  const tiles = latticeOf(desk.work)
    .pairsOf(cells)
    .map((pair) => tileOn(cells, pair));
  const { isFull } = measures(desk.work);
  return dominoTable("Places of each domino", alphabetOf(desk.work), looks, (tile, name) => {
    const number = tiles.filter((other) => other === tile).length;
    const isOff = number > times || (isFull && number < times);
    return h(
      "button",
      {
        ...lighting(lit, tile),
        class: classes({ off: isOff, exact: number === times }),
        "aria-label": `${name}: ${counted(number, "place")}`,
      },
      number,
      isOff && h("small", {}, number > times ? "▲" : "▼"),
    );
  });
}

/** @param {Result} result */
function headlineOf(result) {
  const { verdict, value = 0, count, changes, added, broken = [] } = result;
  if (changes) return `Repaired by changing ${counted(value, "cell")}`;
  if (added) return `Repaired by moving ${counted(value, "cell")}`;
  if (count) return `${count.toLocaleString("en")} ${count === 1 ? "layout" : "layouts"}`;
  if (bestHeadline(result)) return bestHeadline(result);
  if (broken.length) return `It breaks ${counted(broken.length, "rule")}`;
  if (verdict === "none" && desk.call.label === DESIGNING) return "No such board can be designed";
  const { isFull } = measures(desk.work);
  if (verdict === "found" && desk.call !== desk.live) return "No other layout was found";
  if (verdict === "found") return isFull ? "Balanced" : "It can be filled";
  return { valid: "Balanced", invalid: "Not balanced", none: "Impossible" }[verdict ?? ""];
}

/** @param {Looks} looks */
function tools(looks) {
  const [chosen, brush] = [toolOf(desk), new Brush(desk)];
  const choose = (/** @type {string} */ tool) => desk.set({ tool });
  return [
    choice("Tool", [tool("cells", "Cells", "cells"), tool("lock", "Lock", "lock")], chosen, choose),
    looks.palette(alphabetOf(desk.work), chosen, choose),
    menu("Symmetry brush", brush.choices, brush.key, (symmetry) =>
      desk.set({ symmetry, tool: "cells" }),
    ),
  ];
}

/** @param {Looks} looks */
function side(looks) {
  const board = desk.work;
  const { area, pairs, wantedArea, wantedPairs, isFull } = measures(board);
  const isBad = ["none", "invalid"].includes(desk.live.result?.verdict ?? "");
  return [
    titleAndNotes(desk),
    latticeChoice(latticeOf(board), (lattice) => desk.edit(onLattice(board, lattice))),
    h("div.figures", {}, figure("Cells", area, wantedArea), figure("Pairs", pairs, wantedPairs)),
    h(
      "div.actions",
      {},
      button("Fill", () => fill(desk, false), { icon: "wand", class: "primary", off: !area }),
      button("Another", () => fill(desk, true), {
        icon: "again",
        off: !isFull || hasGoal(board.rules),
      }),
      button("Repair", () => repair(desk), { icon: "mend", off: !isBad }),
      button("Gallery", () => openGallery(desk), { icon: "gallery" }),
      button("Count", () => count(desk), {
        icon: "count",
        off: !area,
        title: "Count the layouts that keep the locked symbols",
      }),
      button("Design", () => design(desk), {
        icon: "pencil",
        title: "Find a new shape and its layout, in the symmetry of the brush",
      }),
    ),
    rulesPanel(desk, reading, {
      purpose: "The check and every button above obey them.",
      hasMeasure: true,
    }),
    panel(
      "Places of each domino",
      placesTable(looks),
      note("Point at a number, or tap it, to light its places."),
    ),
    panel(
      "The set",
      numberField("Symbols", board.symbols, [1, 36], (symbols) => desk.edit({ symbols })),
      numberField("Places for each domino", board.times, [1, 99], (times) => desk.edit({ times })),
      menu("The whole set", COVERS, board.cover, (cover) => desk.edit({ cover })),
    ),
    namesPanel(desk, looks, alphabetOf(board), straysOf(board)),
    panel(
      "Canvas",
      sizeFields(
        sizeOf(board.cells),
        () => [2, 64],
        (size) => desk.edit(resized(board, size)),
      ),
      row(
        button("Clear unlocked", () => desk.edit({ cells: lockedOnly(board) })),
        button("Fit to the shape", () => desk.edit(resized(board, [2, 2])), { off: !area }),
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
    "instances/boards/hex-56.txt": "Hexagons, with 4 places for each domino",
    "instances/boards/triangle-72.txt": "A ring of triangles for 8 symbols",
  },
  async open(source) {
    desk.edit(boardOf(await read(source, "board"), desk.work.rules));
    const strays = straysOf(desk.work);
    if (strays.length) tell(strayWarning(currentLooks(), strays));
  },
  clear() {
    desk.set({ tool: "cells" });
    desk.edit(onLattice(BLANK_BOARD, latticeOf(desk.work)));
  },
  saving: () => ({
    title: desk.work.title || "board",
    formats: [
      { suffix: "txt", name: "Board file", contents: () => fileOf(desk.work) },
      { suffix: "csv", name: "Spreadsheet", contents: () => fileOf(desk.work, ",") },
      ...ruleFormats(desk.work.rules),
    ],
    pictures: rendering("board", fileOf(desk.work)),
    hasTiles: true,
  }),
  view() {
    const [looks, broken] = [currentLooks(), new Broken(reading.result, desk.call.result)];
    return {
      tools: tools(looks),
      stage: broken.above(stage(desk, looks, lit.tile, broken), isInUse(desk.work.rules)),
      help: "Click or drag to paint. A symbol that you place is locked. Keys: arrows move, Space paints, Shift drags, or type a symbol.",
      verdict: mistakeStrip(desk, reading) ?? verdict(desk, headlineOf),
      side: side(looks),
    };
  },
};
