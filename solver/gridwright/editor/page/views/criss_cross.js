// What stands round a criss-cross in place of the fill's controls, and the dialog that edits its list.

import { clueOf, reseated, withClue } from "../clues.js";
import { goTo } from "../commands.js";
import { countParts, hasWordBank, inLayout, withoutWords, writtenAnswer } from "../criss_cross.js";
import { deleteWords } from "../deleting_words.js";
import { LARGEST_SIDE, OPEN, answerOf, isCrissCross, layoutOf, remembered } from "../document.js";
import { withKey } from "../edits.js";
import { PANELS } from "../keys.js";
import { abandonSearch, searchFor, sizeOf } from "../proposing.js";
import { change, currentEntry, onUpdate, state, update, updateOwn, watch } from "../state.js";
import { addRow, isBeingRead, newTable, pairsOf, rowsOf, titleOf } from "../word_table.js";
import { closeDialog, dialog, field, html, openDialog, withFields, withValue } from "./parts.js";
import { proposals, proposeFrom, searchButtons } from "./proposals.js";
import { pasteBox, wordTable } from "./word_table.js";

/** @import { Doc } from "../document.js" */
/** @import { Order, Proposal } from "../proposing.js" */
/** @import { WordTable } from "../word_table.js" */

export const crissCrossHint = () => html`<span class="soft">
  <kbd>Delete</kbd> removes a word. Type beside the puzzle to add one, or edit the list.</span>`;

export function crissCrossBar() {
  const { doc, selection } = state;
  const parts = countParts(doc);
  const boxes = doc.squares.filter((square) => square.text === OPEN).length;
  const faults = [
    parts > 1 && `In ${parts} separate parts`,
    boxes && `${boxes} empty ${boxes === 1 ? "box" : "boxes"}`,
  ].filter(Boolean);
  return html`<div id="fill-bar">
    <button class="primary" title="Add, correct or remove words, and lay them out again" onClick=${openList}>
      Edit the list…</button>
    <button aria-disabled=${!selection.length && !currentEntry()} title="The other words stay whole (key: Delete)"
      onClick=${deleteWords}>${selection.length > 1 ? "Delete the selected words" : "Delete this word"}</button>
    <span id="gaps" class="warning" role="status">${faults.length > 0 && `▲ ${faults.join(" · ")}`}</span>
  </div>`;
}

/** The dialog may be closed by accident, so its table lasts for as long as the puzzle is unchanged. */
const tableOf = remembered((/** @type {Doc} */ doc) => {
  const spellings = state.desk.languages[doc.settings.language] ?? {};
  const given = layoutOf(doc).entries.map((entry) => ({
    id: entry.span,
    answer: writtenAnswer(doc, entry, spellings),
    clue: clueOf(doc, entry)?.text ?? "",
  }));
  return newTable({ given, written: { title: doc.texts.title ?? "" } });
});

const most = { width: "", height: "" };

/** @returns {Order | undefined} */
function shownOrder() {
  if (state.dialog !== listDialog) return undefined;
  const { doc } = state;
  return {
    kind: "criss-cross",
    rows: pairsOf(tableOf(doc)),
    size: sizeOf(most.width, most.height),
    settings: doc.settings,
    word_bank: hasWordBank(doc),
  };
}

const openList = () => openDialog(listDialog);

function listDialog() {
  const table = tableOf(state.doc);
  const order = shownOrder();
  const search = order && searchFor(order);
  /** @param {string} label @param {keyof typeof most} name */
  const side = (label, name) =>
    field(
      label,
      html`<input type="number" min="1" max=${LARGEST_SIDE} placeholder="any" value=${most[name]}
        onInput=${withValue((value) => updateOwn(most, { [name]: value }))} />`,
    );
  return dialog(
    "Edit the list",
    html`<div class="making">
      <form onSubmit=${withFields(() => proposeFrom(table, shownOrder))}>
        ${wordTable(table)}${wordsSetAside(table)}
        <div class="line">
          ${pasteBox(table, "More words, one on each line, with or without clues", "", 2)}
          ${side("Most width", "width")}${side("Most height", "height")}
        </div>
        <div class="buttons">
          ${searchButtons("Lay them out again", table, search)}
          <button key="keep" type="button" aria-disabled=${!fitsLayout(table)} onClick=${() => keepLayout(table)}
            title="For changes to the clues and the title, and for removing words">Apply to this layout</button>
        </div>
      </form>
      ${
        search && !isBeingRead(table)
          ? proposals(search, (chosen) => takeLayout(table, chosen))
          : html`<p class="empty">New layouts appear here. Your puzzle stays as it is until you choose one.</p>`
      }
    </div>`,
    "wide",
  );
}

/** Offers the words that were deleted or left out, whose clues are set aside. @param {WordTable} table */
function wordsSetAside(table) {
  const { doc } = state;
  const placed = new Set(layoutOf(doc).entries.map((entry) => answerOf(doc, entry)));
  const listed = new Set(rowsOf(table).map((row) => row.answer));
  const offered = new Map(
    Object.values(doc.clues)
      .filter(({ shelved, answer }) => shelved && !answer.includes(OPEN))
      .filter(({ answer }) => !placed.has(answer) && !listed.has(answer))
      .map(({ answer, text }) => [answer, text]),
  );
  return (
    offered.size > 0 &&
    html`<div class="chips"><span class="soft">Set aside:</span>${[...offered].map(
      ([answer, clue]) => html`<button type="button" title="Put it back in the list"
        onClick=${() => addRow(table, { answer, clue })}>+ ${answer}</button>`,
    )}</div>`
  );
}

/** Whether every answer of the table is one that the grid has. @param {WordTable} table */
const fitsLayout = (table) =>
  !isBeingRead(table) &&
  rowsOf(table)
    .filter((row) => row.answer || row.clue)
    .every((row) => table.given.some(({ id, answer }) => id === row.id && answer === row.answer));

/** @param {Doc} doc @param {WordTable} table */
const withTitle = (doc, table) => ({
  ...doc,
  texts: withKey(doc.texts, "title", titleOf(table).trim() || undefined),
});

/** @param {WordTable} table */
function keepLayout(table) {
  const clues = new Map(rowsOf(table).map((row) => [row.id, row.clue]));
  const { entries } = layoutOf(state.doc);
  let doc = withTitle(state.doc, table);
  for (const entry of entries) {
    const text = clues.get(entry.span);
    if (text !== undefined && text !== (clueOf(doc, entry)?.text ?? "")) doc = withClue(doc, entry, { text });
  }
  const removed = entries.filter((entry) => !clues.has(entry.span));
  change("edit the list", reseated(doc, withoutWords(doc, removed)));
  closeDialog();
}

/** @param {WordTable} table @param {Proposal} chosen */
function takeLayout(table, chosen) {
  change("lay out again", withTitle(inLayout(state.doc, chosen.document), table));
  queueMicrotask(() => goTo(layoutOf(state.doc).entries[0]));
  update({ outcome: "The words are laid out again. Undo brings back the earlier layout." });
  closeDialog();
}

/** A criss-cross has no fill, and so no panels for candidates and fills. */
export const shownPanels = () =>
  isCrissCross(state.doc) ? PANELS.filter((panel) => panel !== "words" && panel !== "fills") : PANELS;

export function startCrissCrosses() {
  watch(
    () => [state.panel, isCrissCross(state.doc)],
    () => shownPanels().includes(state.panel) || update({ panel: "clues" }),
  );
  onUpdate(() => state.screen === "edit" && abandonSearch(shownOrder()));
}
