// The workbench for sliding blocks.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Result} from "../lib/results.js" */
import { same, sizeOf, symbolsOf } from "../lib/cells.js";
import {
  checkbox,
  choice,
  figure,
  menu,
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
import { strip, verdict } from "../lib/verdict.js";
import { counted, listed } from "../lib/words.js";
import { generatorPanel } from "./generator.js";
import { solutionOf, stage } from "./stage.js";
import {
  BLANK_TRAY,
  SETTINGS,
  TARGET,
  WALL,
  fileOf,
  levelFile,
  movesMade,
  piecesOf,
  resized,
  trayOf,
} from "./work.js";

const METRICS = { path: "By any route", slide: "In a straight line", step: "One cell" };
const TOOLS = [
  tool("piece", "Piece", "cells"),
  tool("target", "Target", "star"),
  tool("wall", "Wall", "wall"),
  tool("goal", "Goal", "flag"),
  tool("lock", "Lock", "lock"),
  tool("erase", "Erase", "eraser"),
];
/** @type {Record<string, string>} */
const HELP = {
  edit: "Drag over empty cells to draw a piece. Keys: arrows move, Space uses the tool, Shift drags, Delete erases.",
  play: "Drag a piece to slide it. Keys: Space takes hold of a piece or lets it go, and arrows slide it.",
  solution: "Step through a shortest solution with the buttons above.",
};

const desk = new Desk("slide", new Document(BLANK_TRAY, SETTINGS), (tray) => {
  if (!symbolsOf(tray.cells).includes(TARGET)) return "Draw the target piece.";
  const words = ["slide", "solve", "work.txt", "--timeout=10"];
  return { words, files: { "work.txt": levelFile(tray) } };
});
const stepper = new Stepper(desk);

function playStrip() {
  const tray = desk.work;
  const { verdict, value = 0 } = desk.live.result ?? {};
  const target = piecesOf(tray, tray.played).find((piece) => piece.name === TARGET);
  const best = verdict === "optimal" ? `The shortest solution has ${counted(value, "move")}.` : "";
  const made = counted(movesMade(tray), "move");
  if (target && same(target.corner, tray.goal)) return strip("good", `Solved in ${made}`, best);
  const failure = desk.live.state === "failed" ? desk.live.note : "";
  return strip("plain", made, `Bring piece ${TARGET} to the flag. ${best}${failure}`);
}

/** @param {Result} result */
function headlineOf({ verdict, value = 0 }) {
  if (verdict === "none") return "It cannot be done";
  return `${verdict === "optimal" ? "Shortest solution" : "A solution"}: ${counted(value, "move")}`;
}

/** @param {Cell} size */
function resize(size) {
  const { change, lost } = resized(desk.work, size);
  if (!lost.length) return desk.edit(change);
  const names = lost.map((name) => (name === WALL ? "some wall" : `piece ${name}`));
  confirmFirst(
    "Not everything fits a tray of that size",
    `It would lose ${listed(names)}. The other pieces stay whole.`,
    "Resize it",
    () => desk.edit(resized(desk.work, size).change),
  );
}

function trayPanel() {
  const { cells, metric, rails } = desk.work;
  return panel(
    "Tray",
    sizeFields(sizeOf(cells), (other) => [2, Math.floor(MOST_SQUARES / other)], resize),
    menu("A move goes", METRICS, metric, (metric) => desk.edit({ metric })),
    checkbox("Pieces move only lengthwise", rails, (rails) => desk.edit({ rails, played: [] })),
  );
}

/** @type {Bench} */
export const slide = {
  desk,
  examples: {
    "instances/slide/klotski.txt": "Klotski",
    "instances/slide/rush-hour.txt": "Two hard Rush Hour boards",
  },
  ...levelFiles(desk, stepper, { kind: "slide", blank: BLANK_TRAY, levelOf: trayOf, fileOf }),
  view() {
    const { mode, tool } = desk.settings;
    return {
      tools: [
        modeSwitch(desk, stepper),
        mode === "edit" && choice("Tool", TOOLS, tool, (tool) => desk.set({ tool })),
        mode === "play" &&
          restartButton(desk.work.played.length > 0, () => desk.edit({ played: [] })),
        mode === "solution" && stepper.view(solutionOf(desk).length),
      ],
      stage: stage(desk),
      help: HELP[mode],
      verdict: mode === "play" ? playStrip() : verdict(desk, headlineOf),
      side: [
        titleAndNotes(desk),
        h(
          "div.figures",
          {},
          figure("Pieces", piecesOf(desk.work).length),
          figure("Never moved", desk.live.result?.idle?.length ?? "–"),
        ),
        mode === "edit" && [generatorPanel(desk), trayPanel()],
      ],
    };
  },
};
