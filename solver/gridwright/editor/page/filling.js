// Running a fill and keeping its best, and placing blocks.

import { problemKey, standingOf } from "./analysis.js";
import { clueOf, flagOf } from "./clues.js";
import {
  BLOCK,
  answerOf,
  isArrowword,
  isFilled,
  isFull,
  isTyped,
  layoutOf,
  lettersKey,
  patternKey,
  pencilledCells,
} from "./document.js";
import { withFill, withSquares } from "./edits.js";
import { applied } from "./history.js";
import { anySeed, ask, job } from "./server.js";
import { change, counted, notify, sentence, state, update, watch } from "./state.js";

/** @import { Doc, Entry } from "./document.js" */
/** @import { Answer } from "./server.js" */

/**
 * @typedef {{ cells: string[], weak: string[], mean: number | null, longest: string[], proof: string }} Found
 * @typedef {Found & { isOutdated?: boolean }} Fill One that is outdated was found before the last change.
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

const SEVERAL = 4;
const MOST_OFFERED = 12;
const STOP_MS = 100; // After so long, the page keeps what it shows, without the engine's last word.
const RESTART_MS = 200;
export const TO_MEND = { seconds: 0.4, patience: 4, keep: "always" };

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
    restart: () =>
      run(
        name,
        question,
        conclude,
        running.best && patternKey(running.doc) === patternKey(state.doc)
          ? { ...running.best, isOutdated: true }
          : null,
        RESTART_MS,
      ),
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
  setTimeout(
    async () =>
      controller.signal.aborted || end(await job(name, question(), { each, signal: controller.signal })),
    delay,
  );
}

/** The selection, or else the whole grid. @param {boolean} several */
export function fill(several = false) {
  const { doc, selection } = state;
  const part = selection.length ? selection : undefined;
  const { seconds } = doc.settings;
  const squares = part ? part.map((cell) => doc.squares[cell]) : doc.squares;
  if (squares.every((square) => square.text === BLOCK || isTyped(square))) {
    return update({
      outcome: "All of it is typed, so there is nothing to fill. Release letters to let a fill change them.",
    });
  }
  const clued = layoutOf(doc).entries.filter((x) => hasOwnClue(doc, x) && isFilled(doc, x)).length;
  const warning = `A new fill would change up to ${counted(clued, "answer")} that you have clued. Fill again to go ahead, or select a part.`;
  const isSound =
    isFull(doc) &&
    !layoutOf(doc).entries.some(
      (x) => /banned|unlisted/.test(standingOf(x)?.fault ?? "unlisted") && isFilled(doc, x),
    );
  if (clued && !part && (isSound || several) && state.outcome !== warning)
    return update({ outcome: warning });
  startFill(
    several
      ? { seconds: 2 * seconds, keep: "nothing", part, count: SEVERAL }
      : { seconds, keep: "if unfinished", part },
  );
  if (several) update({ panel: "fills" });
}

/** @param {Doc} doc @param {Entry} entry */
const hasOwnClue = (doc, entry) =>
  clueOf(doc, entry)?.text && !clueOf(doc, entry)?.source && !flagOf(doc, entry);

/** A sentence, if any are. */
export function flaggedClues() {
  const count = layoutOf(state.doc).entries.filter((entry) => flagOf(state.doc, entry)).length;
  return count ? `⚑ ${counted(count, "clue")} flagged.` : "";
}

/** @param {Order} order @param {string} [group] Of the step that it completes. */
export function startFill(order, group) {
  run(
    "fill",
    () => ({ ...order, document: state.doc, seed: anySeed() }),
    (answer, shown) => {
      /** @type {Fill[]} */
      const fills = answer.fills?.length ? answer.fills : shown ? [shown] : [];
      if (answer.error) notify(answer.error, { isError: true });
      if (!fills.length || (fills[0].isOutdated && !answer.stopped))
        return update({ outcome: whyUnfilled(answer, order) });
      change("fill", withFill(state.doc, fills[0].cells), group);
      if (fills[0].isOutdated)
        return update({ outcome: "Stopped with the fill from before your last change. Enter mends it." });
      const key = problemKey();
      const isNew = (/** @type {Fill} */ old) => !fills.some((x) => `${x.cells}` === `${old.cells}`);
      const offered = [
        ...fills.map((x) => ({ ...x, key })),
        ...state.fills.filter((x) => x.key === key && isNew(x)),
      ];
      const remarks = [
        `${answer.stopped ? "Stopped, with" : "Filled:"} ${figuresOf(fills[0])}.`,
        fills[0].proof,
        flaggedClues(),
      ];
      update({
        fills: offered.slice(0, MOST_OFFERED),
        outcome: [...remarks, ...(answer.warnings ?? []).map(sentence)].join(" "),
      });
    },
  );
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
  if (isFull(state.doc))
    return update({ outcome: "The grid is full, so there is no room for more. Clear the fill first." });
  const cleared = state.doc.squares.some((square) => square.pencilled)
    ? " The filled letters were cleared; Undo brings them back."
    : "";
  const start = () =>
    state.history.done
      .slice(state.history.done.findLastIndex((x) => x.label !== PLACING) + 1)
      .reduceRight((doc, step) => applied(doc, step, "before"), state.doc);
  run(
    "pattern",
    () => ({ document: start(), seed: anySeed() }),
    ({ error, squares, fillable }) => {
      if (!squares) return update({ outcome: error ? sentence(error) : "Stopped." });
      change(
        PLACING,
        withSquares(state.doc, squares.keys(), (square, cell) => {
          const { text, left, top } = squares[cell];
          return { text: isTyped(square) ? square.text : text, left, top, pencilled: false };
        }),
      );
      update({
        outcome: `${fillable ? "This pattern is proved to have a fill." : "Whether this pattern fills is not known."}${cleared}`,
      });
    },
  );
}

/** After a ban, if a fill chose that word. @param {string} word */
export function replaceFilled(word) {
  const { doc } = state;
  const pencilled = pencilledCells(doc);
  const isInFill = layoutOf(doc).entries.some((x) => answerOf(doc, x) === word && isFilled(doc, x));
  if (isInFill && !state.running)
    startFill({ ...TO_MEND, seconds: 1, part: isFull(doc) ? undefined : pencilled });
}

export function startFilling() {
  watch(
    () => [lettersKey(state.doc)],
    () => {
      if (state.running && lettersKey(state.running.doc) !== lettersKey(state.doc)) state.running.restart();
    },
  );
}
