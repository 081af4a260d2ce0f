// The workbench for Hoki: shoot pieces by hand, or watch shots that win.

/** @import {HokiPiece, Result} from "../lib/api.js" */
/** @import {Bench} from "../lib/bench.js" */
import { randomSeed } from "../lib/api.js";
import { pointUnder } from "../lib/canvas.js";
import {
  button,
  choice,
  figure,
  iconButton,
  note,
  numberField,
  panel,
  titleField,
  tool,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { h, redraw } from "../lib/dom.js";
import { read, rendering } from "../lib/files.js";
import { icon } from "../lib/icons.js";
import { Stepper } from "../lib/stepper.js";
import { GENERATING, strip, verdict } from "../lib/verdict.js";
import { capitalised, counted } from "../lib/words.js";
import { REACH, hexagon, laneAt, piecePicture, preview, triangles } from "./hexagon.js";

/** @typedef {{board: string[], landmarks: number, queue: string, shots: string[], title: string}} Game */

const DIRECTIONS = ["right", "down-right", "down-left", "left", "up-left", "up-right"];
const OUTCOMES = {
  lands: "It lands here.",
  fills: "It fills an outline.",
  wasted: "It crosses the board, and is wasted.",
  loses: "It would lose the game.",
};

/** @type {(game: Game, shots: string[]) => Record<string, string>} */
const filesOf = ({ board, landmarks, queue }, shots) => ({
  "work.txt": [`// landmarks: ${landmarks}`, `// queue: ${queue}`, ...board, ...shots, ""].join(
    "\n",
  ),
});

const hand = { mode: "play", direction: 0, lane: 9, turn: 0 };
const recipe = { outlines: 5, landmarks: 3 };
const stepper = new Stepper(() => desk.catchUp());

/** @type {Desk<Game>} */
const desk = new Desk(
  "hoki",
  {
    board: /** @type {string[]} */ ([]),
    landmarks: 3,
    queue: "1",
    shots: /** @type {string[]} */ ([]),
    title: "",
  },
  (game) => {
    if (!game.board.length) return "";
    if (hand.mode === "watch")
      return { words: ["hoki", "solve", "work.txt", "--timeout=60"], files: filesOf(game, []) };
    return game.shots.length
      ? { words: ["hoki", "play", "work.txt"], files: filesOf(game, game.shots) }
      : "";
  },
);

const winning = () => (hand.mode === "watch" && desk.live.result?.shots) || [];
const shown = () =>
  hand.mode === "watch" ? winning().slice(0, stepper.of(winning().join())) : desk.work.shots;
const position = desk.follow((game) =>
  game.board.length ? { words: ["hoki", "aim", "work.txt"], files: filesOf(game, shown()) } : "",
);
/** @type {{board?: string[], result: Result}} The tiles stay on show while the next shot is worked out. */
let latest = { result: {} };

function aim() {
  const { direction, lane, turn } = hand;
  const aims = (hand.mode === "play" && position.result?.aims) || [];
  return aims.find(
    (x) => x.direction === DIRECTIONS[direction] && x.lane === lane && x.turn === turn,
  );
}

/** @param {string | undefined} shot */
function play(shot) {
  if (shot && aim()) desk.edit({ shots: [...desk.work.shots, shot] });
}

/** @type {(lane: number) => void} */
const setLane = (lane) => void (hand.lane = Math.max(-2, Math.min(14, lane)));
/** @type {(sixths: number) => void} */
const turnBy = (sixths) => void (hand.turn = (hand.turn + sixths + 6) % 6);
/** @type {(sixths: number) => void} */
const swingBy = (sixths) => void (hand.direction = (hand.direction + sixths + 6) % 6);

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowUp: () => setLane(hand.lane - 1),
    ArrowDown: () => setLane(hand.lane + 1),
    ArrowLeft: () => swingBy(-1),
    ArrowRight: () => swingBy(1),
    r: () => turnBy(1),
    R: () => turnBy(-1),
    s: () => play("swap"),
    " ": () => play(aim()?.shot),
    Enter: () => play(aim()?.shot),
  };
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  keys[event.key]();
  redraw();
}

function stage() {
  const { board } = desk.work;
  if (position.result) latest = { board, result: position.result };
  const { tiles = [], landed = [] } = latest.board === board ? latest.result : {};
  const shot = aim();
  const point = (/** @type {PointerEvent} */ event) => {
    const old = hand.lane;
    setLane(laneAt(pointUnder(event), hand.direction));
    if (hand.lane !== old) redraw();
    return hand.lane === old;
  };
  const props = {
    viewBox: `${-REACH - 10} ${-REACH} ${2 * REACH + 20} ${2 * REACH}`,
    ...{ tabindex: 0, role: "application", "aria-label": "Hoki board", "aria-describedby": "help" },
    onkeydown,
    onpointermove: point,
    // A finger cannot hover, so its first touch of a lane only aims.
    onpointerdown: (/** @type {PointerEvent} */ event) =>
      point(event) && event.button === 0 && play(aim()?.shot),
    oncontextmenu: (/** @type {Event} */ event) => (event.preventDefault(), turnBy(1), redraw()),
  };
  return h(
    "div.canvas",
    {},
    h(
      "svg.hoki",
      props,
      hexagon(board, tiles),
      triangles("landed", landed),
      shot && preview(shot, hand.direction),
    ),
  );
}

