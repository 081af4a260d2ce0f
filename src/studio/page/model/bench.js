// The workbench for model files: open, edit and run.

/** @import {Bench} from "../lib/bench.js" */
import { sourceOf } from "../files/reading.js";
import { stemOf } from "../files/saving.js";
import { fetchFile } from "../lib/api.js";
import { textOf, toBase64 } from "../lib/bytes.js";
import { button, iconButton, note, panel, row, titleField, withInput } from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { Document } from "../lib/document.js";
import { h } from "../lib/dom.js";
import { tell } from "../lib/notices.js";
import { obstacle, progress, strip } from "../lib/verdict.js";
import { capitalised } from "../lib/words.js";
import { results, resultsStrip, textFormats } from "./results.js";
import { BLANK_MODEL, running, withoutOwnName } from "./work.js";

/** The server's limit. */
const LARGEST_MODEL = 2 << 20;

const desk = new Desk("model", new Document(BLANK_MODEL, {}), (model) => ({
  ...running(model),
  readOnly: true,
}));

const run = () => desk.act("Running", running(desk.work));

function editor() {
  const { text } = desk.work;
  const lines = text.split("\n").map((line) => h("li", {}, line));
  // Each new line is a step of its own to undo.
  const oninput = withInput(({ value }) => desk.edit({ text: value }, value.split("\n").length));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) run();
  };
  const verbatim = { spellcheck: "false", autocapitalize: "off", autocorrect: "off" };
  return h(
    "div.editor",
    {},
    h("ol", { "aria-hidden": true }, lines),
    h("textarea", {
      ...verbatim,
      value: text,
      oninput,
      onkeydown,
      "aria-label": "Model",
      "aria-describedby": "help",
    }),
  );
}

function verdict() {
  const { action, live, call } = desk;
  if (action.state === "done") return resultsStrip(desk);
  if (call.state === "working") return progress(call);
  if (call.state === "failed" && !call.isUnanswered) {
    const cause = capitalised(withoutOwnName(call.note));
    const advice = cause.includes("did not come with") && " Add it under Files.";
    return strip("bad", "The model has a fault", [cause, advice]);
  }
  return obstacle(desk, action, live) ?? strip("plain", "Ready to run", "The model can be read.");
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
    note("The studio reads nothing from your disk, so add each file that the model names."),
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
  const { title, text, files } = desk.work;
  const { report } = desk.action;
  // The usual model is saved just as it was typed.
  const isWhole = !Object.keys(files).length && stemOf(title) === title;
  const suffixes = report?.pictures ? textFormats(report).slice(0, 2) : [];
  return {
    title: title || "model",
    formats: [{ suffix: "toml", name: "Model file", contents: () => text, isWhole }],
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
  },
  async open({ name, bytes }) {
    const contents = bytes ?? (await fetchFile(`/api/examples/${name}`)).bytes;
    if (contents.length > LARGEST_MODEL) throw new Error(`${name}: a model has at most 2 MB`);
    const title = name.replace(/^models\/|\.toml$/gi, "");
    desk.edit({ title, text: textOf(contents), files: {} });
  },
  clear: () => desk.edit(BLANK_MODEL),
  saving,
  view: (frame) => ({
    tools: button("Run", run, { icon: "play", class: "primary" }),
    stage: h("div.model", {}, editor(), results(desk, frame)),
    help: "Edit the model, and run it. Keys: Ctrl-Enter runs.",
    verdict: verdict(),
    side: [
      titleField("Name of the file", desk.work.title, (title) => desk.edit({ title }, "title")),
      filesPanel(),
      keysPanel(),
    ],
  }),
};
