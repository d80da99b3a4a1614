// Running a fill and keeping its best, and trying out or taking a candidate.

import { askVerdicts, freshSurvey, nextTrial, problemKey, standingOf, verdictOn } from "./analysis.js";
import { clueOf, flagOf } from "./clues.js";
import { BLOCK, OPEN, answerOf, isArrowword, isLetter, isTyped, layoutOf, lettersKey, patternKey, withEntryRules, withFill, withSquares, withWord } from "./document.js";
import { applied } from "./history.js";
import { anySeed, ask, job } from "./server.js";
import { change, counted, notify, sentence, state, update, watch } from "./state.js";

/** @import { Candidate, Remedy } from "./analysis.js" */
/** @import { Doc, Entry } from "./document.js" */
/** @import { Answer } from "./server.js" */

/**
 * @typedef {{ cells: string[], weak: string[], mean: number | null, longest: string[], proof: string }} Fill
 * @typedef {Fill & { key: string }} Offered
 * @typedef {{ seconds: number, keep: string, part?: number[], count?: number, patience?: number }} Order
 *
 * @typedef {object} Running
 * @property {string} stage
 * @property {Fill | null} best
 * @property {Doc} doc That it began from.
 * @property {() => void} stop Keeps the best so far.
 * @property {() => void} abandon
 * @property {() => void} restart
 */

const SEVERAL = 4, MOST_OFFERED = 12;
const STOP_MS = 100; // After so long, the page keeps what it shows, without the engine's last word.
const RESTART_MS = 200, PREVIEW_MS = 90;
const TO_MEND = { seconds: 0.4, patience: 4, keep: "always" };

/** @param {Fill} fill */
export function figuresOf({ weak, mean }) {
  const weakness = weak.length ? counted(weak.length, "weak entry") : "no weak entry";
  return mean === null ? weakness : `${weakness}, mean score ${mean.toFixed(1)}`;
}

/**
 * One job at a time runs in view. It starts again if the grid is changed meanwhile.
 * @param {string} name @param {() => object} question @param {(answer: Answer, best: Fill | null) => void} conclude
 */
function run(name, question, conclude, best = /** @type {Fill | null} */ (null), delay = 0) {
  state.running?.abandon();
  const controller = new AbortController();
  /** @param {Answer} [answer] */
  const end = (answer) => {
    if (state.running !== running) return;
    controller.abort();
    update({ running: null });
    if (answer) conclude(answer, running.best);
  };
  /** @type {Running} */
  const running = {
    stage: name === "pattern" ? "designing" : "searching",
    best,
    doc: state.doc,
    abandon: () => end(),
    restart: () => run(name, question, conclude, patternKey(running.doc) === patternKey(state.doc) ? running.best : null, RESTART_MS),
    stop() {
      ask("stop", {});
      setTimeout(() => end({ stopped: true }), STOP_MS);
    },
  };
  update({ running, preview: null, outcome: "" });
  const each = (/** @type {Answer} */ event) => {
    Object.assign(running, { stage: event.stage, best: event.best ?? running.best });
    update();
  };
  setTimeout(async () => controller.signal.aborted || end(await job(name, question(), { each, signal: controller.signal })), delay);
}

/** The selection, or else the whole grid. @param {boolean} several */
export function fill(several = false) {
  const { doc, selection } = state, part = selection.length ? selection : undefined, { seconds } = doc.settings;
  const squares = part ? part.map((cell) => doc.squares[cell]) : doc.squares;
  if (squares.every((square) => square.text === BLOCK || isTyped(square))) {
    return update({ outcome: "All of it is typed, so there is nothing to fill. Release letters to let a fill change them." });
  }
  const clued = layoutOf(doc).entries.filter((x) => hasOwnClue(doc, x) && isFilled(doc, x)).length;
  const warning = `A new fill would change up to ${counted(clued, "answer")} that you have clued. Fill again to go ahead, or select a part.`;
  const isSound = isFull(doc) && !layoutOf(doc).entries.some((x) => /banned|unlisted/.test(standingOf(x)?.fault ?? "unlisted") && isFilled(doc, x));
  if (clued && !part && (isSound || several) && state.outcome !== warning) return update({ outcome: warning });
  startFill(several ? { seconds: 2 * seconds, keep: "nothing", part, count: SEVERAL } : { seconds, keep: "if unfinished", part });
  if (several) update({ panel: "fills" });
}

