// What the browser keeps of a puzzle: its history, and any changes that did not reach the file.
//
// Each page has a key of its own in localStorage, so that no tab writes over another's work. A copy in
// sessionStorage tells a tab, after a reload, which stash was its own.

import { keysIn, readFrom, removeFrom, writeTo } from "./storage.js";

/** @import { History } from "./history.js" */
/** @import { Work } from "./saving.js" */
/** @import { Area } from "./storage.js" */

/**
 * @typedef {object} Stash
 * @property {Work} work
 * @property {History} history
 * @property {number} cursor
 * @property {boolean} isUnsaved
 * @property {number} [time] When its document last changed. Version 1 lacks this field and the next.
 * @property {Work[]} [unanswered] The saves that may or may not have reached the file.
 *
 * @typedef {Stash & { area: Area, key: string }} Found
 */

const PREFIX = "gridwright-editor ";
const VERSION = 2;
const PAGE = crypto.randomUUID().slice(0, 8);

/** @param {Area} area @param {string} prefix @returns {Found[]} */
const stashesIn = (area, prefix) =>
  keysIn(area, prefix).flatMap((key) => {
    const stash = readFrom(area, key);
    return stash?.work && stash.version <= VERSION ? [{ ...stash, area, key }] : [];
  });

/** @param {Found} found */
const pathIn = ({ key }) => key.slice(PREFIX.length).replace(/\n\w+$/, "");

/** Returns all the stashes of a file: this tab's own, and then the latest first. @param {string} path */
export const stashesOf = (path) =>
  [
    ...stashesIn("sessionStorage", PREFIX + path),
    ...stashesIn("localStorage", PREFIX + path).sort((a, b) => (b.time ?? 0) - (a.time ?? 0)),
  ].filter((found) => pathIn(found) === path);

/** Returns the names of a folder's files that have unsaved changes. @param {string} folder Ends in a slash. */
export const unsavedIn = (folder) =>
  stashesIn("localStorage", PREFIX + folder)
    .filter((found) => found.isUnsaved && pathIn(found) === folder + found.work.name)
    .map((found) => found.work.name);

/**
 * Stores this page's stash, and returns whether it will outlive the tab.
 * @param {string} path
 * @param {Stash} stash
 */
export function keep(path, stash) {
  keepIn("sessionStorage", PREFIX + path, stash);
  return keepIn("localStorage", `${PREFIX}${path}\n${PAGE}`, stash);
}

/**
 * When room runs out, other stashes go if they are saved, and then this one's oldest steps.
 * @param {Area} area
 * @param {string} key
 * @param {Stash} stash
 * @returns {boolean}
 */
function keepIn(area, key, stash) {
  if (writeTo(area, key, { ...stash, version: VERSION })) return true;
  const { done, undone } = stash.history;
  const spare = stashesIn(area, PREFIX).find((found) => found.key !== key && !found.isUnsaved);
  if (spare) {
    removeFrom(area, spare.key);
    return keepIn(area, key, stash);
  }
  if (done.length || undone.length)
    return keepIn(area, key, {
      ...stash,
      history: { done: done.slice(Math.ceil(done.length / 2)), undone: [] },
    });
  if (!stash.isUnsaved) removeFrom(area, key); // An earlier one would pass for unsaved work.
  return false;
}

/** Removes stashes whose content is safe elsewhere, unless their tab has renewed them. @param {Found[]} stashes */
export function release(stashes) {
  for (const { area, key, ...stash } of stashes) {
    if (JSON.stringify(readFrom(area, key)) === JSON.stringify(stash)) removeFrom(area, key);
  }
}

/** Removes this page's stash, once its work has gone into another file. @param {string} path */
export function discard(path) {
  removeFrom("sessionStorage", PREFIX + path);
  removeFrom("localStorage", `${PREFIX}${path}\n${PAGE}`);
}

/** What is written on the start screen lasts as long as the tab. @param {object} fields */
export const keepDraft = (fields) => writeTo("sessionStorage", PREFIX, { ...fields, version: 1 });

export const keptDraft = () => readFrom("sessionStorage", PREFIX);
