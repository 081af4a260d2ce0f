// Dominoes, which are written as "0-1".

/** @import {Cells, Pair} from "../lib/cells.js" */
/** @import {Lattice} from "../lib/lattice.js" */
import { byCode, get, includes } from "../lib/cells.js";

/** @type {(cells: Cells, pair: Pair) => string} */
export const tileOn = (cells, pair) => tileOf(pair.map((cell) => get(cells, cell)));

/** @type {(symbols: string[]) => string} */
export const tileOf = (symbols) => [...symbols].sort(byCode).join("-");

/** @type {(tile: string) => string[]} A symbol may be a dash itself. */
export const halvesOf = (tile) => [[...tile][0], [...tile][2]];

/** @type {(symbols: string[]) => string[]} */
export const fullSet = (symbols) =>
  symbols.flatMap((a, first) => symbols.slice(first).map((b) => tileOf([a, b])));

/** @type {(lattice: Lattice, cells: Cells, tile: string) => Pair[]} */
export const placesOf = (lattice, cells, tile) =>
  tile ? lattice.pairsOf(cells).filter((pair) => tileOn(cells, pair) === tile) : [];

/** @type {(pairs: Pair[], pair: Pair) => boolean} */
export const hasPair = (pairs, pair) =>
  pairs.some((other) => pair.every((cell) => includes(other, cell)));
