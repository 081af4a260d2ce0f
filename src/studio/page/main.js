// The frame round the workbenches: the tabs, undo, and opening and saving.

/** @import {Bench} from "./lib/bench.js" */
/** @import {Source} from "./lib/files.js" */
import { board } from "./board/bench.js";
import { domino } from "./domino/bench.js";
import { hoki } from "./levels/hoki.js";
import { slide } from "./levels/slide.js";
import { tilt } from "./levels/tilt.js";
import { ask } from "./lib/api.js";
import { button, iconButton, withInput } from "./lib/controls.js";
import { h, onRedraw, redraw, render } from "./lib/dom.js";
import { about, openSaveDialog, sourceOf } from "./lib/files.js";
import {
  closeDialog,
  forgetNotices,
  hasDialog,
  openDialog,
  overlays,
  tell,
} from "./lib/notices.js";
import { nonogram } from "./nonogram/bench.js";
import { isPicture } from "./nonogram/picture.js";
import { verify } from "./verify.js";

/** @type {Record<string, Bench>} */
const BENCHES = { board, domino, nonogram, slide, tilt, hoki, verify };
const LEVELS = { slide: "Sliding", tilt: "Tilt", hoki: "Hoki" };

let name = "";
let level = "slide";
let isDropping = false;

/** @param {string} wanted */
function show(wanted) {
  const next = Object.hasOwn(BENCHES, wanted) ? wanted : "board";
  if (next === name) return;
  if (hasDialog()) closeDialog();
  forgetNotices();
  BENCHES[name]?.desk.setOpen(false);
  name = next;
  if (name in LEVELS) level = name;
  history.replaceState(null, "", `#${name}`);
  BENCHES[name].desk.setOpen(true);
}

function showAddressed() {
  show(location.hash.slice(1));
  const { desk, examples, open } = BENCHES[name];
  if (desk.isEmpty) open({ name: Object.keys(examples)[0] }).catch(tell);
}

/**
 * A file goes to the workbench for its kind. A plain grid could suit several, so it stays here.
 * @param {Source} source
 */
async function benchFor(source) {
  if (/\.gpc$/i.test(source.name)) return "verify";
  if (isPicture(source)) return "nonogram";
  const reports = await ask(about(["render"], source)).catch(() => []);
  const kind = reports[0]?.results[0].kind ?? name;
  return kind === "board" && name !== "verify" && name !== "hoki" ? name : kind;
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  forgetNotices();
  if (/\.toml$/i.test(file.name)) return tell(`${file.name}: a model is for \`gridproof run\``);
  if (/\.(pdf|svg)$/i.test(file.name)) return tell(`${file.name}: a print cannot be opened again`);
  try {
    const source = await sourceOf(file);
    show(await benchFor(source));
    await BENCHES[name].open(source);
  } catch (error) {
    tell(error);
    showAddressed();
  }
}

function chooseFile() {
  document.getElementById("file")?.click();
}

function save() {
  const { saving } = BENCHES[name];
  if (saving) openSaveDialog(saving());
}

function startAnew() {
  const { clear, examples, open } = BENCHES[name];
  const option = (/** @type {string} */ label, /** @type {() => unknown} */ start) =>
    button(label, () => (closeDialog(), start()));
  const samples = Object.entries(examples).map(([path, label]) =>
    option(label, () => open({ name: path }).catch(tell)),
  );
  openDialog("Start from", () =>
    h("div.stack.starts", {}, clear && option("A blank page", clear), samples),
  );
}

/**
 * @param {string} label
 * @param {[string, string][]} links
 * @param {string} look
 */
function tabs(label, links, look) {
  const link = (/** @type {[string, string]} */ [target, text]) =>
    h("a", { href: `#${target}`, "aria-current": target === name ? "page" : undefined }, text);
  return h("nav", { class: look, "aria-label": label }, links.map(link));
}

function header() {
  const { desk, saving } = BENCHES[name];
  const names = { board: "Board", domino: "Domino puzzle", nonogram: "Nonogram" };
  const onchange = withInput((input) => {
    openFile(input.files?.[0]);
    input.value = "";
  });
  return h(
    "header.top",
    {},
    h("h1", {}, h("img", { src: "/icon.svg", alt: "" }), "gridproof"),
    tabs("Workbenches", Object.entries({ ...names, [level]: "Levels", verify: "Verify" }), "tabs"),
    h(
      "div.row",
      {},
      iconButton("undo", "Undo", () => desk.undo(), !desk.past.length),
      iconButton("redo", "Redo", () => desk.redo(), !desk.future.length),
      button("New", startAnew, { icon: "plus" }),
      button("Open", chooseFile, { icon: "open" }),
      button("Save or print", save, { icon: "save", off: !saving, class: "dark" }),
      h("input", { id: "file", type: "file", hidden: true, onchange }),
    ),
  );
}

function workbench() {
  const bench = BENCHES[name];
  if (bench.desk.isEmpty) return h("main.bench", { "aria-busy": true });
  const { tools, stage, help, verdict, side } = bench.view();
  const levels = name in LEVELS && tabs("Kinds of level", Object.entries(LEVELS), "switch");
  return h(
    "main.bench",
    { key: name, class: isDropping ? "dropping" : "" },
    h("div.toolbar", {}, levels, tools),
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
    const reset = () => (localStorage.removeItem(BENCHES[name].desk.slot), location.reload());
    const text = h("p", {}, "This work cannot be shown. Undo the last step, or start again.");
    return h("main.broken", {}, text, button("Start again", reset));
  }
}

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof HTMLInputElement && event.target.type === "number";
  if (!(event.ctrlKey || event.metaKey) || hasDialog() || isTyping) return;
  const { desk } = BENCHES[name];
  /** @type {Record<string, () => void>} */
  const shortcuts = {
    z: () => (event.shiftKey ? desk.redo() : desk.undo()),
    y: () => desk.redo(),
    o: chooseFile,
    s: save,
    p: save,
  };
  const shortcut = shortcuts[event.key.toLowerCase()];
  if (!shortcut) return;
  event.preventDefault();
  shortcut();
});

for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    event.preventDefault();
    isDropping = type === "dragover";
    if (type === "drop") openFile(event.dataTransfer?.files[0]);
    redraw();
  });
}

addEventListener("hashchange", showAddressed);
const root = /** @type {HTMLElement} */ (document.getElementById("studio"));
onRedraw(() => name && render(root, [header(), workbenchOrWayOut(), overlays()]));
showAddressed();
