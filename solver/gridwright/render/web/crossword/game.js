// The state of a solve, and the moves that change it. Nothing here touches the page.

const SAVE_VERSION = 2;

class Game {
  constructor(puzzle) {
    this.puzzle = puzzle;
    this.squares = puzzle.squares;
    this.entries = puzzle.entries;
    this.hasAnswers = this.squares.every((square) => square.answer);
    this.entriesAt = this.squares.map(() => []);
    for (const entry of this.entries) for (const at of entry.cells) this.entriesAt[at].push(entry);
    this.places = new Map(this.squares.map((square, at) => [`${square.x},${square.y}`, at]));
    this.cleared = [];
    this.reset();
  }

  reset() {
    this.letters = this.squares.map((square) => (square.given ? square.answer : ""));
    this.marks = this.squares.map(() => ""); // "", "wrong" or "revealed"
    this.seconds = 0;
    this.select(this.entries[0]?.cells[0] ?? 0, this.entries[0]);
  }

  get saved() {
    const { letters, marks, seconds, cursor, cleared } = this;
    return { version: SAVE_VERSION, letters, marks, seconds, cursor, heading: this.entry?.heading, cleared };
  }

  restore(saved) {
    const fits = (list) => Array.isArray(list) && list.length === this.squares.length;
    if (![1, SAVE_VERSION].includes(saved?.version) || !fits(saved.letters) || !fits(saved.marks)) return;
    this.letters = saved.letters.map((text, at) => (this.squares[at].given ? this.letters[at] : String(text)));
    this.marks = saved.marks.map(String);
    this.seconds = Number(saved.seconds) || 0;
    this.cleared = [saved.cleared].flat().filter((attempt) => fits(attempt?.letters) && fits(attempt.marks));
    if (this.squares[saved.cursor]) this.moveTo(saved.cursor, saved.heading);
  }

  // By custom, the first letter of a rebus will do.
  isRight(at) {
    const { answer, accepted = [answer] } = this.squares[at];
    const text = this.letters[at];
    const isAll = text.replaceAll("/", "") === accepted.join("") || text === [...accepted].reverse().join("/");
    return text === answer || isAll || accepted.some((own) => text === own || text === lettersIn(own)[0]);
  }

  get isFull() { return this.letters.every(Boolean); }
  get isSolved() { return this.hasAnswers && this.squares.every((_, at) => this.isRight(at)); }

  select(at, entry) { this.cursor = at; this.entry = entry; this.typed = this.upcoming = undefined; }

  moveTo(at, heading = this.entry?.heading) {
    const entries = this.entriesAt[at] ?? [];
    this.select(at, entries.find((entry) => entry.heading === heading) ?? entries[0]);
  }

  get crossing() { return this.entriesAt[this.cursor]?.find((entry) => entry !== this.entry); }
  turn() { this.select(this.cursor, this.crossing ?? this.entry); }

  // At its first square, since typing skips none.
  open(entry) { this.select(entry.cells[0], entry); }

  tap(at) {
    if (at === this.upcoming?.cells[0]) this.open(this.upcoming);
    else if (at === this.cursor) this.turn();
    else this.moveTo(at);
  }

  nextEntry(step) {
    const from = this.upcoming ? partsOfAnswer(this.entries, this.entry)[0] : this.entry;
    if (this.entries.length) this.open(entryBeside(this.entries, this.letters, from, step));
  }

  // An arrow across the entry turns it first.
  arrow(dx, dy) {
    const heading = dx ? "Across" : "Down";
    if (this.crossing?.heading === heading) return this.turn();
    let { x, y } = this.squares[this.cursor];
    while ((x += dx) >= 0 && (y += dy) >= 0 && x < this.puzzle.width && y < this.puzzle.height) {
      if (this.places.has(`${x},${y}`)) return this.moveTo(this.places.get(`${x},${y}`), heading);
    }
  }

  // The squares of the whole answer, which may span several entries.
  get word() {
    if (!this.entry) return [this.cursor];
    return partsOfAnswer(this.entries, this.entry).flatMap((entry) => entry.cells);
  }

  write(text) {
    if (this.squares[this.cursor].given || this.marks[this.cursor] === "revealed" || this.isSolved) return;
    this.letters[this.cursor] = text;
    this.marks[this.cursor] = "";
  }

  // Typing goes square by square, so that a whole answer can be typed over its crossings.
  // The cursor stays on a finished answer, and only a further letter opens the upcoming entry.
  advance() {
    const cells = this.entry?.cells ?? [];
    const parts = this.entry ? partsOfAnswer(this.entries, this.entry) : [];
    const following = cells[cells.indexOf(this.cursor) + 1] ?? cells.find((at) => !this.letters[at]);
    if (following !== undefined) this.cursor = following;
    else if (this.entry !== parts.at(-1)) this.open(parts[parts.indexOf(this.entry) + 1]);
    else if (!this.isFull) this.upcoming = entryBeside(this.entries, this.letters, parts[0], 1);
  }

  type(letter) {
    if (this.upcoming) this.open(this.upcoming);
    const typed = { at: this.cursor, entry: this.entry };
    this.write(letter);
    this.advance();
    this.typed = typed;
  }

  // A vowel sign goes with the consonant just typed. Returns whether it did.
  addSign(sign) {
    if (!this.typed || !joinsLetter(this.letters[this.typed.at], sign)) return false;
    this.select(this.typed.at, this.typed.entry);
    this.type(this.letters[this.cursor] + sign);
    return true;
  }

  erase() {
    if (this.typed) {
      this.select(this.typed.at, this.typed.entry);
      return this.write("");
    }
    const isFixed = this.squares[this.cursor].given || this.marks[this.cursor] === "revealed";
    if ((!this.letters[this.cursor] || isFixed) && this.entry) {
      const before = this.entry.cells[this.entry.cells.indexOf(this.cursor) - 1];
      const previous = this.entries.at(this.entries.indexOf(this.entry) - 1);
      if (before === undefined) this.select(previous.cells.at(-1), previous);
      else this.cursor = before;
    }
    this.write("");
  }

  scope(name) {
    return { letter: [this.cursor], word: this.word, puzzle: [...this.squares.keys()] }[name];
  }

  // Returns how many letters are wrong.
  check(name) {
    const wrong = this.scope(name).filter((at) => this.letters[at] && !this.isRight(at));
    for (const at of wrong) this.marks[at] = "wrong";
    if (wrong.length) this.upcoming = undefined; // The next letter is a correction.
    return wrong.length;
  }

  reveal(name) {
    for (const at of this.scope(name)) {
      if (!this.isRight(at)) this.marks[at] = "revealed";
      this.letters[at] = this.squares[at].answer;
    }
  }
}
