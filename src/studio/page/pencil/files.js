// Opening a link or a file in the Pencil workbench, and saving its work.

/** @import {Source} from "../files/reading.js" */
/** @import {Saving} from "../files/saving.js" */
/** @import {Result} from "../lib/results.js" */
/** @import {Pencil} from "./pencil.js" */
/** @import {Puzzle} from "./work.js" */
import { about, read, readBy } from "../files/reading.js";
import { textOf } from "../lib/bytes.js";
import { checkbox } from "../lib/controls.js";
import { NO_RULES, ruleFormats } from "../rules/work.js";
import { shippedGenres } from "./genres.js";
import { aboutGenre, fileOf, gridIn } from "./work.js";

/** Only the reading is wanted, since the live check follows. */
const READING = ["puzzle", "check", "--timeout=0.2"];
/** Such a statement, with its indented lines. */
const BOARD_AND_CLUES = /^(board|given)\b.*\n?([ \t].*\n?|\n)*/gm;

/** @type {(text: string) => boolean} Whether a rule file has unknowns, and leaves the board open. */
export const isGenre = (text) => /^unknown\b/m.test(text) && !/^(board|given|piece)\b/m.test(text);

/** @type {(source: Source) => boolean} Whether this workbench can best say what is wrong with it. */
export const looksLikePuzzle = ({ bytes }) =>
  Boolean(bytes && /(puzz\.link|pzv\.jp)\S*\?|^pzprv3|"grid"\s*:/.test(textOf(bytes)));

/** @type {(text: string) => Pick<Puzzle, "genre" | "rules">} */
const ownGenre = (text) => ({ genre: "", rules: { ...NO_RULES, text } });

/**
 * @param {Pencil} pencil
 * @param {Source} source
 * @param {string} text
 * @returns {Promise<[Result, Partial<Puzzle>?]>} With the rules, unless they are its genre's usual ones.
 */
async function readPuzzle({ desk }, source, text) {
  if (/\.rules$/i.test(source.name)) {
    const result = await readBy(about(READING, source), source);
    if (result.genre && !result.rule_files) return [result];
    const rules = text.replace(BOARD_AND_CLUES, "");
    const further = rules.replace(`include "${result.genre}"\n`, "");
    return [
      result,
      further === rules ? ownGenre(rules) : { rules: { ...NO_RULES, text: further } },
    ];
  }
  try {
    return [await read(source, "puzzle")];
  } catch (error) {
    if (!source.bytes || looksLikePuzzle(source)) throw error;
    // A typed grid does not say what it is, so it gets the rules in view.
    const { genre, rules } = desk.work;
    const { words, files } = aboutGenre(desk.work, (name) => ({
      words: [...READING, `--genre=${name}`],
    }));
    const question = about(words, source);
    return [
      await readBy({ ...question, files: { ...files, ...question.files } }, source),
      { genre, rules },
    ];
  }
}

/** @type {(pencil: Pencil, source: Source) => Promise<void>} */
export async function open(pencil, source) {
  const [{ desk }, text] = [pencil, source.bytes ? textOf(source.bytes) : ""];
  const labels = { title: "", comments: [] };
  if (isGenre(text)) {
    desk.edit({ ...ownGenre(text), ...labels, given: {}, progress: {} });
    return desk.set({ mode: "edit", tool: "", showsRules: true });
  }
  const [result, ownRules] = await readPuzzle(pencil, source, text);
  const [grid, { genre }] = [gridIn(result), result];
  if (!grid) throw new Error(`${source.name}: this is no puzzle of a genre; open it in Model`);
  // A puzzle with no title of its own has that of its genre.
  const title = shippedGenres().some((it) => it.title === result.title) ? "" : (result.title ?? "");
  desk.edit({ ...grid, genre, rules: NO_RULES, ...ownRules, ...labels, title });
  desk.set({ tool: "", solution: 0 });
}

/** @type {(pencil: Pencil) => Saving} */
export function saving({ desk, given, description }) {
  const { title, genre, rules } = desk.work;
  const file = fileOf(desk.work, description ? given : desk.work.given);
  return {
    title: title || genre || "puzzle",
    formats: [
      { suffix: "rules", name: "Puzzle file", contents: () => file },
      ...ruleFormats(rules),
    ],
    pictures: {
      words: ["render", ...(desk.settings.printsSolution ? ["--solutions"] : []), "work.rules"],
      files: { "work.rules": file },
    },
    options: (redrawPictures) =>
      checkbox("With a solution", desk.settings.printsSolution, (printsSolution) => {
        desk.set({ printsSolution });
        redrawPictures();
      }),
  };
}
