import assert from "node:assert/strict";
import { gridproof } from "../support/program.js";
import { WITH_EVERY_INPUT, scenario } from "../support/suite.js";

scenario("domino", "generate a puzzle, and play it to the end with hints", async (user) => {
  await user.set("Tiles", 3);
  await user.press("Generate");
  await user.sees("Nothing like that can be generated");
  await user.press("Dismiss");
  await user.sees("Exactly one solution");
  await user.set("Tiles", 8);
  await user.choose("Grade", "Trivial");
  await user.press("Generate");
  await user.seesFigure("Cells", "16 / 16");
  await user.seesFigure("Grade (unchecked)", "Trivial");
  const [saved] = gridproof("domino", "check", await user.save("Puzzle file (.txt)"));
  assert.deepEqual([saved.verdict, saved.hand.length], ["unique", 8]);

  await user.press("Play");
  for (let left = 8; left > 0; left--) {
    await user.sees(left > 1 ? `${left} tiles to lay` : "1 tile to lay");
    await user.press("Hint", "Lay it");
  }
  await user.sees("Solved");
});

scenario("domino", "a title and another tab leave the generator at work", async (user, server) => {
  await user.set("Tiles", 8);
  server.pause();
  await user.press("Generate");
  await user.set("Title", "Eight");
  await user.set("Notes", "Goal: be quick");
  await user.press("Board", "Domino");
  await user.sees("Generating…");
  server.resume();
  await user.seesFigure("Cells", "16 / 16");
  assert.deepEqual(
    [await user.value("Title"), await user.value("Notes")],
    ["Eight", "Goal: be quick"],
  );
});

scenario(
  "domino",
  "pressing Lay it twice lays one tile, and keeps the game",
  async (user) => {
    await user.open("line.txt", "// hand: 0-1 1-2 2-3 3-3\n01122333\n");
    await user.seesFigure("Tiles", "4");
    await user.press("Play");
    await user.stroke([2, 2], [2, 3]);
    for (const headline of ["2 tiles to lay", "1 tile to lay", "Solved"]) {
      await user.press("Hint");
      await user.pressTwice("Lay it");
      await user.sees(headline);
    }
    await user.seesMarks(".laid", 4);
  },
  WITH_EVERY_INPUT,
);

scenario("domino", "a wrong tile is pointed out", async (user) => {
  await user.open("line.txt", "// hand: 0-1 0-1 2-2\n010122\n");
  await user.seesFigure("Tiles", "3");
  await user.press("Play");
  await user.stroke([2, 5], [2, 6]);
  await user.sees("That tile is not in hand");
  await user.stroke([2, 3], [2, 4]);
  await user.press("Hint");
  await user.sees("Take a tile back");
  await user.seesMarks(".wrong", 1);
});

scenario("domino", "each of two solutions can be seen alone", async (user) => {
  await user.press("New", "A board with two solutions");
  await user.sees("More than one solution");
  const differing = () =>
    user.page.$$eval(".canvas .differing", (tiles) => tiles.map((tile) => tile.getAttribute("d")));
  const first = await differing();
  await user.press("Second solution");
  await user.reads(".solutions [aria-pressed=true]", /Second solution/);
  const second = await differing();
  assert.ok(first.length > 1 && second.length === first.length);
  assert.ok(second.every((tile) => !first.includes(tile)));
});

scenario("domino", "a puzzle without a solution has its cause marked", async (user) => {
  await user.open("none.txt", "// hand: 0-1 0-1\n0011\n");
  await user.sees("No solution");
  await user.seesMarks(".clash");
});

scenario("domino", "a hint comes after a failed request", async (user, server) => {
  await server.stop();
  await user.stroke([1, 1]);
  await user.press("Undo");
  await user.press("Play", "Hint");
  await user.sees("That could not be done");
  await server.start();
  await user.press("Lay it");
  await user.sees(/tiles to lay/);
});
