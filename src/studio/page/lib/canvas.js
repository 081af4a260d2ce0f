// A grid to point at, by mouse, finger or keyboard.

/** @import {Cell} from "./cells.js" */
/** @import {Content} from "./dom.js" */
/** @import {Lattice, Point} from "./lattice.js" */
import { WAYS, isWithin, same } from "./cells.js";
import { button, iconButton } from "./controls.js";
import { h, redraw } from "./dom.js";
import { CELL, SQUARES } from "./lattice.js";
import { marksOn } from "./marks.js";

/**
 * @typedef {(cell: Cell, from: Cell) => void} Drag Is told each further cell of a stroke.
 *
 * @typedef {object} Setup
 * @property {string} label
 * @property {Cell} size
 * @property {Lattice} [lattice] Squares, unless it is given.
 * @property {[number, number]} [margin] The room above and to the left, in cells.
 * @property {(cell: Cell) => string} describe
 * @property {(cell: Cell, gesture: object, isOther: boolean) => Drag | void} press Starts a stroke.
 *   `isOther` stands for the right button, or the Delete key.
 * @property {(point: Point, isOther: boolean) => void} [click] Ends a stroke that stayed in its cell.
 * @property {(key: string, cell: Cell) => boolean} [typed] Says whether it has used the key.
 */

/** @param {KeyboardEvent | {key: string}} event */
export const wayOf = ({ key }) => (key.startsWith("Arrow") ? key.slice(5).toLowerCase() : "");

export class Canvas {
  /** @type {Cell} */
  cursor = [0, 0];
  isPointing = false;
  #zoom = 1;
  /** A finger then scrolls the zoomed grid, and uses no tool. */
  #isScrolling = false;
  /** @type {Drag | void} */
  #drag = undefined;
  /** @type {[Point, boolean] | undefined} How a stroke began, until it leaves its cell. */
  #click;

  /**
   * @param {Setup} setup
   * @param {Content[]} drawing
   */
  view(setup, ...drawing) {
    const { size, lattice = SQUARES } = setup;
    const [width, height] = lattice.extent(size);
    const [top, left] = (setup.margin ?? [0.2, 0.2]).map((cells) => cells * CELL);
    const [across, down] = [left + width + 0.2 * CELL, top + height + 0.2 * CELL];
    this.cursor = lattice.clamped(this.cursor, size);
    const stop = () => {
      this.isPointing = false;
      redraw();
    };
    const mostZoom = Math.ceil(Math.max(across, down) / CELL / cellsInView());
    const zoom = (this.#zoom = Math.min(this.#zoom, mostZoom));
    this.#isScrolling &&= zoom > 1;
    const picture = h(
      "svg",
      {
        viewBox: `${-left} ${-top} ${across} ${down}`,
        style: `--zoom: ${zoom}; max-width: ${across * 2.2}px; max-height: ${down * 2.2}px`,
        class: this.#isScrolling ? "scrolling" : "",
        tabindex: 0,
        role: "application",
        preserveAspectRatio: zoom > 1 ? "xMinYMin" : undefined,
        "aria-label": lattice.isUsual ? setup.label : `${setup.label} of ${lattice.plural}`,
        "aria-describedby": "help",
        onpointerdown: (/** @type {PointerEvent} */ event) => this.#pointDown(event, setup),
        onpointermove: (/** @type {PointerEvent} */ event) => this.#pointMove(event, setup),
        onpointerup: () => {
          if (this.isPointing && this.#click) setup.click?.(...this.#click);
          stop();
        },
        onpointercancel: stop,
        oncontextmenu: (/** @type {Event} */ event) => event.preventDefault(),
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#type(event, setup),
      },
      drawing.map((layer) => h("g", {}, layer)),
      marksOn(lattice).outline("cursor", [this.cursor], 0),
    );
    return h(
      "div.canvas",
      {},
      h("div.window", { class: zoom > 1 ? "zoomed" : "" }, picture),
      mostZoom > 1 && this.#zoomButtons(mostZoom),
      h(
        "p.unseen",
        { "aria-live": "polite" },
        `${lattice.nameOf(this.cursor)}: ${setup.describe(this.cursor)}`,
      ),
    );
  }

  /** @param {number} mostZoom */
  #zoomButtons(mostZoom) {
    const label = "Scroll with a finger";
    return h(
      "div.zoom",
      {},
      this.#zoom > 1 &&
        button("", () => (this.#isScrolling = !this.#isScrolling), {
          icon: "scroll",
          class: "bare",
          title: label,
          "aria-label": label,
          "aria-pressed": this.#isScrolling,
        }),
      iconButton("plus", "Zoom in", () => (this.#zoom += 1), this.#zoom === mostZoom),
      iconButton("minus", "Zoom out", () => (this.#zoom -= 1), this.#zoom === 1),
    );
  }

  /**
   * @param {PointerEvent} event
   * @param {Setup} setup
   */
  #pointDown(event, setup) {
    const cell = cellUnder(event, setup.lattice ?? SQUARES);
    if (this.#isScrolling || !event.isPrimary || !isWithin(cell, setup.size)) return;
    /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
    [this.cursor, this.isPointing] = [cell, true];
    const [{ x, y }, isOther] = [pointUnder(event), event.button === 2];
    this.#click = [[x, y], isOther];
    this.#drag = setup.press(cell, {}, isOther);
    redraw();
  }

  /**
   * @param {PointerEvent} event
   * @param {Setup} setup
   */
  #pointMove(event, { size, lattice = SQUARES }) {
    if (!this.isPointing || !event.isPrimary) return;
    const goal = lattice.clamped(cellUnder(event, lattice), size);
    // A quick stroke skips cells, so it is followed one neighbour at a time.
    for (const cell of lattice.route(this.cursor, goal)) {
      if (isWithin(cell, size)) this.#dragTo(cell);
    }
  }

  /** @param {Cell} cell */
  #dragTo(cell) {
    const from = this.cursor;
    [this.cursor, this.#click] = [cell, undefined];
    if (this.#drag && !same(cell, from)) this.#drag(cell, from);
    redraw();
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Setup} setup
   */
  #type(event, setup) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [way, { size, lattice = SQUARES }] = [wayOf(event), setup];
    const isOther = event.key === "Delete" || event.key === "Backspace";
    if (setup.typed?.(event.key, this.cursor)) this.#drag = undefined;
    else if (WAYS[way]) {
      this.#drag = event.shiftKey ? this.#drag || setup.press(this.cursor, {}, false) : undefined;
      this.#dragTo(lattice.stepped(this.cursor, way, size));
    } else if (isOther || event.key === " " || event.key === "Enter") {
      this.#drag = setup.press(this.cursor, {}, isOther);
    } else return;
    event.preventDefault();
    redraw();
    const cursor = /** @type {Element} */ (event.currentTarget).lastElementChild;
    requestAnimationFrame(() => cursor?.scrollIntoView({ block: "nearest", inline: "nearest" }));
  }
}

/** How many cells across can be hit without zooming. */
const cellsInView = () => Math.min(32, innerWidth / 22);

/**
 * The pointer's place in the units of the drawing that handles the event.
 * @param {PointerEvent} event
 */
export function pointUnder(event) {
  const drawing = /** @type {SVGSVGElement} */ (event.currentTarget);
  const point = new DOMPoint(event.clientX, event.clientY);
  return point.matrixTransform(drawing.getScreenCTM()?.inverse());
}

/** @type {(event: PointerEvent, lattice: Lattice) => Cell} */
function cellUnder(event, lattice) {
  const { x, y } = pointUnder(event);
  return lattice.cellAt([x, y]);
}
