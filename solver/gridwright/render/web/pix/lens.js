// Which part of the puzzle the canvas shows, and drawing it.

const PLAYABLE_CELL = 30, LARGEST_CELL = 90, SMALLEST_WITH_NUMBERS = 11, EDGE = 12;
const RING = "#1653b5";

class Lens {
  constructor(canvas, game, palette, inks, shapes) {
    Object.assign(this, { canvas, game, palette, inks, shapes, left: 0, top: 0, size: PLAYABLE_CELL });
  }

  get fittingSize() {
    const { canvas, game } = this;
    const room = Math.min((canvas.clientWidth - 2 * EDGE) / game.width, (canvas.clientHeight - 2 * EDGE) / game.height);
    return Math.max(Math.min(room, LARGEST_CELL), 0.5);
  }

  place(cell) { return [cell % this.game.width, Math.floor(cell / this.game.width)]; }
  pointAt(x, y) { return [(x - this.left) / this.size, (y - this.top) / this.size]; }

  cellAt(x, y) {
    const [column, row] = this.pointAt(x, y).map(Math.floor);
    const { width, height } = this.game;
    return column >= 0 && row >= 0 && column < width && row < height ? row * width + column : undefined;
  }

  pan(dx, dy) {
    const within = (start, length, room) =>
      length + 2 * EDGE <= room + 1 ? (room - length) / 2 : Math.min(EDGE, Math.max(room - length - EDGE, start));
    this.left = within(this.left + dx, this.game.width * this.size, this.canvas.clientWidth);
    this.top = within(this.top + dy, this.game.height * this.size, this.canvas.clientHeight);
  }

  zoom(factor, x = this.canvas.clientWidth / 2, y = this.canvas.clientHeight / 2) {
    this.hold(this.pointAt(x, y), this.size * factor, x, y);
  }

  // Keeps a point of the puzzle at a place on the screen, while cells take a new size.
  hold([column, row], size, x, y) {
    this.size = Math.min(LARGEST_CELL, Math.max(this.fittingSize, size));
    this.pan(x - column * this.size - this.left, y - row * this.size - this.top);
  }

  // Brings a cell to the middle, at a size that a finger can hit.
  show(cell) {
    this.size = Math.max(this.size, this.fittingSize);
    if (this.size < 0.75 * PLAYABLE_CELL) this.size = PLAYABLE_CELL;
    const [column, row] = this.place(cell);
    this.left = this.canvas.clientWidth / 2 - (column + 0.5) * this.size;
    this.top = this.canvas.clientHeight / 2 - (row + 0.5) * this.size;
    this.pan(0, 0);
  }

  // Brings all these cells into view, smaller if need be.
  frame(cells) {
    const [columns, rows] = [0, 1].map((axis) => cells.map((cell) => this.place(cell)[axis]));
    const room = (side, places) => side / (Math.max(...places) - Math.min(...places) + 3);
    const most = Math.min(room(this.canvas.clientWidth, columns), room(this.canvas.clientHeight, rows));
    if (this.size < SMALLEST_WITH_NUMBERS) this.show(cells[0]);
    if (most < this.size) this.zoom(Math.max(most, SMALLEST_WITH_NUMBERS) / this.size);
    for (const cell of cells) this.follow(cell);
  }

  // Pans no further than it takes to see the cell.
  follow(cell) {
    if (this.size < SMALLEST_WITH_NUMBERS) return this.show(cell);
    const within = (at, room) => Math.min(Math.max(at, 1.5 * this.size), room - 1.5 * this.size) - at;
    const [x, y] = this.centre(cell);
    this.pan(within(this.left + x, this.canvas.clientWidth), within(this.top + y, this.canvas.clientHeight));
  }

