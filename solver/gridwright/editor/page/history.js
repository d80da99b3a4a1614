// Undo and redo, as lists of small differences, and how two documents differ in a reader's words.

import { clueOf } from "./clues.js";
import { BLOCK, answerOf, layoutOf } from "./document.js";
import { withKey } from "./edits.js";

/** @import { Doc } from "./document.js" */

/**
 * @typedef {{ field: string, key?: string, before?: unknown, after?: unknown }} Change
 * @typedef {{ label: string, changes: Change[], cursor: number, direction?: "h" | "v", group?: string }} Step
 * @typedef {{ done: Step[], undone: Step[] }} History
 * @typedef {Record<string, any>} Fields
 */

/**
 * Whatever the order of their keys.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
export function isEqual(a, b) {
  if (a === b || !(a instanceof Object && b instanceof Object)) return a === b;
  return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
}

/** @param {Fields} before @param {Fields} after @returns {Change[]} */
export function changesBetween(before, after) {
  return Object.keys({ ...before, ...after }).flatMap((field) => {
    const [a, b] = [before[field], after[field]];
    if (isEqual(a, b)) return [];
    const isPiecemeal =
      a instanceof Object && b instanceof Object && (!Array.isArray(a) || a.length === b.length);
    if (!isPiecemeal) return [{ field, before: a, after: b }];
    const keys = Object.keys({ ...a, ...b }).filter((key) => !isEqual(a[key], b[key]));
    return keys.map((key) => ({ field, key, before: a[key], after: b[key] }));
  });
}

/** @param {Doc} doc @param {Step} step @param {"before" | "after"} side */
export function applied(doc, step, side) {
  /** @type {Fields} */
  const fields = { ...doc, squares: [...doc.squares] };
  for (const { field, key, [side]: value } of step.changes) {
    if (key === undefined) fields[field] = value;
    else if (field === "squares") fields.squares[key] = value;
    else if (Array.isArray(fields[field]))
      fields[field] = Object.assign([...fields[field]], { [key]: value });
    else fields[field] = withKey(fields[field], key, value);
  }
  return /** @type {Doc} */ (fields);
}

/**
 * Steps of one group in a row, such as the keystrokes of a clue, become one.
 * @param {History} history @param {Doc} before @param {Doc} after @param {Omit<Step, "changes">} step @returns {History}
 */
export function recorded({ done, undone }, before, after, step) {
  const last = done.at(-1);
  const joins = last?.group && last.group === step.group && !undone.length;
  const changes = changesBetween(joins ? applied(before, last, "before") : before, after);
  const earlier = joins ? done.slice(0, -1) : done;
  return { done: changes.length ? [...earlier, { ...(joins ? last : step), changes }] : earlier, undone: [] };
}

const PAUSE_MS = 1500;
let burst = { key: "", time: 0, group: "" };

/**
 * The group for an edit of a text: a burst of typing, or of deleting, is one step.
 * @param {string} name
 * @param {string} before
 * @param {string} after
 */
export function typingGroup(name, before, after) {
  const growth = after.length - before.length;
  const key = `${name} ${growth}`;
  const time = Date.now();
  const goesOn = Math.abs(growth) === 1 && key === burst.key && time - burst.time < PAUSE_MS;
  burst = { key, time, group: goesOn ? burst.group : crypto.randomUUID().slice(0, 8) };
  return burst.group;
}

/** @param {Doc} then @param {Doc} now @returns {{ what: string, then: string, now: string }[]} */
export function differences(then, now) {
  /** @type {{ what: string, then: string, now: string }[]} */
  const found = [];
  /** @param {string} what @param {(doc: Doc) => unknown} describe */
  const compare = (what, describe) => {
    const [a, b] = [then, now].map((doc) => String(describe(doc) ?? ""));
    if (a !== b) found.push({ what, then: a, now: b });
  };
  compare("Size", (doc) => `${doc.width}×${doc.height}`);
  compare("Blocks", (doc) => doc.squares.filter((x) => x.text === BLOCK).length);
  for (const { span, name } of new Map([...layoutOf(now).bySpan, ...layoutOf(then).bySpan]).values()) {
    const own = (/** @type {Doc} */ doc) => layoutOf(doc).bySpan.get(span);
    const called = own(now)?.name ?? name;
    compare(called, (doc) => [own(doc)].map((entry) => entry && answerOf(doc, entry))[0]);
    compare(`${called} clue`, (doc) => [own(doc)].map((entry) => entry && clueOf(doc, entry)?.text)[0]);
  }
  compare("Circles", (doc) => doc.squares.filter((x) => x.circle).length);
  compare("Shaded cells", (doc) => doc.squares.filter((x) => x.colour).length);
  compare("Filled letters", (doc) => doc.squares.filter((x) => x.pencilled).length);
  for (const name of Object.keys({ ...then.texts, ...now.texts })) compare(name, (doc) => doc.texts[name]);
  for (const name of Object.keys(now.settings))
    compare(name.replace("_", " "), (doc) => /** @type {Fields} */ (doc.settings)[name]);
  compare("Own words", (doc) =>
    [doc.words, ...Object.values(doc.entries).map((rules) => rules.words)]
      .flatMap(Object.values)
      .map((word) => `${word.spelling} ${word.score ?? "banned"}`)
      .join(", "),
  );
  return found;
}
