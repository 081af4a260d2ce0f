// The pages of a built book, side by side as they are bound.

/** @import {Report} from "../lib/results.js" */
import { addressOf } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { strip } from "../lib/verdict.js";
import { capitalised, counted } from "../lib/words.js";

/** @param {Report | undefined} report */
export function spreads(report) {
  if (!report?.pages) return h("div.spreads");
  const page = (/** @type {number} */ number) =>
    h("img", {
      key: `${report.id}/${number}`,
      loading: "lazy",
      src: addressOf(report, "svg", { page: String(number) }),
      alt: `Page ${number}`,
    });
  const all = Array.from({ length: report.pages }, (_, at) => page(at + 1));
  return h("div.spreads", { tabindex: 0, role: "group", "aria-label": "Pages" }, all);
}

/** @param {Report | undefined} report */
export function bookStrip(report) {
  const remarks = report?.remarks.map((remark) => `${capitalised(remark)}. `);
  if (!report?.pages) return strip("bad", "The book is not built", remarks);
  const size = `${counted(report.results.length, "puzzle")} on ${report.pages} pages. `;
  return strip("good", "Every puzzle is proved", [size, remarks]);
}
