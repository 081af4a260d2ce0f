// The picture of a puzzle. Each layer is drawn as its mark says.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Point} from "../lib/lattice.js" */
/** @import {Fields, Layer} from "./layer.js" */
/** @import {Place} from "./places.js" */
import { includes, isWithin, minus, plus } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { CELL } from "../lib/lattice.js";
import { HIDDEN, NOTHING, YES, withNotes } from "./layer.js";
import { centreOf, endsOf, keyOf, middleOf, placesOf, sidesRound } from "./places.js";
import { arrowOf, signOf } from "./signs.js";

/**
 * @typedef {{layer: Layer, place: Place, field: string, look: string}} Entry
 * @typedef {[look: string, fields: Fields]} Ink Some fields, and the class that colours them.
 */

const OUTLINE_INSET = 3.5;

/** @type {(look: string, lines: Point[][]) => Content} */
const strokes = (look, lines) =>
  lines.length > 0 && h("path", { class: look, d: lines.map((it) => `M${it.join("L")}`).join("") });

/** @type {(look: string, cells: Cell[], style?: string) => Content} */
export function filled(look, cells, style) {
  const squares = cells.map(([y, x]) => `M${x * CELL} ${y * CELL}h${CELL}v${CELL}h${-CELL}z`);
  return cells.length > 0 && h("path", { class: look, style, d: squares.join("") });
}

/** @type {(size: Cell, layers: Layer[]) => Content} */
function ruling(size, layers) {
  const isDotted = layers.some(({ setting, mark }) => setting === "edge" && mark === "line");
  const edges = (placesOf("edge", size) ?? []).map(endsOf);
  if (isDotted)
    return strokes(
      "dots",
      edges.flat().map((end) => [end, end]),
    );
  if (layers.some(({ mark }) => mark === "island")) return strokes("ruling faint", edges);
  const frame = { width: size[1] * CELL, height: size[0] * CELL };
  return [strokes("ruling", edges), h("rect.frame", frame)];
}

/** @type {(area: Place) => Point[][]} The sides of an area, moved a little into it. */
const outlineOf = (area) =>
  sidesRound(area).map(([cell, outside]) => {
    const [[x, y], [down, right]] = [middleOf(cell), minus(outside, cell)];
    const depth = CELL / 2 - OUTLINE_INSET;
    return [1, -1].map((turn) => {
      /** @type {Cell} */
      const along = [right * turn, down * turn];
      const goesOn = includes(area, plus(cell, along));
      const turnsOut = goesOn && includes(area, plus(outside, along));
      const reach = CELL / 2 + (turnsOut ? OUTLINE_INSET : goesOn ? 0 : -OUTLINE_INSET);
      return [x + right * depth + along[1] * reach, y + down * depth + along[0] * reach];
    });
  });

/** @type {(entry: Entry) => Point[][]} It is double for a 2. */
function lineOf({ layer, place, field }) {
  const points = layer.setting === "edge" ? endsOf(place) : place.map(middleOf);
  if (field !== "2") return [points];
  const [across, down] = points[0][0] === points[1]?.[0] ? [4.5, 0] : [0, 4.5];
  return [1, -1].map((side) => points.map(([x, y]) => [x + side * across, y + side * down]));
}

/** @type {(entries: Entry[]) => Entry[]} Cells with one value become one area. */
function joined(entries) {
  /** @type {Map<string, Entry>} */
  const areas = new Map();
  for (const entry of entries) {
    if (!areas.has(entry.field)) areas.set(entry.field, { ...entry, place: [] });
    areas.get(entry.field)?.place.push(...entry.place);
  }
  return [...areas.values()];
}

/** @type {(layer: Layer, entries: Entry[]) => Place[]} The pairs whose cells are known, and differ or not. */
function pairsAmong({ size, kind, mark }, entries) {
  const fields = new Map(entries.map(({ place, field }) => [keyOf(place), field]));
  return (placesOf("pair", size) ?? []).filter((pair) => {
    const [one, other] = pair.map((cell) => fields.get(keyOf([cell])));
    if (mark !== "wall") return one !== undefined && one === other;
    return one !== other && (kind === "regions" || (one && other));
  });
}

