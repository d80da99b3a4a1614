// What the keys and the tools do to the cursor and the grid.

import { joinsLetter, lettersIn } from "../../render/web/shared/letters.js";
import { freshSurvey, tightestEntry } from "./analysis.js";
import { reseated } from "./clues.js";
import { deleteWords, eraseLetter } from "./deleting_words.js";
import {
  BLOCK,
  DIRECTIONS,
  LARGEST_SIDE,
  OPEN,
  SHADE,
  UNDECIDED,
  asSquareText,
  beside,
  isArrowword,
  isCrissCross,
  isLetter,
  isShaped,
  isTyped,
  layoutOf,
  patternKey,
  position,
  rectangle,
  turned,
} from "./document.js";
import { resized, spanMover, withBar, withSquares, written } from "./edits.js";
import { change, counted, currentEntry, state, update } from "./state.js";

/** @import { Direction, Doc, Entry } from "./document.js" */

/** The corner from which Shift and the arrows select. */
let anchor = 0;
/** Whether the last letter typed left the cursor where it was. */
let isOutOfRoom = false;

/** @param {number} cursor @param {Direction} direction */
export function moveTo(cursor, direction = state.direction) {
  [anchor, isOutOfRoom] = [cursor, false];
  update({ cursor, direction, selection: [], preview: null, pointed: [] });
}

/** Turning, if only the other direction has an entry there. @param {number} cursor */
export function enter(cursor) {
  const { through } = layoutOf(state.doc);
  const other = turned(state.direction);
  moveTo(
    cursor,
    isShaped(state.doc) && !through[state.direction][cursor] && through[other][cursor]
      ? other
      : state.direction,
  );
}

/** @param {number} cursor @param {number[]} besides */
export function selectTo(cursor, besides = []) {
  if (!state.selection.length) anchor = state.cursor;
  update({
    cursor,
    selection: [...new Set([...besides, ...rectangle(state.doc, anchor, cursor)])],
    preview: null,
  });
}

/** Starts another rectangle. @param {number} cursor */
export function selectAlso(cursor) {
  anchor = cursor;
  update({
    cursor,
    selection: [...new Set([...(state.selection.length ? state.selection : [state.cursor]), cursor])],
  });
}

export const selectAll = () => update({ selection: [...state.doc.squares.keys()] });
export const turn = () => moveTo(state.cursor, turned(currentEntry()?.direction ?? state.direction));

/** @param {Entry | undefined} entry */
export const goTo = (entry) => entry && moveTo(entry.cells[0], entry.direction);
export const goToTightest = () => goTo(tightestEntry());

/** @param {number} steps @param {(entry: Entry) => boolean} isWanted */
export function nextEntry(steps, isWanted = () => true) {
  const { entries } = layoutOf(state.doc);
  const current = currentEntry();
  const at = current ? entries.indexOf(current) : -1;
  const ring = [...entries.slice(at + 1), ...entries.slice(0, Math.max(at, 0))];
  goTo(steps > 0 ? ring.find(isWanted) : ring.findLast(isWanted));
}

/** @param {Direction} direction @param {number} steps @param {boolean} selects */
export function step(direction, steps, selects) {
  (selects ? selectTo : enter)(beside(state.doc, state.cursor, direction, steps) ?? state.cursor);
}

/** The next cell that typing reaches: it stops at a block, but may add to a shape. @param {number} steps */
function reached(steps) {
  const direction = currentEntry()?.direction ?? state.direction;
  const cell = beside(state.doc, state.cursor, direction, steps);
  return cell === null || (state.doc.squares[cell].text === BLOCK && !(steps > 0 && isShaped(state.doc)))
    ? state.cursor
    : cell;
}

const targets = () => (state.selection.length ? state.selection : [state.cursor]);

/**
 * An arrowword's blocks hold its questions.
 * @param {string} label
 * @param {Doc} doc
 * @param {string} [group]
 */
function reshape(label, doc, group) {
  const isReshaped = patternKey(doc) !== patternKey(state.doc);
  if (isReshaped && isArrowword(doc))
    update({ outcome: "An arrowword's question cells stay; its letters and clues can be changed." });
  else change(label, doc, group);
}

