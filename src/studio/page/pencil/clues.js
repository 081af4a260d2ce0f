// Having the program add or change clues, or find those that could go.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Place, Result} from "../lib/results.js" */
/** @import {Pencil} from "./pencil.js" */
import { cellOf, isWithin } from "../lib/cells.js";
import { button, note, panel } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { fieldsOf } from "./layer.js";
import { aboutGrid, gridIn } from "./work.js";

const [ADDING, CHANGING, SPARING] = ["Adding clues", "Changing clues", "Looking for spare clues"];

/** The solution that is on the board, if it is one of two. */
const keptSolution = (/** @type {Pencil} */ { desk: { settings, live } }) =>
  live.result?.verdict === "multiple" && settings.showsAnswer
    ? live.result.solutions?.[settings.solution - 1]
    : undefined;

/** @type {(pencil: Pencil, label: string) => void} */
function repair(pencil, label) {
  const [{ desk, given, layers }, kept] = [pencil, keptSolution(pencil)];
  // The best repair so far is kept when the time is up.
  const words = ["puzzle", "repair", "--timeout=60"];
  const question = aboutGrid(
    desk.work,
    words,
    given,
    kept ? fieldsOf(layers, Object(kept)) : undefined,
  );
  desk.act(label, question, ({ results: [result] }) =>
    result.changes ? gridIn(result) : undefined,
  );
}

/** @type {(pencil: Pencil) => Record<"changed" | "spare" | "hideable", Cell[]>} */
export function markedClues({ desk }) {
  const { changes, cells = [], spare = [], hideable = [] } = desk.action.result ?? {};
  const onBoard = (/** @type {Place[]} */ all) =>
    all.map(cellOf).filter((cell) => isWithin(cell, desk.work.size));
  return {
    changed: onBoard(changes ? cells : []),
    spare: onBoard(spare.flat()),
    hideable: onBoard(hideable.flat()),
  };
}

/** @type {(label: string, result: Result) => string | undefined} For the answer to a button here. */
export function headlineOfClues(label, { verdict, value = 0, spare }) {
  if (spare)
    return spare.length ? `${counted(spare.length, "clue")} could go` : "Every clue is needed";
  if (label !== ADDING && label !== CHANGING) return;
  if (verdict === "none")
    return label === ADDING
      ? "No further clues leave just one solution"
      : "No change gives a solution";
  const done = `${counted(value, "clue")} ${label === ADDING ? "added" : "changed"}`;
  return verdict === "optimal" ? `${done}, and no fewer will do` : `${done}, but fewer may do`;
}

/** @type {(pencil: Pencil) => Content} */
export function cluesPanel(pencil) {
  const { desk } = pencil;
  const verdict = desk.live.result?.verdict;
  const { together = [], without = {} } = desk.action.result ?? {};
  const spare = () => desk.act(SPARING, pencil.question("puzzle", "spare"));
  const remove = () => desk.edit({ ...gridIn(without) });
  const kept = keptSolution(pencil) ? "the solution on the board" : "any one solution";
  return panel(
    "Clues",
    h(
      "div.stack",
      {},
      verdict === "none"
        ? button("Change the fewest clues", () => repair(pencil, CHANGING), { icon: "mend" })
        : button("Add the fewest clues", () => repair(pencil, ADDING), {
            icon: "mend",
            off: verdict !== "multiple",
          }),
      together.length
        ? button(`Remove ${together.length} of them`, remove, { icon: "minus" })
        : button("Show spare clues", spare, { icon: "minus", off: verdict !== "unique" }),
    ),
    note(
      verdict === "multiple" && `The added clues leave ${kept}.`,
      together.length > 0 &&
        "Each clue with a minus can go by itself, and so many can go together. One with a question mark can hide its value.",
    ),
  );
}
