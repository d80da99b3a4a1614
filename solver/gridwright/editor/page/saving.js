// Saving each change, and what happens when the file cannot take one.

import { addressWith } from "./access.js";
import { LABELS, isSameContent, keepOthers, timeNow } from "./keeping.js";
import { ask, isUnreached, oneAtATime } from "./server.js";
import { discard, keep, release } from "./stash.js";
import { change, notify, state, update, watch } from "./state.js";

/** @import { Doc } from "./document.js" */
/** @import { Other } from "./keeping.js" */
/** @import { Answer } from "./server.js" */
/** @import { Found } from "./stash.js" */

/**
 * @typedef {import("./keeping.js").Version} Version
 *
 * @typedef {object} File
 * @property {string} name
 * @property {string} revision Of the file, when this page last read or saved it. An absent file's is empty.
 * @property {string} [origin] The hash of the file that the work was begun from.
 * @property {string | null} [backup] Why the file must be kept as a backup at the next save.
 * @property {number[]} [deleted] The `saved` of each version that the user has deleted.
 *
 * @typedef {File & { document: Doc, versions: Version[], notes?: string[] }} Work
 *
 * @typedef {object} Trouble
 * @property {"changed" | "unreached" | "refused"} kind
 * @property {string} [cause] Why the save was refused, or why the changed file cannot be read.
 * @property {number} [status] Of the server's answer.
 * @property {string} [revision] The one that a changed file had when it was last looked at.
 */

const STASH_MS = 400;
const SAVE_MS = 90; // The letter and the counts are drawn first.

/** What the file holds. */
let saved = { doc: /** @type {Doc | null} */ (null), versions: state.versions };
/** The saves that got no answer, and so may have arrived. @type {Work[]} */
let unanswered = [];
/** The stashes that this page took in, which stay until its own stash or the file holds them. @type {Found[]} */
let absorbed = [];
let changedAt = 0;
let stashTimer = 0;
let isStashed = true;
let queue = Promise.resolve();

export const isUnsaved = () =>
  state.screen === "edit" && (saved.doc !== state.doc || saved.versions !== state.versions);
/** Whether the browser's storage took the latest changes. */
export const isKeptInBrowser = () => isStashed;

/** @param {string} name */
export const pathOf = (name) => `${state.desk.folder}/${name}`;
/** @param {string} name */
export const addressOf = (name) => addressWith({ file: name });
/** @returns {Work} */
export const currentWork = () => ({ ...state.file, document: state.doc, versions: state.versions });

/** Runs a task when those before it are done, since each depends on the file's revision. @param {() => Promise<void>} task */
function inTurn(task) {
  const done = queue.then(task);
  queue = done.catch(() => {});
  return done;
}

/**
 * Starts saving the puzzle that has just been put in `state`.
 * @param {boolean} isSaved Or need not be saved until it is changed.
 * @param {Found[]} stashes Those that it has taken in.
 * @param {Work[]} [sent] Its saves that got no answer.
 */
export function saveFromHere(isSaved, stashes, sent = []) {
  saved = { doc: isSaved ? state.doc : null, versions: state.versions };
  [absorbed, unanswered] = [stashes, sent];
}

/** Goes on in a new file, and leaves the old one as it is. @param {string} name */
export const moveTo = (name) =>
  inTurn(async () => {
    const old = state.file.name;
    notify(`you are now in ${name}; ${old} stays as it is`);
    update({ file: { name, revision: "" }, trouble: null });
    saveFromHere(false, absorbed);
    history.replaceState(null, "", addressOf(name));
    stashNow();
    discard(pathOf(old));
    save();
  });

/**
 * Returns the file's revision if it holds exactly one of these saves. Repeating a save is harmless:
 * the server answers as it did before if the content is there, and refuses it if the file has changed.
 * @param {Work[]} sent
 * @returns {Promise<string | undefined>}
 */
export async function revisionAfter(sent) {
  for (const work of sent.toReversed()) {
    const { revision } = await ask("save", work);
    if (revision) return revision;
  }
  return undefined;
}

export const save = oneAtATime(() => inTurn(saveNow));

/** @returns {Promise<void>} */
async function saveNow() {
  if (!isUnsaved() || (state.trouble && state.trouble.kind !== "refused")) return;
  const [work, earlier] = [currentWork(), unanswered];
  unanswered = [...earlier, work];
  const answer = await ask("save", work);
  if (answer.status !== 0) unanswered = earlier;
  if (answer.status === 409) {
    const revision = await revisionAfter(earlier);
    if (!revision) return examineFile();
    unanswered = [];
    update({ file: { ...state.file, revision, backup: null } });
    return saveNow();
  }
  if (answer.error) {
    if (isUnreached(answer)) reportUnreached(answer);
    else update({ trouble: { kind: "refused", cause: answer.error } });
    return stashNow();
  }
  [saved, unanswered] = [{ doc: work.document, versions: work.versions }, []];
  if (!work.revision) history.replaceState(null, "", addressOf(work.name));
  update({ file: { ...state.file, revision: answer.revision, backup: null }, trouble: null });
  for (const warning of answer.warnings) notify(warning, { stays: true });
}

