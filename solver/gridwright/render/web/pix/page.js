// Turns fingers, the mouse and the buttons into moves of the Game and of the Lens.

const canvas = byId("board");
const game = new Game(data);
const lens = new Lens(canvas, game, data.palette, data.inks);
const pointers = new Map();
const ZOOM_STEP = 1.4, KEY_STEP = 80;
let gesture; // "draw", "erase" or "move", while a pointer is down
let held, pinch, pointedOut, frame;

function redraw() {
  frame ??= requestAnimationFrame(() => {
    frame = undefined;
    lens.draw(held, pointedOut);
  });
}

function update() {
  const { isSolved } = game;
  if (isSolved && byId("solved").hidden) requestAnimationFrame(() => { lens.zoom(0); redraw(); });
  byId("solved").hidden = !isSolved;
  byId("progress").textContent = `${game.done.length} / ${game.solution.length}`;
  byId("undo").disabled = !game.history.length;
  byId("hint").disabled = byId("erase").disabled = isSolved;
  redraw();
}

function finishMove() {
  store(data.key, game.saved);
  update();
}

function play(move) {
  pointedOut = undefined;
  game.begin();
  move();
  game.commit();
  finishMove();
}

// A quick finger skips cells, so the line walks to it, by the longer way first.
function drawTo(x, y) {
  const target = lens.cellAt(x, y);
  if (target === undefined) return;
  if (held.includes(target)) {
    if (target !== held.at(-1)) held = game.step(held, target);
    return;
  }
  for (let before; held !== before && held.at(-1) !== target; ) {
    before = held;
    const [[fromX, fromY], [toX, toY]] = [lens.place(held.at(-1)), lens.place(target)];
    const [across, down] = [toX - fromX, toY - fromY];
    const next = held.at(-1) + (Math.abs(across) >= Math.abs(down) ? Math.sign(across) : Math.sign(down) * game.width);
    if (!held.includes(next)) held = game.step(held, next);
  }
}

function eraseAlong([fromX, fromY], [toX, toY]) {
  const steps = Math.ceil((2 * Math.hypot(toX - fromX, toY - fromY)) / lens.size) || 1;
  for (let step = 0; step <= steps; step++) {
    const [x, y] = [fromX + ((toX - fromX) * step) / steps, fromY + ((toY - fromY) * step) / steps];
    game.remove(game.lineAt.get(lens.cellAt(x, y)));
  }
}

const spot = (event) => [event.offsetX, event.offsetY];

function fingers() {
  const [[x, y], [otherX, otherY]] = pointers.values();
  return { middle: [(x + otherX) / 2, (y + otherY) / 2], gap: Math.hypot(x - otherX, y - otherY) || 1 };
}

canvas.onpointerdown = (event) => {
  canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, spot(event));
  pointedOut = undefined;
  if (pointers.size > 1) {
    // The first finger of a pinch must leave no mark.
    game.abandon();
    [gesture, held] = ["move", undefined];
    pinch = { point: lens.pointAt(...fingers().middle), sizeByGap: lens.size / fingers().gap };
    return update();
  }
  game.begin();
  const mayEdit = !game.isSolved && event.button !== 1;
  if (mayEdit && (isPressed("erase") || event.button === 2)) {
    gesture = "erase";
    eraseAlong(spot(event), spot(event));
  } else {
    held = mayEdit && lens.size >= SMALLEST_WITH_NUMBERS ? game.pickUp(lens.cellAt(...spot(event))) : undefined;
    gesture = held ? "draw" : "move";
  }
  redraw();
};

canvas.onpointermove = (event) => {
  const [from, to] = [pointers.get(event.pointerId), spot(event)];
  if (!from) return;
  pointers.set(event.pointerId, to);
  if (gesture === "draw") drawTo(...to);
  else if (gesture === "erase") eraseAlong(from, to);
  else if (pointers.size === 1) lens.pan(to[0] - from[0], to[1] - from[1]);
  else lens.hold(pinch.point, pinch.sizeByGap * fingers().gap, ...fingers().middle);
  redraw();
};

canvas.onpointerup = canvas.onpointercancel = (event) => {
  if (!pointers.delete(event.pointerId) || pointers.size) return;
  if (held) game.putDown(held);
  gesture = held = undefined;
  game.commit();
  finishMove();
};

canvas.oncontextmenu = (event) => event.preventDefault();
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
  lens.zoom(Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), ...spot(event));
  redraw();
}, { passive: false });

byId("undo").onclick = () => { pointedOut = undefined; game.undo(); finishMove(); };
byId("erase").onclick = () => press("erase");
byId("hint").onclick = () => play(() => {
  const { line, wasWrong } = game.hint();
  pointedOut = line;
  lens.show(line[Math.floor(line.length / 2)]);
  if (wasWrong) say("That line was wrong, and is gone.");
});
for (const [id, factor] of [["in", ZOOM_STEP], ["out", 1 / ZOOM_STEP], ["fit", 0]]) {
  byId(id).onclick = () => { lens.zoom(factor); redraw(); };
}
byId("help").onclick = () => byId("rules").showModal();
byId("restart").onclick = () => play(() => { game.replace([]); say("Undo brings it back."); });

onkeydown = (event) => {
  const way = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  if (way) lens.pan(way[0] * KEY_STEP, way[1] * KEY_STEP);
  if (event.key === "z" && (event.ctrlKey || event.metaKey) && !gesture) byId("undo").click();
  redraw();
};

// Only a page with an address has something to share. A cancelled share sheet is no error.
byId("share").hidden = !(data.url && (navigator.share || navigator.clipboard));
byId("share").onclick = () => {
  if (navigator.share) navigator.share({ title: document.title, url: data.url }).catch(() => {});
  else navigator.clipboard.writeText(data.url).then(() => say("The link is copied."), () => say(data.url));
};

addEventListener("storage", (event) => {
  if (event.key === data.key && !gesture) { game.restore(stored(data.key)); update(); }
});
new ResizeObserver(() => { lens.zoom(1); redraw(); }).observe(canvas);

game.restore(stored(data.key));
lens.size = lens.fittingSize;
lens.show([...game.lines].at(-1)?.[0] ?? data.clues[0][0]);
update();
if (!game.lines.size) say("Drag from a number to its twin.");
