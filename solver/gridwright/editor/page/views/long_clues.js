// The warning beside an arrowword's clue, as it is typed, that it or another is too long for its cell.

import { answerOf, isArrowword, layoutOf } from "../document.js";
import { hasLongClue } from "../long_clues.js";
import { state } from "../state.js";
import { html } from "./parts.js";

/** @param {import("../document.js").Entry} entry */
export function longClueWarning(entry) {
  if (!isArrowword(state.doc)) return null;
  const text = warningFor(entry);
  return html`<p id="long-clue" class="warning" role="status">${text && `▲ ${text}`}</p>`;
}

/** Two clues may share a cell, and then the longer one gives way. @param {import("../document.js").Entry} entry */
function warningFor(entry) {
  const { doc } = state;
  if (hasLongClue(entry)) return "This clue is too long for its cell, so it will be printed under the grid.";
  const cell = `${doc.questions[entry.span]}`;
  const other = layoutOf(doc).entries.find((x) => hasLongClue(x) && `${doc.questions[x.span]}` === cell);
  if (!other) return "";
  return `The clue of ${answerOf(doc, other)} shares this cell and does not fit, so it will be printed under the grid.`;
}
