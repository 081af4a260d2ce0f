// The workbench that checks a certificate and shows what it proves.

/** @import {Bench} from "./lib/bench.js" */
import { printable } from "./files/text.js";
import { addressOf, ask, fetchFile } from "./lib/api.js";
import { fromBase64, toBase64 } from "./lib/bytes.js";
import { button, note, panel } from "./lib/controls.js";
import { Desk } from "./lib/desk.js";
import { Document } from "./lib/document.js";
import { h } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { verdict } from "./lib/verdict.js";
import { listing } from "./rules/listing.js";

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

const desk = new Desk(
  "verify",
  new Document({ name: "", contents: "" }, {}),
  ({ name, contents }) =>
    name && { words: ["verify", name], files: { [name]: { base64: contents } } },
);

/** @param {string[]} words */
async function certificateFor(words) {
  const [report] = await ask({ words });
  return (await fetchFile(addressOf(report, "gpc"))).bytes;
}

/** @param {{name: string, text: string}} file */
const ruleText = ({ name, text }) =>
  h(
    "figure",
    {},
    h("figcaption", {}, `The rules in the certificate: ${printable(name)}`),
    listing(text),
  );

function stage() {
  const { report, result } = desk.live;
  const src = report && addressOf(report, "svg", { most: String(MOST_SHOWN) });
  const pictures = report?.pictures ?? 0;
  return h(
    "div.proof",
    {},
    h("p.file", {}, icon("seal"), desk.work.name),
    result?.accepted && h("blockquote", {}, result.statement),
    result?.rule_files?.map(ruleText),
    pictures > 0 && h("img", { src, alt: "The boards that the certificate is about" }),
    pictures > MOST_SHOWN && note(`The first ${MOST_SHOWN} of ${pictures}.`),
  );
}

const side = () => [
  panel(
    "What a certificate is",
    note(
      "It holds a question, an answer, and the evidence. A small checker follows the evidence step by step. It uses no solver, and does not trust whoever made the file.",
    ),
  ),
  panel(
    "Read what it proves",
    note(
      "A certificate brings its own question. An accepted one may be about another board than you think, so compare the statement and the picture with yours. A rule may have any name, so read its text.",
    ),
  ),
  panel(
    "Without the studio",
    note(h("code", {}, "gridproof verify FILE.gpc"), " does the same check, on files of any size."),
  ),
];

/** @type {Bench} */
export const verify = {
  desk,
  examples: Object.fromEntries(Object.entries(SAMPLES).map(([file, { name }]) => [file, name])),
  async open({ name, bytes }) {
    desk.edit({ name, contents: toBase64(bytes ?? (await certificateFor(SAMPLES[name].words))) });
  },
  saving: () => ({
    title: desk.work.name.replace(/\.gpc$/i, ""),
    formats: [
      {
        suffix: "gpc",
        name: "Certificate",
        contents: () => fromBase64(desk.work.contents),
        isWhole: true,
      },
    ],
    pictures: desk.live,
  }),
  view: ({ chooseFile }) => ({
    tools: button("Choose a certificate", chooseFile, { icon: "open" }),
    stage: stage(),
    help: "Drop a certificate (.gpc) anywhere on this page.",
    verdict: verdict(desk, (result) => (result.accepted ? "Accepted" : "Rejected")),
    side: side(),
  }),
};
