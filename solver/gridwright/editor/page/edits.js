// Changes to a document. It never changes itself: each function returns a new one.

import { lettersIn } from "../../render/web/shared/letters.js";
import {
  BLOCK,
  OPEN,
  UNDECIDED,
  barBefore,
  isLetter,
  isShaped,
  isTyped,
  placeOf,
  position,
} from "./document.js";

/** @import { Direction, Doc, EntryRules, Square, Word } from "./document.js" */

/**
 * @param {Doc} doc
 * @param {Iterable<number>} cells
 * @param {(square: Square, cell: number) => Partial<Square>} change
 */
export function withSquares(doc, cells, change) {
  const squares = [...doc.squares];
  for (const cell of cells) {
    const square = { ...squares[cell], ...change(squares[cell], cell) };
    const fields = Object.entries({ ...square, along: isTyped(square) && square.along });
    squares[cell] = /** @type {Square} */ (Object.fromEntries(fields.filter(([, value]) => value)));
  }
  return { ...doc, squares };
}

/**
 * The cell, and where each turn or reflection takes it.
 * @param {Doc} doc
 * @param {number} cell
 */
function images(doc, cell) {
  const [x, y] = position(doc, cell);
  const farX = doc.width - 1 - x;
  const farY = doc.height - 1 - y;
  /** @type {Record<string, number[][]>} */
  const ofSquares = {
    90: [
      [farY, x],
      [farX, farY],
      [y, farX],
    ],
    diagonal: [[y, x]],
    antidiagonal: [[farY, farX]],
  };
  /** @type {Record<string, number[][]>} */
  const all = {
    180: [[farX, farY]],
    "left-right": [[farX, y]],
    "top-bottom": [[x, farY]],
    ...(doc.width === doc.height && ofSquares),
  };
  return [cell, ...(all[doc.settings.symmetry] ?? []).map(([column, row]) => row * doc.width + column)];
}

/** @param {Doc} doc @param {Iterable<number>} cells */
const withPartners = (doc, cells) => new Set([...cells].flatMap((cell) => images(doc, cell)));

/**
 * Blocks and undecided cells come and go with their partners.
 * @param {Doc} doc @param {number[]} cells @param {string} text
 */
export function written(doc, cells, text) {
  const isMark = (/** @type {string} */ own) => own === BLOCK || own === UNDECIDED;
  const [own, opening] = [new Set(cells), cells.filter((cell) => isMark(doc.squares[cell].text))];
  const partners = [...withPartners(doc, isMark(text) ? cells : opening)].filter((cell) => {
    const square = doc.squares[cell];
    return text === BLOCK || (text === UNDECIDED ? !isTyped(square) : isMark(square.text));
  });
  return withSquares(doc, new Set([...cells, ...partners]), (square, cell) => ({
    text: own.has(cell) || isMark(text) ? text : OPEN,
    pencilled: false,
    void: text === BLOCK && isShaped(doc),
    ...(text === BLOCK && { circle: false, colour: "", revealed: false }),
    ...(square.text === BLOCK && { colour: "" }),
  }));
}

/**
 * With a row (`v`) or a column (`h`) more at that place, or less.
 * @param {Doc} doc
 * @param {Direction} direction
 * @param {number} at
 * @param {boolean} adds
 * @returns {Doc}
 */
export function resized(doc, direction, at, adds) {
  const fresh = isShaped(doc) ? { text: BLOCK, void: true } : { text: OPEN };
  /** @type {<Item>(line: Item[], item: Item) => Item[]} */
  const changed = (line, item) => (adds ? line.toSpliced(at, 0, item) : line.toSpliced(at, 1));
  const old = Array.from({ length: doc.height }, (_, y) =>
    doc.squares.slice(y * doc.width, (y + 1) * doc.width),
  );
  const rows =
    direction === "h" ? old.map((row) => changed(row, fresh)) : changed(old, Array(doc.width).fill(fresh));
  const moved = spanMover(direction, at, adds);
  const isGone = (/** @type {string} */ span) =>
    !adds && span[0] !== direction && placeOf(span)[direction === "h" ? 0 : 1] === at;
  const clues = Object.entries(doc.clues).map(([id, clue]) => [
    id,
    {
      ...clue,
      span: moved(clue.span),
      continued: clue.continued?.map(moved),
      shelved: clue.shelved || isGone(clue.span) || undefined,
    },
  ]);
  const entries = Object.entries(doc.entries)
    .filter(([span]) => !isGone(span))
    .map(([span, rules]) => [moved(span), rules]);
  return {
    ...doc,
    width: rows[0].length,
    height: rows.length,
    squares: rows.flat(),
    clues: Object.fromEntries(clues),
    entries: Object.fromEntries(entries),
  };
}

