// The list of entries: each one's count of words or its score, and its clue.

import { lastSurvey, standingOf } from "../analysis.js";
import { beginningOf, clueOf, flagOf, piecesOf } from "../clues.js";
import { goTo } from "../commands.js";
import { DIRECTIONS, HEADINGS, answerOf, isComplete, isCrissCross, isFilled, layoutOf } from "../document.js";
import { enterPanel, focusGrid } from "../keys.js";
import { hasLongClue, longClues } from "../long_clues.js";
import { currentEntry, inDigits, state } from "../state.js";
import { cached, cachedEach, classes, html } from "./parts.js";

/** @import { Clue } from "../clues.js" */
/** @import { Entry } from "../document.js" */

const FEW = 5;

/** @param {Clue} clue */
export const clueText = (clue) =>
  piecesOf(clue).map(
    ({ text, styles }) => html`<span class=${styles.map((x) => `in-${x}`).join(" ")}>${text}</span>`,
  );

/** With its breaks if it is complete, and else a dot for each open cell. @param {Entry} entry */
export const answerText = (entry) =>
  standingOf(entry)?.spelling ?? answerOf(state.doc, entry).replaceAll(".", "·");

const wholeList = cached();
const eachRow = cachedEach();

export const entries = () =>
  wholeList(
    [state.doc, state.survey, state.epoch, state.cursor, state.direction, state.panel, longClues()],
    list,
  );

const listsClues = () => state.panel === "clues" || isCrissCross(state.doc);

/** While clues are being written, what is typed next is one. @param {Entry} entry */
function choose(entry) {
  goTo(entry);
  if (state.panel === "clues") enterPanel("clues");
  else focusGrid();
}

function list() {
  const all = layoutOf(state.doc).entries;
  const current = currentEntry();
  const crossing = DIRECTIONS.map((direction) => layoutOf(state.doc).through[direction][state.cursor]);
  return html`<section id="entries" class=${classes({ "with-clues": listsClues() })} aria-label="Entries">
    ${DIRECTIONS.map(
      (direction) => html`<h2><span>${HEADINGS[direction]}</span>
        <span>${listsClues() ? "" : "fit · score"}</span></h2>
      <ol>${all.filter((entry) => entry.direction === direction).map((entry) => row(entry, entry === current, crossing.includes(entry)))}</ol>`,
    )}
  </section>`;
}

/** @param {HTMLElement | null} element */
const scrollTo = (element) =>
  void (element && requestAnimationFrame(() => element.scrollIntoView({ block: "nearest" })));

/** @param {Entry} entry @param {boolean} isCurrent @param {boolean} isAtCursor */
function row(entry, isCurrent, isAtCursor) {
  const { doc } = state;
  const standing = standingOf(entry);
  const showsClues = listsClues();
  const isPencilled = isFilled(doc, entry);
  const answer = answerText(entry);
  const looks = [
    entry,
    isCurrent,
    isAtCursor,
    showsClues,
    isPencilled,
    answer,
    standing?.fault,
    standing?.score,
    flagOf(doc, entry),
    hasLongClue(entry),
  ];
  return eachRow(
    entry.span,
    [...looks, showsClues ? doc.clues : lastSurvey()?.counts[entry.span]],
    () => html`<li data-entry=${entry.name} ref=${isAtCursor ? scrollTo : null}>
    <button tabindex="-1" class=${classes({ current: isCurrent, crossing: isAtCursor })} aria-current=${isCurrent}
      onClick=${() => choose(entry)}>
      <span class="number">${entry.number}</span>
      <span class=${classes({ answer: true, pencilled: isPencilled, open: !standing })}>${answer}</span>
      ${
        showsClues
          ? clueLine(entry)
          : html`${
              flagOf(doc, entry) &&
              html`<span class="warning"
        title="Its clue needs another look">⚑</span>`
            }${figure(entry)}`
      }
    </button>
  </li>`,
  );
}

/** @param {Entry} entry */
function figure(entry) {
  const standing = standingOf(entry);
  const count = lastSurvey()?.counts[entry.span];
  if (standing) {
    const { fault, score } = standing;
    const text = fault === "weak" ? `▾ ${score}` : fault || score;
    return html`<span class=${classes({ score: true, warning: fault })}
      title=${fault ? `It is ${fault}` : "Its score"}>${text}</span>`;
  }
  if (count === undefined || isComplete(state.doc, entry)) return null;
  return html`<span class=${classes({ count: true, bad: !count, few: count <= FEW })} title="Words that fit">
    ${count ? inDigits(count) : "✕ 0"}</span>`;
}

/** @param {Entry} entry */
function clueLine(entry) {
  const clue = clueOf(state.doc, entry);
  const first = !clue?.text && beginningOf(state.doc, entry);
  if (!clue?.text) return html`<span class="clue soft">${first ? `See ${first.name}` : "—"}</span>`;
  const flag = flagOf(state.doc, entry);
  return html`<span class=${classes({ clue: true, warning: flag })} title=${flag || clue.text}>
    ${flag && "⚑ "}${clueText(clue)}${clue.source && html` <span class="tag">draft</span>`}
    ${hasLongClue(entry) && html` <span class="tag too-long">too long</span>`}
  </span>`;
}
