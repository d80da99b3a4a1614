// Playing by keyboard: a cursor that walks over the cells, and draws while it holds a line.

import { ARROWS, commandLetter } from "../shared/typing.js";
import { isTaken } from "./routes.js";

/** @import { Board } from "./routes.js" */

/**
 * @typedef {object} Hand What the keys do.
 * @property {() => number | undefined} head Of the line that is held.
 * @property {(cell: number) => unknown} take A number, or the end of an unfinished line.
 * @property {(cell: number) => unknown} lead
 * @property {() => unknown} drop
 * @property {(cell: number) => unknown} erase
 */

const LEAP = 5;

export class Cursor {
  isShown = false;

  /** @param {Board} board @param {Hand} hand @param {number} cell */
  constructor(board, hand, cell) {
    this.board = board;
    this.hand = hand;
    this.cell = cell;
  }

  /** Returns whether the key is one of its own. @param {KeyboardEvent} event */
  obey(event) {
    const { key, shiftKey } = event;
    const { board, hand } = this;
    const isHolding = hand.head() !== undefined;
    if (key in ARROWS) {
      const [dx, dy] = ARROWS[key].map((step) => step * (shiftKey && !isHolding ? LEAP : 1));
      const x = Math.min(Math.max((this.cell % board.width) + dx, 0), board.width - 1);
      const y = Math.min(Math.max(Math.floor(this.cell / board.width) + dy, 0), board.height - 1);
      this.goTo(y * board.width + x);
    } else if (key === " " || key === "Enter" || (key === "Escape" && isHolding)) {
      if (isHolding) hand.drop();
      else hand.take(this.cell);
    } else if (key === "Backspace" && isHolding) {
      this.goTo(board.lineAt.get(this.cell)?.at(-2) ?? this.cell);
    } else if (key === "Backspace" || key === "Delete") {
      hand.drop();
      hand.erase(this.cell);
    } else if (commandLetter(event) === "N") {
      hand.drop();
      const open = [...board.clues.keys()].filter((cell) => !isTaken(board, cell)).sort((a, b) => a - b);
      const next = shiftKey
        ? open.filter((cell) => cell < this.cell).at(-1)
        : open.find((cell) => cell > this.cell);
      this.cell = next ?? open.at(shiftKey ? -1 : 0) ?? this.cell;
    } else return false;
    this.isShown = true;
    return true;
  }

  /** A held line follows, and the cursor stays where that is refused. @param {number} cell */
  goTo(cell) {
    const { hand } = this;
    if (hand.head() !== undefined && cell !== this.cell) hand.lead(cell);
    this.cell = hand.head() ?? cell;
  }

  /** For a screen reader. */
  get description() {
    const { board, cell } = this;
    const [clue, line] = [board.clues.get(cell), board.lineAt.get(cell)];
    const number = clue && `number ${clue.length} in colour ${clue.colour + 1}`;
    const path = line && `${line.length} of ${board.clueOf(line).length} cells drawn`;
    const content = [number, path].filter(Boolean).join(", ") || "empty";
    return `Row ${Math.floor(cell / board.width) + 1}, column ${(cell % board.width) + 1}: ${content}.`;
  }
}
