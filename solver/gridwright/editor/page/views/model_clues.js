// Asking the user's language model for more clues for the current entry.

import { answerOf, isComplete } from "../document.js";
import { job, latestOnly } from "../server.js";
import { sentence, state, update } from "../state.js";
import { html } from "./parts.js";

/** @import { Entry } from "../document.js" */

/** @typedef {{ text: string, source: string }} Written */

/** What the model has written since the page was opened, by language and answer. */
const written = /** @type {Map<string, Written[]>} */ (new Map());
const next = latestOnly();
let last = { key: "", isWaiting: false, problem: "" };

/** @param {Entry} entry */
const keyOf = (entry) => `${state.doc.settings.language} ${answerOf(state.doc, entry)}`;

/** @param {Entry} entry */
export const modelClues = (entry) => written.get(keyOf(entry)) ?? [];

/** @param {Entry} entry @param {{ text: string }[]} shown The clues that the panel has already. */
export function moreCluesButton(entry, shown) {
  if (!state.desk.has_model || !isComplete(state.doc, entry)) return null;
  const { isWaiting = false, problem = "" } = last.key === keyOf(entry) ? last : {};
  return html`<li class="empty"><button aria-disabled=${isWaiting}
      onClick=${() => isWaiting || askForMore(entry, shown)}>
      ${isWaiting ? "Asking the model…" : "More clues from the model"}</button></li>
    ${problem && html`<li class="empty bad" role="alert">${sentence(problem)}</li>`}`;
}

/** @param {Entry} entry @param {{ text: string }[]} shown */
async function askForMore(entry, shown) {
  const [key, earlier, signal] = [keyOf(entry), modelClues(entry), next()];
  const known = [...shown, ...earlier].map(({ text }) => text);
  last = { key, isWaiting: true, problem: "" };
  update();
  const answer = await job("more-clues", { document: state.doc, entry: entry.span, known }, { signal });
  if (signal.aborted) return;
  written.set(key, [...earlier, ...(answer.clues ?? [])]);
  last = { key, isWaiting: false, problem: answer.error ?? answer.warning ?? "" };
  update();
}
