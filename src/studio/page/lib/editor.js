// A field for the text of a file, with line numbers and a mark under each mistake.

/** @import {Content, Props} from "./dom.js" */
/** @import {Finding} from "./results.js" */
import { withInput } from "./controls.js";
import { h } from "./dom.js";

/** In bytes. It is the server's limit for a model. */
export const LARGEST_TEXT = 2 << 20;
export const VERBATIM = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };

/**
 * Where a finding starts and ends in the text. The server counts whole characters.
 * @param {string} text
 * @param {Finding} finding
 * @returns {[number, number]}
 */
export function rangeOf(text, { line = 1, column = 1, length = 0 }) {
  const widthOf = (/** @type {number} */ from, /** @type {number} */ characters) =>
    [...text.slice(from)].slice(0, characters).join("").length;
  const earlier = text.split("\n").slice(0, line - 1);
  const lineStart = earlier.reduce((sum, { length }) => sum + length + 1, 0);
  const start = lineStart + widthOf(lineStart, column - 1);
  return [start, start + widthOf(start, length)];
}

/**
 * A line has at most one mark, for its first finding.
 * @param {string} text
 * @param {Finding[]} findings
 * @returns {Content}
 */
function markedLines(text, findings) {
  return text.split("\n").map((line, at) => {
    const finding = findings.find((each) => each.line === at + 1);
    if (!finding) return h("li", {}, line);
    const [start, end] = rangeOf(line, { ...finding, line: 1 });
    const mark = h("mark", {}, line.slice(start, end));
    const look = finding.is_warning ? "doubted" : "faulty";
    return h("li", { class: look }, line.slice(0, start), mark, line.slice(end));
  });
}

/**
 * @param {object} setup
 * @param {string} setup.id
 * @param {string} setup.label
 * @param {string} setup.text
 * @param {(text: string, gesture: string) => void} setup.edit
 * @param {Finding[]} [setup.findings] Those in this text.
 * @param {Props} [setup.props]
 */
export function editor({ id, label, text, edit, findings = [], props }) {
  // Each new line is a step of its own to undo.
  const oninput = withInput(({ value }) => edit(value, `${id} ${value.split("\n").length}`));
  return h(
    "div.editor",
    {},
    h("ol", { "aria-hidden": true }, markedLines(text, findings)),
    h("textarea", {
      ...VERBATIM,
      ...props,
      id,
      value: text,
      oninput,
      "aria-label": label,
      "aria-invalid": findings.some((finding) => !finding.is_warning),
    }),
  );
}

/**
 * Puts the cursor on a finding.
 * @param {string} id Of the field.
 * @param {Finding} finding
 */
export function goTo(id, finding) {
  const field = /** @type {HTMLTextAreaElement | null} */ (document.getElementById(id));
  field?.focus();
  field?.setSelectionRange(...rangeOf(field.value, finding));
  field?.parentElement
    ?.querySelector(`li:nth-child(${finding.line})`)
    ?.scrollIntoView({ block: "nearest" });
}
