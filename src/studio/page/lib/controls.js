// Buttons, fields and panels.

/** @import {Content, Props} from "./dom.js" */
/** @import {Icon} from "./icons.js" */
import { h, redraw } from "./dom.js";
import { icon } from "./icons.js";

/**
 * A button that is off stays in the order of tabbing, so that the focus is never lost.
 * @param {string} label
 * @param {() => unknown} press
 * @param {{icon?: Icon, off?: boolean} & Props} [options]
 */
export function button(label, press, { icon: name, off = false, ...props } = {}) {
  const onclick = () => {
    if (!off) press();
    redraw();
  };
  const all = { type: "button", "aria-disabled": off, onclick, ...props };
  return h("button.button", all, name && icon(name), label && h("span", {}, label));
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} press
 */
export function iconButton(name, label, press, off = false) {
  return button("", press, { icon: name, off, class: "bare", title: label, "aria-label": label });
}

/**
 * Buttons of which one is pressed.
 * @template {string | number} Value
 * @param {string} label
 * @param {[Value, string, Content?][]} options Each value, its name, and any face other than that.
 * @param {Value} chosen
 * @param {(value: Value) => unknown} choose
 */
export function choice(label, options, chosen, choose, look = "tools") {
  const buttons = options.map(([value, name, face]) => {
    const onclick = () => {
      choose(value);
      redraw();
    };
    const props = { type: "button", title: name, "aria-label": name, onclick };
    return h("button", { ...props, "aria-pressed": value === chosen }, face ?? name);
  });
  return h("div", { class: look, role: "group", "aria-label": label }, buttons);
}

/**
 * An option for `choice`, with an icon before its name.
 * @template {string} Value
 * @param {Value} value
 * @param {string} name
 * @param {Icon} picture
 * @returns {[Value, string, Content]}
 */
export const tool = (value, name, picture) => [value, name, [icon(picture), h("span", {}, name)]];

/**
 * @param {(input: HTMLInputElement) => unknown} use
 * @returns {(event: Event) => void}
 */
export const withInput = (use) => (event) => {
  use(/** @type {HTMLInputElement} */ (event.target));
  redraw();
};

/**
 * @param {string} label
 * @param {Content} control
 */
export const field = (label, control) => h("label.field", {}, h("span", {}, label), control);

/**
 * @param {string} label
 * @param {number} value
 * @param {[number, number]} range
 * @param {(value: number) => unknown} set
 */
export function numberField(label, value, [min, max], set) {
  const onchange = withInput((input) => {
    const typed = Math.round(input.valueAsNumber);
    const kept = Number.isNaN(typed) ? value : Math.min(max, Math.max(min, typed));
    // The next drawing shows the new value, if it is taken.
    input.valueAsNumber = value;
    if (kept !== value) set(kept);
  });
  return field(label, h("input.entered", { type: "number", min, max, value, onchange }));
}

/**
 * @param {[number, number]} size The height and the width.
 * @param {(other: number) => [number, number]} rangeOf The range of a side, given the other side.
 * @param {(size: [number, number]) => unknown} resize
 */
export const sizeFields = ([height, width], rangeOf, resize) => [
  numberField("Width", width, rangeOf(height), (columns) => resize([height, columns])),
  numberField("Height", height, rangeOf(width), (rows) => resize([rows, width])),
];

/**
 * @param {string} label
 * @param {Record<string, string>} options The name of each value.
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function menu(label, options, value, set) {
  const items = Object.entries(options).map(([value, name]) => h("option", { value }, name));
  const onchange = withInput((input) => set(input.value));
  return field(label, h("select", { value, onchange, "aria-label": label }, items));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} set
 */
export function checkbox(label, checked, set) {
  const onchange = withInput((input) => set(input.checked));
  return h("label.check", {}, h("input", { type: "checkbox", checked, onchange }), label);
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function textField(label, value, set) {
  return field(label, h("input", { value, oninput: withInput((input) => set(input.value)) }));
}

/**
 * @param {string} label
 * @param {string} value Such as "#ff8000".
 * @param {(value: string) => unknown} set
 */
export function colourField(label, value, set) {
  const oninput = withInput((input) => set(input.value));
  return field(label, h("input", { type: "color", value, oninput }));
}

/**
 * @param {string} label
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function titleField(label, value, set) {
  const oninput = withInput((input) => set(input.value));
  const props = { value, oninput, maxlength: 60, placeholder: "Untitled", spellcheck: "false" };
  return h("input.title", { ...props, "aria-label": label });
}

/**
 * @param {string} value
 * @param {(value: string) => unknown} set
 */
export function notesField(value, set, label = "Notes") {
  const oninput = withInput((input) => set(input.value));
  const rows = Math.min(4, value.split("\n").length + Math.floor(value.length / 50));
  return h("textarea.notes", { value, oninput, rows, placeholder: label, "aria-label": label });
}

/**
 * The title, and below it the comments of the work's file, such as a credit.
 * @param {{work: {title: string, comments: string[]}, edit: (change: {}, gesture: string) => void}} desk
 */
export const titleAndNotes = (desk) => [
  titleField("Title", desk.work.title, (title) => desk.edit({ title }, "title")),
  notesField(desk.work.comments.join("\n"), (notes) =>
    desk.edit({ comments: notes.split("\n") }, "notes"),
  ),
];

/**
 * It stands among the tools, away from the buttons that a player presses at every move.
 * @param {boolean} hasMoves
 * @param {() => void} restart
 */
export const restartButton = (hasMoves, restart) =>
  button("Start again", restart, { icon: "back", off: !hasMoves });

/**
 * @param {string} heading
 * @param {Content[]} content
 */
export const panel = (heading, ...content) =>
  h("section.panel", { key: heading, "aria-label": heading }, h("h2", {}, heading), ...content);

/** @param {Content[]} content */
export const row = (...content) => h("div.row", {}, ...content);

/** @param {Content[]} content */
export const note = (...content) => h("p.note", {}, ...content);

/**
 * A figure with its name, and the figure that it should be if there is one.
 * @param {string} label
 * @param {string | number} value
 * @param {number} [target]
 */
export function figure(label, value, target) {
  const excess = target === undefined ? undefined : Number(value) - target;
  const standing = excess ? `${Math.abs(excess)} too ${excess > 0 ? "many" : "few"}` : "on target";
  return h(
    "div.figure",
    { role: "group", "aria-label": label },
    h("span", {}, label),
    h("strong", {}, value, target !== undefined && h("small", {}, ` / ${target}`)),
    excess !== undefined &&
      h("em", { class: excess ? "bad" : "good" }, icon(excess ? "alert" : "yes"), standing),
  );
}
