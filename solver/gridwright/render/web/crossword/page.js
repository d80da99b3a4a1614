// Shows a Game, and turns keys and taps into its moves. The puzzle's text is only ever set as text.

const puzzle = data;
const game = new Game(puzzle);
const storageKey = `gridwright-crossword-${puzzle.id}`;
const rows = keyRows(
  game.hasAnswers ? puzzle.squares.flatMap((square) => square.accepted ?? square.answer).join("") : "",
  puzzle.entries.flatMap((entry) => entry.clue.map(([text]) => text)).join(""),
  puzzle,
);
const typing = byId("typing");
const isArrowword = puzzle.entries.some((entry) => entry.question);
const isTouch = matchMedia("(pointer: coarse)").matches;
const LARGEST_CELL = 84, ZOOMED_CELL = isArrowword ? 76 : 46;

const worded = (name, ...values) => puzzle.words[name].replace(/\{(\d)\}/g, (_, at) => values[at]);

const clueText = (entry) =>
  Object.assign(make("span", ...entry.clue.map(([text, styles]) => styles.reduce((inner, tag) => make(tag, inner), text))), { dir: "auto" });

const squares = puzzle.squares.map((square, at) => {
  const element = make("div", make("span"));
  element.style.cssText = `--x:${square.x};--y:${square.y};color:${square.ink}`;
  element.onclick = () => play(() => game.tap(at));
  byId("squares").append(element);
  return element;
});

const arrowOf = (entry) => ({ Across: "→", Down: "↓" })[entry.heading];
const label = (entry) => (isArrowword ? arrowOf(entry) : entry.number);
// In some languages both headings begin alike.
const way = (entry) => (puzzle.language === "en" ? entry.heading[0] : arrowOf(entry));

function barText(entry) {
  const text = new DocumentFragment();
  text.append(make("b", label(entry) + (isArrowword ? "" : way(entry))), clueText(entry));
  return text;
}

const questions = new Map(puzzle.questions.map(({ entry, x, y, height }) => {
  const element = Object.assign(make("div"), { className: "question" });
  element.style.cssText = `--x:${x};--y:${y};--height:${height}`;
  element.onclick = () => play(() => game.open(puzzle.entries[entry]));
  byId("squares").append(element);
  return [puzzle.entries[entry], element];
}));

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
  const keys = row.map((letter) => touchKey(letter, () => type(letter)));
  byId("keyboard").append(make("div", ...keys));
}
byId("keyboard").lastChild.append(
  Object.assign(touchKey("⌫", erase, true), { className: "erase", ariaLabel: worded("erase") }),
);

