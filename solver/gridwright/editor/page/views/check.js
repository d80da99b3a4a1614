// The Check panel: broken rules, the review's findings, and the grid's figures.

import { freshCheck, freshSurvey, lastSurvey, misspelledEntries } from "../analysis.js";
import { flagOf } from "../clues.js";
import { goTo, moveTo } from "../commands.js";
import { answerOf, isCrissCross, layoutOf } from "../document.js";
import { enterPanel, focusGrid } from "../keys.js";
import { sentence, state, update } from "../state.js";
import { misspelledList } from "./misspelled.js";
import { html, lookup, pointing, rove } from "./parts.js";

/** @typedef {{ message: string, cells: number[], kind?: string, spans?: string[], note?: boolean }} Remark */

const reviewOf = lookup("review", 150);
const ABOUT_CLUES = /clue|reference|enumeration/;
const BY_THE_WORD_LIST = ["weak entry", "unlisted entry", "hard crossing", "not judged"];
const MOST_LINKS = 24;
const MOST_FAULTS = 30;

/** @type {Record<string, string>} */
const FIGURES = { words: "Words", blocks: "Blocks", threes: "Three-letter entries", flow: "Flow" };

export function checkPanel() {
  const [{ doc }, check, misspelled] = [state, freshCheck(), misspelledEntries()];
  const answer = reviewOf([doc], () => ({ document: doc }));
  const review = answer.isFresh ? answer : {};
  const passedOver = ["broken rule", ...(isCrissCross(doc) ? BY_THE_WORD_LIST : [])];
  /** @type {Remark[]} */
  const remarks = [
    ...flaggedClues(),
    ...(review.remarks ?? []).filter((/** @type {Remark} */ x) => !passedOver.includes(x.kind ?? "")),
  ];
  const faults = check?.faults ?? [];
  const warnings = [review.error, ...(lastSurvey()?.warnings ?? []), ...state.notes].filter(Boolean);
  const checking = html`<p class="soft">Checking…</p>`;
  const isJudged = review.remarks && (freshSurvey() || isCrissCross(doc) || state.engineError);
  return html`<div class="scrolling" onKeyDown=${rove}>
    <h3>Rules</h3>
    <ul id="rule-faults" class="remarks">${faults.slice(0, MOST_FAULTS).map(remark)}</ul>
    ${faults.length > MOST_FAULTS && html`<p class="soft">And ${faults.length - MOST_FAULTS} more.</p>`}
    ${check ? !faults.length && html`<p class="soft">✓ No rule is broken.</p>` : checking}
    <h3>What an editor would say</h3>
    ${misspelled.length > 0 && html`<div id="misspelled">${misspelledList(misspelled)}</div>`}
    <ul id="findings" class="remarks">${remarks.map(remark)}</ul>
    ${isJudged ? !remarks.length && !misspelled.length && html`<p class="soft">✓ Nothing.</p>` : !review.error && checking}
    ${warnings.length > 0 && html`<h3>Files</h3>`}
    ${warnings.map((text) => html`<p class="soft">${sentence(text ?? "")}</p>`)}
    ${check && figures(check)}
  </div>`;
}

/** @returns {Remark[]} */
function flaggedClues() {
  const { doc } = state;
  return layoutOf(doc).entries.flatMap((entry) => {
    const flag = flagOf(doc, entry);
    const message = `the clue of ${entry.name} ${answerOf(doc, entry)} needs another look. ${flag.slice(0, -1)}`;
    return flag ? [{ kind: "flagged clue", message, cells: entry.cells, spans: [entry.span] }] : [];
  });
}

/** @param {Remark} found */
function remark({ message, cells, kind = "", spans = [], note }) {
  const entries = spans.flatMap((span) => layoutOf(state.doc).bySpan.get(span) ?? []);
  const go = (/** @type {import("../document.js").Entry | undefined} */ entry) => {
    if (entry) goTo(entry);
    else if (cells[0] < state.doc.squares.length) moveTo(cells[0]);
    if (ABOUT_CLUES.test(kind)) enterPanel("clues");
    else focusGrid();
  };
  return html`<li>
    <button class="remark" ...${pointing(() => state.pointed === cells || update({ pointed: cells }))}
      onClick=${() => go(entries.at(kind === "answer in clue" ? -1 : 0))}>
      <b class=${note ? "soft" : "warning"}>${note ? "○" : "▲"} ${kind && `${sentence(kind).slice(0, -1)}: `}</b>${kind ? `${message}.` : sentence(message)}
    </button>
    ${
      entries.length > 1 &&
      entries.slice(0, MOST_LINKS).map(
        (entry) => html`<button class="link" tabindex="-1"
      onClick=${() => go(entry)}>${entry.name}</button>`,
      )
    }
  </li>`;
}

/** @param {import("../analysis.js").Check} check */
function figures({ figures: own, statistics, compared_with: compared }) {
  const most = Math.max(...Object.values(statistics.lengths));
  const rows = Object.entries(own).map(
    ([name, { value, usual }]) => html`<tr>
    <th>${FIGURES[name] ?? name}</th><td>${value}</td>
    <td class="soft">${usual && `usually ${usual[0]} to ${usual[1]}`}</td>
    <td class="warning">${usual && (value < usual[0] ? "low" : value > usual[1] ? "high" : "")}</td>
  </tr>`,
  );
  return html`<h3>Figures</h3>
    <table>${rows}<tr><th>Cheater squares</th><td>${statistics.cheaters}</td></tr></table>
    ${compared && html`<p class="soft">Beside ${compared}.</p>`}
    <h3>Entries by length</h3>
    <table>${Object.entries(statistics.lengths).map(
      ([length, count]) => html`<tr>
      <th>${length}</th><td>${count}</td><td class="wide">
        <span class="meter" style=${{ width: `${(100 * count) / most}%` }} /></td>
    </tr>`,
    )}</table>`;
}
