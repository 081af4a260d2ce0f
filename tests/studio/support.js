// A real server and a real browser for each file of tests.
// GRIDPROOF names the program, and CHROMIUM the browser if it is not `chromium` on the PATH.

import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";

const program = resolve(process.env.GRIDPROOF ?? "target/release/gridproof");
const folder = mkdtempSync(join(tmpdir(), "gridproof-"));
let server, browser, address;

before(async () => {
  server = spawn(program, ["studio", "--port=0", "--no-open", "--seed=1"], { cwd: folder });
  const [greeting] = await once(server.stdout, "data");
  [address] = String(greeting).match(/http:\S+/);
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? onPath() });
});

after(async () => {
  await browser?.close();
  server?.kill();
  rmSync(folder, { recursive: true });
});

/** The results that the command line gives. */
export function gridproof(...words) {
  const { stdout, stderr } = spawnSync(program, [...words, "--json"], { cwd: folder });
  assert.ok(stdout.length, String(stderr));
  return String(stdout)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

export const inFolder = (name) => join(folder, name);

/** A test on a fresh page, which must report no error and reach for nothing outside. */
export function onBench(bench, name, steps) {
  test(`${bench}: ${name}`, async () => {
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 } });
    context.setDefaultTimeout(60_000);
    // The page draws its seeds from here, so every run gets the same puzzles.
    await context.addInitScript(() => {
      let state = 1;
      Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    });
    const page = await context.newPage();
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (x) => x.url().includes(new URL(address).host) || faults.push(x.url()));
    try {
      await page.goto(`${address}#${bench}`);
      await steps(new User(page), page);
    } catch (error) {
      const text = await page.locator(".verdict, .notices").allInnerTexts();
      throw new Error(`The page says: ${text}; faults: ${faults}`, { cause: error });
    } finally {
      await context.close();
    }
    assert.deepEqual(faults, []);
  });
}

class User {
  constructor(page) {
    this.page = page;
    this.verdict = page.getByRole("region", { name: "Verdict" });
    this.canvas = page.getByRole("application");
  }

  /** Waits for the verdict's headline, and gives it. */
  async sees(headline) {
    const heading = this.verdict.getByRole("heading", { name: headline, exact: true });
    await heading.waitFor();
    return heading.innerText();
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async press(...names) {
    for (const name of names) await this.button(name).click();
  }

  async set(label, value) {
    const field = this.page.getByLabel(label, { exact: true }).and(this.page.locator("input"));
    await field.fill(String(value));
    await field.blur();
  }

  async figure(name) {
    return this.page.getByRole("group", { name, exact: true }).locator("strong").innerText();
  }

  async keys(...keys) {
    await this.canvas.focus();
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Presses on the first cell, drags over the others, and lets go. Rows and columns count from 1. */
  async stroke(...cells) {
    for (const [at, [row, column]] of cells.entries()) {
      const { x, y } = await this.canvas.evaluate(
        (svg, [x, y]) => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()).toJSON(),
        [40 * column - 20, 40 * row - 20],
      );
      await this.page.mouse.move(x, y);
      if (at === 0) await this.page.mouse.down();
    }
    await this.page.mouse.up();
  }

  async open(name, contents) {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
    await this.page.locator("input[type=file]").setInputFiles(file);
  }

  async drop(name, contents) {
    await this.page.evaluate(
      ([name, bytes]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      },
      [name, [...Buffer.from(contents)]],
    );
  }

  /** Presses a button, and gives the path of what it downloads. */
  async download(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press(name)]);
    await download.saveAs(inFolder(download.suggestedFilename()));
    return inFolder(download.suggestedFilename());
  }

  async save(format) {
    await this.press("Save or print");
    const path = await this.download(format);
    await this.press("Close");
    return path;
  }
}
