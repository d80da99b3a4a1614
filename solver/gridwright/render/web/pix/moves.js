// Undo and redo. A move is what it added and removed, so it leaves alone what another tab has drawn.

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
    return { lines: [...kept, ...restored], changed: move.added[0] ?? restored[0] };
  }
}
