// Typing values into a cell, on the keyboard or on the keypad.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Layer} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
/** @import {Tool} from "./tools.js" */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { HIDDEN, NOTHING } from "./layer.js";
import { erase, put } from "./strokes.js";

const MOST_NUMBERS_IN_A_CELL = 4;

/** @type {(layer: Layer) => string[]} */
function keysOf({ kind, values, type }) {
  if (type === "truth") return [];
  const known = values.length ? values.join("") : "0123456789";
  return [...new Set(known)].sort().concat(kind === "clue" ? [HIDDEN] : []);
}

export class Typing {
  /** @type {{where: string, text: string, revision: number} | undefined} It is a gesture, too. */
  #entry;

  /** @param {Pencil} pencil */
  constructor(pencil) {
    this.pencil = pencil;
  }

  /** The next key starts a new value. */
  stop() {
    this.#entry = undefined;
  }

  /**
   * Keys in a row make a longer number, or a list. Says whether the key has a use.
   * @param {Tool[]} tools The one in hand comes first. The key goes to the first that takes it.
   * @param {string} typed
   * @param {Cell} cell
   */
  type(tools, typed, cell) {
    const layers = tools
      .filter(({ use }) => use === "type" || use === "stamp")
      .map((it) => it.layer);
    if (typed === "Delete" || typed === "Backspace") return this.#clear(layers[0], cell);
    for (const key of [typed, typed.length === 1 ? typed.toUpperCase() : ""]) {
      const layer = layers.find((each) => keysOf(each).includes(key));
      if (layer)
        return layer.kind === "notes" ? this.#note(layer, key, cell) : this.#add(layer, key, cell);
    }
    if (typed.startsWith("Arrow")) this.stop();
    return false;
  }

  /** @type {(layer: Layer | undefined, cell: Cell) => true} The tool's own value goes first. */
  #clear(layer, cell) {
    const { pencil } = this;
    this.stop();
    const place = layer?.placeAt(cell) ?? [];
    if (layer && layer.at(pencil.fields, place) !== NOTHING) put(pencil, layer, place, NOTHING);
    else erase(pencil, cell);
    return true;
  }

  /** @type {(layer: Layer, key: string, cell: Cell) => true} The same key takes a note back. */
  #note(layer, key, cell) {
    const old = layer.at(this.pencil.fields, [cell]);
    const noted = layer.values.filter((value) => old.includes(value) !== (value === key));
    put(this.pencil, layer, [cell], noted.join(" ") || NOTHING);
    return true;
  }

  /** @type {(layer: Layer, key: string, cell: Cell) => true} */
  #add(layer, key, cell) {
    const [{ desk }, { values, type }, where] = [this.pencil, layer, `${layer.name} ${cell}`];
    const goesOn = this.#entry?.where === where && this.#entry.revision === desk.revision;
    const entry = (this.#entry = (goesOn && this.#entry) || { where, text: "", revision: 0 });
    const isList = type === "numbers";
    const longer = [entry.text, key].filter(Boolean).join(isList ? "," : "");
    const fits = isList
      ? longer.split(",").length <= MOST_NUMBERS_IN_A_CELL && !/0,|,0/.test(longer)
      : values.some((value) => value.startsWith(longer)) ||
        (!values.length && /^[1-9]\d{0,3}$/.test(longer));
    entry.text = fits ? longer : key;
    if (isList || key === HIDDEN || !values.length || values.includes(entry.text)) {
      put(this.pencil, layer, layer.placeAt(cell), entry.text, entry);
    }
    entry.revision = desk.revision;
    return true;
  }

  /**
   * It keeps its room while another tool is in hand, so that the board stands still.
   * @type {(tool: Tool, cursor: () => Cell, isInHand: boolean) => Content}
   */
  keypad(tool, cursor, isInHand) {
    const press = (/** @type {string} */ key) => () => this.type([tool], key, cursor());
    return h(
      "div.keypad",
      { class: isInHand ? "" : "away", role: "group", "aria-label": "Keypad" },
      keysOf(tool.layer).map((key) => button(key, press(key))),
      button("", press("Delete"), {
        icon: "close",
        title: "Clear",
        "aria-label": "Clear the cell",
      }),
    );
  }
}
