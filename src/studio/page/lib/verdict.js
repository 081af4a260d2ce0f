// The strip under the board that says what is proved, or what is being worked on.

/** @import {Result} from "./api.js" */
/** @import {Call} from "./call.js" */
/** @import {Desk} from "./desk.js" */
/** @import {Content} from "./dom.js" */
import { addressOf } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { download } from "./files.js";
import { icon } from "./icons.js";
import { capitalised } from "./words.js";

export const GENERATING = "Generating";

/** @typedef {"good" | "bad" | "unknown" | "plain" | "busy"} Mood */

/**
 * @param {Mood} mood
 * @param {string} headline
 * @param {Content} text
 * @param {Content[]} buttons
 */
export function strip(mood, headline, text, ...buttons) {
  const sign = /** @type {const} */ ({
    good: "yes",
    bad: "close",
    unknown: "unknown",
    plain: "hint",
  });
  return h(
    "section.verdict",
    { class: mood, "aria-label": "Verdict", "aria-busy": mood === "busy" },
    h("div.sign", {}, mood === "busy" ? h("div.spinner") : icon(sign[mood])),
    h("div.saying", { role: "status", tabindex: 0 }, h("h2", {}, headline), h("p", {}, text)),
    h("div.row", {}, ...buttons),
  );
}

/** @param {Call} call */
export function progress(call) {
  const seconds = Math.floor((Date.now() - call.started) / 1000);
  const text = [capitalised(call.note), seconds && `${seconds} s`].filter(Boolean).join(" · ");
  return strip(
    "busy",
    `${call.label}…`,
    text,
    button("Cancel", () => call.cancel()),
  );
}

/**
 * @template {object} Work
 * @param {Desk<Work>} desk
 * @param {(result: Result) => string | undefined} headlineOf The verdict in the designer's words.
 * @param {Content[]} buttons
 */
export function verdict(desk, headlineOf, ...buttons) {
  const { call } = desk;
  const { state, report, result } = call;
  const again = button("Check again", () => desk.askAgain());
  if (state === "working") return progress(call);
  if (state === "cancelled") return strip("unknown", "Cancelled", "Nothing is claimed.", again);
  if (state === "failed") return strip("unknown", "That could not be done", call.note, again);
  if (!report || !result) return strip("plain", "Nothing to check yet", call.note);

  if (result.verdict === "unknown") {
    const longer = call.isHurried && button("Try for longer", () => call.tryForLonger());
    return strip("unknown", "Unknown", `Nothing is claimed: ${result.reason}.`, longer);
  }
  const isBad = ["none", "invalid", "multiple"].includes(result.verdict ?? "");
  const text = [
    result.statement && `${result.statement} `,
    h("span.reason", {}, result.reason),
    result.checked === false && " This is unchecked: it has no certificate.",
  ];
  const save = () => download(addressOf(report, "gpc"), "certificate.gpc");
  const hint = "Download the proof, which anyone can check";
  return strip(
    isBad || result.accepted === false ? "bad" : "good",
    // A generator that comes back with nothing says nothing of the work on show.
    (call.label === GENERATING ? "Nothing like that can be generated" : headlineOf(result)) ??
      capitalised(result.verdict ?? ""),
    text,
    ...buttons,
    report.certificate && button("Certificate", save, { icon: "seal", title: hint }),
  );
}
