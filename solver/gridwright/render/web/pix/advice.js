// What the player is told: why a step is refused, and what a hint found.

import { areTwins, boardWithout, countRoutes, isTaken, neighbours } from "./routes.js";

/** @import { Board, Line } from "./routes.js" */

/** @typedef {{ line: Line, isWrong: boolean, reason: string, ringed: number[] }} Hint */

const PATHS_TRIED = 150;

/**
 * Why the line cannot take this step, or "" if it can.
 * @param {Board} board
 * @param {Line} line
 * @param {number} cell
 */
export function refusalOf(board, line, cell) {
  const own = board.clueOf(line);
  const [met, other, number] = [board.clues.get(cell), board.lineAt.get(cell), own.length];
  const needs = `A ${number} needs exactly ${number} cells, both ends included.`.replace(
    /^A (?=8|1[18] )/,
    "An ",
  );
  if (other && !board.isComplete(other) && areTwins(board.clueOf(other), own)) {
    const together = line.length + other.indexOf(cell) + 1;
    return together === number ? "" : `Joined there, the halves would have ${together} cells. ${needs}`;
  }
  if (other) return "Another path is in the way. Paths never cross or share a cell.";
  if (!met) return line.length + 1 < number ? "" : `The next cell must be the other ${number}. ${needs}`;
  if (met.length !== number)
    return `The ${met.length} is in the way. This path must end at another ${number}.`;
  if (met.colour !== own.colour)
    return `That ${number} has another colour. Twins are the same in colour and shape.`;
  return line.length + 1 === number ? "" : `That would be only ${line.length + 1} cells. ${needs}`;
}

/**
 * A wrong line, or else the path that is easiest to see next.
 * @param {Board} board
 * @param {(cell: number) => boolean} isInView
 * @returns {Hint}
 */
export function hintFor(board, isInView) {
  const wrong = [...board.lines].find((line) => !board.isRight(line));
  if (wrong) return { line: wrong, isWrong: true, ...whyWrong(board, wrong) };
  const missing = board.solution.filter((path) => !isTaken(board, path[0]));
  const paths = missing.filter((path) => path.length > 1);
  /** @type {(line: Line, reason: string, ringed?: number[]) => Hint} */
  const drawn = (line, reason, ringed = []) => ({ line, isWrong: false, reason, ringed });
  if (!paths.length) return drawn(missing[0], "This 1 is painted now: its path is just its own cell.");
  const nearby = paths.filter((path) => isInView(path[0]));
  for (const path of [...nearby.slice(0, PATHS_TRIED), ...paths.slice(0, PATHS_TRIED)]) {
    const forced = [path[0], path[path.length - 1]].find((end) => countRoutes(board, end) === 1);
    if (forced === undefined) continue;
    return drawn(path, `This path is drawn now: the ringed ${path.length} had no other way to a twin.`, [
      forced,
    ]);
  }
  return drawn(paths[0], "This path is drawn now: with any other way, some numbers could not be joined.");
}

/** @param {Board} board @param {Line} line */
function whyWrong(board, line) {
  const ending = "Hint again removes it.";
  const others = boardWithout(board, line);
  const cells = new Set(line.flatMap((cell) => [cell, ...neighbours(board, cell)]));
  // Only a number that has a way without this line is its victim.
  const walls = board.isComplete(line) ? line : line.slice(1);
  const victim = board.solution
    .filter((path) => path.length > 1 && path.some((cell) => cells.has(cell)))
    .flatMap((path) => [path[0], path[path.length - 1]])
    .filter((end) => !line.includes(end) && !isTaken(board, end))
    .find((end) => countRoutes(others, end, walls) === 0 && countRoutes(others, end) !== 0);
  if (victim === undefined) {
    const cause = board.isComplete(line)
      ? "some other numbers could not be joined"
      : "it cannot be finished that way";
    return { reason: `The marked path is wrong: ${cause}. ${ending}`, ringed: [] };
  }
  const { length } = board.clueOf([victim]);
  return {
    reason: `The marked path is wrong: it cuts off the ringed ${length}. ${ending}`,
    ringed: [victim],
  };
}
