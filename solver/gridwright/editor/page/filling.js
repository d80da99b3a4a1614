// Running a fill and keeping its best, and placing blocks.

import { listsKey, problemKey, standingOf } from "./analysis.js";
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
  pencilledCells,
} from "./document.js";
import { withFill, withSquares } from "./edits.js";
import { applied } from "./history.js";
import { anySeed, ask, job } from "./server.js";
import { change, counted, notify, sentence, state, update, watch } from "./state.js";

/** @import { Doc, Entry } from "./document.js" */
/** @import { Answer } from "./server.js" */

/**
 * @typedef {object} Fill
 * @property {string[]} cells
 * @property {string[]} weak How its weak entries are spelled.
 * @property {boolean} unscored The list has no scores, so a poor word does not count as weak.
 * @property {string[]} tolerated Those entries with their scores, as the server names them.
 * @property {number | null} mean
 * @property {string[]} longest
 * @property {string} flaws It names the entries that typed crossings misspell, if there are any.
 * @property {string} proof
 *
 * @typedef {Fill & { lists: string, problem: string }} Offered With the keys of what it was found for.
 * @typedef {{ seconds: number, keep: string, part?: number[], count?: number, patience?: number, tolerated?: string[] }} Order
 *
 * @typedef {object} Running
 * @property {string} stage
 * @property {Fill | null} best
 * @property {string} key Of the grid, the lists and the settings that it began from.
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
export function figuresOf({ weak, mean, flaws, unscored }) {
  const weakness = weak.length ? counted(weak.length, "weak entry") : "no weak entry";
  const scored = mean === null ? weakness : `${weakness}, mean score ${mean.toFixed(1)}`;
  const figures = unscored && !weak.length ? "unscored words, which may be weak" : scored;
  return flaws ? `${flaws}; the rest has ${figures}` : figures;
}

/** The weak entries that the last fill could not avoid. Any other is mended before a new fill is made. */
let tolerated = /** @type {string[]} */ ([]);

/** @param {Fill} taken */
export const tolerate = (taken) => void (tolerated = taken.tolerated);

const inputsKey = () => `${state.epoch} ${lettersKey(state.doc)}`;

/**
 * Run a job in view, in place of any other. If the grid, the lists or the settings change meanwhile, it
 * starts again and forgets what it had found.
 * @param {string} name @param {() => object} question @param {(answer: Answer, best: Fill | null) => void} conclude
 */
function run(name, question, conclude, delay = 0) {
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
    best: null,
    key: inputsKey(),
    abandon: () => end(),
    restart: () => run(name, question, conclude, RESTART_MS),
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
  const isRisky = clued > 0 && !part && state.outcome !== warning;
  if (isRisky && (several || (isFull(doc) && !layoutOf(doc).entries.some(needsMending))))
    return update({ outcome: warning });
  if (!several) return startFill({ seconds, keep: isRisky ? "always" : "if unfinished", part, tolerated });
  startFill({ seconds: 2 * seconds, keep: "nothing", part, count: SEVERAL });
  update({ panel: "fills" });
}

/** Whether a filled entry is broken or newly weak, or has not been judged yet. @param {Entry} entry */
function needsMending(entry) {
  const standing = standingOf(entry);
  const isSound = standing && (!standing.fault || tolerated.includes(`${standing.word} ${standing.score}`));
  return isFilled(state.doc, entry) && (!isSound || standing.banned);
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
      if (!fills.length) return update({ outcome: whyUnfilled(answer, order) });
      const before = state.doc;
      change("fill", withFill(before, fills[0].cells), group);
      tolerate(fills[0]);
      const isNew = (/** @type {Fill} */ old) => !fills.some((x) => `${x.cells}` === `${old.cells}`);
      const offered = [
        ...fills.map((x) => ({ ...x, lists: listsKey(), problem: problemKey() })),
        ...offeredFills().filter(isNew),
      ];
      const remarks = [
        `${answer.stopped ? "Stopped, with" : "Filled:"} ${figuresOf(fills[0])}.`,
        isFull(before) ? changedEntries(before) : "",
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

/** The fills found with the present lists, settings and blocks. */
export const offeredFills = () => state.fills.filter((found) => found.lists === listsKey());

/** Return a sentence on how many entries differ from those of the earlier document. @param {Doc} before */
function changedEntries(before) {
  const changed = layoutOf(before).entries.filter((x) => answerOf(before, x) !== answerOf(state.doc, x));
  return changed.length ? `${counted(changed.length, "entry")} changed.` : "Nothing changed.";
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

/** Words that have just been banned, and that wait for a running fill to end. @type {Set<string>} */
const newlyBanned = new Set();

/** After a ban, mend the fill if it has that word. @param {string} word */
export function replaceFilled(word) {
  newlyBanned.add(word);
  replaceBanned();
}

function replaceBanned() {
  const { doc, running } = state;
  if (running || !newlyBanned.size) return;
  const isInFill = layoutOf(doc).entries.some((x) => newlyBanned.has(answerOf(doc, x)) && isFilled(doc, x));
  newlyBanned.clear();
  if (isInFill) mendFill();
}

/** Refill the entries that are no longer allowed words, and as few others as possible. @param {string} [group] */
export function mendFill(group) {
  const { doc } = state;
  startFill({ ...TO_MEND, seconds: 1, part: isFull(doc) ? undefined : pencilledCells(doc) }, group);
}

export function startFilling() {
  watch(
    () => [inputsKey()],
    () => state.running && state.running.key !== inputsKey() && state.running.restart(),
  );
  watch(() => [state.running], replaceBanned);
}
