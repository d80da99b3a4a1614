// What follows each change: rule faults, counts and candidates, verdicts, and the light.

import { ownCells } from "./answers.js";
import {
  UNDECIDED,
  answerOf,
  isComplete,
  isCrissCross,
  isLetter,
  layoutOf,
  lettersKey,
  patternKey,
  remembered,
  rulesKey,
  typedKey,
} from "./document.js";
import { ask, isUnreached, job, latestOnly, oneAtATime } from "./server.js";
import { currentEntry, state, update, watch } from "./state.js";

/** @import { Doc, Entry } from "./document.js" */

/**
 * @typedef {{ word: string, spelling: string, score: number | null, kind: string }} Described
 * @typedef {Described & { alive: boolean, shares: string | null }} Candidate
 *
 * @typedef {object} Verdict
 * @property {"completes" | "dead end"} verdict
 * @property {string | null} kills
 * @property {number | null} [weak] The weak entries of the cleanest fill found, once that has been sought.
 *
 * @typedef {{ span: string, message: string, cells: number[] }} Misspelled An entry that only its
 *   crossings spelled, and that no fill would have chosen.
 *
 * @typedef {object} Remedy A change that was tried, and gave a fill.
 * @property {string} message
 * @property {number[]} [blocks]
 * @property {number[]} [emptied]
 * @property {number | null} min_score
 * @property {string[]} unban
 * @property {string[]} floors
 *
 * @typedef {{ message: string, cells: number[], remedies?: Remedy[] }} Area
 *
 * @typedef {object} Survey
 * @property {Doc} doc That it is of.
 * @property {string | undefined} span
 * @property {number} epoch
 * @property {Record<string, number>} counts
 * @property {(string | null)[]} letters
 * @property {Area[]} hopeless
 * @property {Misspelled[]} misspelled
 * @property {Record<string, Described & { banned: boolean }>} answers
 * @property {{ words: Candidate[], more: number, places: [cell: number, place: number][] } | null} candidates
 * @property {string[]} warnings
 * @property {boolean} unscored The list has no scores, so a poor word does not count as weak.
 *
 * @typedef {object} Check
 * @property {Doc} doc
 * @property {{ message: string, cells: number[], rule: string }[]} faults
 * @property {{ words: number, blocks: number, cheaters: number, lengths: Record<string, number>, mean_length: number | null }} statistics
 * @property {number | null} max_words
 * @property {Record<string, { value: number, published: number | null, usual: [number, number] | null }>} figures
 * @property {string | null} compared_with
 *
 * @typedef {{ key: string, light: "fills" | "no fill" | "unknown", hopeless?: Area[], done?: boolean }} Outlook
 */

const LONGEST_MEAN = 8.5; // Of the entries of a finished pattern. A British one's are about 7.5 letters long.

/** Equal while verdicts and the light still hold. */
export const problemKey = () => `${state.epoch} ${typedKey(state.doc)}`;

/** Equal while the lists, the settings and the blocks stay as they are. */
export const listsKey = () => `${state.epoch} ${rulesKey(state.doc)} ${patternKey(state.doc)}`;

/** The last survey, for counts and scores. It may be a few letters behind, but nothing else. */
export function lastSurvey() {
  const { survey, doc, epoch } = state;
  const isAlike = survey && [patternKey, rulesKey].every((keyOf) => keyOf(survey.doc) === keyOf(doc));
  return isAlike && survey.epoch === epoch ? survey : null;
}

export function freshSurvey() {
  const { survey } = state;
  return survey?.epoch === state.epoch && typedKey(survey.doc) === typedKey(state.doc) ? survey : null;
}

export const freshOutlook = () =>
  freshSurvey() && state.outlook?.key === problemKey() ? state.outlook : null;

export const hopelessAreas = () => freshOutlook()?.hopeless ?? freshSurvey()?.hopeless ?? [];

export const misspelledEntries = () => freshSurvey()?.misspelled ?? [];

/** Of the letters, the rules look only at which complete entries repeat another. */
const checkKey = remembered((/** @type {Doc} */ doc) => {
  const complete = layoutOf(doc).entries.filter((entry) => isComplete(doc, entry));
  const alike = Object.values(Object.groupBy(complete, (entry) => answerOf(doc, entry)));
  const repeats = alike.filter((group = []) => group.length > 1).flat();
  const undecided = [...doc.squares.keys()].filter((cell) => doc.squares[cell].text === UNDECIDED);
  const repeated = repeats.map((entry) => entry && [entry.span, answerOf(doc, entry)]);
  return JSON.stringify([patternKey(doc), doc.settings, undecided, repeated]);
});

export const freshCheck = () =>
  state.check && checkKey(state.check.doc) === checkKey(state.doc) ? state.check : null;

/**
 * Whether the pattern is plainly unfinished, so that a large area is hopeless only for that.
 * @param {Area} area
 */
export function lacksBlocks({ cells }) {
  const { entries } = layoutOf(state.doc);
  const letters = entries.reduce((sum, entry) => sum + entry.cells.length, 0);
  return letters / entries.length > LONGEST_MEAN && cells.length > state.doc.squares.length / 4;
}

