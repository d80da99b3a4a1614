// What the browser keeps of a puzzle: its history, and any changes that did not reach the file.

/** @import { History } from "./history.js" */
/** @import { Work } from "./saving.js" */

/** @typedef {{ version: 1, work: Work, history: History, isUnsaved: boolean, cursor: number }} Stash */

const PREFIX = "gridwright-editor ";

/** @param {() => Storage} storage @param {string} key @returns {Stash | null} */
function read(storage, key) {
  try {
    const stash = JSON.parse(storage().getItem(key) ?? "null");
    return stash?.version === 1 ? stash : null;
  } catch {
    return null; // A browser may refuse storage altogether.
  }
}

/**
 * This tab's own comes first, since another tab may have stashed the same file since.
 * @param {string} path
 */
export function stashed(path) {
  const [own, shared] = [read(() => sessionStorage, PREFIX + path), read(() => localStorage, PREFIX + path)];
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return own && (own.isUnsaved || visit?.type === "reload") ? own : shared;
}

/** Those of a folder that hold unsaved changes. @param {string} folder With a slash at its end. */
export function unsavedIn(folder) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + folder));
    const found = keys.map((key) => [key, read(() => localStorage, key)]);
    return found.flatMap(([key, x]) =>
      x instanceof Object && x.isUnsaved && key === PREFIX + folder + x.work.name ? [x.work.name] : [],
    );
  } catch {
    return [];
  }
}

/**
 * Whether it could be kept. When room runs out, the oldest steps go, after other puzzles' histories.
 * @param {string} path
 * @param {Stash} stash
 * @returns {boolean}
 */
export function keep(path, stash) {
  const key = PREFIX + path;
  const { done } = stash.history;
  try {
    const text = JSON.stringify(stash);
    sessionStorage.setItem(key, text);
    if (stash.isUnsaved || !isAnotherTabs(key)) localStorage.setItem(key, text);
    if (stash.isUnsaved) ownKeys.add(key);
    else ownKeys.delete(key);
    return true;
  } catch (error) {
    if (!(error instanceof DOMException && error.name === "QuotaExceededError")) return false;
    const spare = [sessionStorage, localStorage].some((storage) => {
      const other = Object.keys(storage).find(
        (x) => x !== key && x.startsWith(PREFIX) && read(() => storage, x)?.isUnsaved === false,
      );
      if (other) storage.removeItem(other);
      return other;
    });
    const history = spare ? stash.history : { done: done.slice(Math.ceil(done.length / 2)), undone: [] };
    return Boolean(spare || done.length) && keep(path, { ...stash, history });
  }
}

/** Its unsaved changes have gone into another file. @param {string} path */
export function discard(path) {
  const key = PREFIX + path;
  if (read(() => sessionStorage, key)) sessionStorage.removeItem(key);
  if (ownKeys.delete(key)) localStorage.removeItem(key);
}

/** Those under which this page has put, or taken up, unsaved changes. */
const ownKeys = new Set();

/** @param {string} key */
const isAnotherTabs = (key) => !ownKeys.has(key) && read(() => localStorage, key)?.isUnsaved;

/** This page now answers for the unsaved changes there. @param {string} path */
export const takeUp = (path) => ownKeys.add(PREFIX + path);

/** What is written on the start screen lasts as long as the tab. @param {object} fields */
export function keepDraft(fields) {
  try {
    sessionStorage.setItem(PREFIX, JSON.stringify({ ...fields, version: 1 }));
  } catch {
    // It is still in the form.
  }
}

export const keptDraft = () => read(() => sessionStorage, PREFIX);
