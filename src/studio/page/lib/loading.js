// What the server has to send only once.

import { ServerStopped, serverRestarted } from "./api.js";
import { redraw } from "./dom.js";
import { tell } from "./notices.js";

/**
 * The list is asked for when it is first needed, and is empty until it comes.
 * @template Item
 * @param {() => Promise<Item[]>} fetchList
 * @returns {() => Item[]}
 */
export function loadedOnce(fetchList) {
  /** @type {Item[] | undefined} */
  let list;
  const load = async () => {
    try {
      list = await fetchList();
    } catch (error) {
      if (error instanceof ServerStopped) serverRestarted().then(load);
      else tell(error);
    }
    redraw();
  };
  return () => {
    if (!list) load();
    return (list ??= []);
  };
}
