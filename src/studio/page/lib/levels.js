// What the workbenches for sliding and tilt levels share.

/** @import {Bench} from "./bench.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Result} from "./results.js" */
/** @import {Stepper} from "./stepper.js" */
import { read } from "../files/reading.js";
import { rendering } from "../files/saving.js";
import { checkbox, choice, numberField, tool } from "./controls.js";

export const MOST_SQUARES = 128;

/**
 * How a workbench for levels opens one, starts on a blank one, and saves.
 * @template {{title: string}} Level
 * @param {Desk<Level, any>} desk
 * @param {Stepper} stepper
 * @param {object} files
 * @param {string} files.kind As for `--kind`.
 * @param {Level} files.blank
 * @param {(result: Result) => Level} files.levelOf
 * @param {(level: Level) => string} files.fileOf
 * @returns {Pick<Bench, "open" | "clear" | "saving">}
 */
export const levelFiles = (desk, stepper, { kind, blank, levelOf, fileOf }) => ({
  async open(source) {
    desk.edit(levelOf(await read(source, kind)));
    stepper.goTo(0);
  },
  clear() {
    desk.set({ mode: "edit" });
    desk.edit(blank);
  },
  saving: () => ({
    title: desk.work.title || "level",
    formats: [{ suffix: "txt", name: "Level file", contents: () => fileOf(desk.work) }],
    pictures: rendering(kind, fileOf(desk.work)),
  }),
});

/** @type {(desk: Desk<any, {mode: string}>, stepper: Stepper) => import("./dom.js").Tag} */
export const modeSwitch = (desk, stepper) =>
  choice(
    "Mode",
    [
      tool("edit", "Edit", "pencil"),
      tool("play", "Play", "play"),
      tool("solution", "Solution", "hint"),
    ],
    desk.settings.mode,
    (mode) => {
      stepper.goTo(0);
      desk.set({ mode });
    },
    "switch",
  );

/**
 * @typedef {object} Lengths Of the solutions that a generator keeps.
 * @property {number} leastMoves
 * @property {number | null} mostMoves
 */

/**
 * Either limit pushes the other along, so that some length is always allowed.
 * @param {{settings: Lengths, set: (change: Partial<Lengths>) => void}} desk
 * @param {number} longest
 */
export function lengthFields(desk, longest) {
  const { leastMoves, mostMoves } = desk.settings;
  const setLeast = (/** @type {number} */ least) =>
    desk.set({ leastMoves: least, mostMoves: mostMoves && Math.max(least, mostMoves) });
  const setMost = (/** @type {number} */ most) =>
    desk.set({ leastMoves: Math.min(leastMoves, most), mostMoves: most });
  const limit = (/** @type {boolean} */ isLimited) =>
    desk.set({ mostMoves: isLimited ? Math.min(longest, 2 * leastMoves) : null });
  return [
    numberField("Least moves", leastMoves, [1, longest], setLeast),
    checkbox("Limit the moves", mostMoves !== null, limit),
    mostMoves !== null && numberField("Most moves", mostMoves, [1, longest], setMost),
  ];
}

/** @type {(lengths: Lengths) => string} */
export const movesFlag = ({ leastMoves, mostMoves }) => `--moves=${leastMoves}..${mostMoves ?? ""}`;
