// The workbench for model files and for puzzles in rules: open, edit and run.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Field} from "../rules/findings.js" */
import { bookStrip, spreads } from "../book/pages.js";
import { sourceOf } from "../files/reading.js";
import { stemOf } from "../files/saving.js";
import { fetchFile } from "../lib/api.js";
import { textOf, toBase64 } from "../lib/bytes.js";
import { button, iconButton, note, panel, row, titleField, withInput } from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { Document } from "../lib/document.js";
import { h } from "../lib/dom.js";
import { LARGEST_TEXT, editor } from "../lib/editor.js";
import { tell } from "../lib/notices.js";
import { obstacle, progress, strip } from "../lib/verdict.js";
import { capitalised } from "../lib/words.js";
import { inWords, ownFindings } from "../rules/findings.js";
import { mistakeIn } from "../rules/reading.js";
import { puzzleFindings, puzzlePanels, puzzleTools, solve } from "./puzzle.js";
import { results, resultsStrip, textFormats } from "./results.js";
import {
  BLANK_MODEL,
  BLANK_PUZZLE,
  SETTINGS,
  isInRules,
  liveQuestion,
  running,
  withoutOwnName,
} from "./work.js";

/** Among the examples, it stands for no file. */
const NEW_PUZZLE = "new puzzle";

const desk = new Desk("model", new Document(BLANK_MODEL, SETTINGS), liveQuestion);

const run = () => (isInRules(desk.work) ? solve(desk) : desk.act("Running", running(desk.work)));

function source() {
  /** @type {Field} */
  const field = {
    id: "source",
    text: desk.work.text,
    edit: (text, gesture) => desk.edit({ text }, gesture),
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  };
  const isPuzzle = isInRules(desk.work);
  return h(
    "div.source",
    {},
    editor({
      ...field,
      label: isPuzzle ? "Puzzle" : "Model",
      findings: ownFindings(desk.live),
      props: { onkeydown, "aria-describedby": isPuzzle ? "findings help" : "help" },
    }),
    isPuzzle && puzzleFindings(desk, field),
  );
}

function verdict() {
  const { action, live, call } = desk;
  if (action.report?.pages || action.result?.failure) return bookStrip(action.report);
  if (action.state === "done") return resultsStrip(desk);
  if (call.state === "working") return progress(call);
  const mistake = mistakeIn(live.result);
  if (mistake) {
    const advice = mistake.cause.includes("no such rule file") && " Add yours under Files.";
    return strip("bad", "The rules have a mistake", [inWords(mistake), advice]);
  }
  const noun = isInRules(desk.work) ? "puzzle" : "model";
  if (call.state === "failed" && !call.isUnanswered) {
    const cause = capitalised(withoutOwnName(call.note));
    const advice = cause.includes("did not come with") && " Add it under Files.";
    return strip("bad", `The ${noun} has a fault`, [cause, advice]);
  }
  return obstacle(desk, action, live) ?? strip("plain", "Ready to run", `The ${noun} can be read.`);
}

/** @param {File[]} chosen */
async function addFiles(chosen) {
  const sources = await Promise.all(chosen.map(sourceOf));
  const added = sources.map(({ name, bytes }) => [name, toBase64(bytes)]);
  desk.edit({ files: { ...desk.work.files, ...Object.fromEntries(added) } });
}

function filesPanel() {
  const entries = Object.entries(desk.work.files);
  const remove = (/** @type {string} */ name) =>
    desk.edit({ files: Object.fromEntries(entries.filter(([other]) => other !== name)) });
  const onchange = withInput((input) => {
    addFiles([...(input.files ?? [])]).catch(tell);
    input.value = "";
  });
  return panel(
    "Files",
    note("The studio reads nothing from your disk, so add each file that the text names."),
    entries.map(([name]) =>
      row(
        note(name),
        iconButton("close", `Remove ${name}`, () => remove(name)),
      ),
    ),
    button("Add a file", () => document.getElementById("named-files")?.click(), { icon: "plus" }),
    h("input", { id: "named-files", type: "file", multiple: true, hidden: true, onchange }),
  );
}

