// Having the server read the rules, without searching.

/** @import {Question} from "../lib/api.js" */
/** @import {Call} from "../lib/call.js" */
/** @import {Finding, Result} from "../lib/results.js" */
/** @import {Rules} from "./work.js" */
import { inWords } from "./findings.js";
import { goalFlags, isInUse, underRules } from "./work.js";

/**
 * Asks what is wrong with the rules, and which of them a board breaks.
 * @param {Rules} rules
 * @param {{file: string, symbols: number}} [board]
 * @returns {Question | string}
 */
export function readingOf(rules, board) {
  if (!isInUse(rules)) return "There are no rules.";
  const onBoard = board ? ["--board=work.txt", `--symbols=${board.symbols}`] : [];
  const words = [...onBoard, ...goalFlags(rules)];
  return underRules({ route: "rules", words, files: board && { "work.txt": board.file } }, rules);
}

/** @type {(reading: Result | undefined) => Finding | undefined} */
export const mistakeIn = (reading) => reading?.findings?.find((finding) => !finding.is_warning);

/**
 * Finds out what the rules speak of, which decides how a search can obey them.
 * @param {Call} call It fails if they have a mistake.
 * @param {Rules} rules
 * @param {(reading: Result) => void} then
 */
export function afterReading(call, rules, then) {
  const question = readingOf(rules);
  if (typeof question === "string") return then({});
  call.start("Reading the rules", question, ({ results: [reading] }) => {
    const mistake = mistakeIn(reading);
    if (mistake) throw new Error(`the rules have a mistake. ${inWords(mistake)}`);
    then(reading);
  });
}
