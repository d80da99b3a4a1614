// The lines that a solver has drawn, and the moves that change them. A cell is y * width + x.

const SAVE_VERSION = 1;
const MOST_UNDOS = 500;

class Game {
  constructor({ width, height, clues, paths }) {
    Object.assign(this, { width, height, solution: paths });
    this.clues = new Map(clues.map(([cell, length, colour]) => [cell, { length, colour }]));
    this.rightPaths = new Map(paths.flatMap((path) => [[path[0], path], [path.at(-1), [...path].reverse()]]));
    this.history = [];
    this.replace([]);
  }

  // A line is never changed, so a list of lines is a whole state.
  replace(lines) {
    this.lines = new Set(lines);
    this.lineAt = new Map(lines.flatMap((line) => line.map((cell) => [cell, line])));
  }

  get saved() { return { version: SAVE_VERSION, lines: [...this.lines], solved: this.isSolved }; }

  restore(saved) {
    if (saved?.version !== SAVE_VERSION || !Array.isArray(saved.lines)) return;
    this.replace(saved.lines.filter((line) => Array.isArray(line) && this.clues.has(line[0])));
  }

  // Runs a move, which may take several events, as one step to undo.
  begin() { this.before = [...this.lines]; }

  commit() {
    const { before } = this;
    if (before.length === this.lines.size && before.every((line) => this.lines.has(line))) return;
    this.history = [...this.history.slice(-MOST_UNDOS), before];
  }

  abandon() { this.replace(this.before); }
  undo() { if (this.history.length) this.replace(this.history.pop()); }

  clueOf(line) { return this.clues.get(line[0]); }
  isComplete(line) { return line.length === this.clueOf(line).length; }
  isRight(line) { return line.every((cell, at) => this.rightPaths.get(line[0])[at] === cell); }
  get done() { return [...this.lines].filter((line) => this.isComplete(line)); }
  get isSolved() { return this.done.length === this.solution.length; }

  remove(line) {
    if (this.lines.delete(line)) for (const cell of line) this.lineAt.delete(cell);
  }

  add(line) {
    for (const cell of line) this.remove(this.lineAt.get(cell));
    this.lines.add(line);
    for (const cell of line) this.lineAt.set(cell, line);
    return line;
  }

  // The line that a drag from this cell goes on with, if any. A finished one is left alone.
  pickUp(cell) {
    const line = this.lineAt.get(cell);
    if (line) return this.isComplete(line) ? undefined : line;
    return this.clues.has(cell) ? this.add([cell]) : undefined;
  }

  // Returns the line after one step of its head: longer, shorter, or as it was.
  step(line, cell) {
    if (line.includes(cell)) return this.add(line.slice(0, line.indexOf(cell) + 1));
    const own = this.clueOf(line);
    const met = this.clues.get(cell);
    const other = this.lineAt.get(cell);
    const isPartner = met?.length === own.length && met.colour === own.colour;
    const fits = line.length === own.length - 1 ? isPartner : line.length < own.length && !met;
    return fits && !(other && this.isComplete(other)) ? this.add([...line, cell]) : line;
  }

  putDown(line) { if (line.length === 1 && !this.isComplete(line)) this.remove(line); }

  // Takes a wrong line away, or else draws the path that the solver found next.
  hint() {
    const wrong = [...this.lines].find((line) => !this.isRight(line));
    if (wrong) {
      this.remove(wrong);
      return { line: wrong, wasWrong: true };
    }
    const isDrawn = (path) => this.lineAt.get(path[0])?.length === path.length;
    const missing = this.solution.filter((path) => !isDrawn(path));
    return { line: this.add(missing.find((path) => path.length > 1) ?? missing[0]) };
  }
}
