// The keyboard: one table, from which the keys work and the help is written.

import { ARROWS, isComposing, shortcutLetter } from "../../render/web/shared/typing.js";
import * as commands from "./commands.js";
import { isCrissCross } from "./document.js";
import { fill, placeBlocks } from "./filling.js";
import { currentEntry, redo, state, undo, update } from "./state.js";
import { type, typeBlock, typeDigit } from "./typing.js";
import { judgeCurrentWord } from "./views/own_words.js";

/**
 * @typedef {object} Binding
 * @property {string[]} keys
 * @property {string} does
 * @property {(key: string) => unknown} act
 * @property {string} [shown] In place of the keys.
 */

export const PANELS = ["words", "fills", "clues", "check", "search", "puzzle", "versions"];
const ARROW_KEYS = Object.keys(ARROWS);

export const focusGrid = () => document.getElementById("typing")?.focus({ preventScroll: true });

/** @param {string} panel */
export function enterPanel(panel) {
  update({ panel, preview: null });
  queueMicrotask(focusPanel);
}

export function focusPanel() {
  const choices = [
    "#panel [data-first]",
    "#panel :is(input, button, select)",
    "[role=tab][aria-selected=true]",
  ];
  const first = choices.map((selector) => document.querySelector(selector)).find(Boolean);
  if (first instanceof HTMLElement) first.focus();
}

/** The field in which the user last wrote a part of the puzzle: the grid, a clue or a title. @type {HTMLElement | null} */
let lastField = null;

/** @param {FocusEvent} event */
export function noteFocus({ target }) {
  if (target instanceof HTMLElement && target.matches("#typing, #panel [data-saved]")) lastField = target;
}

/** Give the keyboard back to where the user was typing, so that a clue never goes on in the grid. */
export function returnFocus() {
  if (lastField?.isConnected) lastField.focus({ preventScroll: true });
  else if (state.panel === "clues") focusPanel();
  else focusGrid();
}

/** @param {string} key */
function arrow(key) {
  const [dx, dy] = ARROWS[key.replace("Shift+", "")];
  commands.step(dx ? "h" : "v", dx + dy, key.startsWith("Shift"));
}

function escape() {
  if (state.running) state.running.stop();
  else if (state.preview || state.selection.length) update({ preview: null, selection: [] });
  else if (state.tool !== "letter") update({ tool: "letter" });
  else update({ isRebusOpen: true });
}

/** @param {boolean} stopsFill */
function backToGrid(stopsFill) {
  if (stopsFill) state.running?.stop();
  update({ preview: null });
  focusGrid();
}

/** @param {string} id */
const click = (id) => document.getElementById(id)?.click();

/** Those that work while the grid has the keyboard. @type {Record<string, Binding[]>} */
export const IN_THE_GRID = {
  Moving: [
    { keys: ARROW_KEYS, shown: "Arrows", does: "Move", act: arrow },
    { keys: [" "], shown: "Space", does: "Turn between across and down", act: commands.turn },
    {
      keys: ["Tab", "Shift+Tab"],
      does: "Next or previous entry",
      act: (key) => commands.nextEntry(key === "Tab" ? 1 : -1),
    },
    {
      keys: ["Home", "End"],
      does: "Start or end of the entry",
      act: (key) => commands.moveTo(currentEntry()?.cells.at(key === "Home" ? 0 : -1) ?? state.cursor),
    },
    { keys: ["!"], does: "The tightest entry", act: commands.goToTightest },
    { keys: ARROW_KEYS.map((key) => `Shift+${key}`), shown: "Shift+Arrows", does: "Select", act: arrow },
    { keys: ["Ctrl+A"], does: "Select all", act: commands.selectAll },
  ],
  "The grid": [
    { keys: ["."], does: "Block, with its partner", act: () => typeBlock(isInPhrase()) },
    { keys: [","], does: "Bar after the cell, or the letter just typed", act: commands.typeBar },
    { keys: [":"], does: "Place the other blocks; again for others", act: placeBlocks },
    { keys: ["@"], does: "Circle", act: () => commands.toggleMark("circle") },
    { keys: ["#"], does: "Shading", act: () => commands.toggleMark("shade") },
    { keys: ["/"], does: "Undecided: a block or a letter", act: () => commands.toggleMark("undecided") },
    {
      keys: ["Escape", "Insert"],
      shown: "Esc",
      does: "Rebus, digit or symbol",
      act: (key) => (key === "Escape" ? escape() : update({ isRebusOpen: true })),
    },
    {
      keys: ["Backspace", "Delete"],
      does: "Erase; in a criss-cross, Delete removes the word",
      act: (key) => (key === "Delete" ? commands.erase() : commands.backspace()),
    },
  ],
  Filling: [
    {
      keys: ["Enter"],
      does: "Fill, mend the fill, or fill again; Esc stops",
      act: () => (isCrissCross(state.doc) ? enterPanel("clues") : fill()),
    },
    { keys: ["Shift+Enter"], does: "Several different fills", act: () => fill(true) },
    { keys: ["+"], does: "Keep or accept the entry, as if typed", act: commands.keepLetters },
    { keys: ["<"], does: "Release its typed letters", act: commands.releaseLetters },
    { keys: ["="], does: "Type the forced letters", act: commands.acceptForced },
    { keys: ["_"], does: "Clear the fill", act: commands.clearFill },
    { keys: ["*"], does: "Ban or rescore the entry's word", act: judgeCurrentWord },
    { keys: ["?"], does: "Show these keys", act: () => click("help") },
  ],
};

