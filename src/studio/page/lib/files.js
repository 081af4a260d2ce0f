// Opening and saving. The server reads and writes the formats, as it does for the command line.

/** @import {Question, Result} from "./api.js" */
/** @import {Content} from "./dom.js" */
import { addressOf, ask, fetchFile } from "./api.js";
import { Call } from "./call.js";
import { button, field, menu, note, panel, row, withInput } from "./controls.js";
import { h } from "./dom.js";
import { closeDialog, openDialog, tell } from "./notices.js";

/** The server takes 64 MB, and Base64 adds a third. */
const LARGEST_FILE = 47 << 20;

/**
 * @typedef {{name: string, bytes?: Uint8Array}} Source A file without bytes is a built-in one.
 *
 * @typedef {object} Saving
 * @property {string} title
 * @property {() => Question} question The `render` command for the work.
 * @property {Record<string, string>} formats The name of each suffix that keeps the work.
 * @property {boolean} [hasTiles]
 * @property {(refresh: () => void) => Content} [options]
 */

/** @type {(file: File) => Promise<Source>} */
export async function sourceOf(file) {
  if (file.size > LARGEST_FILE) {
    throw new Error(`${file.name}: the studio opens files of up to 47 MB; use the command line`);
  }
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** @type {(words: string[], source: Source) => Question} */
export const about = (words, { name, bytes }) => ({
  words: [...words, "--", name],
  files: bytes && { [name]: bytes },
});

/** @type {(kind: string, title: string, file: string) => () => Question} */
export const rendering = (kind, title, file) => () => ({
  words: ["render", `--kind=${kind}`, ...(title ? [`--title=${title}`] : []), "work.txt"],
  files: { "work.txt": file },
});

/** @type {(notes: string[]) => string[]} A note such as "Goal: be fair" must not be read as a setting. */
export const asComments = (notes) =>
  notes.map((note) =>
    /^\s*((title|hand|goal|metric|studio)\s*:|rails\s*$)/i.test(note) ? `note: ${note}` : note,
  );

/** @type {(comments?: string[]) => string[]} A generated file's grade or length would go stale. */
export const asNotes = (comments = []) =>
  comments.filter((x) => !/^(No\. \d+$|\d+ moves?([,;]|$)|\w+; difficulty |studio:)/.test(x));

/**
 * What a file holds. If it has several puzzles, the user picks one, or closes the dialog.
 * @param {Source} source
 * @param {string} kind
 * @returns {Promise<Result>}
 */
export async function read(source, kind) {
  const reports = await ask(about(["render", `--kind=${kind}`], source));
  reports[0].remarks.forEach(tell);
  if (reports.length === 1) return reports[0].results[0];
  return new Promise((choose) => {
    const cards = reports.map((report, at) => {
      const onclick = () => (closeDialog(), choose(report.results[0]));
      const picture = h("img", { src: addressOf(report, "svg"), alt: "", loading: "lazy" });
      return h("button.card", { type: "button", onclick }, picture, `No. ${at + 1}`);
    });
    openDialog(`Choose from ${source.name}`, () => h("div.cards", {}, cards));
  });
}

/**
 * @param {string} address
 * @param {string} name
 */
export async function download(address, name) {
  try {
    const { blob, remarks } = await fetchFile(address);
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    remarks.forEach(tell);
  } catch (error) {
    tell(error);
  }
}

/** @type {Record<string, string>} */
const printing = { paper: /-(US|CA|MX)$/.test(navigator.language) ? "letter" : "a4" };

/** @param {Saving} saving */
export function openSaveDialog({ title, question, formats, hasTiles, options }) {
  const call = new Call();
  const refresh = () => call.start("Drawing", question());
  const stem = title.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "untitled";
  const choices = () =>
    Object.fromEntries(
      Object.entries(printing).filter(
        ([name, value]) => value && (hasTiles || name !== "cut-outs"),
      ),
    );
  const saver = (/** @type {string} */ suffix, /** @type {string} */ name, props = {}) => {
    const { report } = call;
    const save = () =>
      report && download(addressOf(report, suffix, choices()), `${stem}.${suffix}`);
    return button(name, save, { icon: "save", off: !report, ...props });
  };
  const body = () => [
    h(
      "div.preview",
      {},
      call.report && h("img", { src: addressOf(call.report, "svg"), alt: "The picture" }),
      call.state === "failed" && note(call.note),
    ),
    h(
      "div.choices",
      {},
      panel(
        "Print",
        printChoices(Boolean(hasTiles)),
        options?.(refresh),
        row(saver("pdf", "PDF", { class: "primary" }), saver("png", "PNG"), saver("svg", "SVG")),
      ),
      panel(
        "Keep, to open again",
        h(
          "div.stack",
          {},
          Object.entries(formats).map(([x, name]) => saver(x, `${name} (.${x})`)),
        ),
      ),
    ),
  ];
  refresh();
  openDialog(
    "Save or print",
    () => h("div.saving", {}, body()),
    () => call.clear(),
  );
}

/** @param {boolean} hasTiles */
function printChoices(hasTiles) {
  const papers = { a4: "A4", letter: "Letter", a3: "A3", a5: "A5" };
  const tiles = { "": "In the PDF", with: "In every format", without: "Left out", only: "Alone" };
  const oninput = withInput((input) => (printing["cell-size"] = input.value));
  const size = { type: "number", min: 2, max: 60, step: 0.5, placeholder: "fit", oninput };
  return [
    menu("Paper", papers, printing.paper, (paper) => (printing.paper = paper)),
    field("Cell size in mm", h("input", { ...size, value: printing["cell-size"] ?? "" })),
    hasTiles &&
      menu(
        "Tiles to cut out",
        tiles,
        printing["cut-outs"] ?? "",
        (x) => (printing["cut-outs"] = x),
      ),
  ];
}