/** How the lists judge a complete entry. @param {Entry} entry */
export function standingOf(entry) {
  const survey = lastSurvey();
  const answer = survey?.answers[entry.span];
  if (!answer || entry.cells.some((cell) => survey.doc.squares[cell].text !== state.doc.squares[cell].text))
    return null;
  const { score, banned } = answer;
  const fault = banned
    ? "banned"
    : score === null
      ? "unlisted"
      : score < state.doc.settings.good_score
        ? "weak"
        : "";
  return { ...answer, fault };
}

/** The open entry with the fewest words, or the one after the current in that order. */
export function tightestEntry() {
  const { doc } = state;
  const counts = lastSurvey()?.counts ?? {};
  const open = layoutOf(doc).entries.filter(
    (x) => x.span in counts && x.cells.some((cell) => !isLetter(doc.squares[cell].text)),
  );
  open.sort((a, b) => counts[a.span] - counts[b.span]);
  return open[0] === currentEntry() ? (open[1] ?? open[0]) : open[0];
}

/** By span and word. */
let verdicts = { key: "", known: /** @type {Map<string, Verdict | null>} */ (new Map()) };

/**
 * Null once time has run out, and undefined before.
 * @param {string} span
 * @param {string} word
 */
export const verdictOn = (span, word) =>
  verdicts.key === problemKey() ? verdicts.known.get(`${span} ${word}`) : undefined;

let verdictTimer = 0;

/** Verdicts and previews take turns in one process. */
export const nextTrial = latestOnly();

/** Other work waits a moment, so that the counts are drawn first. @param {AbortSignal} signal */
const isOvertaken = (signal) => new Promise((resolve) => setTimeout(() => resolve(signal.aborted), 100));

/** The cells whose typed letters a candidate for the current entry may replace. */
function replaceableCells() {
  const entry = currentEntry();
  return entry ? ownCells(state.doc, entry) : [];
}

export async function askVerdicts() {
  const signal = nextTrial();
  const survey = freshSurvey();
  const span = survey?.span;
  if (!span || span !== currentEntry()?.span || state.running || state.panel !== "words") return;
  if (verdicts.key !== problemKey()) verdicts = { key: problemKey(), known: new Map() };
  const { known } = verdicts;
  const isOpen = (/** @type {string} */ word) => {
    const found = known.get(`${span} ${word}`);
    return found === undefined || (found?.verdict === "completes" && found.weak === undefined);
  };
  const words = (survey.candidates?.words ?? []).map((candidate) => candidate.word).filter(isOpen);
  if (!words.length || (await isOvertaken(signal))) return;
  const answer = await job(
    "verdicts",
    { document: state.doc, entry: span, replaceable: replaceableCells(), words },
    {
      signal,
      each({ word, verdict, kills, weak }) {
        known.set(`${span} ${word}`, { verdict, kills, weak });
        verdictTimer ||= setTimeout(() => {
          verdictTimer = 0;
          update();
        }, 80);
      },
    },
  );
  for (const word of signal.aborted || answer.stopped || answer.error ? [] : words.filter(isOpen)) {
    const found = known.get(`${span} ${word}`);
    known.set(`${span} ${word}`, found ? { ...found, weak: null } : null);
  }
  update();
}

const nextOutlook = latestOnly();

async function askOutlook() {
  const signal = nextOutlook();
  const key = problemKey();
  const known = freshOutlook();
  if (state.running || (known?.done && known.light !== "unknown")) return;
  if (await isOvertaken(signal)) return;
  const hear = (/** @type {import("./server.js").Answer} */ { light, hopeless, done }) =>
    update({ outlook: { key, light, hopeless, done } });
  const answer = await job("outlook", state.doc, { signal, each: hear });
  if (signal.aborted) return;
  hear(answer.stopped || answer.error ? { light: "unknown", ...freshOutlook(), done: false } : answer);
}

const askSurvey = oneAtATime(async () => {
  const { doc, query, limit, epoch } = state;
  if (isCrissCross(doc)) return update({ survey: null, engineError: "" }); // No word list judges it.
  const span = currentEntry()?.span;
  const answer = await job("survey", {
    document: doc,
    entry: span,
    replaceable: replaceableCells(),
    query,
    limit,
  });
  if (answer.error) update({ survey: null, engineError: isUnreached(answer) ? "" : answer.error });
  else if (!answer.stopped)
    update({ survey: /** @type {Survey} */ ({ ...answer, doc, span, epoch }), engineError: "" });
});

const askCheck = oneAtATime(async () => {
  const { doc } = state;
  const answer = await ask("check", doc);
  if (!answer.error) update({ check: /** @type {Check} */ ({ ...answer, doc }) });
});

export function startAnalysis() {
  const span = () => currentEntry()?.span;
  const isRunning = () => Boolean(state.running);
  watch(
    () => [span()],
    () => update({ query: "", limit: 40 }),
  );
  watch(() => [lettersKey(state.doc), span(), state.query, state.limit, state.epoch], askSurvey);
  watch(() => [checkKey(state.doc), state.epoch], askCheck);
  // These wait for the survey, which is wanted first and needs the same cores.
  watch(() => [freshSurvey(), span(), isRunning(), state.panel], askVerdicts);
  watch(
    () => [freshSurvey() && lettersKey(state.doc), problemKey(), isRunning()],
    () => (freshSurvey() ? askOutlook() : nextOutlook()),
  );
}
