// Changes to a criss-cross, which is edited word by word. Each function returns a new document.

import { clueOf } from "./clues.js";
import {
  BLOCK,
  DIRECTIONS,
  OPEN,
  answerOf,
  barBefore,
  beside,
  isComplete,
  isCrissCross,
  isLetter,
  layoutOf,
  lettersOf,
  turned,
} from "./document.js";
import { withKey, withSquares } from "./edits.js";

/** @import { Clue } from "./clues.js" */
/** @import { Doc, Entry } from "./document.js" */

const WORD_BANK = "word bank"; // As in model/puzzle.py.
const BETWEEN_WORDS = " · ";

/** @param {Doc} doc @param {number} cell */
export const entriesAt = (doc, cell) =>
  DIRECTIONS.flatMap((direction) => layoutOf(doc).through[direction][cell] ?? []);

/** Turns the cells into gaps, and takes away the bars beside them. @param {Doc} doc @param {number[]} cells */
function withGaps(doc, cells) {
  const gaps = new Set(cells);
  const squares = doc.squares.map((square, cell) => (gaps.has(cell) ? { text: BLOCK, void: true } : square));
  return DIRECTIONS.reduce(
    (changed, direction) =>
      withSquares(
        changed,
        cells.flatMap((cell) => beside(doc, cell, direction, 1) ?? []),
        () => ({ [barBefore(direction)]: false }),
      ),
    { ...doc, squares },
  );
}

/**
 * Removes the words, but not the letters that other words need.
 *
 * Two such letters may be neighbours. A bar then goes between them, or they would be an entry.
 * @param {Doc} doc
 * @param {Entry[]} words
 */
export function withoutWords(doc, words) {
  const isNeeded = (/** @type {number} */ cell) => entriesAt(doc, cell).some((x) => !words.includes(x));
  let changed = withGaps(
    doc,
    words.flatMap((word) => word.cells).filter((cell) => !isNeeded(cell)),
  );
  for (const { cells, direction } of words) {
    const barred = cells.filter((cell, at) => at > 0 && isNeeded(cell) && isNeeded(cells[at - 1]));
    changed = withSquares(changed, cells.filter(isNeeded), () => ({ along: turned(direction) }));
    changed = withSquares(changed, barred, () => ({ [barBefore(direction)]: true }));
  }
  return changed;
}

/**
 * Erases a letter that is in no crossing word.
 *
 * Empty boxes at the ends of its word go, and so does the word once it has no letter of its own.
 * A box in the middle stays, for the letter that is typed next.
 * @param {Doc} doc
 * @param {number} cell
 */
export function withoutLetter(doc, cell) {
  const [word] = entriesAt(doc, cell);
  if (!word) return withGaps(doc, [cell]);
  const erased = withSquares(doc, [cell], () => ({ text: OPEN, pencilled: false }));
  const isCrossed = (/** @type {number} */ own) => layoutOf(doc).through[turned(word.direction)][own];
  const hasLetter = (/** @type {number} */ own) => isLetter(erased.squares[own].text);
  const stays = word.cells.map((own) => Boolean(hasLetter(own) || isCrossed(own)));
  const kept = word.cells.slice(stays.indexOf(true), stays.lastIndexOf(true) + 1);
  if (!kept.some((own) => hasLetter(own) && !isCrossed(own))) return withoutWords(doc, [word]);
  return withGaps(
    erased,
    word.cells.filter((own) => !kept.includes(own)),
  );
}

/** Counts the groups of words that crossings hold together. @param {Doc} doc */
export function countParts(doc) {
  const unreached = new Set(layoutOf(doc).entries);
  let parts = 0;
  for (const first of unreached) {
    const part = new Set([first]);
    for (const word of part) {
      unreached.delete(word);
      for (const other of word.cells.flatMap((cell) => entriesAt(doc, cell))) part.add(other);
    }
    parts++;
  }
  return parts;
}

/** @param {Doc} doc */
export const hasWordBank = (doc) => Boolean(doc.texts[WORD_BANK]);
/** @param {Doc} doc */
const wordBankOf = (doc) => (hasWordBank(doc) ? doc.texts[WORD_BANK].split(BETWEEN_WORDS) : []);
/** @param {Doc} doc */
const answersOf = (doc) =>
  layoutOf(doc)
    .entries.filter((entry) => isComplete(doc, entry))
    .map((entry) => answerOf(doc, entry));

