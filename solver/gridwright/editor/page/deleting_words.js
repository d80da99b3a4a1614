// What Delete and Backspace do in a criss-cross, where no word may lose a letter to another's deletion.

import { clueOf } from "./clues.js";
import { countParts, entriesAt, withoutLetter, withoutWords } from "./criss_cross.js";
import { BLOCK, answerOf, layoutOf } from "./document.js";
import { change, currentEntry, state, update } from "./state.js";

/** @import { Doc, Entry } from "./document.js" */

const MOST_NAMED = 4;

/** Deletes the current word, or the words that are selected. */
export function deleteWords() {
  const { doc, selection, cursor } = state;
  const words = selection.length > 1 ? selectedWords(doc, selection) : [currentEntry() ?? []].flat();
  const isLone = doc.squares[cursor].text !== BLOCK && !entriesAt(doc, cursor).length;
  if (words.length) {
    const changed = withoutWords(doc, words);
    change(`delete ${named(doc, words)}`, changed);
    update({ selection: [], outcome: accountOf(doc, changed, words) });
  } else if (isLone) change("erase", withoutLetter(doc, cursor));
  else update({ outcome: "Nothing was deleted. Click a word, or select whole words, and delete again." });
}

/**
 * Returns the words that are wholly selected or, failing those, the one that has all the selected letters.
 * @param {Doc} doc
 * @param {number[]} selection
 */
function selectedWords(doc, selection) {
  const letters = new Set(selection.filter((cell) => doc.squares[cell].text !== BLOCK));
  const { entries } = layoutOf(doc);
  const whole = entries.filter((entry) => entry.cells.every((cell) => letters.has(cell)));
  const holders = entries.filter((entry) => [...letters].every((cell) => entry.cells.includes(cell)));
  return whole.length || !letters.size || holders.length > 1 ? whole : holders;
}

/** @param {Doc} doc @param {Entry[]} words */
const named = (doc, words) =>
  words.length > MOST_NAMED
    ? `${words.length} words`
    : new Intl.ListFormat("en-GB").format(words.map((word) => answerOf(doc, word)));

/** @param {Doc} before @param {Doc} after @param {Entry[]} words */
function accountOf(before, after, words) {
  const clues = words.filter((word) => clueOf(before, word)?.text).length;
  const hasNewBar = after.squares.some(
    ({ left, top }, cell) => (left && !before.squares[cell].left) || (top && !before.squares[cell].top),
  );
  const isSplit = countParts(after) > countParts(before);
  const sentences = [
    `Deleted ${named(before, words)}.`,
    clues === 1 && "Its clue is set aside.",
    clues > 1 && "Their clues are set aside.",
    isSplit && "The other words no longer all join up.",
    hasNewBar && "A bar separates letters that were left side by side.",
    (isSplit || hasNewBar) && "“Edit the list” can lay them out again.",
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Erases the letter at the cursor, unless a crossing word needs it. Returns whether it was free to go. */
export function eraseLetter() {
  const { doc, cursor, direction } = state;
  const crossing = entriesAt(doc, cursor).find((entry) => entry.direction !== direction);
  if (crossing) update({ outcome: `That letter stays, since it is in ${answerOf(doc, crossing)}.` });
  else if (doc.squares[cursor].text !== BLOCK) change("erase", withoutLetter(doc, cursor));
  return !crossing;
}
