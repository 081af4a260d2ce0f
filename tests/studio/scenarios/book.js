import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { scenario } from "../support/suite.js";

const PROVED = "Every puzzle is proved";

const goTo = (user, bench) => user.page.evaluate((name) => (location.hash = name), bench);

async function addFrom(user, bench, notice) {
  await goTo(user, bench);
  await eventually(() => user.count(`[title="Add to book"]`));
  await user.settled();
  await user.press("Add to book");
  await user.seesNotice(notice);
  await goTo(user, "book");
}

scenario("book", "puzzles are collected, titled, shown as pages and saved", async (user) => {
  await user.sees("The book is empty");
  await addFrom(user, "domino", /puzzle 1 of the book/);
  await user.sees(PROVED);
  await addFrom(user, "pencil", /puzzle 2 of the book/);
  await user.reads(".verdict", /2 puzzles on \d+ pages/);
  await user.set("Title of 2", "<b>Knots\\");
  await user.choose("Stars of 2", "★★★★");
  await user.settled();
  await user.sees(PROVED);
  await eventually(() => user.page.$eval(".spreads img", (page) => page.naturalWidth));

  assert.match(readFileSync(await user.download("Book as PDF"), "latin1"), /^%PDF-/);
  assert.match(readFileSync(await user.download("Certificates"), "latin1"), /001\.gpc.*002\.gpc/s);
  const plan = await user.save("Plan (.toml)");
  const [first, second] = gridproof("run", plan, "-o", "from-plan.pdf");
  assert.deepEqual([first.verdict, second.title, second.stars], ["unique", "<b>Knots\\", 4]);

  await user.press("Remove 1");
  await user.reads(".verdict", /1 puzzle on/);
  await user.open(plan);
  await user.reads(".verdict", /2 puzzles on/);
});

scenario("book", "a puzzle with several solutions stops the book, by name", async (user) => {
  await goTo(user, "domino");
  await user.open("twice.txt", "// hand: 0-0,0-0\n00\n00\n");
  await user.seesNotice(/was read as/);
  await addFrom(user, "domino", /puzzle 1 of the book/);
  await user.set("Title of 1", "Twice");
  await user.sees("The book is not built");
  await user.reads(".verdict", /puzzle 1 \("Twice"/);
  assert.equal(await user.count(".spreads img"), 0);
});

scenario("model", "a saved book opens in its workbench", async (user) => {
  await user.open(join(import.meta.dirname, "../fixtures/saved-6/book.toml"));
  await user.reads(".verdict", /3 puzzles on \d+ pages/);
  assert.equal(await user.value("Title of 2"), "The keeper");
});
