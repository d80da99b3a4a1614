// Opening a puzzle or making a new one, with all that the browser and the server remember of it.

import { layoutOf } from "./document.js";
import { LABELS, keepOthers, timeNow } from "./keeping.js";
import {
  addressOf,
  lastSaved,
  moveTo,
  pathOf,
  readFile,
  revisionAfter,
  saveFromHere,
  tellOfKept,
} from "./saving.js";
import { ask, isUnreached } from "./server.js";
import { stashesOf, unsavedIn } from "./stash.js";
import { notify, sentence, state, update } from "./state.js";

/** @import { Doc } from "./document.js" */
/** @import { Other, Version } from "./keeping.js" */
/** @import { Work } from "./saving.js" */
/** @import { Found } from "./stash.js" */

/** @typedef {Work & Other & { stash?: Found }} Remembered A state of the puzzle other than the file's. */

export const unsavedNames = () => unsavedIn(pathOf(""));

/** Returns whether it opened. @param {string} name */
export async function openFile(name) {
  const answer = await readFile(name);
  if (answer.error) return recover(name, answer);
  const work = /** @type {Work} */ (answer);
  return open(work, true, work.name === name ? [] : [name]);
}

/** @param {globalThis.File} upload */
export async function openUpload(upload) {
  const answer = await readFile(upload.name, upload);
  if (answer.error) notify(answer.error, { isError: true });
  else await open(/** @type {Work} */ (answer), Boolean(answer.revision));
}

/** @param {Doc} document @param {string} wish For the file's name. @param {Version[]} versions */
export async function create(document, wish, versions = []) {
  const name = await freeName(wish || document.texts.title || "");
  if (name) await open({ name, revision: "", document, versions }, false);
}

/** The work goes on in a new file, and the old one stays as it is. @param {string} wish */
export async function saveAs(wish) {
  const name = await freeName(wish);
  if (name) await moveTo(name);
}

/**
 * Returns a name that neither a file nor unsaved work has, or nothing.
 * @param {string} wish
 * @returns {Promise<string | undefined>}
 */
async function freeName(wish) {
  const { name, error } = await ask(`name?${new URLSearchParams({ wish: wish.replace(/\.ipuz$/i, "") })}`);
  if (error) notify(error, { isError: true });
  return unsavedNames().includes(name) ? freeName(`new ${name}`) : name;
}

/**
 * Gathers the stashes of a file, unsaved ones first, and what the server last saved in it. A saved
 * state is left out if one before it has the same revision, and so began from that very content.
 * @param {string} name
 * @param {string} revision The file's.
 */
async function rememberedOf(name, revision) {
  const stashes = stashesOf(pathOf(name));
  /** @type {Remembered[]} */
  const sides = [];
  for (const stash of stashes.toSorted((a, b) => Number(b.isUnsaved) - Number(a.isUnsaved))) {
    const { work, isUnsaved, time = timeNow(), unanswered = [] } = stash;
    const arrived = revision && work.revision !== revision && (await revisionAfter(unanswered));
    const side = { ...work, revision: arrived || work.revision, time, stash };
    if (isUnsaved || !sides.some((x) => x.revision === side.revision))
      sides.push({ ...side, label: isUnsaved ? LABELS.unsaved : LABELS.saved });
  }
  const last = await lastSaved(name, [revision, ...sides.map((side) => side.revision)]);
  sides.push(...last.sides);
  return { stashes, sides, error: last.error };
}

/**
 * Opens a file's work, or else a stash of the file's present revision. All other states become versions.
 * @param {Work} work
 * @param {boolean} isSaved Or need not be saved until it is changed.
 * @param {string[]} left The names of files that this one is a copy of.
 */
async function open(work, isSaved, left = []) {
  const own = await rememberedOf(work.name, work.revision);
  const elsewhere = await Promise.all(left.map((name) => rememberedOf(name, "")));
  const error = [own, ...elsewhere].find((found) => found.error)?.error;
  if (error) notify(error, { isError: true });
  if (error || state.screen === "edit") return false;
  // A new file may have the name of another puzzle, which was saved and then moved or deleted.
  const isThisPuzzle = (/** @type {Remembered} */ side) =>
    Boolean(work.revision || (work.origin && side.origin === work.origin));
  const sides = own.sides.filter((side) => isThisPuzzle(side) || side.stash?.isUnsaved);
  const current = sides.find((side) => side.revision === work.revision && isThisPuzzle(side));
  const others = [...sides.filter((side) => side !== current), ...elsewhere.flatMap((found) => found.sides)];
  const chosen = current ? { ...current, backup: work.backup, notes: work.notes } : work;
  begin(
    chosen,
    isSaved && !current?.stash?.isUnsaved,
    others,
    [own, ...elsewhere].flatMap((x) => x.stashes),
  );
  return true;
}

/**
 * Opens what is remembered of a file that cannot be read, and returns whether there was anything.
 * @param {string} name
 * @param {import("./server.js").Answer} failure
 */
async function recover(name, failure) {
  const { stashes, sides } = await rememberedOf(name, "");
  const [chosen, ...others] = sides.toSorted((a, b) => Number(isThisTabs(b)) - Number(isThisTabs(a)));
  if (!chosen) {
    notify(failure.error ?? "", { isError: true });
    return false;
  }
  begin(chosen, isUnreached(failure) && chosen.stash?.isUnsaved === false, others, stashes);
  notify(`${sentence(failure.error ?? "")} This is the puzzle as the editor last had it`);
  return true;
}

/** @param {Remembered} side */
const isThisTabs = (side) => side.stash?.area === "sessionStorage";

/**
 * @param {Work & { stash?: Found }} work
 * @param {boolean} isSaved
 * @param {Remembered[]} others The states that it replaces.
 * @param {Found[]} stashes
 */
function begin(work, isSaved, others, stashes) {
  const { document, notes = [], name, revision, backup, stash } = work;
  const { versions, deleted, kept, isUnchanged } = keepOthers(work, others);
  const origin = work.origin || others.find((side) => side.origin)?.origin;
  const firstWhite = document.squares.findIndex((square) => square.text !== "#");
  const cursor = stash?.cursor ?? Math.max(firstWhite, 0);
  const { through } = layoutOf(document);
  if (state.screen === "start") history.pushState(null, "", addressOf(name));
  else if (revision) history.replaceState(null, "", addressOf(name));
  update({
    screen: "edit",
    direction: through.h[cursor] || !through.v[cursor] ? "h" : "v",
    doc: document,
    versions,
    file: { name, revision, origin, backup, deleted },
    cursor,
    notices: [],
    notes,
    ...(stash && { history: stash.history }),
  });
  saveFromHere(isSaved && isUnchanged, stashes, stash?.unanswered);
  for (const note of notes) notify(note, { stays: true });
  tellOfKept(kept);
}
