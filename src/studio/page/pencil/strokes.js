// What the tools do.

/** @import {Drag, Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Layer} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
/** @import {Place} from "./places.js" */
/** @import {Tool} from "./tools.js" */
import { includes } from "../lib/cells.js";
import { SQUARES } from "../lib/lattice.js";
import { hasWall, withArea, withWalls } from "./areas.js";
import { NOTHING, withNotes } from "./layer.js";
import { edgeBetween, sideNear } from "./places.js";
import { followsEdges, isCounting } from "./tools.js";

/** @typedef {(pencil: Pencil, tool: Tool, first: Cell, gesture: object, isOther: boolean) => Drag | void} Stroke */

/**
 * A player cannot change what is given.
 * @type {(pencil: Pencil, layer: Layer, place: Place, field: string, gesture?: unknown) => void}
 */
export function put(pencil, layer, place, field, gesture) {
  if (pencil.isPlaying && layer.at(pencil.desk.work.given, place) !== NOTHING) return;
  pencil.edit(layer.put(pencil.fields, [place], field), gesture);
}

/**
 * Clears a cell and the lines that meet in it. Every cell stays in its room.
 * @type {(pencil: Pencil, cell: Cell, gesture?: unknown) => void}
 */
export function erase(pencil, cell, gesture) {
  const sides = SQUARES.neighbours(cell).map((other) => [cell, other]);
  let { fields } = pencil;
  for (const layer of withNotes(pencil.layers)) {
    const isRoom = layer.kind === "regions" && layer.mark === "wall";
    if (layer.setting === "board" || layer.isDerived || isRoom) continue;
    if (sides.some((side) => layer.walls.at(fields, side) !== NOTHING)) {
      fields = withWalls(
        layer,
        fields,
        sides.map((side) => [side, false]),
      );
    }
    fields = layer.put(
      fields,
      layer.places.filter((place) => includes(place, cell)),
      NOTHING,
    );
  }
  pencil.edit(fields, gesture);
}

/** @type {(fields: string[], field: string) => string} After the last comes nothing. */
const after = (fields, field) => fields[fields.indexOf(field) + 1] ?? NOTHING;

/** @type {(tool: Tool, isOther: boolean) => string[]} The right button rules a place out. */
const fieldsOf = ({ fields, layer }, isOther) =>
  isOther ? (layer.kind === "unknown" && layer.no ? [layer.no] : []) : fields;

/** @type {(use: (cell: Cell) => void, first: Cell) => Drag} */
function overCells(use, first) {
  use(first);
  return use;
}

/** @type {(tool: Tool, use: (side: Place) => void) => Drag} */
const overSides = (tool, use) => (to, from) =>
  use(followsEdges(tool) ? edgeBetween(from, to) : [from, to]);

/**
 * The first side of a stroke decides what all of them get.
 * @type {(pencil: Pencil, tool: Tool, fields: string[], gesture: object) => (side: Place) => void}
 */
function sidePen(pencil, { layer }, fields, gesture) {
  /** @type {string | undefined} */
  let field;
  return (side) => {
    if (layer.positionOf(side) < 0) return;
    put(pencil, layer, side, (field ??= after(fields, layer.at(pencil.fields, side))), gesture);
  };
}

/** @type {(pencil: Pencil, tool: Tool, isOther: boolean, gesture: object) => (side: Place) => void} */
function wallPen(pencil, { layer }, isOther, gesture) {
  /** @type {boolean | undefined} */
  let isWall;
  return (side) => {
    if (layer.walls.positionOf(side) < 0) return;
    isWall ??= !isOther && !hasWall(layer, pencil.fields, side);
    pencil.edit(withWalls(layer, pencil.fields, [[side, isWall]]), gesture);
  };
}

/** @type {Stroke} A stroke is a new room. Where cells may be in no region, it goes on from one. */
function paintRegion(pencil, { layer }, first, gesture, isOther) {
  const before = pencil.fields;
  if (layer.mark === "wall") {
    /** @type {Cell[]} */
    const area = [];
    return overCells((cell) => {
      area.push(cell);
      if (!isOther) pencil.edit(withArea(layer, before, area), gesture);
    }, first);
  }
  const [labels, old] = [layer.in(before), layer.at(before, [first])];
  const unused = String(1 + labels.findIndex((_, at) => !labels.includes(`${at + 1}`)));
  const label = isOther ? NOTHING : old === NOTHING ? unused : old;
  return overCells((cell) => put(pencil, layer, [cell], label, gesture), first);
}

/** @type {Stroke} It goes on from the first cell's number, or else starts where no other ends. */
function countUp(pencil, { layer }, first, gesture) {
  const numberAt = (/** @type {Cell} */ cell) => Number(layer.at(pencil.fields, [cell]));
  const highest = Math.max(0, ...layer.in(pencil.fields).map(Number).filter(Boolean));
  const start = numberAt(first) || (highest ? 10 * Math.ceil((highest + 1) / 10) + 1 : 1);
  const path = [first];
  return (cell) => {
    if (!includes(path, cell)) path.push(cell);
    path.forEach((each, at) => put(pencil, layer, [each], String(start + at), gesture));
  };
}

/** @type {Record<Tool["use"], Stroke>} */
const STROKES = {
  type(pencil, tool, first, gesture, isOther) {
    if (isOther) return overCells((cell) => erase(pencil, cell, gesture), first);
    return isCounting(tool) ? countUp(pencil, tool, first, gesture, false) : undefined;
  },
  erase: (pencil, _, first, gesture) => overCells((cell) => erase(pencil, cell, gesture), first),
  stamp(pencil, tool, first, gesture, isOther) {
    const { layer } = tool;
    const field = after(fieldsOf(tool, isOther), layer.at(pencil.fields, layer.placeAt(first)));
    return overCells((cell) => put(pencil, layer, layer.placeAt(cell), field, gesture), first);
  },
  side: (pencil, tool, _, gesture, isOther) =>
    overSides(tool, sidePen(pencil, tool, fieldsOf(tool, isOther), gesture)),
  wall: (pencil, tool, _, gesture, isOther) =>
    overSides(tool, wallPen(pencil, tool, isOther, gesture)),
  region: paintRegion,
};

/** @type {(pencil: Pencil, tool: Tool) => Setup["press"]} */
export const pressing = (pencil, tool) => (first, gesture, isOther) =>
  STROKES[tool.use](pencil, tool, first, gesture, isOther);

/** @type {(pencil: Pencil, tool: Tool) => Setup["click"]} A click on a side is a stroke of one step. */
export const clicking = (pencil, tool) => (point, isOther) => {
  const side = sideNear(point);
  if (side && tool.use === "wall") wallPen(pencil, tool, isOther, {})(side);
  if (side && tool.use === "side") sidePen(pencil, tool, fieldsOf(tool, isOther), {})(side);
};
