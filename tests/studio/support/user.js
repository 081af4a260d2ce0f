// Working the page as a user does, with a mouse, a finger or the keyboard.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, renameSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { downloads } from "./browsers.js";
import { arrowsBetween, middleOf } from "./geometry.js";
import { folder, written } from "./program.js";
import { Screen, eventually } from "./screen.js";

const BOARD = "[role=application]";
/** Two presses that are closer than this, in time and in place, make a double click. */
const DOUBLE_CLICK = { milliseconds: 700, pixels: 8 };

/** Only Chromium's driver knows the space bar by name. */
const keyNamed = (name) => (name === "Space" ? " " : name);

export class User extends Screen {
  #scripts = [];
  #latest = { time: 0, x: 0, y: 0 };

  constructor(page, { browser, input }, server) {
    super(page);
    this.browser = browser;
    this.input = input;
    this.server = server;
  }

  /** Comes to a workbench with a browser that has kept nothing but `storage`. */
  async arrive(bench, storage = {}) {
    await this.#goAside();
    await this.page.evaluate((items) => {
      localStorage.clear();
      for (const [key, value] of Object.entries(items)) localStorage.setItem(key, value);
    }, storage);
    await this.page.goto(`${this.server.address}#${bench}`);
    await this.settled();
  }

  /** Runs a function in the page before each load, until the user leaves. */
  async onEveryLoad(script) {
    this.#scripts.push(await this.page.evaluateOnNewDocument(script));
  }

  async leave() {
    for (const { identifier } of this.#scripts) {
      await this.page.removeScriptToEvaluateOnNewDocument(identifier);
    }
    await this.#goAside();
  }

  /** A file of the same origin, from which the storage can be set while the page is not running. */
  async #goAside() {
    await this.server.start();
    const aside = `${this.server.address}icon.svg`;
    if (this.page.url() !== aside) await this.page.goto(aside);
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  /** Presses buttons or links, one after another. */
  async press(...names) {
    for (const name of names) await this.activate(await this.control("button, a", name));
  }

  async activate(control, key = "Enter") {
    if (this.input === "keyboard") {
      await control.focus();
      return this.page.keyboard.press(keyNamed(key));
    }
    await this.#drag([await this.#aimAt(control)]);
  }

  /** The second press goes to whatever is in the button's place by then. */
  async pressTwice(name) {
    const button = await this.control("button", name);
    if (this.input === "keyboard") {
      await this.activate(button);
      return this.page.keyboard.press("Enter");
    }
    const { x, y } = await this.#aimAt(button);
    if (this.input === "mouse") await this.page.mouse.click(x, y, { count: 2 });
    else for (let taps = 0; taps < 2; taps++) await this.page.touchscreen.tap(x, y);
    this.#latest = { time: Date.now(), x, y };
  }

