// Trying out a candidate in the grid, and taking it.

import { lettersIn } from "../../render/web/shared/letters.js";
import { askVerdicts, freshSurvey, nextTrial, verdictOn } from "./analysis.js";
import { withLetters } from "./answers.js";
import { isFull, layoutOf, lettersKey, pencilledCells } from "./document.js";
import { withFill } from "./edits.js";
import { TO_MEND, figuresOf, flaggedClues, startFill, tolerate } from "./filling.js";
import { anySeed, job } from "./server.js";
import { change, currentEntry, state, update } from "./state.js";

/** @import { Candidate } from "./analysis.js" */
/** @import { Doc } from "./document.js" */
/** @import { Fill } from "./filling.js" */

const PREVIEW_MS = 90; // A pointer that only passes over a word starts no search.

/** @param {Candidate} candidate */
function withCandidate({ word }) {
  const places = new Map(state.survey?.candidates?.places);
  const letters = lettersIn(word);
  const written = new Map([...places].map(([cell, place]) => [cell, letters[place]]));
  return withLetters(state.doc, written, currentEntry()?.direction ?? state.direction);
}

/**
 * The fills that previews have found, by the grid with the candidate in it.
 * @type {Map<string, Fill | null>}
 */
const previews = new Map();
let previewTimer = 0;

/** @param {Doc} doc */
const previewKey = (doc) => `${state.epoch} ${lettersKey(doc)}`;

/** @param {Candidate} candidate */
export function previewCandidate(candidate) {
  const span = freshSurvey()?.span;
  const { word } = candidate;
  if (!span || state.running || state.preview?.word === word) return;
  const doc = withCandidate(candidate);
  const key = previewKey(doc);
  const verdict = verdictOn(span, word);
  const name = candidate.spelling.toUpperCase();
  clearTimeout(previewTimer);
  if (!candidate.alive || verdict?.verdict === "dead end") {
    const killed = layoutOf(doc).entries.find((entry) => entry.name === verdict?.kills);
    const caption = `${name} is a dead end${killed ? `: it leaves no word for ${killed.name}` : ""}.`;
    return update({ preview: { doc, word, caption, marked: killed?.cells } });
  }
  /** @param {Fill | null | undefined} found */
  const show = (found) => {
    const ending = found
      ? `${figuresOf(found)}.${isFull(state.doc) ? "" : " Shift takes this fill too."}`
      : found === null
        ? "no fill was found in a moment."
        : "looking for a fill…";
    update({
      preview: { doc: found ? withFill(doc, found.cells) : doc, word, caption: `With ${name}: ${ending}` },
    });
  };
  show(previews.get(key));
  if (previews.has(key)) return;
  previewTimer = setTimeout(async () => {
    if (state.preview?.word !== word) return;
    const signal = nextTrial();
    const isShown = () => state.preview?.word === word && previewKey(withCandidate(candidate)) === key;
    const hear = (/** @type {Fill | null} */ found) => {
      if (previews.size > 200) previews.clear();
      previews.set(key, found);
      if (isShown()) show(found);
    };
    const answer = await job(
      "preview",
      { ...TO_MEND, document: doc },
      { signal, each: (event) => event.best && hear(event.best) },
    );
    if (answer.fills) hear(answer.fills[0] ?? null);
    if (!signal.aborted) askVerdicts();
  }, PREVIEW_MS);
}

/**
 * Types it, and mends the fill that it breaks.
 * @param {Candidate} candidate
 * @param {boolean} withItsFill
 */
export function takeCandidate(candidate, withItsFill) {
  const survey = freshSurvey();
  const isOffered = survey?.candidates?.words.some(({ word }) => word === candidate.word);
  if (!isOffered || survey?.span !== currentEntry()?.span) return;
  const before = state.doc;
  const doc = withCandidate(candidate);
  const found = previews.get(previewKey(doc));
  const pencilled = pencilledCells(doc);
  const breaks = before.squares.some(
    (square, cell) => square.pencilled && square.text !== doc.squares[cell].text,
  );
  const isWhole = withItsFill || isFull(before);
  const needsFill = withItsFill || (breaks && pencilled.length > 0);
  const group = `candidate ${anySeed()}`;
  change(
    `use ${candidate.word}`,
    found && needsFill ? withFill(doc, found.cells, isWhole ? undefined : pencilled) : doc,
    group,
  );
  if (!needsFill) return;
  if (!found) return startFill({ ...TO_MEND, part: isWhole ? undefined : pencilled }, group);
  tolerate(found);
  // The figures are those of the whole fill, so they hold only if all of it was taken.
  const figures = isWhole ? figuresOf(found) : "the fill was mended";
  update({ outcome: `With ${candidate.spelling.toUpperCase()}: ${figures}. ${flaggedClues()}` });
}
