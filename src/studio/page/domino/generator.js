// Generating a domino puzzle, in the designer's symbols.

/** @import {DominoDesk} from "./work.js" */
import { randomSeed } from "../lib/api.js";
import { cellsOf, mapped, symbolsOf } from "../lib/cells.js";
import { button, checkbox, menu, numberField, panel } from "../lib/controls.js";
import { latticeOf } from "../lib/lattice.js";
import { GENERATING } from "../lib/verdict.js";
import { afterReading } from "../rules/reading.js";
import { underRules } from "../rules/work.js";
import { toOwnSymbols } from "../symbols/alphabet.js";
import { halvesOf, tileOf } from "../symbols/tiles.js";
import { alphabetOf, unplayed } from "./work.js";

const KINDS = { tiles: "Free shape", dominosa: "Dominosa" };
const TIERS = { "": "Any", trivial: "Trivial", basic: "Basic", hard: "Hard", extreme: "Extreme" };

/** @type {(desk: DominoDesk) => string} A Dominosa is a rectangle of squares. */
const kindOf = ({ work, settings }) => (latticeOf(work).isUsual ? settings.kind : "tiles");

/** @param {DominoDesk} desk */
function generate(desk) {
  const { tiles, highest, tier, onePlace } = desk.settings;
  const [kind, lattice] = [kindOf(desk), latticeOf(desk.work)];
  const size = kind === "tiles" ? `--tiles=${tiles}` : `--dominosa=${highest}`;
  const words = ["domino", "generate", size, ...lattice.flags, `--seed=${randomSeed()}`];
  if (onePlace) words.push("--allow-one-place");
  if (tier) words.push(`--tier=${tier}`);
  const { rules } = desk.work;
  afterReading(desk.action, rules, (reading) =>
    desk.make(GENERATING, underRules({ words }, rules), ({ results: [{ board, hand = [] }] }) => {
      if (!board) return;
      // Renaming could break rules that tell symbols apart.
      const kept = reading.names_symbols ? symbolsOf(cellsOf(board)) : [];
      const own = toOwnSymbols(cellsOf(board), kept, alphabetOf(desk.work));
      const ownHand = hand.map((tile) => tileOf(halvesOf(tile).map(own)));
      return unplayed(lattice, mapped(cellsOf(board), own), ownHand.sort());
    }),
  );
}

/** @param {DominoDesk} desk */
export function generatorPanel(desk) {
  const { tiles, highest, tier, onePlace } = desk.settings;
  const [kind, lattice] = [kindOf(desk), latticeOf(desk.work)];
  return panel(
    "Generate",
    lattice.isUsual && menu("Kind", KINDS, kind, (kind) => desk.set({ kind })),
    kind === "tiles"
      ? numberField("Tiles", tiles, [2, 100], (tiles) => desk.set({ tiles }))
      : numberField("Highest number", highest, [1, 15], (highest) => desk.set({ highest })),
    menu("Grade", TIERS, tier, (tier) => desk.set({ tier })),
    checkbox("Allow one place for a tile", onePlace, (onePlace) => desk.set({ onePlace })),
    button("Generate", () => generate(desk), { icon: "wand", class: "primary" }),
  );
}
