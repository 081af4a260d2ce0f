// What the workbenches for sliding and tilt levels share.

/** @import {Result} from "../lib/api.js" */
import { choice, tool } from "../lib/controls.js";
import { counted } from "../lib/words.js";

/** @type {(mode: string, choose: (mode: string) => unknown) => import("../lib/dom.js").Tag} */
export const modeSwitch = (mode, choose) =>
  choice(
    "Mode",
    [
      tool("edit", "Edit", "pencil"),
      tool("play", "Play", "play"),
      tool("solution", "Solution", "hint"),
    ],
    mode,
    choose,
    "switch",
  );

/** @param {Result} result */
export function lengthHeadline({ verdict, value = 0 }) {
  if (verdict === "none") return "It cannot be done";
  return `${verdict === "optimal" ? "Shortest solution" : "A solution"}: ${counted(value, "move")}`;
}
