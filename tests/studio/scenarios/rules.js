// A designer's own rules, on a board, in the domino generator and as a puzzle of their own.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { WITH_EVERY_INPUT, scenario } from "../support/suite.js";

const OWN = "My own rules";
const FIXTURES = "tests/studio/fixtures/saved-4";
/** It has 12 cells and 12 pairs, so each domino of 3 symbols can have 2 places. */
const RING = "####\n#..#\n#..#\n####\n";
const MARKUP = "<img src=x onerror=alert(1)>";

const names = (user) => user.texts(".legend span");
const seesNames = (user, wanted) => eventually(() => names(user), wanted);

async function openRing(user) {
  await user.open("ring.txt", RING);
  await user.seesFigure("Pairs", "12 / 12");
  await user.sees("It can be filled");
  await user.press("Rules");
}

scenario(
  "board",
  "a ticked rule lights up where it is broken, and Fill obeys it",
  async (user) => {
    await user.sees("Balanced");
    await user.press("Rules");
    await user.tick("doubles-apart");
    await user.sees("It breaks 1 rule");
    const path = await user.save("Board file (.txt)");
    const [{ broken }] = gridproof("layout", "check", path, "--rule=doubles-apart");
    await user.seesMarks(".breaks", broken[0].cells.length);
    await user.press("Broken: doubles stay apart");
    await user.seesMarks(".dim", 13 * 13 - broken[0].cells.length);

    await user.press("Fill");
    await user.sees("Balanced");
    await user.settled();
    assert.deepEqual([await names(user), await user.count(".breaks, .dim")], [[], 0]);
    const rules = await user.save("The rules alone (.rules)");
    const filled = await user.save("Board file (.txt)");
    const [{ verdict, statement }] = gridproof("layout", "check", filled, `--rule=${rules}`);
    assert.deepEqual([verdict, statement.includes("doubles stay apart")], ["valid", true]);
  },
  WITH_EVERY_INPUT,
);

scenario(
  "board",
  "a typed rule shows its mistakes and warnings in place, and stays text",
  async (user) => {
    await user.press("Rules", "View doubles-apart");
    await user.reads("dialog .listing", /at most 1 neighbour/);
    await user.press("Copy to my own rules");
    await seesNames(user, ["doubles stay apart"]);

    await user.set(OWN, `\nrule "🙂 ${MARKUP}" every cell has 4 neighbors`);
    await user.sees("The rules have a mistake");
    await user.reads(".findings p", /^Line 2: .*did you mean `neighbours`\?$/);
    assert.equal(await user.text(".editor li:nth-child(2) mark"), "neighbors");
    await user.press("Use neighbours");
    await seesNames(user, [`🙂 ${MARKUP}`]);
    assert.equal(await user.count("main img, .findings li, mark"), 0);

    await user.set(OWN, 'rule "vast"\n  every 20x20 window has 400 cells');
    await user.reads(".findings p", /^Warning, line 1: the rule "vast" applies to no cell/);
    await user.sees("Balanced");
  },
  WITH_EVERY_INPUT,
);

scenario("board", "counts, measures, clashes and repairs are under the rules", async (user) => {
  await openRing(user);
  await user.tick("no-three-in-line");
  await user.settled();
  await user.press("Count");
  const path = await user.save("Board file (.txt)");
  const countOf = (...flags) => gridproof("layout", "count", path, ...flags)[0].count;
  const count = countOf("--rule=no-three-in-line");
  assert.notEqual(count, countOf());
  await user.sees(`${count} layouts`);

  const measure = "count of cells with 2 neighbours with the same symbol";
  await user.choose("Aim for", "The most");
  await user.set("Measure", "count of outter cells");
  await user.reads(".findings p", /^In the measure: .*did you mean `outer`/);
  await user.set("Measure", measure);
  await user.press("Fill");
  // Each symbol can have one run of three, round a corner.
  await user.sees("The best there is: 3");
  await user.reads(".rules", /On this board it is 3\./);
  assert.equal(gridproof("verify", await user.download("Certificate"))[0].value, 3);

  await user.tick("doubles-apart");
  await user.sees("It breaks 1 rule");
  await user.press("Repair");
  await user.sees(/^Repaired by changing/);
  await user.settled();
  await user.seesMarks(".breaks", 0);

  await user.press("Clear unlocked");
  await user.set(OWN, 'rule "triples"\n  some cell has 2 neighbours with the same symbol');
  await user.sees("Impossible");
  await seesNames(user, ["doubles stay apart", "triples"]);
});

