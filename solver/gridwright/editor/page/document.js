// The puzzle that is being edited, and its entries. `document.py` has the same shapes.

/**
 * @typedef {object} Square
 * @property {string} text `#`, `.`, `?`, `*`, a letter, a rebus, or a set such as `[AE]`.
 * @property {boolean} [pencilled] A fill chose its letter.
 * @property {string} [along] The directions in which its letter was typed: `h`, `v`, `hv` or `none`.
 *   Without it nobody knows, and the letter counts as typed both ways.
 * @property {boolean} [circle]
 * @property {string} [colour]
 * @property {boolean} [left] A bar on that side.
 * @property {boolean} [top]
 * @property {boolean} [void] A block that lies outside the puzzle's shape.
 * @property {boolean} [revealed]
 *
 * @typedef {{ spelling: string, score: number | null }} Word Without a score it is banned.
 * @typedef {{ floor: number | null, words: Record<string, Word> }} EntryRules
 *
 * @typedef {object} Settings
 * @property {string} rules
 * @property {string} symmetry
 * @property {number | null} max_words
 * @property {string[]} lists
 * @property {string} language
 * @property {string} style
 * @property {string} [audience] Work that a browser kept before this setting existed lacks it.
 * @property {string} [difficulty] Of the clues that are drafted. It may be lacking likewise.
 * @property {number} min_score
 * @property {number} good_score
 * @property {number} seconds
 *
 * @typedef {object} Doc
 * @property {number} width
 * @property {number} height
 * @property {Square[]} squares In reading order. A cell is an index into it.
 * @property {Settings} settings
 * @property {Record<string, import("./clues.js").Clue>} clues
 * @property {Record<string, string>} texts
 * @property {Record<string, Word>} words
 * @property {Record<string, EntryRules>} entries By span.
 * @property {Record<string, [number, number]>} questions An arrowword's, by span.
 *
 * @typedef {"h" | "v"} Direction
 *
 * @typedef {object} Entry
 * @property {string} span Names it by its cells, whatever its number.
 * @property {string} name
 * @property {number} number
 * @property {Direction} direction
 * @property {number[]} cells
 *
 * @typedef {object} Layout
 * @property {Entry[]} entries The across ones first.
 * @property {Map<string, Entry>} bySpan
 * @property {Record<Direction, Entry[]>} through By cell.
 * @property {number[]} numbers By cell.
 */

export const BLOCK = "#";
export const OPEN = ".";
export const UNDECIDED = "?";
export const LARGEST_SIDE = 100;
export const SHADE = "#D9D9D9";
export const HEADINGS = { h: "Across", v: "Down" };
/** @type {Direction[]} */
export const DIRECTIONS = ["h", "v"];

// An answer that holds one of our own marks has its full-width form in the grid.
const RESERVED = "#.?*()[]";
const STAND_INS = "＃．？＊（）［］";
const MOST_IN_A_REBUS = 100;

/** @param {string} text */
export const isLetter = (text) => !"#.?*".includes(text) && !text.startsWith("[");
/** @param {Square} square */
export const isTyped = (square) => isLetter(square.text) && !square.pencilled;
/** @param {Doc} doc */
export const isArrowword = (doc) => Object.keys(doc.questions).length > 0;
/** @param {Direction} direction @returns {Direction} */
export const turned = (direction) => (direction === "h" ? "v" : "h");

/**
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} compute
 * @returns {(key: Key) => Value}
 */
export function remembered(compute) {
  const known = new WeakMap();
  return (key) => known.get(key) ?? known.set(key, compute(key)).get(key);
}

/** @param {number} width @param {number} height @param {Settings} settings @returns {Doc} */
export function blank(width, height, settings) {
  const squares = Array(width * height).fill({ text: OPEN });
  return { width, height, squares, settings, clues: {}, texts: {}, words: {}, entries: {}, questions: {} };
}

/** @param {Doc} doc @param {(square: Square) => string} describe */
const keyOf = (doc, describe) =>
  doc.width + doc.squares.map((x) => describe(x) + (x.left ? "|" : "") + (x.top ? "_" : "")).join();
/** A circle or shading keeps an undecided cell from becoming a block. @param {Square} square */
const markOn = (square) => (square.text === UNDECIDED && (square.circle || square.colour) ? "@" : "");

// Each is equal for two documents that are alike in that respect.
export const rulesKey = remembered((/** @type {Doc} */ doc) =>
  JSON.stringify([doc.settings, doc.words, doc.entries]),
);
export const patternKey = remembered((/** @type {Doc} */ doc) =>
  keyOf(doc, (x) => (x.text === BLOCK ? BLOCK : "")),
);
export const typedKey = remembered(
  (/** @type {Doc} */ doc) =>
    keyOf(doc, (x) => (x.pencilled ? OPEN : x.text + (x.along ?? "") + markOn(x))) + rulesKey(doc),
);
export const lettersKey = remembered(
  (/** @type {Doc} */ doc) =>
    keyOf(doc, (x) => x.text + (x.pencilled ? "'" : (x.along ?? "") + markOn(x))) + rulesKey(doc),
);

/** @type {Map<string, Layout>} */
const layouts = new Map();

