// The workbench for tilt levels.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Result} from "../lib/results.js" */
import { boardFile } from "../files/text.js";
import { sizeOf } from "../lib/cells.js";
import {
  choice,
  figure,
  iconButton,
  note,
  panel,
  restartButton,
  sizeFields,
  titleAndNotes,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { confirmFirst } from "../lib/dialog.js";
import { Document } from "../lib/document.js";
import { h } from "../lib/dom.js";
import { MOST_SQUARES, levelFiles, modeSwitch } from "../lib/levels.js";
import { Stepper } from "../lib/stepper.js";
import { obstacle, verdict } from "../lib/verdict.js";
import { capitalised, counted } from "../lib/words.js";
import { face } from "./drawing.js";
import { generatorPanel } from "./generator.js";
import { Play } from "./play.js";
import { stage } from "./stage.js";
import { BLANK_LEVEL, NAMES, SETTINGS, fileOf, hasSkiddy, levelOf, resized } from "./work.js";

const WAYS = /** @type {const} */ (["left", "up", "down", "right"]);
/** @type {Record<string, string>} */
const HELP = {
  edit: "Click or drag to place. Keys: arrows move, Space places, Shift drags, Delete clears.",
  play: "Tilt with the buttons above, by dragging, or with the arrow keys on the level.",
  solution: "Step through a perfect solution with the buttons above.",
};

const desk = new Desk("tilt", new Document(BLANK_LEVEL, SETTINGS), (level) => {
  if (!hasSkiddy(level)) return "Place a red or a yellow piece, or generate a level.";
  const words = ["tilt", "solve", "work.txt", "--timeout=10"];
  return { words, files: { "work.txt": boardFile(level.cells) } };
});
const [play, stepper] = [new Play(desk), new Stepper(desk)];

/** @param {Cell} size */
function resize(size) {
  const { lost } = resized(desk.work, size);
  const apply = () => desk.edit(resized(desk.work, size).change);
  if (!lost.length) return apply();
  const consequence = `It would lose what is placed or locked on ${counted(lost.length, "cell")}.`;
  confirmFirst("Not everything fits a level of that size", consequence, "Resize it", apply);
}

function side() {
  const { stars, states, lost_star } = desk.live.result ?? {};
  return [
    titleAndNotes(desk),
    h(
      "div.figures",
      {},
      figure("Stars (unchecked)", stars === undefined ? "–" : `${stars} of 5`),
      figure("States", typeof states === "number" ? states.toLocaleString("en") : "–"),
    ),
    desk.settings.mode === "edit" && [
      generatorPanel(desk),
      panel(
        "Level",
        sizeFields(
          sizeOf(desk.work.cells),
          (other) => [3, Math.floor(MOST_SQUARES / other)],
          resize,
        ),
      ),
    ],
    lost_star && panel("The next star", note(`${capitalised(lost_star)}.`)),
  ];
}

function tools() {
  const { mode, tool: chosen } = desk.settings;
  const choose = (/** @type {string} */ tool) => desk.set({ tool });
  /** @type {[string, string, Content][]} */
  const objects = Object.entries(NAMES).map(([letter, name]) => [
    letter,
    name,
    [h("svg.chip", { viewBox: "0 0 40 40" }, face(letter)), h("span", {}, name)],
  ]);
  return [
    modeSwitch(desk, stepper),
    mode === "edit" && [
      choice("Tool", [tool("lock", "Lock", "lock")], chosen, choose),
      choice("Object", objects, chosen, choose, "tools swatches"),
    ],
    mode === "play" && [
      h(
        "div.stepper",
        {},
        WAYS.map((way) => iconButton(way, `Tilt ${way}`, () => play.tilt(way))),
      ),
      restartButton(desk.work.played.length > 0, () => desk.edit({ played: [] })),
    ],
    mode === "solution" && stepper.view(play.tilts.length),
  ];
}

/** @param {Result} result */
function headlineOf({ verdict, value = 0 }) {
  if (verdict === "none") return "No perfect solution";
  return `${verdict === "optimal" ? "Perfect solution" : "A solution"}: ${counted(value, "move")}`;
}

/** @type {Bench} */
export const tilt = {
  desk,
  examples: {
    "instances/tilt/two-colours.txt": "A level with two colours",
    "instances/tilt/sketch.txt": "A sketch to complete",
  },
  ...levelFiles(desk, stepper, { kind: "tilt", blank: BLANK_LEVEL, levelOf, fileOf }),
  view: () => ({
    tools: tools(),
    stage: stage(desk, play),
    help: HELP[desk.settings.mode],
    verdict:
      desk.settings.mode === "play"
        ? play.verdict()
        : (obstacle(desk, play.call) ?? verdict(desk, headlineOf)),
    side: side(),
  }),
};
