// Helpers for sentences that users read.

/**
 * @param {number} number
 * @param {string} noun
 */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/**
 * The page's own files are all called `work`, which would mean nothing to a user.
 * @param {unknown} error
 */
export function messageOf(error) {
  const text = error instanceof Error ? error.message : String(error);
  // The lines that show a place in a terminal are left out, since an editor marks it.
  const cause = text.replace(/^work\.\w+(, \w+ \d+)*: /, "").replace(/\n +\|\n.*/s, "");
  // The name of a file keeps its own spelling.
  const sentence = /^[^.:]*\S\.\w{1,7}(:|,| was| has) /.test(cause) ? cause : capitalised(cause);
  return /[.?]$/.test(sentence) ? sentence : `${sentence}.`;
}

/** @type {(items: string[]) => string} Such as "B, C and D". */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);
