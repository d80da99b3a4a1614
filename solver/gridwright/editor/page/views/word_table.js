// The box into which a list is pasted, and the table of the answers and clues that were read from it.

import { isComposing } from "../../../render/web/shared/typing.js";
import { counted, sentence } from "../state.js";
import * as tables from "../word_table.js";
import { classes, field, html, withValue } from "./parts.js";

/** @import { Pair, Row, WordTable } from "../word_table.js" */

/** @param {WordTable} table @param {string} label @param {string} example @param {number} lines */
export const pasteBox = (table, label, example, lines) =>
  field(
    label,
    html`<textarea rows=${lines} placeholder=${example} value=${table.written.text}
      onInput=${withValue((text) => tables.setText(table, text))} />`,
  );

/** @param {WordTable} table */
export function wordTable(table) {
  const rows = tables.rowsOf(table);
  const doubtful = rows.filter((row) => row.doubt);
  const removed = tables.removedRows(table).length;
  const { error, notes } = table.reading;
  const advice = doubtful.map((row) => partsOf(row.doubt).advice).find(Boolean);
  const remarks = advice ? [`Correct the rows, or else in the text ${advice}`, ...notes] : notes;
  const isBeingRead = tables.isBeingRead(table);
  return html`<div class=${classes({ "word-table": true, "of-theme": table.isTheme })} aria-busy=${isBeingRead}>
    <div class="line">
      <label class="title-field"><span class="soft">Title</span><input autocomplete="off"
        value=${tables.titleOf(table)} onInput=${withValue((title) => tables.setTitle(table, title))} /></label>
      <button type="button" aria-pressed=${table.written.isSwapped} aria-disabled=${!rows.length}
        onClick=${() => tables.swapColumns(table)}>Swap columns</button>
      <button type="button" onClick=${() => addAndFocus(table)}>Add a row</button>
    </div>
    <div class="sheet">
      <table id="word-table" onKeyDown=${(/** @type {KeyboardEvent} */ event) => onEnter(event, table)}
        onPaste=${(/** @type {ClipboardEvent} */ event) => onPaste(event, table)}>
        <thead><tr><th /><th>Answer</th><th>Clue</th><th /></tr></thead>
        ${rows.map((row, at) => rowView(table, row, at + 1))}
      </table>
      ${!rows.length && html`<p class="empty">Your answers and clues appear here, for you to check.</p>`}
    </div>
    <p class="tally soft">
      <span role="status">
        ${isBeingRead ? "Reading…" : counted(rows.filter((row) => row.answer.trim()).length, "answer")}</span>
      ${doubtful.length > 0 && html`<span class="warning">▲ ${counted(doubtful.length, "row")} in doubt</span>`}
      ${
        doubtful.length > 1 &&
        html`<button type="button" class="link" onClick=${() => tables.confirmRows(table, doubtful)}>
          Confirm all</button>`
      }
      ${
        removed > 0 &&
        html`<button type="button" class="link" onClick=${() => tables.restoreRemovedRows(table)}>
          Put back ${counted(removed, "removed row")}</button>`
      }
    </p>
    ${error && html`<p class="bad" role="alert">✕ ${sentence(error)}</p>`}
    <ul class="reading-notes soft">${remarks.map((text) => html`<li>${sentence(text)}</li>`)}</ul>
  </div>`;
}

/** A doubt gives its reason and then, after a semicolon, how to settle it in the text. */
function partsOf(doubt = "") {
  const [reason, ...advice] = doubt.split("; ");
  return { reason, advice: advice.join("; ") };
}

/** @param {WordTable} table @param {Row} row @param {number} number */
function rowView(table, row, number) {
  const lacksAnswer = tables.lacksAnswer(row);
  const reason = lacksAnswer ? "This clue has no answer." : partsOf(row.doubt).reason;
  /** @param {keyof Pair} column @param {string} label */
  const cell = (column, label) =>
    html`<td><input data-column=${column} aria-label="${label} ${number}" autocomplete="off" dir="auto"
      value=${row[column]} onInput=${withValue((text) => tables.setCell(table, row, column, text))} /></td>`;
  return html`<tbody key=${row.id} class=${classes({ doubtful: reason })}>
    <tr>
      <th>${number}</th>${cell("answer", "Answer")}${cell("clue", "Clue")}
      <td><button type="button" class="more" aria-label="Remove row ${number}" title="Remove this row"
        onClick=${() => tables.removeRow(table, row)}>×</button></td>
    </tr>
    ${
      reason &&
      html`<tr><td /><td colspan="3"><p class="doubt warning">
        <span>▲ ${sentence(reason)}</span>
        ${
          !lacksAnswer &&
          html`<button type="button" aria-label="Confirm row ${number}"
            onClick=${() => tables.confirmRows(table, [row])}>Confirm</button>`
        }
      </p></td></tr>`
    }
  </tbody>`;
}

/** @param {string} selector */
function focusInTable(selector) {
  const input = document.querySelector(`#word-table ${selector}`);
  if (input instanceof HTMLElement) input.focus();
}

export const focusFirstDoubt = () => focusInTable(".doubtful input");

/** @param {WordTable} table */
function addAndFocus(table) {
  tables.addRow(table);
  queueMicrotask(() => focusInTable("tbody:last-child input"));
}

/**
 * Enter goes down a row, as in a spreadsheet, where it would otherwise submit the form.
 * @param {KeyboardEvent} event
 * @param {WordTable} table
 */
function onEnter(event, table) {
  const { target } = event;
  if (event.key !== "Enter" || isComposing(event) || !(target instanceof HTMLInputElement)) return;
  event.preventDefault();
  const below = target.closest("tbody")?.nextElementSibling;
  const next = below?.querySelector(`[data-column=${target.dataset.column}]`);
  if (next instanceof HTMLElement) next.focus();
  else addAndFocus(table);
}

/**
 * Several lines or columns are read as a list, since one cell would run them together.
 * @param {ClipboardEvent} event
 * @param {WordTable} table
 */
function onPaste(event, table) {
  const text = event.clipboardData?.getData("text") ?? "";
  if (!/[\n\t]/.test(text.trim())) return;
  event.preventDefault();
  tables.appendText(table, text);
}
