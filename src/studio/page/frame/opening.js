// Taking a file to the workbench for it.

/** @import {Source} from "../files/reading.js" */
import { about, sourceOf } from "../files/reading.js";
import { savedIn } from "../files/saved.js";
import { ask } from "../lib/api.js";
import { textOf } from "../lib/bytes.js";
import { LARGEST_TEXT } from "../lib/editor.js";
import { latticeOf } from "../lib/lattice.js";
import { forgetNotices, tell } from "../lib/notices.js";
import { isPicture } from "../nonogram/tracing.js";
import { isGenre, looksLikePuzzle } from "../pencil/files.js";
import { setShown } from "../rules/panel.js";
import { isPuzzle } from "../rules/work.js";
import { BENCHES, inView, show } from "./benches.js";

/** The workbenches in which a plain grid of characters has a meaning. */
const FOR_GRIDS = ["board", "domino", "nonogram", "pencil", "slide", "tilt"];
const FOR_ANY_LATTICE = ["board", "domino"];

export function chooseFile() {
  document.getElementById("file")?.click();
}

/** @param {File | undefined} file */
export async function openFile(file) {
  if (!file) return;
  forgetNotices();
  try {
    await openSource(await sourceOf(file));
  } catch (error) {
    tell(error);
  }
}

/**
 * @param {Source} source
 * @param {string} bench
 */
export async function openIn(source, bench) {
  await show(bench);
  await BENCHES[bench].open(source);
}

/** @param {Required<Source>} source */
async function openSource(source) {
  const { name } = source;
  if (/\.(pdf|svg)$/i.test(name)) throw new Error(`${name}: a print cannot be opened again`);
  if (/\.gpc$/i.test(name)) return openIn(source, "verify");
  if (isPicture(source)) return openIn(source, "nonogram");
  const saved = await savedIn(source);
  if (!saved && /\.rules$/i.test(name)) return openRules(source);
  if (!saved || !Object.hasOwn(BENCHES, saved.bench)) return openIn(source, await benchFor(source));

  await show(saved.bench);
  if (saved.document) return BENCHES[saved.bench].desk.load(saved.document);
  tell(`${name} ${saved.cause}, so it opens as it reads, without what only the studio keeps`);
  await openIn(saved.rest, saved.bench === "book" ? "model" : saved.bench);
}

/**
 * Rules that are no problem of their own take the place of those of the board or the puzzle.
 * @param {Required<Source>} source
 */
async function openRules(source) {
  const text = textOf(source.bytes);
  if (isPuzzle(text) && !isGenre(text)) return openIn(source, "model");
  if (source.bytes.length > LARGEST_TEXT)
    throw new Error(`${source.name}: rules have at most 2 MB`);
  if (isGenre(text)) return openIn(source, "pencil");
  await show(["domino", "pencil"].includes(inView.name) ? inView.name : "board");
  const { desk } = BENCHES[inView.name];
  if (desk.work.genre === "") {
    throw new Error(`${source.name}: it would take the place of your genre; paste it under Rules`);
  }
  desk.edit({ rules: { ...desk.work.rules, ticked: [], text } });
  if (inView.name !== "board") desk.set({ mode: "edit" });
  setShown(desk, true);
  tell(`${source.name} is now under Rules, in the place of any before.`);
}

/**
 * A plain grid could suit several workbenches, so it stays in the one in view.
 * @param {Source} source
 */
async function benchFor(source) {
  if (/\.toml$/i.test(source.name)) return "model";
  try {
    const [report] = await ask(about(["render"], source));
    const { kind = "board" } = report.results[0];
    if (kind === "puzzle") return report.results[0].genre ? "pencil" : "model";
    const suited = latticeOf(report.results[0]).isUsual ? FOR_GRIDS : FOR_ANY_LATTICE;
    return kind === "board" && suited.includes(inView.name) ? inView.name : kind;
  } catch (error) {
    if (looksLikePuzzle(source)) return "pencil";
    // The workbench may read it, since that tells the server what kind of file to expect.
    if (FOR_GRIDS.includes(inView.name)) return inView.name;
    throw error;
  }
}
