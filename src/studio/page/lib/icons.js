// Line drawings on a square of 20.

import { h } from "./dom.js";

const PATHS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H9",
  redo: "m13 4 4 4-4 4m4-4H8a4.5 4.5 0 0 0 0 9h3",
  open: "M2.5 15.5v-11h5l2 2h8v9z",
  save: "M10 3v10m-4-4 4 4 4-4M3.5 16.5h13",
  close: "m5 5 10 10M15 5 5 15",
  yes: "m4.5 10.5 4 4 7-8.5",
  unknown: "M7 7.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.2M10 15.6v.1",
  alert: "M10 4.5v7M10 15.4v.1",
  pencil: "m3.5 16.5 1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  eraser: "m8 16.5-4.5-4.5 8-8 5.5 5.5-7 7zm0 0h8.5M7 8.5l5.5 5.5",
  lock: "M4.5 9h11v8h-11zM7 9V6.5a3 3 0 0 1 6 0V9",
  cells: "M3.5 3.5h13v13h-13zM10 3.5v13M3.5 10h13",
  wand: "m3.5 16.5 9-9M13 2.5v2M17.5 7h-2M16.5 3.5l-1.2 1.2M16 11.5l-1-1M8.5 4l1 1",
  again: "M16 8a6.3 6.3 0 1 0 .2 3.5M16.5 3.5V8H12",
  back: "M4 8a6.3 6.3 0 1 1-.2 3.5M3.5 3.5V8H8",
  mend: "M12.5 3a4 4 0 0 0-3.4 5.4L3 14.5 5.5 17l6.1-6.1A4 4 0 0 0 17 7l-2.5 2L11 5.5z",
  gallery: "M3 3h5.5v5.5H3zM11.5 3H17v5.5h-5.5zM3 11.5h5.5V17H3zM11.5 11.5H17V17h-5.5z",
  seal: "M10 2.5 16 5v5c0 3.5-2.5 6-6 7.5C6.5 16 4 13.5 4 10V5zM7.3 10l2 2 3.5-4",
  hint: "M7.5 14c0-2-2.5-3-2.5-6a5 5 0 0 1 10 0c0 3-2.5 4-2.5 6zM8 17h4",
  play: "M6 4v12l10-6z",
  pause: "M7 4v12M13 4v12",
  left: "M16 10H4m5-5-5 5 5 5",
  right: "M4 10h12m-5-5 5 5-5 5",
  up: "M10 16V4M5 9l5-5 5 5",
  down: "M10 4v12m-5-5 5 5 5-5",
  flag: "M5 17V3.5h10l-2.5 3.5 2.5 3.5H5",
  star: "m10 2.8 2.2 4.7 5 .6-3.7 3.5 1 5-4.5-2.5-4.5 2.5 1-5L2.8 8.1l5-.6z",
  wall: "M3 4h14v12H3zM3 10h14M8 4v6m4 0v6",
  swap: "M4 7h12l-3-3m3 9H4l3 3",
  scroll: "M10 2.5v15M2.5 10h15M8 4.5l2-2 2 2m-4 11 2 2 2-2M4.5 8l-2 2 2 2m11-4 2 2-2 2",
  count: "M8 3.5 6.5 16.5M13.5 3.5 12 16.5M4 7.5h12.5M3.5 12.5H16",
  book: "M10 5.5C8 4 5.5 3.8 3 4.2v11c2.5-.4 5-.2 7 1.3 2-1.5 4.5-1.7 7-1.3v-11c-2.5-.4-5-.2-7 1.3v11",
  minus: "M4 10h12",
  plus: "M10 4v12M4 10h12",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export const pathOf = (name) => PATHS[name];

/** @param {Icon} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 20 20", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
