// The grid: its cells, the mouse on them, and the hidden field that takes what is typed.

import { hopelessAreas, lacksBlocks, lastSurvey, standingOf } from "../analysis.js";
import * as commands from "../commands.js";
import { BLOCK, HEADINGS, OPEN, UNDECIDED, answerOf, isLetter, layoutOf, lettersOf, patternKey, position, withFill } from "../document.js";
import { isEqual } from "../history.js";
import { focusGrid, typeInGrid } from "../keys.js";
import { counted, currentEntry, state, update } from "../state.js";
import { classes, html, withValue } from "./parts.js";

/** @import { Doc } from "../document.js" */
/** @import { FieldEvent, View } from "./parts.js" */

const TIGHT = 5, TIGHTEST = 2; // So few letters are left for a cell with one dot, and with two.

/** By an entry's direction, and the step from its question to its first cell. @type {Record<string, string>} */
const ARROWS = { "h 1 0": "→", "h 0 1": "↳", "h 0 -1": "↱", "v 0 1": "↓", "v 1 0": "↴", "v -1 0": "↙" };

/** The last view of each cell. Preact passes over one that is the same object. @type {{ look: string, view: View }[]} */
const drawn = [];

export function grid() {
  const { preview, running } = state, best = running?.best && patternKey(running.doc) === patternKey(state.doc) && running.best;
  const doc = preview?.doc ?? (best ? withFill(state.doc, best.cells) : state.doc);
  const isSameSize = doc.width === state.doc.width && doc.height === state.doc.height;
  const [{ numbers }, arrows] = [layoutOf(doc), arrowsOf(doc)];
  const marks = preview?.version ? {} : marksOf(), letters = preview || best ? [] : (lastSurvey()?.letters ?? []);
  const cells = doc.squares.map((square, cell) => {
    const left = isLetter(square.text) ? "" : (letters[cell] ?? ""), forced = [...left].length === 1 ? left : "";
    const text = lettersOf(square) || forced || (square.text === BLOCK || square.text === OPEN ? (arrows.get(cell) ?? "") : square.text);
    const own = state.doc.squares[cell];
    const names = classes({
      cell: true,
      block: square.text === BLOCK,
      void: square.void,
      undecided: square.text === UNDECIDED,
      typed: isLetter(square.text) && !square.pencilled,
      pencilled: square.pencilled,
      forced,
      tight: !forced && left && left.length <= TIGHT,
      tightest: !forced && left && left.length <= TIGHTEST,
      circle: square.circle,
      shaded: square.colour,
      left: square.left,
      top: square.top,
      previewed: preview && isSameSize && (preview.version ? !isEqual(square, own) : square.text !== own.text),
      [`facing-${state.direction}`]: cell === state.cursor && !currentEntry() && (square.void || square.text === OPEN),
      cursor: !preview?.version && cell === state.cursor,
      ...Object.fromEntries(Object.entries(marks).map(([name, marked]) => [name, marked.has(cell)])),
    });
    const number = numbers[cell], look = [names, text, number, square.colour, left.length <= TIGHT && left].join();
    if (drawn[cell]?.look !== look) {
      const style = { "--shade": square.colour, "--letters": [...text].length };
      const title = left.length > 1 && left.length <= TIGHT ? `Only ${[...left].join(", ")} fit here` : undefined;
      drawn[cell] = { look, view: html`<div class=${names} data-cell=${cell} style=${style} title=${title}><i>${number}</i><b>${text}</b></div>` };
    }
    return drawn[cell].view;
  });
  const [x, y] = position(state.doc, state.cursor);
  return html`<div id="board">
    <div id="grid" class="tool-${state.tool}" style=${{ "--columns": doc.width, "--rows": doc.height, "--x": x, "--y": y }}
      onPointerDown=${press} onPointerMove=${drag} onMouseDown=${prevent} onContextMenu=${prevent}>
      <div id="cells" aria-hidden="true">${cells}</div>
      ${typing()}${state.isRebusOpen && rebus()}
    </div>
  </div>`;
}

/** @returns {Record<string, Set<number>>} */
function marksOf() {
  const { doc, check, preview, running } = state, cellsOf = (/** @type {{ cells: number[] }[]} */ all) => new Set(all.flatMap((x) => x.cells));
  const faults = check && patternKey(check.doc) === patternKey(doc) ? check.faults : [];
  const isFaulty = (/** @type {import("../document.js").Entry} */ entry) =>
    standingOf(entry)?.fault && (standingOf(entry)?.fault === "banned" || entry.cells.some((cell) => doc.squares[cell].pencilled));
  return {
    current: new Set(state.selection.length ? [] : currentEntry()?.cells),
    selected: new Set(state.selection),
    pointed: new Set(state.pointed),
    hopeless: preview ? new Set(preview.marked) : cellsOf(hopelessAreas().filter((area) => !lacksBlocks(area))),
    fault: cellsOf(faults.filter((fault) => fault.rule !== "word count" && fault.rule !== "block count")),
    weak: cellsOf(preview || running?.best ? [] : layoutOf(doc).entries.filter(isFaulty)),
  };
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
  return html`<input id="typing" autocomplete="off" autocapitalize="characters" spellcheck=${false} ref=${follow}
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
  return html`<input id="rebus" aria-label="This cell's letters; Enter sets them" maxlength="100" autocomplete="off" spellcheck=${false}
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
