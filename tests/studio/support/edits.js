// Edits at random, of every kind that a workbench offers.

import { sizeWithin } from "./geometry.js";

const NOTES = [
  "No. 2",
  "3 moves or fewer",
  "Goal: 2,2",
  "hand: 0-1\nrails\n\n  title: none  ",
  "basic; difficulty 7",
  'landmarks, =1+1; "--> \\ é 🙂',
  "studio: version 2 tilt 0 AAAA",
  "queue: 9\nnote: Target: B",
];
const NAMES = ["rose", "old oak", "=sum", "a,b", "x", "10", '"q"', "🙂"];
/** Strokes keep to this corner, so that they meet. */
const REACH = 8;

export class RandomEdits {
  #state;

  constructor(user, seed) {
    this.user = user;
    this.#state = seed;
  }

  #below(limit) {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state % limit;
  }

  #pick(options) {
    return options[this.#below(options.length)];
  }

  async #any(selector) {
    const count = await this.user.count(selector);
    if (!count) return undefined;
    const nth = (all, at) => document.querySelectorAll(all)[at];
    return this.user.page.evaluateHandle(nth, selector, this.#below(count));
  }

  async #press(selector) {
    const control = await this.#any(selector);
    if (control) await this.user.activate(control, "Space");
  }

  async #type(selector, texts) {
    const field = await this.#any(selector);
    if (field) await this.user.fill(field, this.#pick(texts));
  }

  async #stroke() {
    const { user } = this;
    if (!(await user.count(".canvas"))) return;
    const frame = await user.attribute("[role=application]:not(.hoki)", "viewBox");
    if (!frame) return user.keys(this.#pick(["ArrowUp", "r", "s"]), "Space");
    const [left, top, across, down] = frame.split(" ").map(Number);
    const lattice = await user.lattice();
    const sides = sizeWithin(lattice, [left + across, top + down]);
    const first = sides.map((side) => 1 + this.#below(Math.min(side, REACH)));
    const axis = this.#below(2);
    const step = first[axis] === sides[axis] ? -1 : 1;
    const ends = [first, first.with(axis, first[axis] + step)];
    // Hexagons stand in every second column.
    const onHexagon = ([row, column]) => [row, 2 * column - (row % 2)];
    await user.stroke(...(lattice === "hexagons" ? ends.map(onHexagon) : ends));
  }

  async #changeNumber() {
    const field = await this.#any(".side [type=number]");
    const number = await field?.evaluate((input) => input.valueAsNumber);
    if (field) await this.user.fill(field, number + this.#pick([-1, 1, 2]));
  }

  async #chooseFromMenu() {
    const menu = await this.#any("main select");
    const values = await menu?.evaluate(({ options }) => [...options].map(({ value }) => value));
    await menu?.select(this.#pick(values));
  }

  async #make(edits) {
    for (const edit of edits) {
      await edit();
      if (await this.user.count("dialog")) await this.user.press(/^(Resize it|Make them one)$/);
      await this.user.settled();
    }
  }

  /** Makes an edit of each kind, in any order. */
  async design() {
    const stroke = () => this.#stroke();
    const chooseTool = () => this.#press(".toolbar .tools button, [title^=Turn]");
    const edits = [
      ...[stroke, stroke, stroke, chooseTool, chooseTool],
      () => this.#type(".title, .field input:not([type])", NOTES),
      () => this.#type("textarea", NOTES),
      () => this.#type(".names input", NAMES),
      () => this.#press(".triangle [aria-pressed], .check input"),
      () => this.#press(".lattices button"),
      () => this.#changeNumber(),
      () => this.#chooseFromMenu(),
    ];
    const takeAny = () => edits.splice(this.#below(edits.length), 1)[0];
    await this.#make([...edits].map(takeAny));
  }

  async play() {
    const stroke = () => this.#stroke();
    await this.#make([() => this.#press("[title=Play]"), stroke, stroke, stroke, stroke]);
  }
}
