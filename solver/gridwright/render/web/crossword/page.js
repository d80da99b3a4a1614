// Shows a Game, and turns keys and taps into its moves. The puzzle's text is only ever set as text.

const puzzle = data;
const game = new Game(puzzle);
const storageKey = `gridwright-crossword-${puzzle.id}`;
const rows = keyRows(
  game.hasAnswers ? puzzle.squares.map((square) => square.answer).join("") : "",
  puzzle.entries.flatMap((entry) => entry.clue.map(([text]) => text)).join(""),
);
const typing = byId("typing");
const isArrowword = puzzle.entries.some((entry) => entry.question);
const isTouch = matchMedia("(pointer: coarse)").matches;
const LARGEST_CELL = 84, ZOOMED_CELL = isArrowword ? 76 : 46;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const clueText = (entry) =>
  make("span", ...entry.clue.map(([text, styles]) => styles.reduce((inner, tag) => make(tag, inner), text)));

const squares = puzzle.squares.map((square, at) => {
  const element = make("div", make("span"));
  element.style.cssText = `--x:${square.x};--y:${square.y};color:${square.ink}`;
  element.onclick = () => play(() => (at === game.cursor ? game.turn() : game.moveTo(at)));
  byId("squares").append(element);
  return element;
});

const label = (entry) => (isArrowword ? { Across: "→", Down: "↓" }[entry.heading] : entry.number);

// A question cell opens its entry, and on a second tap its other one.
for (const place of new Set(puzzle.entries.filter((entry) => entry.question).map((entry) => `${entry.question}`))) {
  const asked = puzzle.entries.filter((entry) => `${entry.question}` === place);
  const element = Object.assign(make("div"), { className: "question" });
  element.style.cssText = `--x:${asked[0].question[0]};--y:${asked[0].question[1]}`;
  element.onclick = () => play(() => game.open(asked[(asked.indexOf(game.entry) + 1) % asked.length]));
  byId("squares").append(element);
}

const items = new Map();
for (const heading of new Set(puzzle.entries.map((entry) => entry.heading))) {
  const list = make("ol");
  for (const entry of puzzle.entries.filter((other) => other.heading === heading)) {
    const item = make("li", make("b", label(entry)), clueText(entry));
    item.onclick = () => play(() => { game.open(entry); showList(false); });
    items.set(entry, item);
    list.append(item);
  }
  byId("clues").append(make("section", make("h2", puzzle.headings[heading]), list));
}

for (const row of rows) {
  const keys = row.map((letter) => Object.assign(make("button", letter), { onclick: () => type(letter) }));
  byId("keyboard").append(make("div", ...keys));
}
byId("keyboard").lastChild.append(
  Object.assign(make("button", "⌫"), { className: "erase", ariaLabel: "Erase", onclick: erase }),
);

