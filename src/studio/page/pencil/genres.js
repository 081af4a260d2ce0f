// The built-in genres and their variants.

/** @import {Shipped} from "../rules/shipped.js" */
import { ask, fetchFile } from "../lib/api.js";
import { textOf } from "../lib/bytes.js";
import { loadedOnce } from "../lib/loading.js";

/** There are none until the server has sent them. */
export const shippedGenres = loadedOnce(async () => {
  const [{ results }] = await ask({ words: ["puzzle", "genres"] });
  return results.toSorted(({ title: one = "" }, { title: other = "" }) => one.localeCompare(other));
});

/** @type {(folder: string, name: string) => Promise<Shipped>} */
export async function shippedFile(folder, name) {
  const text = textOf((await fetchFile(`/api/examples/models/${folder}/${name}.rules`)).bytes);
  return { name, description: /^\/\/(.*)/.exec(text)?.[1].trim() ?? "", text };
}

/** @type {Map<string, () => Shipped[]>} */
const variants = new Map();

/** @type {(names?: string[]) => Shipped[]} */
export const shippedVariants = (names = []) =>
  names.flatMap((name) => {
    const file =
      variants.get(name) ?? loadedOnce(async () => [await shippedFile("variants", name)]);
    variants.set(name, file);
    return file();
  });
