// The work on one workbench: its history, its place in storage, and the answers about it.
//
// An answer is dropped in the same step as the edit that outdates it, so none is ever stale.

/** @import {Question, Report} from "./api.js" */
import { Call } from "./call.js";
import { redraw } from "./dom.js";
import { tell } from "./notices.js";

const MOST_UNDONE = 200;
const STORED_STEPS = 20;

/**
 * @template Work
 * @typedef {object} Follower A question that is asked again whenever it changes.
 * @property {(work: Work) => Question | string} questionOf A string says why there is none.
 * @property {Call} call
 * @property {string} key
 */

/** @template {object} Work */
export class Desk {
  /** @type {Work[]} */
  past = [];
  /** @type {Work[]} */
  future = [];
  /** What the user last asked for with a button. */
  action = new Call();
  isEmpty = true;
  /** @type {Follower<Work>[]} */
  #followers = [];
  #isOpen = false;
  #isStored = true;
  /** @type {unknown} */
  #gesture;

  /**
   * @param {string} name
   * @param {Work} blank
   * @param {Follower<Work>["questionOf"]} questionOf What gives the live verdict.
   */
  constructor(name, blank, questionOf) {
    this.slot = `gridproof/1/${name}`;
    this.work = blank;
    this.live = this.follow(questionOf);
    this.#restore();
    addEventListener("pagehide", () => this.#store());
    addEventListener("storage", ({ key }) => key === this.slot && this.#restore());
  }

  /** The call whose answer is on show. */
  get call() {
    return this.action.state === "idle" ? this.live : this.action;
  }

  /** @param {Follower<Work>["questionOf"]} questionOf */
  follow(questionOf) {
    const call = new Call();
    this.#followers.push({ questionOf, call, key: "" });
    return call;
  }

  /**
   * Only the workbench in view asks questions.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    this.#isOpen = isOpen;
    if (isOpen) this.askAgain();
    else for (const call of [this.action, ...this.#followers.map((x) => x.call)]) call.clear();
  }

  askAgain() {
    this.action.clear();
    for (const follower of this.#followers) follower.key = "";
    this.catchUp();
  }

  /** Asks the questions that have changed. One may depend on the answer to an earlier one. */
  catchUp() {
    for (const follower of this.#isOpen ? this.#followers : []) {
      const question = follower.questionOf(this.work);
      const key = JSON.stringify(question, (_, x) => (x instanceof Uint8Array ? identity(x) : x));
      if (key === follower.key) continue;
      follower.key = key;
      if (typeof question === "string") follower.call.clear(question);
      else follower.call.start("Checking", question, () => this.catchUp(), 40);
    }
    redraw();
  }

  /**
   * @param {Partial<Work>} change
   * @param {unknown} [gesture] Edits in a row with the same gesture are undone together.
   */
  edit(change, gesture) {
    if (this.#record(change, gesture)) this.action.clear();
  }

  /**
   * Asks a question, and shows its answer until the next edit.
   * @param {string} label
   * @param {Question} question
   * @param {(report: Report) => Partial<Work> | undefined} [changeOf] What the answer does to the work.
   */
  act(label, question, changeOf) {
    this.action.start(label, question, (report) => this.#record(changeOf?.(report) ?? {}));
  }

  /**
   * The same for an answer that is no verdict on the new work: the live one takes its place.
   * @param {string} label
   * @param {Question} question
   * @param {(report: Report) => Partial<Work> | undefined} changeOf
   */
  make(label, question, changeOf) {
    this.action.start(label, question, (report) => {
      const change = changeOf(report);
      if (!change) return;
      this.#record(change);
      this.action.clear();
    });
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /**
   * @param {Partial<Work>} change
   * @param {unknown} [gesture]
   */
  #record(change, gesture) {
    const old = /** @type {Record<string, unknown>} */ (this.work);
    const isSame = Object.entries(change).every(
      ([name, value]) => value === old[name] || JSON.stringify(value) === JSON.stringify(old[name]),
    );
    if (isSame && !this.isEmpty) return false;
    if (!this.isEmpty && (gesture === undefined || gesture !== this.#gesture)) {
      this.past = [...this.past.slice(1 - MOST_UNDONE), this.work];
    }
    this.future = [];
    this.#become({ ...this.work, ...change }, gesture);
    return true;
  }

  /**
   * @param {Work[]} from
   * @param {Work[]} to
   */
  #travel(from, to) {
    const work = from.pop();
    if (!work) return;
    to.push(this.work);
    this.action.clear();
    this.#become(work);
  }

  /**
   * @param {Work} work
   * @param {unknown} [gesture]
   */
  #become(work, gesture) {
    [this.work, this.#gesture, this.isEmpty] = [work, gesture, false];
    if (this.#isStored) setTimeout(() => this.#store(), 300);
    this.#isStored = false;
    this.catchUp();
  }

  #store() {
    if (this.#isStored) return;
    this.#isStored = true;
    const { work, past, future } = this;
    const recent = { past: past.slice(-STORED_STEPS), future: future.slice(-STORED_STEPS) };
    // The workbenches share a few megabytes, so a long history gives way to the work itself.
    const whole = JSON.stringify({ work, ...recent });
    try {
      localStorage.setItem(this.slot, whole.length < 400_000 ? whole : JSON.stringify({ work }));
    } catch {
      tell("The browser has no room to keep this work across a reload. Save it as a file.");
    }
  }

  #restore() {
    try {
      const { work, past = [], future = [] } = JSON.parse(localStorage.getItem(this.slot) ?? "{}");
      if (!work) return;
      Object.assign(this, { work: { ...this.work, ...work }, past, future, isEmpty: false });
      this.askAgain();
    } catch {
      tell("The work that the browser had kept could not be read.");
    }
  }
}

/** @type {WeakMap<object, number>} */
const identities = new WeakMap();
let latestIdentity = 0;

/** @param {object} thing */
function identity(thing) {
  if (!identities.has(thing)) identities.set(thing, ++latestIdentity);
  return identities.get(thing);
}
