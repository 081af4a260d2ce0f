// Reading a file that holds no saved document. The server does it, as for the command line.

/** @import {Question} from "../lib/api.js" */
/** @import {Bytes} from "../lib/bytes.js" */
/** @import {Report, Result} from "../lib/results.js" */
import { addressOf, ask } from "../lib/api.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { tell } from "../lib/notices.js";

/** The server takes 64 MB, and Base64 adds a third. */
const LARGEST_FILE = 47 << 20;

/** @typedef {{name: string, bytes?: Bytes}} Source A file without bytes is a built-in one. */

/** @type {(file: File) => Promise<Required<Source>>} */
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

/**
 * What a file holds. If it has several puzzles, the user picks one, or closes the dialog.
 * @param {Source} source
 * @param {string} kind
 */
export const read = (source, kind) => readBy(about(["render", `--kind=${kind}`], source), source);

/**
 * The same with any question about the file.
 * @param {Question} question
 * @param {Source} source
 * @returns {Promise<Result>}
 */
export async function readBy(question, source) {
  const reports = await ask(question);
  const report = reports.length === 1 ? reports[0] : await chosen(reports, source.name);
  if (source.bytes) tellHowRead(source.name, report);
  return report.results[0];
}

/** @type {(name: string, report: Report) => void} */
export function tellHowRead(name, { results: [{ read_as }], remarks }) {
  if (read_as) tell(`${name} was read as ${read_as}`);
  remarks.forEach(tell);
}

/** @type {(reports: Report[], name: string) => Promise<Report>} */
const chosen = (reports, name) =>
  new Promise((choose) => {
    const cards = reports.map((report, at) => {
      const onclick = () => {
        closeDialog();
        choose(report);
      };
      const picture = h("img", { src: addressOf(report, "svg"), alt: "", loading: "lazy" });
      return h("button.card", { type: "button", onclick }, picture, `No. ${at + 1}`);
    });
    openDialog(`Choose from ${name}`, () => h("div.cards", {}, cards));
  });
