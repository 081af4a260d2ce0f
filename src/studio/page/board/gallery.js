// A gallery of shapes that have the right numbers of cells and pairs.

/** @import {Report, Result} from "../lib/results.js" */
/** @import {BoardDesk} from "./work.js" */
import { randomSeed } from "../lib/api.js";
import { Call } from "../lib/call.js";
import { cellsOf, sizeOf, where } from "../lib/cells.js";
import { button, checkbox, menu, note, row } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { latticeOf } from "../lib/lattice.js";
import { pathWithin } from "../lib/marks.js";
import { progress } from "../lib/verdict.js";
import { bestHeadline } from "../rules/measure.js";
import { afterReading } from "../rules/reading.js";
import { goalFlags, hasGoal, underRules } from "../rules/work.js";
import { inOwnSymbols } from "./actions.js";
import { designing, withNewShape } from "./design.js";
import { Brush } from "./symmetry.js";
import { measures } from "./work.js";

/** @param {BoardDesk} desk */
export function openGallery(desk) {
  const [lattice, brush] = [latticeOf(desk.work), new Brush(desk).flag];
  const ofFlags = Object.entries(lattice.symmetries).filter(([, { flag }]) => !flag);
  const symmetries = Object.fromEntries(ofFlags.map(([flag, { name }]) => [flag, name]));
  const [fullest] = ofFlags[ofFlags.length - 1];
  // It opens on the first of these symmetries that has any shape.
  const toTry = [...new Set([brush === "none" ? fullest : brush, fullest, "d2", "rot2", "none"])];
  const wanted = { symmetry: toTry[0], noHoles: false, isBest: false };
  const { wantedArea, wantedPairs } = measures(desk.work);
  const call = new Call({ isRepeatable: true });
  /** @type {Result} What the rules speak of. */
  let reading = {};
  // Only a layout can show that a shape suits rules about symbols.
  const needsLayouts = () =>
    Boolean(reading.about_symbols?.length || (wanted.isBest && reading.measures_symbols));
  const question = () => {
    const { rules } = desk.work;
    const flags = [
      `--symmetry=${wanted.symmetry}`,
      ...(wanted.noHoles ? ["--no-holes"] : []),
      ...(wanted.isBest ? goalFlags(rules) : ["--count=24"]),
      "--timeout=6",
      `--seed=${randomSeed()}`,
    ];
    if (needsLayouts()) return designing(desk.work, ...flags);
    const size = [...lattice.flags, `--cells=${wantedArea}`, `--pairs=${wantedPairs}`];
    return underRules({ words: ["shape", "find", ...size, ...flags] }, rules);
  };
  const search = () =>
    afterReading(call, desk.work.rules, (read) => {
      reading = read;
      call.start("Looking for shapes", question(), tryNextIfNone);
    });
  const tryNextIfNone = (/** @type {Report} */ { results }) => {
    toTry.splice(0, results[0].board ? toTry.length : 1);
    if (!toTry.length) return;
    wanted.symmetry = toTry[0];
    search();
  };
  const want = (/** @type {Partial<typeof wanted>} */ change) => {
    Object.assign(wanted, change);
    toTry.length = 0;
    search();
  };
  const card = (/** @type {string[]} */ rows, /** @type {number} */ at) => {
    const cells = cellsOf(rows);
    const [height, width] = sizeOf(cells);
    const d = where(cells).map((cell) => pathWithin(lattice.corners(cell), 2.4, 0));
    const picture = h(
      "svg.shape",
      { viewBox: `0 0 ${lattice.extent([height, width]).join(" ")}` },
      h("path", { d: d.join("") }),
    );
    const onclick = () => {
      closeDialog();
      desk.edit(withNewShape(desk.work, inOwnSymbols(rows, [], desk.work, reading)));
    };
    const name = `Shape ${at + 1}, ${width} by ${height}`;
    return h(
      "button.card",
      { type: "button", onclick, "aria-label": name },
      picture,
      `${width}×${height}`,
    );
  };
  const body = () => {
    const shapes = call.report?.results.flatMap(({ board }) => (board ? [board] : []));
    const { statement, reason } = call.result ?? {};
    const best = bestHeadline(call.result ?? {});
    return [
      row(
        menu("Symmetry", symmetries, wanted.symmetry, (symmetry) => want({ symmetry })),
        checkbox("No holes", wanted.noHoles, (noHoles) => want({ noHoles })),
        hasGoal(desk.work.rules) &&
          checkbox("The best by the measure", wanted.isBest, (isBest) => want({ isBest })),
        button("Other shapes", search, { icon: "again" }),
      ),
      call.state === "working"
        ? progress(call)
        : note(statement, " ", !shapes?.length && (reason ?? call.note)),
      needsLayouts() &&
        note("The rules speak of symbols, so each shape comes with a layout that obeys them."),
      best && h("strong", {}, best),
      h("div.cards", {}, shapes?.map(card)),
    ];
  };
  search();
  const nouns = lattice.isUsual ? "cells" : lattice.plural;
  openDialog(`Shapes of ${wantedArea} ${nouns} and ${wantedPairs} pairs`, body, () => call.clear());
}
