// The buttons that choose the shape of a board's cells.

/** @import {Content} from "./dom.js" */
/** @import {Lattice} from "./lattice.js" */
import { choice } from "./controls.js";
import { h } from "./dom.js";
import { LATTICES, latticeOf } from "./lattice.js";
import { marksOn } from "./marks.js";
import { capitalised } from "./words.js";

/** @type {(lattice: Lattice) => [string, string, Content]} */
function option(lattice) {
  const [name, viewBox] = [capitalised(lattice.plural), `0 0 ${lattice.extent([1, 1]).join(" ")}`];
  const cell = marksOn(lattice).outline("", [[0, 0]], 3, 3);
  return [lattice.name, name, [h("svg", { viewBox, "aria-hidden": true }, cell), name]];
}

/**
 * @param {Lattice} chosen
 * @param {(lattice: Lattice) => void} choose Is told only of a change.
 */
export const latticeChoice = (chosen, choose) =>
  choice(
    "Lattice",
    LATTICES.map(option),
    chosen.name,
    (lattice) => lattice !== chosen.name && choose(latticeOf({ lattice })),
    "switch lattices",
  );
