// Boards and domino puzzles of hexagons and triangles.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { WITH_EVERY_INPUT, scenario } from "../support/suite.js";

async function seesCounts(user, cells, pairs) {
  await user.seesFigure("Cells", new RegExp(`^${cells} /`));
  await user.seesFigure("Pairs", new RegExp(`^${pairs} /`));
}

scenario(
  "board",
  "the brush turns hexagons and triangles, and a resize turns none over",
  async (user) => {
    await user.press("Hexagons", "New", "A blank page");
    await user.choose("Symmetry brush", "Sixth turn");
    await user.stroke([7, 13], [7, 17]);
    await seesCounts(user, 13, 18);
    await user.stroke([7, 13]);
    await seesCounts(user, 12, 12);
    await user.stroke([1, 1]);
    await user.seesNotice(/no room for all the images/);

    await user.press("New", "A blank page", "Triangles");
    await user.choose("Symmetry brush", "Third turn");
    await user.stroke([5, 10], [5, 11]);
    await seesCounts(user, 6, 6);
    await user.stroke([4, 10]);
    await user.reads(".unseen", "row 4, column 10, pointing up: a cell without a symbol");
    await seesCounts(user, 9, 9);
    for (const [side, length] of Object.entries({ Width: 2, Height: 7 })) {
      await user.set(side, length);
      await seesCounts(user, 9, 9);
    }
    await user.reload();
    await seesCounts(user, 9, 9);
    await user.keys(...Array(5).fill("Control+z"));
    assert.equal(await user.lattice(), "hexagons");
  },
  WITH_EVERY_INPUT,
);

for (const [button, lattice] of [
  ["Hexagons", "hex"],
  ["Triangles", "triangle"],
]) {
  scenario(
    "board",
    `${button.toLowerCase()} go from the gallery to a proved file`,
    async (user) => {
      await user.press("New", "A blank page", button);
      await user.set("Symbols", lattice === "hex" ? 5 : 3);
      await user.set("Places for each domino", lattice === "hex" ? 3 : 2);
      await user.set("Name of symbol 1", "rose");
      await user.press("Gallery", /^Shape 1,/);
      await user.sees("It can be filled");
      await user.press("Fill");
      await user.sees("Balanced");
      for (const format of ["Board file (.txt)", "Spreadsheet (.csv)"]) {
        const [saved] = gridproof("layout", "check", await user.save(format));
        assert.deepEqual([saved.verdict, saved.lattice], ["valid", lattice]);
      }
      const symbols = await user.symbols();
      await user.editByHand("Spreadsheet (.csv)", (text) => `${text}// by hand\n`);
      await eventually(() => user.value("Notes"), "by hand");
      await user.sees("Balanced");
      assert.equal((await user.symbols()).length, symbols.length);
    },
  );

  scenario(
    "domino",
    `a puzzle of ${button.toLowerCase()} is generated and hinted`,
    async (user) => {
      await user.press(button);
      await user.set("Tiles", 8);
      await user.press("Generate");
      await user.seesFigure("Cells", "16 / 16");
      await user.sees("Exactly one solution");
      const [saved] = gridproof("domino", "check", await user.save("Puzzle file (.txt)"));
      assert.deepEqual([saved.verdict, saved.lattice], ["unique", lattice]);
      await user.press("Play");
      for (let laid = 1; laid <= 8; laid++) {
        do await user.press("Hint");
        while (!(await user.count(".suggested")));
        await user.press("Lay it");
        await user.seesMarks(".laid", laid);
      }
      await user.sees("Solved");
    },
  );
}

scenario("tilt", "pasted hexagons open as a board, whose shape is repaired", async (user) => {
  await user.paste("// lattice: hex\n # # # #\n  # #\n");
  await user.reads("[aria-current]", "Board");
  await user.seesFigure("Cells", "6 / 6");
  await user.set("Places for each domino", 3);
  await user.seesFigure("Pairs", "8 / 9");
  await user.press("Repair");
  await user.sees("Repaired by moving 1 cell");
  await user.seesFigure("Pairs", "9 / 9");
  await user.seesMarks(".blank", 6);
});

scenario(
  "domino",
  "tiles are laid on hexagons and triangles that share a side",
  async (user) => {
    await user.press("Play");
    await user.open("hexagons.txt", "// lattice: hex\n// hand: 0-1 2-3\n.0.2.\n1...3\n");
    await user.sees("2 tiles to lay");
    await user.stroke([2, 4], [3, 3]);
    await user.stroke([2, 6]);
    await user.stroke([3, 7]);
    await user.sees("Solved");

    await user.open("triangles.txt", "// lattice: triangle\n// hand: 0-3 1-2 4-5\n012\n345\n");
    await user.sees("3 tiles to lay");
    // These two share only a corner.
    await user.stroke([3, 3]);
    await user.stroke([2, 3]);
    await user.keys("Shift+ArrowDown");
    await user.sees("3 tiles to lay");
    await user.reload();
    await user.stroke([2, 2], [3, 2]);
    await user.stroke([2, 3], [2, 4]);
    await user.stroke([3, 4], [3, 3]);
    await user.sees("Solved");
  },
  WITH_EVERY_INPUT,
);

scenario("model", "the hexagons and triangles in saved-3 open as they were left", async (user) => {
  const fixture = (name) => `tests/studio/fixtures/saved-3/${name}`;
  await user.open(fixture("board.txt"));
  await seesCounts(user, 56, 112);
  await user.seesMarks(".badge:not(.bad)", 2);
  await user.open(fixture("board.csv"));
  await seesCounts(user, 72, 72);
  await user.control("button", "Symbol rose");
  await user.open(fixture("domino.txt"));
  await user.sees("16 tiles to lay");
  assert.equal(await user.lattice(), "hexagons");
  assert.match(readFileSync(await user.save("Puzzle file (.txt)"), "utf8"), /studio: version 3 /);
});

scenario("board", "scattered squares and a note are not taken for hexagons", async (user) => {
  await user.press("New", "A blank page");
  await user.set("Notes", "Grid: hexagons");
  await user.choose("Symmetry brush", "Full");
  await user.stroke([6, 6]);
  await user.stroke([5, 7]);
  await user.sees("Impossible");
  const [saved] = gridproof("render", await user.save("Board file (.txt)"));
  assert.deepEqual([saved.lattice, saved.board[1]], [undefined, ".#.#."]);
});
