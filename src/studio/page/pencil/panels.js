// The panels that choose a puzzle's genre and size, and that take and give its link.

/** @import {Cell} from "../lib/cells.js" */
/** @import {Content} from "../lib/dom.js" */
/** @import {Source} from "../files/reading.js" */
/** @import {Fields} from "./layer.js" */
/** @import {Pencil} from "./pencil.js" */
import { bytesOf } from "../lib/bytes.js";
import {
  button,
  figure,
  menu,
  note,
  numberField,
  panel,
  row,
  sizeFields,
  withInput,
} from "../lib/controls.js";
import { confirmFirst } from "../lib/dialog.js";
import { h } from "../lib/dom.js";
import { VERBATIM } from "../lib/editor.js";
import { tell } from "../lib/notices.js";
import { capitalised } from "../lib/words.js";
import { rulesPanel, setShown } from "../rules/panel.js";
import { NO_RULES } from "../rules/work.js";
import { shippedFile, shippedGenres, shippedVariants } from "./genres.js";
import { Layer, NOTHING } from "./layer.js";
import { keyOf } from "./places.js";
import { BLANK_PUZZLE } from "./work.js";

/** A board has at most 4,000 cells. */
const [MOST_CELLS, LONGEST_SIDE] = [4000, 200];

/** @param {Pencil} pencil The copy comes before any rules that were typed for the genre. */
async function copyGenre({ desk }) {
  const { genre } = desk.work;
  const { text } = await shippedFile("genres", genre);
  if (desk.work.genre !== genre) return;
  const { rules } = desk.work;
  const own = rules.text.replace(/^version \d+\n/m, "").trim();
  desk.edit({ genre: "", rules: { ...rules, text: own ? `${text}\n${own}\n` : text } });
  setShown(desk, true);
}

/** @type {(pencil: Pencil, genre: string) => void} Another genre starts on a blank page. */
function chooseGenre(pencil, genre) {
  if (!genre) return void copyGenre(pencil).catch(tell);
  const { size, given, progress } = BLANK_PUZZLE;
  pencil.desk.edit({ genre, rules: NO_RULES, size, given, progress });
  pencil.desk.set({ mode: "edit", tool: "" });
}

/** @type {(pencil: Pencil, size: Cell) => void} The top left corner stays. */
function resize({ desk, layers }, size) {
  const old = desk.work.given;
  /** @type {Fields} */
  let given = {};
  let isCut = false;
  for (const layer of layers.filter(({ name }) => Object.hasOwn(old, name))) {
    const next = new Layer(layer.description, size);
    // Rooms reach out to the new rim. Regions that the rules draw follow the size.
    const isRoom = layer.kind === "regions" && layer.mark === "wall";
    const within = (/** @type {Cell} */ cell) =>
      /** @type {Cell} */ (cell.map((at, axis) => Math.min(at, layer.size[axis] - 1)));
    const fields = next.places.map((place) => layer.at(old, isRoom ? place.map(within) : place));
    if (layer.setting === "board") given = next.replaced(given, layer.in(old));
    else {
      if (!layer.description.optional) given = next.replaced(given, fields);
      isCut ||= layer.places.some(
        (it) => layer.at(old, it) !== NOTHING && next.at(given, it) === NOTHING,
      );
    }
  }
  const goAhead = () => desk.edit({ size, given, progress: {} });
  if (!isCut) return goAhead();
  confirmFirst(
    "Resize the puzzle?",
    "Some of what is drawn would be cut off.",
    "Resize it",
    goAhead,
  );
}

/** @type {(pencil: Pencil, layer: Layer) => Content} For a clue of the whole board. */
function boardField(pencil, layer) {
  const [{ name, values, type }, [field]] = [layer, layer.in(pencil.fields)];
  const set = (/** @type {string | number} */ value) =>
    pencil.edit(layer.replaced(pencil.fields, [String(value)]));
  if (type === "number" && !values.length)
    return numberField(capitalised(name), +field, [0, 999], set);
  return menu(capitalised(name), Object.fromEntries(values.map((it) => [it, it])), field, set);
}

/** @param {Pencil} pencil */
export function genrePanel(pencil) {
  const { desk, description, layers } = pencil;
  const { genre, size } = desk.work;
  const titles = Object.fromEntries(shippedGenres().map((it) => [it.genre, it.title]));
  const options = { ...titles, [genre]: titles[genre] ?? genre, "": "My own genre" };
  const rangeOf = (/** @type {number} */ other) =>
    /** @type {[number, number]} */ ([2, Math.min(LONGEST_SIDE, Math.floor(MOST_CELLS / other))]);
  return panel(
    "Puzzle",
    menu("Genre", options, genre, (chosen) => chooseGenre(pencil, chosen)),
    note(description?.about),
    sizeFields(size, rangeOf, (wanted) => resize(pencil, wanted)),
    layers
      .filter((it) => it.setting === "board" && it.kind === "clue")
      .map((it) => boardField(pencil, it)),
  );
}

/** @param {Pencil} pencil */
export function variantsPanel({ desk, description, reading }) {
  const purpose = desk.work.genre ? "They come on top of the genre's." : "Yours are the genre.";
  return rulesPanel(desk, reading, { purpose, shipped: shippedVariants(description?.variants) });
}

/** @param {Pencil} pencil */
export function figures({ desk, layers, graded }) {
  const isClue = (/** @type {Layer} */ { kind, setting }) =>
    kind !== "regions" && setting !== "board";
  const clues = layers
    .filter(isClue)
    .flatMap((it) => it.places.filter((place) => it.at(desk.work.given, place) !== NOTHING));
  return h(
    "div.figures",
    {},
    figure("Clues", new Set(clues.map(keyOf)).size),
    figure("Grade (unchecked)", capitalised(graded.result?.grade ?? "–")),
  );
}

/** @param {Pencil} pencil What a player has to know. */
export const howToPlay = ({ description }) =>
  panel(
    description?.title ?? "Rules",
    h(
      "ul.how",
      {},
      description?.rules?.map((rule) => h("li", {}, capitalised(rule))),
    ),
  );

/** @param {string} link */
async function copy(link) {
  try {
    await navigator.clipboard.writeText(link);
    tell("The link is copied.");
  } catch {
    /** @type {HTMLInputElement | null} */ (document.getElementById("link"))?.select();
    tell("The browser did not allow it. The link is selected, for you to copy.");
  }
}

/**
 * One field shows the puzzle's link, and opens any that is put in its place.
 * @param {Pencil} pencil
 * @param {(source: Source) => Promise<void>} open
 */
export function linkPanel({ desk }, open) {
  const { result } = desk.live;
  const link = result?.link ?? "";
  const take = (/** @type {string} */ text) => {
    if (text.trim() && text !== link)
      open({ name: "pasted.txt", bytes: bytesOf(text) }).catch(tell);
  };
  const onpaste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    take(event.clipboardData?.getData("text/plain") ?? "");
  };
  const onchange = withInput((input) => take(input.value));
  const props = { ...VERBATIM, id: "link", value: link, placeholder: "Paste a puzz.link link" };
  return h(
    "section.link",
    {},
    row(
      h("input.entered", { ...props, "aria-label": "Link", onpaste, onchange }),
      button("Copy", () => copy(link), { off: !link, "aria-label": "Copy the link" }),
    ),
    note(result && !link && "No link can hold this puzzle. Save it as a file."),
  );
}
