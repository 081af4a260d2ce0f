// The workbench for domino puzzles: generate, edit and play.

/** @import {Result} from "../lib/api.js" */
/** @import {Bench} from "../lib/bench.js" */
/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
import { randomSeed } from "../lib/api.js";
import { Canvas } from "../lib/canvas.js";
import {
  GAP,
  byCode,
  cellOf,
  centring,
  get,
  includes,
  painted,
  pairOf,
  pairsOf,
  shifted,
  sizeOf,
  symbolsOf,
  where,
} from "../lib/cells.js";
import {
  button,
  checkbox,
  choice,
  figure,
  lighting,
  menu,
  note,
  numberField,
  panel,
  sizeFields,
  naming,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { classes, h } from "../lib/dom.js";
import { read, rendering } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import {
  Looks,
  NEW_SYMBOLS,
  box,
  clash,
  halvesOf,
  rulers,
  tileOn,
  triangle,
} from "../lib/marks.js";
import { GENERATING, verdict } from "../lib/verdict.js";
import { capitalised } from "../lib/words.js";
import { Play } from "./play.js";
import { BLANK_PUZZLE, fileOf, handOf, liveQuestion, puzzleOf } from "./work.js";

const desk = new Desk("domino", BLANK_PUZZLE, liveQuestion);
const [canvas, play] = [new Canvas(), new Play(desk)];
const hand = {
  mode: desk.work.laid.length ? "play" : "edit",
  tool: "0",
  lit: "",
  showsCover: false,
};
const recipe = { kind: "tiles", tiles: 17, highest: 6, tier: "", onePlace: false };

/** The symbols in use, and for a board of numbers one more. */
function alphabet() {
  const used = [...symbolsOf(desk.work.cells), ...desk.work.hand.flatMap(halvesOf)];
  if (!used.every((x) => NEW_SYMBOLS.includes(x))) return [...new Set(used)].sort(byCode);
  const all = Math.max(7, ...used.map((x) => NEW_SYMBOLS.indexOf(x) + 2));
  return used.some((x) => /\d/.test(x)) || !used.length
    ? NEW_SYMBOLS.slice(0, all)
    : [...new Set(used)].sort(byCode);
}

/** @type {(cell: Cell, value: string, gesture?: object) => void} */
function put(cell, value, gesture) {
  const { cells } = desk.work;
  if (get(cells, cell) !== value)
    desk.edit({ cells: painted(cells, [cell], value), laid: [] }, gesture);
}

/** @param {Looks} looks */
function stage(looks) {
  const { cells, laid } = desk.work;
  const [isPlaying, result] = [hand.mode === "play", desk.live.result ?? {}];
  const [first = [], second = []] = (result.covers ?? []).map((cover) => cover.map(pairOf));
  const tiles = isPlaying ? laid : hand.showsCover || second.length ? first : [];
  const rivals = isPlaying
    ? []
    : second.filter((pair) => !first.some((x) => x.join() === pair.join()));
  const places = hand.lit ? pairsOf(cells).filter((pair) => tileOn(cells, pair) === hand.lit) : [];
  const isCovered = (/** @type {Cell} */ cell) => includes(laid.flat(), cell) && isPlaying;
  /** @type {Setup} */
  const setup = {
    label: "Domino puzzle",
    size: sizeOf(cells),
    margin: [0.6, 0.7],
    describe: (cell) => looks.name(get(cells, cell)) + (isCovered(cell) ? ", covered" : ""),
    press(cell, gesture, isOther) {
      if (isPlaying) return play.press(cell, gesture, isOther);
      const paint = (/** @type {Cell} */ x) => put(x, isOther ? GAP : hand.tool, gesture);
      paint(cell);
      return paint;
    },
    typed(key, cell) {
      const symbol = isPlaying
        ? undefined
        : alphabet().find((x) => x === key || x === key.toUpperCase());
      if (symbol) put(cell, symbol);
      return Boolean(symbol);
    },
  };
  return canvas.view(
    setup,
    rulers(sizeOf(cells)),
    looks.board(cells, (cell) => classes({ dim: hand.lit && !includes(places.flat(), cell) })),
    tiles.map((pair) => box(isPlaying ? "tile laid" : "tile", pair, 1.5)),
    rivals.map((pair) => box("wrong", pair, 7)),
    !isPlaying && !first.length && (result.cells ?? []).map(cellOf).map(clash),
    isPlaying && play.marks(),
    places.map((pair) => box("place", pair, 2, 8)),
  );
}

/** @param {Looks} looks */
function handEditor(looks) {
  const tiles = handOf(desk.work);
  const symbols = [...new Set([...symbolsOf(desk.work.cells), ...tiles.flatMap(halvesOf)])].sort(
    byCode,
  );
  const entry = (/** @type {string} */ tile, /** @type {string} */ name) => {
    const copies = tiles.filter((other) => other === tile).length;
    const onclick = (/** @type {MouseEvent} */ { shiftKey }) => {
      const changed =
        copies && !shiftKey ? tiles.filter((x) => x !== tile) : [...tiles, tile].sort();
      desk.edit({ hand: changed, laid: [] });
    };
    const props = {
      ...lighting(hand, tile),
      onclick,
      "aria-label": name,
      "aria-pressed": copies > 0,
    };
    return h("button", props, copies > 1 ? copies : copies === 1 && icon("yes"));
  };
  return panel(
    "Hand",
    triangle("Tiles in the hand", symbols, looks, entry),
    note("Click a tile to put it in or take it out. Shift adds a copy."),
    button("Use the full set", () => desk.edit({ hand: [], laid: [] }), {
      off: !desk.work.hand.length,
    }),
  );
}

/** @param {Looks} looks */
function handInPlay(looks) {
  const left = play.left;
  const tiles = handOf(desk.work).map((tile) => {
    const isLeft = left.includes(tile) && left.splice(left.indexOf(tile), 1).length > 0;
    const name =
      halvesOf(tile)
        .map((x) => looks.name(x))
        .join("-") + (isLeft ? "" : ", laid");
    const props = { ...lighting(hand, tile), class: isLeft ? "" : "spent", "aria-label": name };
    return h("button", props, looks.chip(...halvesOf(tile)));
  });
  return panel("Hand", h("div.hand", {}, tiles), note("Point at a tile to light its places."));
}

function generate() {
  const size = recipe.kind === "tiles" ? `--tiles=${recipe.tiles}` : `--dominosa=${recipe.highest}`;
  const words = ["domino", "generate", size, `--seed=${randomSeed()}`];
  if (recipe.onePlace) words.push("--allow-one-place");
  desk.make(
    GENERATING,
    { words: recipe.tier ? [...words, `--tier=${recipe.tier}`] : words },
    ({ results }) => (results[0].board ? puzzleOf(results[0]) : undefined),
  );
}

function generator() {
  const tiers = { "": "Any", trivial: "Trivial", basic: "Basic", hard: "Hard", extreme: "Extreme" };
  return panel(
    "Generate",
    menu(
      "Kind",
      { tiles: "Free shape", dominosa: "Dominosa" },
      recipe.kind,
      (x) => (recipe.kind = x),
    ),
    recipe.kind === "tiles"
      ? numberField("Tiles", recipe.tiles, [2, 100], (x) => (recipe.tiles = x))
      : numberField("Highest number", recipe.highest, [1, 15], (x) => (recipe.highest = x)),
    menu("Grade", tiers, recipe.tier, (x) => (recipe.tier = x)),
    checkbox("Allow one place for a tile", recipe.onePlace, (x) => (recipe.onePlace = x)),
    button("Generate", generate, { icon: "wand", class: "primary" }),
  );
}

function figures() {
  const { tier, difficulty } = desk.live.result ?? {};
  const digits = difficulty ?? "";
  const product =
    digits.length > 7
      ? `${digits[0]}.${digits[1]}e${digits.length - 1}`
      : Number(digits).toLocaleString("en");
  return [
    h(
      "div.figures",
      {},
      figure("Cells", where(desk.work.cells).length, 2 * handOf(desk.work).length),
      figure("Tiles", handOf(desk.work).length),
      figure("Grade (unchecked)", capitalised(tier ?? "–")),
      figure("Difficulty", tier ? product : "–"),
    ),
  ];
}

function canvasPanel() {
  const { cells } = desk.work;
  const resize = (/** @type {Cell} */ wanted) => {
    const { size, shift } = centring(cells, wanted);
    desk.edit({ cells: shifted(cells, size, shift), laid: [] });
  };
  return panel(
    "Canvas",
    sizeFields(sizeOf(cells), () => [2, 64], resize),
  );
}

/** @type {(result: Result) => string | undefined} */
const headlineOf = ({ verdict = "" }) =>
  ({ unique: "Exactly one solution", multiple: "More than one solution", none: "No solution" })[
    verdict
  ];

/** @type {Bench} */
export const domino = {
  desk,
  examples: {
    "instances/dominoes/seventeen.txt": "A puzzle of 17 tiles",
    "instances/dominoes/dominosa-6.id": "A Dominosa",
    "instances/dominoes/two-ways.txt": "A board with two solutions",
  },
  open: async (source) => desk.edit(puzzleOf(await read(source, "domino"))),
  clear: () => ((hand.mode = "edit"), desk.edit(BLANK_PUZZLE)),
  saving() {
    const { title } = desk.work;
    const id = desk.live.result?.id && { id: "Dominosa ID" };
    const formats = { txt: "Puzzle file", csv: "Spreadsheet", ...id };
    const question = rendering("domino", title, fileOf(desk.work));
    return { title: title || "puzzle", question, formats, hasTiles: true };
  },
  view() {
    const symbols = alphabet();
    const looks = new Looks(symbols, desk.work.legend);
    const isPlaying = hand.mode === "play";
    if (hand.tool !== GAP && !symbols.includes(hand.tool)) hand.tool = symbols[0];
    const choose = (/** @type {string} */ x) => (hand.tool = x);
    return {
      tools: [
        choice(
          "Mode",
          [tool("edit", "Edit", "pencil"), tool("play", "Play", "play")],
          hand.mode,
          (x) => (hand.mode = x),
          "switch",
        ),
        !isPlaying && [
          choice(
            "Symbol",
            symbols.map((x) => [x, `Symbol ${looks.name(x)}`, looks.chip(x)]),
            hand.tool,
            choose,
            "tools swatches",
          ),
          choice("Tool", [tool(GAP, "Erase", "eraser")], hand.tool, choose),
          checkbox("Show the solution", hand.showsCover, (x) => (hand.showsCover = x)),
        ],
      ],
      stage: stage(looks),
      help: isPlaying
        ? "Drag across two cells to lay a tile, and click a tile to lift it. Keys: arrows move, and Space chooses each of the two cells."
        : "Click or drag to paint. Keys: arrows move, Space paints, Delete erases, or type a symbol.",
      verdict: isPlaying ? play.verdict() : verdict(desk, headlineOf),
      side: [
        naming(desk),
        figures(),
        isPlaying ? [handInPlay(looks)] : [generator(), handEditor(looks), canvasPanel()],
      ],
    };
  },
};
