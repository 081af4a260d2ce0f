// The symmetry brush.

/** @import {Cell} from "../lib/cells.js" */
/** @import {BoardDesk} from "./work.js" */
import { isWithin, sizeOf } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { latticeOf, mirrorsOf } from "../lib/lattice.js";

/** It turns and mirrors about the middle of the canvas, or as near to that as the lattice allows. */
export class Brush {
  #lattice;
  #size;
  #symmetry;
  #pivot;

  /** @param {BoardDesk} desk */
  constructor({ work, settings }) {
    this.#lattice = latticeOf(work);
    this.#size = sizeOf(work.cells);
    const { symmetries } = this.#lattice;
    // The setting may be from another lattice.
    this.key = Object.hasOwn(symmetries, settings.symmetry) ? settings.symmetry : "none";
    this.#symmetry = symmetries[this.key];
    const [width, height] = this.#lattice.extent(this.#size);
    this.#pivot = this.#lattice.pivotNear([width / 2, height / 2], this.#symmetry);
  }

  /** Its word for `--symmetry`. */
  get flag() {
    return this.#symmetry.flag ?? this.key;
  }

  /** The name of each brush for this lattice. */
  get choices() {
    const entries = Object.entries(this.#lattice.symmetries);
    return Object.fromEntries(entries.map(([key, { name }]) => [key, name]));
  }

  /** @param {Cell} cell It is among its images. */
  imagesOf(cell) {
    return this.#lattice.images(cell, this.#symmetry, this.#pivot);
  }

  /** @param {Cell} cell Whether the canvas has room for all its images. */
  reaches(cell) {
    return this.key === "none" || this.imagesOf(cell).every((image) => isWithin(image, this.#size));
  }

  axes() {
    if (this.key === "none") return [];
    const [[x, y], [width, height]] = [this.#pivot, this.#lattice.extent(this.#size)];
    const toEdge = (/** @type {number} */ angle) => {
      const [right, down] = [Math.cos(angle), Math.sin(angle)];
      const reach = Math.min(
        (right > 0 ? width - x : x) / Math.abs(right),
        (down > 0 ? height - y : y) / Math.abs(down),
      );
      return `${x + reach * right} ${y + reach * down}`;
    };
    const lines = mirrorsOf(this.#symmetry).map((to) => `M${toEdge(to)}L${toEdge(to + Math.PI)}`);
    return [h("path.axis", { d: lines.join("") || `M${x - 12} ${y}h24M${x} ${y - 12}v24` })];
  }
}
