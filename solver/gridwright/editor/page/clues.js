// Which entry has which clue. A clue follows its answer, and none is ever dropped: one that has
// no entry is shelved until its answer comes back.

import { OPEN, answerOf, isComplete, layoutOf, patternKey, placeOf, remembered } from "./document.js";
import { withKey } from "./edits.js";

/** @import { Doc, Entry } from "./document.js" */

/**
 * @typedef {[start: number, end: number, style: string]} Emphasis In code points.
 *
 * @typedef {object} Clue
 * @property {string} span Of the entry that has it, or had it last.
 * @property {string} text
 * @property {string} answer That it was written for, with a dot for each cell that was open.
 * @property {string} [source] Of a draft.
 * @property {string} [enumeration]
 * @property {string[]} [continued]
 * @property {Emphasis[]} [emphasis]
 * @property {boolean} [shelved]
 * @property {boolean} [renumbered]
 */

// A list of numbers shares the direction that follows it. These are looser than the patterns of
// model/references.py, since a needless flag costs one click and a missed one spoils a clue.
const REFERENCE =
  /(?<!\w)((?:\d+[-‐‑–]?(?:,? (?:and|or|&) |, ?| ?[/&] ?))*\d+)(?:[-‐‑– ]?(across|down|ac|dn|waage?recht|senkrecht|horizontal\w*|vertical\w*)|[-‐‑–]?([ad]))?(?!\w)/gi;
const POINTS_AT_A_NUMBER = /\b(?:see|with|after|before|clue|answer to) $/i;

const seatedIds = remembered(
  (/** @type {Doc["clues"]} */ clues) =>
    new Map(Object.entries(clues).flatMap(([id, clue]) => (clue.shelved ? [] : [[clue.span, id]]))),
);

/** @param {Doc} doc @param {Entry} entry @returns {Clue | undefined} */
export const clueOf = (doc, entry) => doc.clues[seatedIds(doc.clues).get(entry.span) ?? ""];

/**
 * The entry whose clue stands for this one too.
 * @param {Doc} doc
 * @param {Entry} entry
 */
export function beginningOf(doc, entry) {
  const clue = Object.values(doc.clues).find((x) => !x.shelved && x.continued?.includes(entry.span));
  return clue && layoutOf(doc).bySpan.get(clue.span);
}

/** @param {string} written @param {string} answer */
const fits = (written, answer) =>
  written.length === answer.length && written.split("").every((x, at) => x === OPEN || x === answer[at]);

/**
 * Why the entry's clue needs another look, or nothing.
 * @param {Doc} doc
 * @param {Entry} entry
 */
export function flagOf(doc, entry) {
  const clue = clueOf(doc, entry);
  if (!clue?.text) return "";
  if (!fits(clue.answer, answerOf(doc, entry))) return `It was written for ${clue.answer}.`;
  return clue.renumbered ? "An entry that it names has another number now." : "";
}

/** @param {Doc} doc @param {Entry} entry */
export const needsClue = (doc, entry) =>
  Boolean(flagOf(doc, entry)) || !(clueOf(doc, entry)?.text || beginningOf(doc, entry));

/**
 * `after`, with its clues on the entries that they now belong to.
 * @param {Doc} before
 * @param {Doc} after
 * @param {(span: string) => string} moved Takes a span of `before` to where its cells are now.
 * @returns {Doc}
 */
export function reseated(before, after, moved = (span) => span) {
  const [old, layout] = [layoutOf(before), layoutOf(after)];
  const waiting = new Map(Object.entries(after.clues));
  if (!waiting.size) return after;
  const free = new Set(layout.entries);
  const complete = layout.entries.filter((entry) => isComplete(after, entry));
  const byAnswer = new Map(complete.map((entry) => [answerOf(after, entry), entry]));
  const inPlace = (/** @type {Clue} */ clue) => (clue.shelved ? undefined : layout.bySpan.get(clue.span));
  /** @type {((clue: Clue) => Entry | undefined)[]} The best claim first. */
  const claims = [
    (clue) => [inPlace(clue)].find((entry) => entry && answerOf(after, entry) === clue.answer),
    (clue) => byAnswer.get(clue.answer),
    inPlace,
    (clue) => (clue.shelved ? undefined : mostOverlapping(after, clue.span, free)),
  ];
  const hasMoved = (/** @type {string} */ name) => {
    const entry = old.entries.find((x) => x.name === name);
    return entry && layout.bySpan.get(moved(entry.span))?.name !== name;
  };
  const clues = { ...after.clues };
  const isRenumbered = patternKey(before) !== patternKey(after);
  const isCryptic = ["british", "barred"].includes(after.settings.rules);
  for (const claim of claims) {
    for (const [id, clue] of waiting) {
      const entry = claim(clue);
      if (!entry || !free.delete(entry)) continue;
      waiting.delete(id);
      const answer = answerOf(after, entry);
      const isSame = fits(clue.answer, answer);
      clues[id] = {
        ...clue,
        span: entry.span,
        answer: isSame && isComplete(after, entry) ? answer : clue.answer,
        shelved: undefined,
        renumbered:
          clue.renumbered || (isRenumbered && namesIn(clue.text, isCryptic).some(hasMoved)) || undefined,
      };
      if (!clue.text && !isSame) delete clues[id]; // It held only the lengths of another answer.
    }
  }
  for (const [id, clue] of waiting) {
    if (clue.text) clues[id] = { ...clue, shelved: true };
    else delete clues[id];
  }
  return { ...after, clues };
}

