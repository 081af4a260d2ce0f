// The text of a rule file, to be read.

import { printable } from "../files/text.js";
import { h } from "../lib/dom.js";

/**
 * The lines have numbers, so that the rest of a long comment cannot pass for a rule.
 * @param {string} text
 */
export function listing(text) {
  const lines = text.trimEnd().split("\n");
  return h(
    "ol.listing",
    {},
    lines.map((line) => h("li", {}, printable(line))),
  );
}
