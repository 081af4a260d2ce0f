// The rule files that are built into the program.

import { fetchFile } from "../lib/api.js";
import { textOf } from "../lib/bytes.js";
import { loadedOnce } from "../lib/loading.js";

/** @typedef {{name: string, description: string, text: string}} Shipped */

/** @type {() => Shipped[]} There are none until the server has sent them. */
export const shippedRules = loadedOnce(async () =>
  JSON.parse(textOf((await fetchFile("/api/rules")).bytes)),
);
