// The grid, and the look of each of its cells.

import { lettersIn } from "../../../render/web/shared/letters.js";
import {
  freshCheck,
  hopelessAreas,
  lacksBlocks,
  lastSurvey,
  misspelledEntries,
  standingOf,
} from "../analysis.js";
import {
  BLOCK,
  OPEN,
  UNDECIDED,
  isFilled,
  isLetter,
  isTyped,
  layoutOf,
  lettersOf,
  placeOf,
} from "../document.js";
import { withFill } from "../edits.js";
import { isEqual } from "../history.js";
import { currentEntry, state } from "../state.js";
import { MOUSE, rebus, typing } from "./grid_input.js";
import { cached, cachedEach, classes, html } from "./parts.js";

/** @import { Doc, Entry, Square } from "../document.js" */

const TIGHT = 5;
const TIGHTEST = 2; // So few letters are left for a cell with one dot, and with two.

/**
 * By an entry's direction, and the step from its question to its first cell.
 * @type {Record<string, string>}
 */
const ARROWS = { "h 1 0": "→", "h 0 1": "↳", "h 0 -1": "↱", "v 0 1": "↓", "v 1 0": "↴", "v -1 0": "↙" };

const wholeGrid = cached();
const eachRow = cachedEach();
const eachCell = cachedEach();

/** @type {(keyof typeof state)[]} */
const DRAWN_FROM = [
  "doc",
  "preview",
  "survey",
  "check",
  "cursor",
  "direction",
  "selection",
  "pointed",
  "tool",
  "isRebusOpen",
  "epoch",
];

export const grid = () =>
  wholeGrid([state.running?.best, state.outlook?.hopeless, ...DRAWN_FROM.map((name) => state[name])], board);

function board() {
  const { preview, running } = state;
  const best = running?.best;
  const doc = preview?.doc ?? (best ? withFill(state.doc, best.cells) : state.doc);
  const [{ numbers }, arrows, marks] = [layoutOf(doc), arrowsOf(doc), marksOn(doc)];
  const letters = preview || best ? [] : (lastSurvey()?.letters ?? []);
  const cells = doc.squares.map((square, cell) => {
    const open = isLetter(square.text) ? "" : (letters[cell] ?? "");
    const left = lettersIn(open).length <= TIGHT ? open : "";
    const values = /** @type {const} */ ([
      square.text,
      square.pencilled,
      square.void,
      square.circle,
      square.colour,
      square.left,
      square.top,
    ]);
    const [mark, number, arrow] = [marks[cell] ?? "", numbers[cell], arrows.get(cell)];
    return eachCell(cell, [...values, left, mark, number, arrow], () =>
      cellView(square, cell, left, mark, number, arrow),
    );
  });
  const rows = Array.from({ length: doc.height }, (_, y) => {
    const own = cells.slice(y * doc.width, (y + 1) * doc.width);
    return eachRow(y, [doc.width, ...own], () => html`<div class="row">${own}</div>`);
  });
  return html`<div id="board">
    <div id="grid" class=${classes({ [`tool-${state.tool}`]: true, shaped: doc.squares.some((x) => x.void) })}
      style="--columns: ${doc.width}; --rows: ${doc.height}"
      ...${MOUSE}>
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
  const fitting = lettersIn(left);
  const forced = fitting.length === 1 ? left : "";
  const text =
    lettersOf(square) || forced || (square.text === BLOCK || square.text === OPEN ? arrows : square.text);
  const names = classes({
    block: square.text === BLOCK,
    void: square.void,
    undecided: square.text === UNDECIDED,
    typed: isTyped(square),
    pencilled: square.pencilled,
    forced,
    rebus: lettersIn(text).length > 1 && !arrows,
    tight: fitting.length > 1,
    tightest: fitting.length > 1 && fitting.length <= TIGHTEST,
    circle: square.circle,
    shaded: square.colour,
    left: square.left,
    top: square.top,
  });
  const style = { "--shade": square.colour, "--letters": lettersIn(text).length };
  const title = fitting.length > 1 ? `Only ${fitting.join(", ")} fit here` : undefined;
  return html`<div class="cell ${names}${marks}" data-cell=${cell} style=${style} title=${title}>
    ${number && html`<i>${number}</i>`}<b>${text}</b></div>`;
}

/** By cell, the classes that come of other things than its square. @param {Doc} shown */
function marksOn(shown) {
  const { doc, preview, running } = state;
  /** @type {string[]} */
  const marks = [];
  /** @param {string} name @param {number[]} [cells] */
  const mark = (name, cells = []) =>
    new Set(cells).forEach((cell) => (marks[cell] = `${marks[cell] ?? ""} ${name}`));
  if (preview && shown.width === doc.width && shown.height === doc.height) {
    const differs = (/** @type {number} */ cell) =>
      preview.version
        ? !isEqual(shown.squares[cell], doc.squares[cell])
        : shown.squares[cell].text !== doc.squares[cell].text;
    mark("previewed", [...doc.squares.keys()].filter(differs));
  }
  if (preview?.version) return marks;
  const faults = freshCheck()?.faults ?? [];
  const isWeak = (/** @type {Entry} */ entry) => {
    const fault = standingOf(entry)?.fault;
    return fault === "banned" || (fault && isFilled(doc, entry));
  };
  mark(currentEntry() ? "cursor" : `cursor facing-${state.direction}`, [state.cursor]);
  mark("current", state.selection.length ? [] : currentEntry()?.cells);
  mark("selected", state.selection);
  mark("pointed", state.pointed);
  mark(
    "hopeless",
    preview
      ? preview.marked
      : hopelessAreas()
          .filter((area) => !lacksBlocks(area))
          .flatMap((area) => area.cells),
  );
  mark("misspelled", preview ? [] : misspelledEntries().flatMap((entry) => entry.cells));
  mark(
    "fault",
    faults.filter((fault) => !fault.rule.endsWith(" count")).flatMap((fault) => fault.cells),
  );
  mark(
    "weak",
    preview || running?.best
      ? []
      : layoutOf(doc)
          .entries.filter(isWeak)
          .flatMap((entry) => entry.cells),
  );
  return marks;
}

/** For each question cell of an arrowword. @param {Doc} doc */
function arrowsOf(doc) {
  /** @type {Map<number, string>} */
  const arrows = new Map();
  for (const [span, [x, y]] of Object.entries(doc.questions)) {
    const [startX, startY] = placeOf(span);
    const cell = y * doc.width + x;
    arrows.set(cell, (arrows.get(cell) ?? "") + (ARROWS[`${span[0]} ${startX - x} ${startY - y}`] ?? ""));
  }
  return arrows;
}
