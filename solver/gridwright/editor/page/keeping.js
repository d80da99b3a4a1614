// Whatever is replaced is kept. A reload, a conflict, an upload and a restored version all put one
// state of a puzzle in the place of others, and all of them call `keepOthers` to do so.

import { reseated } from "./clues.js";
import { answerOf, layoutOf, remembered } from "./document.js";
import { isEqual } from "./history.js";

/** @import { Clue } from "./clues.js" */
/** @import { Doc } from "./document.js" */

/**
 * @typedef {object} Version
 * @property {string} name
 * @property {number} saved In seconds since 1970. It also tells the version from all others.
 * @property {Doc} document
 *
 * @typedef {object} Side One state of a puzzle, as a file, a tab or the browser has it.
 * @property {Doc} document
 * @property {Version[]} versions
 * @property {number[]} [deleted] The `saved` of each version that the user has deleted.
 *
 * @typedef {Side & { label: string, time: number }} Other Its document is kept under that label and time.
 */

/** The names of the versions that keep a side. */
export const LABELS = {
  file: "The file, as changed elsewhere",
  tab: "This tab, before taking the file",
  saved: "Before it was changed elsewhere",
  unsaved: "Changes that had not reached the file",
  restoring: "Before restoring a version",
};

export const timeNow = () => Date.now() / 1000;

/**
 * Returns the versions that go with the chosen side: its own, those of the other sides, and each
 * other side's document. Only a version that the user deleted, or a second copy, is left out.
 * `kept` has the versions that were made from documents.
 * @param {Side} chosen
 * @param {Other[]} others
 */
export function keepOthers(chosen, others) {
  const deleted = [...new Set([chosen, ...others].flatMap((side) => side.deleted ?? []))];
  const versions = chosen.versions.filter((version) => !deleted.includes(version.saved));
  /** @param {Version} version */
  const add = (version) => {
    const isNamedByUser = !Object.values(LABELS).includes(version.name);
    const isCopy = versions.some(
      (x) => (x.name === version.name || !isNamedByUser) && isSameContent(x.document, version.document),
    );
    if (isCopy || deleted.includes(version.saved)) return [];
    let { saved } = version;
    while (deleted.includes(saved) || versions.some((x) => x.saved === saved)) saved += 0.001;
    versions.push({ ...version, saved });
    return [version];
  };
  others.flatMap((side) => side.versions).forEach(add);
  const kept = others
    .filter((side) => !isSameContent(side.document, chosen.document))
    .flatMap(({ label, time, document }) => add({ name: label, saved: time, document }));
  const isUnchanged = isEqual(versions, chosen.versions) && isEqual(deleted, chosen.deleted ?? []);
  return {
    versions: isUnchanged ? chosen.versions : versions.sort((a, b) => a.saved - b.saved),
    deleted,
    kept,
    isUnchanged,
  };
}

/**
 * Returns the value with its keys in order, and without the empty fields that a file leaves out.
 * @param {unknown} value
 * @returns {unknown}
 */
function canonical(value) {
  if (Array.isArray(value)) return value.map(canonical);
  if (!(value instanceof Object)) return value;
  const fields = Object.entries(value).map(([key, field]) => [key, canonical(field)]);
  const isEmpty = (/** @type {unknown} */ x) => (Array.isArray(x) ? !x.length : !x && x !== 0);
  return fields.filter(([, field]) => !isEmpty(field)).sort(([a], [b]) => (`${a}` < `${b}` ? -1 : 1));
}

/** @param {unknown} value */
const asText = (value) => JSON.stringify(canonical(value));

/** A clue gets a new key when a file is read, so the keys are left out. */
const contentOf = remembered((/** @type {Doc} */ doc) =>
  asText({ ...doc, clues: Object.values(doc.clues).map(asText).sort() }),
);

/** Whether two documents are alike in every field. @param {Doc} one @param {Doc} other */
export const isSameContent = (one, other) => contentOf(one) === contentOf(other);

/**
 * Returns a version's document with the texts and clues that have been written since.
 * A clue stays if the version has its answer, and is set aside otherwise.
 * @param {Doc} present
 * @param {Doc} version
 * @returns {Doc}
 */
export function withLaterWriting(present, version) {
  const wording = (/** @type {Clue} */ clue) =>
    asText({ ...clue, span: "", shelved: false, renumbered: false });
  const own = Object.values(version.clues);
  const isLater = (/** @type {Clue} */ clue) =>
    clue.text && !own.some((x) => wording(x) === wording(clue) && (clue.shelved || !x.shelved));
  const isUndisturbed = (/** @type {Clue} */ { span, shelved }) => {
    const [before, after] = [present, version].map((doc) => {
      const entry = layoutOf(doc).bySpan.get(span);
      return entry && answerOf(doc, entry);
    });
    return !shelved && before === after;
  };
  const later = Object.entries(present.clues)
    .filter(([, clue]) => isLater(clue))
    .sort(([, a], [, b]) => Number(a.shelved ?? false) - Number(b.shelved ?? false))
    .map(([id, clue]) => [`later ${id}`, { ...clue, shelved: !isUndisturbed(clue) }]);
  const carried = Object.values(reseated(present, { ...version, clues: Object.fromEntries(later) }).clues);
  const taken = new Set(carried.filter((clue) => !clue.shelved).map((clue) => clue.span));
  const clues = [...carried, ...own.filter((clue) => clue.shelved || !taken.has(clue.span))];
  const texts = Object.entries(present.texts).filter(([, text]) => text);
  return {
    ...version,
    clues: Object.fromEntries(clues.map((clue) => [crypto.randomUUID().slice(0, 8), clue])),
    texts: { ...version.texts, ...Object.fromEntries(texts) },
  };
}
