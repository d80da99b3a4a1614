// A list of answers and clues that the user checks before a puzzle is made from it.
//
// The server reads the pasted text into rows. The user's corrections are kept apart from those rows,
// so a correction survives when another line of the text is changed and the text is read again.

import { job } from "./server.js";
import { counted, update, updateOwn } from "./state.js";

/**
 * @typedef {{ answer: string, clue: string }} Pair
 * @typedef {Pair & { id: string, doubt?: string }} Row
 * @typedef {Partial<Pair> & { isRemoved?: boolean, confirmedDoubt?: string }} Correction
 * @typedef {{ text: string, rows: Row[], title: string, notes: string[], error?: string }} Reading
 *
 * @typedef {object} Written All that the user has put into a table.
 * @property {string} text What is in the box for pasting.
 * @property {Record<string, Correction>} corrections By the id of the row.
 * @property {string[]} added The ids of the rows that were added by hand.
 * @property {boolean} isSwapped Whether answers and clues have changed places.
 * @property {string | null} title It is null until the user changes the title that was read.
 *
 * @typedef {object} WordTable
 * @property {boolean} isTheme
 * @property {Row[]} given The rows that come before the pasted ones, such as an open puzzle's words.
 * @property {Written} written
 * @property {Reading} reading It may be of an earlier text, while the server reads the present one.
 * @property {() => void} onChange
 */

const PAUSE_MS = 200;
/** @type {Reading} */
const NOTHING_READ = { text: "", rows: [], title: "", notes: [] };
/** @type {Written} */
const NOTHING_WRITTEN = { text: "", corrections: {}, added: [], isSwapped: false, title: null };

/**
 * @param {{ isTheme?: boolean, given?: Row[], written?: Partial<Written>, onChange?: () => void }} start
 * @returns {WordTable}
 */
export function newTable({ isTheme = false, given = [], written = {}, onChange = () => {} }) {
  return { isTheme, given, written: { ...NOTHING_WRITTEN, ...written }, reading: NOTHING_READ, onChange };
}

/** @param {WordTable} table @param {Partial<Written>} changes */
function write(table, changes) {
  updateOwn(table, { written: { ...table.written, ...changes } });
  table.onChange();
}

/** @param {WordTable} table */
export const isBeingRead = (table) => table.reading.text !== table.written.text;

/** Brings the rows up to date with the text, or tries again after a failure. @param {WordTable} table */
export async function readText(table) {
  const { text } = table.written;
  if (!isBeingRead(table) && !table.reading.error) return;
  const read = text.trim() ? await job("read-list", { text, phrases: table.isTheme }) : {};
  if (text !== table.written.text) return;
  const { rows = [], title = "", notes = [], error } = read;
  table.reading = { text, rows: withIds(rows), title, notes, error };
  update();
}

/**
 * A row is known by what it says and not by its line, which changes when a line is put in above it.
 * @param {Omit<Row, "id">[]} rows
 */
function withIds(rows) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return rows.map((row) => {
    const content = JSON.stringify([row.answer, row.clue]);
    counts.set(content, (counts.get(content) ?? 0) + 1);
    return { ...row, id: `${content} ${counts.get(content)}` };
  });
}

/** @param {WordTable} table @param {string} text */
export function setText(table, text) {
  const isStartingOver = !text.trim() && !table.given.length && !table.written.added.length;
  write(table, isStartingOver ? { corrections: {}, isSwapped: false, text } : { text });
  setTimeout(() => text === table.written.text && readText(table), PAUSE_MS);
}

/** @param {WordTable} table @param {string} lines */
export const appendText = (table, lines) =>
  setText(table, `${table.written.text.trimEnd()}\n${lines.trimEnd()}\n`.replace(/^\n/, ""));

/** @param {WordTable} table @returns {Row[]} */
const uncorrectedRows = (table) => [
  ...table.given,
  ...table.reading.rows,
  ...table.written.added.map((id) => ({ id, answer: "", clue: "" })),
];

