// Every workbench fits the window, and can be reached without a pointer.

import assert from "node:assert/strict";
import { scenario } from "../support/suite.js";

const TABS = ["Board", "Domino", "Nonogram", "Pencil", "Levels", "Tilt", "Hoki", "Model", "Verify"];

/** This runs in the page. Only a table of dominoes may need scrolling sideways. */
function overhanging() {
  const { clientWidth, scrollWidth } = document.documentElement;
  const controls = [...document.querySelectorAll("a, button, input, select, textarea")];
  const outside = controls.filter((control) => {
    const { left, right } = control.getBoundingClientRect();
    return !control.closest(".triangle") && (left < 0 || right > clientWidth + 0.5);
  });
  const tabs = document.querySelector(".tabs");
  return [
    ...outside.map((control) => control.ariaLabel ?? control.textContent),
    ...(scrollWidth > clientWidth ? ["the page"] : []),
    ...(tabs.scrollWidth > tabs.clientWidth ? ["the tabs"] : []),
  ];
}

scenario(
  "board",
  "the tabs, the workbenches and the dialog fit the window",
  async (user) => {
    for (const tab of TABS) {
      await user.press(tab);
      await user.reads("[aria-current]", new RegExp(tab));
      await user.settled();
      assert.deepEqual(await user.page.evaluate(overhanging), [], tab);
    }
    await user.press("Board", "Save or print");
    await user.control("button", "PDF");
    assert.deepEqual(await user.page.evaluate(overhanging), []);
  },
  { inputs: ["mouse", "touch"] },
);

/** This runs in the page. Within a table of dominoes, the arrows go on from the first entry. */
function awaitFocusOnEveryControl() {
  const controls = "a, button, input:not([hidden]), select, textarea, [role=application]";
  const all = [...document.querySelectorAll(controls)];
  window.unvisited = new Set(all.filter((control) => !control.closest("tr:not(:first-child)")));
  all[0].focus();
  window.unvisited.delete(all[0]);
  document.addEventListener("focusin", ({ target }) => window.unvisited.delete(target));
  return window.unvisited.size;
}

scenario(
  "board",
  "the Tab key reaches every control",
  async (user) => {
    for (const tab of TABS) {
      await user.press(tab);
      await user.reads("[aria-current]", new RegExp(tab));
      await user.settled();
      const unvisited = () =>
        user.page.evaluate(() =>
          [...window.unvisited].map((each) => each.ariaLabel ?? each.textContent),
        );
      const controls = await user.page.evaluate(awaitFocusOnEveryControl);
      // A few more stops are no controls, such as the verdict's text.
      for (let presses = 0; presses < controls + 5; presses++) {
        if (presses >= controls && !(await unvisited()).length) break;
        await user.page.keyboard.press("Tab");
      }
      assert.deepEqual(await unvisited(), [], tab);
    }
  },
  { inputs: ["keyboard"] },
);

scenario(
  "nonogram",
  "a finger can scroll a zoomed grid without drawing on it",
  async (user) => {
    await user.press("New", "A blank page");
    await user.set("Width", 40);
    await user.press("Zoom in", "Scroll with a finger");
    await user.stroke([2, 6], [2, 3]);
    await user.reads('[data-line="row 2"]', "0");
    assert.equal(
      await user.page.$eval(".canvas svg", (grid) => getComputedStyle(grid).touchAction),
      "auto",
    );
  },
  { inputs: ["touch"] },
);
