// The workbench that collects puzzles into a book, and shows its pages.

/** @import {Bench} from "../lib/bench.js" */
/** @import {Book, Puzzle} from "./work.js" */
import { downloadResult } from "../files/download.js";
import { stemOf } from "../files/saving.js";
import { fetchFile } from "../lib/api.js";
import { textOf } from "../lib/bytes.js";
import {
  button,
  checkbox,
  iconButton,
  menu,
  note,
  notesField,
  panel,
  row,
  textField,
  titleField,
} from "../lib/controls.js";
import { Desk } from "../lib/desk.js";
import { Document } from "../lib/document.js";
import { tell } from "../lib/notices.js";
import { obstacle, progress, strip } from "../lib/verdict.js";
import { bookStrip, spreads } from "./pages.js";
import { BLANK_BOOK, building, planOf } from "./work.js";

/** @type {Record<string, string>} The chapter that a puzzle from each workbench goes to. */
export const CHAPTERS = {
  domino: "Domino puzzles",
  nonogram: "Nonograms",
  pencil: "Pencil puzzles",
  slide: "Sliding blocks",
  tilt: "Tilt levels",
};
const [EMPTY, SAMPLE] = ["empty", "sample"];
const SAMPLE_FILES = {
  domino: "instances/dominoes/seventeen.txt",
  nonogram: "instances/nonograms/lighthouse.non",
  slide: "instances/slide/klotski.txt",
};
const PAPERS = { "6x9in": "6 x 9 in", "8x10in": "8 x 10 in", a5: "A5", a4: "A4", letter: "Letter" };
const THEMES = { colour: "Colour", "black-and-white": "Black and white" };
const BLEEDS = { "": "None", "3mm": "3 mm", "0.125in": "1/8 in" };
const STARS = { "": "By its grade", 0: "None", 1: "★", 2: "★★", 3: "★★★", 4: "★★★★", 5: "★★★★★" };

const desk = new Desk("book", new Document(BLANK_BOOK, {}), building);

/** @type {(bench: string, text: string) => Puzzle} */
const puzzleFrom = (bench, text) => ({
  kind: bench === "pencil" ? "puzzle" : bench,
  text,
  chapter: CHAPTERS[bench],
  title: "",
  stars: "",
});

/**
 * It goes after the last of its kind, into the same chapter.
 * @param {string} bench
 * @param {string} text
 */
export function addToBook(bench, text) {
  const { puzzles } = desk.work;
  const puzzle = puzzleFrom(bench, text);
  const same = puzzles.findIndex((other) => other.text === text);
  if (same >= 0) return tell(`The book has this puzzle already, as number ${same + 1}.`);
  const last = puzzles.findLastIndex(({ kind }) => kind === puzzle.kind);
  const at = last < 0 ? puzzles.length : last + 1;
  const chapter = puzzles[last]?.chapter ?? puzzle.chapter;
  desk.edit({ puzzles: puzzles.toSpliced(at, 0, { ...puzzle, chapter }) });
  tell(`It is now puzzle ${at + 1} of the book.`);
}

/** @type {(puzzle: Puzzle, at: number) => import("../lib/dom.js").Content} */
function entry(puzzle, at) {
  const { puzzles } = desk.work;
  const name = `Puzzle ${at + 1}`;
  const set = (/** @type {keyof Puzzle} */ field) => (/** @type {string} */ value) =>
    desk.edit({ puzzles: puzzles.with(at, { ...puzzle, [field]: value }) }, `${field} ${at}`);
  // Moving past the end of its chapter takes it into the next.
  const move = (/** @type {number} */ to) => () => {
    const { chapter } = puzzles[to];
    const place = chapter === puzzle.chapter ? to : at;
    desk.edit({ puzzles: puzzles.toSpliced(at, 1).toSpliced(place, 0, { ...puzzle, chapter }) });
  };
  const remove = () => desk.edit({ puzzles: puzzles.toSpliced(at, 1) });
  return panel(
    name,
    textField(`Title of ${at + 1}`, puzzle.title, set("title")),
    textField(`Chapter of ${at + 1}`, puzzle.chapter, set("chapter")),
    menu(`Stars of ${at + 1}`, STARS, puzzle.stars, set("stars")),
    row(
      iconButton("up", `Move ${at + 1} up`, move(at - 1), at === 0),
      iconButton("down", `Move ${at + 1} down`, move(at + 1), at === puzzles.length - 1),
      iconButton("close", `Remove ${at + 1}`, remove),
    ),
  );
}

function side() {
  const book = desk.work;
  const set = (/** @type {keyof Book} */ field) => (/** @type {string | boolean} */ value) =>
    desk.edit({ [field]: value }, field);
  return [
    titleField("Title", book.heading, set("heading")),
    panel(
      "Front",
      textField("Author", book.by, set("by")),
      notesField(book.introduction, set("introduction"), "Introduction"),
    ),
    panel(
      "Pages",
      menu("Paper", PAPERS, book.paper, set("paper")),
      menu("Ink", THEMES, book.theme, set("theme")),
      menu("Bleed", BLEEDS, book.bleed, set("bleed")),
      checkbox("Crop marks", book.hasCropMarks, set("hasCropMarks")),
    ),
    book.puzzles.map(entry),
    note("For generators, fonts and more, save the plan and edit it as the manual says."),
  ];
}

function verdict() {
  const { live } = desk;
  const { report } = live;
  if (live.state === "working") return progress(live);
  if (!report) return obstacle(desk, live) ?? strip("plain", "The book is empty", live.note);
  return bookStrip(report);
}

function tools() {
  const { live, work } = desk;
  const { report } = live;
  const save = (/** @type {string} */ ending, /** @type {string} */ suffix) => () =>
    report && downloadResult(live, report, stemOf(work.heading) + ending, suffix);
  const off = !report?.pages;
  return [
    button("Book as PDF", save("", "pdf"), { icon: "save", off, class: "primary" }),
    button("Certificates", save("-certificates", "zip"), { icon: "seal", off }),
  ];
}

async function sample() {
  const puzzles = Object.entries(SAMPLE_FILES).map(async ([bench, path]) =>
    puzzleFrom(bench, textOf((await fetchFile(`/api/examples/${path}`)).bytes)),
  );
  return { ...BLANK_BOOK, puzzles: await Promise.all(puzzles) };
}

/** @type {Bench} */
export const book = {
  desk,
  examples: { [EMPTY]: "An empty book", [SAMPLE]: "Three puzzles of three kinds" },
  async open({ name }) {
    desk.edit(name === SAMPLE ? await sample() : BLANK_BOOK);
  },
  saving: () => ({
    title: desk.work.heading || "book",
    formats: [{ suffix: "toml", name: "Plan", contents: () => planOf(desk.work) }],
    pictures: desk.live,
  }),
  view: () => ({
    tools: tools(),
    stage: spreads(desk.live.report),
    help: "Add puzzles from their workbenches. Each is proved again whenever the book changes.",
    verdict: verdict(),
    side: side(),
  }),
};
