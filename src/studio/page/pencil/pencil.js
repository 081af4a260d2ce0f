// The work of the Pencil workbench, with what the server says of its genre and its board.

/** @import {Question} from "../lib/api.js" */
/** @import {LayerKind, Result} from "../lib/results.js" */
/** @import {Fields} from "./layer.js" */
/** @import {Puzzle} from "./work.js" */
import { Desk } from "../lib/desk.js";
import { Document, isSame } from "../lib/document.js";
import { shippedGenres } from "./genres.js";
import { Layer, NOTHING } from "./layer.js";
import { BLANK_PUZZLE, SETTINGS, aboutGenre, aboutGrid, readingOf, sizeFlag } from "./work.js";

const UNREAD = "The rules are not read yet.";

export class Pencil {
  /**
   * The latest answers. The board stays as they have it while the next are on their way, and
   * while the rules have a mistake.
   * @type {{genre?: string, size?: number[], description?: Result, places?: Result["places"]}}
   */
  #known = {};
  /** @type {{from: unknown[], layers: Layer[]}} */
  #built = { from: [], layers: [] };

  constructor() {
    const document = new Document(BLANK_PUZZLE, SETTINGS);
    /** @type {Desk<Puzzle, typeof SETTINGS>} */
    const desk = (this.desk = new Desk("pencil", document, () => this.#liveQuestion()));
    this.described = desk.follow((work) =>
      aboutGenre(work, (genre) => ({ words: ["puzzle", "genres", genre, sizeFlag(work)] })),
    );
    /** The regions that the rules draw, and places other than cells and their sides. */
    this.measured = desk.follow((work) => {
      const isNeeded = this.layers.some((it) => it.setting === "other" || it.description.optional);
      return this.#isRead && isNeeded ? readingOf(work, this.given, "--places") : UNREAD;
    });
    /** The mistakes in the designer's own rules. */
    this.reading = desk.follow((work) =>
      work.rules.text.trim() ? readingOf(work, this.#isRead ? this.given : undefined) : UNREAD,
    );
    this.graded = desk.follow(() =>
      desk.resultOf(desk.live)?.verdict === "unique"
        ? this.question("puzzle", "grade", "--timeout=10")
        : "Only a puzzle with one solution has a grade.",
    );
    /** What the player's progress breaks or solves. */
    this.standing = desk.follow((work) =>
      this.isPlaying && this.#isRead ? readingOf(work, this.played, "--progress") : UNREAD,
    );
  }

  get isPlaying() {
    return this.desk.settings.mode === "play";
  }

  get #isRead() {
    return Boolean(this.desk.resultOf(this.described));
  }

  /** What `puzzle genres` says. */
  get description() {
    const { genre, size } = this.desk.work;
    if (this.#known.genre !== genre) this.#known = { genre, size };
    if (!isSame(this.#known.size, size)) this.#known = { ...this.#known, size, places: undefined };
    const known = this.desk.resultOf(this.described) ?? this.#known.description;
    return (this.#known.description = known ?? shippedGenres().find((it) => it.genre === genre));
  }

  get layers() {
    const [kinds, { size }] = [this.description?.layers, this.desk.work];
    const latest = this.#isRead ? this.measured.result?.places : undefined;
    const places = (this.#known.places = latest ?? this.#known.places);
    const from = [kinds, size, places];
    if (from.some((part, at) => !isSame(part, this.#built.from[at]))) {
      const layerOf = (/** @type {LayerKind} */ it) => new Layer(it, size, places?.[it.name]);
      this.#built.layers = kinds?.map(layerOf) ?? [];
    }
    this.#built.from = from;
    return this.#built.layers;
  }

  /** @returns {Fields} What the puzzle gives, in the layers that its rules have. */
  get given() {
    const { given } = this.desk.work;
    const isNeeded = (/** @type {Layer} */ { name, kind, setting, description }) =>
      Object.hasOwn(given, name) ||
      setting === "board" ||
      (kind === "regions" && !description.optional);
    const stated = (/** @type {Layer} */ layer) =>
      layer.setting === "other" ? given[layer.name] : layer.in(given);
    return Object.fromEntries(this.layers.filter(isNeeded).map((it) => [it.name, stated(it)]));
  }

  /** @returns {Fields} The player's progress, without any walls. */
  get moves() {
    const { progress } = this.desk.work;
    const begun = this.layers.filter((layer) => layer.in(progress) !== layer.blank);
    return Object.fromEntries(begun.map(({ name }) => [name, progress[name]]));
  }

  /** @returns {Fields} What is given, with the moves. */
  get played() {
    const all = this.given;
    for (const [name, moves] of Object.entries(this.moves)) {
      const fixed = Object.hasOwn(all, name) ? all[name] : moves;
      all[name] = fixed.map((field, at) => (field === NOTHING ? moves[at] : field));
    }
    return all;
  }

  /** What the tools change: the clues, or in play the progress. */
  get fields() {
    return this.isPlaying ? this.desk.work.progress : this.desk.work.given;
  }

  /** @type {(fields: Fields, gesture?: unknown) => void} */
  edit(fields, gesture) {
    if (this.isPlaying) this.desk.edit({ progress: fields }, gesture);
    else if (!isSame(fields, this.fields)) this.desk.edit({ given: fields, progress: {} }, gesture);
  }

  /** @type {(...words: string[]) => Question} A command about the puzzle as it is given. */
  question(...words) {
    return aboutGrid(this.desk.work, words, this.given);
  }

  /** @returns {Question | string} */
  #liveQuestion() {
    if (!this.#isRead) return UNREAD;
    const { given } = this.desk.work;
    const isDrawn = this.layers.some((it) => it.setting !== "board" && it.in(given) !== it.blank);
    const hasClues = this.layers.some(({ kind }) => kind !== "unknown");
    if (hasClues && !isDrawn) return "Draw some clues, paste a link, or generate a puzzle.";
    return this.question("puzzle", "check", "--timeout=10");
  }
}
