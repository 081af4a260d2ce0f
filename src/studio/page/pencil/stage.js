// The board of the Pencil workbench, with all that is marked on it.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Broken} from "../rules/broken.js" */
/** @import {Ink} from "./drawing.js" */
/** @import {Pencil} from "./pencil.js" */
/** @import {Place} from "./places.js" */
/** @import {Play} from "./play.js" */
/** @import {Tool} from "./tools.js" */
/** @import {Typing} from "./typing.js" */
import { Canvas } from "../lib/canvas.js";
import { WAYS, cellOf, includes, plus } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { SQUARES } from "../lib/lattice.js";
import { box, clash, clashOf, marksOn } from "../lib/marks.js";
import { answersOf } from "./answers.js";
import { hasWall } from "./areas.js";
import { markedClues } from "./clues.js";
import { drawing, filled } from "./drawing.js";
import { NOTHING, withNotes } from "./layer.js";
import { CORNERS, centreOf, edgeBetween } from "./places.js";
import { inWords } from "./signs.js";
import { clicking, pressing } from "./strokes.js";
import { followsEdges } from "./tools.js";

export const canvas = new Canvas();
const { badge, rulers } = marksOn(SQUARES);

/** @type {(pencil: Pencil, look: string, place: Place) => Content} */
function ring({ layers }, look, place) {
  const isSide = layers.some((layer) => layer.isOnSides && layer.positionOf(place) >= 0);
  const [cx, cy] = centreOf(place);
  return isSide ? h("circle", { class: look, cx, cy, r: 11 }) : box(look, place, 2.5);
}

/**
 * What a screen reader is told of a cell and its sides, or of the edges at a corner.
 * @param {Pencil} pencil
 * @param {Ink[]} inks
 * @param {Cell} spot
 * @param {boolean} isCorner
 */
function wordsAt({ layers }, inks, spot, isCorner) {
  const sides = Object.entries(WAYS).map(([way, step]) => {
    const next = plus(spot, step);
    return { way, place: isCorner ? edgeBetween(spot, next) : [spot, next] };
  });
  return withNotes(layers).flatMap((layer) => {
    const wordsFor = (/** @type {Place} */ place, way = "") => {
      const [look, fields] = inks.find(([, it]) => layer.at(it, place) !== NOTHING) ?? [];
      if (!fields) return [];
      const words = inWords(layer, layer.at(fields, place));
      return [
        [look !== "played" && layer.kind === "unknown" && look, words, way]
          .filter(Boolean)
          .join(" "),
      ];
    };
    if (layer.isOnSides) return sides.flatMap(({ way, place }) => wordsFor(place, way));
    const isWall = (/** @type {Place} */ place) =>
      layer.walls.positionOf(place) >= 0 && inks.some(([, it]) => hasWall(layer, it, place));
    const walls = sides.filter(({ place }) => layer.mark === "wall" && isWall(place));
    const own = isCorner || layer.setting === "board" ? [] : wordsFor(layer.placeAt(spot));
    return [...own, ...walls.map(({ way }) => `wall ${way}`)];
  });
}

/** @type {(pencil: Pencil, play: Play) => {inks: Ink[], lights: Content, marks: Content, said: [string, Cell[]][]}} */
function inPlay(pencil, play) {
  const [{ hint, wrong }, { progress }] = [play, pencil.desk.work];
  const [clues, grounds] = [hint?.clues ?? [], hint?.cells ?? []].map((it) => it.map(cellOf));
  const deduced = (hint?.deductions ?? []).map(({ cells }) => cells.map(cellOf));
  return {
    inks: [
      ["played", progress],
      ["hinted", play.withDeductions({})],
    ],
    lights: [filled("grounds", grounds), filled("lit", clues)],
    marks: [
      clues.map((cell) => [box("needed", [cell], 2), badge("hint", cell, "new")]),
      deduced.map((place) => ring(pencil, "suggested", place)),
      wrong.map((cell) => box("wrong", [cell], 2.5)),
    ],
    said: [
      ["a clue of the hint", clues],
      ["wrong", wrong],
    ],
  };
}

/** @type {(pencil: Pencil, broken: Broken) => ReturnType<typeof inPlay>} */
function inDesign(pencil, broken) {
  const { settings, live } = pencil.desk;
  const answers = settings.showsAnswer ? answersOf(pencil) : [];
  const answer = answers[settings.solution] ?? answers[0];
  const differing = answers.length > 1 ? (live.result?.cells ?? []).map(cellOf) : [];
  const clashing = clashOf(live.result).filter((cell) => !broken.isLit(cell));
  const { changed, spare, hideable } = markedClues(pencil);
  return {
    inks: answer ? [["found", answer.fields]] : [],
    lights: filled("unsettled", differing),
    marks: [
      clashing.map(clash),
      changed.map((cell) => [box("ghost", [cell], 2), badge("plus", cell, "new")]),
      spare.map((cell) => [box("ghost", [cell], 2), badge("minus", cell, "new")]),
      hideable.map((cell) => badge("unknown", cell)),
    ],
    said: [
      ["the solutions differ", differing],
      ["in the clash", clashing],
      ["just changed", changed],
      ["could go", spare],
      ["could hide its value", hideable],
    ],
  };
}

/**
 * @param {Pencil} pencil
 * @param {{play: Play, typing: Typing, broken: Broken}} parts
 * @param {Tool[]} tools The one in hand comes first.
 */
export function stage(pencil, { play, typing, broken }, tools) {
  const [{ size, given }, tool] = [pencil.desk.work, tools.at(0)];
  const shown = pencil.isPlaying ? inPlay(pencil, play) : inDesign(pencil, broken);
  /** @type {Ink[]} */
  const inks = [["given", given], ...shown.inks];
  const isOnCorners = Boolean(tool && followsEdges(tool));
  const describe = (/** @type {Cell} */ spot) => {
    const marked = shown.said.filter(([, cells]) => includes(cells, spot)).map(([words]) => words);
    const remarks = isOnCorners ? [] : [...marked, ...broken.describe(spot)];
    return [...wordsAt(pencil, inks, spot, isOnCorners), ...remarks].join(", ") || "empty";
  };
  return canvas.view(
    {
      label: "Puzzle",
      size: isOnCorners ? plus(size, [1, 1]) : size,
      lattice: isOnCorners ? CORNERS : SQUARES,
      margin: [0.6, 0.6],
      describe,
      press(...stroke) {
        typing.stop();
        return tool && pressing(pencil, tool)(...stroke);
      },
      click: tool && clicking(pencil, tool),
      typed: (key, cell) => !isOnCorners && typing.type(tools, key, cell),
    },
    rulers(size),
    drawing(
      size,
      pencil.layers.map((layer) =>
        tool?.use === "type" && layer === tool.layer ? layer.shown : layer,
      ),
      inks,
      shown.lights,
    ),
    shown.marks,
    broken.marks(SQUARES),
    tool?.use === "type" && box("place chosen", [SQUARES.clamped(canvas.cursor, size)], 1.5, 3),
  );
}
