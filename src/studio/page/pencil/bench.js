// The workbench for pencil puzzles of any genre: edit, generate and play.

/** @import {Source} from "../files/reading.js" */
/** @import {Bench} from "../lib/bench.js" */
/** @import {Call} from "../lib/call.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Tool} from "./tools.js" */
import { checkbox, choice, note, restartButton, titleAndNotes, tool } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { obstacle, progress, strip, verdict } from "../lib/verdict.js";
import { capitalised } from "../lib/words.js";
import { Broken } from "../rules/broken.js";
import { mistakeStrip } from "../rules/panel.js";
import { comparison } from "./answers.js";
import { cluesPanel, headlineOfClues } from "./clues.js";
import { open, saving } from "./files.js";
import { generatorPanel } from "./generator.js";
import { figures, genrePanel, howToPlay, linkPanel, variantsPanel } from "./panels.js";
import { Pencil } from "./pencil.js";
import { Play } from "./play.js";
import { canvas, stage } from "./stage.js";
import { isCounting, toolIn, toolsOf } from "./tools.js";
import { Typing } from "./typing.js";

const state = new Pencil();
const { desk } = state;
const [play, typing] = [new Play(state), new Typing(state)];

/** @type {Record<string, string>} */
const HEADLINES = {
  unique: "Exactly one solution",
  multiple: "More than one solution",
  none: "No solution",
};

/** @type {Record<Tool["use"], string>} */
const HELP = {
  type: "Choose a cell, and type. Keys: arrows move, and Delete clears.",
  stamp:
    "Click or drag to mark cells, and again to clear them. Keys: arrows move, and Space marks.",
  side: "Drag to draw, or click a side. Do it again to change it. Keys: Shift and an arrow draw.",
  wall: "Drag along the sides, or click one. Do it again to remove it. Keys: Shift and an arrow draw.",
  region:
    "Drag over the cells of one region. Keys: Space starts one, and Shift and an arrow go on.",
  erase: "Click or drag to clear cells. Keys: arrows move, and Space clears.",
};

/** @type {(tools: Tool[], chosen?: Tool) => Content} */
function toolbar(tools, chosen) {
  const { mode } = desk.settings;
  const modes = [tool("edit", "Edit", "pencil"), tool("play", "Play", "play")];
  /** @type {Parameters<typeof choice<string>>[1]} */
  const options = tools.map(({ name, face, isBare }) => [
    name,
    name,
    [face, !isBare && h("span", {}, name)],
  ]);
  const hasMoves = Object.keys(desk.work.progress).length > 0;
  return [
    choice("Mode", modes, mode, (mode) => desk.set({ mode, tool: "" }), "switch"),
    chosen && choice("Tool", options, chosen.name, (tool) => desk.set({ tool })),
    state.isPlaying && restartButton(hasMoves, () => desk.edit({ progress: {} })),
  ];
}

/** @type {(result: Result) => string | undefined} */
const headlineOf = (result) =>
  headlineOfClues(desk.call.label, result) ?? HEADLINES[result.verdict ?? ""];

/** @param {Call} call It may have failed on a `require` line, as halfway through drawing boxes. */
function refusal(call) {
  const [, cause] =
    (call.state === "failed" && /this puzzle is refused: (.*)/.exec(call.note)) || [];
  return cause ? strip("plain", "Not a puzzle of this genre yet", capitalised(cause)) : undefined;
}

function saying() {
  const { described, reading } = state;
  if (described.state === "working" && desk.action.state === "idle") return progress(described);
  const fault =
    refusal(described) ??
    refusal(desk.live) ??
    mistakeStrip(desk, reading, described) ??
    obstacle(desk, described);
  if (fault || state.isPlaying) return fault ?? play.verdict();
  return mistakeStrip(desk, reading) ?? verdict(desk, headlineOf);
}

const playingPanels = () => [
  checkbox("Show broken rules", desk.settings.showsBroken, (showsBroken) =>
    desk.set({ showsBroken }),
  ),
  howToPlay(state),
];

const editingPanels = () => [
  checkbox("Show the answer", desk.settings.showsAnswer, (showsAnswer) =>
    desk.set({ showsAnswer }),
  ),
  note("Of several solutions, it shows what is forced. That is unchecked."),
  genrePanel(state),
  variantsPanel(state),
  cluesPanel(state),
  comparison(state),
  generatorPanel(state),
];

/** @param {Source} source */
const openHere = (source) => open(state, source);

/** @type {Bench} */
export const pencil = {
  desk,
  examples: {
    "https://puzz.link/p?nurikabe/7/7/i4m2g21g2o6v5j1": "Nurikabe",
    "https://puzz.link/p?slither/7/7/j163c1aag217ah75778c2dgd": "Slitherlink",
  },
  open: openHere,
  clear() {
    desk.set({ mode: "edit" });
    desk.edit({ given: {}, progress: {}, title: "", comments: [] });
  },
  saving: () => saving(state),
  view() {
    const { isPlaying, standing } = state;
    const all = toolsOf(state);
    const chosen = toolIn(state, all);
    const tools = chosen ? [chosen, ...all] : [];
    const broken = isPlaying
      ? new Broken(desk.settings.showsBroken ? standing.result : undefined)
      : new Broken(undefined, desk.live.result);
    const typed = tools.find(({ use }) => use === "type");
    const keypad = typed && typing.keypad(typed, () => canvas.cursor, typed === chosen);
    return {
      tools: toolbar(all, chosen),
      stage: h(
        "div.keyed",
        {},
        broken.above(stage(state, { play, typing, broken }, tools), true),
        keypad,
      ),
      help: chosen ? `${isCounting(chosen) ? "Drag to count up. " : ""}${HELP[chosen.use]}` : "",
      verdict: saying(),
      side: [
        titleAndNotes(desk),
        linkPanel(state, openHere),
        figures(state),
        isPlaying ? playingPanels() : editingPanels(),
      ],
    };
  },
};
