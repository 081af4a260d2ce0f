// The page's lattices, and its moves of a drawing. These need no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { WAYS, built, get, sizeOf, where } from "../../src/studio/page/lib/cells.js";
import { centring, framed, placed, recast, trimmed } from "../../src/studio/page/lib/framing.js";
import { LATTICES, distance } from "../../src/studio/page/lib/lattice.js";

let state = 1;
const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
const named = (cells) => new Set(cells.map(String));
const empty = (size) => built(size, () => ".");

/** Each cell has a symbol of its own. */
const anyDrawing = (lattice) =>
  built([2 + below(6), 2 + below(8)], (cell) =>
    lattice.has(cell) && !below(3) ? String(cell) : ".",
  );

for (const lattice of LATTICES) {
  const cells = lattice.positions(empty([5, 7]));

  test(`${lattice.plural} touch where they share two corners, and are hit up to them`, () => {
    for (const cell of cells) {
      const isOwn = (point) => lattice.corners(cell).some((own) => distance(own, point) < 0.01);
      for (const other of cells) {
        assert.equal(lattice.touch(cell, other), lattice.corners(other).filter(isOwn).length === 2);
      }
      for (const corner of lattice.corners(cell)) {
        const inside = corner.map((at, axis) => 0.98 * at + 0.02 * lattice.middle(cell)[axis]);
        assert.equal(String(lattice.cellAt(inside)), String(cell));
      }
    }
  });

  test(`a quick stroke over ${lattice.plural} goes from neighbour to neighbour`, () => {
    for (const [from, to] of cells.flatMap((from) => cells.map((to) => [from, to]))) {
      const route = [from, ...lattice.route(from, to)];
      assert.deepEqual(route.at(-1), to);
      assert.ok(route.slice(1).every((cell, at) => lattice.touch(route[at], cell)));
    }
  });

  test(`the arrows reach all ${lattice.plural} of a canvas, and nothing else`, () => {
    for (const size of where(empty([4, 5])).map(([rows, columns]) => [rows + 2, columns + 2])) {
      const reached = new Map([["0,0", [0, 0]]]);
      for (const cell of reached.values()) {
        const steps = Object.keys(WAYS).map((way) => lattice.stepped(cell, way, size));
        for (const next of steps) reached.set(String(next), next);
      }
      assert.deepEqual(new Set(reached.keys()), named(lattice.positions(empty(size))));
    }
  });

  test(`no move of ${lattice.plural} loses one, turns one over, or parts two`, () => {
    const gist = (drawing) => [
      where(drawing).map((cell) => [get(drawing, cell), lattice.has(cell), lattice.formOf(cell)]),
      lattice.pairsOf(drawing).map((pair) => pair.map((cell) => get(drawing, cell))),
    ];
    for (let round = 0; round < 300; round++) {
      const [drawing, size] = [anyDrawing(lattice), [2 + below(9), 2 + below(9)]];
      assert.deepEqual(gist(placed(drawing, centring(lattice, drawing, size))), gist(drawing));
      assert.deepEqual(gist(framed(lattice, drawing, size)), gist(drawing));
      assert.deepEqual(gist(trimmed(lattice, drawing)), gist(drawing));
    }
  });

  test(`${lattice.plural} keep their symbols on any other lattice`, () => {
    for (const other of LATTICES.flatMap((each) => Array(30).fill(each))) {
      const drawing = anyDrawing(lattice);
      const { cells: after, moved } = recast(lattice, other, drawing, [4, 4]);
      assert.deepEqual(where(after), where(drawing).map(moved));
      assert.ok(where(drawing).every((cell) => get(after, moved(cell)) === get(drawing, cell)));
      assert.ok(where(after).every((cell) => other.has(cell)));
    }
  });

  test(`a symmetric shape of ${lattice.plural} is framed so that the brush keeps to it`, () => {
    for (const symmetry of Object.values(lattice.symmetries)) {
      for (let round = 0; round < 20; round++) {
        const near = lattice.extent([24, 30]).map((side) => side / 2 + below(80));
        const pivot = lattice.pivotNear(near, symmetry);
        const seeds = [0, 1, 2].map(() => lattice.cellAt(near.map((at) => at + below(150))));
        const shape = named(seeds.flatMap((seed) => lattice.images(seed, symmetry, pivot)));
        const drawing = built([32, 48], (cell) => (shape.has(String(cell)) ? "#" : "."));
        const canvas = framed(lattice, drawing, [9, 9]);
        const middle = lattice.extent(sizeOf(canvas)).map((side) => side / 2);
        const brush = (cell) => lattice.images(cell, symmetry, lattice.pivotNear(middle, symmetry));
        assert.equal(where(canvas).length, shape.size);
        assert.deepEqual(named(where(canvas).flatMap(brush)), named(where(canvas)), symmetry.name);
      }
    }
  });
}