/** @type {(layer: Layer, entries: Entry[], look: string) => Content} What lies over the ruling. */
function linesOf(layer, entries, look) {
  const { mark, setting, isOnSides, size } = layer;
  const places = entries.map(({ place }) => place);
  if (mark === "outline") {
    const areas = setting === "cell" ? joined(entries).map(({ place }) => place) : places;
    return strokes(`outline ${look}`, areas.flatMap(outlineOf));
  }
  if (mark === "wall") {
    const round = () => places.flatMap(sidesRound).filter(([, other]) => isWithin(other, size));
    const sides = setting === "cell" ? pairsAmong(layer, entries) : isOnSides ? places : round();
    return strokes(`wall ${look}`, sides.map(endsOf));
  }
  if (mark !== "line" && mark !== "tube") return;
  if (setting === "cell") {
    const joins = pairsAmong(layer, entries).map((pair) => pair.map(middleOf));
    return strokes(`${mark} ${look}`, joins);
  }
  // A tube that goes on from another has no bulb of its own.
  const passed = places.flatMap((place) => place.slice(1));
  const starts = mark === "tube" ? places.filter(([first]) => !includes(passed, first)) : [];
  const bulbs = starts.map(([first]) => [first, first].map(middleOf));
  return [
    strokes(`${mark} ${look} ${layer.kind}`, entries.flatMap(lineOf)),
    strokes("tube bulb", bulbs),
  ];
}

/** @type {(layer: Layer, entries: Entry[], look: string) => Content} What lies under the ruling. */
function groundOf({ mark }, entries, look) {
  if (mark === "shade")
    return filled(
      `shade ${look}`,
      entries.flatMap(({ place }) => place),
    );
  if (mark !== "colour") return;
  return joined(entries).map(({ place, field }) => {
    const hue = (137 * (Number(field) || (field.codePointAt(0) ?? 0))) % 360;
    return filled("colour", place, `fill: hsl(${hue} 65% 85%)`);
  });
}

/**
 * A clue of an area stands small in its corner. So does one that leaves room for an unknown's value.
 * @param {Entry[]} entries Those at one place, with the given ones first.
 * @param {(entry: Entry) => boolean} isSmall
 */
function signsAt(entries, isSmall) {
  const { layer, place } = entries[0];
  const [x, y] = layer.isOnSides ? centreOf(place) : middleOf(place[0]);
  // A value takes the place of any notes, and of any mark for "no".
  const values = entries.filter(({ layer, field }) => field !== layer.no && layer.kind !== "notes");
  const large = values.filter((entry) => !isSmall(entry));
  const arrow = large.length > 1 && large.find(({ layer, field }) => arrowOf(layer, field));
  const isUpright = arrow && /up|down/.test(arrowOf(arrow.layer, arrow.field) ?? "");
  const transformOf = (/** @type {Entry} */ entry) => {
    if (isSmall(entry)) return "translate(-11 -11.5) scale(.46)";
    if (entry === arrow)
      return isUpright ? "translate(11.5) scale(.6 1.4)" : "translate(0 -11.5) scale(1.4 .6)";
    if (arrow) return isUpright ? "translate(-5) scale(.9)" : "translate(0 6) scale(.9)";
    return layer.isOnSides && entry.field !== entry.layer.no ? "scale(.5)" : undefined;
  };
  // A value that only repeats a clue would be written over it.
  const isNew = (/** @type {Entry} */ entry) =>
    !large.slice(0, Math.max(0, large.indexOf(entry))).some(({ field }) => field === entry.field);
  const signs = (large.length ? values : entries).filter(isNew).map((entry) => {
    const props = { class: `${entry.look} ${isSmall(entry) ? "small" : ""}` };
    return h("g", { ...props, transform: transformOf(entry) }, signOf(entry.layer, entry.field));
  });
  return h("g", { transform: `translate(${x} ${y})` }, signs);
}