/**
 * Returns the rows as they are shown. A row keeps its doubt until it is corrected or confirmed.
 * @param {WordTable} table
 * @returns {Row[]}
 */
export function rowsOf(table) {
  const { corrections, isSwapped } = table.written;
  return uncorrectedRows(table).flatMap((row) => {
    const correction = corrections[row.id] ?? {};
    if (correction.isRemoved) return [];
    const { answer = row.answer, clue = row.clue } = correction;
    const isSettled = answer !== row.answer || clue !== row.clue || correction.confirmedDoubt === row.doubt;
    const pair = isSwapped ? { answer: clue, clue: answer } : { answer, clue };
    return [{ ...row, ...pair, doubt: isSettled ? "" : row.doubt }];
  });
}

/** Returns what a puzzle is made from: every row that is not blank. @param {WordTable} table */
export const pairsOf = (table) =>
  rowsOf(table)
    .map(({ answer, clue }) => ({ answer: answer.trim(), clue: clue.trim() }))
    .filter(({ answer, clue }) => answer || clue);

/** @param {WordTable} table */
export const titleOf = (table) => table.written.title ?? table.reading.title;

/** @param {Pair} row */
export const lacksAnswer = ({ answer, clue }) => !answer.trim() && Boolean(clue.trim());

/** Says why no puzzle can be made from the table yet, or returns nothing. @param {WordTable} table */
export function obstacleOf(table) {
  const rows = rowsOf(table);
  const doubtful = rows.filter((row) => row.doubt).length;
  if (table.reading.error) return table.reading.error;
  if (rows.some(lacksAnswer)) return "A clue has no answer. Write one, or remove the row.";
  if (doubtful) return `First correct or confirm the ${counted(doubtful, "row")} marked ▲.`;
  return pairsOf(table).length ? "" : `Write at least one ${table.isTheme ? "theme entry" : "word"}.`;
}

/** @param {WordTable} table @param {Row[]} rows @param {(row: Row) => Correction} correctionOf */
function correct(table, rows, correctionOf) {
  const corrections = { ...table.written.corrections };
  for (const row of rows) corrections[row.id] = { ...corrections[row.id], ...correctionOf(row) };
  write(table, { corrections });
}

/** @param {WordTable} table @param {Row} row @param {keyof Pair} column @param {string} text */
export function setCell(table, row, column, text) {
  const other = column === "answer" ? "clue" : "answer";
  correct(table, [row], () => ({ [table.written.isSwapped ? other : column]: text }));
}

/** @param {WordTable} table @param {Row[]} rows */
export const confirmRows = (table, rows) => correct(table, rows, (row) => ({ confirmedDoubt: row.doubt }));

/** @param {WordTable} table @param {Row} row */
export function removeRow(table, row) {
  const { added } = table.written;
  const isBlank = added.includes(row.id) && !row.answer && !row.clue;
  if (isBlank) write(table, { added: added.filter((id) => id !== row.id) });
  else correct(table, [row], () => ({ isRemoved: true }));
}

/** @param {WordTable} table */
export const removedRows = (table) =>
  uncorrectedRows(table).filter((row) => table.written.corrections[row.id]?.isRemoved);

/** @param {WordTable} table */
export const restoreRemovedRows = (table) => correct(table, removedRows(table), () => ({ isRemoved: false }));

/** @param {WordTable} table @param {Pair} pair */
export function addRow(table, pair = { answer: "", clue: "" }) {
  const row = { ...pair, id: crypto.randomUUID() };
  write(table, { added: [...table.written.added, row.id] });
  setCell(table, row, "answer", pair.answer);
  setCell(table, row, "clue", pair.clue);
}

/** @param {WordTable} table */
export const swapColumns = (table) => write(table, { isSwapped: !table.written.isSwapped });

/** @param {WordTable} table @param {string} title */
export const setTitle = (table, title) => write(table, { title });
