// The workbench for domino puzzles: generate, edit and play.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Result} from "../lib/results.js" */
import { read } from "../files/reading.js";
import { rendering } from "../files/saving.js";
import { GAP, plus, sizeOf, where } from "../lib/cells.js";
import {
  checkbox,
  choice,
  figure,
  panel,
  restartButton,
  sizeFields,
  titleAndNotes,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { Document } from "../lib/document.js";
import { h } from "../lib/dom.js";
import { centring, placed } from "../lib/framing.js";
import { latticeChoice } from "../lib/lattice-choice.js";
import { latticeOf } from "../lib/lattice.js";
import { tell } from "../lib/notices.js";
import { verdict } from "../lib/verdict.js";
import { capitalised } from "../lib/words.js";
import { Broken } from "../rules/broken.js";
import { mistakeStrip, rulesPanel } from "../rules/panel.js";
import { isInUse, ruleFormats } from "../rules/work.js";
import { withSymbolsSeen } from "../symbols/alphabet.js";
import { Looks } from "../symbols/looks.js";
import { namesPanel, strayWarning } from "../symbols/names.js";
import { generatorPanel } from "./generator.js";
import { handEditor, handInPlay } from "./hand.js";
import { Play } from "./play.js";
import { comparison, stage, toolOf } from "./stage.js";
import {
  BLANK_PUZZLE,
  SETTINGS,
  alphabetOf,
  fileOf,
  handOf,
  liveQuestion,
  onLattice,
  puzzleOf,
  rulesQuestion,
  straysOf,
} from "./work.js";

const desk = new Desk(
  "domino",
  new Document(BLANK_PUZZLE, SETTINGS, withSymbolsSeen),
  liveQuestion,
);
const reading = desk.follow(rulesQuestion);
const currentLooks = () => new Looks(alphabetOf(desk.work), desk.work.legend);
const play = new Play(desk, currentLooks);
/** The tile that is pointed at. */
const lit = { tile: "" };

const isPlaying = () => desk.settings.mode === "play";

/** @param {Looks} looks */
function tools(looks) {
  const { mode, showsCover } = desk.settings;
  const modes = [tool("edit", "Edit", "pencil"), tool("play", "Play", "play")];
  const choose = (/** @type {string} */ tool) => desk.set({ tool });
  return [
    choice("Mode", modes, mode, (mode) => desk.set({ mode }), "switch"),
    isPlaying()
      ? restartButton(desk.work.laid.length > 0, () => desk.edit({ laid: [] }))
      : [
          looks.palette(alphabetOf(desk.work), toolOf(desk), choose),
          choice("Tool", [tool(GAP, "Erase", "eraser")], toolOf(desk), choose),
          checkbox("Show the solution", showsCover, (showsCover) => desk.set({ showsCover })),
        ],
  ];
}

function figures() {
  const { tier, difficulty: digits = "" } = desk.live.result ?? {};
  const difficulty =
    digits.length > 7
      ? `${digits[0]}.${digits[1]}e${digits.length - 1}`
      : Number(digits).toLocaleString("en");
  return h(
    "div.figures",
    {},
    figure("Cells", where(desk.work.cells).length, 2 * handOf(desk.work).length),
    figure("Tiles", handOf(desk.work).length),
    figure("Grade (unchecked)", capitalised(tier ?? "–")),
    figure("Difficulty", tier ? difficulty : "–"),
  );
}

/** @param {Cell} wanted */
function resize(wanted) {
  const { cells, laid } = desk.work;
  const { size, shift } = centring(latticeOf(desk.work), cells, wanted);
  desk.edit({
    cells: placed(cells, { size, shift }),
    laid: laid.map(([first, second]) => [plus(first, shift), plus(second, shift)]),
  });
}

/** @param {Looks} looks */
const editingPanels = (looks) => [
  comparison(desk),
  generatorPanel(desk),
  rulesPanel(desk, reading, { purpose: "Generate obeys them." }),
  handEditor(desk, looks, lit),
  namesPanel(desk, looks, alphabetOf(desk.work), straysOf(desk.work)),
  panel(
    "Canvas",
    sizeFields(sizeOf(desk.work.cells), () => [2, 64], resize),
  ),
];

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
    "instances/dominoes/hexagons.txt": "A puzzle on hexagons",
  },
  async open(source) {
    desk.edit(puzzleOf(await read(source, "domino")));
    const strays = straysOf(desk.work);
    if (strays.length) tell(strayWarning(currentLooks(), strays));
  },
  clear() {
    desk.set({ mode: "edit" });
    desk.edit(onLattice(BLANK_PUZZLE, latticeOf(desk.work)));
  },
  saving: () => ({
    title: desk.work.title || "puzzle",
    formats: [
      { suffix: "txt", name: "Puzzle file", contents: () => fileOf(desk.work) },
      { suffix: "csv", name: "Spreadsheet", contents: () => fileOf(desk.work, ",") },
      ...ruleFormats(desk.work.rules),
    ],
    pictures: rendering("domino", fileOf(desk.work)),
    exports: desk.live.result?.id ? { id: "Dominosa ID" } : undefined,
    hasTiles: true,
  }),
  view() {
    const looks = currentLooks();
    const broken = new Broken(isPlaying() ? undefined : reading.result);
    const showsRules = !isPlaying() && isInUse(desk.work.rules);
    return {
      tools: tools(looks),
      stage: broken.above(stage(desk, play, looks, lit.tile, broken), showsRules),
      help: isPlaying()
        ? "Drag across two cells to lay a tile, and click a tile to lift it. Keys: arrows move, and Space chooses each of the two cells."
        : "Click or drag to paint. Keys: arrows move, Space paints, Delete erases, or type a symbol.",
      verdict: isPlaying()
        ? play.verdict()
        : (mistakeStrip(desk, reading) ?? verdict(desk, headlineOf)),
      side: [
        titleAndNotes(desk),
        !isPlaying() &&
          latticeChoice(latticeOf(desk.work), (lattice) =>
            desk.edit(onLattice(desk.work, lattice)),
          ),
        figures(),
        isPlaying() ? handInPlay(handOf(desk.work), play.left, looks, lit) : editingPanels(looks),
      ],
    };
  },
};
