// The dialog that saves and prints. The page writes the files that keep the work, so that saving
// needs no server. The server draws the prints.

/** @import {Question} from "../lib/api.js" */
/** @import {Bench} from "../lib/bench.js" */
/** @import {Bytes} from "../lib/bytes.js" */
/** @import {Content} from "../lib/dom.js" */
import { addressOf } from "../lib/api.js";
import { Call } from "../lib/call.js";
import { button, field, menu, note, panel, row, withInput } from "../lib/controls.js";
import { openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { tell } from "../lib/notices.js";
import { download, downloadResult } from "./download.js";
import { withDocument } from "./saved.js";

const MOST_PREVIEWED = "12";

/**
 * @typedef {object} Format A file that keeps the work.
 * @property {string} suffix
 * @property {string} name
 * @property {() => string | Bytes} contents
 * @property {boolean} [isWhole] It says all by itself, and so gets no line with the document.
 *
 * @typedef {object} Saving
 * @property {string} title
 * @property {Format[]} formats
 * @property {Question | Call} pictures How to draw the work, or the call that has drawn it.
 * @property {Record<string, string>} [exports] The name of each further suffix for the pictures.
 * @property {boolean} [hasTiles]
 * @property {(redrawPictures: () => void) => Content} [options]
 */

/** @type {(kind: string, file: string) => Question} */
export const rendering = (kind, file) => ({
  words: ["render", `--kind=${kind}`, "work.txt"],
  files: { "work.txt": file },
});

/** The flags for print, without their dashes. */
const printing = {
  paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4",
  "cell-size": "",
  "cut-outs": "",
  theme: "",
};

/** @type {(title: string) => string} A name that any system takes for a file. */
export const stemOf = (title) =>
  title
    .slice(0, 60)
    .replace(/[^\p{L}\p{N}_]+/gu, "-")
    .replace(/^-|-$/g, "") || "untitled";

/**
 * @param {string} name
 * @param {Bench} bench
 */
export function openSaveDialog(name, bench) {
  const own = new Call({ isRepeatable: true });
  const redrawPictures = () => {
    const { pictures } = bench.saving();
    if (!(pictures instanceof Call)) own.start("Drawing", pictures);
  };
  const body = () => {
    const saving = bench.saving();
    const call = saving.pictures instanceof Call ? saving.pictures : own;
    return h(
      "div.saving",
      {},
      h(
        "div.choices",
        {},
        keepPanel(saving, name, bench),
        printPanel(saving, call, redrawPictures),
      ),
      preview(call),
    );
  };
  openDialog("Save or print", body, () => own.clear());
  redrawPictures();
}

/** @param {Call} call */
function preview({ report, state, note: cause }) {
  const src =
    (report?.pictures || report?.pages) &&
    report &&
    addressOf(report, "svg", { most: MOST_PREVIEWED });
  return h(
    "div.preview",
    {},
    src
      ? h("img", { src, alt: "The picture" })
      : state !== "working" && note("There is nothing to print. ", state === "failed" && cause),
  );
}

/**
 * @param {Saving} saving
 * @param {string} bench
 * @param {Bench} contents
 */
function keepPanel(saving, bench, { desk }) {
  const save = async (/** @type {Format} */ { suffix, contents, isWhole }) => {
    const body = contents();
    const file = isWhole ? body : await withDocument(String(body), suffix, bench, desk.document);
    download(`${stemOf(saving.title)}.${suffix}`, file);
  };
  const saver = (/** @type {Format} */ format) =>
    button(`${format.name} (.${format.suffix})`, () => save(format).catch(tell), { icon: "save" });
  return panel("Keep, to open again", h("div.stack", {}, saving.formats.map(saver)));
}

/**
 * @param {Saving} saving
 * @param {Call} call
 * @param {() => void} redrawPictures
 */
function printPanel(saving, call, redrawPictures) {
  const { exports = {}, hasTiles = false, options } = saving;
  const { report } = call;
  const saver = (/** @type {string} */ suffix, /** @type {string} */ label, look = "") => {
    const save = () =>
      report && downloadResult(call, report, stemOf(saving.title), suffix, chosenFlags(hasTiles));
    return button(label, save, { icon: "save", off: !report?.pictures, class: look });
  };
  if (report?.pages) {
    const save = (/** @type {string} */ suffix) => () =>
      downloadResult(call, report, stemOf(saving.title), suffix);
    const pdf = button("PDF", save("pdf"), { icon: "save", class: "primary" });
    return panel("Print", row(pdf, button("Certificates (.zip)", save("zip"), { icon: "seal" })));
  }
  const exporters = Object.entries(exports).map(([suffix, name]) =>
    saver(suffix, `${name} (.${suffix})`),
  );
  return [
    panel(
      "Print",
      printChoices(hasTiles),
      options?.(redrawPictures),
      row(saver("pdf", "PDF", "primary"), saver("png", "PNG"), saver("svg", "SVG")),
    ),
    exporters.length > 0 && panel("Export", h("div.stack", {}, exporters)),
  ];
}

/** @param {boolean} hasTiles */
function chosenFlags(hasTiles) {
  const flags = Object.entries({ ...printing, "cut-outs": hasTiles ? printing["cut-outs"] : "" });
  return Object.fromEntries(flags.filter(([, value]) => value));
}

/** @param {boolean} hasTiles */
function printChoices(hasTiles) {
  const papers = { a4: "A4", letter: "Letter", a3: "A3", a5: "A5", "6x9in": "6 x 9 in" };
  const themes = { "": "Colour", "black-and-white": "Black and white" };
  const tiles = { "": "In the PDF", with: "In every format", without: "Left out", only: "Alone" };
  const oninput = withInput((input) => (printing["cell-size"] = input.value));
  const size = { type: "number", min: 2, max: 60, step: 0.5, placeholder: "fit", oninput };
  const setCutOuts = (/** @type {string} */ where) => (printing["cut-outs"] = where);
  return [
    menu("Paper", papers, printing.paper, (paper) => (printing.paper = paper)),
    menu("Ink", themes, printing.theme, (theme) => (printing.theme = theme)),
    field("Cell size in mm", h("input", { ...size, value: printing["cell-size"] })),
    hasTiles && menu("Tiles to cut out", tiles, printing["cut-outs"], setCutOuts),
  ];
}