  draw(held, { line: pointedOut, ringed = [], isWrong }, cursor) {
    const { canvas, game, size } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = (this.pen = canvas.getContext("2d"));
    pen.setTransform(1, 0, 0, 1, 0, 0);
    pen.clearRect(0, 0, width, height);
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, Math.round(this.left * devicePixelRatio), Math.round(this.top * devicePixelRatio));
    Object.assign(pen, { fillStyle: "#fff", textAlign: "center", textBaseline: "middle", lineCap: "round", lineJoin: "round" });
    pen.fillRect(0, 0, game.width * size, game.height * size);
    const isRevealed = game.isSolved;
    const hasDetail = size >= SMALLEST_WITH_NUMBERS && !isRevealed;
    if (hasDetail) this.drawRules();
    for (const line of game.done) for (const cell of line) this.fill(cell, this.palette[game.clueOf(line).colour], 0);
    if (isRevealed) return;
    for (const line of game.lines) if (hasDetail && line.some((cell) => this.isInView(cell))) this.drawLine(line);
    if (pointedOut) this.outline(pointedOut, isWrong);
    for (const [cell, clue] of game.clues) if (this.isInView(cell)) this.drawClue(cell, clue, hasDetail);
    for (const cell of ringed) this.edged(() => pen.arc(...this.centre(cell), 0.62 * size, 0, 2 * Math.PI), RING);
    if (cursor !== undefined) this.edged(() => pen.rect(...this.place(cursor).map((at) => at * size), size, size), "#111");
    if (held) this.drawCount(held);
  }

  isInView(cell) {
    const [column, row] = this.place(cell);
    const [x, y] = [this.left + column * this.size, this.top + row * this.size];
    return x > -this.size && y > -this.size && x < this.canvas.clientWidth && y < this.canvas.clientHeight;
  }

  // Edges fall on the screen's pixels, or seams would show between cells.
  fill(cell, colour, inset) {
    const snap = (at) => Math.round(at * this.size * devicePixelRatio) / devicePixelRatio;
    const [column, row] = this.place(cell);
    const [x, y] = [snap(column + inset), snap(row + inset)];
    this.pen.fillStyle = colour;
    this.pen.fillRect(x, y, snap(column + 1 - inset) - x, snap(row + 1 - inset) - y);
  }

  drawRules() {
    const { pen, size, game } = this;
    for (let at = 0; at <= Math.max(game.width, game.height); at++) {
      pen.fillStyle = at % 5 ? "#dcdfe3" : "#aab0b8";
      if (at <= game.width) pen.fillRect(at * size - 0.5, 0, 1, game.height * size);
      if (at <= game.height) pen.fillRect(0, at * size - 0.5, game.width * size, 1);
    }
  }

  centre(cell) { return this.place(cell).map((at) => (at + 0.5) * this.size); }

  stroke(line, colour, thickness) {
    const { pen } = this;
    Object.assign(pen, { strokeStyle: colour, lineWidth: thickness * this.size });
    pen.beginPath();
    for (const cell of [line[0], ...line]) pen.lineTo(...this.centre(cell));
    pen.stroke();
  }

  // A stroke with a white edge, which shows on every colour.
  edged(trace, colour) {
    const { pen } = this;
    pen.beginPath();
    trace();
    for (const [strokeStyle, lineWidth] of [["#fff", 6], [colour, 3]]) Object.assign(pen, { strokeStyle, lineWidth }).stroke();
  }

  // A wrong line's outline is dashed too, for those who do not see red.
  outline(line, isWrong) {
    const { pen, size, game } = this;
    const cells = new Set(line);
    pen.setLineDash(isWrong ? [5, 7] : []);
    this.edged(() => {
      for (const cell of line) {
        const [x, y] = this.place(cell);
        const sides = [[cell - game.width, 0, 0, 1, 0], [cell + game.width, 0, 1, 1, 1], [cell - 1, 0, 0, 0, 1], [cell + 1, 1, 0, 1, 1]];
        for (const [, left, top, right, bottom] of sides.filter(([beside]) => !cells.has(beside))) {
          pen.moveTo((x + left) * size, (y + top) * size);
          pen.lineTo((x + right) * size, (y + bottom) * size);
        }
      }
    }, isWrong ? "#c4161c" : RING);
    pen.setLineDash([]);
  }

  drawLine(line) {
    const { colour } = this.game.clueOf(line);
    if (this.game.isComplete(line)) return this.stroke(line, `${this.inks[colour]}55`, 0.08);
    this.stroke(line, "#0007", 0.44);
    this.stroke(line, this.palette[colour], 0.38);
  }

  drawClue(cell, { length, colour }, hasDetail) {
    const { pen, size } = this;
    const line = this.game.lineAt.get(cell);
    const isDone = line && this.game.isComplete(line);
    if (!hasDetail) return this.fill(cell, this.palette[colour], 0.12);
    Object.assign(pen, { fillStyle: this.palette[colour], strokeStyle: "#0008", lineWidth: 1 });
    traceShape(pen, isDone ? 0 : this.shapes[colour], this.centre(cell), size * (isDone ? 0.7 : 1));
    pen.fill();
    if (!isDone) pen.stroke();
    pen.fillStyle = this.inks[colour] + (isDone ? "99" : "");
    pen.font = `${isDone ? "" : "bold "}${size * (isDone ? 0.4 : 0.52)}px Arial, sans-serif`;
    const [x, y] = this.centre(cell);
    pen.fillText(length, x, y + 0.03 * size, 0.76 * size);
  }

  // Above the finger, which hides the head of the line.
  drawCount(line) {
    const { pen } = this;
    const [middle, head] = this.centre(line.at(-1));
    const x = Math.min(Math.max(middle, 32 - this.left), this.canvas.clientWidth - this.left - 32);
    const y = head + (head + this.top > 80 ? -56 : 56);
    Object.assign(pen, { fillStyle: "#222d", font: "bold 16px Arial, sans-serif" });
    pen.fillRect(x - 30, y - 14, 60, 28);
    pen.fillStyle = "#fff";
    pen.fillText(`${line.length} / ${this.game.clueOf(line).length}`, x, y + 1, 56);
  }
}
