// What the keys and the tools do to the cursor and the grid.

import { lettersIn } from "../../render/web/shared/letters.js";
import { freshSurvey, tightestEntry } from "./analysis.js";
import { harmOf, ownCells, withAccepted, withReleased } from "./answers.js";
import { reseated } from "./clues.js";
import { deleteWords, eraseLetter } from "./deleting_words.js";
import {
  BLOCK,
  DIRECTIONS,
  LARGEST_SIDE,
  OPEN,
  SHADE,
  UNDECIDED,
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
import { isEqual } from "./history.js";
import { change, counted, currentEntry, state, update } from "./state.js";

/** @import { Direction, Doc, Entry } from "./document.js" */

/** The corner from which Shift and the arrows select. */
let anchor = 0;

/** @param {number} cursor @param {Direction} direction */
export function moveTo(cursor, direction = state.direction) {
  anchor = cursor;
  update({ cursor, direction, endedAlong: null, selection: [], preview: null, pointed: [] });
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
    endedAlong: null,
    selection: [...new Set([...besides, ...rectangle(state.doc, anchor, cursor)])],
    preview: null,
  });
}

/** Starts another rectangle. @param {number} cursor */
export function selectAlso(cursor) {
  anchor = cursor;
  update({
    cursor,
    endedAlong: null,
    selection: [...new Set([...(state.selection.length ? state.selection : [state.cursor]), cursor])],
  });
}

export const selectAll = () => update({ selection: [...state.doc.squares.keys()] });

export function turn() {
  const { endedAlong } = state;
  moveTo(state.cursor, turned(currentEntry()?.direction ?? state.direction));
  update({ endedAlong });
}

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
export function reached(steps) {
  const direction = currentEntry()?.direction ?? state.direction;
  const cell = beside(state.doc, state.cursor, direction, steps);
  return cell === null || (state.doc.squares[cell].text === BLOCK && !(steps > 0 && isShaped(state.doc)))
    ? state.cursor
    : cell;
}

const targets = () => (state.selection.length ? state.selection : [state.cursor]);

/**
 * Make a change that may move blocks or bars, unless they hold an arrowword's questions.
 * Return whether it was made.
 * @param {string} label
 * @param {Doc} doc
 * @param {string} [group]
 */
export function reshape(label, doc, group) {
  if (patternKey(doc) !== patternKey(state.doc) && isArrowword(doc)) {
    update({ outcome: "An arrowword's question cells stay; its letters and clues can be changed." });
    return false;
  }
  change(label, doc, group);
  return true;
}

/** The last change that was held back, and the document that it was to be made to. */
let heldBack = { from: state.doc, to: state.doc };

/**
 * Make a change of blocks or bars. One that harms a typed word must be asked for twice in a row.
 * Return whether it was made.
 * @param {string} label
 * @param {Doc} doc
 * @param {{ group?: string, canInsist?: boolean }} how
 */
function reshapeWithCare(label, doc, { group, canInsist = true } = {}) {
  const harm = !isShaped(state.doc) && !isArrowword(doc) && harmOf(state.doc, doc);
  const isRepeated = heldBack.from === state.doc && isEqual(heldBack.to.squares, doc.squares);
  if (!harm || (isRepeated && canInsist)) return reshape(label, doc, group);
  if (canInsist) heldBack = { from: state.doc, to: doc };
  update({
    outcome: `That would ${harm}, so nothing was changed.${canInsist ? " Do it again to go ahead." : ""}`,
  });
  return false;
}

export function erase() {
  if (isCrissCross(state.doc)) return deleteWords();
  const cells = targets();
  const letters = cells.filter((cell) => state.doc.squares[cell].text !== BLOCK);
  const isPruned = cells.length === 1 && isLooseEnd(cells[0]);
  update({ endedAlong: null });
  reshapeWithCare(
    "erase",
    written(state.doc, state.selection.length ? letters : cells, isPruned ? BLOCK : OPEN),
  );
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

/**
 * Put the mark on the cells, or take it off. Return whether that was done.
 * @param {Mark} mark
 * @param {number[]} cells
 * @param {boolean} isOn
 * @param {{ group?: string, canInsist?: boolean }} how
 */
export function setMark(mark, cells, isOn, how = {}) {
  const { doc } = state;
  const changing = cells.filter((cell) => hasMark(mark, cell) !== isOn);
  if (mark === "circle" || mark === "shade") {
    const white = changing.filter((cell) => doc.squares[cell].text !== BLOCK);
    const look = mark === "circle" ? { circle: isOn } : { colour: isOn ? SHADE : "" };
    change(
      mark,
      withSquares(doc, white, () => look),
      how.group,
    );
    return true;
  }
  const marked =
    mark === "block"
      ? changing
      : changing.filter((cell) => cells.length === 1 || !isTyped(doc.squares[cell]));
  return reshapeWithCare(
    mark,
    written(doc, marked, !isOn ? OPEN : mark === "block" ? BLOCK : UNDECIDED),
    how,
  );
}

/** Toggle the mark at the cursor or on the selection. Return whether that was done. @param {Mark} mark */
export function toggleMark(mark, canInsist = true) {
  const cells = targets();
  const isReshaping = mark === "block" || mark === "undecided";
  const able = isReshaping ? cells : cells.filter((cell) => state.doc.squares[cell].text !== BLOCK);
  const isOn = !able.every((cell) => hasMark(mark, cell));
  const isDone = setMark(mark, cells, isOn, { canInsist });
  if (isDone && mark === "block" && isOn && !state.selection.length) step(state.direction, 1, false);
  return isDone;
}

/** @param {number} cell @param {Direction} direction @param {number} steps */
export function toggleBar(cell, direction, steps) {
  const other = beside(state.doc, cell, direction, steps);
  if (other !== null) reshapeWithCare("bar", withBar(state.doc, cell, other));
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

/** Make the selection's letters typed ones, or the current entry a typed answer. */
export function keepLetters() {
  const { doc, selection, cursor } = state;
  const entry = selection.length ? undefined : currentEntry();
  const cells = selection.length ? selection : [cursor];
  change(
    "keep letters",
    entry ? withAccepted(doc, entry) : withSquares(doc, cells, () => ({ pencilled: false })),
  );
}

/** Let a fill change the selection's letters, or those of the current entry that no typed word crosses. */
export function releaseLetters() {
  const entry = state.selection.length ? undefined : currentEntry();
  const cells = entry ? ownCells(state.doc, entry) : targets();
  change("release letters", withReleased(state.doc, cells, entry));
  if (!cells.length)
    update({
      outcome: "Each letter belongs to a typed word that crosses it. Release that too, or select the cells.",
    });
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
    withSquares(state.doc, cells, (_, cell) => ({ text: letters[cell] ?? OPEN, along: "none" })),
  );
  update({ outcome: `Typed ${counted(cells.length, "forced letter")}.` });
}
