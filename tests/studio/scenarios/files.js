// Files that earlier versions saved, and files that were edited since.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { eventually } from "../support/screen.js";
import { scenario } from "../support/suite.js";

const FIXTURES = "tests/studio/fixtures";

/** Every version's fixtures hold the same work. Each has its workbench's name as its title. */
const EXPECTED = {
  async board(user) {
    await user.control("button", "Symbol rose");
    assert.equal(await user.value("The whole set"), "any");
    await user.seesMarks(".badge:not(.bad)", 2);
  },
  domino: (user) => user.seesFigure("Cells", "34 / 34"),
  async nonogram(user) {
    assert.equal(await user.value("Author"), "The designer");
    await user.sees(/^Exactly one solution/);
  },
  slide: (user) => user.seesFigure("Pieces", "10"),
  tilt: (user) => user.sees(/^Perfect solution/),
  hoki: (user) => user.seesFigure("Shots", "1"),
};

async function seesFixture(user, bench) {
  await eventually(() => user.page.evaluate(() => location.hash), `#${bench}`);
  await eventually(() => user.value("Title"), bench);
  await EXPECTED[bench](user);
}

for (const version of ["saved-1", "saved-2"]) {
  scenario("model", `the files in ${version} open in their workbenches`, async (user) => {
    for (const file of readdirSync(`${FIXTURES}/${version}`)) {
      const [bench] = file.split(".");
      await user.open(`${FIXTURES}/${version}/${file}`);
      await seesFixture(user, bench);
      if (!["nonogram", "hoki"].includes(bench))
        assert.equal(await user.value("Notes"), "Goal: be fair");
      await user.set("Title", "");
      await user.press("Model");
    }
  });
}

scenario(
  "model",
  "the work that the first version stored comes back, with its history",
  async (user) => {
    await user.arrive("verify", JSON.parse(readFileSync(`${FIXTURES}/stored-1.json`)));
    await user.sees("Accepted");
    for (const bench of Object.keys(EXPECTED)) {
      await user.page.evaluate((name) => (location.hash = name), bench);
      await seesFixture(user, bench);
      await user.press("Undo");
      await eventually(
        () => user.value("Title"),
        (title) => title !== bench,
      );
      await user.settled();
    }
  },
);

scenario("domino", "a full set, finished or not, comes back as a domino puzzle", async (user) => {
  await user.press("New", "A Dominosa");
  await user.seesFigure("Tiles", "28");
  await user.set("Name of symbol 7", "spare");
  const finished = await user.save("Spreadsheet (.csv)");
  await user.press("New", "A blank page");
  const blank = await user.save("Puzzle file (.txt)");
  await user.press("Board");
  await user.open(finished);
  await user.seesFigure("Tiles", "28");
  await user.control("button", "Symbol spare");
  await user.press("Board");
  await user.open(blank);
  await user.seesFigure("Tiles", "0");
});

scenario("domino", "a file that was edited by hand opens as it now reads", async (user) => {
  await user.open("line.txt", "2102\n2102\n0011\n");
  await user.seesFigure("Tiles", "6");
  await user.set("Notes", "No. 2\n3 moves or fewer\nHand: the whole set");
  const path = await user.save("Puzzle file (.txt)");
  const text = readFileSync(path, "utf8");
  await user.press("Board");
  await user.open("edited.txt", text.replace("\n0011\n", "\n1100\n"));
  await user.seesNotice(/edited\.txt was changed after the studio saved it/);
  await eventually(() => user.symbols(), "210221021100");
  await user.seesFigure("Tiles", "6");
  assert.equal(await user.value("Notes"), "No. 2\n3 moves or fewer\nHand: the whole set");

  // Another system's line endings are no edit.
  await user.open("copied.txt", `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`);
  await eventually(() => user.symbols(), "210221020011");
  await user.reads(".notices", "");

  await user.open("newer.txt", text.replace("version 2", "version 99"));
  await user.seesNotice(/saved by a newer gridproof/);
});

scenario("nonogram", "a puzzle that was edited by hand opens as it now reads", async (user) => {
  for (const format of ["Nonogram file (.non)", "webpbn (.xml)"]) {
    await user.set("Title", "Before");
    await user.editByHand(format, (text) => text.replace("Before", "After"));
    await eventually(() => user.value("Title"), "After");
    await user.sees(/^Exactly one solution/);
  }
});

scenario("board", "a reload keeps a name that is still being typed", async (user) => {
  await (await user.control("input", "Name of symbol 2")).type("fern");
  await user.reload();
  await user.control("button", "Symbol fern");
});
