// The attempts at a puzzle that a solver has cleared, which are saved so that they can be brought back.

const MOST_ATTEMPTS = 5;

/**
 * Return the attempts with one more at the end. Where that makes too many, the earlier attempt that had
 * made the least progress is left out, so that false starts never push out a solve.
 * @template Attempt
 * @param {Attempt[]} attempts
 * @param {Attempt} latest
 * @param {(attempt: Attempt) => number} progressOf
 */
export function withAttempt(attempts, latest, progressOf) {
  if (attempts.length < MOST_ATTEMPTS) return [...attempts, latest];
  const progress = attempts.map(progressOf);
  const least = progress.indexOf(Math.min(...progress));
  return [...attempts.filter((_, at) => at !== least), latest];
}
