// Typing letters into the grid. A key that finds no room never overwrites the answer before it.

import { joinsLetter, lettersIn } from "../../render/web/shared/letters.js";
import { harmOf, markedAsTyped, ownCells, typedWordAt, withLetters } from "./answers.js";
import { moveTo, reached, reshape, resize, toggleMark } from "./commands.js";
import {
  BLOCK,
  OPEN,
  asSquareText,
  beside,
  isLetter,
  isShaped,
  isTyped,
  lettersOf,
  turned,
} from "./document.js";
import { written } from "./edits.js";
import { change, currentEntry, state, update } from "./state.js";

const typingDirection = () => currentEntry()?.direction ?? state.direction;

/**
 * Write one cell's content at the cursor and move on. Return whether it was written.
 * @param {string} text
 */
export function write(text) {
  const [before, cell, direction] = [state.doc, state.cursor, typingDirection()];
  const content = asSquareText(text);
  const after = markedAsTyped(before, written(before, [cell], content), [cell], direction);
  const harm = !isShaped(before) && harmOf(before, after);
  if (harm) {
    const outcome = `A letter here would ${harm}. To do that, remove the block first.`;
    update({ outcome, endedAlong: direction });
    return false;
  }
  if (!reshape(content === OPEN ? "erase" : `type ${content}`, after)) return false;
  const old = before.squares[cell];
  const crossing = old.text !== content && typedWordAt(before, cell, turned(direction));
  moveTo(reached(1), direction);
  update({ endedAlong: state.cursor === cell ? direction : null });
  if (old.text === BLOCK && !old.void)
    update({ outcome: "That letter took the place of a block. Undo brings it back." });
  else if (crossing)
    update({ outcome: `That changed the ${lettersOf(old)} of ${crossing}. Undo brings it back.` });
  return true;
}

/**
 * Write the next letter of a word, if there is room. Return whether there was.
 * @param {string} letter
 */
function writeNext(letter) {
  const { doc, cursor, endedAlong } = state;
  const { text } = doc.squares[cursor];
  // After a turn, a word may begin with the letter on which the last one ended.
  const isCorner = endedAlong !== state.direction && text === asSquareText(letter);
  if (endedAlong && !isCorner && isShaped(doc) && isLetter(text)) {
    if (reached(1) === cursor) resize(state.direction, "after");
    moveTo(reached(1));
  } else if (endedAlong && !isCorner) {
    update({ outcome: `There is no room for the ${asSquareText(letter)}, so it was left out.` });
    return false;
  }
  lastCell = state.cursor;
  return write(letter);
}

/** The cell of the last letter, and the puzzle and the cursor as that letter left them. */
let lastCell = -1;
let afterLast = { doc: state.doc, cursor: -1 };

/**
 * Type a letter as the puzzle's language spells it: in German, Ö takes two cells.
 * Return whether there was room for it.
 * @param {string} letter
 */
export function type(letter) {
  const isNext = afterLast.doc === state.doc && afterLast.cursor === state.cursor;
  const before = isNext ? state.doc.squares[lastCell].text : "";
  const spellings = state.desk.languages[state.doc.settings.language] ?? {};
  const spelled = letter === "ß" ? "SS" : (spellings[letter] ?? spellings[letter.toUpperCase()] ?? letter);
  let hadRoom = true;
  if (joinsLetter(before, letter)) {
    moveTo(lastCell);
    write(before + letter);
  } else if (!/^\p{M}/u.test(letter)) {
    hadRoom = [...spelled].every(writeNext);
  }
  afterLast = { doc: state.doc, cursor: hadRoom && lastCell >= 0 ? state.cursor : -1 };
  return hadRoom;
}

/**
 * Type a digit, as in CATCH22. One that may be a slip takes the place of no letter.
 * @param {string} digit
 * @param {boolean} isInPhrase
 */
export function typeDigit(digit, isInPhrase) {
  const square = state.doc.squares[state.cursor];
  const isFree = square.text === OPEN || square.text === digit || (isInPhrase && !isTyped(square));
  if (isFree || state.endedAlong) writeNext(digit);
  else update({ outcome: "To put a digit here, press Esc first. Alt and a digit go to a panel." });
}

/**
 * Type a block. Straight after a word, it never takes the place of anything that was typed.
 * @param {boolean} isInPhrase
 */
export function typeBlock(isInPhrase) {
  const { doc, cursor, endedAlong } = state;
  if (!endedAlong) {
    if (!toggleMark("block", !isInPhrase) && isInPhrase) update({ endedAlong: typingDirection() });
    return;
  }
  // The word has its end already. Typing goes on after the blocks that follow it, if any do.
  const after = (/** @type {number} */ cell) => beside(doc, cell, endedAlong, 1);
  let next = after(cursor);
  if (next === null || doc.squares[next].text !== BLOCK) return;
  while (next !== null && doc.squares[next].text === BLOCK) next = after(next);
  if (next !== null) moveTo(next, endedAlong);
}

/** Type the text's letters and digits from the cursor on, as far as there is room. @param {string} text */
export function paste(text) {
  const letters = lettersIn(text.normalize()).filter((x) => /^[\p{L}\p{Nd}]/u.test(x));
  return letters.every((letter) => [...letter].every(type));
}

/**
 * Type a whole word in place of the current entry if that is as long, or else from the cursor on.
 * Return why it does not fit, or an empty string if it was typed.
 * @param {string} word
 */
export function typeWord(word) {
  const [{ doc, cursor }, entry, letters] = [state, currentEntry(), lettersIn(word)];
  const cells = entry?.cells ?? [];
  const isWhole = cells.length === letters.length;
  const start = isWhole ? 0 : cells.indexOf(cursor);
  const room = cells.slice(start, start + letters.length);
  if (!entry || room.length < letters.length)
    return `${word} has ${letters.length} letters, and there is room for ${room.length} from the cursor`;
  const replaceable = isWhole ? ownCells(doc, entry) : [];
  const inTheWay = room.find(
    (cell, at) =>
      isTyped(doc.squares[cell]) && doc.squares[cell].text !== letters[at] && !replaceable.includes(cell),
  );
  const touching = [cells[start - 1], cells[start + letters.length]].find(
    (cell) => cell !== undefined && isTyped(doc.squares[cell]),
  );
  const obstacle = inTheWay ?? touching;
  if (obstacle !== undefined) {
    const typed =
      typedWordAt(doc, obstacle, turned(entry.direction)) ||
      typedWordAt(doc, obstacle, entry.direction) ||
      lettersOf(doc.squares[obstacle]);
    return `${word} would ${inTheWay === undefined ? "run into" : "change"} the typed ${typed}; erase that first`;
  }
  change(
    `type ${word}`,
    withLetters(doc, new Map(room.map((cell, at) => [cell, letters[at]])), entry.direction),
  );
  return "";
}
