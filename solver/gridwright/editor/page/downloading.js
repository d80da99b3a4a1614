// Writing the work as an .ipuz without the server, for a tab whose changes cannot be saved.
//
// The standard fields are for other programs. The editor takes the whole document from `downloaded`.

import { beginningOf, clueOf, piecesOf } from "./clues.js";
import { BLOCK, DIRECTIONS, HEADINGS, OPEN, isLetter, layoutOf, lettersOf, position } from "./document.js";

/** @import { Doc, Entry, Square } from "./document.js" */
/** @import { Work } from "./saving.js" */

/** @typedef {Doc & { diagramless?: boolean, solution_cells?: number[][] }} WholeDoc */

const HTML_FIELDS = "title author notes editor publisher publication intro explanation difficulty".split(" ");
const TEXT_FIELDS = "copyright url uniqueid annotation date".split(" ");

/** @param {Work} work */
export function download(work) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(
    new Blob([JSON.stringify(asIpuz(work))], { type: "application/octet-stream" }),
  );
  link.download = work.name;
  link.click();
}

/** @param {Work & { document: WholeDoc }} work */
function asIpuz({ document: doc, versions, deleted, origin }) {
  const { width, height, squares, texts, settings } = doc;
  const { entries } = layoutOf(doc);
  const isArrowword = entries.length > 0 && entries.every((entry) => doc.questions[entry.span]);
  const kinds = [""];
  if (doc.diagramless) kinds.push("/diagramless");
  if (isArrowword) kinds.push("/arrowword");
  const sources = entries.map((entry) => [entry.name, clueOf(doc, entry)?.source]);
  const open = [...squares.entries()].filter(
    ([, { text }]) => !isLetter(text) && ![BLOCK, OPEN].includes(text),
  );
  return {
    version: "http://ipuz.org/v2",
    kind: kinds.map((kind) => `http://ipuz.org/crossword${kind}#1`),
    ...Object.fromEntries(HTML_FIELDS.map((name) => [name, texts[name] && asHtml(texts[name])])),
    ...Object.fromEntries(TEXT_FIELDS.map((name) => [name, texts[name]])),
    dimensions: { width, height },
    ...tables(doc),
    showenumerations: entries.some((entry) => clueOf(doc, entry)?.enumeration),
    clues: Object.fromEntries(
      DIRECTIONS.map((direction) => [
        HEADINGS[direction],
        entries
          .filter((entry) => entry.direction === direction)
          .map((entry) => clue(doc, entry, isArrowword)),
      ]),
    ),
    "gridwright:language": settings.language === "en" ? undefined : settings.language,
    "gridwright:sources": Object.fromEntries(sources),
    "gridwright:pencilled": { version: 1, rows: rowsOf(doc, (x) => (x.pencilled ? x.text : OPEN)) },
    "gridwright:word-bank": { version: 1, words: texts["word bank"]?.split(" · ") ?? [] },
    "gridwright:editor": {
      version: 2,
      settings,
      origin,
      versions,
      deleted,
      open_cells: open.map(([cell, { text }]) => [...position(doc, cell), text]),
      downloaded: doc,
    },
  };
}

/** @param {string} text */
const asHtml = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;").replaceAll("\n", "<br/>");

/** @param {Doc} doc @param {(square: Square, cell: number) => unknown} describe */
function rowsOf({ squares, width, height }, describe) {
  const cells = squares.map(describe);
  return Array.from({ length: height }, (_, row) => cells.slice(row * width, (row + 1) * width));
}

/** @param {WholeDoc} doc */
function tables(doc) {
  // Where an answer is # or 0, the format's own marks give way. No answer holds a space.
  const answers = doc.squares.map(lettersOf);
  const [block, empty] = [answers.includes("#") ? "# #" : "#", answers.includes("0") ? "0 0" : 0];
  /** @param {Square} square @param {string | number | undefined} usual */
  const value = (square, usual) => (square.void ? null : square.text === BLOCK ? block : usual || empty);
  /** @param {Square} square @param {number} cell */
  const labelled = (square, cell) => {
    const mark = (doc.solution_cells ?? []).findIndex((at) => `${at}` === `${position(doc, cell)}`) + 1;
    const style = {
      shapebg: square.circle && square.text !== BLOCK ? "circle" : undefined,
      color: square.colour?.slice(1),
      barred: `${square.top ? "T" : ""}${square.left ? "L" : ""}` || undefined,
      mark: mark ? { BR: `${mark}` } : undefined,
    };
    const given = square.revealed ? lettersOf(square) : undefined;
    return { cell: value(square, layoutOf(doc).numbers[cell]), style, value: given };
  };
  return {
    block,
    empty,
    puzzle: rowsOf(doc, labelled),
    solution: rowsOf(doc, (square) => value(square, lettersOf(square))),
  };
}

/** @param {Doc} doc @param {Entry} entry @param {boolean} isArrowword */
function clue(doc, entry, isArrowword) {
  const [own, first] = [clueOf(doc, entry), beginningOf(doc, entry)];
  const marked = (own ? piecesOf(own) : []).map(({ text, styles }) =>
    styles.reduce((inner, style) => `<${style}>${inner}</${style}>`, asHtml(text)),
  );
  const further = own?.continued?.flatMap((span) => layoutOf(doc).bySpan.get(span) ?? []);
  const fromOne = (/** @type {number[]} */ at) => at.map((x) => x + 1);
  return {
    number: entry.number,
    clue: marked.join("") || (first ? `See ${first.number}-${HEADINGS[first.direction]}` : ""),
    enumeration: own?.enumeration,
    continued: further?.map(({ direction, number }) => ({ direction: HEADINGS[direction], number })),
    ...(isArrowword && {
      location: fromOne(doc.questions[entry.span]),
      cells: entry.cells.map((cell) => fromOne(position(doc, cell))),
    }),
  };
}
