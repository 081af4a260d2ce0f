// What a check has found: the solution, or what is forced and two solutions.

/** @import {Content} from "../lib/dom.js" */
/** @import {Fields} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
import { cellOf } from "../lib/cells.js";
import { solutionsPanel } from "../lib/solutions.js";
import { drawing, filled } from "./drawing.js";
import { NOTHING, fieldsOf } from "./layer.js";

const NAMES = ["First solution", "Second solution"];

/** @type {(pencil: Pencil) => {name: string, fields: Fields}[]} */
export function answersOf({ desk, layers }) {
  const { solutions = [], forced = {} } = desk.live.result ?? {};
  const whole = solutions.slice(0, 2).map((solution, at) => {
    // A whole solution needs no marks for "no".
    let fields = fieldsOf(layers, Object(solution));
    for (const layer of layers.filter(({ kind }) => kind === "unknown")) {
      fields = layer.replaced(
        fields,
        layer.in(fields).map((it) => (it === layer.no ? NOTHING : it)),
      );
    }
    return { name: NAMES[at], fields };
  });
  if (whole.length < 2) return whole;
  return [{ name: "What is forced", fields: fieldsOf(layers, forced, NOTHING) }, ...whole];
}

/** @type {(pencil: Pencil) => Content} */
export function comparison(pencil) {
  const [{ desk, layers }, answers] = [pencil, answersOf(pencil)];
  if (answers.length < 2 || !desk.settings.showsAnswer) return;
  const { size, given } = desk.work;
  const differing = filled("unsettled", (desk.live.result?.cells ?? []).map(cellOf));
  /** @type {[string, Content][]} */
  const pictures = answers.map(({ name, fields }) => [
    name,
    drawing(
      size,
      layers,
      [
        ["given", given],
        ["found", fields],
      ],
      differing,
    ),
  ]);
  const where = desk.live.result?.forced_complete ? "" : ", and perhaps elsewhere";
  const words = `Solutions differ in the tinted cells${where}. This and what is forced are unchecked.`;
  return solutionsPanel(desk, size, pictures, words);
}
