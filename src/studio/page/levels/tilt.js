// The workbench for tilt levels.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Setup} from "../lib/canvas.js" */
/** @import {Cell, Cells} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
import { randomSeed } from "../lib/api.js";
import { Canvas, wayOf } from "../lib/canvas.js";
import {
  boardFile,
  built,
  cellsOf,
  get,
  includes,
  mapped,
  painted,
  same,
  sizeOf,
  where,
} from "../lib/cells.js";
import {
  button,
  choice,
  figure,
  iconButton,
  note,
  numberField,
  panel,
  sizeFields,
  naming,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { h } from "../lib/dom.js";
import { asComments, asNotes, read, rendering } from "../lib/files.js";
import { badge } from "../lib/marks.js";
import { tell } from "../lib/notices.js";
import { Stepper } from "../lib/stepper.js";
import { GENERATING, strip, verdict } from "../lib/verdict.js";
import { capitalised, counted } from "../lib/words.js";
import { lengthHeadline, modeSwitch } from "./modes.js";
import { NAMES, face, followed, levelPicture } from "./things.js";

/** @typedef {{cells: Cells, locked: Cell[], played: string[], title: string, comments: string[]}} Level */

const [MOST_SQUARES, FREE] = [128, "?"];

/** @type {(cell: Cell, size: Cell) => boolean} */
const isOnRim = ([row, column], [height, width]) => !(row % (height - 1) && column % (width - 1));

/** @type {(size: Cell, old: Cells) => Cells} A walled level with whatever of the old one suits its place. */
const walled = (size, old) =>
  built(size, (cell) => {
    const letter = get(old, cell);
    if (isOnRim(cell, size)) return "RY".includes(letter) ? letter : "#";
    return letter in NAMES && !isOnRim(cell, sizeOf(old)) ? letter : ".";
  });

/** @type {Level} */
const BLANK_LEVEL = { cells: walled([6, 6], []), locked: [], played: [], title: "", comments: [] };

const filesOf = (/** @type {Cells} */ cells) => ({ "work.txt": boardFile(cells) });
const hasSkiddy = (/** @type {Level} */ { cells }) =>
  where(cells, (x) => "ry".includes(x)).length > 0;

const desk = new Desk("tilt", BLANK_LEVEL, (level) =>
  hasSkiddy(level)
    ? { words: ["tilt", "solve", "work.txt", "--timeout=10"], files: filesOf(level.cells) }
    : "Place a red or a yellow piece, or generate a level.",
);
const [canvas, stepper] = [new Canvas(), new Stepper()];
const hand = { mode: desk.work.played.length ? "play" : "edit", tool: "#" };
const recipe = { red: 3, yellow: 0, ice: 0, crates: 0, pits: 1, stars: 4, least: 5 };

/** The tilts that are on show: the player's, or those of a perfect solution. */
function line() {
  const perfect = /** @type {string[] | undefined} */ (desk.live.result?.solutions?.[0]);
  return { play: desk.work.played, solution: perfect }[hand.mode] ?? [];
}

const replay = desk.follow((level) =>
  line().length && hasSkiddy(level)
    ? { words: ["tilt", "play", "work.txt", `--tilts=${line()}`], files: filesOf(level.cells) }
    : "",
);
/** @type {{cells?: Cells, tilts: string[], states: Cells[]}} It stays on show while the next tilt is worked out. */
let known = { tilts: [], states: [] };

function things() {
  const { cells } = desk.work;
  const states = /** @type {string[][] | undefined} */ (replay.result?.states);
  if (states) known = { cells, tilts: line(), states: states.slice(1).map(cellsOf) };
  const wanted = hand.mode === "solution" ? line().slice(0, stepper.of(cells.join())) : line();
  const parting = wanted.findIndex((tilt, at) => known.cells !== cells || tilt !== known.tilts[at]);
  return followed(cells, known.states.slice(0, parting < 0 ? wanted.length : parting), wanted);
}

/** @param {string} way */
function tiltTo(way) {
  const { played } = desk.work;
  if (!replay.result?.won) desk.edit({ played: [...played, way] });
}