scenario("board", "the gallery and Design obey the rules", async (user) => {
  await openRing(user);
  await user.set(OWN, 'rule "a ring"\n  every cell has 2 neighbours');
  await user.settled();
  await user.press("Gallery");
  await user.reads("dialog .note", /a ring/);
  await user.press(/^Shape 1,/);
  await user.sees("It can be filled");

  await user.tick("doubles-apart");
  await user.settled();
  await user.press("Gallery");
  await user.reads("dialog", /comes with a layout/);
  await user.press(/^Shape 1,/);
  await user.sees("Balanced");

  // The canvas has margins, which a design has not.
  await user.set(OWN, 'rule "small"\n  width = 4 and height = 4');
  await user.sees("It breaks 1 rule");
  await user.choose("Symmetry brush", "Full");
  await user.settled();
  await user.press("Design");
  await user.sees("Balanced");
  await user.reads(".verdict", /doubles stay apart.*small/);
});

scenario("domino", "the generator obeys the rules", async (user) => {
  await user.open(
    "mine.rules",
    'rule "no doubles"\n  no cell has a neighbour with the same symbol\n',
  );
  await seesNames(user, ["no doubles"]);
  await user.seesMarks(".breaks");
  await user.set("Tiles", 6);
  await user.press("Generate");
  await user.seesFigure("Tiles", "6");
  await user.sees("Exactly one solution");
  await user.settled();
  assert.deepEqual(await names(user), []);
});

scenario("board", "rules outlast undo, a reload and a saved file", async (user) => {
  await user.press("Rules");
  await user.tick("spread");
  await user.set(OWN, 'rule "mine"\n  some cell has 5 neighbours');
  await user.choose("Aim for", "The least");
  await user.set("Measure", "count of outer cells");
  await user.settled();
  const screen = await user.snapshot();
  const path = await user.save("Spreadsheet (.csv)");
  assert.match(readFileSync(path, "utf8"), /^\/\/ studio: version 4 board /m);

  await user.reload();
  await eventually(() => user.snapshot(), screen);
  await user.keys(...Array(4).fill("Control+z"));
  await user.sees("Balanced");
  assert.deepEqual([await user.value(OWN), await user.count(".ticks :checked")], ["", 0]);
  assert.match(readFileSync(await user.save("Board file (.txt)"), "utf8"), /studio: version 2 /);

  await user.arrive("tilt");
  await user.open(path);
  await eventually(() => user.snapshot(), screen);
});

scenario("tilt", "the files in saved-4 open with their rules", async (user) => {
  for (const file of readdirSync(FIXTURES)) {
    const [bench] = file.split(".");
    await user.open(`${FIXTURES}/${file}`);
    await eventually(() => user.page.evaluate(() => location.hash), `#${bench}`);
    await eventually(() => user.value(bench === "model" ? "Puzzle" : OWN), /rule "kept"/);
    if (bench !== "model") await user.reads(".ticks label:has(:checked)", "doubles-apart");
    if (bench !== "domino") assert.equal(await user.value("Measure"), "count of outer cells");
  }
});

scenario(
  "board",
  "a rule file that states a problem is put right, solved, counted and proved",
  async (user) => {
    const rule = `rule "${MARKUP}"\n  every line has exactly 1 shadded cell\n`;
    await user.open("rooks.rules", `puzzle "Rooks"\nboard 4x4\nunknown shaded\n${rule}`);
    await user.reads(".editor li:nth-child(5) mark", "shadded");
    await user.press("Use shaded");
    await user.sees("Ready to run");
    await user.press("Solve");
    await user.sees("Found");
    await eventually(() => user.page.$eval(".results img", (image) => image.naturalWidth > 50));
    await user.press("Check");
    await user.sees("Multiple");
    await user.press("Count");
    await user.sees("Counted: 24");
    await user.tick("Up to symmetry");
    await user.press("Count");
    await user.sees("Counted: 7");

    const [text, path] = [await user.value("Puzzle"), await user.save("Rule file (.rules)")];
    assert.equal(readFileSync(path, "utf8"), text);
    await user.open(await user.download("Certificate"));
    await user.sees("Accepted");
    assert.equal(await user.text(".proof .listing li"), text.trimEnd());
    assert.equal(await user.count(".proof img"), 1);
  },
  WITH_EVERY_INPUT,
);
