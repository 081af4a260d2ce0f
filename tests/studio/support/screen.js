// Reading the page. Whatever may take time is waited for, and never slept through.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";

const PATIENCE_IN_MILLISECONDS = Number(process.env.PATIENCE ?? 60) * 1000;

/** Reads until the value is as wanted, and gives it. `wanted` is a value, a pattern or a test. */
export async function eventually(read, wanted = Boolean) {
  const deadline = Date.now() + PATIENCE_IN_MILLISECONDS;
  for (;;) {
    const value = await read();
    if (wanted instanceof RegExp && wanted.test(value)) return value;
    if (typeof wanted === "function" ? wanted(value) : isDeepStrictEqual(value, wanted))
      return value;
    if (Date.now() > deadline) assert.deepEqual(value, wanted);
    await sleep(15);
  }
}

/** This runs in the page. An open dialog hides all else. */
function controlNamed(selector, name) {
  const nameOf = (control) =>
    control.getAttribute("aria-label") ??
    (control.labels?.[0] ?? control).textContent.replace(/\s+/g, " ").trim();
  const scope = document.querySelector("dialog") ?? document;
  return [...scope.querySelectorAll(selector)].find(
    (control) =>
      control.getAttribute("aria-disabled") !== "true" &&
      (name.pattern ? new RegExp(name.pattern).test(nameOf(control)) : nameOf(control) === name),
  );
}

export class Screen {
  constructor(page) {
    this.page = page;
  }

  /** Waits for a control with this name that is not off. */
  async control(selector, name) {
    const wanted = name instanceof RegExp ? { pattern: name.source } : name;
    const find = async () =>
      (await this.page.evaluateHandle(controlNamed, selector, wanted)).asElement();
    return eventually(find).catch(() => assert.fail(`there is no control named ${name}`));
  }

  texts(selector) {
    const read = (all) => [...document.querySelectorAll(all)].map((each) => each.textContent);
    return this.page.evaluate(read, selector);
  }

  async text(selector) {
    return (await this.texts(selector)).join("\n");
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  attribute(selector, name) {
    const read = (first, wanted) => document.querySelector(first)?.getAttribute(wanted);
    return this.page.evaluate(read, selector, name);
  }

  async value(label) {
    const field = await this.control("input, textarea, select", label);
    return field.evaluate(({ value }) => value);
  }

  /** Waits for the verdict's headline, and gives it. */
  sees(headline) {
    return this.reads("main > .verdict h2", headline);
  }

  reads(selector, wanted) {
    return eventually(() => this.text(selector), wanted);
  }

  seesFigure(name, wanted) {
    return this.reads(`.figure[aria-label="${name}"] strong`, wanted);
  }

  seesNotice(pattern) {
    return this.reads(".notices", pattern);
  }

  /** Waits for so many things on the board, or else for any. */
  seesMarks(selector, wanted = Boolean) {
    return eventually(() => this.count(`.canvas ${selector}`), wanted);
  }

  /** Waits until the workbench has work, and an answer to every question. */
  settled() {
    return eventually(() => this.attribute("main", "data-state"), "idle");
  }

  /** What the board's cells are, as a screen reader is told. */
  async lattice() {
    const label = await this.attribute("[role=application]", "aria-label");
    return / of (hexagons|triangles)$/.exec(label)?.[1] ?? "squares";
  }

  /** The symbols on a board, in reading order. */
  async symbols() {
    return (await this.texts(".canvas .letter, .canvas .sign")).join("");
  }

  /** All that the workbench shows of its document, without what follows the pointer or the focus. */
  snapshot() {
    return this.page.evaluate(() => {
      const PASSING = ".verdict, .cursor, .unseen, .place, .zoom";
      const ofNode = (node) => {
        if (node instanceof Text) return node.data.trim() ? [node.data] : [];
        if (node.matches(PASSING)) return [];
        const isFrame = node.matches("main, .window, [role=application]");
        const attributes = [...(isFrame ? [] : node.attributes)]
          .map(({ name, value }) => `${name}=${value.replace(/\b(dim|held)\b/, "").trim()}`)
          .filter((attribute) => !["class=", "style="].includes(attribute));
        const state = node.matches("input, textarea, select") ? [node.value, node.checked] : [];
        const own = [node.tagName, ...attributes.sort(), ...state].join(" ");
        return [own, ...[...node.childNodes].flatMap(ofNode)];
      };
      return [location.hash, ...ofNode(document.querySelector("main"))];
    });
  }
}
