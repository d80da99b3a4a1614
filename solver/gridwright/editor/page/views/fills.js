// The Fills panel: those found so far with the present lists and blocks, to look at and choose from.

import { problemKey } from "../analysis.js";
import { isTyped } from "../document.js";
import { withFill } from "../edits.js";
import { figuresOf, fill, mendFill, offeredFills, tolerate } from "../filling.js";
import { isEqual } from "../history.js";
import { change, sentence, state, update } from "../state.js";
import { html, pointing, rove, tabStop } from "./parts.js";

export function fillsPanel() {
  const offered = offeredFills();
  return html`<div class="line">
      <button data-first aria-disabled=${Boolean(state.running)} onClick=${() => fill(true)}>
        Find several different fills</button><kbd>Shift+Enter</kbd>
    </div>
    <ul id="fills" class="rows cards" onKeyDown=${rove}>
      ${offered.map(card)}
      ${
        !offered.length &&
        html`<li class="empty">
        Each fill of the letters you have typed is listed here. Point at one to see it, and click to take it.</li>`
      }
    </ul>`;
}

/** @param {import("../filling.js").Offered} found @param {number} at */
function card(found, at) {
  const doc = withFill(state.doc, found.cells);
  const figures = sentence(figuresOf(found));
  const agrees = doc.squares.every((square, cell) => !isTyped(square) || square.text === found.cells[cell]);
  const clash = "It differs from letters typed since. Those stay, and it is mended round them.";
  const caption = `Fill ${at + 1}: ${agrees ? `${figuresOf(found)}.` : clash}`;
  const take = () => {
    const group = `choice ${crypto.randomUUID()}`;
    change("choose a fill", doc, group);
    tolerate(found);
    if (!agrees) mendFill(group);
  };
  const isInGrid = agrees && isEqual(doc.squares, state.doc.squares);
  const show = () => state.preview?.caption === caption || update({ preview: { doc, caption } });
  return html`<li><button tabindex=${tabStop(at)} aria-current=${isInGrid} ...${pointing(show)}
    onClick=${take}>
    <b>${figures}${isInGrid && html` <span class="tag">in the grid</span>`}</b>
    <span class="answer">${found.longest.join(" · ")}</span>
    ${
      found.weak.length > 0 &&
      html`<span class="warning">▾ <span class="answer">
      ${found.weak.join(" · ")}</span></span>`
    }
    <span class="soft">${found.problem === problemKey() ? found.proof : !agrees && clash}</span>
  </button></li>`;
}
