// All that the page knows. `update` changes it; the views and the watchers follow.

import { reseated } from "./clues.js";
import { withWordBankInStep } from "./criss_cross.js";
import { blank, isShaped, layoutOf, position, turned } from "./document.js";
import { applied, changesBetween, recorded } from "./history.js";

/** @import { Direction, Doc, Entry, Settings } from "./document.js" */

/**
 * @typedef {object} Desk What the server was started with.
 * @property {string} folder
 * @property {string} command The one that starts the server again.
 * @property {boolean} has_model Whether it has a language model to ask.
 * @property {string | null} first The file that was named.
 * @property {boolean} first_exists
 * @property {[name: string, changed: number][]} puzzles
 * @property {string[]} lists
 * @property {Settings} settings The usual ones.
 * @property {Record<string, Record<string, string>>} languages How each spells its own letters.
 *
 * @typedef {object} Preview Something that the grid shows without taking it.
 * @property {Doc} doc
 * @property {string} caption
 * @property {number[]} [marked]
 * @property {string} [word] The candidate that it is of.
 * @property {string} [version] The name of the version that it is of.
 *
 * @typedef {{ text: string, isError?: boolean }} Notice
 */

const NOTICE_MS = 7000;
const LONG_NOTICE_MS = 25000;

export const state = {
  screen: /** @type {"loading" | "start" | "edit"} */ ("loading"),
  desk: /** @type {Desk} */ ({}),
  engine: "starting",
  epoch: 0, // Rises when earlier answers no longer hold, as after a change to the personal list.
  notices: /** @type {Notice[]} */ ([]),
  dialog: /** @type {(() => import("./views/parts.js").View) | null} */ (null),

  doc: blank(1, 1, /** @type {Settings} */ ({})),
  history: /** @type {import("./history.js").History} */ ({ done: [], undone: [] }),
  versions: /** @type {import("./saving.js").Version[]} */ ([]),
  file: /** @type {import("./saving.js").File} */ ({ name: "", revision: "" }),
  notes: /** @type {string[]} */ ([]), // On how the file was read.
  trouble: /** @type {import("./saving.js").Trouble | null} */ (null),

  cursor: 0,
  direction: /** @type {Direction} */ ("h"),
  // Set while the cursor is still on the last letter typed, because its entry ended in that direction.
  endedAlong: /** @type {Direction | null} */ (null),
  selection: /** @type {number[]} */ ([]),
  tool: "letter",
  isRebusOpen: false,
  panel: "words",
  preview: /** @type {Preview | null} */ (null),
  pointed: /** @type {number[]} */ ([]),

  query: "",
  limit: 40,
  survey: /** @type {import("./analysis.js").Survey | null} */ (null),
  check: /** @type {import("./analysis.js").Check | null} */ (null),
  outlook: /** @type {import("./analysis.js").Outlook | null} */ (null),
  engineError: "",

  running: /** @type {import("./filling.js").Running | null} */ (null),
  outcome: "",
  fills: /** @type {import("./filling.js").Offered[]} */ ([]),
};

/** @type {(() => void)[]} */
const watchers = [];
let isDue = false;

/**
 * The line under the grid and a preview speak of one document and one set of lists, so they go when
 * either changes.
 * @param {Partial<typeof state>} changes
 */
export function update(changes = {}) {
  const { doc = state.doc, epoch = state.epoch } = changes;
  if (doc !== state.doc || epoch !== state.epoch) Object.assign(state, { outcome: "", preview: null });
  Object.assign(state, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    for (const watcher of watchers) watcher();
  });
}

/**
 * For what a view keeps to itself.
 * @template {object} Own
 * @param {Own} own
 * @param {Partial<Own>} changes
 */
export function updateOwn(own, changes) {
  Object.assign(own, changes);
  update();
}

/** @param {unknown[]} some @param {unknown[]} others */
export const areSame = (some, others) =>
  some.length === others.length && some.every((value, at) => value === others[at]);

/** @param {() => void} watcher */
export const onUpdate = (watcher) => watchers.push(watcher);

/**
 * While a puzzle is open, runs the effect whenever one of the values has changed.
 * @param {() => unknown[]} values
 * @param {() => unknown} effect
 */
export function watch(values, effect) {
  /** @type {unknown[]} */
  let seen = [];
  onUpdate(() => {
    if (state.screen !== "edit") return;
    const now = values();
    if (areSame(now, seen)) return;
    seen = now;
    effect();
  });
}

/**
 * One step that can be undone.
 * @param {string} label
 * @param {Doc} doc
 * @param {string} [group]
 */
export function change(label, doc, group) {
  const before = state.doc;
  const isRegridded = doc.squares !== before.squares;
  const seated = isRegridded && doc.clues === before.clues ? reseated(before, doc) : doc;
  const after = withWordBankInStep(before, seated, state.desk.languages[doc.settings.language] ?? {});
  if (!changesBetween(before, after).length) return update({ preview: null });
  const history = recorded(state.history, before, after, {
    label,
    group,
    cursor: state.cursor,
    direction: state.direction,
  });
  show(after, { history });
}

/** @param {"done" | "undone"} from */
function travel(from) {
  const step = state.history[from].at(-1);
  const to = from === "done" ? "undone" : "done";
  if (!step) return;
  const history = {
    ...state.history,
    [from]: state.history[from].slice(0, -1),
    [to]: [...state.history[to], step],
  };
  const outcome = `${from === "done" ? "Undid" : "Redid"}: ${step.label}.`;
  show(applied(state.doc, step, from === "done" ? "before" : "after"), {
    history,
    cursor: step.cursor,
    endedAlong: null,
    direction: step.direction ?? state.direction,
    outcome,
  });
}

/** While a fill runs, that is the last thing done. */
export const undo = () => (state.running ? state.running.abandon() : travel("done"));
export const redo = () => travel("undone");

/** @param {Doc} doc @param {Partial<typeof state>} others */
function show(doc, others) {
  const isResized = doc.width !== state.doc.width || doc.height !== state.doc.height;
  const [x, y] = position(state.doc, state.cursor);
  const cursor = Math.min(y, doc.height - 1) * doc.width + Math.min(x, doc.width - 1);
  update({ doc, pointed: [], ...others, ...(isResized && { cursor, selection: [] }) });
}

/**
 * The one through the cursor, in its direction if it can. A shaped grid grows either way, so there it
 * must.
 * @returns {Entry | undefined}
 */
export function currentEntry() {
  const { through } = layoutOf(state.doc);
  return (
    through[state.direction][state.cursor] ??
    (isShaped(state.doc) ? undefined : through[turned(state.direction)][state.cursor])
  );
}

/** @param {string} text @param {{ isError?: boolean, stays?: boolean }} how */
export function notify(text, { isError = false, stays = isError } = {}) {
  const notice = { text: sentence(text), isError };
  update({ notices: [...state.notices.filter((x) => x.text !== notice.text), notice].slice(-4) });
  setTimeout(() => dismiss(notice), stays ? LONG_NOTICE_MS : NOTICE_MS);
}

/** @param {Notice} notice */
export const dismiss = (notice) => update({ notices: state.notices.filter((x) => x !== notice) });

/** The name of a file keeps its case. @param {string} text */
export const sentence = (text) =>
  text.replace(/^[a-z](?![^\s:]*\.\w)/, (x) => x.toUpperCase()).replace(/[^.!?…]$/, "$&.");

export const inDigits = new Intl.NumberFormat("en").format;

/** @param {number} count @param {string} noun */
export const counted = (count, noun) =>
  `${inDigits(count)} ${count === 1 ? noun : `${noun}s`.replace(/ys$/, "ies")}`;