const LETTERS_ALONE = new Intl.Collator("en", { sensitivity: "base", ignorePunctuation: true });

/**
 * Finds the word of the bank that the grid spells as this answer.
 * @param {string[]} bank
 * @param {string} answer
 * @param {Record<string, string>} spellings How the puzzle's language spells its own letters.
 */
function inBank(bank, answer, spellings) {
  const spelled = (/** @type {string} */ word) =>
    [...word].map((x) => spellings[x] ?? spellings[x.toUpperCase()] ?? x.toUpperCase()).join("");
  return (
    bank.find((word) => spelled(word) === answer) ??
    bank.find((word) => LETTERS_ALONE.compare(spelled(word), answer) === 0)
  );
}

/**
 * Keeps a criss-cross's word bank true: it loses the answers that have gone, and gains the new ones.
 * @param {Doc} before
 * @param {Doc} after
 * @param {Record<string, string>} spellings
 */
export function withWordBankInStep(before, after, spellings) {
  const isRewritten = after.texts[WORD_BANK] !== before.texts[WORD_BANK];
  if (isRewritten || !hasWordBank(after) || !isCrissCross(before)) return after;
  const [old, now, bank] = [answersOf(before), answersOf(after), wordBankOf(after)];
  const gone = old.filter((x) => !now.includes(x)).map((x) => inBank(bank, x, spellings));
  const kept = bank.filter((word) => !gone.includes(word));
  const added = now.filter((x) => !old.includes(x) && !inBank(kept, x, spellings));
  const isInCapitals = bank.every((word) => word === word.toUpperCase());
  const words = [...kept, ...added.map((x) => (isInCapitals ? x : x.toLowerCase()))];
  return { ...after, texts: { ...after.texts, [WORD_BANK]: words.join(BETWEEN_WORDS) } };
}

/**
 * Returns the answer as a list would have it, with the breaks that the word bank or its clue gives.
 * @param {Doc} doc
 * @param {Entry} entry
 * @param {Record<string, string>} spellings
 */
export function writtenAnswer(doc, entry, spellings) {
  const answer = answerOf(doc, entry);
  const listed = isComplete(doc, entry) && inBank(wordBankOf(doc), answer, spellings);
  if (listed) return listed;
  const letters = entry.cells.map((cell) => lettersOf(doc.squares[cell]) || "?");
  const pieces = clueOf(doc, entry)?.enumeration?.match(/\d+|[,-]/g) ?? [];
  const length = pieces.reduce((sum, piece) => sum + (Number(piece) || 0), 0);
  if (length !== letters.length) return letters.join("");
  return pieces
    .map((piece) => (Number(piece) ? letters.splice(0, Number(piece)).join("") : piece.replace(",", " ")))
    .join("");
}

/**
 * Returns the puzzle in another layout, with its texts, its settings and the marks on its words.
 *
 * The layout brings the clues of the list that it was made from. Other clues are set aside.
 * @param {Doc} doc
 * @param {Doc} layout
 * @returns {Doc}
 */
export function inLayout(doc, layout) {
  const oldWords = new Map(layoutOf(doc).entries.map((entry) => [answerOf(doc, entry), entry]));
  let marked = layout;
  for (const entry of layoutOf(layout).entries) {
    const old = oldWords.get(answerOf(layout, entry));
    if (old?.cells.length !== entry.cells.length) continue;
    marked = withSquares(marked, entry.cells, (square, cell) => {
      const { circle, colour, revealed } = {
        ...square,
        ...doc.squares[old.cells[entry.cells.indexOf(cell)]],
      };
      return { circle, colour, revealed };
    });
  }
  const unused = new Set(Object.values(doc.clues).filter((clue) => clue.text));
  /** @type {Clue[]} */
  const clues = Object.values(layout.clues).map((clue) => {
    const old = [...unused].find((x) => x.text === clue.text && x.answer === clue.answer);
    if (!old) return clue;
    unused.delete(old);
    return { ...clue, source: old.source, emphasis: old.emphasis };
  });
  const setAside = [...unused].map((clue) => ({ ...clue, shelved: true, continued: undefined }));
  return {
    ...marked,
    settings: { ...doc.settings, symmetry: "none" },
    words: doc.words,
    texts: withKey(doc.texts, WORD_BANK, layout.texts[WORD_BANK]),
    clues: Object.fromEntries([...clues, ...setAside].map((clue) => [crypto.randomUUID().slice(0, 8), clue])),
  };
}