/** @type {Setup["press"]} */
function edit(first, gesture, isOther) {
  const isLocking = !isOther && !includes(desk.work.locked, first);
  const apply = (/** @type {Cell} */ cell) => {
    const { cells, locked } = desk.work;
    const [others, isRim] = [locked.filter((x) => !same(x, cell)), isOnRim(cell, sizeOf(cells))];
    if (hand.tool === "lock")
      return desk.edit({ locked: isLocking ? [...others, cell] : others }, gesture);
    const letter = isOther ? (isRim ? "#" : ".") : hand.tool;
    if (letter === "#" || "RY".includes(letter) === isRim) {
      if (letter !== get(cells, cell))
        desk.edit({ cells: painted(cells, [cell], letter), played: [] }, gesture);
    } else if (same(cell, first))
      tell("The border holds only blocks and goals, and goals lie only there.");
  };
  apply(first);
  return apply;
}

function stage() {
  const { cells, locked } = desk.work;
  const now = things();
  /** @type {Setup} */
  const setup = {
    label: "Tilt level",
    size: sizeOf(cells),
    describe: (cell) => {
      const thing = now.find((x) => !x.isGone && same(x.cell, cell))?.kind;
      const ground = "ryic".includes(get(cells, cell)) ? "." : get(cells, cell);
      return NAMES[thing ?? ground] + (includes(locked, cell) ? ", locked" : "");
    },
    press(cell, gesture, isOther) {
      if (hand.mode === "edit") return edit(cell, gesture, isOther);
      let isUsed = hand.mode !== "play";
      return ([row, column]) => {
        if (!isUsed)
          tiltTo(
            row === cell[0] ? (column < cell[1] ? "left" : "right") : row < cell[0] ? "up" : "down",
          );
        isUsed = true;
      };
    },
    typed(key) {
      const way = hand.mode === "play" && wayOf({ key });
      if (way) tiltTo(way);
      return Boolean(way);
    },
  };
  const locks = hand.mode === "edit" && locked.map((cell) => badge("lock", cell));
  return canvas.view(setup, ...levelPicture(cells, now, hand.mode !== "edit"), locks);
}

function generate() {
  const { cells, locked } = desk.work;
  const drawing = mapped(cells, (letter, cell) => (includes(locked, cell) ? letter : FREE));
  const letters = { red: "r", yellow: "y", ice: "i", crates: "c", pits: "o" };
  const numbers = Object.entries(letters).map(([name, letter]) => {
    const drawn = where(drawing, (x) => x === letter).length;
    return `--${name}=${Math.max(drawn, recipe[/** @type {keyof typeof letters} */ (name)])}`;
  });
  const flags = [
    `--stars=${recipe.stars}`,
    `--moves=${recipe.least}..`,
    `--seed=${randomSeed()}`,
    "--timeout=60",
  ];
  const words = ["tilt", "generate", "--locked=work.txt", ...numbers, ...flags];
  desk.make(
    GENERATING,
    { words, files: filesOf(drawing) },
    ({ results: [{ board }] }) => board && { cells: cellsOf(board), played: [] },
  );
}

function playStrip() {
  const { played } = desk.work;
  const { won, max_combo, states } = replay.result ?? {};
  const restart = button("Start again", () => desk.edit({ played: [] }), { off: !played.length });
  const after = Array.isArray(states) ? states : [];
  // A tilt that changes nothing is no move.
  const made = counted(
    after.length
      ? after.filter((x, at) => at && `${x}` !== `${after[at - 1]}`).length
      : played.length,
    "move",
  );
  const { verdict, value = 0 } = desk.live.result ?? {};
  const best = verdict === "optimal" ? `A perfect solution has ${counted(value, "move")}.` : "";
  if (won)
    return strip(
      "good",
      `Solved in ${made}`,
      `${max_combo ? "Each colour left in one go." : "A colour left in parts."} ${best}`,
      restart,
    );
  return strip("plain", made, `Bring every round and pointed piece to its goal. ${best}`, restart);
}

