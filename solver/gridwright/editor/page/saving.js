// Opening a puzzle, saving each change, and what happens when the file cannot take one.

import { addressWith } from "./access.js";
import { layoutOf } from "./document.js";
import { differences, isEqual } from "./history.js";
import { ask, isUnreached, oneAtATime } from "./server.js";
import { discard, keep, stashed, takeUp, unsavedIn } from "./stash.js";
import { change, notify, state, update, watch } from "./state.js";

/** @import { Doc } from "./document.js" */

/**
 * @typedef {{ name: string, saved: number, document: Doc }} Version
 * @typedef {{ name: string, revision: string, origin?: string, backup?: string | null }} File
 * @typedef {File & { document: Doc, versions: Version[], notes?: string[] }} Work
 * @typedef {{ kind: "changed" | "unreached" | "refused", cause?: string }} Trouble
 */

const POLL_MS = 1000;
const STASH_MS = 400;
const SAVE_MS = 90; // The letter and the counts are drawn first.

/** What the file holds. */
let saved = { doc: /** @type {Doc | null} */ (null), versions: state.versions };
let saves = 0;
let isSaving = false;
let stashTimer = 0;
let isHoldingStash = false; // It has something that the file lacks until the next save.

export const isUnsaved = () =>
  state.screen === "edit" && (saved.doc !== state.doc || saved.versions !== state.versions);
export const unsavedNames = () => unsavedIn(pathOf(""));

/** @param {string} name */
const pathOf = (name) => `${state.desk.folder}/${name}`;
/** @param {string} name */
const opening = (name) => `open?${new URLSearchParams({ name })}`;
/** @param {string} name */
export const addressOf = (name) => addressWith({ file: name });
/** @returns {Work} */
const currentWork = () => ({ ...state.file, document: state.doc, versions: state.versions });

/** Whether it opened. @param {string} name */
export async function openFile(name) {
  const answer = await ask(opening(name));
  const stash = stashed(pathOf(answer.name ?? name));
  const work = answer.error ? null : /** @type {Work} */ (answer);
  const isLanded = work && stash && isSame(work, stash.work); // The last save arrived, though its answer did not.
  if (stash?.isUnsaved) takeUp(pathOf(stash.work.name));
  if (stash && (!work || (stash.isUnsaved && !isLanded))) {
    begin(stash.work, false);
    notify(`${answer.error ? `${answer.error}; ` : ""}this is the puzzle as this browser last had it`);
  } else if (!work) {
    notify(answer.error ?? "", { isError: true });
    return false;
  } else if (stash && (stash.isUnsaved || (work.revision && stash.work.revision === work.revision))) {
    begin({ ...work, document: stash.work.document }, true);
  } else {
    begin(work, true);
    if (stash && work.revision && work.backup && !isLanded) keepReplaced(stash.work);
    return true;
  }
  update({ history: stash.history, cursor: stash.cursor });
  return true;
}

/** Another program has saved over it, and may have dropped what it does not know. @param {Work} replaced */
function keepReplaced({ name, document, versions }) {
  const last = { name: "Before another program changed it", saved: Date.now() / 1000, document };
  update({ versions: merged(state.versions, [...versions, last]) });
  saved.versions = state.versions; // Opening a file does not rewrite it.
  isHoldingStash = true;
  notify(`${name} was changed by another program; what you had is among the versions`, { stays: true });
}

/** @param {Version[]} first @param {Version[]} others */
const merged = (first, others) => [
  ...first,
  ...others.filter((version) => !first.some((x) => x.saved === version.saved)),
];

/** @param {Work} one @param {Work} other */
const isSame = (one, other) =>
  hasSameContent(one.document, other.document) && one.versions.length === other.versions.length;

/**
 * Clues get new keys when a file is read.
 * @param {Doc} one
 * @param {Doc} other
 */
const hasSameContent = (one, other) =>
  isEqual({ ...one, clues: null }, { ...other, clues: null }) && !differences(one, other).length;

/** @param {globalThis.File} upload */
export async function openUpload(upload) {
  const answer = await ask(opening(upload.name), upload);
  if (answer.error) notify(answer.error, { isError: true });
  else begin(/** @type {Work} */ (answer), Boolean(answer.revision));
}

/**
 * One that neither a file nor unsaved work has, or nothing.
 * @param {string} wish
 * @returns {Promise<string | undefined>}
 */
async function freeName(wish) {
  const { name, error } = await ask(`name?${new URLSearchParams({ wish: wish.replace(/\.ipuz$/i, "") })}`);
  if (error) notify(error, { isError: true });
  return unsavedNames().includes(name) ? freeName(`new ${name}`) : name;
}

/** @param {Doc} document @param {string} wish For the file's name. @param {Version[]} versions */
export async function create(document, wish, versions = []) {
  const name = await freeName(wish || document.texts.title || "");
  if (name && state.screen !== "edit") begin({ name, revision: "", document, versions }, false);
}

/** The work goes on in a new file, and the old one stays as it is. @param {string} wish */
export async function saveAs(wish) {
  const name = await freeName(wish);
  if (!name) return;
  saved = { doc: null, versions: state.versions };
  notify(`you are now in ${name}; ${state.file.name} stays as it is`);
  const old = state.file.name;
  update({ file: { name, revision: "" }, trouble: null });
  stashNow();
  discard(pathOf(old));
  save();
}

/** @param {Work} work @param {boolean} isSaved Or need not be, until it is changed. */
function begin({ document, versions, notes = [], name, revision, origin, backup }, isSaved) {
  saved = { doc: isSaved ? document : null, versions };
  const cursor = Math.max(
    document.squares.findIndex((square) => square.text !== "#"),
    0,
  );
  const direction = layoutOf(document).through.h[cursor] || !layoutOf(document).through.v[cursor] ? "h" : "v";
  update({
    screen: "edit",
    direction,
    doc: document,
    versions,
    file: { name, revision, origin, backup },
    cursor,
    notices: [],
    notes,
  });
  for (const note of notes) notify(note, { stays: true });
  if (revision || !isSaved) history.replaceState(null, "", addressOf(name));
}

