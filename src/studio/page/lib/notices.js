// Short messages at the foot of the window, and the one dialog that can be open.

/** @import {Content} from "./dom.js" */
import { h, redraw } from "./dom.js";
import { iconButton } from "./controls.js";
import { messageOf } from "./words.js";

/** @type {string[]} */
let notices = [];
/** @type {{title: string, body: () => Content, onClose?: () => void} | undefined} */
let dialog;

/** @param {unknown} message A text or an error. */
export function tell(message) {
  const text = messageOf(message);
  const dismiss = () => (notices = notices.filter((other) => other !== text));
  notices = [...dismiss().slice(-2), text];
  setTimeout(() => (dismiss(), redraw()), 6000 + 60 * text.length);
  redraw();
}

export function forgetNotices() {
  notices = [];
}

/**
 * @param {string} title
 * @param {() => Content} body
 * @param {() => void} [onClose]
 */
export function openDialog(title, body, onClose) {
  dialog = { title, body, onClose };
  redraw();
}

export function closeDialog() {
  // Closing it properly gives the focus back to where it was.
  document.querySelector("dialog")?.close();
  dialog?.onClose?.();
  dialog = undefined;
  redraw();
}

export const hasDialog = () => dialog !== undefined;

export function overlays() {
  const list = h(
    "div.notices",
    { role: "status" },
    notices.map((text) => h("p", { key: text }, text)),
  );
  if (!dialog) return list;
  return h(
    "dialog",
    { key: dialog.title, "aria-label": dialog.title, oncancel: closeDialog },
    h("header", {}, h("h2", {}, dialog.title), iconButton("close", "Close", closeDialog)),
    h("div.dialog-body", {}, dialog.body()),
    list,
  );
}
