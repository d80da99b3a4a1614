// Correcting a finished path by a stroke from one of its numbers.

import { refusalOf } from "./advice.js";
import { boardWithout, neighbours, partnersOf, stepsBetween, withStep } from "./routes.js";

/** @import { Board, Line } from "./routes.js" */

const FARTHEST_OVERSHOOT = 2;

/**
 * A stroke that sets out along the path has two readings: the solver is dragging that end of the path back,
 * or is drawing the path anew and its first cells stay the same. Both are followed until one is refused.
 */
export class Correction {
  /**
   * @param {Board} board
   * @param {Line} path
   * @param {number} number The cell at which the stroke begins.
   * @param {boolean} prefersDraggingBack Which reading is shown while both could still reach a twin.
   */
  constructor(board, path, number, prefersDraggingBack) {
    this.board = boardWithout(board, path);
    this.original = path[0] === number ? [...path].reverse() : path;
    /** The reading that is shown. Its last cell is under the finger. */
    this.line = this.original;
    this.readings = prefersDraggingBack ? [this.original, [number]] : [[number], this.original];
  }

  /** Whether the line is the path as it was, from either end. */
  get isUnchanged() {
    return [this.original, [...this.original].reverse()].map(String).includes(String(this.line));
  }

  /**
   * Tell whether a stroke that ends here has run on far past its line, as one meant to move the board does.
   * @param {number | undefined} cell
   */
  isSwipe(cell) {
    if (this.board.isComplete(this.line) || cell === undefined) return false;
    return stepsBetween(this.board, cell, this.line[this.line.length - 1]) > FARTHEST_OVERSHOOT;
  }

  /**
   * Follow the stroke to a neighbouring cell, or to any cell of the line. Return whether it could go there.
   * @param {number} cell
   */
  follow(cell) {
    const { board, line } = this;
    // A quick finger skips cells of the line, and the other reading needs each of them.
    const hasSkipped = line.includes(cell) && !neighbours(board, cell).includes(line[line.length - 1]);
    for (const next of hasSkipped ? line.slice(line.indexOf(cell), -1).reverse() : [cell]) {
      const readings = this.readings
        .filter((own) => own.includes(next) || !(board.isComplete(own) || refusalOf(board, own, next)))
        .map((own) => withStep(board, own, next));
      if (!readings.length) return false;
      this.readings = readings;
    }
    this.line = this.likeliestReading();
    return true;
  }

  likeliestReading() {
    const { board, readings } = this;
    // Dragging a path all the way back also traces it anew, which is no sign that the solver wants it.
    const retraced = String([...this.original].reverse());
    return (
      readings.find((line) => board.isComplete(line) && String(line) !== retraced) ??
      readings.find((line) => board.isComplete(line) || partnersOf(board, line).length) ??
      readings[0]
    );
  }
}
