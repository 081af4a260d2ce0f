import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { WITH_EVERY_INPUT, scenario } from "../support/suite.js";

scenario(
  "board",
  "a model is opened, put right, run and saved",
  async (user) => {
    await user.open("small.toml", '# Pentominoes\r\nproblem = "shape count"\r\ncels = 5\r\n');
    await user.sees("The model has a fault");
    await user.reads(".verdict", /Line 3.*did you mean `cells`/);
    const model = (await user.value("Model")).replace("cels", "cells");
    await user.set("Model", model);
    await user.sees("Ready to run");
    await user.press("Run");
    await user.sees("Counted: 12");
    await eventually(() => user.page.$eval(".results img", (image) => image.naturalWidth > 100));
    assert.equal(gridproof("verify", await user.download("Certificate"))[0].count, 12);
    const path = await user.save("Model file (.toml)");
    assert.deepEqual([readFileSync(path, "utf8"), gridproof("run", path)[0].count], [model, 12]);
  },
  WITH_EVERY_INPUT,
);

scenario("model", "a file that a model names is added, and its result worked on", async (user) => {
  await user.set("Model", 'problem = "layout find"\nboard = "boards/mine.txt"\n');
  await user.reads(".verdict", /mine\.txt: the file did not come.*Add it under Files/);
  await user.open("mine.txt", readFileSync("instances/boards/diamond.txt"), "#named-files");
  await user.sees("Ready to run");
  const path = await user.save("Model file (.toml)");
  await user.press("Remove mine.txt");
  await user.sees("The model has a fault");
  await user.open(path);
  await user.sees("Ready to run");
  await user.press("Run", "Open in its workbench");
  await user.seesNotice(/was read as a board/);
  await user.sees("Balanced");
});

scenario(
  "model",
  "every built-in model is offered, and can be read",
  async (user) => {
    const names = readdirSync("models").filter((name) => name.endsWith(".toml"));
    const offered = new Set();
    for (let at = 0; at < names.length; at++) {
      await user.set("Name of the file", "");
      await user.press("New");
      await user.press((await user.texts(".starts button"))[at + 1]);
      offered.add(`${await eventually(() => user.value("Name of the file"))}.toml`);
      await user.sees("Ready to run");
    }
    assert.deepEqual(offered, new Set(names));

    await user.press("New");
    const puzzles = (await user.texts(".starts button")).slice(names.length + 1);
    await user.press("Close");
    for (const puzzle of puzzles) {
      await user.set("Name of the file", "");
      await user.press("New", puzzle);
      await eventually(() => user.value("Name of the file"));
      await user.control("button", "Solve");
      await user.sees("Ready to run");
    }
  },
  { inputs: ["keyboard"] },
);
