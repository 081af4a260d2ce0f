import assert from "node:assert/strict";
import { gridproof, onBench } from "./support.js";

onBench("domino", "generate, edit, and play to the end with hints", async (user, page) => {
  await user.sees("Exactly one solution");
  await user.set("Tiles", 3);
  await user.press("Generate");
  await user.sees("Nothing like that can be generated");
  await user.set("Tiles", 8);
  await page.getByLabel("Grade", { exact: true }).selectOption("Trivial");
  await user.press("Generate");
  await page.getByText("16 / 16").waitFor();
  await user.sees("Exactly one solution");
  assert.equal(await user.figure("Grade (unchecked)"), "Trivial");
  const [saved] = gridproof("domino", "check", await user.save("Puzzle file (.txt)"));
  assert.deepEqual([saved.verdict, saved.hand.length], ["unique", 8]);

  await user.stroke([1, 1]);
  await user.sees(/No solution|Nothing to check yet/);
  await user.press("Undo", "Play");

  // The canvas has a margin of one cell round the saved board.
  await user.stroke(...saved.covers[0][0].map(([row, column]) => [row + 1, column + 1]));
  for (let left = 7; left > 0; left--) {
    await user.sees(left > 1 ? `${left} tiles to lay` : "1 tile to lay");
    await user.press("Hint", "Lay it");
  }
  await user.sees("Solved");
});

onBench(
  "domino",
  "a wrong tile is pointed out, and a second solution shown",
  async (user, page) => {
    await user.sees("Exactly one solution");
    await user.open("two.txt", "2102\n2102\n0011\n");
    await user.sees("More than one solution");
    assert.ok((await page.locator(".canvas .wrong").count()) > 0);

    await user.open("one.id", "1:001011");
    await user.sees(/solution/);
    await user.open("line.txt", "// hand: 0-1 1-2\n0112\n");
    await user.sees("Exactly one solution");
    await user.press("Play");
    await user.keys("ArrowDown", "ArrowRight", "ArrowRight", "Space", "ArrowRight", "Space");
    await user.sees("That tile is not in hand");

    await user.open("line.txt", "// hand: 0-1 0-1\n0101\n");
    await user.sees("2 tiles to lay");
    await user.stroke([2, 3], [2, 4]);
    await user.press("Hint");
    await user.sees("Take a tile back");
  },
);