  /** A point on the control that nothing covers, away from the last press. */
  async #aimAt(control) {
    const aim = (element, latest) => {
      element.scrollIntoView({ block: "nearest", inline: "nearest" });
      const { left, top, width, height } = element.getBoundingClientRect();
      const [middle, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
      const x =
        Math.abs(middle - latest.x) < 10 && width > 28
          ? latest.x + (middle < latest.x ? -10 : 10)
          : middle;
      return element.contains(document.elementFromPoint(x, y)) && { x, y };
    };
    return eventually(() => control.evaluate(aim, this.#latest));
  }

  async #drag([first, ...rest]) {
    const { time, x, y } = this.#latest;
    if (Math.hypot(first.x - x, first.y - y) < DOUBLE_CLICK.pixels) {
      await sleep(Math.max(0, time + DOUBLE_CLICK.milliseconds - Date.now()));
    }
    const { mouse, touchscreen } = this.page;
    if (this.input === "touch" && !rest.length) await touchscreen.tap(first.x, first.y);
    else if (this.input === "touch") {
      await touchscreen.touchStart(first.x, first.y);
      for (const point of rest) await touchscreen.touchMove(point.x, point.y);
      await touchscreen.touchEnd();
    } else if (!rest.length) await mouse.click(first.x, first.y);
    else {
      await mouse.move(first.x, first.y);
      await mouse.down();
      for (const point of rest) await mouse.move(point.x, point.y);
      await mouse.up();
    }
    this.#latest = { time: Date.now(), ...first };
  }

  /** Types in the place of what a field has, and leaves it. */
  async set(label, value) {
    await this.fill(await this.control("input, textarea", label), value);
  }

  /** The text goes in at once, as when it is pasted. */
  async fill(field, value) {
    await field.evaluate((input, text) => {
      input.focus();
      input.select();
      const pasted = input.matches("textarea") ? text : text.replaceAll("\n", " ");
      document.execCommand(pasted ? "insertText" : "delete", false, pasted);
    }, String(value));
    await field.evaluate((input) => input.blur());
  }

  async choose(label, option) {
    const menu = await this.control("select", label);
    const valueOf = ({ options }, name) => [...options].find(({ text }) => text === name).value;
    await menu.select(await menu.evaluate(valueOf, option));
  }

  async tick(label) {
    await this.activate(await this.control("input[type=checkbox]", label), "Space");
  }

  /** The browser's own picker cannot be driven. */
  async pickColour(label, shade) {
    const field = await this.control("input[type=color]", label);
    await field.evaluate((input, value) => {
      input.value = value;
      input.dispatchEvent(new Event("input"));
    }, shade);
  }

  /** Presses keys such as "Space" or "Control+z", with the focus on the board. */
  async keys(...keys) {
    await this.page.evaluate((board) => document.querySelector(board)?.focus(), BOARD);
    for (const chord of keys) {
      const [key, modifier] = chord.split("+").reverse();
      if (modifier) await this.page.keyboard.down(modifier);
      await this.page.keyboard.press(keyNamed(key));
      if (modifier) await this.page.keyboard.up(modifier);
    }
  }

  /** Presses on the first cell, drags over the others, and lets go. Rows and columns count from 1. */
  async stroke(...cells) {
    const lattice = await this.lattice();
    if (this.input === "keyboard") return this.#strokeByKeys(lattice, cells);
    await this.dragOver(...cells.map((cell) => middleOf(lattice, cell)));
  }

  /** The same for points in the units of the board's drawing. */
  async dragOver(...points) {
    const onScreen = (selector, all) => {
      const board = document.querySelector(selector);
      board.scrollIntoView({ block: "nearest" });
      return all.map(([across, down]) => {
        const { x, y } = new DOMPoint(across, down).matrixTransform(board.getScreenCTM());
        return { x: Math.round(x), y: Math.round(y) };
      });
    };
    await this.#drag(await this.page.evaluate(onScreen, BOARD, points));
  }

  async #strokeByKeys(lattice, [first, ...rest]) {
    const arrows = (from, to) => arrowsBetween(lattice, from, to);
    const cursor = (await this.text(".unseen")).match(/\d+/g).slice(0, 2).map(Number);
    const drag = rest.flatMap((cell, at) => arrows(rest[at - 1] ?? first, cell));
    await this.keys(...arrows(cursor, first), "Space", ...drag.map((arrow) => `Shift+${arrow}`));
  }

  /** Chooses a file, as after pressing Open. Without contents, the name is its path. */
  async open(name, contents, chooser = "#file") {
    const input = await this.page.$(chooser);
    await input.uploadFile(contents === undefined ? name : written(name, contents));
  }

  async drop(name, contents) {
    const dropFile = (fileName, base64) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], fileName));
      dispatchEvent(new DragEvent("drop", { dataTransfer }));
    };
    await this.page.evaluate(dropFile, name, Buffer.from(contents).toString("base64"));
  }

  /** Firefox hides the clipboard's data in an event that a script makes, so it is set by hand. */
  async paste(text) {
    await this.page.evaluate((pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      dispatchEvent(Object.assign(new Event("paste"), { clipboardData }));
    }, text);
  }

  /** Presses a button, and gives the path of what it downloads. */
  async download(button) {
    assert.deepEqual(readdirSync(downloads), []);
    await this.press(button);
    const isWhole = ([name, ...others]) =>
      name &&
      !others.length &&
      !/^\.|\.(part|crdownload)$/.test(name) &&
      statSync(join(downloads, name), { throwIfNoEntry: false })?.size;
    const [name] = await eventually(() => readdirSync(downloads), isWhole);
    renameSync(join(downloads, name), join(folder, name));
    return join(folder, name);
  }

  async save(format) {
    await this.press("Save or print");
    const path = await this.download(format);
    await this.press("Close");
    return path;
  }

  /** Saves, changes the file's text, and opens it again. */
  async editByHand(format, change) {
    const path = await this.save(format);
    await this.open(basename(path), change(readFileSync(path, "utf8")));
  }
}
