// The rule files that are built into the program.

import { ServerStopped, fetchFile, serverRestarted } from "../lib/api.js";
import { textOf } from "../lib/bytes.js";
import { redraw } from "../lib/dom.js";
import { tell } from "../lib/notices.js";

/** @typedef {{name: string, description: string, text: string}} Shipped */

/** @type {Shipped[] | undefined} */
let shipped;

async function load() {
  try {
    shipped = JSON.parse(textOf((await fetchFile("/api/rules")).bytes));
  } catch (error) {
    if (error instanceof ServerStopped) serverRestarted().then(load);
    else tell(error);
  }
  redraw();
}

/** There are none until the server has sent them. */
export function shippedRules() {
  if (!shipped) load();
  return (shipped ??= []);
}
