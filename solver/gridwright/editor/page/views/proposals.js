// The buttons that start and stop a search for grids, and the grids that it proposes.

import { propose, searchFor, stopSearch } from "../proposing.js";
import { sentence, state, update } from "../state.js";
import { isBeingRead, obstacleOf, readText } from "../word_table.js";
import { html, rove, thumbnail } from "./parts.js";
import { STAGES } from "./stage.js";
import { focusFirstDoubt } from "./word_table.js";

/** @import { Order, Proposal, Search } from "../proposing.js" */
/** @import { WordTable } from "../word_table.js" */

/** The table that was not ready when the user last asked for grids. @type {WordTable | null} */
let refused = null;

/**
 * Proposes grids for the table's rows, once the text has been read and no row is in doubt.
 * @param {WordTable} table
 * @param {() => Order | undefined} shownOrder Returns nothing if the table has left the screen.
 * @param {number} [seconds]
 */
export async function proposeFrom(table, shownOrder, seconds) {
  await readText(table);
  const order = shownOrder();
  if (!order || isBeingRead(table)) return;
  refused = obstacleOf(table) ? table : null;
  if (refused) {
    update();
    requestAnimationFrame(focusFirstDoubt);
    return;
  }
  requestAnimationFrame(showProposals);
  await propose(order, seconds);
  if (searchFor(order)?.controller.signal.aborted) return;
  requestAnimationFrame(() => {
    showProposals();
    const first = document.querySelector("#proposals button");
    const isBusyElsewhere = document.activeElement?.matches("input, textarea, select, #proposals button");
    if (first instanceof HTMLElement && !isBusyElsewhere) first.focus({ preventScroll: true });
  });
}

/** On a narrow screen the proposals are under the form. */
const showProposals = () => document.querySelector(".proposed")?.scrollIntoView({ block: "nearest" });

/**
 * Stop has a place of its own, or the second half of a double click would press it.
 * @param {string} label
 * @param {WordTable} table
 * @param {Search | undefined} search
 */
export function searchButtons(label, table, search) {
  const obstacle = refused === table && !table.reading.error && obstacleOf(table);
  return html`<button key="propose" type="submit" class="primary" aria-disabled=${Boolean(search?.isRunning)}
      onClick=${ignoreSecondClick}>${label}</button>
    ${
      search?.isRunning &&
      html`<button key="stop" type="button" onClick=${stopSearch}>Stop, and show the best so far</button>`
    }
    ${obstacle && html`<span class="bad" role="alert">✕ ${obstacle}</span>`}`;
}

/** @param {MouseEvent} event */
function ignoreSecondClick(event) {
  if (event.detail > 1) event.preventDefault();
}

/** @param {Search} search @param {(chosen: Proposal, all: Proposal[]) => unknown} take */
export function proposals({ isRunning, stage = "", proposals: all = [], warnings, error, stopped }, take) {
  const doing = STAGES[stage] ?? (state.engine === "compiling" ? STAGES.compiling : "Starting");
  return html`<section class="proposed">
    <div class="line">
      ${all.length > 0 && html`<h2>Choose one to edit</h2>`}
      ${isRunning && html`<span class="light-busy" role="status"><span class="lamp" />${doing}</span>`}
    </div>
    ${stopped && !all.length && html`<p role="status">The search was stopped before it found a grid.</p>`}
    ${error && html`<p class="bad" role="alert">✕ ${sentence(error)}</p>`}
    <ul class="warning">${warnings?.map((text) => html`<li>▲ ${sentence(text)}</li>`)}</ul>
    ${
      all.length > 0 &&
      html`<ul id="proposals" onKeyDown=${rove}>${all.map(
        (proposal) => html`<li><button type="button" onClick=${() => take(proposal, all)}>
          ${thumbnail(proposal.document)}<span>${proposal.figures}</span></button></li>`,
      )}</ul>`
    }
  </section>`;
}