function clock(seconds = game.seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (number) => String(number).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(seconds % 60)}`;
}

const offersRestore = () => isBlank(game) && game.cleared.length > 0;
const showCursor = () => squares[game.cursor].scrollIntoView({ block: "nearest", inline: "nearest" });

function draw() {
  const word = new Set(game.word);
  const { isSolved } = game;
  const textAt = (at) => (isSolved ? puzzle.squares[at].answer : game.letters[at]);
  squares.forEach((element, at) => {
    if (element.dataset.text !== textAt(at)) {
      const { lines, scale } = fittedInSquare((element.dataset.text = textAt(at)));
      element.firstChild.replaceChildren(...lines.flatMap((line, number) => (number ? [make("br"), line] : [line])));
      element.style.setProperty("--scale", scale);
    }
    element.className = `square ${game.marks[at]} ${at === game.cursor ? "cursor" : word.has(at) ? "word" : ""}`;
  });
  for (const [entry, item] of items) {
    item.classList.toggle("done", entry.cells.every((at) => game.letters[at]));
    item.classList.toggle("word", entry === game.entry);
    item.classList.toggle("crossing", entry === game.crossing);
    if (entry === game.entry || entry === game.crossing) item.scrollIntoView({ block: "nearest" });
  }
  for (const [entry, element] of questions) element.classList.toggle("word", entry === game.entry);
  const { entry } = game;
  byId("active").replaceChildren(entry ? barText(entry) : "");
  const isLong = lettersIn(textAt(game.cursor)).length > 1;
  if (isLong || isPressed("rebus")) byId("active").append(" ", make("mark", textAt(game.cursor) || "…"));
  fitInBar(byId("active"), byId("bar"));
  const place = entry ? worded("place", entry.cells.indexOf(game.cursor) + 1, entry.cells.length) : worded("letter");
  typing.ariaLabel = `${place}: ${game.letters[game.cursor] || worded("empty")}. ${worded("leave")}`;
  const state = isSolved ? worded("solved") : game.isFull ? worded(game.hasAnswers ? "full_wrong" : "full") : "";
  if (byId("state").textContent !== state) byId("state").textContent = state;
  byId("state").classList.toggle("wrong-somewhere", game.hasAnswers && !isSolved);
  const cursor = squares[game.cursor];
  typing.style.cssText = `left:${cursor.offsetLeft}px;top:${cursor.offsetTop}px`;
  document.body.classList.toggle("answer-finished", Boolean(game.upcoming));
  byId("restart").textContent = worded(offersRestore() ? "restore" : "reset");
  byId("timer").textContent = clock();
  byId("solution").replaceChildren(...puzzle.solution.map((at) => make("span", game.letters[at])));
}

let barWidth, isRebusUntouched;

function resize() {
  if (barWidth !== (barWidth = byId("bar").offsetWidth)) makeRoomInBar(byId("active"), byId("bar"), puzzle.entries.map(barText));
  const { offsetWidth, offsetHeight } = byId("viewport");
  const [across, down] = [puzzle.width + 2 * puzzle.border, puzzle.height + 2 * puzzle.border];
  const fitting = Math.min(LARGEST_CELL, (offsetWidth - 1) / across, (offsetHeight - 1) / down);
  const cell = isPressed("zoom") ? Math.max(ZOOMED_CELL, 1.3 * fitting) : fitting;
  byId("board").style.cssText = `--cell:${cell}px;--border:${puzzle.border};--across:${across};--down:${down}`;
  draw();
}

const save = () => store(storageKey, game.saved);
const load = () => game.restore(stored(storageKey));

function returnToGrid() {
  for (const menu of document.querySelectorAll("details")) menu.open = false;
  typing.focus({ preventScroll: true });
}

function play(move) {
  const [wasSolved, letters, cursor] = [game.isSolved, game.letters.join(), game.cursor];
  move();
  if (game.cursor !== cursor) press("rebus", false);
  returnToGrid();
  draw();
  showCursor();
  save();
  if (game.isSolved && !wasSolved) {
    const revealed = game.marks.filter((mark) => mark === "revealed").length;
    byId("result").textContent = worded(revealed ? "revealed" : "time", clock(), revealed);
    byId("solved").showModal();
  } else if (game.isFull && game.letters.join() !== letters) {
    byId("state").animate({ opacity: [0.3, 1] }, 400); // Another try was heard, and is no better.
  }
}

function type(text) {
  for (const character of text.normalize("NFC")) {
    const letters = character === "/" && isPressed("rebus") ? "/" : gridLetter(character, rows.flat(), puzzle.spellings);
    for (const letter of letters) {
      play(() => {
        showList(false);
        if (isPressed("rebus")) game.write((isRebusUntouched ? "" : game.letters[game.cursor]) + letter);
        else if (!game.addSign(letter) && !/\p{M}/u.test(letter)) game.type(letter);
        isRebusUntouched = false;
      });
    }
  }
}

function erase() {
  isRebusUntouched = false;
  play(() => (isPressed("rebus") ? game.write([...game.letters[game.cursor]].slice(0, -1).join("")) : game.erase()));
}

function toggleRebus() {
  if (isPressed("rebus")) game.type(game.letters[game.cursor]);
  else game.moveTo(game.cursor);
  press("rebus");
  isRebusUntouched = true; // The first letter takes the place of what was there.
}

function showList(shown) {
  press("list", shown);
  document.body.classList.toggle("listing", shown);
}

function confirmThen(question, move, attempts = []) {
  const dialog = byId("confirm");
  byId("attempts").replaceChildren(...attempts.map((attempt, at) => {
    const progress = attempt.solved ? "✓" : `${countLetters(attempt)} / ${squares.length}`;
    return Object.assign(make("button", `${worded("restore")}: ${progress} · ${clock(attempt.seconds)}`), { value: at });
  }).reverse());
  byId("question").textContent = question;
  dialog.returnValue = "";
  dialog.onclose = () => play(() => {
    if (dialog.returnValue === "yes") move();
    else if (attempts[dialog.returnValue]) restoreAttempt(game, Number(dialog.returnValue));
  });
  dialog.showModal();
}

// Letters, arrows and Backspace are the grid's, wherever the focus is.
document.onkeydown = (event) => {
  if (isComposing(event) || document.querySelector("dialog[open]")) return;
  if (shortcutLetter(event) === "Z" && offersRestore()) {
    event.preventDefault();
    return byId("restart").click();
  }
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && (document.querySelector("details[open]") || isPressed("rebus"))) {
    event.preventDefault();
    return play(() => press("rebus", false));
  }
  const choices = [...(event.target.closest("details[open]")?.querySelectorAll("summary, button") ?? [])];
  if (choices.length && ARROWS[event.key]?.[1]) {
    event.preventDefault();
    return choices.at((choices.indexOf(event.target) + ARROWS[event.key][1]) % choices.length).focus();
  }
  if (event.target !== typing) {
    const isForButton = event.target.matches("button, summary") && ["Enter", " "].includes(event.key);
    if (isForButton || ["Tab", "Shift"].includes(event.key)) return;
    play(() => {});
    if (event.key === "Escape") return;
  }
  const onward = () => (isPressed("rebus") ? toggleRebus() : game.nextEntry(event.shiftKey ? -1 : 1));
  const moves = {
    Tab: onward,
    Enter: onward,
    " ": () => game.turn(),
    Delete: () => { game.moveTo(game.cursor); game.write(""); },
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

typing.oninput = withTyped(type);
typing.addEventListener("compositionend", typing.oninput);
if (isTouch) typing.inputMode = "none";

for (const button of document.querySelectorAll("[data-check]")) {
  button.onclick = () => play(() => {
    const wrong = game.check(button.dataset.check);
    say(wrong ? worded("wrong", wrong) : worded("no_mistakes"));
  });
}
for (const button of document.querySelectorAll("[data-reveal]")) {
  const reveal = () => game.reveal(button.dataset.reveal);
  button.onclick = () => (button.dataset.reveal === "puzzle" ? confirmThen(worded("ask_reveal"), reveal) : play(reveal));
}
for (const menu of document.querySelectorAll(".answers")) {
  menu.hidden = !game.hasAnswers;
  menu.name = "tools"; // Only one is open at a time.
  // A pointer leaves the keyboard with the grid, so that Space turns and opens no menu.
  menu.firstChild.onclick = (event) => event.detail && typing.focus({ preventScroll: true });
}
byId("rebus").onclick = () => play(toggleRebus);
byId("zoom").onclick = () => play(() => { press("zoom"); resize(); });
zoomOnPinch(byId("viewport"), byId("board"), (isZoomed) => { press("zoom", isZoomed); resize(); });
byId("list").onclick = () => play(() => showList(!isPressed("list")));
byId("restart").onclick = () => {
  if (offersRestore()) play(() => restoreAttempt(game, game.cleared.length - 1));
  else confirmThen(worded("ask_reset"), () => resetKeepingAttempt(game), game.cleared);
};
byId("print").onclick = () => { play(() => {}); print(); };
byId("solved").onclose = () => play(() => {});
byId("previous").onclick = () => play(() => game.nextEntry(-1));
byId("next").onclick = () => play(() => game.nextEntry(1));
byId("active").onclick = () => play(() => game.turn());
document.onclick = (event) => {
  if (!event.target.closest("nav, dialog") && !getSelection().toString()) returnToGrid();
};

// The same puzzle in a second tab follows this one, and does not overwrite it.
addEventListener("storage", (event) => {
  if (event.key === storageKey) { load(); draw(); }
});
addEventListener("pageshow", (event) => {
  if (event.persisted) { load(); draw(); }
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
resize();
new ResizeObserver(() => requestAnimationFrame(() => { resize(); showCursor(); })).observe(byId("viewport"), { box: "border-box" });
typing.focus({ preventScroll: true });