/** @param {Doc} doc @param {Entry} entry */
const hasOwnClue = (doc, entry) => clueOf(doc, entry)?.text && !clueOf(doc, entry)?.source && !flagOf(doc, entry);

/** @param {Doc} doc @param {Entry} entry */
const isFilled = (doc, entry) => entry.cells.some((cell) => doc.squares[cell].pencilled);

/** A sentence, if any are. */
function flaggedClues() {
  const count = layoutOf(state.doc).entries.filter((entry) => flagOf(state.doc, entry)).length;
  return count ? `⚑ ${counted(count, "clue")} flagged.` : "";
}

/** @param {Order} order @param {string} [group] Of the step that it completes. */
function startFill(order, group) {
  run("fill", () => ({ ...order, document: state.doc, seed: anySeed() }), (answer, shown) => {
    /** @type {Fill[]} */
    const fills = answer.fills?.length ? answer.fills : shown ? [shown] : [];
    if (answer.error) notify(answer.error, { isError: true });
    if (!fills.length) return update({ outcome: whyUnfilled(answer, order) });
    const key = problemKey(), isNew = (/** @type {Fill} */ old) => !fills.some((x) => `${x.cells}` === `${old.cells}`);
    const offered = [...fills.map((x) => ({ ...x, key })), ...state.fills.filter((x) => x.key === key && isNew(x))];
    change("fill", withFill(state.doc, fills[0].cells), group);
    const remarks = [`${answer.stopped ? "Stopped, with" : "Filled:"} ${figuresOf(fills[0])}.`, fills[0].proof, flaggedClues()];
    update({ fills: offered.slice(0, MOST_OFFERED), outcome: [...remarks, ...(answer.warnings ?? []).map(sentence)].join(" ") });
  });
}

/** @param {Answer} answer @param {Order} order */
function whyUnfilled({ error, hopeless, stopped, hardest }, { part }) {
  if (error) return "";
  const scope = part ? "The selection has no fill with the letters round it" : "There is no fill";
  if (hopeless?.length) return `${scope}, and that is proved: ${hopeless[0].message}.`;
  return `${stopped ? "Stopped" : "Time ran out"} with no fill, though one may exist${hardest ? `; ${hardest}` : ""}.`;
}

const PLACING = "place blocks";

export const hasJustPlacedBlocks = () => state.history.done.at(-1)?.label === PLACING;

/** Blocks, or bars, round what is typed. Straight after that, others in their place. */
export function placeBlocks() {
  if (isArrowword(state.doc)) return;
  if (isFull(state.doc)) return update({ outcome: "The grid is full, so there is no room for more. Clear the fill first." });
  const cleared = state.doc.squares.some((square) => square.pencilled) ? " The filled letters were cleared; Undo brings them back." : "";
  const start = () => state.history.done.slice(state.history.done.findLastIndex((x) => x.label !== PLACING) + 1)
    .reduceRight((doc, step) => applied(doc, step, "before"), state.doc);
  run("pattern", () => ({ document: start(), seed: anySeed() }), ({ error, squares, fillable }) => {
    if (!squares) return update({ outcome: error ? sentence(error) : "Stopped." });
    change(PLACING, withSquares(state.doc, squares.keys(), (square, cell) => {
      const { text, left, top } = squares[cell];
      return { text: isTyped(square) ? square.text : text, left, top, pencilled: false };
    }));
    update({ outcome: `${fillable ? "This pattern is proved to have a fill." : "Whether this pattern fills is not known."}${cleared}` });
  });
}

/** @param {Doc} doc */
const isFull = (doc) => doc.squares.every((square) => square.text === BLOCK || isLetter(square.text));

/** @param {Candidate} candidate */
function withCandidate({ word }) {
  const places = new Map(state.survey?.candidates?.places), letters = [...word];
  return withSquares(state.doc, places.keys(), (_, cell) => ({ text: letters[places.get(cell) ?? 0], pencilled: false }));
}

/** The fills that previews have found, by the grid with the candidate in it. @type {Map<string, Fill | null>} */
const previews = new Map();
let previewTimer = 0;

/** @param {Doc} doc */
const previewKey = (doc) => `${state.epoch} ${lettersKey(doc)}`;

