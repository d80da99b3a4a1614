// Undo and redo. A move is what it added and removed, so it leaves alone what another tab has drawn.

import { withAttempt } from "../shared/attempts.js";

/** @import { Line } from "./routes.js" */

/** @typedef {{ added: Line[], removed: Line[] }} Move */

const MOST_UNDOS = 2000;

/** @param {Line[]} lines @param {Line[]} unwanted */
function without(lines, unwanted) {
  const keys = new Set(unwanted.map(String));
  return lines.filter((line) => !keys.has(String(line)));
}

/** @param {Line[]} lines @param {Line[]} others */
function clearOf(lines, others) {
  const cells = new Set(others.flat());
  return lines.filter((line) => !line.some((cell) => cells.has(cell)));
}

export class Moves {
  /** @type {Move[]} */
  done = [];
  /** @type {Move[]} */
  undone = [];
  /**
   * The boards that were cleared, with the latest at the end. Unlike the moves, they are saved, and all tabs
   * share them.
   * @type {Line[][]}
   */
  cleared = [];

  /**
   * Take in the cleared boards that were saved. A tab with no moves of its own gets a history that leads back
   * to them: first through the present lines, one at a time, and then through each board as a whole.
   * @param {Line[][]} cleared
   * @param {Line[]} lines
   */
  resume(cleared, lines) {
    this.cleared = cleared;
    if (!cleared.length || this.done.length || this.undone.length) return;
    const earlier = cleared.flatMap((board) => [
      { added: board, removed: [] },
      { added: [], removed: board },
    ]);
    this.done = [...earlier.slice(1), ...lines.map((line) => ({ added: [line], removed: [] }))];
  }

  /**
   * Keep a board that a move has cleared, and forget those whose lines are all back.
   * @param {Line[]} lines The lines after the move.
   * @param {Line[]} removed
   */
  updateCleared(lines, removed) {
    this.cleared = this.cleared.filter((board) => without(board, lines).length);
    if (lines.length || !removed.length) return;
    this.cleared = withAttempt(this.cleared, removed, (board) => board.flat().length);
  }

  /**
   * Notes the move from `before` to `after`, and makes it in the `latest` lines.
   * @param {Line[]} before @param {Line[]} after @param {Line[]} latest
   */
  record(before, after, latest) {
    const added = without(after, before);
    const lines = [...clearOf(without(latest, without(before, after)), added), ...added];
    const move = { added, removed: without(latest, lines) };
    if (added.length || move.removed.length) {
      this.done = [...this.done.slice(-MOST_UNDOS), move];
      this.undone = [];
      this.updateCleared(lines, move.removed);
    }
    return lines;
  }

  /**
   * The lines after an undo or a redo, and one that it changed.
   * @param {"done" | "undone"} from
   * @param {Line[]} lines
   */
  travel(from, lines) {
    const move = this[from].pop();
    if (!move) return { lines };
    const kept = without(lines, move.added);
    const restored = clearOf(move.removed, kept);
    this[from === "done" ? "undone" : "done"].push({ added: restored, removed: without(lines, kept) });
    this.updateCleared([...kept, ...restored], from === "undone" ? lines : []);
    return { lines: [...kept, ...restored], changed: move.added[0] ?? restored[0] };
  }
}