/** @param {Doc} doc @param {string} span @param {Set<Entry>} free */
function mostOverlapping(doc, span, free) {
  const [x, y, length] = placeOf(span);
  const through = layoutOf(doc).through[span[0] === "h" ? "h" : "v"];
  const cells = Array.from({ length }, (_, at) =>
    span[0] === "h" ? y * doc.width + x + at : (y + at) * doc.width + x,
  );
  const met = cells.map((cell) => through[cell]).filter((entry) => free.has(entry));
  const overlap = (/** @type {Entry} */ entry) => met.filter((other) => other === entry).length;
  return [...met].sort((a, b) => overlap(b) - overlap(a))[0];
}

/**
 * Return the entries that a clue may name: 17A and 23A for "17- and 23-Across", or 5A and 5D for "See 5".
 * In a cryptic, any number may name one.
 * @param {string} text
 * @param {boolean} isCryptic
 */
const namesIn = (text, isCryptic) =>
  [...text.matchAll(REFERENCE)].flatMap(({ 1: numbers, 2: word, 3: letter, index }) => {
    const direction = word ?? letter;
    if (!direction && !isCryptic && !POINTS_AT_A_NUMBER.test(text.slice(0, index))) return [];
    const headings = direction ? [/^[awh]/i.test(direction) ? "A" : "D"] : ["A", "D"];
    return (numbers.match(/\d+/g) ?? []).flatMap((number) => headings.map((heading) => number + heading));
  });

/**
 * The clue then counts as written for the present answer. One for another answer is shelved,
 * unless its words stay or it was only a draft.
 * @param {Doc} doc @param {Entry} entry @param {Partial<Clue>} changes @returns {Doc}
 */
export function withClue(doc, entry, changes) {
  const old = clueOf(doc, entry);
  const answer = answerOf(doc, entry);
  const isStale = old && !fits(old.answer, answer);
  const text = changes.text ?? old?.text ?? "";
  const isReworded = text !== (old?.text ?? "");
  /** @type {Clue} */
  const clue = {
    ...old,
    ...(isReworded && { source: undefined, emphasis: shifted(old, text) }),
    ...(isStale && { enumeration: undefined }),
    ...changes,
    span: entry.span,
    text,
    answer,
    renumbered: undefined,
  };
  let clues = doc.clues;
  let id = seatedIds(clues).get(entry.span);
  if (id && isStale && isReworded && old.text && !old.source)
    [clues, id] = [withKey(clues, id, { ...old, shelved: true }), undefined];
  const isEmpty = !(text || clue.enumeration || clue.continued?.length);
  return { ...doc, clues: withKey(clues, id ?? crypto.randomUUID().slice(0, 8), isEmpty ? undefined : clue) };
}

/**
 * The clue's emphasis, moved along with what was typed or deleted.
 * @param {Clue | undefined} clue
 * @param {string} text
 */
function shifted(clue, text) {
  if (!clue?.emphasis) return undefined;
  const [before, after] = [[...clue.text], [...text]];
  const shortest = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < shortest && before[head] === after[head]) head++;
  while (head + tail < shortest && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const moved = (/** @type {number} */ at) =>
    Math.max(at + after.length - before.length, after.length - tail);
  return clue.emphasis
    .map(
      ([start, end, style]) =>
        /** @type {Emphasis} */ ([
          start < head ? start : moved(start),
          end <= head ? end : moved(end),
          style,
        ]),
    )
    .filter(([start, end]) => start < end);
}

/**
 * Italics for that stretch, or none if it has some.
 * @param {Clue} clue
 * @param {number} start
 * @param {number} end
 * @returns {Emphasis[]}
 */
export function toggledItalics(clue, start, end) {
  const all = clue.emphasis ?? [];
  const others = all.filter((x) => x[2] !== "i" || x[1] <= start || x[0] >= end);
  return others.length < all.length || start === end ? others : [...all, [start, end, "i"]];
}

/** Its text in stretches of one look. @param {Clue} clue */
export function piecesOf(clue) {
  const letters = [...clue.text];
  const emphasis = clue.emphasis ?? [];
  const cuts = [...new Set([0, letters.length, ...emphasis.flatMap((x) => [x[0], x[1]])])].sort(
    (a, b) => a - b,
  );
  return cuts.slice(1).map((end, at) => ({
    text: letters.slice(cuts[at], end).join(""),
    styles: emphasis.filter((x) => x[0] < end && end <= x[1]).map((x) => x[2]),
  }));
}
