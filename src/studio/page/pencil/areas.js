// Making regions, and the areas of a solution, out of walls.

/** @import {Fields, Layer} from "./layer.js" */
/** @import {Place} from "./places.js" */
import { includes } from "../lib/cells.js";
import { NO, NOTHING, YES } from "./layer.js";
import { areasWithin, keyOf, sidesRound } from "./places.js";

/** @type {(layer: Layer, fields: Fields, pair: Place) => boolean} */
export function hasWall(layer, fields, pair) {
  const [one, other] = pair.map((cell) => layer.at(fields, [cell]));
  return layer.walls.at(fields, pair) === YES || (layer.kind === "regions" && one !== other);
}

/**
 * Builds or removes walls. What they enclose becomes a region, or a yes if it is one of the places.
 * @param {Layer} layer
 * @param {Fields} fields
 * @param {[Place, boolean][]} changes
 * @returns {Fields}
 */
export function withWalls(layer, fields, changes) {
  const { walls, size } = layer;
  const changed = new Map(changes.map(([pair, isWall]) => [keyOf(pair), isWall]));
  const stands = walls.places.map((it) => changed.get(keyOf(it)) ?? hasWall(layer, fields, it));
  const areas = areasWithin(size, (pair) => stands[walls.positionOf(pair)]);
  let all = fields;
  if (layer.kind === "regions") all = layer.replaced(all, layer.labelled(areas));
  else if (layer.setting === "other") {
    const ruledOut = layer.in(all).map((field) => (field === NO ? NO : NOTHING));
    all = layer.put(layer.replaced(all, ruledOut), areas, YES);
  }
  // A wall between two regions goes without saying.
  const bare = walls.replaced(all, []);
  const kept = walls.places.filter((pair, at) => stands[at] && !hasWall(layer, bare, pair));
  return walls.put(bare, kept, YES);
}

/** @type {(layer: Layer, fields: Fields, area: Place) => Fields} With walls round it and none inside. */
export function withArea(layer, fields, area) {
  const inside = layer.walls.places.filter((pair) => pair.every((cell) => includes(area, cell)));
  /** @type {(pairs: Place[], isWall: boolean) => [Place, boolean][]} */
  const each = (pairs, isWall) => pairs.map((pair) => [pair, isWall]);
  return withWalls(layer, fields, [...each(inside, false), ...each(sidesRound(area), true)]);
}
