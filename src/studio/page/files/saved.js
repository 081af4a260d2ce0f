// The last line of a saved file: a comment that holds the workbench's whole document.
//
//     // studio: version 2 domino CHECKSUM DATA
//
// The rest of the file is the work as the command line reads it. DATA is the document as JSON,
// packed with gzip, in Base64. CHECKSUM covers both, so a file that was edited since is noticed.
// Version 1 was a line of a board's settings, which board/file.js reads. Version 3 is for work
// on hexagons and triangles, which a reader of version 2 would take for squares. Version 4 is
// for work with rules, which an earlier reader would drop without a word. Version 5 is for
// pencil puzzles, and version 6 for books.

/** @import {Stored} from "../lib/storage.js" */
/** @import {Source} from "./reading.js" */
import { bytesOf, checksumOf, fromBase64, textOf, toBase64 } from "../lib/bytes.js";
import { latticeOf } from "../lib/lattice.js";
import { isSame } from "../lib/document.js";
import { NO_RULES } from "../rules/work.js";

const NEWEST_VERSION = 6;
const MOST_UNPACKED_BYTES = 100 << 20;

/** @type {Record<string, [string, string]>} How a comment starts and ends, if not as `//` does. */
const COMMENTS = { xml: ["<!-- ", " -->"], toml: ["# ", ""] };
/** A spreadsheet may put the line in quotes, and pad it with dividers. */
const LINE = /^"?(?:\/\/|#|<!--) studio: version (\d+) (\w+) (\w+) ([\w+/=]*).*\n?/gm;

/**
 * @param {string} text
 * @param {string} suffix
 * @param {string} bench
 * @param {Stored} document
 */
export async function withDocument(text, suffix, bench, { work, settings }) {
  const json = new Blob([JSON.stringify({ work, settings })]);
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("gzip")));
  const data = toBase64(new Uint8Array(await packed.arrayBuffer()));
  const [start, end] = COMMENTS[suffix] ?? ["// ", ""];
  const body = text.endsWith("\n") ? text : `${text}\n`;
  const checksum = await checksumOfFile(body, bench, data);
  return `${body}${start}studio: version ${versionFor(work)} ${bench} ${checksum} ${data}${end}\n`;
}

/**
 * The earliest version that holds all of the work.
 * @param {{lattice?: string, rules?: object, suffix?: string, genre?: string, puzzles?: object[]}} work
 */
function versionFor(work) {
  if (work.puzzles) return 6;
  if (work.genre !== undefined) return 5;
  if (!isSame(work.rules ?? NO_RULES, NO_RULES) || work.suffix === "rules") return 4;
  return latticeOf(work).isUsual ? 2 : 3;
}

/** @type {(body: string, bench: string, data: string) => Promise<string>} */
const checksumOfFile = (body, bench, data) =>
  checksumOf([body.replace(/\n+$/, ""), bench, data].join("\n"));

/**
 * @typedef {object} Saved
 * @property {string} bench Where it was saved.
 * @property {Stored} [document] It is left out if the file has been edited, with the cause.
 * @property {string} [cause]
 * @property {Source} rest The file without the line.
 *
 * @param {Required<Source>} source
 * @returns {Promise<Saved | undefined>}
 */
export async function savedIn({ name, bytes }) {
  const text = textOf(bytes);
  const lines = [...text.matchAll(LINE)];
  if (!lines.length) return;
  const [, version, bench, checksum, data] = lines[0];
  const body = text.replace(LINE, "");
  const saved = { bench, rest: { name, bytes: bytesOf(body) } };
  if (Number(version) > NEWEST_VERSION)
    return { ...saved, cause: "was saved by a newer gridproof" };
  if (lines.length > 1 || checksum !== (await checksumOfFile(body, bench, data))) {
    return { ...saved, cause: "was changed after the studio saved it" };
  }
  try {
    return { ...saved, document: await unpacked(data) };
  } catch {
    return { ...saved, cause: "has a damaged last line" };
  }
}

/**
 * @param {string} data
 * @returns {Promise<Stored>}
 */
async function unpacked(data) {
  let length = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      length += chunk.length;
      if (length > MOST_UNPACKED_BYTES) throw new RangeError("the document is too large");
      output.enqueue(chunk);
    },
  });
  const json = new Blob([fromBase64(data)]).stream().pipeThrough(new DecompressionStream("gzip"));
  const { work, settings } = await new Response(json.pipeThrough(limit)).json();
  return { work: { ...work }, settings };
}
