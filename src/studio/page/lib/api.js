// Talking to the server. A question is the words of a command, with the files that they name.

/**
 * @typedef {[number, number]} Place A row and a column that count from 1, as in all results.
 * @typedef {{cell: Place, from: string, to: string}} Change
 * @typedef {{cell: Place, tile: string, number?: number}} HokiTile
 * @typedef {{name: string, tiles: HokiTile[]}} HokiPiece
 * @typedef {[number, string][]} Clue Each block's length and colour.
 *
 * @typedef {object} Aim
 * @property {string} shot
 * @property {string} direction
 * @property {number} lane
 * @property {number} turn
 * @property {"lands" | "fills" | "wasted" | "loses"} outcome
 * @property {Place[]} cells
 * @property {HokiTile[]} tiles
 *
 * @typedef {object} Fields What `--json` prints. Each command gives a few of them.
 * @property {string} verdict
 * @property {string} statement
 * @property {string} reason
 * @property {boolean} checked
 * @property {boolean} accepted
 * @property {number} value
 * @property {number} count
 * @property {string} kind
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 * @property {string[]} board
 * @property {Place[]} cells
 * @property {Change[]} changes
 * @property {Place} offset
 * @property {Place[]} added
 * @property {Place[]} removed
 * @property {string[]} hand
 * @property {[Place, Place][]} cover
 * @property {[Place, Place][][]} covers
 * @property {string} id
 * @property {string} tier
 * @property {string} difficulty
 * @property {{text: string, lays: [Place, Place][], rules_out: [Place, Place][]}[]} steps
 * @property {number} width
 * @property {number} height
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} credits
 * @property {string[] | null} picture
 * @property {Clue[]} row_blocks
 * @property {Clue[]} column_blocks
 * @property {{cell: Place, is: string}[]} given
 * @property {(string | string[])[]} solutions Pictures of a nonogram, or the tilts of a level.
 * @property {Place[]} open
 * @property {string[]} lines
 * @property {boolean} line_solvable
 * @property {Change[]} revealed
 * @property {string} text
 * @property {(boolean[] | null)[]} lit_rows
 * @property {(boolean[] | null)[]} lit_columns
 * @property {Place} goal
 * @property {boolean} rails
 * @property {string} metric
 * @property {{piece: string, to: Place}[]} moves
 * @property {string[]} idle
 * @property {number} stars
 * @property {string | null} lost_star
 * @property {number | string[][]} states How many there are, or those that some tilts lead to.
 * @property {boolean} won
 * @property {boolean} max_combo
 * @property {number} landmarks
 * @property {string | number} queue
 * @property {string[]} shots
 * @property {number} score_decimal
 * @property {HokiTile[]} tiles
 * @property {Place[]} landed
 * @property {number} unfilled
 * @property {string | null} lost
 * @property {HokiPiece} current
 * @property {HokiPiece} next
 * @property {HokiPiece | null} stored
 * @property {Aim[]} aims
 *
 * @typedef {Partial<Fields>} Result
 * @typedef {{words: (string | number)[], files?: Record<string, string | Uint8Array>}} Question
 * @typedef {{id: string, results: Result[], remarks: string[], pictures: number,
 *   certificate: boolean}} Report
 */

/** @param {string | Uint8Array} contents */
export function base64(contents) {
  const bytes = typeof contents === "string" ? new TextEncoder().encode(contents) : contents;
  let text = "";
  for (let at = 0; at < bytes.length; at += 8192) {
    text += String.fromCharCode(...bytes.subarray(at, at + 8192));
  }
  return btoa(text);
}

/**
 * @param {string} address
 * @param {RequestInit} [options]
 */
async function request(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Error(
      "The studio is not running. Start `gridproof studio` again; your work is kept.",
    );
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/**
 * Gives a report for each puzzle. Aborting closes the connection, which stops the search.
 * @param {Question} question
 * @param {AbortSignal} [signal]
 * @param {(doing: string) => void} [onProgress]
 * @returns {Promise<Report[]>}
 */
export async function ask({ words, files = {} }, signal, onProgress) {
  const encoded = Object.entries(files).map(([name, contents]) => [name, base64(contents)]);
  const response = await request("/api/ask", {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ words: words.map(String), files: Object.fromEntries(encoded) }),
    signal,
  });
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk; reader && !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.error) throw new Error(message.error);
      if (message.reports) return message.reports;
      onProgress?.(message.progress);
    }
  }
  throw new Error("The studio stopped before it had an answer.");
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
 * @returns {Promise<{blob: Blob, remarks: string[]}>}
 */
export async function fetchFile(address) {
  const response = await request(address);
  const remarks = JSON.parse(response.headers.get("gridproof-remarks") ?? "[]");
  return { blob: await response.blob(), remarks };
}

export const randomSeed = () => Math.floor(Math.random() * 1e9);