const keysPanel = () =>
  panel(
    "Keys of a model",
    note(
      h("code", {}, "problem"),
      ' is a command, such as "layout design". Every other key is one of its flags, without the dashes: ',
      h("code", {}, "symbols = 7"),
      ". A key that the command does not have is answered with those that it has.",
    ),
    note(h("code", {}, "board"), ' is the name of a file, or the board itself between """ lines.'),
  );

function saving() {
  const { title, suffix, text, files, goal } = desk.work;
  const { report } = desk.action;
  // The usual model is saved just as it was typed.
  const isWhole = !Object.keys(files).length && stemOf(title) === title && !goal;
  const name = isInRules(desk.work) ? "Rule file" : "Model file";
  const suffixes = report?.pictures ? textFormats(report).slice(0, 2) : [];
  return {
    title: title || "model",
    formats: [{ suffix, name, contents: () => text, isWhole }],
    pictures: desk.action,
    exports: Object.fromEntries(suffixes.map((suffix) => [suffix, "The boards"])),
  };
}

/** @type {Bench} */
export const model = {
  desk,
  examples: {
    "models/heptalion.toml": "A fully symmetric board for 7 symbols",
    "models/octalion.toml": "The same for 8 symbols",
    "models/hexalion.toml": "A board of hexagons",
    "models/trialion.toml": "A board of triangles",
    "models/diamond-alternatives.toml": "Other layouts of the diamond",
    "models/census.toml": "Every fully symmetric shape",
    "models/impossible-112.toml": "No board gives each domino 4 places",
    "models/ideal.toml": "A board that the set fits in one way",
    "models/domino-puzzles.toml": "Domino puzzles",
    "models/dominosa.toml": "A hard Dominosa",
    "models/fairness.toml": "Does the seat matter?",
    "models/nonograms.toml": "Random nonograms",
    "models/sliding-levels.toml": "Sliding levels",
    "models/tilt-levels.toml": "Tilt levels",
    "models/hoki.toml": "A Hoki board",
    "models/sampler.toml": "The plan of a book",
    "models/puzzles/pentominoes.rules": "Rules: pentominoes in 3 by 20",
    "models/puzzles/scott.rules": "Rules: pentominoes on a chessboard",
    "models/puzzles/straight-tiles.rules": "Rules: a board for tiles of three cells",
    [NEW_PUZZLE]: "Rules: a small puzzle to change",
  },
  async open({ name, bytes }) {
    if (name === NEW_PUZZLE && !bytes) return desk.edit(BLANK_PUZZLE);
    const contents = bytes ?? (await fetchFile(`/api/examples/${name}`)).bytes;
    if (contents.length > LARGEST_TEXT) throw new Error(`${name}: a model has at most 2 MB`);
    const title = name.replace(/^.*\/|\.(toml|rules)$/gi, "");
    const suffix = /\.rules$/i.test(name) ? "rules" : "toml";
    desk.edit({ ...BLANK_MODEL, title, suffix, text: textOf(contents) });
  },
  clear: () => desk.edit(BLANK_MODEL),
  saving,
  view: (frame) => ({
    tools: isInRules(desk.work)
      ? puzzleTools(desk)
      : button("Run", run, { icon: "play", class: "primary" }),
    stage: h(
      "div.model",
      {},
      source(),
      desk.action.report?.pages ? spreads(desk.action.report) : results(desk, frame),
    ),
    help: isInRules(desk.work)
      ? "Edit the puzzle, and solve it. Keys: Ctrl-Enter solves."
      : "Edit the model, and run it. Keys: Ctrl-Enter runs.",
    verdict: verdict(),
    side: [
      titleField("Name of the file", desk.work.title, (title) => desk.edit({ title }, "title")),
      filesPanel(),
      isInRules(desk.work) ? puzzlePanels(desk) : keysPanel(),
    ],
  }),
};
