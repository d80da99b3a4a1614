// The order in which a solver goes through the entries.

/**
 * @typedef {object} Entry
 * @property {number[]} cells
 * @property {number[]} continued The indexes of the other entries in which its answer goes on.
 */

/**
 * Return the entries that make up the same answer as this one, in the order in which they are read.
 * @param {Entry[]} entries
 * @param {Entry} entry
 */
export function partsOfAnswer(entries, entry) {
  const own = entries.indexOf(entry);
  const first = entries.find((other) => other.continued.includes(own)) ?? entry;
  return [first, ...first.continued.map((at) => entries[at])];
}

/**
 * Return the next or the previous entry. Full entries are passed over while there are others.
 * @param {Entry[]} entries
 * @param {string[]} letters What the solver has written in each square.
 * @param {Entry} entry
 * @param {1 | -1} step
 * @returns {Entry | undefined}
 */
export function entryBeside(entries, letters, entry, step) {
  const [count, from] = [entries.length, entries.indexOf(entry)];
  const onward = entries.map((_, n) => entries[(from + step * (n + 1) + 2 * count) % count]);
  return onward.find(({ cells }) => cells.some((at) => !letters[at])) ?? onward[0];
}
