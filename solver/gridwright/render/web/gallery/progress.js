// How far a puzzle has come, from the lines that its page has saved.

/**
 * A line is finished when it ends at a number.
 * @param {unknown} lines
 * @param {string} ends A bit for each cell that has a number, in Base64.
 */
export function countFinished(lines, ends) {
  const bytes = atob(ends);
  const isNumber = (/** @type {number} */ cell) => (bytes.charCodeAt(cell >> 3) >> (cell & 7)) & 1;
  return Array.isArray(lines)
    ? lines.filter((line) => Array.isArray(line) && isNumber(line.at(-1))).length
    : 0;
}
