// The tools that a genre's layers call for.

/** @import {Content} from "../lib/dom.js" */
/** @import {Icon} from "../lib/icons.js" */
/** @import {Layer} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { capitalised } from "../lib/words.js";
import { HIDDEN, YES } from "./layer.js";
import { inWords, signOf } from "./signs.js";

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {"type" | "stamp" | "side" | "wall" | "region" | "erase"} use
 * @property {Layer} layer
 * @property {string[]} fields What it puts on a place, one after another.
 * @property {Content} face
 * @property {boolean} [isBare] Its face says all, so its name is not written.
 */

/** More symbols than this are typed. */
const MOST_STAMPS = 6;

/** @type {(layer: Layer, field: string) => Content} */
function faceOf(layer, field) {
  const isSet = field !== layer.no;
  const square = isSet && layer.mark === "shade" && { x: -16, y: -16, width: 32, height: 32 };
  const line = isSet && layer.isOnSides && ["line", "wall"].includes(layer.mark);
  return h(
    "svg.icon.pencil.face",
    { viewBox: "-20 -20 40 40", "aria-hidden": true },
    square && h("rect.shade", square),
    line ? h("path.line", { d: "M-14 12V-6H14" }) : signOf(layer, field),
  );
}

/** @type {(layer: Layer, isPlaying: boolean) => Tool[]} */
function toolsFor(layer, isPlaying) {
  const { name, kind, type, mark, setting, values, no } = layer;
  // What a player finds is given only now and then, unless there are no other clues.
  const named = (/** @type {string} */ words) =>
    capitalised(kind === "unknown" && !isPlaying ? `given ${words}` : words);
  /** @type {(use: Tool["use"], words: string, picture: Icon) => Tool} */
  const plain = (use, words, picture) => ({
    name: named(words),
    use,
    layer,
    fields: [],
    face: icon(picture),
  });
  /** @type {(use: Tool["use"], fields: string[], words?: string) => Tool} */
  const putting = (use, fields, words = inWords(layer, fields[0])) => ({
    name: named(words),
    use,
    layer,
    fields,
    face: faceOf(layer, fields[0]),
  });
  if (setting === "board" || layer.isDerived) return [];
  if (kind === "regions") {
    const paint = plain("region", name, "cells");
    return mark === "wall" ? [paint, plain("wall", `${name} walls`, "wall")] : [paint];
  }
  const walls = isPlaying ? [plain("wall", "walls", "wall")] : [];
  if (setting === "other" && kind === "unknown") return walls;
  const use = layer.isOnSides ? "side" : "stamp";
  const set = type === "truth" ? [YES] : values.filter((value) => value !== no);
  if (type === "symbol" && !layer.isOnSides && set.length <= MOST_STAMPS) {
    return set.map((field) => ({ ...putting(use, [field]), isBare: set.length > 2 }));
  }
  if (type === "truth" || layer.isOnSides) {
    const [yeses, noes] = [set.length ? set : ["1"], no && kind === "unknown" ? [no] : []];
    // A player rules places out all the time, and so has a tool for it.
    if (isPlaying) return [putting(use, yeses, name), ...noes.map((it) => putting(use, [it]))];
    return [putting(use, [...yeses, ...noes], name)];
  }
  const isShape = kind === "clue" && ["block", "circle", "disc", "island"].includes(mark);
  return [
    plain("type", name, "count"),
    ...(isShape ? [putting(use, [HIDDEN], `empty ${mark}`)] : []),
    ...(isPlaying && layer.notes
      ? [{ ...plain("type", "notes", "pencil"), layer: layer.notes }]
      : []),
    ...(mark === "wall" ? walls : []),
  ];
}

/** @type {(pencil: Pencil) => Tool[]} */
export function toolsOf({ layers, isPlaying }) {
  // What a puzzle is mostly made of comes first.
  const rankOf = (/** @type {Layer} */ { kind, type, setting, description }) => {
    if (kind === "regions") return description.optional ? 3 : 1;
    if (setting !== "cell") return kind === "clue" ? 3 : 4;
    return kind === "clue" ? 2 : type === "truth" ? 4 : 2.5;
  };
  const usable = layers.filter(({ kind }) => !isPlaying || kind === "unknown");
  const tools = usable
    .toSorted((one, other) => (isPlaying ? 0 : rankOf(one) - rankOf(other)))
    .flatMap((layer) => toolsFor(layer, isPlaying));
  const eraser = (/** @type {Layer} */ layer) =>
    /** @type {Tool} */ ({ name: "Erase", use: "erase", layer, fields: [], face: icon("eraser") });
  return [...tools, ...usable.slice(0, 1).map(eraser)];
}

/** @type {(pencil: Pencil, tools: Tool[]) => Tool | undefined} */
export const toolIn = ({ desk }, tools) =>
  tools.find(({ name }) => name === desk.settings.tool) ?? tools.at(0);

/** @type {(tool: Tool) => boolean} Whether it is drawn from corner to corner. */
export const followsEdges = ({ use, layer }) =>
  use === "wall" || (use === "side" && (layer.setting === "edge" || layer.mark === "wall"));

/** @type {(tool: Tool) => boolean} Hidden numbers give an order, as along a thermometer. */
export const isCounting = ({ use, layer }) =>
  use === "type" && layer.mark === "hidden" && layer.type === "number" && layer.setting === "cell";
