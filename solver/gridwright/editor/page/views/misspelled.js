// The entries that only their crossings spelled and that are not allowed words, each with a way to accept it.

import { withAccepted } from "../answers.js";
import { answerOf, layoutOf } from "../document.js";
import { change, sentence, state, update } from "../state.js";
import { html, pointing } from "./parts.js";

/** @import { Misspelled } from "../analysis.js" */

/** @param {Misspelled[]} found */
export const misspelledList = (found) =>
  html`<p class="soft">You did not type these entries; their crossings spell them.</p>
    <ul class="misspelled-entries">${found.map(row)}</ul>`;

/** @param {Misspelled} found */
function row({ span, message, cells }) {
  const entry = layoutOf(state.doc).bySpan.get(span);
  if (!entry) return null;
  const word = answerOf(state.doc, entry);
  return html`<li key=${span} ...${pointing(() => state.pointed === cells || update({ pointed: cells }))}>
    <button aria-label="Accept ${word}" title="Count it as an answer that you typed (key: +)"
      onClick=${() => change(`accept ${word}`, withAccepted(state.doc, entry))}>Accept</button>
    <span><b class="bad">✕</b> ${sentence(message)}</span>
  </li>`;
}
