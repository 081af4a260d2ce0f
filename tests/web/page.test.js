// The checking page, as a file and with no network. `crates/web/build-page` comes first.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { launch } from "../studio/support/browsers.js";
import { folder, gridproof, written } from "../studio/support/program.js";
import { eventually } from "../studio/support/screen.js";

const SAVED = join(import.meta.dirname, "../fixtures/certificates-1");
const names = readdirSync(SAVED);
const saved = (name) => readFileSync(join(SAVED, name));

/** `change` is given each member's name and bytes. */
function forged(name, change) {
  const members = Object.entries(unzipSync(saved(name)));
  return zipSync(Object.fromEntries(members.map(([it, bytes]) => [it, change(it, bytes)])));
}

const withClaim = (name, change) =>
  forged(name, (member, bytes) =>
    member === "claim.json" ? strToU8(change(strFromU8(bytes))) : bytes,
  );

/** The last digit of the answer becomes another. */
const miscounted = (claim) => claim.replace(/\d(?=\D*$)/, (digit) => (digit === "1" ? "2" : "1"));

// Alone in a folder, it shows that it needs no other file.
const lonePage = join(folder, "check.html");
copyFileSync(join(import.meta.dirname, "../../target/gridproof-check.html"), lonePage);

for (const browserName of ["chromium", "firefox"]) {
  describe(browserName, () => {
    let browser, page;
    const [faults, requests] = [[], []];
    before(async () => {
      browser = await launch(browserName);
      page = await browser.newPage();
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => requests.push(request.url()));
      await page.goto(pathToFileURL(lonePage).href);
    });
    after(() => browser?.close());

    const shown = () =>
      page.evaluate(() => {
        const text = (id) => document.getElementById(id).textContent;
        const drawn = (id) =>
          [...document.querySelectorAll(`#${id} img`)].map((it) => it.complete && it.naturalWidth);
        return {
          outcome: document.getElementById("verdict").className,
          headline: text("headline"),
          statement: text("statement"),
          reason: text("reason"),
          puzzles: drawn("puzzles"),
          solutions: drawn("solutions"),
        };
      });

    async function drop(name, bytes) {
      const dropFile = (fileName, base64) => {
        const dataTransfer = new DataTransfer();
        const contents = Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0));
        dataTransfer.items.add(new File([contents], fileName));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
      };
      await page.evaluate(dropFile, name, Buffer.from(bytes).toString("base64"));
      return eventually(shown, (it) => it.outcome !== "checking" && it.puzzles.every(Boolean));
    }

    test("every saved certificate proves what `verify` says, with no solution in view", async () => {
      const verified = gridproof("verify", ...names.map((name) => join(SAVED, name)));
      assert.ok(names.length > 90 && verified.length === names.length);
      for (const [at, name] of names.entries()) {
        const { outcome, statement, puzzles, solutions } = await drop(name, saved(name));
        const wanted = `${verified[at].verdict}: ${verified[at].statement}`;
        assert.deepEqual([outcome, statement, solutions], ["accepted", wanted, []], name);
        if (/unique|multiple/.test(name)) assert.equal(puzzles.length, 1, name);
      }
    });

    test("the solution is shown when it is asked for, and the next is hidden again", async () => {
      await (await page.$("#file")).uploadFile(join(SAVED, "nonogram-whole.unique.gpc"));
      await eventually(async () => (await shown()).headline, /^nonogram-whole.* is accepted/);
      await page.click("#reveal");
      await eventually(shown, ({ solutions }) => solutions.length === 1 && solutions[0] > 0);
      const next = await drop("next.gpc", saved("domino-lrat.unique.gpc"));
      assert.deepEqual(next.solutions, []);
    });

    test("a forgery of each certificate ends as it does with `verify`", async () => {
      const halved = (member, bytes) =>
        member === "claim.json" ? bytes : bytes.subarray(0, bytes.length >> 1);
      const forgeries = names.map((name) =>
        Object.keys(unzipSync(saved(name))).length > 1
          ? forged(name, halved)
          : withClaim(name, miscounted),
      );
      const paths = forgeries.map((bytes, at) => written(`forged-${names[at]}`, bytes));
      const verified = new Map(gridproof("verify", ...paths).map((line) => [line.file, line]));
      let rejections = 0;
      for (const [at, name] of names.entries()) {
        const { outcome, statement, reason, puzzles } = await drop(name, forgeries[at]);
        const line = verified.get(paths[at]);
        assert.equal(outcome === "accepted", line?.accepted === true, `${name}: ${reason}`);
        if (outcome === "accepted") assert.equal(statement, `${line.verdict}: ${line.statement}`);
        else assert.deepEqual([statement, puzzles], ["", []], name);
        if (outcome === "rejected") {
          assert.equal(reason, line.reason, name);
          rejections++;
        }
      }
      assert.ok(rejections > names.length / 2, `${rejections} were rejected`);
    });

    test("a wrong picture, another kind of file and markup are each told as text", async () => {
      const moved = (claim) => claim.replaceAll('".....#aa.."', '"....#.aa.."');
      const wrong = await drop("wrong.gpc", withClaim("nonogram-whole.unique.gpc", moved));
      assert.equal(wrong.outcome, "rejected");
      assert.match(wrong.reason, /clue/);
      const other = await drop("<img src=x>.gpc", "no zip");
      assert.equal(other.headline, "<img src=x>.gpc cannot be read.");
      assert.match(other.reason, /not a certificate/);
    });

    // Its proof of none holds if the weights of a sum wrap round at 32 bits.
    test("a forgery that rests on an overflow is not accepted", async () => {
      const path = join(import.meta.dirname, "large-sum-forged.gpc");
      const { outcome, reason } = await drop("sum.gpc", readFileSync(path));
      assert.equal(outcome, "unfinished");
      assert.match(reason, /too large for a browser/);
      assert.match(gridproof("verify", path)[0].reason, /the hint 12 forces nothing/);
    });

    test("nothing was fetched, and nothing went wrong", () => {
      const isOwn = (url) => /^(blob|data):/.test(url) || url === pathToFileURL(lonePage).href;
      assert.deepEqual([requests.filter((url) => !isOwn(url)), faults], [[], []]);
    });
  });
}