/** @param {Candidate} candidate */
export function previewCandidate(candidate) {
  const span = freshSurvey()?.span, { word } = candidate;
  if (!span || state.running || state.preview?.word === word) return;
  const doc = withCandidate(candidate), key = previewKey(doc), verdict = verdictOn(span, word);
  const name = candidate.spelling.toUpperCase();
  clearTimeout(previewTimer);
  if (!candidate.alive || verdict?.verdict === "dead end") {
    const killed = layoutOf(doc).entries.find((entry) => entry.name === verdict?.kills);
    const caption = `${name} is a dead end${killed ? `: it leaves no word for ${killed.name}` : ""}.`;
    return update({ preview: { doc, word, caption, marked: killed?.cells } });
  }
  /** @param {Fill | null | undefined} found */
  const show = (found) => {
    const ending = found ? `${figuresOf(found)}.${isFull(state.doc) ? "" : " Shift takes this fill too."}` : found === null ? "no fill was found in a moment." : "looking for a fill…";
    update({ preview: { doc: found ? withFill(doc, found.cells) : doc, word, caption: `With ${name}: ${ending}` } });
  };
  show(previews.get(key));
  if (previews.has(key)) return;
  previewTimer = setTimeout(async () => {
    if (state.preview?.word !== word) return;
    const signal = nextTrial(), hear = (/** @type {Fill | null} */ found) => {
      if (previews.size > 200) previews.clear();
      previews.set(key, found);
      if (state.preview?.word === word) show(found);
    };
    const answer = await job("preview", { ...TO_MEND, document: doc }, { signal, each: (event) => event.best && hear(event.best) });
    if (answer.fills) hear(answer.fills[0] ?? null);
    if (!signal.aborted) askVerdicts();
  }, PREVIEW_MS);
}

/** Types it, and mends the fill that it breaks. @param {Candidate} candidate @param {boolean} withItsFill */
export function takeCandidate(candidate, withItsFill) {
  if (!freshSurvey()) return;
  const before = state.doc, doc = withCandidate(candidate), found = previews.get(previewKey(doc));
  const pencilled = [...doc.squares.keys()].filter((cell) => doc.squares[cell].pencilled);
  const breaks = before.squares.some((square, cell) => square.pencilled && square.text !== doc.squares[cell].text);
  const isWhole = withItsFill || isFull(before);
  const needsFill = withItsFill || (breaks && pencilled.length > 0), group = `candidate ${anySeed()}`;
  change(`use ${candidate.word}`, found && needsFill ? withFill(doc, found.cells, isWhole ? undefined : pencilled) : doc, group);
  if (found && needsFill) update({ outcome: `With ${candidate.spelling.toUpperCase()}: ${figuresOf(found)}. ${flaggedClues()}` });
  else if (needsFill) startFill({ ...TO_MEND, part: isWhole ? undefined : pencilled }, group);
}

/** After a ban, if a fill chose that word. @param {string} word */
export function replaceFilled(word) {
  const { doc } = state, pencilled = [...doc.squares.keys()].filter((cell) => doc.squares[cell].pencilled);
  const isInFill = layoutOf(doc).entries.some((x) => answerOf(doc, x) === word && isFilled(doc, x));
  if (isInFill && !state.running) startFill({ ...TO_MEND, seconds: 1, part: isFull(doc) ? undefined : pencilled });
}

/** @param {Remedy} remedy @returns {Doc} */
export function withRemedy({ blocks = [], emptied = [], min_score: floor, unban, floors }) {
  let doc = withSquares(state.doc, emptied, () => ({ text: OPEN, pencilled: false }));
  doc = withSquares(doc, blocks, () => ({ text: BLOCK, pencilled: false, circle: false, colour: "" }));
  for (const span of floors) doc = withEntryRules(doc, span, () => ({ floor: null }));
  for (const word of unban) {
    if (doc.words[word]?.score === null) doc = withWord(doc, null, word);
    for (const [span, rules] of Object.entries(doc.entries)) if (word in rules.words) doc = withWord(doc, span, word);
  }
  return floor === null ? doc : { ...doc, settings: { ...doc.settings, min_score: floor } };
}

export function startFilling() {
  watch(() => [lettersKey(state.doc)], () => {
    if (state.running && lettersKey(state.running.doc) !== lettersKey(state.doc)) state.running.restart();
  });
}