const save = oneAtATime(async () => {
  if (!isUnsaved() || state.trouble?.kind === "changed") return;
  const { doc, versions, file } = state;
  isSaving = true;
  const answer = await ask("save", currentWork());
  [isSaving, saves] = [false, saves + 1];
  if (file.name !== state.file.name) return;
  if (answer.error) {
    const kind = answer.status === 409 ? "changed" : isUnreached(answer) ? "unreached" : "refused";
    update({ trouble: { kind, cause: answer.error } });
    return stashNow();
  }
  [saved, isHoldingStash] = [{ doc, versions }, false];
  if (!file.revision) history.replaceState(null, "", addressOf(file.name));
  update({ file: { ...file, revision: answer.revision, backup: null }, trouble: null });
  for (const warning of answer.warnings) notify(warning, { stays: true });
});

function stashNow() {
  clearTimeout(stashTimer);
  if (state.screen !== "edit" || (isHoldingStash && !isUnsaved())) return;
  const { file, history, cursor } = state;
  keep(pathOf(file.name), { version: 1, work: currentWork(), history, cursor, isUnsaved: isUnsaved() });
}

/** The side that is not chosen stays, as a named version. @param {"mine" | "theirs"} choice */
export async function settleConflict(choice) {
  const { name } = state.file;
  const answer = await ask(opening(name));
  if (isUnreached(answer)) return notify(answer.error ?? "", { isError: true });
  const theirs = answer.error || answer.name !== name ? null : /** @type {Work} */ (answer);
  if (!theirs && choice === "theirs") return notify(answer.error ?? answer.notes[0], { isError: true });
  const revision = theirs?.revision ?? (await ask(`status?${new URLSearchParams({ name })}`)).revision ?? "";
  const versions = merged(theirs?.versions ?? [], state.versions);
  const isDifferent = theirs && !hasSameContent(theirs.document, state.doc);
  // Another tab has gone on from what this one saved. Another program may have dropped things.
  const isBehind = choice === "theirs" && !isUnsaved() && !theirs?.backup;
  if (isDifferent && !isBehind) {
    const [label, document] =
      choice === "mine"
        ? ["The file, as changed elsewhere", theirs.document]
        : ["This tab, before taking the file", state.doc];
    versions.push({ name: label, saved: Date.now() / 1000, document });
    notify(`the other side is kept among the versions, as “${label}”`);
  }
  if (theirs && choice === "theirs") change("take the file's changes", theirs.document);
  const backup = theirs ? theirs.backup : "had been changed by another program";
  update({
    file: { ...state.file, revision, backup },
    versions: isBehind && theirs ? theirs.versions : versions,
    trouble: null,
  });
  saved = { doc: isBehind ? state.doc : null, versions: state.versions };
  saves++;
  save();
}

/** The lists that the last poll asked about, and their stamp. */
let stamped = { lists: /** @type {string[] | null} */ (null), stamp: "" };

/** Raises the epoch when a list has changed on disk. @param {string[]} lists @param {string} stamp */
function noteListsStamp(lists, stamp) {
  if (isEqual(lists, stamped.lists) && stamp !== stamped.stamp) update({ epoch: state.epoch + 1 });
  stamped = { lists, stamp };
}

/** Asks whether the server is there, its engine is ready, and the file and the lists are unchanged. */
export const poll = oneAtATime(async () => {
  const [before, { name }, { lists = [] }] = [saves, state.file, state.doc.settings];
  const answer = await ask(
    `status?${new URLSearchParams([["name", name], ...lists.map((x) => ["list", x])])}`,
  );
  const wasUnreached = state.trouble?.kind === "unreached";
  if (answer.error) {
    if (state.trouble?.kind !== "changed") update({ trouble: { kind: "unreached", cause: answer.error } });
  } else {
    if (wasUnreached) update({ trouble: null, epoch: state.epoch + 1 });
    if (answer.engine !== state.engine) update({ engine: answer.engine });
    const desk = { ...state.desk, lists: answer.lists, puzzles: answer.puzzles };
    if (!isEqual(desk, state.desk)) update({ desk });
    noteListsStamp(lists, answer.lists_stamp);
    const isSettled =
      name && name === state.file.name && before === saves && !isSaving && answer.revision !== null;
    const isChanged = answer.revision !== state.file.revision;
    if (isSettled && isChanged && !isUnsaved()) update({ trouble: { kind: "changed" } }); // Or else the save finds out.
    if (isSettled && !isChanged && state.trouble?.kind === "changed") update({ trouble: null });
    save();
  }
});

async function keepPolling() {
  await poll();
  setTimeout(keepPolling, state.engine === "ready" ? POLL_MS : POLL_MS / 4);
}

export function startSaving() {
  watch(() => [state.doc.settings.lists], poll); // A change to a list counts from when it is first used.
  watch(
    () => [state.doc, state.versions],
    () => setTimeout(save, SAVE_MS),
  );
  watch(
    () => [state.doc, state.versions, state.file],
    () => {
      clearTimeout(stashTimer);
      stashTimer = setTimeout(stashNow, STASH_MS);
    },
  );
  addEventListener("pagehide", stashNow);
  addEventListener("beforeunload", (event) => {
    if (isUnsaved() && state.trouble) event.preventDefault();
  });
  watch(() => [JSON.stringify(state.doc.settings.lists)], poll);
  keepPolling();
}