function playStrip() {
  const { shots } = desk.work;
  const restart = button("Start again", () => desk.edit({ shots: [] }), { off: !shots.length });
  const { aims, unfilled = 0 } = position.result ?? {};
  if (aims?.length === 0) return verdict(desk, headlineOf, restart);
  const shot = aim();
  return strip(
    shot?.outcome === "loses" ? "bad" : shot?.outcome === "fills" ? "good" : "plain",
    shot ? OUTCOMES[shot.outcome].slice(0, -1) : "Aiming…",
    shot ? `${capitalised(shot.shot)}. ${counted(unfilled, "outline")} to fill.` : position.note,
    restart,
    button("Shoot", () => play(aim()?.shot), { class: "primary", off: !shot }),
  );
}

/** @param {Result} result */
function headlineOf({ verdict, score_decimal = 0 }) {
  const score = Math.round(score_decimal).toLocaleString("en");
  if (verdict === "invalid") return "Lost";
  return verdict === "valid"
    ? `Won, with ${score} points`
    : `These shots win, with ${score} points`;
}

function setUp() {
  const words = [
    "hoki",
    "setup",
    `--outlines=${recipe.outlines}`,
    `--landmarks=${recipe.landmarks}`,
    `--seed=${randomSeed()}`,
  ];
  hand.mode = "play";
  desk.make(
    GENERATING,
    { words },
    ({ results: [{ board, landmarks }] }) => board && { board, landmarks, shots: [] },
  );
}

function side() {
  const { current, next, stored, unfilled } = position.result ?? latest.result;
  /** @type {(label: string, piece: HokiPiece | null | undefined, sixths?: number) => import("../lib/dom.js").Tag} */
  const slot = (label, piece, sixths = 0) =>
    h(
      "div.slot",
      {},
      h("span", {}, label),
      piece ? piecePicture(piece, sixths) : h("svg.hoki"),
      h("small", {}, piece?.name ?? "empty"),
    );
  const turn = hand.mode === "play" ? hand.direction + hand.turn : 0;
  return [
    titleField(desk.work.title, (title) => desk.edit({ title }, "title")),
    h(
      "div.figures",
      {},
      figure("Outlines to fill", unfilled ?? "–"),
      figure("Shots", shown().length),
    ),
    panel(
      "Pieces",
      h("div.slots", {}, slot("Now", current, turn), slot("Next", next), slot("Box", stored)),
      hand.mode === "play" &&
        button("Swap with the box", () => play("swap"), { icon: "swap", off: !aim() }),
    ),
    panel(
      "A new board",
      numberField("Outlines", recipe.outlines, [1, 40], (x) => (recipe.outlines = x)),
      numberField("Kinds of landmark", recipe.landmarks, [1, 6], (x) => (recipe.landmarks = x)),
      button("Generate", setUp, { icon: "wand" }),
      numberField("Queue of pieces", Number(desk.work.queue), [0, 1e9], (x) =>
        desk.edit({ queue: String(x), shots: [] }),
      ),
      note("Each outline needs the tile with its number, and nothing else."),
    ),
  ];
}

function tools() {
  const modes = [tool("play", "Play", "play"), tool("watch", "Winning shots", "hint")];
  const arrow = (/** @type {number} */ sixths) =>
    h("span.turned", { style: `rotate: ${60 * sixths}deg` }, icon("right"));
  return [
    choice("Mode", modes, hand.mode, (mode) => ((hand.mode = mode), desk.askAgain()), "switch"),
    hand.mode === "watch"
      ? [stepper.view(winning().length)]
      : [
          choice(
            "Direction",
            DIRECTIONS.map((name, at) => [at, `Shoot ${name}`, arrow(at)]),
            hand.direction,
            (x) => (hand.direction = x),
          ),
          h(
            "div.stepper",
            {},
            iconButton("back", "Turn anticlockwise", () => turnBy(-1)),
            iconButton("again", "Turn clockwise", () => turnBy(1)),
          ),
        ],
  ];
}

/** @type {Bench} */
export const hoki = {
  desk,
  examples: { "instances/hoki/game.txt": "A board with eight outlines" },
  async open(source) {
    const { board = [], landmarks, queue, shots = [], title = "" } = await read(source, "hoki");
    // The example is there to be played, so its shots are left out.
    desk.edit({
      board,
      landmarks,
      queue: String(queue),
      shots: source.bytes ? shots : [],
      title,
    });
  },
  clear: setUp,
  saving() {
    const { title, shots } = desk.work;
    const file = filesOf(desk.work, hand.mode === "watch" ? winning() : shots)["work.txt"];
    const formats = { txt: "Board and shots" };
    return { title: title || "hoki", question: rendering("hoki", title, file), formats };
  },
  view: () => ({
    stage: stage(),
    tools: tools(),
    help:
      hand.mode === "play"
        ? "Point to aim, click to shoot, right-click to turn. Keys: ↑ ↓ lane, ← → direction, R turns, S swaps, Space shoots."
        : "Step through the shots with the buttons above.",
    verdict:
      hand.mode === "play" && desk.call === desk.live ? playStrip() : verdict(desk, headlineOf),
    side: side(),
  }),
};
