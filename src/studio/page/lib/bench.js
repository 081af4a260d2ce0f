// What the frame of the page needs of a workbench.

/** @import {Content} from "./dom.js" */
/** @import {Saving, Source} from "./files.js" */

/**
 * @typedef {object} View
 * @property {Content} tools
 * @property {Content} stage
 * @property {string} help How to use the stage, with the keyboard too.
 * @property {Content} verdict
 * @property {Content} side
 *
 * @typedef {object} Bench
 * @property {Pick<import("./desk.js").Desk<object>,
 *   "past" | "future" | "undo" | "redo" | "setOpen" | "isEmpty" | "slot">} desk
 * @property {Record<string, string>} examples The name of each built-in file. It opens on the first.
 * @property {(source: Source) => Promise<void>} open
 * @property {() => void} [clear] Starts on a blank page.
 * @property {() => Saving} [saving]
 * @property {() => View} view
 */

export {};