/**
 * Toggles the bar between two neighbours, and its partners.
 * @param {Doc} doc
 * @param {number} one
 * @param {number} other
 */
export function withBar(doc, one, other) {
  /** @param {number} a @param {number} b */
  const sideOf = (a, b) => barBefore(position(doc, a)[1] === position(doc, b)[1] ? "h" : "v");
  const isDrawn = !doc.squares[Math.max(one, other)][sideOf(one, other)];
  const others = images(doc, other);
  return images(doc, one).reduce(
    (changed, a, at) =>
      withSquares(changed, [Math.max(a, others[at])], () => ({ [sideOf(a, others[at])]: isDrawn })),
    doc,
  );
}

/**
 * A fill never replaces what is typed.
 * @param {Doc} doc
 * @param {string[]} texts By cell.
 * @param {Iterable<number>} cells
 */
export function withFill(doc, texts, cells = doc.squares.keys()) {
  const changing = [...cells].filter((cell) => {
    const square = doc.squares[cell];
    const text = texts[cell];
    if (isTyped(square) || square.text === BLOCK || square.text === text) return false;
    return isLetter(text)
      ? lettersIn(text).length === 1
      : square.pencilled || (text === BLOCK && square.text === UNDECIDED);
  });
  return withSquares(doc, changing, (_, cell) => ({ text: texts[cell], pencilled: isLetter(texts[cell]) }));
}

/**
 * A copy in which the key has that value or, for `undefined`, is gone.
 * @template Value
 * @param {Record<string, Value>} record @param {string} key @param {Value | undefined} value
 */
export function withKey(record, key, value) {
  if (value !== undefined) return { ...record, [key]: value };
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

/**
 * @param {Doc} doc
 * @param {string} span
 * @param {(rules: EntryRules) => Partial<EntryRules>} change
 * @returns {Doc}
 */
export function withEntryRules(doc, span, change) {
  const before = doc.entries[span] ?? { floor: null, words: {} };
  const rules = { ...before, ...change(before) };
  const isEmpty = rules.floor === null && !Object.keys(rules.words).length;
  return { ...doc, entries: withKey(doc.entries, span, isEmpty ? undefined : rules) };
}

/**
 * For one entry or, without a span, for the puzzle.
 * @param {Doc} doc
 * @param {string | null} span
 * @param {string} letters
 * @param {Word} [word]
 */
export function withWord(doc, span, letters, word) {
  if (span) return withEntryRules(doc, span, (rules) => ({ words: withKey(rules.words, letters, word) }));
  return { ...doc, words: withKey(doc.words, letters, word) };
}

/** @param {Doc} before @param {import("./analysis.js").Remedy} remedy @returns {Doc} */
export function withRemedy(before, { blocks = [], emptied = [], min_score: floor, unban, floors }) {
  let doc = withSquares(before, emptied, () => ({ text: OPEN, pencilled: false }));
  doc = withSquares(doc, blocks, () => ({ text: BLOCK, pencilled: false, circle: false, colour: "" }));
  for (const span of floors) doc = withEntryRules(doc, span, () => ({ floor: null }));
  for (const word of unban) {
    if (doc.words[word]?.score === null) doc = withWord(doc, null, word);
    for (const [span, rules] of Object.entries(doc.entries))
      if (word in rules.words) doc = withWord(doc, span, word);
  }
  return floor === null ? doc : { ...doc, settings: { ...doc.settings, min_score: floor } };
}

/**
 * What becomes of a span when a row or a column is added or removed.
 * @param {Direction} direction @param {number} at @param {boolean} adds
 */
export function spanMover(direction, at, adds) {
  return (/** @type {string} */ span) => {
    const [x, y, length] = placeOf(span);
    const start = direction === "h" ? x : y;
    const step = adds ? 1 : -1;
    const shift = start > at || (adds && start === at) ? step : 0;
    const isCut = !shift && span[0] === direction && at < start + length;
    return `${span[0]}${direction === "h" ? [x + shift, y] : [x, y + shift]},${length + (isCut ? step : 0)}`;
  };
}
