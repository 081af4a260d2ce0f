// The workbench for nonograms: draw, repair and play.

/** @import {Result} from "../lib/api.js" */
/** @import {Bench} from "../lib/bench.js" */
/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Lights} from "./drawing.js" */
import { ask, randomSeed } from "../lib/api.js";
import { Canvas } from "../lib/canvas.js";
import {
  GAP,
  cellOf,
  cellsOf,
  get,
  includes,
  mapped,
  painted,
  same,
  sizeOf,
  where,
} from "../lib/cells.js";
import {
  button,
  checkbox,
  choice,
  field,
  figure,
  note,
  panel,
  sizeFields,
  titleField,
  tool,
  withInput,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { h } from "../lib/dom.js";
import { read } from "../lib/files.js";
import { tell } from "../lib/notices.js";
import { GENERATING, verdict } from "../lib/verdict.js";
import { SQUARE, clueNumbers, inkOn, pixels, roomFor, rules, stamped } from "./drawing.js";
import { forgetPicture, isPicture, openPicture, picturePanel } from "./picture.js";
import { Play } from "./play.js";
import { Repairs } from "./repairs.js";
import {
  BLANK_NONOGRAM,
  INK_SYMBOLS,
  LONGEST_SIDE,
  UNDECIDED,
  cluesOf,
  fileOf,
  nonogramOf,
  ownInk,
  questionAbout,
  resized,
  usedInks,
} from "./work.js";

/** Colours that most people can tell apart, after Okabe and Ito. */
const NEW_INKS = [
  "#000000",
  "#d55e00",
  "#0072b2",
  "#f0e442",
  "#009e73",
  "#cc79a7",
  "#56b4e9",
  "#e69f00",
];

const desk = new Desk("nonogram", BLANK_NONOGRAM, (work) =>
  usedInks(work).length || work.clues
    ? questionAbout(work, "check", "--timeout=10")
    : "Draw a picture, or drop one in.",
);
const hand = {
  mode: desk.work.progress ? "play" : "draw",
  ink: "#",
  hasLetters: true,
  printsSolution: false,
};
const isAmbiguous = () => hand.mode === "draw" && desk.live.result?.verdict === "multiple";
// Finding every open cell can take long, so the two solutions' difference is shaded first.
const openCells = desk.follow((work) =>
  isAmbiguous() ? questionAbout(work, "check", "--open-cells", "--timeout=10") : "",
);
const repairs = new Repairs(desk, () => isAmbiguous() && !desk.work.clues);
const [canvas, play] = [new Canvas(), new Play(desk, () => hand.mode === "play")];
/** The room for clues only grows, so that the grid does not move under the pen. */
let margin = { size: "", room: [0, 0] };

/** @type {Setup["press"]} */
function press(first, gesture, isOther) {
  if (hand.mode === "play") return play.press(first, isOther ? GAP : hand.ink, gesture);
  const ink = isOther || get(desk.work.picture, first) === hand.ink ? GAP : hand.ink;
  const paint = (/** @type {Cell} */ cell) => {
    const { picture, given } = desk.work;
    if (get(picture, cell) === ink) return;
    const others = given.filter((x) => !same(x, cell));
    desk.edit(
      { picture: painted(picture, [cell], ink), given: others, clues: null, progress: null },
      gesture,
    );
  };
  paint(first);
  return paint;
}

const doubtfulCells = () =>
  (openCells.result?.open ?? (isAmbiguous() ? desk.live.result?.cells : []) ?? []).map(cellOf);

function stage() {
  const { work } = desk;
  const [isPlaying, clues, size] = [hand.mode === "play", cluesOf(work), sizeOf(work.picture)];
  const [cells, doubtful] = [isPlaying ? play.grid : work.picture, doubtfulCells()];
  const needed = [roomFor(clues.columns), roomFor(clues.rows)];
  if (margin.size !== size.join() || !canvas.isPointing) {
    const old =
      margin.size === size.join() ? margin.room : needed.map((room) => Math.max(room, 3.4));
    margin = { size: size.join(), room: needed.map((room, side) => Math.max(room, old[side])) };
  }
  const isColoured = usedInks(work).some((ink) => work.inks[ink] !== "#000000");
  const hasLetters = hand.hasLetters && usedInks(work).length > 1 && size[0] * size[1] <= 3600;
  /** @type {Lights} */
  const faults = (kind, line) =>
    desk.live.result?.lines?.includes(`${kind} ${line + 1}`) ? null : undefined;
  const describe = (/** @type {Cell} */ cell) => {
    const state =
      { [GAP]: "empty", [UNDECIDED]: "undecided" }[get(cells, cell)] ??
      `colour ${get(cells, cell)}`;
    const [row, column] = [clues.rows[cell[0]], clues.columns[cell[1]]].map((clue) =>
      clue.map(([length, ink]) => (isColoured ? length + ink : length)).join(" "),
    );
    return `${state}${includes(doubtful, cell) ? ", open" : ""}. Row: ${row || 0}. Column: ${column || 0}`;
  };
  const hatching = h(
    "pattern",
    {
      id: "hatching",
      width: 10,
      height: 10,
      patternUnits: "userSpaceOnUse",
      patternTransform: "rotate(45)",
    },
    h("rect", { width: 4.5, height: 10 }),
  );
  return canvas.view(
    { label: "Nonogram", size, margin: [margin.room[0], margin.room[1]], describe, press },
    pixels(cells, work.inks, hasLetters),
    [hatching, h("path.open", { d: stamped(doubtful, SQUARE), "data-cells": doubtful.length })],
    h("path.given", { d: stamped(work.given, "m20 20v.1") }),
    rules(size),
    clueNumbers(clues, work.inks, { isColoured, hasLetters }, isPlaying ? play.lights() : faults),
    isPlaying ? play.marks() : repairs.marks(),
  );
}

function addInk() {
  const { inks } = desk.work;
  hand.ink = INK_SYMBOLS.find((symbol) => !(symbol in inks)) ?? hand.ink;
  const colour = NEW_INKS.find((x) => !Object.values(inks).includes(x)) ?? "#808080";
  desk.edit({ inks: { [GAP]: inks[GAP], ...inks, [hand.ink]: inks[hand.ink] ?? colour } });
}

function tools() {
  const { inks } = desk.work;
  const isPlaying = hand.mode === "play";
  const symbols = Object.keys(inks).filter((x) =>
    isPlaying ? usedInks(desk.work).includes(x) : x !== GAP,
  );
  if (hand.ink !== GAP && !symbols.includes(hand.ink)) hand.ink = symbols[0] ?? GAP;
  /** @type {(ink: string) => [string, string, Content]} */
  const swatch = (ink) => [
    ink,
    `Colour ${ink}`,
    h(
      "span.ink",
      { style: `background: ${inks[ink]}; color: ${inkOn(inks[ink])}` },
      symbols.length > 1 && ink,
    ),
  ];
  const choose = (/** @type {string} */ ink) => (hand.ink = ink);
  const modes = [tool("draw", "Draw", "pencil"), tool("play", "Play", "play")];
  return [
    choice("Mode", modes, hand.mode, (mode) => ((hand.mode = mode), desk.catchUp()), "switch"),
    choice("Colour", symbols.map(swatch), hand.ink, choose, "tools swatches"),
    choice(
      "Tool",
      [isPlaying ? tool(GAP, "Cross out", "close") : tool(GAP, "Erase", "eraser")],
      hand.ink,
      choose,
    ),
    !isPlaying && button("Add a colour", addInk, { icon: "plus" }),
  ];
}

function generate() {
  const [height, width] = sizeOf(desk.work.picture);
  const words = ["nonogram", "generate", `--size=${width}x${height}`, `--seed=${randomSeed()}`];
  desk.make(GENERATING, { words }, ({ results: [x] }) => (x.solutions ? nonogramOf(x) : undefined));
}

function side() {
  const { work } = desk;
  const [height, width] = sizeOf(work.picture);
  const credit = (/** @type {string} */ kind) => (/** @type {string} */ text) =>
    desk.edit({ credits: { ...work.credits, [kind]: text } }, kind);
  const recolour = withInput((input) =>
    desk.edit({ inks: { ...work.inks, [hand.ink]: input.value } }, "colour"),
  );
  const filled = Math.round((100 * where(work.picture).length) / (width * height));
  const open = openCells.result?.open?.length ?? (desk.live.result?.verdict === "unique" ? 0 : "–");
  const letters = checkbox(
    "Show each colour's letter",
    hand.hasLetters,
    (x) => (hand.hasLetters = x),
  );
  const title = titleField(work.credits.title ?? "", credit("title"));
  const howTo = note(
    "The numbers are the lengths of the blocks in each row and column, in order. Two blocks of the same colour have a gap between them. A cell with a dot is given.",
  );
  if (hand.mode === "play") return [title, panel("How to play", howTo, letters)];
  return [
    title,
    h("div.figures", {}, figure("Filled", `${filled}%`), figure("Open cells", open)),
    work.clues &&
      panel(
        "Clues without a picture",
        note("The clues are those of the file. Drawing replaces them; Undo brings them back."),
      ),
    repairs.panel(),
    picturePanel(desk),
    panel(
      "Canvas",
      sizeFields(
        [height, width],
        () => [1, LONGEST_SIDE],
        (size) => desk.edit(resized(work, size)),
      ),
      field(
        hand.ink === GAP ? "Background" : "This colour",
        h("input", { type: "color", value: work.inks[hand.ink], oninput: recolour }),
      ),
      field(
        "Author",
        h("input", {
          value: work.credits.author ?? "",
          oninput: withInput((x) => credit("author")(x.value)),
        }),
      ),
      letters,
      button("Random puzzle of this size", generate, { icon: "wand" }),
    ),
  ];
}

/** @param {Result} result */
function headlineOf({ verdict = "", line_solvable }) {
  const unique = `Exactly one solution, ${line_solvable ? "by line logic" : "but it takes looking ahead"}`;
  return { unique, multiple: "More than one solution", none: "No solution" }[verdict];
}

/** @type {Bench} */
export const nonogram = {
  desk,
  examples: {
    "instances/nonograms/lighthouse.non": "A lighthouse",
    "instances/nonograms/boat.xml": "A boat, in colour",
    "instances/nonograms/kite.non": "A kite that needs repair",
  },
  async open(source) {
    hand.mode = "draw";
    if (isPicture(source)) return openPicture(desk, source);
    const opened = nonogramOf(await read(source, "nonogram"));
    forgetPicture();
    desk.edit(opened);
    if (!opened.clues) return;
    if (where(opened.picture).length > opened.given.length) {
      tell("The file's picture contradicts its clues, so the studio works from the clues.");
    }
    // A file of clues gets a solution as its picture, unless the user has moved on by then.
    const [work, [report]] = [desk.work, await ask(questionAbout(opened, "check", "--timeout=10"))];
    const rows = /** @type {string[] | undefined} */ (report.results[0].solutions?.[0]);
    if (rows && desk.work === work)
      desk.edit({ picture: mapped(cellsOf(rows), (x) => ownInk(work, x)), clues: null });
  },
  clear: () => (forgetPicture(), (hand.mode = "draw"), desk.edit(BLANK_NONOGRAM)),
  saving: () => ({
    title: desk.work.credits.title || "nonogram",
    question: () => ({
      words: ["render", "work.xml", ...(hand.printsSolution ? ["--solutions"] : [])],
      files: { "work.xml": fileOf(desk.work, { credits: desk.work.credits }) },
    }),
    formats: {
      non: "Nonogram file",
      xml: "webpbn",
      id: "Clues alone, for Pattern",
      url: "Clues alone, for puzz.link",
    },
    options: (refresh) =>
      checkbox(
        "Show the picture",
        hand.printsSolution,
        (x) => ((hand.printsSolution = x), refresh()),
      ),
  }),
  view: () => ({
    tools: tools(),
    stage: stage(),
    help:
      hand.mode === "play"
        ? "Click or drag to fill, and use the right button to cross out. Keys: arrows move, Space fills, Delete crosses out, Shift drags."
        : "Click or drag to draw, or drop in a picture or a puzzle file. Hatched cells are open. Keys: arrows move, Space paints, Shift drags.",
    verdict: hand.mode === "play" ? play.verdict() : verdict(desk, headlineOf),
    side: side(),
  }),
};
