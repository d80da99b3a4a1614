// Turns fingers, the mouse, the keys and the buttons into moves of the Game and of the Lens.

const canvas = byId("board");
const game = new Game(data);
const lens = new Lens(canvas, game, data.palette, data.inks, data.shapes);
const pointers = new Map();
const ZOOM_STEP = 1.4, LONGEST_TAP = 9, RIM = 22, RIM_WAIT_MS = 350;
let gesture; // "draw", "paint" (1s), "drawn" or "move", while a pointer is down
let held, pinch, frame;
let touched; // Where a pointer came down, until it has moved too far for a tap.
let hasStepped, lastSaved, rimTimer;
let replaced; // The line that a drag from its number changes.
let correction; // How the held line is changing, if it was a finished path.
let cellUnderPointer;
let pointedOut = {}; // A line, and numbers to ring.

function redraw() {
  frame ??= requestAnimationFrame(() => {
    frame = undefined;
    lens.draw(held, held ? { ringed: partnersOf(game, held) } : pointedOut, cursor.isShown ? cursor.cell : undefined);
  });
}

// It stays until the next move.
function tell(text, shown = {}) {
  byId("message").textContent = text;
  pointedOut = shown;
  byId("erase").classList.toggle("offered", Boolean(shown.isErasable));
  redraw();
}

function update() {
  const { isSolved } = game;
  if (isSolved && byId("solved").hidden) requestAnimationFrame(() => { lens.zoom(0); redraw(); });
  byId("solved").hidden = !isSolved;
  byId("lesson").hidden = isSolved;
  byId("progress").textContent = `${game.done.length} / ${game.solution.length}`;
  byId("progress").classList.toggle("solved", game.wasSolved);
  byId("undo").disabled = !game.moves.done.length;
  byId("redo").disabled = !game.moves.undone.length;
  byId("restart").disabled = !game.lines.size;
  byId("hint").disabled = byId("erase").disabled = isSolved;
  if (isSolved) tell("");
  redraw();
}

// Storage may be full or refused, so it counts only when it has changed.
function catchUp() {
  const saved = stored(data.key);
  if (JSON.stringify(saved) !== lastSaved) game.restore(saved);
  lastSaved = JSON.stringify(saved);
}

function save() {
  game.wasSolved ||= game.isSolved;
  store(data.key, game.saved);
  lastSaved = JSON.stringify(stored(data.key));
  update();
}

function finishMove() {
  game.commit(catchUp);
  save();
}

function play(move) {
  drop();
  press("erase", false);
  tell("");
  catchUp();
  game.begin();
  move();
  finishMove();
}

function take(cell, isByKey) {
  game.begin();
  replaced = game.clues.has(cell) ? game.lineAt.get(cell) : undefined;
  const isFinished = replaced?.length > 1 && game.isComplete(replaced);
  correction = isFinished ? new Correction(game, replaced, cell, isByKey || replaced.at(-1) === cell) : undefined;
  [held, hasStepped] = [correction ? game.add(correction.line) : game.pickUp(cell), false];
  tell("");
}

// Returns whether the line took the step.
function lead(cell) {
  const isBack = held.includes(cell);
  const isCorrected = correction?.follow(cell);
  if (!isCorrected && !isBack && game.isComplete(held)) {
    // A drag that can neither shorten nor redraw a finished path moves the board.
    if (gesture && correction && !hasStepped) { drop(); gesture = "move"; }
    return false;
  }
  const refusal = isCorrected || isBack ? "" : refusalOf(game, held, cell);
  tell(refusal);
  if (refusal) return false;
  const isJoin = !isBack && game.lineAt.has(cell);
  game.remove(held);
  [held, hasStepped] = [isCorrected ? game.add(correction.line) : game.step(held, cell), true];
  // The finger may run on along the other half, and must not take it back.
  if (isJoin || (!gesture && game.isComplete(held))) drop();
  return true;
}

function drop() {
  if (!held) return;
  if (correction?.isUnchanged || !(hasStepped || game.isComplete(held))) game.abandon();
  else if (gesture && correction?.isSwipe(cellUnderPointer)) {
    game.abandon();
    tell("The path is kept. To move the picture, drag from a cell with no number.");
  } else {
    game.putDown(held);
    const isShorter = (game.lineAt.get(held[0])?.length ?? 0) < replaced?.length;
    if (isShorter && !byId("message").textContent) tell("Undo brings back the earlier path.");
  }
  [held, gesture] = [undefined, gesture && "drawn"];
  finishMove();
}

function erase(cell) {
  if (!game.lineAt.has(cell) || game.isSolved) return;
  play(() => game.remove(game.lineAt.get(cell)));
  tell("Erased. Undo brings it back.");
}

