// One request at a time, and what became of it.

/** @import {Question, Report} from "./api.js" */
import { ask } from "./api.js";
import { redraw } from "./dom.js";
import { messageOf } from "./words.js";

/** @param {string | number} word */
const isTimeLimit = (word) => String(word).startsWith("--timeout");

export class Call {
  /** @type {"idle" | "working" | "done" | "failed" | "cancelled"} */
  state = "idle";
  label = "";
  /** The progress, the error, or why nothing is being asked. */
  note = "";
  started = 0;
  /** @type {Report | undefined} */
  report;
  /** @type {Question | undefined} */
  question;
  #controller = new AbortController();
  /** @type {((report: Report) => void) | undefined} */
  #then;

  /** The first result, once there is one. */
  get result() {
    return this.report?.results[0];
  }

  /**
   * Whatever was under way is cancelled, and can no longer deliver an answer.
   * @param {string} label
   * @param {Question} question
   * @param {(report: Report) => void} [then]
   * @param {number} [delay] Milliseconds in which the next stroke may make it needless.
   */
  async start(label, question, then, delay = 0) {
    this.clear();
    const { signal } = (this.#controller = new AbortController());
    Object.assign(this, { state: "working", label, question, started: Date.now() });
    this.#then = then;
    try {
      await new Promise((resume) => setTimeout(resume, delay));
      const [report] = await ask(question, signal, (doing) => {
        if (!signal.aborted) this.note = doing;
        redraw();
      });
      if (signal.aborted) return;
      Object.assign(this, { state: "done", report });
      then?.(report);
    } catch (error) {
      if (signal.aborted) return;
      Object.assign(this, { state: "failed", note: messageOf(error), report: undefined });
    }
    redraw();
  }

  /** Whether the question has a time limit shorter than the server's own. */
  get isHurried() {
    return Boolean(this.question?.words.some(isTimeLimit));
  }

  tryForLonger() {
    const words = this.question?.words.filter((word) => !isTimeLimit(word)) ?? [];
    this.start(this.label, { ...this.question, words }, this.#then);
  }

  cancel() {
    this.clear();
    this.state = "cancelled";
  }

  clear(note = "") {
    this.#controller.abort();
    Object.assign(this, { state: "idle", note, report: undefined });
    redraw();
  }
}
