import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { WITH_EVERY_INPUT, scenario } from "../support/suite.js";

const LINK = "https://puzz.link/p?";

/** Opens a puzzle whose layers are written with spaces between their fields. */
async function open(user, genre, [width, height], pictures) {
  const fields = Object.entries(pictures).map(([name, picture]) => [name, picture.split(/\s+/)]);
  const grid = { width, height, layers: Object.fromEntries(fields) };
  await user.open("puzzle.json", JSON.stringify({ genre, grid }));
  await eventually(() => user.value("Width"), String(width));
  await eventually(() => user.value("Genre"), genre);
  await user.settled();
}

async function start(user, genre, side) {
  await eventually(() => user.text("select"), new RegExp(genre));
  await user.choose("Genre", genre);
  await user.sees("Nothing to check yet");
  await user.set("Width", side);
  await user.set("Height", side);
  await user.settled();
}

const seesLink = (user, rest) => eventually(() => user.value("Link"), LINK + rest);

/** Draws through corners of the grid, which count from 1. */
async function drawAlong(user, ...corners) {
  if (user.input === "keyboard") return user.stroke(...corners);
  await user.dragOver(...corners.map(([row, column]) => [40 * (column - 1), 40 * (row - 1)]));
}

async function playByHints(user) {
  await user.press("Play");
  while ((await user.sees(/^(Your move|Solved)$/)) !== "Solved") {
    await user.press("Hint", "Fill it in");
    await user.settled();
  }
}

scenario(
  "pencil",
  "each clue changes the verdict and the link",
  async (user) => {
    await start(user, "Kurodoko", 3);
    await user.stroke([2, 2]);
    await user.press("5");
    await user.sees("More than one solution");
    await seesLink(user, "kurodoko/3/3/j5j");
    await user.reads(".unseen", /^row 2, column 2: number 5/);
    await user.keys("ArrowUp");
    await user.reads(".unseen", "row 1, column 2: found not shaded");
    await user.keys("2");
    await user.sees("No solution");
    await user.seesMarks(":is(.clash, .breaks)");
    await user.press("Undo");
    await seesLink(user, "kurodoko/3/3/j5j");
  },
  WITH_EVERY_INPUT,
);

scenario("pencil", "keys in a row make a list or a longer number", async (user) => {
  await open(user, "tapa", [4, 4], {});
  await user.stroke([2, 2]);
  await user.press("1", "?", "3");
  await user.reads(".unseen", /runs 1,\?,3/);
  await user.keys("Delete");
  await user.sees("Nothing to check yet");
  await open(user, "nurikabe", [4, 4], {});
  await user.keys("1", "2");
  await seesLink(user, "nurikabe/4/4/kcp");
  await user.set("Width", 2);
  await user.set("Height", 3);
  await seesLink(user, "nurikabe/2/3/ich");
});

scenario("pencil", "a link opens from any workbench, and a cut one is refused", async (user) => {
  await user.press("Model");
  await user.paste(`Try this: ${LINK}mashu/3/2/90`);
  await eventually(() => user.value("Genre"), "mashu");
  await user.set("Link", `${LINK}slither/2/2/33c`);
  await eventually(() => user.value("Genre"), "slither");
  await user.set("Link", `${LINK}slither/9/9/33`);
  await user.seesNotice(/cut|ends/);
  await user.set("Link", `${LINK}yajikazu/2/2/d`);
  await user.seesNotice(/yajikazu/);
  assert.equal(await user.value("Width"), "2");
});

scenario(
  "pencil",
  "a loop is played along the edges",
  async (user) => {
    await open(user, "slither", [2, 2], { number: "3 3 1 1" });
    await user.sees("Exactly one solution");
    await user.press("Play");
    await drawAlong(user, [1, 2], [2, 2]);
    await user.press("Hint");
    await user.sees("Take a move back");
    await user.seesMarks(".wrong", 2);
    await drawAlong(user, [1, 2], [2, 2]);
    await drawAlong(user, [1, 1], [1, 3], [2, 3], [2, 1], [1, 1]);
    await user.sees("Solved");
  },
  WITH_EVERY_INPUT,
);

scenario("pencil", "a second stroke makes a double bridge", async (user) => {
  await open(user, "hashi", [3, 2], { number: "2 . 2 . . ." });
  await user.press("Play");
  await user.stroke([1, 1], [1, 3]);
  await user.reads(".unseen", /bridge 1 left/);
  await user.stroke([1, 1], [1, 3]);
  await user.sees("Solved");
});