// A tap chooses a path, or shows a number's partners.
function inspect(cell) {
  const line = game.lineAt.get(cell);
  if (line) return tell("Erase removes this path.", { line, isErasable: true });
  if (!game.clues.has(cell)) return;
  const [ringed, { length }] = [partnersOf(game, [cell]), game.clues.get(cell)];
  const found = ringed.length > 1 ? `one of the ${ringed.length} ringed twins` : "its ringed twin";
  tell(ringed.length ? `Drag from this ${length} to ${found}, through ${length} cells with both ends.` : "Paths cut this number off from every twin, so one of them is wrong.", { ringed, line: [cell] });
}

const cursor = new Cursor(game, {
  head: () => held?.at(-1),
  take(cell) {
    take(cell, true);
    if (!held) inspect(cell);
    else if (game.isComplete(held) && !correction) drop();
    else tell("Arrows draw, Backspace steps back, and Space lets go.");
  },
  lead, drop, erase,
}, data.clues[0][0]);

// A quick finger skips cells, so the line walks to it, by the longer way first.
function drawTo(x, y) {
  const target = lens.cellAt(x, y);
  cellUnderPointer = target ?? cellUnderPointer;
  if (target === undefined || target === held.at(-1)) return;
  // A finger rolls as it lifts, which must not undo a finished path.
  const offCentre = Math.max(...lens.pointAt(x, y).map((at) => Math.abs((at % 1) - 0.5)));
  if (game.isComplete(held) && offCentre > 0.3) return;
  if (held.includes(target)) return void lead(target);
  while (held && held.at(-1) !== target) {
    const [[fromX, fromY], [toX, toY]] = [lens.place(held.at(-1)), lens.place(target)];
    const [across, down] = [toX - fromX, toY - fromY];
    const next = held.at(-1) + (Math.abs(across) >= Math.abs(down) ? Math.sign(across) : Math.sign(down) * game.width);
    if (held.includes(next) || !lead(next)) return;
  }
}

// The board moves under a finger that rests at its rim, so that a path can leave the view.
function scrollAtRim(x, y, wait = RIM_WAIT_MS) {
  clearTimeout(rimTimer);
  const [dx, dy] = [[x, canvas.clientWidth], [y, canvas.clientHeight]].map(([at, side]) => (at < RIM) - (at > side - RIM));
  if (!dx && !dy) return;
  rimTimer = setTimeout(() => {
    if (gesture !== "draw" || game.isComplete(held) || !lens.isInView(held.at(-1))) return;
    lens.pan(2 * dx, 2 * dy);
    drawTo(x, y);
    redraw();
    scrollAtRim(x, y, 20);
  }, wait);
}

function paint(cell) {
  if (game.clues.get(cell)?.length === 1 && !game.lineAt.has(cell)) game.add([cell]);
}

const spot = (event) => [event.offsetX, event.offsetY];

function fingers() {
  const [[x, y], [otherX, otherY]] = pointers.values();
  return { middle: [(x + otherX) / 2, (y + otherY) / 2], gap: Math.hypot(x - otherX, y - otherY) || 1 };
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  if (!gesture) drop();
  pointers.set(event.pointerId, spot(event));
  cursor.isShown = false;
  if (pointers.size > 1) {
    // The first finger of a pinch must leave no mark.
    if (gesture === "draw" || gesture === "paint") game.abandon();
    [gesture, held, touched] = ["move", undefined, undefined];
    pinch = { point: lens.pointAt(...fingers().middle), sizeByGap: lens.size / fingers().gap };
    return update();
  }
  const cell = lens.cellAt(...spot(event));
  const mayDraw = !game.isSolved && !event.button && !isPressed("erase") && lens.size >= SMALLEST_WITH_NUMBERS;
  if (mayDraw && game.clues.get(cell)?.length === 1 && !game.lineAt.has(cell)) {
    game.begin();
    tell("");
    paint(cell);
    gesture = "paint";
    return;
  }
  if (mayDraw && game.clues.get(cell)?.length !== 1 && (game.clues.has(cell) || game.lineAt.get(cell)?.at(-1) === cell)) take(cell);
  [gesture, touched] = [held ? "draw" : "move", { at: spot(event), cell, button: event.button }];
};

canvas.onpointermove = (event) => {
  const [from, to] = [pointers.get(event.pointerId), spot(event)];
  if (!from) return;
  pointers.set(event.pointerId, to);
  if (touched && Math.hypot(to[0] - touched.at[0], to[1] - touched.at[1]) > LONGEST_TAP) touched = undefined;
  scrollAtRim(...to);
  if (gesture === "draw") drawTo(...to);
  else if (gesture === "paint") paint(lens.cellAt(...to));
  else if (pointers.size > 1) lens.hold(pinch.point, pinch.sizeByGap * fingers().gap, ...fingers().middle);
  else if (gesture === "move") lens.pan(to[0] - from[0], to[1] - from[1]);
  redraw();
};