/** @type {Binding[]} */
export const ANYWHERE = [
  { keys: ["Ctrl+Z"], does: "Undo", act: undo },
  { keys: ["Ctrl+Shift+Z", "Ctrl+Y"], shown: "Ctrl+Y", does: "Redo", act: redo },
  { keys: ["Ctrl+S"], does: "Name this version", act: () => enterPanel("versions") },
  { keys: ["Ctrl+E"], does: "Export", act: () => click("export") },
  {
    keys: PANELS.map((_, at) => `Alt+${at + 1}`),
    shown: `Alt+1–${PANELS.length}`,
    does: "Go to a panel; Esc comes back",
    act: (key) => enterPanel(PANELS[Number(key.at(-1)) - 1]),
  },
  {
    keys: ["Alt+8"],
    does: "Go to the remedies",
    act: () => /** @type {HTMLElement | null} */ (document.querySelector("#troubles button"))?.focus(),
  },
  {
    keys: ["Alt+0"],
    does: "Go to the buttons at the top",
    act: () => document.getElementById("home")?.focus(),
  },
];

const gridBindings = new Map(
  Object.values(IN_THE_GRID)
    .flat()
    .flatMap((x) => x.keys.map((key) => [key, x])),
);

export const isMac = /Mac/.test(navigator.userAgent);

/**
 * Name a key press as the tables above do. A sign is named by itself, whichever keys make it.
 * @param {KeyboardEvent} event
 * @param {boolean} isInField
 */
function nameOf(event, isInField) {
  const { key, code, ctrlKey, metaKey, altKey, shiftKey } = event;
  const digit = altKey && !ctrlKey && !metaKey && /^Digit(\d)$/.exec(code)?.[1];
  // On a Mac, Option and a digit type a sign, such as # or €, which a field or the grid may want.
  const isWanted = isMac && (isInField || gridBindings.has(key));
  if (digit && !isWanted) return `Alt+${digit}`;
  const hasControl = (ctrlKey || metaKey) && !altKey;
  if (key.length === 1 && !hasControl) return key;
  return `${hasControl ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}${shiftKey ? "Shift+" : ""}${shortcutLetter(event) || key}`;
}

/** These are commands, but also occur in phrases, as in AC/DC or WHAM! */
const PUNCTUATION = [...",:!?/*+"];

/** Where the phrase being typed has left the cursor, and the punctuation just left out of it. */
let phrase = { cursor: -1, skipped: "" };

const isInPhrase = () => phrase.cursor === state.cursor && !state.selection.length;

/**
 * Run a key's command. Within a phrase, punctuation runs its command only when it is pressed twice.
 * @param {string} key
 * @param {Binding} binding
 */
function runInGrid(key, { act, does }) {
  const wasInPhrase = isInPhrase();
  const isBar = key === "," && state.doc.settings.rules === "barred";
  if (wasInPhrase && PUNCTUATION.includes(key) && !isBar && phrase.skipped !== key) {
    phrase.skipped = key;
    update({
      outcome: `The “${key}” was left out of the answer. Press it again for its command: “${does}”.`,
    });
    return;
  }
  act(key);
  const goesOn = wasInPhrase && [" ", ".", "@", "#"].includes(key);
  phrase = { cursor: goesOn ? state.cursor : -1, skipped: "" };
}

/** Letters arrive here and not as keys, so that accents and input methods work. @param {string} text */
export function typeInGrid(text) {
  for (const sign of text) {
    const binding = gridBindings.get(sign);
    if (binding) runInGrid(sign, binding);
    else if (/\p{Nd}/u.test(sign)) typeDigit(sign, isInPhrase());
    else if (/[\p{L}\p{M}]/u.test(sign)) type(sign);
    if (/[\p{L}\p{M}\p{Nd}]/u.test(sign)) phrase = { cursor: state.cursor, skipped: "" };
  }
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  if (event.defaultPrevented || isComposing(event) || state.dialog || !event.key) return;
  if (document.activeElement === document.body) returnFocus();
  const target = document.activeElement;
  const isInGrid = target?.id === "typing";
  const isInField =
    !isInGrid && Boolean(target?.matches("textarea, input:not([type=checkbox], [type=radio])"));
  const key = nameOf(event, isInField);
  // A field that is no part of the puzzle, such as a search, has the browser's own undo.
  const isOwnUndo = isInField && !target?.hasAttribute("data-saved") && /[ZY]$/.test(key);
  const inGrid = isInGrid && gridBindings.get(key);
  let act = isOwnUndo ? undefined : ANYWHERE.find((binding) => binding.keys.includes(key))?.act;
  if (state.screen !== "edit") act = undefined;
  else if (inGrid) act = () => runInGrid(key, inGrid);
  else if (key === "Escape") act = () => backToGrid(!isInField);
  if (key === "?" && !isInField && !isInGrid) act = () => click("help");
  if (!act) return;
  event.preventDefault();
  if (!inGrid) phrase = { cursor: -1, skipped: "" };
  act(key);
}
