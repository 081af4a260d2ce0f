// The workbench for sliding blocks.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Drag, Setup} from "../lib/canvas.js" */
/** @import {Cell} from "../lib/cells.js" */
/** @import {Piece} from "./tray.js" */
import { randomSeed } from "../lib/api.js";
import { Canvas, wayOf } from "../lib/canvas.js";
import {
  GAP,
  WAYS,
  built,
  cellOf,
  get,
  mapped,
  minus,
  painted,
  plus,
  same,
  sizeOf,
  symbolsOf,
} from "../lib/cells.js";
import {
  button,
  checkbox,
  choice,
  figure,
  menu,
  note,
  numberField,
  panel,
  sizeFields,
  naming,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { h } from "../lib/dom.js";
import { asComments, read, rendering } from "../lib/files.js";
import { Stepper } from "../lib/stepper.js";
import { GENERATING, strip, verdict } from "../lib/verdict.js";
import { counted } from "../lib/words.js";
import { lengthHeadline, modeSwitch } from "./modes.js";
import {
  BLANK_TRAY,
  PIECE_NAMES,
  TARGET,
  WALL,
  canStep,
  fileOf,
  movesMade,
  pieceAt,
  piecesOf,
  trayOf,
  trayPicture,
} from "./tray.js";

const MOST_SQUARES = 128;

const desk = new Desk("slide", BLANK_TRAY, (tray) =>
  symbolsOf(tray.cells).includes(TARGET)
    ? { words: ["slide", "solve", "work.txt", "--timeout=10"], files: { "work.txt": fileOf(tray) } }
    : "Draw the target piece.",
);
const [canvas, stepper] = [new Canvas(), new Stepper()];
/** `held` is the piece that the arrow keys move. */
const hand = { mode: desk.work.played.length ? "play" : "edit", tool: "piece", held: "" };
const recipe = { preset: "classic", empty: 3, least: 15 };

const solution = () =>
  (desk.live.result?.moves ?? []).map(({ piece, to }) => ({ piece, to: cellOf(to) }));

/** @type {Setup["press"]} */
function edit(first, gesture, isOther) {
  const { cells, locked } = desk.work;
  const under = get(cells, first);
  const change = (/** @type {(value: string, cell: Cell) => string} */ valueOf) => {
    const changed = mapped(desk.work.cells, valueOf);
    const kept = desk.work.locked.filter((name) => symbolsOf(changed).includes(name));
    if (changed.join() !== desk.work.cells.join())
      desk.edit({ cells: changed, locked: kept, played: [] }, gesture);
  };
  /** @type {(cell: Cell) => void} */
  let apply;
  if (hand.tool === "erase" || isOther) {
    apply = (cell) => {
      const name = get(desk.work.cells, cell);
      change((x, other) => ((name === WALL ? same(cell, other) : x === name) ? GAP : x));
    };
  } else if (hand.tool === "goal")
    apply = (goal) => desk.edit({ goal: fitting(goal), played: [] }, gesture);
  else if (hand.tool === "lock") {
    if (![GAP, WALL, TARGET].includes(under))
      desk.edit({
        locked: locked.includes(under) ? locked.filter((x) => x !== under) : [...locked, under],
      });
    return;
  } else {
    // A stroke from an empty cell makes a new piece, and one from a piece makes that larger.
    const fresh =
      hand.tool === "wall"
        ? WALL
        : hand.tool === "target"
          ? TARGET
          : PIECE_NAMES.find((x) => !symbolsOf(cells).includes(x));
    const name = hand.tool === "piece" && under !== GAP && under !== WALL ? under : (fresh ?? GAP);
    if (hand.tool === "target" && under === GAP) change((x) => (x === TARGET ? GAP : x));
    apply = (cell) => {
      const now = desk.work.cells;
      const isJoined = Object.values(WAYS).some((way) => get(now, plus(cell, way)) === name);
      if (get(now, cell) === GAP && (same(cell, first) || isJoined || name === WALL)) {
        desk.edit({ cells: painted(now, [cell], name), played: [] }, gesture);
        desk.edit({ goal: fitting(desk.work.goal) }, gesture);
      }
    };
  }
  apply(first);
  return apply;
}

/** @type {(goal: Cell, tray?: import("./tray.js").Tray) => Cell} The nearest goal that keeps the target in the tray. */
function fitting(goal, tray = desk.work) {
  const last = minus(
    sizeOf(tray.cells),
    piecesOf(tray).find((x) => x.name === TARGET)?.size ?? [1, 1],
  );
  return [Math.min(goal[0], last[0]), Math.min(goal[1], last[1])];
}

/** @type {(name: string, way: Cell, gesture?: object) => boolean} */
function step(name, way, gesture) {
  const pieces = piecesOf(desk.work, desk.work.played);
  const piece = pieces.find((x) => x.name === name);
  if (!piece || !canStep(desk.work, pieces, piece, way)) return false;
  desk.edit(
    { played: [...desk.work.played, { piece: name, to: plus(piece.corner, way) }] },
    gesture,
  );
  return true;
}

/** @type {(piece: Piece, first: Cell, gesture: object) => Drag} The piece follows as far as it can. */
function dragging({ name }, first, gesture) {
  let grip = first;
  return (cell) => {
    for (let isMoving = true; isMoving;) {
      const [down, right] = minus(cell, grip).map(Math.sign);
      const ways = /** @type {Cell[]} */ ([
        [down, 0],
        [0, right],
      ]).filter((way) => !same(way, [0, 0]));
      const way = ways.find((way) => step(name, way, gesture));
      [grip, isMoving] = way ? [plus(grip, way), true] : [grip, false];
      if (way) hand.held = "";
    }
  };
}

function stage() {
  const tray = desk.work;
  const shown = solution().slice(0, stepper.of(fileOf(tray)));
  const pieces = piecesOf(tray, { play: tray.played, solution: shown }[hand.mode]);
  /** @type {Setup} */
  const setup = {
    label: "Sliding level",
    size: sizeOf(tray.cells),
    describe(cell) {
      const name = pieceAt(pieces, cell)?.name;
      if (name) return `piece ${name}${name === hand.held ? ", held" : ""}`;
      return get(tray.cells, cell) === WALL ? "a wall" : "empty";
    },
    press(cell, gesture, isOther) {
      if (hand.mode === "edit") return edit(cell, gesture, isOther);
      const piece = hand.mode === "play" ? pieceAt(pieces, cell) : undefined;
      hand.held = piece && piece.name !== hand.held ? piece.name : "";
      return piece && dragging(piece, cell, gesture);
    },
    typed(key) {
      const way = WAYS[wayOf({ key })];
      if (hand.mode !== "play" || !hand.held || !way) return false;
      if (step(hand.held, way)) canvas.cursor = plus(canvas.cursor, way);
      return true;
    },
  };
  const held =
    hand.mode === "play" ? hand.held : hand.mode === "solution" ? shown.at(-1)?.piece : "";
  return canvas.view(
    setup,
    ...trayPicture(tray, pieces, { held, showsLocks: hand.mode === "edit" }),
  );
}

function generate() {
  const tray = desk.work;
  const cells = mapped(tray.cells, (x) => ([TARGET, WALL, ...tray.locked].includes(x) ? x : GAP));
  const flags = [
    `--preset=${recipe.preset}`,
    `--empty=${recipe.empty}`,
    "--walls=0",
    `--moves=${recipe.least}..`,
  ];
  const words = [
    "slide",
    "generate",
    "--locked=work.txt",
    ...flags,
    `--seed=${randomSeed()}`,
    "--timeout=60",
  ];
  desk.make(
    GENERATING,
    { words, files: { "work.txt": fileOf({ ...tray, cells }) } },
    ({ results: [result] }) => {
      if (!result.board) return;
      const made = trayOf(result).cells;
      const locked = piecesOf(tray).filter((x) => tray.locked.includes(x.name));
      return {
        cells: made,
        played: [],
        locked: locked.map((x) => get(made, plus(x.corner, x.shape[0]))),
      };
    },
  );
}

function playStrip() {
  const tray = desk.work;
  const { verdict, value } = desk.live.result ?? {};
  const target = piecesOf(tray, tray.played).find((piece) => piece.name === TARGET);
  const best =
    verdict === "optimal" ? `The shortest solution has ${counted(value ?? 0, "move")}.` : "";
  const restart = button("Start again", () => desk.edit({ played: [] }), {
    off: !tray.played.length,
  });
  const made = counted(movesMade(tray), "move");
  if (target && same(target.corner, tray.goal))
    return strip("good", `Solved in ${made}`, best, restart);
  return strip("plain", made, `Bring piece A to the flag. ${best}`, restart);
}

function side() {
  const tray = desk.work;
  const resize = (/** @type {Cell} */ size) => {
    const cells = built(size, (cell) => get(tray.cells, cell));
    desk.edit({ cells, goal: fitting(tray.goal, { ...tray, cells }), played: [] });
  };
  const presets = {
    classic: "Squares and bars",
    corners: "Bars and corners",
    jumble: "Many shapes",
  };
  const metrics = { path: "By any route", slide: "In a straight line", step: "One cell" };
  const idle = desk.live.result?.idle;
  return [
    naming(desk),
    h(
      "div.figures",
      {},
      figure("Pieces", piecesOf(tray).length),
      figure("Never moved", idle ? idle.length : "–"),
    ),
    hand.mode === "edit" && [
      panel(
        "Generate the rest",
        note("The target, the walls and the locked pieces stay."),
        menu("Pieces", presets, recipe.preset, (x) => (recipe.preset = x)),
        numberField("Empty cells", recipe.empty, [1, 60], (x) => (recipe.empty = x)),
        numberField("Least moves", recipe.least, [1, 200], (x) => (recipe.least = x)),
        button("Generate", generate, { icon: "wand", class: "primary" }),
      ),
      panel(
        "Tray",
        sizeFields(sizeOf(tray.cells), (other) => [2, Math.floor(MOST_SQUARES / other)], resize),
        menu("A move goes", metrics, tray.metric, (metric) => desk.edit({ metric })),
        checkbox("Pieces move only lengthwise", tray.rails, (rails) =>
          desk.edit({ rails, played: [] }),
        ),
      ),
    ],
  ];
}

/** @type {Record<string, string>} */
const HELP = {
  edit: "Drag over empty cells to draw a piece. Keys: arrows move, Space uses the tool, Shift drags, Delete erases.",
  play: "Drag a piece to slide it. Keys: Space takes hold of a piece or lets it go, and arrows slide it.",
  solution: "Step through a shortest solution with the buttons above.",
};

/** @type {Bench} */
export const slide = {
  desk,
  examples: {
    "instances/slide/klotski.txt": "Klotski",
    "instances/slide/rush-hour.txt": "Two hard Rush Hour boards",
  },
  open: async (source) => desk.edit(trayOf(await read(source, "slide"))),
  clear: () => ((hand.mode = "edit"), desk.edit(BLANK_TRAY)),
  saving() {
    const { title, comments } = desk.work;
    const question = rendering("slide", title, fileOf(desk.work, asComments(comments)));
    return { title: title || "level", question, formats: { txt: "Level file" } };
  },
  view() {
    const tools = [
      tool("piece", "Piece", "cells"),
      tool("target", "Target", "star"),
      tool("wall", "Wall", "wall"),
      tool("goal", "Goal", "flag"),
      tool("lock", "Lock", "lock"),
      tool("erase", "Erase", "eraser"),
    ];
    return {
      stage: stage(),
      tools: [
        modeSwitch(hand.mode, (mode) => (hand.mode = mode)),
        hand.mode === "edit" && choice("Tool", tools, hand.tool, (x) => (hand.tool = x)),
        hand.mode === "solution" && stepper.view(solution().length),
      ],
      help: HELP[hand.mode],
      verdict: hand.mode === "play" ? playStrip() : verdict(desk, lengthHeadline),
      side: side(),
    };
  },
};
