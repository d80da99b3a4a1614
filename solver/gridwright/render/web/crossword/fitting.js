// Making long texts fit: a rebus in its square, and a clue in the bar.

import { lettersIn } from "../shared/letters.js";

const USUAL_SIZE = 0.62; // These two are parts of a square's side.
const ROOM = { width: 0.9, height: 0.64 };
const CLUES_MEASURED = 8;
const CLUE_SIZES = [16, 15, 14, 13];

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** In ems. @param {string} text */
function widthOf(text) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return text.length;
  ruler.font = "100px system-ui, Arial, sans-serif";
  return ruler.measureText(text).width / 100;
}

/**
 * On as many lines as make it largest.
 * @param {string} text
 * @returns {{ lines: string[], scale: number }}
 */
export function fittedInSquare(text) {
  if (text.length < 2) return { lines: [text], scale: USUAL_SIZE };
  const letters = lettersIn(text);
  const settings = Array.from({ length: Math.round(Math.sqrt(letters.length / 1.5)) }, (_, more) => {
    const length = Math.ceil(letters.length / (more + 1));
    const lines = Array.from({ length: Math.ceil(letters.length / length) }, (__, line) =>
      letters.slice(line * length, (line + 1) * length).join(""),
    );
    const scale = Math.min(ROOM.height / lines.length, ROOM.width / Math.max(...lines.map(widthOf)));
    return { lines, scale: Math.min(scale, USUAL_SIZE) };
  });
  return settings.reduce((best, other) => (other.scale > 1.15 * best.scale ? other : best));
}

/**
 * The bar keeps the height that the longest clues need, so that the grid stays still under a finger.
 * @param {HTMLElement} clue
 * @param {HTMLElement} bar
 * @param {Node[]} contents Of each clue.
 */
export function makeRoomInBar(clue, bar, contents) {
  const lengthOf = (/** @type {Node} */ node) => node.textContent?.length ?? 0;
  bar.style.minHeight = "";
  const longest = contents.sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, CLUES_MEASURED);
  const heights = longest.map((content) => {
    clue.replaceChildren(content);
    fitInBar(clue, bar);
    return bar.offsetHeight;
  });
  bar.style.minHeight = `${Math.max(...heights)}px`;
}

/**
 * In the largest type that needs no more room.
 * @param {HTMLElement} clue
 * @param {HTMLElement} bar
 */
export function fitInBar(clue, bar) {
  const usualHeight = parseFloat(getComputedStyle(bar).minHeight);
  for (const size of CLUE_SIZES) {
    clue.style.fontSize = `${size / 16}rem`;
    if (bar.offsetHeight <= usualHeight + 1) return;
  }
}
