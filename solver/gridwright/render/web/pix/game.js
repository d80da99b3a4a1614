// The lines that a solver has drawn, and the moves that change them. A cell is y * width + x.

const SAVE_VERSION = 2;

class Game {
  constructor({ width, height, clues, paths }) {
    Object.assign(this, { width, height, solution: paths });
    this.clues = new Map(clues.map(([cell, length, colour]) => [cell, { length, colour }]));
    this.rightPaths = new Map(paths.flatMap((path) => [[path[0], path], [path.at(-1), [...path].reverse()]]));
    this.moves = new Moves();
    this.wasSolved = false;
    this.replace([]);
  }

  // A line is never changed, so a list of lines is a whole state.
  replace(lines) {
    this.lines = new Set(lines);
    this.lineAt = new Map(lines.flatMap((line) => line.map((cell) => [cell, line])));
  }

  // What Start again cleared is kept, so that Undo brings it back on a later visit too.
  get saved() {
    return { version: SAVE_VERSION, lines: [...this.lines], solved: this.wasSolved, cleared: this.moves.cleared };
  }

  restore(saved) {
    if (![1, SAVE_VERSION].includes(saved?.version) || !Array.isArray(saved.lines)) return;
    const sound = (lines) => lines.filter((line) => Array.isArray(line) && this.clues.has(line[0]));
    this.replace(sound(saved.lines));
    const boards = saved.version === 1 ? [saved.cleared] : [saved.cleared].flat(); // Version 1 kept only one.
    this.moves.resume(boards.filter(Array.isArray).map(sound), [...this.lines]);
    this.wasSolved ||= Boolean(saved.solved);
  }

  // Runs a move, which may take several events, as one step to undo.
  begin() { this.before = [...this.lines]; }

  // `catchUp` takes in what another tab has saved meanwhile.
  commit(catchUp) {
    const after = [...this.lines];
    this.abandon();
    catchUp();
    this.replace(this.moves.record(this.before, after, [...this.lines]));
  }

  abandon() { this.replace(this.before); }

  // Undoes or redoes, and returns a line that changed.
  travel(from) {
    const { lines, changed } = this.moves.travel(from, [...this.lines]);
    this.replace(lines);
    return changed;
  }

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

  // The line that a drag from this cell draws, if any: on from a loose end, or anew from a number.
  pickUp(cell) {
    const line = this.lineAt.get(cell);
    if (line && this.isComplete(line)) return undefined;
    if (line?.at(-1) === cell) return line;
    return this.clues.has(cell) ? this.add([cell]) : undefined;
  }

  step(line, cell) { return this.add(withStep(this, line, cell)); }

  // Two halves whose ends touch are one path, if they have its length.
  putDown(line) {
    if (this.isComplete(line)) return;
    if (line.length === 1) return this.remove(line);
    const isOtherEnd = (cell) => this.lineAt.get(cell)?.at(-1) === cell && !refusalOf(this, line, cell);
    const meeting = neighbours(this, line.at(-1)).find((cell) => !line.includes(cell) && isOtherEnd(cell));
    if (meeting !== undefined) this.step(line, meeting);
  }
}