scenario("pencil", "walls make rectangles, and hints go on from them", async (user) => {
  await open(user, "shikaku", [3, 3], { number: "3 . . 2 . . . . 4" });
  await user.sees("Exactly one solution");
  await user.press("Play");
  await drawAlong(user, [2, 1], [2, 4]);
  await user.reads(".unseen", /wall left/);
  await playByHints(user);
});

scenario("pencil", "digits are played, and a hint lights what it rests on", async (user) => {
  await open(user, "sudoku", [4, 4], { digit: ". 2 3 4 3 4 1 2 2 1 4 3 4 3 2 ." });
  await user.sees("Exactly one solution");
  await user.press("Play");
  await user.press("Notes");
  await user.stroke([1, 1]);
  await user.press("3", "1", "2", "3");
  await user.reads(".unseen", /notes of digit 1 2/);
  await user.press("Digit", "2");
  await user.control("button", "Broken: no digit twice in a row");
  await user.keys("1", "ArrowRight", "1");
  await user.reads(".unseen", /given digit 2/);
  await user.press("Hint");
  await user.seesMarks(".suggested", 1);
  await user.seesMarks(":is(.grounds, .needed)");
  await user.press("Fill it in");
  await user.sees("Solved");
});

scenario("pencil", "rooms are painted, or parted by walls", async (user) => {
  await start(user, "Norinori", 4);
  await user.stroke([1, 1], [1, 4]);
  await seesLink(user, "norinori/4/4/000u00");
  await user.press("Room walls");
  await drawAlong(user, [2, 3], [4, 3]);
  await user.seesMarks(".loose-end", 1);
  await drawAlong(user, [4, 3], [5, 3]);
  await user.seesMarks(".loose-end", 0);
  await seesLink(user, "norinori/4/4/14gu00");
});

scenario("pencil", "own rules apply, and are saved with the moves", async (user) => {
  await open(user, "sudoku", [4, 4], { digit: ". . 3 4 3 4 1 2 . . 4 3 4 3 2 1" });
  await user.sees("More than one solution");
  await user.press("Rules");
  await user.set("My own rules", 'rule "a low corner" digt of cell(1, 1) = 1');
  await user.sees("The rules have a mistake");
  await user.press("Use digit");
  await user.sees("Exactly one solution");
  assert.equal(await user.value("Link"), "");
  await user.choose("Genre", "My own genre");
  await eventually(() => user.value("My own rules"), /puzzle "Sudoku".*a low corner/s);
  await user.sees("Exactly one solution");
  const [certificate] = gridproof("verify", await user.download("Certificate"));
  assert.match(certificate.statement, /exactly 1 solution.*a low corner/);

  await user.press("Play");
  await user.stroke([1, 2]);
  await user.keys("2");
  await user.settled();
  const [screen, path] = [await user.snapshot(), await user.save("Puzzle file (.rules)")];
  assert.equal(gridproof("puzzle", "check", path)[0].verdict, "unique");
  await user.arrive("model");
  await user.open(path);
  await user.sees("Your move");
  await user.stroke([1, 2]);
  await eventually(() => user.snapshot(), screen);
});

scenario(
  "pencil",
  "the saved form opens, and so does the same file after an edit",
  async (user) => {
    const path = "tests/studio/fixtures/saved-5/pencil.rules";
    await user.open(path);
    await user.sees("Your move");
    assert.equal(await user.value("Title"), "pencil");
    await user.seesMarks(".outline", 1);
    await user.stroke([1, 2]);
    await user.reads(".unseen", /digit 2/);
    await user.open(
      "edited.rules",
      readFileSync(path, "utf8").replace("given total\n  3", "given total\n  4"),
    );
    await user.seesNotice(/was changed after the studio saved it/);
    await user.press("Edit");
    await user.sees("No solution");
    await user.seesMarks(".outline", 1);
  },
);

scenario("pencil", "cages and thermometers are drawn by dragging", async (user) => {
  await open(user, "sudoku", [4, 4], { digit: ". . 3 4 3 4 1 2 . . 4 3 4 3 2 1" });
  await user.press("Rules");
  await user.tick("killer");
  await user.press("Cage");
  await user.stroke([1, 1], [2, 1]);
  await user.press("Total", "4");
  await user.sees("Exactly one solution");
  await user.tick("thermometers");
  await user.press("Thermo");
  await user.stroke([1, 2], [1, 1]);
  await user.seesMarks(".bulb", 1);
  await user.sees("No solution");
  await user.tick("killer");
  await user.sees("Exactly one solution");
  await user.set("Width", 6);
  await user.sees("Not a puzzle of this genre yet");
});
