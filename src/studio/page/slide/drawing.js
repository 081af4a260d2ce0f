// The picture of a tray.

/** @import {Piece, Tray} from "./work.js" */
import { WAYS, get, includes, plus, sizeOf, where } from "../lib/cells.js";
import { h } from "../lib/dom.js";
import { pathOf } from "../lib/icons.js";
import { CELL } from "../lib/lattice.js";
import { badge, box } from "../lib/marks.js";
import { TARGET, WALL } from "./work.js";

const SHADES = ["#ecd9b4", "#bcd6e6", "#c7dcb9", "#dccbe6", "#f3d3a0", "#b5ddd6"];

/**
 * @param {Tray} tray
 * @param {Piece[]} pieces
 * @param {{held?: string, showsLocks: boolean}} marks
 */
export function trayPicture({ cells, goal, locked }, pieces, { held, showsLocks }) {
  const [height, width] = sizeOf(cells);
  const shapes = [...new Set(pieces.map((piece) => piece.shape.join()))];
  const drawn = (/** @type {Piece} */ { name, corner, shape }) => {
    // A piece is every stretch of up to 2x2 of its cells, so that it shows no seams.
    const stretches = shape.flatMap((cell) =>
      [[], [WAYS.right], [WAYS.down], [WAYS.right, WAYS.down, plus(WAYS.right, WAYS.down)]]
        .map((ways) => [cell, ...ways.map((way) => plus(cell, way))])
        .filter((stretch) => stretch.every((part) => includes(shape, part))),
    );
    const fill = name === TARGET ? "#ee6a5f" : SHADES[shapes.indexOf(shape.join()) % SHADES.length];
    const [y, x] = shape[0].map((at) => (at + 0.5) * CELL);
    return h(
      "g.piece",
      {
        key: name,
        class: name === held ? "held" : "",
        style: `translate: ${corner[1] * CELL}px ${corner[0] * CELL}px`,
        "data-piece": name,
      },
      h(
        "g.edge",
        {},
        stretches.map((stretch) => box("", stretch, 2, 5)),
      ),
      h(
        "g",
        { fill },
        stretches.map((stretch) => box("", stretch, 2, 5)),
      ),
      h("text", { x, y }, name),
      showsLocks && locked.includes(name) && badge("lock", shape[0]),
    );
  };
  const target = pieces.find((piece) => piece.name === TARGET);
  const [tall, wide] = target?.size ?? [1, 1];
  const flag = `translate(${(goal[1] + wide) * CELL - 15} ${(goal[0] + tall) * CELL - 15}) scale(.55)`;
  return [
    [
      box(
        "tray",
        [
          [0, 0],
          [height - 1, width - 1],
        ],
        -4,
        9,
      ),
    ],
    where(cells, () => true).map((cell) =>
      box(get(cells, cell) === WALL ? "block" : "floor", [cell], 1.5, 4),
    ),
    pieces.map(drawn),
    [
      box("goal", [goal, plus(goal, [tall - 1, wide - 1])], 0.5, 6),
      h("path.goal-flag", { d: pathOf("flag"), transform: flag }),
    ],
  ];
}