function side() {
  const { cells } = desk.work;
  const resize = (/** @type {Cell} */ size) =>
    desk.edit({ cells: walled(size, cells), locked: [], played: [] });
  const { stars, states, lost_star } = desk.live.result ?? {};
  /** @type {(label: string, name: keyof typeof recipe, range: [number, number]) => Content} */
  const wish = (label, name, range) =>
    numberField(label, recipe[name], range, (x) => (recipe[name] = x));
  return [
    naming(desk),
    h(
      "div.figures",
      {},
      figure("Stars (unchecked)", stars === undefined ? "–" : `${stars} of 5`),
      figure("States", typeof states === "number" ? states.toLocaleString("en") : "–"),
    ),
    hand.mode === "edit" && [
      panel(
        "Generate the rest",
        note("The locked cells stay."),
        ...[
          wish("Red", "red", [2, 9]),
          wish("Yellow", "yellow", [0, 9]),
          wish("Ice", "ice", [0, 9]),
        ],
        ...[wish("Crates", "crates", [0, 9]), wish("Pits", "pits", [0, 9])],
        ...[wish("Least moves", "least", [1, 60]), wish("Least stars", "stars", [0, 5])],
        button("Generate", generate, { icon: "wand", class: "primary" }),
      ),
      panel(
        "Level",
        sizeFields(sizeOf(cells), (other) => [3, Math.floor(MOST_SQUARES / other)], resize),
      ),
    ],
    lost_star && panel("The next star", note(`${capitalised(lost_star)}.`)),
  ];
}

function tools() {
  const choose = (/** @type {string} */ x) => (hand.tool = x);
  const chip = (/** @type {string} */ letter) =>
    h("svg.chip", { viewBox: "0 0 40 40" }, face(letter));
  const ways = /** @type {const} */ (["left", "up", "down", "right"]);
  return [
    modeSwitch(hand.mode, (mode) => ((hand.mode = mode), desk.catchUp())),
    hand.mode === "edit" && [
      choice(
        "Object",
        Object.entries(NAMES).map(([x, name]) => [x, name, chip(x)]),
        hand.tool,
        choose,
        "tools swatches",
      ),
      choice("Tool", [tool("lock", "Lock", "lock")], hand.tool, choose),
    ],
    hand.mode === "play" &&
      h(
        "div.stepper",
        {},
        ways.map((way) => iconButton(way, `Tilt ${way}`, () => tiltTo(way))),
      ),
    hand.mode === "solution" && stepper.view(line().length),
  ];
}

function help() {
  if (hand.mode === "solution") return "Step through a perfect solution with the buttons above.";
  if (hand.mode === "play")
    return "Tilt with the buttons above, by dragging, or with the arrow keys on the level.";
  return `${NAMES[hand.tool] ?? "Lock"}: click or drag to place it. Keys: arrows move, Space places, Delete clears.`;
}

/** @type {Bench} */
export const tilt = {
  desk,
  examples: {
    "instances/tilt/two-colours.txt": "A level with two colours",
    "instances/tilt/sketch.txt": "A sketch to complete",
  },
  async open(source) {
    const { board = [], title = "", comments = [] } = await read(source, "tilt");
    const drawing = cellsOf(board);
    const isSketch = drawing.flat().includes(FREE);
    const locked = isSketch ? where(drawing, (x) => x !== FREE) : [];
    const cells = mapped(drawing, (x, cell) =>
      x !== FREE ? x : isOnRim(cell, sizeOf(drawing)) ? "#" : ".",
    );
    desk.edit({
      cells,
      locked,
      played: [],
      title,
      comments: asNotes(comments),
    });
  },
  clear: () => ((hand.mode = "edit"), desk.edit(BLANK_LEVEL)),
  saving() {
    const { cells, title, comments } = desk.work;
    // A level without its pieces is kept as a sketch, with the cells that are still free.
    const drawing = hasSkiddy(desk.work) ? cells : mapped(cells, (x) => (x === "." ? FREE : x));
    const question = rendering("tilt", title, boardFile(drawing, asComments(comments)));
    return { title: title || "level", question, formats: { txt: "Level file" } };
  },
  view: () => ({
    stage: stage(),
    tools: tools(),
    help: help(),
    verdict:
      hand.mode === "play"
        ? playStrip()
        : verdict(desk, (x) =>
            x.verdict === "none"
              ? "No perfect solution"
              : lengthHeadline(x).replace("Shortest", "Perfect"),
          ),
    side: side(),
  }),
};
