// Making a nonogram from a picture file.

/** @import {Desk} from "../lib/desk.js" */
/** @import {Source} from "../lib/files.js" */
/** @import {Nonogram} from "./work.js" */
import { checkbox, menu, note, numberField, panel } from "../lib/controls.js";
import { LONGEST_SIDE, nonogramOf } from "./work.js";

/** A picture no wider than this is taken for pixel art, and keeps its size. */
const LARGEST_ART = 60;

/** @type {{name: string, png: Uint8Array, size: number[], width: number, colours: string, invert: boolean} | undefined} */
let latest;

/** @param {Source} source */
export const isPicture = ({ name }) => /\.(png|jpe?g|gif|webp|bmp|avif)$/i.test(name);

export const forgetPicture = () => (latest = undefined);

/**
 * The browser reads more formats than the server does, so it hands on a PNG of modest size.
 * @param {Desk<Nonogram>} desk
 * @param {Source} source
 */
export async function openPicture(desk, { name, bytes = new Uint8Array() }) {
  const image = await createImageBitmap(new Blob([new Uint8Array(bytes)])).catch(() => {
    throw new Error(`${name}: this picture cannot be read`);
  });
  const longest = Math.max(image.width, image.height);
  const scaled = (/** @type {number} */ side, /** @type {number} */ most) =>
    Math.max(1, Math.round(side * Math.min(1, most / longest)));
  const size = [scaled(image.width, 800), scaled(image.height, 800)];
  const copy = new OffscreenCanvas(size[0], size[1]);
  copy.getContext("2d")?.drawImage(image, 0, 0, size[0], size[1]);
  const png = new Uint8Array(await (await copy.convertToBlob()).arrayBuffer());
  const width = longest > LARGEST_ART ? scaled(image.width, 30) : image.width;
  latest = { name, png, size, width, colours: "", invert: false };
  convert(desk, {});
}

/**
 * @param {Desk<Nonogram>} desk
 * @param {Partial<NonNullable<typeof latest>>} change
 */
function convert(desk, change) {
  if (!latest) return;
  const { name, png, size, width, colours, invert } = Object.assign(latest, change);
  const flags = [width !== size[0] && `--width=${width}`, colours, invert && "--invert"];
  const words = [
    "nonogram",
    "make",
    "work.png",
    "--timeout=5",
    ...flags.filter((x) => x !== false && x !== ""),
  ];
  const credits = { title: name.replace(/\.\w+$/, "") };
  desk.make(
    "Tracing the picture",
    { words: words.map(String), files: { "work.png": png } },
    ({ results: [result] }) => (result.solutions ? nonogramOf({ ...result, credits }) : undefined),
  );
}

/** @param {Desk<Nonogram>} desk */
export function picturePanel(desk) {
  if (!latest) return;
  const counts = [3, 4, 6, 8].map((n) => [`--colours=${n}`, `${n} colours`]);
  const colours = {
    "": "Automatic",
    "--threshold=128": "Black and white",
    ...Object.fromEntries(counts),
  };
  return panel(
    "From the picture",
    note(`${latest.name} is traced again when these change.`),
    numberField("Cells across", latest.width, [1, LONGEST_SIDE], (width) =>
      convert(desk, { width }),
    ),
    menu("Colours", colours, latest.colours, (colours) => convert(desk, { colours })),
    checkbox("Swap dark and light", latest.invert, (invert) => convert(desk, { invert })),
  );
}