// Only a tap erases, so a drag that was meant to pan never does.
canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  const tap = event.type === "pointerup" && !(held && hasStepped) && touched;
  if (gesture === "paint") finishMove();
  drop();
  gesture = touched = undefined;
  clearTimeout(rimTimer);
  catchUp();
  update();
  if (!tap || tap.cell === undefined || game.isSolved) return;
  cursor.cell = tap.cell;
  if (lens.size < SMALLEST_WITH_NUMBERS) lens.show(tap.cell);
  else if (isPressed("erase") || tap.button === 2) erase(tap.cell);
  else {
    tell("");
    inspect(tap.cell);
  }
};

// Or a quick stroke counts as a fling, and the next tap on a button only stops it.
canvas.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  lens.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...spot(event));
  redraw();
}, { passive: false });

for (const [id, from] of [["undo", "done"], ["redo", "undone"]]) {
  byId(id).onclick = () => {
    drop();
    tell("");
    catchUp();
    const changed = game.travel(from);
    if (changed && !changed.some((cell) => lens.isInView(cell))) lens.frame(changed);
    save();
  };
}
byId("erase").onclick = () => {
  drop();
  if (pointedOut.isErasable) return erase(pointedOut.line[0]);
  press("erase");
  tell(isPressed("erase") ? "Tap the path to erase. Dragging only moves the picture." : "");
};
byId("hint").onclick = () => {
  const accused = pointedOut.isWrong && String(pointedOut.line);
  let hint;
  play(() => {
    hint = game.isSolved ? undefined : hintFor(game, (cell) => lens.isInView(cell));
    if (hint && !hint.isWrong) game.add(hint.line);
    else if (hint && String(hint.line) === accused) game.remove(hint.line);
  });
  if (game.isSolved) return;
  lens.frame([...hint.line, ...hint.ringed]);
  if (String(hint.line) === accused) tell("The wrong path is gone. Undo brings it back.");
  else tell(hint.reason, { ...hint, isErasable: hint.isWrong });
};
for (const [id, factor] of [["in", ZOOM_STEP], ["out", 1 / ZOOM_STEP], ["fit", 0]]) {
  byId(id).onclick = () => { lens.zoom(factor); redraw(); };
}
byId("help").onclick = () => {
  byId("rules").showModal();
  byId("rules").firstElementChild.focus(); // Or a low screen would scroll down to Close.
};
byId("restart").onclick = () => {
  play(() => game.replace([]));
  tell("All paths are cleared. Undo brings them back.");
};
// A pointer leaves the keyboard with the board, so that Space draws and presses no button.
document.querySelector("nav").onclick = (event) => event.detail && canvas.focus();

onkeydown = (event) => {
  if (gesture || byId("rules").open || event.altKey) return;
  if (event.target.matches("button, a") && [" ", "Enter"].includes(event.key)) return;
  const key = (commandLetter(event) || event.key).toLowerCase();
  const isCommand = event.ctrlKey || event.metaKey;
  const buttons = isCommand ? { z: event.shiftKey ? "redo" : "undo", y: "redo" } : { h: "hint", "+": "in", "=": "in", "-": "out", 0: "fit", "?": "help" };
  if (isCommand && buttons[key]) drop();
  if (buttons[key]) byId(buttons[key]).click();
  else if (key === "escape" && !held) { press("erase", false); tell(""); }
  else if (isCommand || game.isSolved || !cursor.obey(event)) return;
  else {
    canvas.focus();
    if (!game.isSolved) lens.follow(cursor.cell);
    byId("whereabouts").textContent = cursor.description;
  }
  event.preventDefault();
  redraw();
};

// Only a page with an address has something to share. A cancelled share sheet is no error.
const address = data.url || (data.url === "" && location.protocol.startsWith("http") ? location.href : "");
byId("share").hidden = !(address && (navigator.share || navigator.clipboard));
byId("share").onclick = () => {
  if (navigator.share) navigator.share({ title: document.title, url: address }).catch(() => {});
  else navigator.clipboard.writeText(address).then(() => say("The link is copied."), () => say(address));
};
byId("facebook").hidden = !address;
byId("facebook").href = `https://www.facebook.com/sharer/sharer.php?u=${encodeURIComponent(address)}`;

for (const name of ["storage", "pageshow"]) {
  addEventListener(name, () => {
    if (!gesture && !held) { catchUp(); update(); }
  });
}
new ResizeObserver(() => { lens.zoom(1); redraw(); }).observe(canvas);

catchUp();
lens.size = lens.fittingSize;
cursor.cell = [...game.lines].at(-1)?.[0] ?? cursor.cell;
lens.show(cursor.cell);
update();
