// The workbench that checks a certificate and shows what it proves.

/** @import {Bench} from "./lib/bench.js" */
import { addressOf, ask, base64, fetchFile } from "./lib/api.js";
import { button, note, panel } from "./lib/controls.js";
import { Desk } from "./lib/desk.js";
import { h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { verdict } from "./lib/verdict.js";

const MOST_SHOWN = 36;
/** @type {Record<string, {name: string, words: string[]}>} Examples are made when they are opened. */
const SAMPLES = {
  "puzzle.gpc": {
    name: "A domino puzzle has one solution",
    words: ["domino", "check", "instances/dominoes/seventeen.txt"],
  },
  "impossible.gpc": {
    name: "No board gives each domino 4 places",
    words: ["run", "impossible-112"],
  },
};

/** @type {{contents: string, bytes: Uint8Array}} The file last decoded. */
let decoded = { contents: "", bytes: new Uint8Array() };

const desk = new Desk("verify", { name: "", contents: "" }, ({ name, contents }) => {
  if (contents !== decoded.contents) {
    decoded = { contents, bytes: Uint8Array.from(atob(contents), (x) => x.charCodeAt(0)) };
  }
  return name && { words: ["verify", name], files: { [name]: decoded.bytes } };
});

/** @param {string[]} words */
async function certificateFor(words) {
  const [report] = await ask({ words });
  const { blob } = await fetchFile(addressOf(report, "gpc"));
  return new Uint8Array(await blob.arrayBuffer());
}

function stage() {
  const { report, result } = desk.live;
  const src = report && addressOf(report, "svg", { most: String(MOST_SHOWN) });
  return h(
    "div.proof",
    {},
    h("p.file", {}, icon("seal"), desk.work.name),
    result?.accepted && h("blockquote", {}, result.statement),
    Boolean(report?.pictures) && h("img", { src, alt: "The boards that the certificate is about" }),
    report &&
      report.pictures > MOST_SHOWN &&
      note(`The first ${MOST_SHOWN} of ${report.pictures}.`),
  );
}

/** @type {Bench} */
export const verify = {
  desk,
  examples: Object.fromEntries(Object.entries(SAMPLES).map(([file, { name }]) => [file, name])),
  async open({ name, bytes }) {
    desk.edit({ name, contents: base64(bytes ?? (await certificateFor(SAMPLES[name].words))) });
  },
  view: () => ({
    tools: button("Choose a certificate", () => document.getElementById("file")?.click(), {
      icon: "open",
    }),
    stage: stage(),
    help: "Drop a certificate (.gpc) anywhere on this page.",
    verdict: verdict(desk, (result) => (result.accepted ? "Accepted" : "Rejected")),
    side: [
      panel(
        "What a certificate is",
        note(
          "It holds a question, an answer, and the evidence. A small checker follows the evidence step by step. It uses no solver, and does not trust whoever made the file.",
        ),
      ),
      panel(
        "Read what it proves",
        note(
          "A certificate brings its own question. An accepted one may be about another board than you think, so compare the statement and the picture with yours.",
        ),
      ),
      panel(
        "Without the studio",
        note(
          h("code", {}, "gridproof verify FILE.gpc"),
          " does the same check, on files of any size.",
        ),
      ),
    ],
  }),
};
