// Where a line can still go. A cell is y * width + x.

/**
 * @typedef {number[]} Line Its cells, from its number on.
 * @typedef {{ length: number, colour: number }} Clue
 *
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {Map<number, Clue>} clues
 * @property {Set<Line>} lines
 * @property {Map<number, Line>} lineAt
 * @property {Line[]} solution In the order in which the solver found it.
 * @property {(line: Line) => Clue} clueOf
 * @property {(line: Line) => boolean} isComplete
 * @property {(line: Line) => boolean} isRight
 */

const MOST_STEPS = 20_000;

/** @param {Clue | undefined} one @param {Clue} other */
export const areTwins = (one, other) => one?.length === other.length && one.colour === other.colour;

/** @param {Board} board @param {number} cell */
export function neighbours({ width, height }, cell) {
  const x = cell % width;
  const around = [x > 0 ? cell - 1 : -1, x < width - 1 ? cell + 1 : -1, cell - width, cell + width];
  return around.filter((other) => other >= 0 && other < width * height);
}

/** @param {Board} board @param {number} one @param {number} other */
export const stepsBetween = ({ width }, one, other) =>
  Math.abs((one % width) - (other % width)) + Math.abs(Math.floor(one / width) - Math.floor(other / width));

/** By a finished path. @param {Board} board @param {number} cell */
export function isTaken(board, cell) {
  const line = board.lineAt.get(cell);
  return line !== undefined && board.isComplete(line);
}

/**
 * Return a view of the board in which the cells of this line are free.
 * @param {Board} board
 * @param {Line} line
 * @returns {Board}
 */
export function boardWithout(board, line) {
  const lineAt = new Map([...board.lineAt].filter(([, own]) => own !== line));
  return Object.assign(Object.create(board), { lineAt });
}

/**
 * Return the line after a step that is not refused: shorter, longer, or joined to its other half.
 * @param {Board} board
 * @param {Line} line
 * @param {number} cell
 */
export function withStep(board, line, cell) {
  if (line.includes(cell)) return line.slice(0, line.indexOf(cell) + 1);
  const half = board.lineAt.get(cell) ?? [cell];
  return [...line, ...half.slice(0, half.indexOf(cell) + 1).reverse()];
}

/**
 * The twins that are near enough, round numbers and finished paths, and an even number of steps nearer.
 * @param {Board} board
 * @param {Line} line
 */
export function partnersOf(board, line) {
  const clue = board.clueOf(line);
  const seen = new Set(line);
  /** @type {number[]} */
  const partners = [];
  let front = line.slice(-1);
  for (let left = clue.length - line.length - 1; left >= 0; left--) {
    const reached = new Set(front.flatMap((cell) => neighbours(board, cell)));
    const fresh = [...reached].filter((cell) => !seen.has(cell) && !isTaken(board, cell));
    for (const cell of fresh) seen.add(cell);
    if (left % 2 === 0) partners.push(...fresh.filter((cell) => areTwins(board.clues.get(cell), clue)));
    front = fresh.filter((cell) => !board.clues.has(cell));
  }
  return partners;
}

/**
 * How many ways lead from the number to a twin: 0, 1, or 2 for any more. Null if that takes too long.
 * @param {Board} board
 * @param {number} start
 * @param {Line} walls Further cells that are in the way.
 */
export function countRoutes(board, start, walls = []) {
  const { length } = board.clueOf([start]);
  const partners = partnersOf(board, [start]);
  const closed = new Set([start, ...walls]);
  let [routes, steps] = [0, 0];
  /** @param {number} head @param {number} left */
  const walk = (head, left) => {
    for (const cell of neighbours(board, head)) {
      if (routes > 1 || steps++ > MOST_STEPS) return;
      if (closed.has(cell) || !partners.some((end) => stepsBetween(board, cell, end) < left)) continue;
      if (left === 1) routes++;
      else if (!board.clues.has(cell) && !isTaken(board, cell)) {
        closed.add(cell);
        walk(cell, left - 1);
        closed.delete(cell);
      }
    }
  };
  walk(start, length - 1);
  return steps > MOST_STEPS ? null : routes;
}
