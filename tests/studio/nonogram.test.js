import assert from "node:assert/strict";
import { gridproof, onBench } from "./support.js";

const UNIQUE = /^Exactly one solution/;
const clue = (page, line) => page.locator(`[data-line="${line}"]`);

onBench(
  "nonogram",
  "clues follow each stroke, and repairs are taken one by one",
  async (user, page) => {
    await user.sees(UNIQUE);
    await user.press("New", "A blank page");
    for (const cell of [
      [1, 1],
      [2, 2],
      [9, 9],
      [10, 10],
    ])
      await user.stroke(cell);
    await user.stroke([15, 1], [15, 15]);
    assert.equal(await clue(page, "row 15").textContent(), "15");
    await user.sees("More than one solution");
    await page.locator('.open[data-cells="16"]').waitFor({ state: "attached" });

    const repairs = page.getByRole("region", { name: "Suggested repairs" }).getByRole("listitem");
    await repairs.first().waitFor();
    const all = await repairs.count();
    assert.ok(all > 1);
    for (let left = all; left > 0; left--) {
      await user.sees("More than one solution");
      assert.equal(await repairs.count(), left);
      await user.press("Accept");
    }
    await user.sees(UNIQUE);
    assert.equal(
      gridproof("nonogram", "check", await user.save("Nonogram file (.non)"))[0].verdict,
      "unique",
    );
  },
);

onBench("nonogram", "draw in colour, and play with lights and hints", async (user, page) => {
  await user.sees(UNIQUE);
  await user.press("New", "A blank page");
  await user.set("Width", 4);
  await user.set("Height", 2);
  await user.stroke([1, 1], [1, 2]);
  await user.press("Add a colour");
  await user.stroke([1, 3], [1, 4], [2, 4]);
  await user.sees(UNIQUE);
  const [saved] = gridproof("nonogram", "check", await user.save("webpbn (.xml)"));
  assert.deepEqual(saved.solutions, [["##aa", "...a"]]);

  await user.press("Play");
  await user.stroke([1, 3], [1, 4]);
  await clue(page, "row 1").locator(".lit").waitFor();
  assert.equal(await clue(page, "row 1").locator(".lit").textContent(), "2a");
  await user.stroke([2, 1]);
  await clue(page, "column 1").locator(".faulty").waitFor();
  await user.press("Undo");
  for (let hints = 0; hints < 8 && (await user.sees(/to decide|Solved/)) !== "Solved"; hints++) {
    await user.press("Hint", "Do it");
  }
  await user.sees("Solved");
});

onBench("nonogram", "a dropped picture or file of clues becomes a puzzle", async (user, page) => {
  await user.sees(UNIQUE);
  const jpeg = await page.evaluate(async () => {
    const picture = new OffscreenCanvas(300, 100);
    const pen = picture.getContext("2d");
    pen.fillStyle = "white";
    pen.fillRect(0, 0, 300, 100);
    pen.fillStyle = "black";
    pen.fillRect(0, 0, 200, 100);
    return [
      ...new Uint8Array(await (await picture.convertToBlob({ type: "image/jpeg" })).arrayBuffer()),
    ];
  });
  await user.drop("bar.jpg", jpeg);
  await page.getByLabel("Colours", { exact: true }).selectOption("Black and white");
  await clue(page, "row 10").getByText("20", { exact: true }).waitFor();

  await user.drop("ell.non", "width 2\nheight 2\nrows\n1\n2\ncolumns\n2\n1\n");
  await page.getByText("75%").waitFor();
  await user.sees(UNIQUE);
  await user.drop("clash.non", "width 2\nheight 2\nrows\n2\n0\ncolumns\n2\n0\n");
  await user.sees("No solution");
  assert.ok((await page.locator(".faulty").count()) > 0);
});
