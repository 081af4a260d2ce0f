// Draws the page, and listens for what concerns every workbench.

import { CHAPTERS, addToBook } from "./book/bench.js";
import { BENCHES, LEVELS, inView, show } from "./frame/benches.js";
import { guardDoubleClicks } from "./frame/clicks.js";
import { header, save, tabs } from "./frame/header.js";
import { chooseFile, openFile, openIn } from "./frame/opening.js";
import { button, iconButton } from "./lib/controls.js";
import { dialogAndNotices, hasDialog } from "./lib/dialog.js";
import { h, onRedraw, redraw, render } from "./lib/dom.js";

let isDropping = false;

/** @param {string} name */
function bookButton(name) {
  const add = () => addToBook(name, String(BENCHES[name].saving().formats[0].contents()));
  return iconButton("book", "Add to book", add);
}

function workbench() {
  const { name } = inView;
  const bench = BENCHES[name];
  if (bench.desk.document.isEmpty) return h("main.bench", { "aria-busy": true });
  const { tools, stage, help, verdict, side } = bench.view({ chooseFile, openIn });
  return h(
    "main.bench",
    {
      key: name,
      class: isDropping ? "dropping" : "",
      "data-state": bench.desk.isWorking ? "working" : "idle",
    },
    h(
      "div.toolbar",
      {},
      name in LEVELS && tabs("Kinds of level", LEVELS, "switch"),
      tools,
      name in CHAPTERS && bookButton(name),
    ),
    h("div.stage", {}, stage, h("p.help", { id: "help" }, help)),
    verdict,
    h("aside.side", {}, side),
  );
}

/** Work that the browser has kept may be damaged, and must not lock the user out. */
function workbenchOrWayOut() {
  try {
    return workbench();
  } catch (error) {
    reportError(error);
    const reset = () => {
      BENCHES[inView.name].desk.storage.forget();
      location.reload();
    };
    const text = h("p", {}, "This work cannot be shown. Undo the last step, or start again.");
    return h("main.broken", {}, text, button("Start again", reset));
  }
}

addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || hasDialog()) return;
  const { desk } = BENCHES[inView.name];
  /** @type {Record<string, () => void>} */
  const shortcuts = {
    z: () => (event.shiftKey ? desk.redo() : desk.undo()),
    y: () => desk.redo(),
    o: chooseFile,
    s: save,
    p: save,
  };
  const key = event.key.toLowerCase();
  // What is typed in such a field is no part of the work until it is entered.
  const isUnentered = event.target instanceof HTMLInputElement && event.target.matches(".entered");
  if (!Object.hasOwn(shortcuts, key) || (isUnentered && "zy".includes(key))) return;
  event.preventDefault();
  shortcuts[key]();
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    isDropping = type === "dragover";
    if (type === "drop") openFile(event.dataTransfer.files[0]);
    redraw();
  });
}

// Text that is pasted outside any field opens as a file would.
addEventListener("paste", ({ target, clipboardData }) => {
  const text = clipboardData?.getData("text/plain");
  const isInField = target instanceof Element && target.matches("input, textarea");
  if (text?.trim() && !isInField && !hasDialog()) openFile(new File([text], "pasted.txt"));
});

// Chromium takes a quick stroke on a board for a fling, and the next tap for stopping that.
addEventListener(
  "touchmove",
  (event) => {
    const target = /** @type {Element} */ (event.target);
    if (target.closest("[role=application]:not(.scrolling)")) event.preventDefault();
  },
  { passive: false },
);

// Leaving a field enters what was typed in it.
addEventListener("beforeunload", () => {
  if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
});

const showAddressed = () => show(location.hash.slice(1));
const root = /** @type {HTMLElement} */ (document.getElementById("studio"));

addEventListener("hashchange", showAddressed);
guardDoubleClicks();
onRedraw(() => render(root, [header(), workbenchOrWayOut(), dialogAndNotices()]));
showAddressed();
