// The tools for a rule file that states a whole problem.

/** @import {Content} from "../lib/dom.js" */
/** @import {Field} from "../rules/findings.js" */
/** @import {Edit} from "../rules/measure.js" */
/** @import {ModelDesk} from "./work.js" */
import { button, checkbox, note, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { findingsList } from "../rules/findings.js";
import { measureField, measureFields } from "../rules/measure.js";
import { goalFlags } from "../rules/work.js";
import { puzzleQuestion } from "./work.js";

/** @type {(desk: ModelDesk) => Edit} */
const editing = (desk) => (change, gesture) => desk.edit(change, gesture);

/** @param {ModelDesk} desk */
export function solve(desk) {
  // The best solution so far is kept when the time is up.
  const flags = [...goalFlags(desk.work), "--timeout=60"];
  desk.act("Solving", puzzleQuestion(desk.work, "find", flags));
}

/** @param {ModelDesk} desk */
export function puzzleTools(desk) {
  const { upToSymmetry } = desk.settings;
  const ask = (/** @type {string} */ label, /** @type {string} */ command, flag = "") =>
    desk.act(label, puzzleQuestion(desk.work, command, flag ? [flag] : []));
  const count = () => ask("Counting", "count", upToSymmetry ? "--up-to-symmetry" : "");
  return [
    button("Solve", () => solve(desk), { icon: "play", class: "primary" }),
    button("Check", () => ask("Checking", "check"), {
      icon: "yes",
      title: "Is there exactly one solution?",
    }),
    button("Count", count, { icon: "count" }),
    button("Repair", () => ask("Repairing", "repair"), {
      icon: "mend",
      title: "Change the fewest given values",
    }),
    checkbox("Up to symmetry", upToSymmetry, (upToSymmetry) => desk.set({ upToSymmetry })),
  ];
}

/** @type {(desk: ModelDesk, own: Field) => Content} */
export const puzzleFindings = (desk, own) =>
  findingsList(desk.live, own, measureField(desk.work.measure, editing(desk)));

/** @type {(text: string) => Content} */
const code = (text) => h("code", {}, text);

/** @param {ModelDesk} desk */
export const puzzlePanels = (desk) => [
  panel("Solving", measureFields(desk.work, editing(desk), desk.live)),
  panel(
    "Parts of a puzzle",
    note(code("board"), " gives the cells, as a size or a picture."),
    note(code("unknown"), " and ", code("piece"), " say what is to be found."),
    note(code("given"), " has a picture of the values that are known."),
    note(code("rule"), " has a name in quotes, and then a sentence on indented lines."),
  ),
];