function clock() {
  const [hours, minutes] = [Math.floor(game.seconds / 3600), Math.floor(game.seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(game.seconds % 60)}`;
}

function draw() {
  const word = new Set(game.word);
  squares.forEach((element, at) => {
    const text = game.isSolved ? puzzle.squares[at].answer : game.letters[at];
    element.firstChild.textContent = text;
    element.style.setProperty("--scale", Math.min(0.62, 1.2 / ([...text].length || 1)));
    element.className = `square ${game.marks[at]} ${at === game.cursor ? "cursor" : word.has(at) ? "word" : ""}`;
  });
  for (const [entry, item] of items) {
    item.classList.toggle("done", entry.cells.every((at) => game.letters[at]));
    item.classList.toggle("word", entry === game.entry);
    item.classList.toggle("crossing", entry === game.crossing);
    if (entry === game.entry || entry === game.crossing) item.scrollIntoView({ block: "nearest" });
  }
  const { entry } = game;
  byId("active").replaceChildren(...(entry ? [make("b", label(entry) + (isArrowword ? "" : puzzle.headings[entry.heading].split(" ").at(-1)[0].toUpperCase())), clueText(entry)] : []));
  const place = entry ? `Letter ${entry.cells.indexOf(game.cursor) + 1} of ${entry.cells.length}` : "Letter";
  typing.ariaLabel = `${place}: ${game.letters[game.cursor] || "empty"}. Escape leaves the grid.`;
  const cursor = squares[game.cursor];
  typing.style.cssText = `left:${cursor.offsetLeft}px;top:${cursor.offsetTop}px`;
  cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
  byId("timer").textContent = clock();
  byId("solution").replaceChildren(...puzzle.solution.map((at) => make("span", game.letters[at])));
}

function resize() {
  const { offsetWidth, offsetHeight } = byId("viewport");
  const [across, down] = [puzzle.width + 2 * puzzle.border, puzzle.height + 2 * puzzle.border];
  const fitting = Math.min(LARGEST_CELL, (offsetWidth - 1) / across, (offsetHeight - 1) / down);
  const cell = isPressed("zoom") ? Math.max(ZOOMED_CELL, 1.3 * fitting) : fitting;
  byId("board").style.cssText = `--cell:${cell}px;--border:${puzzle.border};width:${cell * across}px;height:${cell * down}px`;
  draw();
}

const save = () => store(storageKey, game.saved);
const load = () => game.restore(stored(storageKey));

function play(move) {
  const [wasSolved, wasFull, cursor] = [game.isSolved, game.isFull, game.cursor];
  move();
  if (game.cursor !== cursor) press("rebus", false);
  for (const menu of document.querySelectorAll("details")) menu.open = false;
  typing.focus({ preventScroll: true });
  draw();
  save();
  if (game.isSolved && !wasSolved) {
    const revealed = game.marks.filter((mark) => mark === "revealed").length;
    byId("result").textContent = `In ${clock()}${revealed ? `, with ${revealed} revealed` : ""}.`;
    byId("solved").showModal();
  } else if (game.isFull && !wasFull) {
    say(game.hasAnswers ? "The grid is full, but not all of it is right." : "The grid is full.");
  }
}

function type(text) {
  for (const character of text.normalize("NFC")) {
    const letter = gridLetter(character, rows.flat());
    if (!letter) continue;
    play(() => {
      if (isPressed("rebus")) return game.write(game.letters[game.cursor] + letter);
      game.write(letter);
      game.advance();
    });
  }
}

function erase() {
  play(() => (isPressed("rebus") ? game.write([...game.letters[game.cursor]].slice(0, -1).join("")) : game.erase()));
}

function toggleRebus() {
  if (isPressed("rebus")) game.advance();
  press("rebus");
}

function showList(shown) {
  press("list", shown);
  document.body.classList.toggle("listing", shown);
}

function confirmThen(question, move) {
  const dialog = byId("confirm");
  byId("question").textContent = question;
  dialog.returnValue = "";
  dialog.onclose = () => play(dialog.returnValue === "yes" ? move : () => {});
  dialog.showModal();
}

typing.onkeydown = (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const onward = () => (isPressed("rebus") ? toggleRebus() : game.nextEntry(event.shiftKey ? -1 : 1));
  const moves = {
    Tab: onward,
    Enter: onward,
    " ": () => game.turn(),
    Delete: () => game.write(""),
    Insert: toggleRebus,
    Home: () => game.moveTo(game.entry?.cells[0] ?? game.cursor),
    End: () => game.moveTo(game.entry?.cells.at(-1) ?? game.cursor),
  };
  if (event.key === "Escape") document.querySelector("nav > :not([hidden]) summary, #rebus").focus();
  else if (event.key === "Backspace") erase();
  else if (event.key in ARROWS) play(() => game.arrow(...ARROWS[event.key]));
  else if (event.key in moves) play(moves[event.key]);
  else return;
  event.preventDefault();
};

// Letters come by the input event, so that dead keys and input methods work.
typing.oninput = (event) => {
  if (event.isComposing) return;
  const text = typing.value;
  typing.value = "";
  type(text);
};
typing.addEventListener("compositionend", () => typing.oninput({}));
if (isTouch) typing.inputMode = "none";

for (const button of document.querySelectorAll("[data-check]")) {
  button.onclick = () => play(() => {
    const wrong = game.check(button.dataset.check);
    say(wrong ? `${wrong} wrong letter${wrong > 1 ? "s" : ""}.` : "No mistakes there so far.");
  });
}
for (const button of document.querySelectorAll("[data-reveal]")) {
  const reveal = () => game.reveal(button.dataset.reveal);
  button.onclick = () => (button.dataset.reveal === "puzzle" ? confirmThen("Reveal the whole puzzle?", reveal) : play(reveal));
}
for (const menu of document.querySelectorAll(".answers")) {
  menu.hidden = !game.hasAnswers;
  menu.name = "tools"; // Only one is open at a time.
}
byId("rebus").onclick = () => play(toggleRebus);
byId("zoom").onclick = () => play(() => { press("zoom"); resize(); });
byId("list").onclick = () => play(() => showList(!isPressed("list")));
byId("restart").onclick = () => confirmThen("Clear the grid and start again?", () => game.reset());
byId("previous").onclick = () => play(() => game.nextEntry(-1));
byId("next").onclick = () => play(() => game.nextEntry(1));
byId("active").onclick = () => play(() => game.turn());
document.onclick = (event) => {
  if (!event.target.closest("nav, dialog") && !getSelection().toString()) play(() => {});
};

// The same puzzle in a second tab follows this one, and does not overwrite it.
addEventListener("storage", (event) => {
  if (event.key === storageKey) { load(); draw(); }
});
setInterval(() => {
  if (document.hidden || game.isSolved || !document.hasFocus()) return;
  game.seconds += 1;
  byId("timer").textContent = clock();
  save();
}, 1000);

// Clues in cells need large cells. A phone starts with the whole grid, and reads them in the bar.
document.body.classList.toggle("arrowword", isArrowword);
press("zoom", isArrowword && !isTouch && byId("viewport").offsetHeight < 0.8 * ZOOMED_CELL * puzzle.height);
load();
new ResizeObserver(resize).observe(byId("viewport"));
typing.focus({ preventScroll: true });
