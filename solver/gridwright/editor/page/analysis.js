// What follows each change: rule faults, counts and candidates, verdicts, and the light.

import { isCrissCross, isLetter, layoutOf, lettersKey, patternKey, typedKey } from "./document.js";
import { ask, isUnreached, job, latestOnly, oneAtATime } from "./server.js";
import { currentEntry, state, update, watch } from "./state.js";

/** @import { Doc, Entry } from "./document.js" */

/**
 * @typedef {{ word: string, spelling: string, score: number | null, kind: string }} Described
 * @typedef {Described & { alive: boolean, shares: string | null }} Candidate
 * @typedef {{ verdict: "completes" | "dead end", kills: string | null }} Verdict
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
 * @property {Record<string, Described & { banned: boolean }>} answers
 * @property {{ words: Candidate[], more: number, places: [cell: number, place: number][] } | null} candidates
 * @property {string[]} warnings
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

/** The last, which may be a keystroke behind, unless the blocks have moved since. */
export const lastSurvey = () =>
  state.survey && patternKey(state.survey.doc) === patternKey(state.doc) ? state.survey : null;

export function freshSurvey() {
  const { survey } = state;
  return survey?.epoch === state.epoch && typedKey(survey.doc) === typedKey(state.doc) ? survey : null;
}

export const freshOutlook = () => (state.outlook?.key === problemKey() ? state.outlook : null);

export const hopelessAreas = () => freshOutlook()?.hopeless ?? lastSurvey()?.hopeless ?? [];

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

export async function askVerdicts() {
  const signal = nextTrial();
  const survey = freshSurvey();
  const span = survey?.span;
  if (!span || span !== currentEntry()?.span || state.running || state.panel !== "words") return;
  if (verdicts.key !== problemKey()) verdicts = { key: problemKey(), known: new Map() };
  const { known } = verdicts;
  const isOpen = (/** @type {string} */ word) => !known.has(`${span} ${word}`);
  const words = (survey.candidates?.words ?? []).map((candidate) => candidate.word).filter(isOpen);
  if (!words.length || (await isOvertaken(signal))) return;
  const answer = await job(
    "verdicts",
    { document: state.doc, entry: span, words },
    {
      signal,
      each({ word, verdict, kills }) {
        known.set(`${span} ${word}`, { verdict, kills });
        verdictTimer ||= setTimeout(() => {
          verdictTimer = 0;
          update();
        }, 80);
      },
    },
  );
  if (!signal.aborted)
    for (const word of answer.stopped ? [] : words.filter(isOpen)) known.set(`${span} ${word}`, null);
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
  const answer = await job("survey", { document: doc, entry: span, query, limit });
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
  const nextCheck = latestOnly();
  watch(() => [patternKey(state.doc), state.doc.settings, state.epoch], askCheck);
  watch(
    () => [lettersKey(state.doc)],
    async () => (await isOvertaken(nextCheck())) || askCheck(),
  );
  // These wait for the survey, which is wanted first and needs the same cores.
  watch(() => [freshSurvey(), span(), isRunning(), state.panel], askVerdicts);
  watch(
    () => [freshSurvey() && lettersKey(state.doc), problemKey(), isRunning()],
    () => (freshSurvey() ? askOutlook() : nextOutlook()),
  );
}