/** @param {string} text One cell's. */
export function write(text) {
  if (isOutOfRoom && isShaped(state.doc) && isLetter(state.doc.squares[state.cursor].text)) {
    resize(state.direction, "after");
    moveTo(reached(1));
  }
  const { cursor } = state;
  const direction = currentEntry()?.direction;
  const content = asSquareText(text);
  const before = state.doc;
  const square = before.squares[state.cursor];
  reshape(content === OPEN ? "erase" : `type ${content}`, written(before, [state.cursor], content));
  if (square.text === BLOCK && !square.void && state.doc !== before)
    update({ outcome: "That letter took the place of a block. Undo brings it back." });
  moveTo(reached(1), direction);
  isOutOfRoom = state.cursor === cursor;
}

/** The last letter's cell, and the puzzle and the cursor that it left. */
let lastTyped = { cell: -1, doc: state.doc, cursor: -1 };

/** As the puzzle's language spells it: in German, Ö takes two cells. @param {string} letter */
export function type(letter) {
  const isNext = lastTyped.doc === state.doc && lastTyped.cursor === state.cursor;
  const before = isNext ? state.doc.squares[lastTyped.cell].text : "";
  if (joinsLetter(before, letter)) {
    moveTo(lastTyped.cell);
    isOutOfRoom = false;
    write(before + letter);
    lastTyped = { ...lastTyped, doc: state.doc, cursor: state.cursor };
    return;
  }
  if (/^\p{M}/u.test(letter)) return;
  const spellings = state.desk.languages[state.doc.settings.language] ?? {};
  for (const own of letter === "ß"
    ? "SS"
    : (spellings[letter] ?? spellings[letter.toUpperCase()] ?? letter)) {
    const cell = state.cursor;
    write(own);
    lastTyped = { cell, doc: state.doc, cursor: state.cursor };
    if (isOutOfRoom && !isShaped(state.doc)) return;
  }
}

/** Its letters, from the cursor on, as far as there is room. @param {string} text */
export function paste(text) {
  for (const letter of lettersIn(text.normalize()).filter((x) => /^\p{L}/u.test(x))) {
    for (const character of letter) type(character);
    if (isOutOfRoom) return;
  }
}

export function erase() {
  if (isCrissCross(state.doc)) return deleteWords();
  const cells = targets();
  const letters = cells.filter((cell) => state.doc.squares[cell].text !== BLOCK);
  const isPruned = cells.length === 1 && isLooseEnd(cells[0]);
  reshape("erase", written(state.doc, state.selection.length ? letters : cells, isPruned ? BLOCK : OPEN));
}

/** Whether the cell of a shaped grid ends one entry, and is in no other. @param {number} cell */
function isLooseEnd(cell) {
  const { doc } = state;
  const own = DIRECTIONS.flatMap((direction) => layoutOf(doc).through[direction][cell] ?? []);
  const isEnd = own.length < 2 && own.every(({ cells }) => cell === cells[0] || cell === cells.at(-1));
  return isShaped(doc) && doc.settings.symmetry === "none" && isEnd;
}

export function backspace() {
  const square = state.doc.squares[state.cursor];
  if (!state.selection.length && (square.text === OPEN || square.void)) moveTo(reached(-1));
  if (state.selection.length || !isCrissCross(state.doc)) erase();
  else if (!eraseLetter()) moveTo(reached(-1));
}

/** @typedef {"block" | "undecided" | "circle" | "shade"} Mark */

/** @param {Mark} mark @param {number} cell */
export function hasMark(mark, cell) {
  const { text, circle, colour } = state.doc.squares[cell];
  return Boolean({ block: text === BLOCK, undecided: text === UNDECIDED, circle, shade: colour }[mark]);
}

