// What stands in the middle of a place. Each sign is drawn about the point 0, 0.

/** @import {Content} from "../lib/dom.js" */
/** @import {Layer} from "./layer.js" */
import { h } from "../lib/dom.js";
import { pathOf } from "../lib/icons.js";
import { HIDDEN, YES } from "./layer.js";

/** @type {Record<string, "left" | "right" | "up" | "down">} In the order of the directions. */
export const ARROWS = { "<": "left", ">": "right", "^": "up", v: "down" };

/** The marks that are drawn over a whole place, and have no sign. */
const COVERING = ["shade", "line", "tube", "hidden"];

/** @type {(text: string, look?: string) => Content} A longer text is smaller. */
const written = (text, look = "") =>
  h(
    "text.value",
    { class: look, "font-size": [24, 24, 21][text.length] ?? 48 / text.length },
    text,
  );

/** @type {(field: string) => Content} Several numbers share the cell. */
function numbers(field) {
  const all = field.split(",");
  if (all.length === 1) return written(field);
  return all.map((number, at) => {
    const angle = Math.PI * ((2 * at) / all.length - (all.length === 3 ? 0.5 : 0.75));
    const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(part * 11));
    return h("text.value", { x, y, "font-size": all.length > 4 ? 11 : 16 }, number);
  });
}

/** @type {(layer: Layer, field: string) => Content} Each value has a place of its own. */
const notes = ({ values }, field) =>
  values.map((value, at) => {
    const [x, y] = [at % 3, Math.floor(at / 3)].map((line) => 11 * (line - 1));
    return field.includes(value) && h("text.value", { x, y, "font-size": 10 }, value);
  });

/** @type {(name: Parameters<typeof pathOf>[0], look: string, scale: number) => Content} */
const figure = (name, look, scale) =>
  h("path", { class: look, d: pathOf(name), transform: `scale(${scale}) translate(-10 -10)` });

/** @type {(layer: Layer, field: string) => "left" | "right" | "up" | "down" | undefined} */
export const arrowOf = ({ mark, type }, field) =>
  type === "symbol"
    ? ARROWS[field]
    : mark === "arrow"
      ? Object.values(ARROWS)[+field - 1]
      : undefined;

/** @type {(layer: Layer, field: string) => boolean} */
export const isWhiteStone = ({ type, values }, field) =>
  field === YES || field === (type === "symbol" ? values[0] : "1");

/**
 * A mark that the page does not know shows the value, or a dot for a yes.
 * @param {Layer} layer
 * @param {string} field Not an empty one.
 * @returns {Content}
 */
export function signOf(layer, field) {
  const { mark, type, no } = layer;
  if (mark === "hidden") return;
  if (field === no)
    return layer.isOnSides ? figure("close", "no", 0.7) : h("circle.no", { r: 2.6 });
  if (mark === "notes") return notes(layer, field);
  const value = type !== "truth" && field !== HIDDEN && field;
  const arrow = arrowOf(layer, field);
  if (arrow) return figure(arrow, "pointer", 1.3);
  const square = { x: -20, y: -20, width: 40, height: 40 };
  if (mark === "block") return [h("rect.black", square), value && written(value, "white")];
  if (mark === "disc")
    return [h("circle.black", { r: 15 }), value && written(value, "white inner")];
  if (mark === "circle" || mark === "island")
    return [h("circle.ring", { r: 15 }), value && written(value, "inner")];
  if (field === HIDDEN) return written(field);
  if (mark === "stone")
    return h(isWhiteStone(layer, field) ? "circle.ring" : "circle.black", { r: 14 });
  if (mark === "line" && value && !["0", "1", "2"].includes(value)) return written(value);
  if (COVERING.includes(mark)) return;
  if (["star", "cross", "dot"].includes(mark) && field === "0") return;
  if (mark === "star") return figure("star", "black", 1.9);
  if (mark === "cross") return figure("close", "pointer", 1.8);
  if (mark === "letter" && +field >= 1 && +field <= 26)
    return written(String.fromCharCode(64 + +field));
  if (["wall", "outline", "colour"].includes(mark) && (!value || layer.isOnSides)) return;
  return value && mark !== "dot" ? numbers(value) : h("circle.black", { r: 6 });
}

/** @type {(layer: Layer, field: string) => string} For a screen reader, and for hints. */
export function inWords(layer, field) {
  const { name, mark, no } = layer;
  if (field === no) return `not ${name}`;
  if (field === YES && layer.type === "truth") return name;
  if (mark === "stone" && field !== HIDDEN) {
    return `${isWhiteStone(layer, field) ? "white" : "black"} ${name}`;
  }
  return `${name} ${arrowOf(layer, field) ?? field}`;
}