/**
 * @param {Cell} size
 * @param {Layer[]} layers
 * @param {Ink[]} inks The first is what is given. Where two have a field, the earlier is drawn.
 * @param {Content} [lights] They lie between the shading and the lines.
 * @returns {Content}
 */
export function drawing(size, layers, inks, lights) {
  const drawn = withNotes(layers).filter(
    ({ mark, setting }) => mark !== "hidden" && setting !== "board",
  );
  /** @type {(layer: Layer) => Entry[]} */
  const entriesOf = (layer) => {
    const own = (layer.kind === "regions" ? inks.slice(0, 1) : inks).map(([, it]) => layer.in(it));
    return layer.places.flatMap((place, at) => {
      const ink = own.findIndex((fields) => fields[at] !== NOTHING);
      return ink < 0 ? [] : [{ layer, place, field: own[ink][at], look: inks[ink][0] }];
    });
  };
  const all = drawn.map(entriesOf);
  const isSet = (/** @type {Entry} */ { layer, field }) =>
    ![layer.no, HIDDEN].includes(field) && (field !== "0" || layer.kind === "regions");
  /** @type {(draw: typeof linesOf) => Content} */
  const inEachInk = (draw) =>
    drawn.map((layer, at) => {
      const set = all[at].filter(isSet);
      // Such lines depend on two cells, which may have different inks.
      if (layer.setting === "cell" && draw === linesOf) {
        // Nobody copies a number that stands in the cell already.
        const isCopied = layer.kind === "unknown" && layer.mark === "wall";
        const clues = all.flat().filter((it) => isCopied && isClue(it) && it.field !== HIDDEN);
        return draw(layer, [...clues, ...set], set.at(-1)?.look ?? "");
      }
      return inks.map(([look]) =>
        draw(
          layer,
          set.filter((it) => it.look === look),
          look,
        ),
      );
    });
  const loose = drawn.flatMap(({ walls }) =>
    inks.map(([look, fields]) => {
      const sides = walls.places.filter((_, at) => walls.in(fields)[at] === YES);
      return strokes(`wall loose-end ${look}`, sides.map(endsOf));
    }),
  );
  return h(
    "g.pencil",
    {},
    h("rect.sheet", { width: size[1] * CELL, height: size[0] * CELL }),
    h("g", {}, inEachInk(groundOf)),
    h("g", {}, lights),
    h("g", {}, ruling(size, drawn)),
    h("g", {}, inEachInk(linesOf), loose),
    h("g", {}, signsOf(all.flat())),
  );
}

/** @param {Entry[]} entries */
function signsOf(entries) {
  const outlined = entries.filter(
    ({ layer }) => layer.kind === "regions" && layer.mark === "outline",
  );
  const caged = new Set(outlined.map(({ place }) => keyOf(place)));
  const isSmall = (/** @type {Entry} */ { layer, place }) =>
    layer.setting === "other" ||
    layer.mark === "label" ||
    (layer.kind === "clue" && layer.mark === "number" && caged.has(keyOf(place)));
  const hasSign = (/** @type {Entry} */ { layer, field }) =>
    layer.kind !== "regions" &&
    !(layer.setting === "other" && field === layer.no) &&
    signOf(layer, field);
  const signed = entries.filter(hasSign);
  /** @type {Map<string, Entry[]>} */
  const spots = new Map();
  for (const entry of [...signed.filter(isClue), ...signed.filter((it) => !isClue(it))]) {
    const key = keyOf(entry.layer.isOnSides ? entry.place : entry.place.slice(0, 1));
    spots.set(key, [...(spots.get(key) ?? []), entry]);
  }
  return [...spots.values()].map((here) => signsAt(here, isSmall));
}

/** @param {Entry} entry */
const isClue = ({ layer }) => layer.kind === "clue";
