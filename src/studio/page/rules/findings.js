// The mistakes and warnings in a rule file, said below its editor.

/** @import {Call} from "../lib/call.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Finding} from "../lib/results.js" */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { goTo, rangeOf } from "../lib/editor.js";
import { icon } from "../lib/icons.js";
import { capitalised } from "../lib/words.js";
import { OWN_FILE } from "./work.js";

/**
 * @typedef {object} Field A text that findings can be about.
 * @property {string} id
 * @property {string} text
 * @property {(text: string, gesture?: string) => void} edit
 */

/** @type {(reading: Call) => Finding[]} */
export const ownFindings = (reading) =>
  (reading.result?.findings ?? []).filter(({ file }) => file === OWN_FILE);

/** @type {(finding: Finding) => boolean} The server calls a measure by its flag. */
export const isInMeasure = ({ file }) => file === "--minimize" || file === "--maximize";

/** @type {(finding: Finding) => string} */
export function inWords(finding) {
  const { file, line, cause, is_warning } = finding;
  const place = [file !== OWN_FILE && file, line && `line ${line}`].filter(Boolean).join(", ");
  const said = [isInMeasure(finding) ? "in the measure" : place, cause].filter(Boolean).join(": ");
  const sentence = /[.?]$/.test(said) ? said : `${said}.`;
  if (is_warning) return `Warning, ${sentence}`;
  return file === OWN_FILE || isInMeasure(finding) ? capitalised(sentence) : sentence;
}

/**
 * Offers to put the suggested word in the place of the marked one.
 * @param {Finding} finding
 * @param {Field} field
 */
function mendButton(finding, { id, text, edit }) {
  const [, word] = /did you mean `([\w-]+)`\?$/.exec(finding.cause) ?? [];
  const [start, end] = rangeOf(text, finding);
  if (!word || !/^[\w-]+$/.test(text.slice(start, end))) return;
  return button(`Use ${word}`, () => {
    // The button goes with the mistake, so the focus moves first.
    document.getElementById(id)?.focus();
    edit(text.slice(0, start) + word + text.slice(end));
    queueMicrotask(() => goTo(id, { ...finding, length: word.length }));
  });
}

/**
 * @param {Call} reading
 * @param {Field} own
 * @param {Field} [measure]
 * @returns {Content}
 */
export function findingsList(reading, own, measure) {
  const item = (/** @type {Finding} */ finding) => {
    const field = isInMeasure(finding) ? measure : finding.file === OWN_FILE && own;
    return h(
      "li",
      { class: finding.is_warning ? "doubted" : "faulty" },
      icon(finding.is_warning ? "unknown" : "alert"),
      h("p", {}, inWords(finding)),
      field && finding.line
        ? (mendButton(finding, field) ?? button("Show", () => goTo(field.id, finding)))
        : "",
    );
  };
  const { findings = [], reason } = reading.result ?? {};
  const trouble = reading.state === "failed" ? reading.note : reason && `Not tried: ${reason}.`;
  return h(
    "ul.findings",
    { id: "findings", "aria-label": "Mistakes and warnings", "aria-live": "polite" },
    findings.map(item),
    trouble && h("li.doubted", {}, icon("unknown"), h("p", {}, trouble)),
  );
}
