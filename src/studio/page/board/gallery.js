// A gallery of shapes that have the right numbers of cells and pairs.

/** @import {Cells} from "../lib/cells.js" */
/** @import {BoardDesk} from "./work.js" */
import { randomSeed } from "../lib/api.js";
import { Call } from "../lib/call.js";
import { cellsOf, sizeOf, where } from "../lib/cells.js";
import { button, checkbox, menu, note, row } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { framed } from "../lib/framing.js";
import { latticeOf } from "../lib/lattice.js";
import { pathWithin } from "../lib/marks.js";
import { progress } from "../lib/verdict.js";
import { Brush } from "./symmetry.js";
import { USUAL, measures } from "./work.js";

/** @param {BoardDesk} desk */
export function openGallery(desk) {
  const [lattice, brush] = [latticeOf(desk.work), new Brush(desk).flag];
  const ofFlags = Object.entries(lattice.symmetries).filter(([, { flag }]) => !flag);
  const symmetries = Object.fromEntries(ofFlags.map(([flag, { name }]) => [flag, name]));
  const [fullest] = ofFlags[ofFlags.length - 1];
  // It opens on the first of these symmetries that has any shape.
  const toTry = [...new Set([brush === "none" ? fullest : brush, fullest, "d2", "rot2", "none"])];
  const wanted = { symmetry: toTry[0], noHoles: false };
  const { wantedArea, wantedPairs } = measures(desk.work);
  const call = new Call({ isRepeatable: true });
  const search = () => {
    const rules = [
      ...lattice.flags,
      `--cells=${wantedArea}`,
      `--pairs=${wantedPairs}`,
      `--symmetry=${wanted.symmetry}`,
    ];
    const flags = ["--count=24", "--timeout=6", `--seed=${randomSeed()}`];
    const words = ["shape", "find", ...rules, ...flags, ...(wanted.noHoles ? ["--no-holes"] : [])];
    call.start("Looking for shapes", { words }, ({ results }) => {
      toTry.splice(0, results[0].board ? toTry.length : 1);
      if (!toTry.length) return;
      wanted.symmetry = toTry[0];
      search();
    });
  };
  const want = (/** @type {Partial<typeof wanted>} */ change) => {
    Object.assign(wanted, change);
    toTry.length = 0;
    search();
  };
  const card = (/** @type {Cells} */ cells, /** @type {number} */ at) => {
    const [height, width] = sizeOf(cells);
    const d = where(cells).map((cell) => pathWithin(lattice.corners(cell), 2.4, 0));
    const picture = h(
      "svg.shape",
      { viewBox: `0 0 ${lattice.extent([height, width]).join(" ")}` },
      h("path", { d: d.join("") }),
    );
    const onclick = () => {
      closeDialog();
      desk.edit({ cells: framed(lattice, cells, USUAL[lattice.name].size), locked: [] });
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
    const shapes = call.report?.results.flatMap(({ board }) => (board ? [cellsOf(board)] : []));
    const { statement, reason } = call.result ?? {};
    return [
      row(
        menu("Symmetry", symmetries, wanted.symmetry, (symmetry) => want({ symmetry })),
        checkbox("No holes", wanted.noHoles, (noHoles) => want({ noHoles })),
        button("Other shapes", search, { icon: "again" }),
      ),
      call.state === "working"
        ? progress(call)
        : note(statement, " ", !shapes?.length && (reason ?? call.note)),
      h("div.cards", {}, shapes?.map(card)),
    ];
  };
  search();
  const nouns = lattice.isUsual ? "cells" : lattice.plural;
  openDialog(`Shapes of ${wantedArea} ${nouns} and ${wantedPairs} pairs`, body, () => call.clear());
}
