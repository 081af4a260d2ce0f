// A designer's rules as a part of the work, and adding them to a question.

/** @import {Format} from "../files/saving.js" */
/** @import {Question} from "../lib/api.js" */

/**
 * @typedef {object} Rules
 * @property {string[]} ticked The names of built-in rule files.
 * @property {string} text The designer's own.
 * @property {string} goal "minimize", "maximize", or empty.
 * @property {string} measure
 */

/** @type {Rules} */
export const NO_RULES = { ticked: [], text: "", goal: "", measure: "" };

/** The file in which the server gets the typed rules. */
export const OWN_FILE = "own.rules";

/** @type {(rules: Rules) => string[]} The typed rules come last, so they can use the others' words. */
export const filesOf = ({ ticked, text }) => [...ticked, ...(text.trim() ? [OWN_FILE] : [])];

/** @type {(rules: {goal: string, measure: string}) => string[]} */
export const goalFlags = ({ goal, measure }) =>
  goal && measure.trim() ? [`--${goal}=${measure}`] : [];

/** @type {(rules: Rules) => boolean} */
export const hasGoal = (rules) => goalFlags(rules).length > 0;

/** @type {(rules: Rules) => boolean} */
export const isInUse = (rules) => filesOf(rules).length > 0 || hasGoal(rules);

/** @type {(rules: Rules) => boolean} Whether an empty margin may change what the rules say. */
export const namesPlaces = ({ text, measure }) =>
  /\b(widths?|heights?|(row|column)_numbers?|regions)\b|\bcell\(/.test(`${text}\n${measure}`);

/**
 * @param {Question} question
 * @param {Rules} rules
 * @param {string[]} [files] Those that are to apply, if not all.
 * @returns {Question}
 */
export function underRules(question, rules, files = filesOf(rules)) {
  if (!files.length) return question;
  return {
    ...question,
    words: [...question.words, ...files.map((file) => `--rule=${file}`)],
    files: { ...question.files, [OWN_FILE]: rules.text },
  };
}

/** @type {(rules: Rules) => string} One file that says the same to `--rule`. */
export const ruleFile = ({ ticked, text }) =>
  [...ticked.map((name) => `include "${name}"`), text.trimEnd()].filter(Boolean).join("\n") + "\n";

/** @type {(text: string) => boolean} Whether a rule file states a whole problem of its own. */
export const isPuzzle = (text) => /^(puzzle|board|unknown|piece)\b/m.test(text);

/** @type {(rules: Rules) => Format[]} */
export const ruleFormats = (rules) =>
  filesOf(rules).length
    ? [{ suffix: "rules", name: "The rules alone", contents: () => ruleFile(rules), isWhole: true }]
    : [];
