// One workbench's document, with the questions that are asked about it.
//
// An answer is dropped in the same step as the edit that outdates it, so none is ever stale.

/** @import {Question} from "./api.js" */
/** @import {Document} from "./document.js" */
/** @import {Report} from "./results.js" */
/** @import {Stored} from "./storage.js" */
import { Call } from "./call.js";
import { isSame } from "./document.js";
import { redraw } from "./dom.js";
import { Storage } from "./storage.js";

/** The parts of any work that only name it. No answer depends on them. */
const LABELS = ["title", "comments", "credits", "legend"];
/** The next stroke often comes within this time. */
const DELAY_IN_MILLISECONDS = 40;

/**
 * @template Work
 * @typedef {object} Follower A question that is asked again whenever it changes.
 * @property {(work: Work) => Question | string} questionOf A string says why there is none.
 * @property {Call} call
 * @property {Question | string} [asked]
 */

/**
 * @template {object} Work
 * @template {object} Settings
 */
export class Desk {
  /** What the user last asked for with a button. */
  action = new Call();
  /** It goes up with each change of the work, other than of its labels. */
  revision = 0;
  /** @type {Follower<Work>[]} */
  #followers = [];
  #isOpen = false;

  /**
   * @param {string} name
   * @param {Document<Work, Settings>} document
   * @param {Follower<Work>["questionOf"]} questionOf What gives the live verdict.
   */
  constructor(name, document, questionOf) {
    this.document = document;
    this.live = this.follow(questionOf);
    this.storage = new Storage(name, () => document);
    this.storage.follow((stored) => this.#change(() => document.restore(stored)));
  }

  get work() {
    return this.document.work;
  }

  get settings() {
    return this.document.settings;
  }

  /** The call whose answer is on show. */
  get call() {
    return this.action.state === "idle" ? this.live : this.action;
  }

  get isWorking() {
    const calls = [this.action, ...this.#followers.map(({ call }) => call)];
    return calls.some(({ state }) => state === "working");
  }

  /** @param {Follower<Work>["questionOf"]} questionOf */
  follow(questionOf) {
    const call = new Call({ isRepeatable: true });
    this.#followers.push({ questionOf, call });
    return call;
  }

  /**
   * A follower's result, for a question that is worked out before it has been asked anew.
   * @param {Call} call
   */
  resultOf(call) {
    const follower = this.#followers.find((each) => each.call === call);
    return isSame(follower?.asked, follower?.questionOf(this.work)) ? call.result : undefined;
  }

  /**
   * Only the workbench in view asks its live questions. What a button has started goes on.
   * @param {boolean} isOpen
   */
  setOpen(isOpen) {
    this.#isOpen = isOpen;
    for (const follower of this.#followers) {
      follower.asked = undefined;
      follower.call.clear();
    }
    this.#catchUp();
  }

  askAgain() {
    this.action.clear();
    this.setOpen(this.#isOpen);
  }

  /**
   * @param {Partial<Work>} change
   * @param {unknown} [gesture] Edits in a row with the same gesture are undone together.
   */
  edit(change, gesture) {
    this.#changeAndStore(() => this.document.edit(change, gesture));
  }

  /** @param {Partial<Settings>} change */
  set(change) {
    // Another mode has its own things to say.
    if ("mode" in change && this.action.state !== "working") this.action.clear();
    this.#changeAndStore(() => (this.document.settings = { ...this.settings, ...change }));
  }

  /** @param {Stored} saved */
  load(saved) {
    this.#changeAndStore(() => this.document.load(saved));
  }

  undo() {
    this.#changeAndStore(() => this.document.undo());
  }

  redo() {
    this.#changeAndStore(() => this.document.redo());
  }

  /**
   * Asks a question, and shows its answer until the next edit.
   * @param {string} label
   * @param {Question} question
   * @param {(report: Report) => Partial<Work> | undefined} [changeOf] What the answer does to the work.
   */
  act(label, question, changeOf) {
    this.action.start(label, question, (report) => {
      const change = changeOf?.(report);
      if (change) this.#changeAndStore(() => this.document.edit(change), { keepsAction: true });
    });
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
      this.action.clear();
      this.edit(change);
    });
  }

  /**
   * @param {() => void} apply
   * @param {{keepsAction?: boolean}} [options]
   */
  #changeAndStore(apply, options) {
    this.storage.writeSoon();
    this.#change(apply, options);
  }

  /** @param {() => void} apply */
  #change(apply, { keepsAction = false } = {}) {
    const old = /** @type {Record<string, unknown>} */ (this.work);
    apply();
    const outdatesAnswers = Object.entries(this.work).some(
      ([name, value]) => !LABELS.includes(name) && !isSame(value, old[name]),
    );
    if (outdatesAnswers) this.revision += 1;
    if (outdatesAnswers && !keepsAction) this.action.clear();
    this.#catchUp();
  }

  /** Asks the questions that have changed. One may depend on the answer to an earlier one. */
  #catchUp() {
    redraw();
    for (const follower of this.#isOpen ? this.#followers : []) {
      const question = follower.questionOf(this.work);
      if (isSame(question, follower.asked)) continue;
      follower.asked = question;
      if (typeof question === "string") follower.call.clear(question);
      else follower.call.start("Checking", question, () => this.#catchUp(), DELAY_IN_MILLISECONDS);
    }
  }
}
