// Reset keeps the grid that it clears, so that the solver can restore it.

import { withAttempt } from "../shared/attempts.js";

/**
 * @typedef {object} Attempt
 * @property {string[]} letters
 * @property {string[]} marks
 * @property {number} seconds
 * @property {boolean} solved
 *
 * @typedef {object} Resettable
 * @property {{ given: boolean }[]} squares
 * @property {string[]} letters
 * @property {string[]} marks
 * @property {number} seconds
 * @property {boolean} isSolved
 * @property {Attempt[]} cleared The attempts that Reset has cleared, with the latest at the end.
 * @property {() => void} reset
 */

/** @param {Attempt} attempt */
export const countLetters = ({ letters }) => letters.filter(Boolean).length;

/** Tell whether the solver has yet to write a letter. @param {Resettable} game */
export const isBlank = ({ letters, squares }) => letters.every((text, at) => !text || squares[at].given);

/** @param {Resettable} game */
export function resetKeepingAttempt(game) {
  const { letters, marks, seconds, isSolved } = game;
  if (!isBlank(game)) {
    const progressOf = (/** @type {Attempt} */ attempt) => countLetters(attempt) + Number(attempt.solved);
    game.cleared = withAttempt(game.cleared, { letters, marks, seconds, solved: isSolved }, progressOf);
  }
  game.reset();
}

/**
 * Bring a cleared attempt back, and keep the present one in its place.
 * @param {Resettable} game
 * @param {number} index Its place in `game.cleared`.
 */
export function restoreAttempt(game, index) {
  const [attempt] = game.cleared.splice(index, 1);
  if (!attempt) return;
  resetKeepingAttempt(game);
  game.letters = attempt.letters.map((text, at) => (game.squares[at].given ? game.letters[at] : text));
  game.marks = attempt.marks;
  game.seconds = attempt.seconds;
}
