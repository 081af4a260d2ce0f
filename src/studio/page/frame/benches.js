// The workbenches, and which of them is in view.

/** @import {Bench} from "../lib/bench.js" */
import { board } from "../board/bench.js";
import { book } from "../book/bench.js";
import { domino } from "../domino/bench.js";
import { hoki } from "../hoki/bench.js";
import { ServerStopped, serverRestarted } from "../lib/api.js";
import { closeDialog } from "../lib/dialog.js";
import { forgetNotices, tell } from "../lib/notices.js";
import { model } from "../model/bench.js";
import { nonogram } from "../nonogram/bench.js";
import { pencil } from "../pencil/bench.js";
import { slide } from "../slide/bench.js";
import { tilt } from "../tilt/bench.js";
import { verify } from "../verify.js";

/** @type {Record<string, Bench>} */
export const BENCHES = { board, domino, nonogram, pencil, slide, tilt, hoki, book, model, verify };
export const LEVELS = { slide: "Sliding", tilt: "Tilt", hoki: "Hoki" };

/** `level` is the workbench that the tab Levels leads to. */
export const inView = { name: "", level: "slide" };

/** @type {Record<string, Promise<void> | undefined>} The first examples that are on their way. */
const arriving = {};

/**
 * It is done once the workbench has work, so that its example cannot replace a file opened later.
 * @param {string} wanted
 */
export async function show(wanted) {
  const name = Object.hasOwn(BENCHES, wanted) ? wanted : "board";
  if (name !== inView.name) {
    closeDialog();
    if (inView.name) forgetNotices();
    BENCHES[inView.name]?.desk.setOpen(false);
    inView.name = name;
    if (name in LEVELS) inView.level = name;
    history.replaceState(null, "", `#${name}`);
    BENCHES[name].desk.setOpen(true);
  }
  if (!BENCHES[name].desk.document.isEmpty) return;
  await (arriving[name] ??= openFirstExample(name));
}

/** @param {string} name */
async function openFirstExample(name) {
  const { examples, open } = BENCHES[name];
  try {
    await open({ name: Object.keys(examples)[0] });
  } catch (error) {
    tell(error);
    if (error instanceof ServerStopped) serverRestarted().then(() => show(inView.name));
  }
  arriving[name] = undefined;
}
