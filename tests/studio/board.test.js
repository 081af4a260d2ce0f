import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gridproof, onBench } from "./support.js";

onBench("board", "from a blank page to a printed, proved board", async (user, page) => {
  await user.sees("Balanced");
  await user.press("New", "A blank page");
  await page.getByLabel("Symmetry brush").selectOption("Full");
  await user.stroke([7, 7], [7, 9]);
  assert.deepEqual([await user.figure("Cells"), await user.figure("Pairs")], ["9 / 56", "8 / 84"]);
  await user.sees("Impossible");

  await user.press("Gallery");
  await page.getByRole("button", { name: /^Shape 2,/ }).click();
  await user.sees("It can be filled");
  await user.press("Symbol 3");
  await page.locator(".canvas .blank").first().click({ force: true });
  await user.press("Fill");
  await user.sees("Balanced");
  const [first] = gridproof("layout", "check", await user.save("Board file (.txt)"));
  await user.press("Another");
  await user.sees("Balanced");
  const [second] = gridproof("layout", "check", await user.save("Spreadsheet (.csv)"));
  assert.deepEqual([first.verdict, second.verdict], ["valid", "valid"]);
  assert.notDeepEqual(first.board, second.board);
  for (const { board } of [first, second]) assert.match(board[0], /^\.*3/);
  assert.equal(gridproof("verify", await user.download("Certificate"))[0].verdict, "valid");

  await page.getByRole("button", { name: "2-5: 3 places" }).hover();
  assert.equal(await page.locator(".canvas .place").count(), 3);

  await user.press("Save or print");
  await user.set("Cell size in mm", 14);
  const text = String(execFileSync("pdftotext", [await user.download("PDF"), "-"]));
  assert.match(text, /Cells of 14 mm[^]*28 tiles to cut out/);
});

onBench("board", "clashes are marked, and one click repairs them", async (user, page) => {
  await user.sees("Balanced");
  await user.press("New", "The same with three wrong cells");
  await user.sees("Not balanced");
  assert.ok((await page.locator(".clash").count()) > 0);
  await user.press("Repair");
  await user.sees("Repaired by changing 3 cells");

  // Five cells of one symbol in a row make its double four times.
  await user.press("Clear unlocked", "Symbol 0");
  await user.stroke([5, 4], [5, 8]);
  await user.sees("Impossible");
  assert.ok((await page.locator(".clash").count()) >= 5);

  await user.press("New", "A rectangle with too many pairs");
  await page.getByLabel("Title").waitFor();
  await page.getByText("97 / 84").waitFor();
  await user.press("Repair");
  await user.sees("Repaired by moving 5 cells");
  assert.equal(await user.figure("Pairs"), "84 / 84");
});

onBench("board", "keys edit, and undo, redo and the work survive a reload", async (user, page) => {
  await user.sees("Balanced");
  await user.keys("ArrowRight", "Space", "Shift+ArrowRight", "Shift+ArrowRight");
  assert.equal(await user.figure("Cells"), "59 / 56");
  await page.reload();
  await user.sees("Impossible");
  await user.keys("Control+z");
  await user.sees("Balanced");
  await user.press("Redo");
  assert.equal(await user.figure("Cells"), "59 / 56");
});

onBench("board", "an answer that an edit has overtaken is never shown", async (user, page) => {
  await user.sees("Balanced");
  const held = [];
  await page.route("**/api/ask", (route) => held.push(route));
  const asked = page.waitForRequest("**/api/ask");
  await user.press("Fill");
  const filling = await asked;
  const dropped = page.waitForEvent("requestfailed", (request) => request === filling);
  await user.stroke([1, 1]);
  assert.equal(await user.verdict.getByRole("heading").innerText(), "Checking…");
  await page.unrouteAll();
  await Promise.allSettled(held.map((route) => route.continue()));
  await dropped;
  await user.sees("Impossible");
  assert.equal(await user.figure("Cells"), "57 / 56");
});

onBench("board", "titles and names stay text", async (user, page) => {
  const [title, name] = ["<img src=x onerror=alert(1)>", "<b>=1&"];
  await user.sees("Balanced");
  await user.open("names.csv", `${title},\n${name},${name}\noak,oak\n`);
  await user.button(`Symbol ${name}`).waitFor();
  assert.equal(await page.getByLabel("Title").inputValue(), title);
  assert.equal(await page.locator("main img, main b").count(), 0);
  const [saved] = gridproof("render", await user.save("Spreadsheet (.csv)"));
  assert.deepEqual([saved.title, Object.values(saved.legend)], [title, [name, "oak"]]);

  await user.open("bad.csv", '0,"1\n');
  await page
    .getByRole("status")
    .getByText(/bad\.csv, line 1/)
    .waitFor();
  assert.equal(await page.getByLabel("Title").inputValue(), title);
});

onBench(
  "board",
  "a saved board comes back with its names, notes, locks and settings",
  async (user, page) => {
    await user.sees("Balanced");
    await user.press("New", "A small board with named symbols");
    await user.button("Symbol rose").waitFor();
    await user.set("Symbols", 4);
    await user.set("Title", "Goal: a garden.");
    await page.getByLabel("Notes").fill("to do: ask");
    const state = async () => [
      await user.canvas.evaluate((svg) =>
        new XMLSerializer().serializeToString(svg).replace(/<rect[^>]*cursor.*/, ""),
      ),
      await page
        .locator(".side input, .side textarea")
        .evaluateAll((all) => all.map((x) => x.value)),
    ];
    await user.sees("Impossible");
    const [before, saved] = [await state(), await user.save("Spreadsheet (.csv)")];
    await user.press("New", "A blank page");
    await user.open("again.csv", readFileSync(saved));
    await user.sees("Impossible");
    assert.deepEqual(await state(), before);
  },
);
