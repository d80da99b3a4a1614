// What the views share. Preact sets every value as text, so a user's words are never markup.

import { BLOCK, lettersOf, position } from "../document.js";
import { job, latestOnly } from "../server.js";
import { areSame, state, update } from "../state.js";
import htm from "../vendor/htm.js";
import { Fragment, h } from "../vendor/preact.js";

/** @import { Doc } from "../document.js" */
/** @import { Answer } from "../server.js" */

/** @typedef {import("../vendor/preact.js").ComponentChild} View */
/** @typedef {Event & { currentTarget: HTMLInputElement }} FieldEvent */

export const html = htm.bind(h);

/** Those whose value is true. @param {Record<string, unknown>} names */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/** @param {(value: string, field: HTMLInputElement) => unknown} act */
export const withValue = (act) => (/** @type {FieldEvent} */ event) =>
  act(event.currentTarget.value, event.currentTarget);

/**
 * For a form's `onSubmit`.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} act
 */
export const withFields =
  (act) => (/** @type {SubmitEvent & { currentTarget: HTMLFormElement }} */ event) => {
    event.preventDefault();
    const fields = Object.fromEntries(new FormData(event.currentTarget, event.submitter));
    act(/** @type {Record<string, string>} */ (fields), event.currentTarget);
  };

/** @param {Record<string, string>} labels By value. @param {string} [chosen] At first. */
export const options = (labels, chosen) =>
  Object.entries(labels).map(
    ([value, label]) => html`<option value=${value} defaultSelected=${value === chosen}>${label}</option>`,
  );

/** @param {string} label @param {View} control */
export const field = (label, control) => html`<label class="field"><span>${label}</span>${control}</label>`;

/**
 * A number that the puzzle holds. An empty field is null.
 * @param {number | null} value
 * @param {(value: number | null) => unknown} set
 * @param {object} limits
 */
export function numberInput(value, set, limits = { min: -1e9, max: 1e9 }) {
  const onChange = withValue(
    (text, input) => input.reportValidity() && set(text === "" ? null : Number(text)),
  );
  // It is left alone while it is typed in, and follows the puzzle otherwise.
  const follow = (/** @type {HTMLInputElement | null} */ input) => {
    if (input && input !== document.activeElement) input.value = `${value ?? ""}`;
  };
  return html`<input type="number" ...${limits} ref=${follow} onChange=${onChange} />`;
}

/**
 * For a list's `onKeyDown`: the arrows move among its rows, and the buttons of a row.
 * @param {KeyboardEvent & { currentTarget: HTMLElement }} event
 */
export function rove(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const row = target.closest("li");
  const stops = [
    ...event.currentTarget.querySelectorAll(
      "input[data-first], textarea[data-first], li > button:first-child",
    ),
  ];
  const at = stops.indexOf(row?.firstElementChild ?? target);
  const moves = {
    ArrowDown: stops[at + 1],
    ArrowUp: stops[at - 1],
    ArrowLeft: row && target.previousElementSibling,
    ArrowRight: row && target.nextElementSibling,
  };
  const next =
    at < 0 || event.shiftKey ? null : Object.entries(moves).find(([key]) => key === event.key)?.[1];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/**
 * The view is made anew only when one of the values has changed. Preact passes over a fragment that is the
 * same object.
 * @param {unknown} [key]
 */
export function cached(key) {
  /** @type {{ values: unknown[], view: View } | null} */
  let last = null;
  return (/** @type {unknown[]} */ values, /** @type {() => View} */ make) => {
    if (!last || !areSame(last.values, values)) last = { values, view: h(Fragment, { key }, make()) };
    return last?.view;
  };
}

/** The same for each of many, by a key. */
export function cachedEach() {
  /** @type {Map<unknown, ReturnType<typeof cached>>} */
  const all = new Map();
  return (/** @type {unknown} */ key, /** @type {unknown[]} */ values, /** @type {() => View} */ make) => {
    if (all.size > 20_000) all.clear();
    const own = all.get(key) ?? cached(key);
    all.set(key, own);
    return own(values, make);
  };
}

/** Only the first of a long list is a stop for Tab. @param {number} at */
export const tabStop = (at) => (at ? -1 : 0);

/** The attributes of something that the grid shows while it is pointed at. @param {() => unknown} show */
export function pointing(show) {
  const hide = () => update({ preview: state.preview?.version ? state.preview : null, pointed: [] });
  // Not on entering: a list that changes under a resting mouse has not been pointed at.
  return { onMouseMove: show, onFocus: show, onMouseLeave: hide, onBlur: hide };
}

/** @param {() => View} view */
export const openDialog = (view) => update({ dialog: view });
export const closeDialog = () => document.querySelector("dialog")?.close();

/** @param {string} title @param {View} content @param {string} [kind] */
export function dialog(title, content, kind = "") {
  const open = (/** @type {HTMLDialogElement | null} */ element) => {
    if (element && !element.dataset.shown) {
      element.dataset.shown = "yes";
      element.showModal();
    }
  };
  return html`<dialog key=${title} class=${kind} aria-label=${title} ref=${open}
    onClose=${() => update({ dialog: null })}>
    <header><h2>${title}</h2><button class="quiet" onClick=${closeDialog}>Close <kbd>Esc</kbd></button></header>
    ${content}
  </dialog>`;
}

/**
 * For a view that shows a job's answer. It asks again whenever the key has changed, and returns
 * the last answer meanwhile, which is then not fresh.
 * @param {string} name @param {number} delay
 */
export function lookup(name, delay = 0) {
  const next = latestOnly();
  /** @type {unknown[]} */
  let asked = [];
  /** @type {Answer & { isFresh?: boolean }} */
  let last = {};
  return (/** @type {unknown[]} */ key, /** @type {() => unknown} */ question) => {
    const whole = [state.epoch, ...key];
    if (!areSame(whole, asked)) {
      const signal = next();
      [asked, last] = [whole, { ...last, isFresh: false }];
      setTimeout(async () => {
        const answer = signal.aborted ? null : await job(name, question(), { signal });
        if (!answer || signal.aborted) return;
        last = { ...answer, isFresh: true };
        update();
      }, delay);
    }
    return last;
  };
}

/** @param {Doc} doc */
export function thumbnail(doc) {
  const cells = doc.squares.map((square, cell) => {
    const [x, y] = position(doc, cell);
    const text = lettersOf(square);
    const look = classes({ block: square.text === BLOCK, typed: text && !square.pencilled });
    return (
      !square.void &&
      html`<g class=${look} transform="translate(${x * 10} ${y * 10})">
      <rect width="10" height="10" />${square.left && html`<path d="M0 0v10" />`}${
        square.top &&
        html`<path
        d="M0 0h10" />`
      }
      ${text && html`<text x="5" y="7.6">${[...text][0]}</text>`}
    </g>`
    );
  });
  return html`<svg class="thumbnail" aria-hidden="true"
    viewBox="-1 -1 ${doc.width * 10 + 2} ${doc.height * 10 + 2}">${cells}</svg>`;
}

/** @param {number} seconds Since 1970. */
export const when = (seconds) =>
  new Date(seconds * 1000).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
