// Generating a pencil puzzle of the genre and the size in view.

/** @import {Pencil} from "./pencil.js" */
import { randomSeed } from "../lib/api.js";
import { button, menu, panel } from "../lib/controls.js";
import { SQUARES } from "../lib/lattice.js";
import { GENERATING } from "../lib/verdict.js";
import { aboutGenre, gridIn, sizeFlag } from "./work.js";

const GRADES = { "": "Any", easy: "Easy", medium: "Medium", hard: "Hard", expert: "Expert" };
const SYMMETRIES = Object.fromEntries(
  Object.entries(SQUARES.symmetries).map(([flag, { name }]) => [flag, name]),
);

/** @param {Pencil} pencil */
function generate({ desk }) {
  const { grade, symmetry } = desk.settings;
  const flags = [sizeFlag(desk.work), `--symmetry=${symmetry}`, `--seed=${randomSeed()}`];
  if (grade) flags.push(`--grade=${grade}`);
  const question = aboutGenre(desk.work, (genre) => ({
    words: ["puzzle", "generate", `--genre=${genre}`, ...flags],
  }));
  desk.make(GENERATING, question, ({ results: [result] }) => gridIn(result));
}

/** @param {Pencil} pencil */
export function generatorPanel(pencil) {
  const { desk } = pencil;
  const { grade, symmetry } = desk.settings;
  return panel(
    "Generate",
    menu("Grade", GRADES, grade, (grade) => desk.set({ grade })),
    menu("Symmetry", SYMMETRIES, symmetry, (symmetry) => desk.set({ symmetry })),
    button("Generate", () => generate(pencil), { icon: "wand", class: "primary" }),
  );
}
