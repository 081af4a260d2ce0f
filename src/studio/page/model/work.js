// A model, or a rule file that states a whole problem, with the files that it names.

/** @import {Question} from "../lib/api.js" */
/** @import {Desk} from "../lib/desk.js" */
import { OWN_FILE, goalFlags } from "../rules/work.js";

/**
 * @typedef {object} Model
 * @property {string} title The name of its file, without the suffix.
 * @property {string} suffix "toml", or "rules" for a puzzle.
 * @property {string} text
 * @property {Record<string, string>} files The contents of each by its name, in Base64.
 * @property {string} goal For a puzzle, as in a board's rules.
 * @property {string} measure
 *
 * @typedef {Desk<Model, typeof SETTINGS>} ModelDesk
 */

/** @type {Model} */
export const BLANK_MODEL = {
  title: "model",
  suffix: "toml",
  text: '# The problem is a command, and the other keys are its flags.\nproblem = "layout design"\nsymbols = 3\n',
  files: {},
  goal: "",
  measure: "",
};

/** @type {Model} */
export const BLANK_PUZZLE = {
  ...BLANK_MODEL,
  title: "puzzle",
  suffix: "rules",
  text: `puzzle "Rooks"
board 4x4
unknown shaded

rule "one in each line"
  every line has exactly 1 shaded cell
`,
};

export const SETTINGS = { upToSymmetry: false };

/** @type {(model: Model) => boolean} */
export const isInRules = ({ suffix }) => suffix === "rules";

const OWN_NAME = "model.toml";

/**
 * A model may name a file by a path, and the browser knows only the path's last part.
 * @param {Model} model
 */
function suppliedFor({ text, files }) {
  const paths = [...text.matchAll(/"([^"\n]*)"|'([^'\n]*)'/g)].map((match) => match[1] ?? match[2]);
  // The suffix of a rule file may be left out.
  const meant = paths.flatMap((path) => [path, `${path}.rules`]);
  const supplied = [...Object.keys(files), ...meant].flatMap((path) => {
    const name = path.slice(path.lastIndexOf("/") + 1);
    return Object.hasOwn(files, name) ? [[path, { base64: files[name] }]] : [];
  });
  return Object.fromEntries(supplied);
}

/** @type {(model: Model) => Question} */
export const running = (model) => ({
  words: ["run", OWN_NAME],
  files: { ...suppliedFor(model), [OWN_NAME]: model.text },
});

/** @type {(model: Model, command: string, flags: string[]) => Question} */
export const puzzleQuestion = (model, command, flags) => ({
  words: ["puzzle", command, OWN_FILE, ...flags],
  files: { ...suppliedFor(model), [OWN_FILE]: model.text },
});

/** @type {(model: Model) => Question} It only has the text read. */
export function liveQuestion(model) {
  if (!isInRules(model)) return { ...running(model), readOnly: true };
  const words = ["--puzzle", `--rule=${OWN_FILE}`, ...goalFlags(model)];
  return { route: "rules", words, files: { ...suppliedFor(model), [OWN_FILE]: model.text } };
}

/** @type {(message: string) => string} An error's place, as the editor numbers it. */
export const withoutOwnName = (message) => message.replace(/^model\.toml\s*[,:] /, "");

/**
 * The workbench for the boards that the model gives. A puzzle in rules has none.
 * @param {Model} model
 */
export function benchOf(model) {
  const [, family] = /^\s*problem\s*=\s*\W+(\w+)/m.exec(model.text) ?? [];
  if (isInRules(model) || family === "puzzle") return undefined;
  return ["domino", "nonogram", "slide", "tilt", "hoki"].includes(family) ? family : "board";
}