/** @param {Answer} answer */
export const reportUnreached = ({ status }) => update({ trouble: { kind: "unreached", status } });

function stashNow() {
  clearTimeout(stashTimer);
  const { screen, file, history, cursor } = state;
  if (screen !== "edit" || !(file.revision || isUnsaved())) return;
  const stash = { work: currentWork(), history, cursor, isUnsaved: isUnsaved(), time: changedAt, unanswered };
  const wasStashed = isStashed;
  isStashed = keep(pathOf(file.name), stash);
  if (isStashed || !isUnsaved()) release(absorbed.splice(0));
  if (isStashed !== wasStashed) update();
}

/** @param {string} name @param {Blob} [upload] */
export const readFile = (name, upload) => ask(`open?${new URLSearchParams({ name })}`, upload);

/**
 * Returns what the editor last saved under that name, if it is at none of the known revisions.
 * A file's revision stands for that save too, so it must be asked for before the file is saved over.
 * @param {string} name
 * @param {string[]} known
 * @returns {Promise<Answer & { sides: (Work & Other)[] }>}
 */
export async function lastSaved(name, known) {
  const answer = await ask(
    `last-saved?${new URLSearchParams([["name", name], ...known.map((x) => ["known", x])])}`,
  );
  const { work, time } = answer;
  return { ...answer, sides: work ? [{ ...work, label: LABELS.saved, time }] : [] };
}

/** Reads the other side of a conflict. Returns nothing if the server does not answer. */
async function otherSide() {
  const { name } = state.file;
  const answer = await readFile(name);
  const theirs = answer.name === name ? /** @type {Work} */ (answer) : null;
  const status = theirs ? answer : await ask(`status?${new URLSearchParams({ name })}`);
  const revision = /** @type {string} */ (status.revision ?? "");
  const last = await lastSaved(name, [revision, state.file.revision]);
  const failure = last.error ? last : [answer, status].find(isUnreached);
  if (failure) return reportUnreached(failure);
  return {
    theirs,
    revision,
    earlier: last.sides,
    cause: theirs ? undefined : (answer.error ?? answer.notes[0]),
  };
}

/** Asks the user to choose a side, unless the changed file has the very document that this tab has. */
async function examineFile() {
  const found = await otherSide();
  if (!found) return;
  const { theirs, revision, cause } = found;
  if (revision === state.file.revision) return update({ trouble: null });
  if (theirs && isSameContent(theirs.document, state.doc)) return settle(found, "theirs");
  saved = { ...saved, doc: null };
  update({ trouble: { kind: "changed", revision, cause } });
  stashNow();
}

/** Looks at the file again, because the poll has seen it at another revision. */
export const noticeChange = () => inTurn(examineFile);

/** The side that is not chosen stays, as a named version. @param {"mine" | "theirs"} choice */
export const settleConflict = (choice) =>
  inTurn(async () => {
    const found = state.trouble?.kind === "changed" && (await otherSide());
    if (!found) return;
    if (choice === "theirs" && found.cause) notify(found.cause, { isError: true });
    else settle(found, choice);
  });

/**
 * @param {{ theirs: Work | null, revision: string, earlier: Other[] }} found
 * @param {"mine" | "theirs"} choice
 */
function settle({ theirs, revision, earlier }, choice) {
  const mine = { ...currentWork(), label: LABELS.tab, time: changedAt };
  const inFile = theirs ? [{ ...theirs, label: LABELS.file, time: timeNow() }] : [];
  const taken = choice === "theirs" && theirs;
  const { versions, deleted, kept, isUnchanged } = taken
    ? keepOthers(taken, [mine, ...earlier])
    : keepOthers(mine, [...inFile, ...earlier]);
  if (taken && !isSameContent(taken.document, state.doc)) change("take the file's changes", taken.document);
  const backup = theirs ? theirs.backup : "had been changed by another program";
  const origin = mine.origin || theirs?.origin;
  update({ file: { ...state.file, revision, origin, backup, deleted }, versions, trouble: null });
  saveFromHere(Boolean(taken && isUnchanged && isSameContent(taken.document, state.doc)), absorbed);
  tellOfKept(kept);
  save();
}

/** @param {Version[]} kept */
export function tellOfKept(kept) {
  const names = [...new Set(kept.map((version) => `“${version.name}”`))].join(" and ");
  if (names) notify(`what was replaced is kept among the versions, as ${names}`, { stays: true });
}

export function startSaving() {
  watch(
    () => [state.doc],
    () => (changedAt = timeNow()),
  );
  watch(
    () => [state.doc, state.versions],
    () => setTimeout(save, SAVE_MS),
  );
  watch(
    () => [state.doc, state.versions, state.file],
    () => {
      clearTimeout(stashTimer);
      stashTimer = setTimeout(stashNow, state.trouble ? 0 : STASH_MS);
    },
  );
  addEventListener("pagehide", stashNow);
  addEventListener("beforeunload", (event) => {
    stashNow();
    const isWaiting = state.trouble && state.trouble.kind !== "changed";
    if (isUnsaved() && (isWaiting || !isStashed)) event.preventDefault();
  });
}
