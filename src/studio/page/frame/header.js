// The tabs, and the buttons that every workbench has.

import { openSaveDialog } from "../files/saving.js";
import { button, iconButton, withInput } from "../lib/controls.js";
import { closeDialog, openDialog } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { tell } from "../lib/notices.js";
import { BENCHES, inView } from "./benches.js";
import { chooseFile, openFile } from "./opening.js";

export function save() {
  const bench = BENCHES[inView.name];
  if (!bench.desk.document.isEmpty) openSaveDialog(inView.name, bench);
}

function startAnew() {
  const { clear, examples, open } = BENCHES[inView.name];
  const option = (/** @type {string} */ label, /** @type {() => unknown} */ start) =>
    button(label, () => {
      closeDialog();
      start();
    });
  const samples = Object.entries(examples).map(([path, label]) =>
    option(label, () => open({ name: path }).catch(tell)),
  );
  openDialog("Start from", () =>
    h("div.stack.starts", {}, clear && option("A blank page", clear), samples),
  );
}

/**
 * @param {string} label
 * @param {Record<string, string>} links The text of the link to each workbench.
 * @param {string} look
 */
export function tabs(label, links, look) {
  const link = (/** @type {[string, string]} */ [name, text]) =>
    h("a", { href: `#${name}`, "aria-current": name === inView.name ? "page" : undefined }, text);
  return h("nav", { class: look, "aria-label": label }, Object.entries(links).map(link));
}

export function header() {
  const { desk } = BENCHES[inView.name];
  const { past, future, isEmpty } = desk.document;
  const links = {
    board: "Board",
    domino: "Domino",
    nonogram: "Nonogram",
    pencil: "Pencil",
    [inView.level]: "Levels",
    book: "Book",
    model: "Model",
    verify: "Verify",
  };
  const onchange = withInput(async (input) => {
    const file = input.files?.[0];
    input.value = "";
    await openFile(file);
  });
  return h(
    "header.top",
    {},
    h("h1", {}, h("img", { src: "/icon.svg", alt: "" }), "gridproof"),
    tabs("Workbenches", links, "tabs"),
    h(
      "div.row",
      {},
      iconButton("undo", "Undo", () => desk.undo(), !past.length),
      iconButton("redo", "Redo", () => desk.redo(), !future.length),
      button("New", startAnew, { icon: "plus" }),
      button("Open", chooseFile, { icon: "open" }),
      button("Save or print", save, { icon: "save", off: isEmpty, class: "dark" }),
      h("input", { id: "file", type: "file", hidden: true, onchange }),
    ),
  );
}
