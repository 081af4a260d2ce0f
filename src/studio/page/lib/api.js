// Talking to the server. A question is the words of a command, with the files that they name.

/** @import {Bytes} from "./bytes.js" */
/** @import {Report} from "./results.js" */
import { toBase64 } from "./bytes.js";

/**
 * @typedef {object} Question
 * @property {string[]} words
 * @property {Record<string, string | Bytes | {base64: string}>} [files]
 * @property {"ask" | "rules"} [route]
 * @property {boolean} [readOnly] Asks only whether the words and the files can be read.
 *
 * @typedef {{progress: string, waiting?: boolean}} Progress
 */

const MILLISECONDS_BETWEEN_TRIES = 700;

export class ServerStopped extends Error {
  message = "The studio is not running. Start `gridproof studio` again; your work is kept.";
}

/** The server keeps only its latest reports, and none across a restart. */
export class NotFound extends Error {}

/** @returns {never} */
function serverStopped() {
  throw new ServerStopped();
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(serverStopped);
  if (response.status === 404) throw new NotFound(await response.text());
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @type {Promise<void> | undefined} */
let restart;

/** Waits until a stopped server answers again. */
export function serverRestarted() {
  const wait = async () => {
    do await new Promise((resume) => setTimeout(resume, MILLISECONDS_BETWEEN_TRIES));
    while (!(await fetch("/", { method: "HEAD" }).catch(() => false)));
    restart = undefined;
  };
  return (restart ??= wait());
}

/**
 * Gives a report for each puzzle. Aborting closes the connection, which stops the search.
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @param {(progress: Progress) => void} [onProgress]
 * @returns {Promise<Report[]>}
 */
export async function ask({ words, files = {}, readOnly, route = "ask" }, signal, onProgress) {
  const encoded = Object.entries(files).map(([name, contents]) => [
    name,
    typeof contents === "object" && "base64" in contents ? contents.base64 : toBase64(contents),
  ]);
  const response = await request(`/api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ words, files: Object.fromEntries(encoded), read_only: readOnly }),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const chunk = await reader.read().catch(serverStopped);
    if (chunk.done) break;
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.reports) return message.reports;
      onProgress?.(message);
    }
  }
  throw new ServerStopped();
}

/**
 * The address of a report's certificate (`gpc`), or of its pictures in some format.
 * @param {Report} report
 * @param {string} suffix
 * @param {Record<string, string>} [choices] Flags for print, without their dashes.
 */
export function addressOf(report, suffix, choices = {}) {
  return `/api/results/${report.id}.${suffix}?${new URLSearchParams(choices)}`;
}

/**
 * @param {string} address
 * @returns {Promise<{bytes: Bytes, remarks: string[]}>}
 */
export async function fetchFile(address) {
  const response = await request(address);
  const remarks = JSON.parse(response.headers.get("gridproof-remarks") ?? "[]");
  return { bytes: new Uint8Array(await response.arrayBuffer().catch(serverStopped)), remarks };
}

export const randomSeed = () => Math.floor(Math.random() * 1e9);