/** @param {Mark} mark @param {number[]} cells @param {boolean} isOn @param {string} [group] */
export function setMark(mark, cells, isOn, group) {
  const { doc } = state;
  const changing = cells.filter((cell) => hasMark(mark, cell) !== isOn);
  const white = changing.filter((cell) => doc.squares[cell].text !== BLOCK);
  if (mark === "circle")
    return change(
      mark,
      withSquares(doc, white, () => ({ circle: isOn })),
      group,
    );
  if (mark === "shade")
    return change(
      mark,
      withSquares(doc, white, () => ({ colour: isOn ? SHADE : "" })),
      group,
    );
  const marked =
    mark === "block"
      ? changing
      : changing.filter((cell) => cells.length === 1 || !isTyped(doc.squares[cell]));
  reshape(mark, written(doc, marked, !isOn ? OPEN : mark === "block" ? BLOCK : UNDECIDED), group);
  const lost = doc.squares.filter(
    (square, cell) => isTyped(square) && !cells.includes(cell) && !isTyped(state.doc.squares[cell]),
  );
  if (lost.length)
    update({
      outcome: `The partner block took the typed ${lost.map((x) => x.text).join(" and ")}. Undo brings it back.`,
    });
}

/** @param {Mark} mark */
export function toggleMark(mark) {
  const cells = targets();
  const isReshaping = mark === "block" || mark === "undecided";
  const able = isReshaping ? cells : cells.filter((cell) => state.doc.squares[cell].text !== BLOCK);
  const isOn = !able.every((cell) => hasMark(mark, cell));
  setMark(mark, cells, isOn);
  if (mark === "block" && isOn && !state.selection.length) step(state.direction, 1, false);
}

/** @param {number} cell @param {Direction} direction @param {number} steps */
export function toggleBar(cell, direction, steps) {
  const other = beside(state.doc, cell, direction, steps);
  if (other !== null) reshape("bar", withBar(state.doc, cell, other));
}

/** After the cursor's cell or, in the flow of typing, after the letter just typed. */
export function typeBar() {
  const { doc, cursor, direction } = state;
  const last = state.history.done.at(-1);
  const followsLetter = last?.label.startsWith("type ") && last.cursor === beside(doc, cursor, direction, -1);
  toggleBar(cursor, direction, followsLetter ? -1 : 1);
}

/**
 * Adds or removes a row (`v`) or a column (`h`) at the cursor.
 * @param {Direction} direction
 * @param {"before" | "after" | "remove"} how
 */
export function resize(direction, how) {
  const { doc } = state;
  const [x, y] = position(doc, state.cursor);
  const [at, size] = direction === "h" ? [x, doc.width] : [y, doc.height];
  if (size === (how === "remove" ? 1 : LARGEST_SIDE)) return;
  const [place, adds] = [at + Number(how === "after"), how !== "remove"];
  const changed = resized(doc, direction, place, adds);
  change(
    `${how === "remove" ? how : "add"} a ${direction === "h" ? "column" : "row"}`,
    reseated(doc, changed, spanMover(direction, place, adds)),
  );
}

const wordTargets = () =>
  state.selection.length ? state.selection : (currentEntry()?.cells ?? [state.cursor]);

/** Filled letters then count as typed. */
export function keepLetters() {
  change(
    "keep letters",
    withSquares(state.doc, wordTargets(), () => ({ pencilled: false })),
  );
}

/** Typed letters then count as filled. */
export function releaseLetters() {
  const cells = wordTargets().filter((cell) => /^\p{L}$/u.test(state.doc.squares[cell].text));
  change(
    "release letters",
    withSquares(state.doc, cells, () => ({ pencilled: true })),
  );
}

export function clearFill() {
  state.running?.abandon();
  const { doc, selection } = state;
  const cells = selection.length ? selection : [...doc.squares.keys()];
  change(
    "clear the fill",
    withSquares(
      doc,
      cells.filter((cell) => doc.squares[cell].pencilled),
      () => ({ text: OPEN, pencilled: false }),
    ),
  );
}

export function acceptForced() {
  const letters = freshSurvey()?.letters ?? [];
  const cells = [...letters.keys()].filter(
    (cell) => lettersIn(letters[cell] ?? "").length === 1 && !isLetter(state.doc.squares[cell].text),
  );
  change(
    "type the forced letters",
    withSquares(state.doc, cells, (_, cell) => ({ text: letters[cell] ?? OPEN })),
  );
  update({ outcome: `Typed ${counted(cells.length, "forced letter")}.` });
}