/** @param {Doc} doc */
export function layoutOf(doc) {
  if (layouts.size > 20) layouts.clear();
  const key = patternKey(doc);
  const layout = layouts.get(key) ?? numbered(doc);
  layouts.set(key, layout);
  return layout;
}

/** @param {Doc} doc @returns {Layout} */
function numbered(doc) {
  /** @type {Layout} */
  const layout = { entries: [], bySpan: new Map(), through: { h: [], v: [] }, numbers: [] };
  let number = 0;
  doc.squares.forEach((square, start) => {
    for (const direction of DIRECTIONS) {
      if (square.text === BLOCK || layout.through[direction][start]) continue;
      const cells = [start];
      for (let next; (next = beside(doc, cells[cells.length - 1], direction, 1)) !== null;) {
        if (doc.squares[next].text === BLOCK || doc.squares[next][barBefore(direction)]) break;
        cells.push(next);
      }
      if (cells.length < 2) continue;
      layout.numbers[start] ??= ++number;
      const span = `${direction}${position(doc, start)},${cells.length}`;
      const entry = { span, name: number + HEADINGS[direction][0], number, direction, cells };
      layout.bySpan.set(span, entry);
      for (const cell of cells) layout.through[direction][cell] = entry;
    }
  });
  layout.entries = [...layout.bySpan.values()].sort((a, b) => a.direction.localeCompare(b.direction));
  return layout;
}

/** Its first cell's column and row, and its length. @param {string} span */
export const placeOf = (span) => span.slice(1).split(",").map(Number);

/** @param {Direction} direction */
export const barBefore = (direction) => (direction === "h" ? "left" : "top");

/** @param {Doc} doc @param {number} cell */
export const position = (doc, cell) => [cell % doc.width, Math.floor(cell / doc.width)];

/**
 * Null beyond the edge.
 * @param {Doc} doc
 * @param {number} cell
 * @param {Direction} direction
 * @param {number} steps
 */
export function beside(doc, cell, direction, steps) {
  const [x, y] = position(doc, cell);
  const [at, size, stride] = direction === "h" ? [x, doc.width, 1] : [y, doc.height, doc.width];
  return at + steps >= 0 && at + steps < size ? cell + steps * stride : null;
}

/** @param {Doc} doc @param {number} corner @param {number} other */
export function rectangle(doc, corner, other) {
  const [[x1, y1], [x2, y2]] = [position(doc, corner), position(doc, other)];
  return [...doc.squares.keys()].filter((cell) => {
    const [x, y] = position(doc, cell);
    return (x - x1) * (x - x2) <= 0 && (y - y1) * (y - y2) <= 0;
  });
}

/** @param {string} text @param {string} from @param {string} to */
const translated = (text, from, to) => [...text].map((x) => to[from.indexOf(x)] ?? x).join("");

/** What a solver writes in it. @param {Square} square */
export const lettersOf = (square) =>
  isLetter(square.text) ? translated(square.text, STAND_INS, RESERVED) : "";

/**
 * With a dot for each open cell.
 * @param {Doc} doc
 * @param {Entry} entry
 */
export const answerOf = (doc, entry) =>
  entry.cells.map((cell) => lettersOf(doc.squares[cell]) || OPEN).join("");

/** @param {Doc} doc @param {Entry} entry */
export const isComplete = (doc, entry) => entry.cells.every((cell) => isLetter(doc.squares[cell].text));

/** What a square holds once this is typed into it. @param {string} typed */
export function asSquareText(typed) {
  const visible = [...typed.normalize().replace(/[\p{C}\p{Z}]/gu, "")].slice(0, MOST_IN_A_REBUS);
  const capitals = visible.map((x) => (x.toUpperCase().length === x.length ? x.toUpperCase() : x));
  return translated(capitals.join(""), RESERVED, STAND_INS) || OPEN;
}

/** Whether it has no blocks but those outside its shape, as a criss-cross. */
export const isShaped = remembered(
  (/** @type {Doc} */ doc) =>
    doc.squares.some((x) => x.void) && doc.squares.every((x) => x.void || x.text !== BLOCK),
);

/**
 * Whether it is made of the user's own words, with gaps between them, so that there is nothing to fill.
 * The measure of how loosely they cross is that of `is_criss_cross` in render/diagram.py.
 */
export const isCrissCross = remembered((/** @type {Doc} */ doc) => {
  if (doc.settings.rules !== "none" || !isShaped(doc) || isArrowword(doc)) return false;
  const white = doc.squares.filter((square) => square.text !== BLOCK);
  const letters = layoutOf(doc).entries.reduce((sum, entry) => sum + entry.cells.length, 0);
  const isMostlyTyped = 2 * white.filter(isTyped).length > white.length;
  return !white.length || (isMostlyTyped && letters < 1.8 * white.length);
});

/** Whether every cell has its letter. @param {Doc} doc */
export const isFull = (doc) => doc.squares.every((square) => square.text === BLOCK || isLetter(square.text));

/**
 * Whether a fill chose some of its letters.
 * @param {Doc} doc
 * @param {Entry} entry
 */
export const isFilled = (doc, entry) => entry.cells.some((cell) => doc.squares[cell].pencilled);

/** @param {Doc} doc */
export const pencilledCells = (doc) => [...doc.squares.keys()].filter((cell) => doc.squares[cell].pencilled);
