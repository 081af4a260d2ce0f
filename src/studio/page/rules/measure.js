// The fields for a number that a search is to make small or large, and saying how far it came.

/** @import {Call} from "../lib/call.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Field} from "./findings.js" */
import { menu, withInput } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { VERBATIM } from "../lib/editor.js";
import { isInMeasure } from "./findings.js";

const GOALS = { "": "Any will do", minimize: "The least", maximize: "The most" };

/** @typedef {(change: {goal?: string, measure?: string}, gesture?: string) => void} Edit */

/** @type {(measure: string, edit: Edit) => Field} */
export const measureField = (measure, edit) => ({
  id: "measure",
  text: measure,
  edit: (measure, gesture) => edit({ measure }, gesture),
});

/**
 * @param {{goal: string, measure: string}} wanted
 * @param {Edit} edit
 * @param {Call} reading
 */
export function measureFields({ goal, measure }, edit, reading) {
  const findings = reading.result?.findings ?? [];
  return [
    menu("Aim for", GOALS, goal, (goal) => edit({ goal })),
    goal &&
      h("input.measure", {
        ...VERBATIM,
        id: "measure",
        value: measure,
        oninput: withInput(({ value }) => edit({ measure: value.trimStart() }, "measure")),
        placeholder: "count of outer cells",
        "aria-label": "Measure",
        "aria-describedby": "findings",
        "aria-invalid": findings.some((each) => isInMeasure(each) && !each.is_warning),
      }),
  ];
}

/** @type {(result: Result) => string | undefined} */
export function bestHeadline({ verdict, value, bound }) {
  if (verdict === "optimal") return `The best there is: ${value}`;
  if (verdict !== "found" || value === undefined) return;
  if (typeof bound !== "number") return `The best found: ${value}`;
  return `The best found: ${value}, and ${bound} is not ruled out`;
}
