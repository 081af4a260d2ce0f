// What a model came to.

/** @import {Frame} from "../lib/bench.js" */
/** @import {Report, Result} from "../lib/results.js" */
/** @import {ModelDesk} from "./work.js" */
import { addressOf, fetchFile } from "../lib/api.js";
import { button, note, row } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { tell } from "../lib/notices.js";
import { certificateButton, moodOf, sentences, strip } from "../lib/verdict.js";
import { capitalised, counted } from "../lib/words.js";
import { bestHeadline } from "../rules/measure.js";
import { benchOf, isInRules } from "./work.js";

const MOST_SHOWN = 36;
const DRAWINGS = ["svg", "png", "pdf"];

/** @type {(report: Report) => Result} The last, which is `unknown` if the work was cut short. */
const outcomeOf = ({ results }) => results.at(-1) ?? {};

/** @param {Result} result */
function headlineOf(result) {
  const { verdict = "done", count, value } = result;
  const best = verdict === "found" && bestHeadline(result);
  if (best) return best;
  const figure = { counted: count, optimal: value }[verdict];
  return capitalised(verdict) + (figure === undefined ? "" : `: ${figure.toLocaleString("en")}`);
}

/** @param {Report} report */
function conclusion(report) {
  const { verdict, reason } = outcomeOf(report);
  if (verdict !== "unknown") return sentences(outcomeOf(report));
  const found = report.results.length > 1 && report.results[0].statement;
  return found ? `${found} Nothing more is claimed: ${reason}.` : `Nothing is claimed: ${reason}.`;
}

/** @type {(report: Report) => string[]} The suffixes of its text files. */
export const textFormats = ({ formats }) => formats.filter((suffix) => !DRAWINGS.includes(suffix));

/** @param {ModelDesk} desk */
export function resultsStrip({ action }) {
  const [report, ...others] = action.reports;
  if (others.length) {
    return strip("plain", counted(action.reports.length, "puzzle"), "Each has its verdict above.");
  }
  const outcome = outcomeOf(report);
  const certificate = certificateButton(action, report);
  return strip(moodOf(outcome), headlineOf(outcome), conclusion(report), certificate);
}

/**
 * @param {ModelDesk} desk
 * @param {Report} report
 * @param {string} bench
 * @param {Frame} frame
 */
async function openBoards(desk, report, bench, { openIn }) {
  const [suffix] = textFormats(report);
  const { bytes } = await fetchFile(addressOf(report, suffix, { most: String(MOST_SHOWN) }));
  await openIn({ name: `${desk.work.title || "result"}.${suffix}`, bytes }, bench);
}

/**
 * @param {ModelDesk} desk
 * @param {Frame} frame
 */
export function results(desk, frame) {
  const [{ reports }, bench] = [desk.action, benchOf(desk.work)];
  const start = isInRules(desk.work) ? "Solve, Check, Count or Repair" : "Run";
  const section = (/** @type {Report} */ report, /** @type {number} */ at) => {
    const { pictures, details, remarks } = report;
    const [outcome, { read_as, seed }] = [outcomeOf(report), report.results[0] ?? {}];
    const src = addressOf(report, "svg", { most: String(MOST_SHOWN) });
    const open = () => bench && openBoards(desk, report, bench, frame).catch(tell);
    return h(
      "section",
      { key: report.id },
      reports.length > 1 && [
        h("h2", {}, `No. ${at + 1}: ${headlineOf(outcome)}`),
        h("p", {}, conclusion(report)),
      ],
      row(
        bench &&
          pictures > 0 &&
          textFormats(report).length > 0 &&
          button("Open in its workbench", open, { icon: "open" }),
        reports.length > 1 && certificateButton(desk.action, report),
      ),
      pictures > 0 && h("img", { src, alt: "The boards", loading: "lazy" }),
      pictures > MOST_SHOWN && note(`The first ${MOST_SHOWN} of ${pictures}.`),
      details.length > 0 && h("pre", {}, details.join("\n")),
      read_as && note(`Read as ${read_as}.`),
      remarks.map((remark) => note(`${capitalised(remark)}.`)),
      seed !== undefined &&
        !isInRules(desk.work) &&
        note(`The line seed = ${seed} gives the same again.`),
    );
  };
  return h(
    "div.results",
    { role: "region", "aria-label": "Results", tabindex: 0 },
    reports.length ? reports.map(section) : note(`Press ${start} to see the answer here.`),
  );
}
