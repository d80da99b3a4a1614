// How the grid takes input: the hidden field for what is typed, the field for a rebus, and the mouse.

import { isComposing, withTyped } from "../../../render/web/shared/typing.js";
import { lastSurvey } from "../analysis.js";
import * as commands from "../commands.js";
import { BLOCK, HEADINGS, answerOf, lettersOf, position, turned } from "../document.js";
import { focusGrid, typeInGrid } from "../keys.js";
import { counted, currentEntry, state, update } from "../state.js";
import { paste, write } from "../typing.js";
import { html, withValue } from "./parts.js";

/** @import { FieldEvent } from "./parts.js" */

/** @param {Event} event */
const prevent = (event) => event.preventDefault();

function atCursor() {
  const [x, y] = position(state.doc, state.cursor);
  return { "--x": x, "--y": y };
}

let shownCursor = -1;

export function typing() {
  const { doc, cursor } = state;
  const entry = currentEntry();
  const [x, y] = position(doc, cursor);
  const square = doc.squares[cursor];
  const content =
    square.text === BLOCK ? "block" : `${lettersOf(square) || "open"}${square.pencilled ? ", filled" : ""}`;
  const count = entry && lastSurvey()?.counts[entry.span];
  const within = entry
    ? `${entry.number} ${HEADINGS[entry.direction]}, ${answerOf(doc, entry)}, ${counted(count ?? 0, "word")}. `
    : "";
  const onInput = withTyped(typeInGrid);
  const onPaste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    paste(event.clipboardData?.getData("text") ?? "");
  };
  const follow = (/** @type {HTMLElement | null} */ input) => {
    if (!input || shownCursor === cursor) return;
    if (shownCursor < 0) queueMicrotask(focusGrid);
    else if (Math.max(doc.width, doc.height) > 15)
      requestAnimationFrame(() => input.scrollIntoView({ block: "nearest", inline: "nearest" }));
    shownCursor = cursor;
  };
  return html`<input id="typing" style=${atCursor()} autocomplete="off" autocapitalize="characters"
    spellcheck=${false} ref=${follow}
    aria-label="The grid. ${within}Row ${y + 1}, column ${x + 1}: ${content}. Alt and 0 leave the grid."
    onInput=${onInput} oncompositionend=${onInput} onPaste=${onPaste} />`;
}

export function rebus() {
  const close = (/** @type {string | null} */ text) => {
    update({ isRebusOpen: false });
    if (text !== null && text !== lettersOf(state.doc.squares[state.cursor])) write(text);
  };
  const onKeyDown = (/** @type {KeyboardEvent & FieldEvent} */ event) => {
    if (isComposing(event) || !["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    close(event.key === "Escape" ? null : event.currentTarget.value);
    focusGrid();
  };
  const onBlur = withValue((text) => state.isRebusOpen && document.hasFocus() && close(text));
  return html`<input id="rebus" style=${atCursor()} aria-label="This cell's letters; Enter sets them"
    maxlength="100" autocomplete="off" spellcheck=${false}
    ref=${startRebus} onKeyDown=${onKeyDown} onBlur=${onBlur} />`;
}

/** @param {HTMLInputElement | null} input */
function startRebus(input) {
  if (!input) return;
  input.value = lettersOf(state.doc.squares[state.cursor]);
  input.focus();
  input.select();
}

/** What a drag does in each new cell that it reaches. @type {((cell: number) => void) | null} */
let dragging = null;
let lastCell = -1;

/** @param {PointerEvent} event */
function cellAt({ clientX, clientY }) {
  const element = document.elementFromPoint(clientX, clientY)?.closest("[data-cell]");
  return element instanceof HTMLElement
    ? { cell: Number(element.dataset.cell), box: element.getBoundingClientRect() }
    : null;
}

/** @param {PointerEvent} event */
function press(event) {
  const found = cellAt(event);
  const tool = event.button === 2 ? "block" : state.tool;
  dragging = null;
  if (!found || event.button === 1) return;
  focusGrid();
  if (state.preview?.version) return update({ preview: null });
  const { cell, box } = found;
  const adds = event.ctrlKey || event.metaKey;
  const before = state.selection;
  lastCell = cell;
  if (tool === "bar") {
    const [dx, dy] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    if (Math.abs(dx) > Math.abs(dy)) commands.toggleBar(cell, "h", Math.sign(dx));
    else commands.toggleBar(cell, "v", Math.sign(dy) || 1);
  } else if (tool !== "letter") {
    const mark = /** @type {commands.Mark} */ (tool);
    const isOn = !commands.hasMark(mark, cell);
    const group = `drag ${event.timeStamp}`;
    dragging = (reached) => {
      commands.moveTo(reached);
      commands.setMark(mark, [reached], isOn, { group });
    };
    dragging(cell);
  } else {
    if (adds) commands.selectAlso(cell);
    else if (event.shiftKey) commands.selectTo(cell);
    else if (cell === state.cursor && !before.length)
      commands.moveTo(cell, turned(currentEntry()?.direction ?? state.direction));
    else commands.enter(cell);
    const besides = adds ? state.selection : [];
    dragging = (reached) => commands.selectTo(reached, besides);
  }
}

/** @param {PointerEvent} event */
function drag(event) {
  if (!event.buttons) dragging = null;
  const cell = dragging && cellAt(event)?.cell;
  if (typeof cell !== "number" || cell === lastCell) return;
  lastCell = cell;
  dragging?.(cell);
}

/** The attributes that give the grid its mouse. */
export const MOUSE = {
  onPointerDown: press,
  onPointerMove: drag,
  onMouseDown: prevent,
  onContextMenu: prevent,
};
