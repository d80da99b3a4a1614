// The grid: its cells, the mouse on them, and the hidden field that takes what is typed.

import { hopelessAreas, lacksBlocks, lastSurvey, standingOf } from "../analysis.js";
import * as commands from "../commands.js";
import { BLOCK, HEADINGS, OPEN, UNDECIDED, answerOf, isLetter, isTyped, layoutOf, lettersOf, patternKey, position, withFill } from "../document.js";
import { isEqual } from "../history.js";
import { focusGrid, typeInGrid } from "../keys.js";
import { counted, currentEntry, state, update } from "../state.js";
import { cached, cachedEach, classes, html, withValue } from "./parts.js";

/** @import { Doc, Entry, Square } from "../document.js" */
/** @import { FieldEvent } from "./parts.js" */

const TIGHT = 5, TIGHTEST = 2; // So few letters are left for a cell with one dot, and with two.

/** By an entry's direction, and the step from its question to its first cell. @type {Record<string, string>} */
const ARROWS = { "h 1 0": "→", "h 0 1": "↳", "h 0 -1": "↱", "v 0 1": "↓", "v 1 0": "↴", "v -1 0": "↙" };

const wholeGrid = cached(), eachRow = cachedEach(), eachCell = cachedEach();

export function grid() {
  const { doc, preview, running, survey, check, outlook, cursor, direction, selection, pointed, tool, isRebusOpen, epoch } = state;
  return wholeGrid([doc, preview, running?.best, survey, check, outlook?.hopeless, cursor, direction, selection, pointed, tool, isRebusOpen, epoch], board);
}

function board() {
  const { preview, running } = state, best = running?.best && patternKey(running.doc) === patternKey(state.doc) && running.best;
  const doc = preview?.doc ?? (best ? withFill(state.doc, best.cells) : state.doc);
  const [{ numbers }, arrows, marks] = [layoutOf(doc), arrowsOf(doc), marksOn(doc)];
  const letters = preview || best ? [] : (lastSurvey()?.letters ?? []);
  const cells = doc.squares.map((square, cell) => {
    const open = isLetter(square.text) ? "" : (letters[cell] ?? ""), left = open.length <= TIGHT ? open : "";
    const values = /** @type {const} */ ([square.text, square.pencilled, square.void, square.circle, square.colour, square.left, square.top]);
    const [mark, number, arrow] = [marks[cell] ?? "", numbers[cell], arrows.get(cell)];
    return eachCell(cell, [...values, left, mark, number, arrow], () => cellView(square, cell, left, mark, number, arrow));
  });
  const rows = Array.from({ length: doc.height }, (_, y) => {
    const own = cells.slice(y * doc.width, (y + 1) * doc.width);
    return eachRow(y, [doc.width, ...own], () => html`<div class="row">${own}</div>`);
  });
  return html`<div id="board">
    <div id="grid" class=${classes({ [`tool-${state.tool}`]: true, shaped: doc.squares.some((x) => x.void) })} style="--columns: ${doc.width}; --rows: ${doc.height}"
      onPointerDown=${press} onPointerMove=${drag} onMouseDown=${prevent} onContextMenu=${prevent}>
      <div id="cells" aria-hidden="true">${rows}</div>
      ${typing()}${state.isRebusOpen && rebus()}
    </div>
  </div>`;
}

/**
 * @param {Square} square @param {number} cell @param {string} left The letters that fit it, if they are few.
 * @param {string} marks @param {number | undefined} number @param {string} arrows
 */
function cellView(square, cell, left, marks, number, arrows = "") {
  const forced = left.length === 1 ? left : "";
  const text = lettersOf(square) || forced || (square.text === BLOCK || square.text === OPEN ? arrows : square.text);
  const names = classes({
    block: square.text === BLOCK,
    void: square.void,
    undecided: square.text === UNDECIDED,
    typed: isTyped(square),
    pencilled: square.pencilled,
    forced,
    rebus: [...text].length > 1 && !arrows,
    tight: left.length > 1,
    tightest: left.length > 1 && left.length <= TIGHTEST,
    circle: square.circle,
    shaded: square.colour,
    left: square.left,
    top: square.top,
  });
  const style = { "--shade": square.colour, "--letters": [...text].length };
  const title = left.length > 1 ? `Only ${[...left].join(", ")} fit here` : undefined;
  return html`<div class="cell ${names}${marks}" data-cell=${cell} style=${style} title=${title}>${number && html`<i>${number}</i>`}<b>${text}</b></div>`;
}

/** By cell, the classes that come of other things than its square. @param {Doc} shown */
function marksOn(shown) {
  const { doc, check, preview, running } = state;
  /** @type {string[]} */
  const marks = [];
  /** @param {string} name @param {number[]} [cells] */
  const mark = (name, cells = []) => new Set(cells).forEach((cell) => (marks[cell] = `${marks[cell] ?? ""} ${name}`));
  if (preview && shown.width === doc.width && shown.height === doc.height) {
    const differs = (/** @type {number} */ cell) => (preview.version ? !isEqual(shown.squares[cell], doc.squares[cell]) : shown.squares[cell].text !== doc.squares[cell].text);
    mark("previewed", [...doc.squares.keys()].filter(differs));
  }
  if (preview?.version) return marks;
  const faults = check && patternKey(check.doc) === patternKey(doc) ? check.faults : [];
  const isWeak = (/** @type {Entry} */ entry) => {
    const fault = standingOf(entry)?.fault;
    return fault === "banned" || (fault && entry.cells.some((cell) => doc.squares[cell].pencilled));
  };
  mark(currentEntry() ? "cursor" : `cursor facing-${state.direction}`, [state.cursor]);
  mark("current", state.selection.length ? [] : currentEntry()?.cells);
  mark("selected", state.selection);
  mark("pointed", state.pointed);
  mark("hopeless", preview ? preview.marked : hopelessAreas().filter((area) => !lacksBlocks(area)).flatMap((area) => area.cells));
  mark("fault", faults.filter((fault) => !fault.rule.endsWith(" count")).flatMap((fault) => fault.cells));
  mark("weak", preview || running?.best ? [] : layoutOf(doc).entries.filter(isWeak).flatMap((entry) => entry.cells));
  return marks;
}

