// Save then open gives back what was on screen, after random edits. SEED gives other edits.

import assert from "node:assert/strict";
import { RandomEdits } from "../support/edits.js";
import { gridproof } from "../support/program.js";
import { eventually } from "../support/screen.js";
import { scenario } from "../support/suite.js";

const trimmed = (rows) => {
  const used = rows.filter((row) => /[^.]/.test(row));
  const first = Math.min(...used.map((row) => row.search(/[^.]/)));
  return used.map((row) => row.slice(first).replace(/\.+$/, ""));
};
const named = (cells, legend = {}) =>
  trimmed(cells.map((line) => [...line].join(""))).map((row) =>
    [...row].map((symbol) => (legend[symbol] ?? symbol).normalize("NFKC")),
  );
const joined = (cells) => cells.map((line) => line.join(""));
const has = (cells, pattern) => pattern.test(cells.flat().join(""));

/** For each workbench: its formats, when its work is finished, and what a reader must agree on. */
const BENCHES = {
  board: {
    formats: ["Board file (.txt)", "Spreadsheet (.csv)"],
    isFinished: ({ cells }) => has(cells, /[^.]/),
    compared: (work, { board, legend, lattice = "square" }) => [
      [named(work.cells, work.legend), work.lattice],
      [named(board, legend), lattice],
    ],
  },
  domino: {
    formats: ["Puzzle file (.txt)", "Spreadsheet (.csv)"],
    isFinished: ({ cells, hand }) =>
      has(cells, /[^.]/) &&
      hand.every((tile) => [tile[0], tile[2]].every((half) => cells.flat().includes(half))),
    compared: (work, read) => [
      [named(work.cells, work.legend), work.hand.length || read.hand.length, work.lattice],
      [named(read.board, read.legend), read.hand.length, read.lattice ?? "square"],
    ],
  },
  nonogram: {
    formats: ["Nonogram file (.non)", "webpbn (.xml)"],
    isFinished: () => true,
    compared: (work, read) => [
      work.picture.map((line) => line.map((ink) => work.inks[ink])),
      read.picture.map((row) => [...row].map((ink) => read.colours[ink])),
    ],
  },
  pencil: { formats: ["Puzzle file (.rules)"], isFinished: () => false },
  slide: {
    formats: ["Level file (.txt)"],
    isFinished: ({ cells }) => has(cells, /A/),
    compared: ({ cells, goal, rails, metric }, read) => [
      [joined(cells), goal.map((at) => at + 1), rails, metric],
      [read.board, read.goal, read.rails, read.metric],
    ],
  },
  tilt: {
    formats: ["Level file (.txt)"],
    isFinished: ({ cells }) => has(cells, /[ry]/),
    compared: (work, read) => [joined(work.cells), read.board],
  },
  hoki: {
    formats: ["Board and shots (.txt)"],
    isFinished: (_, { mode }) => mode === "play",
    compared: (work, read) => [
      [work.board, work.queue, work.shots],
      [read.board, read.queue, read.shots],
    ],
  },
  model: { formats: ["Model file (.toml)"], isFinished: () => false },
};

/**
 * This runs in the page. A search may end either way at its time limit, so none is asked, and
 * the screen depends on the document alone.
 */
function askNoSearches() {
  const { fetch } = window;
  window.fetch = async (address, options) => {
    const command = JSON.parse(options?.body ?? "{}")
      .words?.slice(0, 2)
      .join(" ");
    const isSearch =
      command &&
      !/^(render|hoki aim|tilt play|nonogram hint|puzzle genres|--puzzle --places)/.test(command);
    return isSearch ? new Response('{"error": "not asked"}\n') : fetch(address, options);
  };
}

/** This runs in the page, which stores its work when it is left. */
function stored(bench) {
  dispatchEvent(new Event("pagehide"));
  return JSON.parse(localStorage.getItem(`gridproof/1/${bench}`));
}

async function checkHistory(user, bench, start, screen) {
  let steps = 0;
  for (; await user.count('[title=Undo][aria-disabled="false"]'); steps++)
    await user.keys("Control+z");
  assert.deepEqual((await user.page.evaluate(stored, bench)).work, start);
  await user.keys(...Array(steps).fill("Control+y"));
  await eventually(() => user.snapshot(), screen);
}

async function checkOpening(user, bench, path, screen) {
  await user.arrive(bench === "model" ? "tilt" : "model");
  await user.open(path);
  await eventually(() => user.snapshot(), screen);
}

for (const [bench, { formats, isFinished, compared }] of Object.entries(BENCHES)) {
  scenario(
    bench,
    "after random edits, a reload, undo and a saved file lose nothing",
    async (user) => {
      const seed = Number(process.env.SEED ?? 1);
      const edits = new RandomEdits(user, 7919 * seed + 104729 * (bench + user.input).length);
      await user.onEveryLoad(askNoSearches);
      await user.reload();
      const start = (await user.page.evaluate(stored, bench)).work;
      // One browser ends in play, and the other with work that began on a blank page.
      const endsInPlay = (seed + bench.length + Number(user.browser === "firefox")) % 2 === 0;
      if (!endsInPlay && bench !== "hoki") await user.press("New", "A blank page");
      await edits.design();
      if (endsInPlay) await edits.play();

      const [screen, paths] = [await user.snapshot(), []];
      for (const format of formats) paths.push(await user.save(format));
      await checkHistory(user, bench, start, screen);
      await user.reload();
      assert.deepEqual(await user.snapshot(), screen);

      const { work, settings } = await user.page.evaluate(stored, bench);
      for (const path of paths) {
        await checkOpening(user, bench, path, screen);
        assert.deepEqual((await user.page.evaluate(stored, bench)).work, work);
        if (!isFinished(work, settings)) continue;
        assert.deepEqual(...compared(work, gridproof("render", `--kind=${bench}`, path)[0]));
      }
    },
  );
}
