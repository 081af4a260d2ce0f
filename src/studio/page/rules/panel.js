// The panel in which rules are ticked and typed.

/** @import {Call} from "../lib/call.js" */
/** @import {Desk} from "../lib/desk.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Field} from "./findings.js" */
/** @import {Shipped} from "./shipped.js" */
/** @import {Rules} from "./work.js" */
import { button, checkbox, note, row } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { editor, goTo } from "../lib/editor.js";
import { strip } from "../lib/verdict.js";
import { listed } from "../lib/words.js";
import { findingsList, inWords, isInMeasure, ownFindings } from "./findings.js";
import { listing } from "./listing.js";
import { measureField, measureFields } from "./measure.js";
import { mistakeIn } from "./reading.js";
import { shippedRules } from "./shipped.js";
import { OWN_FILE, filesOf, hasGoal } from "./work.js";

const EDITOR = "own-rules";
const EXAMPLE = 'rule "no lone cells"\n  every cell has at least 2 neighbours';

/** @typedef {Desk<any, any> & {work: {rules: Rules}, settings: {showsRules: boolean}}} RuledDesk */

/** @type {(desk: RuledDesk, change: Partial<Rules>, gesture?: string) => void} */
const editRules = (desk, change, gesture) =>
  desk.edit({ rules: { ...desk.work.rules, ...change } }, gesture);

/** @type {(desk: RuledDesk, showsRules: boolean) => void} */
export function setShown(desk, showsRules) {
  desk.set({ showsRules });
  queueMicrotask(() => document.querySelector(".rules")?.scrollIntoView({ block: "nearest" }));
}

/**
 * @param {RuledDesk} desk
 * @param {Shipped} file
 */
function view(desk, { name, text }) {
  // The copy takes the place of the built-in file, since two rules cannot have one name.
  const copy = () => {
    /** @type {Rules} */
    const { ticked, text: own } = desk.work.rules;
    closeDialog();
    editRules(desk, {
      ticked: ticked.filter((other) => other !== name),
      text: own.trim() ? `${own.trimEnd()}\n\n${text.replace(/^version \d+\n/m, "")}` : text,
    });
    document.getElementById(EDITOR)?.focus();
  };
  openDialog(name, () => [
    listing(text),
    row(button("Copy to my own rules", copy, { class: "dark" })),
  ]);
}

/**
 * @param {RuledDesk} desk
 * @param {Shipped[]} shipped
 */
function tickList(desk, shipped) {
  /** @type {Rules} */
  const { ticked } = desk.work.rules;
  // A saved file may tick a rule that this program does not have, which must not become hidden.
  const names = [...new Set([...shipped.map(({ name }) => name), ...ticked])];
  const item = (/** @type {string} */ name) => {
    const file = shipped.find((each) => each.name === name);
    const tick = (/** @type {boolean} */ isTicked) =>
      editRules(desk, {
        ticked: names.filter((other) => (other === name ? isTicked : ticked.includes(other))),
      });
    return h(
      "li",
      { key: name },
      checkbox(name, ticked.includes(name), tick),
      note(file?.description),
      file && button("View", () => view(desk, file), { "aria-label": `View ${name}` }),
    );
  };
  return h("ul.ticks", { "aria-label": "Built-in rules" }, names.map(item));
}

/** @param {Rules} rules */
function summary(rules) {
  const files = filesOf(rules).map((file) => (file === OWN_FILE ? "my own" : file));
  return listed(hasGoal(rules) ? [...files, "a measure"] : files);
}

/**
 * @param {RuledDesk} desk
 * @param {Call} reading
 * @param {{purpose: string, hasMeasure?: boolean, shipped?: Shipped[]}} options `purpose` says what
 *   obeys the rules, and `shipped` are those to tick if not the ones for boards.
 * @returns {Content}
 */
export function rulesPanel(desk, reading, { purpose, hasMeasure = false, shipped }) {
  const [{ rules }, { showsRules }] = [desk.work, desk.settings];
  /** @type {(change: Partial<Rules>, gesture?: string) => void} */
  const edit = (change, gesture) => editRules(desk, change, gesture);
  /** @type {Field} */
  const own = { id: EDITOR, text: rules.text, edit: (text, gesture) => edit({ text }, gesture) };
  const value = reading.result?.value;
  const toggle = button("Rules", () => setShown(desk, !showsRules), {
    icon: showsRules ? "minus" : "plus",
    "aria-expanded": showsRules,
  });
  return h(
    "section.panel.rules",
    { "aria-label": "Rules" },
    row(
      toggle,
      note(showsRules ? purpose : summary(rules) || "None yet. Tick some, or type yours."),
    ),
    showsRules && [
      tickList(desk, shipped ?? shippedRules()),
      h("h2", {}, "My own rules"),
      editor({
        ...own,
        label: "My own rules",
        findings: ownFindings(reading),
        props: { placeholder: EXAMPLE, "aria-describedby": "findings" },
      }),
      findingsList(reading, own, measureField(rules.measure, edit)),
      hasMeasure && measureFields(rules, edit, reading),
      hasMeasure && value !== undefined && note(`On this board it is ${value}.`),
    ],
  );
}

/**
 * Takes the place of a verdict that the rules' mistake stands in the way of.
 * @param {RuledDesk} desk
 * @param {Call} reading
 * @param {Call} [call] The one that has failed.
 */
export function mistakeStrip(desk, reading, call = desk.call) {
  const mistake = mistakeIn(reading.result);
  if (!mistake || call.state !== "failed") return;
  const show = () => {
    setShown(desk, true);
    const field = isInMeasure(mistake) ? "measure" : mistake.file === OWN_FILE && EDITOR;
    if (field) queueMicrotask(() => goTo(field, mistake));
  };
  return strip("bad", "The rules have a mistake", inWords(mistake), button("Go to it", show));
}