/** For each question cell of an arrowword. @param {Doc} doc */
function arrowsOf(doc) {
  /** @type {Map<number, string>} */
  const arrows = new Map();
  for (const [span, [x, y]] of Object.entries(doc.questions)) {
    const [startX, startY] = span.slice(1).split(",").map(Number), cell = y * doc.width + x;
    arrows.set(cell, (arrows.get(cell) ?? "") + (ARROWS[`${span[0]} ${startX - x} ${startY - y}`] ?? ""));
  }
  return arrows;
}

/** @param {Event} event */
const prevent = (event) => event.preventDefault();

function atCursor() {
  const [x, y] = position(state.doc, state.cursor);
  return { "--x": x, "--y": y };
}

let shownCursor = -1;

function typing() {
  const { doc, cursor } = state, entry = currentEntry(), [x, y] = position(doc, cursor), square = doc.squares[cursor];
  const content = square.text === BLOCK ? "block" : `${lettersOf(square) || "open"}${square.pencilled ? ", filled" : ""}`;
  const count = entry && lastSurvey()?.counts[entry.span];
  const within = entry ? `${entry.number} ${HEADINGS[entry.direction]}, ${answerOf(doc, entry)}, ${counted(count ?? 0, "word")}. ` : "";
  const onInput = (/** @type {FieldEvent & { isComposing?: boolean }} */ event) => {
    if (event.isComposing) return;
    const text = event.currentTarget.value;
    event.currentTarget.value = "";
    typeInGrid(text);
  };
  const onPaste = (/** @type {ClipboardEvent} */ event) => {
    event.preventDefault();
    commands.paste(event.clipboardData?.getData("text") ?? "");
  };
  const follow = (/** @type {HTMLElement | null} */ input) => {
    if (!input || shownCursor === cursor) return;
    if (shownCursor < 0) queueMicrotask(focusGrid);
    else if (Math.max(doc.width, doc.height) > 15) requestAnimationFrame(() => input.scrollIntoView({ block: "nearest", inline: "nearest" }));
    shownCursor = cursor;
  };
  return html`<input id="typing" style=${atCursor()} autocomplete="off" autocapitalize="characters" spellcheck=${false} ref=${follow}
    aria-label="The grid. ${within}Row ${y + 1}, column ${x + 1}: ${content}. 0 leaves the grid."
    onInput=${onInput} oncompositionend=${onInput} onPaste=${onPaste} />`;
}

function rebus() {
  const close = (/** @type {string | null} */ text) => {
    update({ isRebusOpen: false });
    if (text !== null) commands.write(text);
    focusGrid();
  };
  const onKeyDown = (/** @type {KeyboardEvent & FieldEvent} */ event) => {
    if (event.isComposing || !["Enter", "Escape", "Tab"].includes(event.key)) return;
    event.preventDefault();
    close(event.key === "Escape" ? null : event.currentTarget.value);
  };
  const onBlur = withValue((text) => state.isRebusOpen && document.hasFocus() && close(text === lettersOf(state.doc.squares[state.cursor]) ? null : text));
  return html`<input id="rebus" style=${atCursor()} aria-label="This cell's letters; Enter sets them" maxlength="100" autocomplete="off" spellcheck=${false}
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
  return element instanceof HTMLElement ? { cell: Number(element.dataset.cell), box: element.getBoundingClientRect() } : null;
}

/** @param {PointerEvent} event */
function press(event) {
  const found = cellAt(event), tool = event.button === 2 ? "block" : state.tool;
  dragging = null;
  if (!found || event.button === 1) return;
  focusGrid();
  if (state.preview?.version) return update({ preview: null });
  const { cell, box } = found, adds = event.ctrlKey || event.metaKey, before = state.selection;
  lastCell = cell;
  if (tool === "bar") {
    const [dx, dy] = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    if (Math.abs(dx) > Math.abs(dy)) commands.toggleBar(cell, "h", Math.sign(dx));
    else commands.toggleBar(cell, "v", Math.sign(dy) || 1);
  } else if (tool !== "letter") {
    const mark = /** @type {commands.Mark} */ (tool), isOn = !commands.hasMark(mark, cell), group = `drag ${event.timeStamp}`;
    dragging = (reached) => {
      commands.moveTo(reached);
      commands.setMark(mark, [reached], isOn, group);
    };
    dragging(cell);
  } else {
    if (adds) commands.selectAlso(cell);
    else if (event.shiftKey) commands.selectTo(cell);
    else if (cell === state.cursor && !before.length) commands.turn();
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
