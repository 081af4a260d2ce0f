// Playing a pencil puzzle, with hints.

/** @import {Content} from "../lib/dom.js" */
/** @import {Fields} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
import { cellOf } from "../lib/cells.js";
import { button } from "../lib/controls.js";
import { obstacle, progress, strip } from "../lib/verdict.js";
import { withArea } from "./areas.js";
import { YES, fieldOf } from "./layer.js";
import { aboutGrid } from "./work.js";

const HINTING = "Looking for a hint";

export class Play {
  /** @param {Pencil} pencil */
  constructor(pencil) {
    this.pencil = pencil;
    this.desk = pencil.desk;
  }

  /** What a hint has come to. It lapses with the next move. */
  get #answer() {
    return this.desk.action.label === HINTING ? this.desk.action.result : undefined;
  }

  /** The next deduction, if a hint has given one. */
  get hint() {
    return this.#answer?.kind === "deduction" ? this.#answer.hint : undefined;
  }

  /** The cells of the wrong moves that a hint has pointed out. */
  get wrong() {
    return this.#answer?.kind === "mistake" ? (this.#answer.hint?.cells ?? []).map(cellOf) : [];
  }

  #askForHint() {
    const { given, moves } = this.pencil;
    this.desk.act(HINTING, aboutGrid(this.desk.work, ["puzzle", "hint"], given, moves));
  }

  /** @type {(fields: Fields) => Fields} */
  withDeductions(fields) {
    let all = fields;
    for (const { name, cells, value } of this.hint?.deductions ?? []) {
      const layer = this.pencil.layers.find((each) => each.name === name);
      const [place, field] = [cells.map(cellOf), fieldOf(value)];
      if (layer?.setting === "other" && field === YES) all = withArea(layer, all, place);
      else if (layer) all = layer.put(all, [place], field);
    }
    return all;
  }

  /** @returns {Content} */
  verdict() {
    const { desk } = this;
    const { standing, description } = this.pencil;
    const { kind, hint, reason } = this.#answer ?? {};
    if (standing.result?.solved || kind === "solved")
      return strip("good", "Solved", "Every rule holds.");
    if (desk.action.state === "working") return progress(desk.action);
    const apply = () => desk.edit({ progress: this.withDeductions(desk.work.progress) });
    const buttons = [
      button("Fill it in", apply, { icon: "yes", off: !this.hint }),
      button("Hint", () => this.#askForHint(), { icon: "hint", class: "primary" }),
    ];
    if (kind === "deduction") return strip("plain", `Hint: ${hint?.grade}`, hint?.words, buttons);
    if (kind === "mistake") return strip("bad", "Take a move back", hint?.words, buttons);
    if (this.#answer) {
      const text = kind === "unsolvable" ? "This puzzle has no solution." : hint?.words;
      return strip("unknown", "No hint", text ?? `None was found: ${reason}.`, buttons);
    }
    return (
      obstacle(desk, desk.action, standing) ??
      strip("plain", "Your move", description?.about, buttons)
    );
  }
}
