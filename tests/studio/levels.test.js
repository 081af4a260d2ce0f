import assert from "node:assert/strict";
import { gridproof, onBench } from "./support.js";

onBench(
  "slide",
  "lock a piece, generate the rest, and step through the solution",
  async (user, page) => {
    await user.sees("Shortest solution: 81 moves");
    await user.press("Lock");
    await user.stroke([3, 2]);
    await user.set("Least moves", 5);
    await user.press("Generate");
    const headline = await user.sees(/^Shortest solution: (?!81)/);
    const [saved] = gridproof("slide", "solve", await user.save("Level file (.txt)"));
    assert.equal(headline, `Shortest solution: ${saved.value} moves`);
    assert.match(saved.board[2], /^.([B-Z])\1.$/);

    await user.press("Solution", "Next move");
    await page.getByText(`1 of ${saved.value}`).waitFor();
    await page.getByRole("slider").press("End");
    assert.match(await page.locator('[data-piece="A"]').getAttribute("style"), /40px 120px/);
  },
);

onBench("slide", "draw a level and play it by mouse and by keys", async (user) => {
  await user.sees("Shortest solution: 81 moves");
  await user.press("New", "A blank page", "Wall");
  await user.stroke([3, 1], [3, 3]);
  await user.press("Piece");
  await user.stroke([4, 3], [5, 3]);
  await user.sees("Shortest solution: 2 moves");
  await user.press("Play");
  await user.stroke([4, 1], [4, 3]);
  await user.sees("0 moves");
  await user.keys("Space", "ArrowRight", "ArrowUp", "ArrowUp", "ArrowUp", "ArrowLeft", "Space");
  await user.stroke([4, 1], [4, 4], [1, 4]);
  await user.sees("Solved in 2 moves");
});

onBench("tilt", "generate round a locked cell, play, and step", async (user, page) => {
  await user.sees(/^Perfect solution/);
  await user.press("New", "A blank page", "Pit");
  await user.stroke([3, 3]);
  await user.press("Lock");
  await user.stroke([3, 3]);
  await user.press("Generate");
  const headline = await user.sees(/^Perfect solution/);
  const [saved] = gridproof("tilt", "solve", await user.save("Level file (.txt)"));
  assert.deepEqual([headline, saved.board[2][2]], [`Perfect solution: ${saved.value} moves`, "o"]);

  await user.press("Play");
  await user.keys(
    ...saved.solutions[0].map((way) => `Arrow${way[0].toUpperCase()}${way.slice(1)}`),
  );
  await user.sees(`Solved in ${saved.value} moves`);
  await user.press("Solution");
  assert.equal(await page.locator(".gone").count(), 0);
  await page.getByRole("slider").press("End");
  await page.locator(".gone").nth(2).waitFor({ state: "attached" });
});

onBench(
  "hoki",
  "a piece lands where its preview was, and winning shots can be watched",
  async (user, page) => {
    await user.sees(/^It /);
    await user.keys("ArrowDown");
    await user.sees("It lands here");
    const preview = await page.locator(".landing-edge").getAttribute("d");
    await user.keys("Space");
    await page.locator(`.landed[d="${preview}"]`).waitFor({ state: "attached" });

    await user.set("Outlines", 2);
    await user.press("Generate");
    await page.getByRole("group", { name: "Outlines to fill" }).getByText("2").waitFor();
    await user.press("Winning shots");
    await user.sees(/^These shots win/);
    await user.press("Watch");
    await page.getByRole("group", { name: "Outlines to fill" }).getByText("0").waitFor();
    assert.equal(
      gridproof("hoki", "play", await user.save("Board and shots (.txt)"))[0].verdict,
      "valid",
    );
  },
);

onBench("slide", "long work shows progress, and can be cancelled", async (user) => {
  await user.sees("Shortest solution: 81 moves");
  await user.set("Least moves", 200);
  await user.press("Generate");
  await user.verdict.getByText(/0 of 1 found among \d+ candidates/).waitFor();
  await user.press("Cancel");
  await user.sees("Cancelled");
  await user.press("Check again");
  await user.sees("Shortest solution: 81 moves");
});
