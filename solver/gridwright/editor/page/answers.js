// Which letters make up the answers that the user typed, and what an edit would do to them.
// A letter remembers the directions in which it was typed, so an entry that only its crossings
// spelled can be told from an answer.

import { BLOCK, OPEN, UNDECIDED, isTyped, layoutOf, lettersOf, patternKey, turned } from "./document.js";
import { withSquares } from "./edits.js";

/** @import { Direction, Doc, Entry, Square } from "./document.js" */

/** @typedef {{ entry: Entry, cells: number[] }} TypedWord It may be shorter than its entry. */

/** Fewer typed letters in a row are taken to be a part of an entry, and not a word. */
const SHORTEST_WORD = 3;

/** @param {Square} square @param {Direction} direction */
const wasTypedAlong = (square, direction) =>
  isTyped(square) && (!square.along || square.along.includes(direction));

/** Whether the user typed or accepted the whole entry. @param {Doc} doc @param {Entry} entry */
export const isAnswer = (doc, entry) =>
  entry.cells.every((cell) => wasTypedAlong(doc.squares[cell], entry.direction));

/**
 * Return the entry's typed answer, or else the words typed in it that have no blocks round them yet.
 * @param {Doc} doc
 * @param {Entry} entry
 * @returns {TypedWord[]}
 */
function typedWordsIn(doc, entry) {
  if (isAnswer(doc, entry)) return [{ entry, cells: entry.cells }];
  /** @type {number[][]} */
  const runs = [[]];
  for (const cell of entry.cells) {
    if (doc.squares[cell].along?.includes(entry.direction)) runs[runs.length - 1].push(cell);
    else runs.push([]);
  }
  return runs.filter((cells) => cells.length >= SHORTEST_WORD).map((cells) => ({ entry, cells }));
}

/** @param {Doc} doc @param {number[]} cells */
const textOf = (doc, cells) => cells.map((cell) => lettersOf(doc.squares[cell])).join("");

/**
 * Return the typed word that runs through the cell in that direction, or an empty string.
 * @param {Doc} doc
 * @param {number} cell
 * @param {Direction} direction
 */
export function typedWordAt(doc, cell, direction) {
  const entry = layoutOf(doc).through[direction][cell];
  const word = entry && typedWordsIn(doc, entry).find(({ cells }) => cells.includes(cell));
  return word ? textOf(doc, word.cells) : "";
}

/** Return the entry's cells that no crossing typed word needs. @param {Doc} doc @param {Entry} entry */
export const ownCells = (doc, entry) =>
  entry.cells.filter((cell) => !typedWordAt(doc, cell, turned(entry.direction)));

/** @param {Square} square @param {Direction} direction */
function alsoAlong(square, direction) {
  if (!isTyped(square) || square.along === "none") return direction;
  return square.along && (square.along === direction ? direction : "hv");
}

/**
 * Return the document with the entry's letters, filled or spelled by crossings, as a typed answer.
 * @param {Doc} doc
 * @param {Entry} entry
 */
export const withAccepted = (doc, entry) =>
  withSquares(doc, entry.cells, (square) => ({
    pencilled: false,
    along: alsoAlong(square, entry.direction),
  }));

/**
 * Return the document with these cells marked as typed in that direction. An entry that they complete
 * is an answer, since the user need not type again the letters that its crossings gave it.
 * @param {Doc} before
 * @param {Doc} after It has the new letters already.
 * @param {number[]} cells They lie in one entry.
 * @param {Direction} direction
 */
export function markedAsTyped(before, after, cells, direction) {
  const doc = withSquares(after, cells, ({ text }, cell) => ({
    pencilled: false,
    along: before.squares[cell].text === text ? alsoAlong(before.squares[cell], direction) : direction,
  }));
  const entry = layoutOf(doc).through[direction][cells[0]];
  return entry?.cells.every((cell) => isTyped(doc.squares[cell])) ? withAccepted(doc, entry) : doc;
}

/**
 * @param {Doc} doc
 * @param {Map<number, string>} letters By cell.
 * @param {Direction} direction
 */
export function withLetters(doc, letters, direction) {
  const written = withSquares(doc, letters.keys(), (_, cell) => ({ text: letters.get(cell) ?? OPEN }));
  return markedAsTyped(doc, written, [...letters.keys()], direction);
}

/**
 * Return the document in which a fill may change these cells. The entry's other letters stay for
 * their crossings.
 * @param {Doc} doc
 * @param {number[]} cells
 * @param {Entry} [entry]
 */
export function withReleased(doc, cells, entry) {
  const letters = cells.filter((cell) => /^\p{L}\p{M}*$/u.test(doc.squares[cell].text));
  const kept = entry
    ? withSquares(doc, sharedCells(doc, entry), () => ({ along: turned(entry.direction) }))
    : doc;
  return withSquares(kept, letters, () => ({ pencilled: true }));
}

/** @param {Doc} doc @param {Entry} entry */
const sharedCells = (doc, entry) =>
  entry.cells.filter((cell) => typedWordAt(doc, cell, turned(entry.direction)));

/**
 * Say what a change of blocks or bars would do to typed letters, in words that follow "That would".
 * The result is empty if they all stay as they are.
 * @param {Doc} before
 * @param {Doc} after
 */
export function harmOf(before, after) {
  const covered = before.squares.findIndex(
    (square, cell) => isTyped(square) && [BLOCK, UNDECIDED].includes(after.squares[cell].text),
  );
  if (covered >= 0) {
    const word = typedWordAt(before, covered, "h") || typedWordAt(before, covered, "v");
    return `replace the typed ${textOf(before, [covered])}${word ? ` of ${word}` : ""}`;
  }
  if (patternKey(before) === patternKey(after)) return "";
  for (const { entry, cells } of layoutOf(before).entries.flatMap((x) => typedWordsIn(before, x))) {
    const now = layoutOf(after).through[entry.direction][cells[0]]?.cells ?? [];
    const hasGrownAt = (/** @type {number} */ end) =>
      entry.cells.at(end) === cells.at(end) && now.at(end) !== cells.at(end);
    if (!cells.every((cell) => now.includes(cell))) return `cut ${textOf(before, cells)} in two`;
    if (hasGrownAt(0) || hasGrownAt(-1)) return `make ${textOf(before, cells)} part of a longer entry`;
  }
  return "";
}
