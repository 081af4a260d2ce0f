// One clue, unknown or set of regions of a genre, on a board of some size.

/** @import {Cell} from "../lib/cells.js" */
/** @import {LayerKind, LayerValues, Place as Numbered, Value} from "../lib/results.js" */
/** @import {Place} from "./places.js" */
import { cellOf, includes } from "../lib/cells.js";
import { keyOf, placesOf } from "./places.js";

/** @typedef {Record<string, string[]>} Fields By a layer's name, a field for each of its places. */

export const [NOTHING, YES, NO, HIDDEN] = [".", "x", "o", "?"];

const MOST_NOTES = 9;

/** @type {(value: Value) => string} */
export function fieldOf(value) {
  if (typeof value === "boolean") return value ? YES : NO;
  return String(value ?? NOTHING);
}

/** @param {LayerKind} description Of a layer with no `draw` line. */
function usualMarkOf({ kind, type, places }) {
  if (kind === "regions") return "wall";
  if (type !== "truth") return "number";
  return { cell: "shade", pair: "line", edge: "line" }[places] ?? "outline";
}

export class Layer {
  /** @type {Map<string, number>} */
  #positions;
  /** @type {Layer | undefined} */
  #walls;
  /** @type {Layer | undefined} */
  #notes;

  /**
   * @param {LayerKind} description
   * @param {Cell} size
   * @param {Numbered[][]} [known] Its regions or other places, once the server has sent them.
   */
  constructor(description, size, known = []) {
    const listed = known.map((cells) => cells.map(cellOf));
    this.description = description;
    this.size = size;
    this.name = description.name;
    this.kind = description.kind;
    this.type = description.type;
    this.mark = description.mark ?? usualMarkOf(description);
    /** Regions that only the rules draw, such as diagonals. They may overlap. */
    this.isDerived = Boolean(description.optional) && this.mark !== "wall";
    /** Any other regions have a field for each cell. */
    this.setting =
      this.kind === "regions" ? (this.isDerived ? "other" : "cell") : description.places;
    this.places = placesOf(this.setting, size) ?? listed;
    this.values = this.type === "numbers" ? [] : (description.values ?? []).map(fieldOf);
    this.#positions = new Map(this.places.map((place, at) => [keyOf(place), at]));
    /** What it has where a puzzle gives nothing for it. */
    this.blank = this.places.map(() => NOTHING);
    if (this.setting === "board") this.blank = [this.values[0] ?? "1"];
    if (this.kind !== "regions") return;
    if (this.mark === "wall") this.blank.fill("1");
    if (description.optional)
      this.blank = this.isDerived ? listed.map(() => YES) : this.labelled(listed);
  }

  /** Whether its places are the sides between cells. */
  get isOnSides() {
    return this.setting === "pair" || this.setting === "edge";
  }

  /** The field that rules a place out, if it has one. */
  get no() {
    if (this.type === "truth") return NO;
    return this.kind === "unknown" && this.isOnSides && this.values.includes("0") ? "0" : undefined;
  }

  /** Walls that are drawn towards its areas. They are kept like a layer, but never sent. */
  get walls() {
    const name = `walls of ${this.name}`;
    const description = { name, kind: "walls", places: "pair", type: "truth", mark: "wall" };
    return (this.#walls ??= new Layer(description, this.size));
  }

  /** @returns {Layer | undefined} A player's notes, if a cell has few values. Nor are they sent. */
  get notes() {
    const { name, kind, setting, type, values } = this;
    const areFew = values.length <= MOST_NOTES && values.every(({ length }) => length === 1);
    if (kind !== "unknown" || setting !== "cell" || type !== "number" || !areFew) return undefined;
    const description = {
      ...this.description,
      name: `notes of ${name}`,
      kind: "notes",
      mark: "notes",
    };
    return (this.#notes ??= new Layer(description, this.size));
  }

  /** @returns {Layer} The same layer, with its values written even if pictures hide them. */
  get shown() {
    const isHidden = this.mark === "hidden" && this.setting === "cell";
    return isHidden ? new Layer({ ...this.description, mark: "label" }, this.size) : this;
  }

  /** @type {(place: Place) => number} It is -1 for a place that the layer does not have. */
  positionOf(place) {
    return this.#positions.get(keyOf(place)) ?? -1;
  }

  /** @type {(cell: Cell) => Place} The first of its places that has the cell. */
  placeAt(cell) {
    return this.setting === "cell" ? [cell] : (this.places.find((it) => includes(it, cell)) ?? []);
  }

  /** @param {Fields} fields */
  in(fields) {
    const own = Object.hasOwn(fields, this.name) ? fields[this.name] : [];
    return own.length === this.places.length ? own : this.blank;
  }

  /** @type {(fields: Fields, place: Place) => string} */
  at(fields, place) {
    return this.in(fields)[this.positionOf(place)] ?? NOTHING;
  }

  /** @type {(fields: Fields, own: string[]) => Fields} A layer with nothing in it is left out. */
  replaced(fields, own) {
    const all = { ...fields, [this.name]: own };
    if (own.every((field) => field === NOTHING)) delete all[this.name];
    return all;
  }

  /** @type {(fields: Fields, places: Place[], field: string) => Fields} */
  put(fields, places, field) {
    const positions = new Set(places.map((place) => this.positionOf(place)));
    const own = this.in(fields).map((old, at) => (positions.has(at) ? field : old));
    return this.replaced(fields, own);
  }

  /** @type {(regions: Place[]) => string[]} The fields that number these regions. */
  labelled(regions) {
    const own = this.places.map(() => NOTHING);
    regions.forEach((cells, at) =>
      cells.forEach((it) => (own[this.positionOf([it])] = `${at + 1}`)),
    );
    return own;
  }

  /**
   * The fields of a solution, or of what is forced.
   * @param {LayerValues} values
   * @param {string} unlisted A solution leaves out each no, and what is forced each open place.
   */
  read(values, unlisted) {
    const own = this.places.map(() => unlisted);
    for (const [row, entry] of values.entries()) {
      if (Array.isArray(entry)) {
        entry.forEach((value, column) => (own[this.positionOf([[row, column]])] = fieldOf(value)));
      } else own[this.positionOf(entry.cells.map(cellOf))] = fieldOf(entry.value);
    }
    return [...own];
  }
}

/** @type {(layers: Layer[], values: Record<string, LayerValues>, unlisted?: string) => Fields} */
export function fieldsOf(layers, values, unlisted = NO) {
  const found = layers.filter(
    ({ name, kind }) => kind === "unknown" && Object.hasOwn(values, name),
  );
  return Object.fromEntries(found.map((it) => [it.name, it.read(values[it.name], unlisted)]));
}

/** @type {(layers: Layer[]) => Layer[]} */
export const withNotes = (layers) => layers.flatMap((layer) => [layer, layer.notes ?? []].flat());
