// What all the pages share. Modules come before it, and a page's own scripts follow in alphabetical order.

const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const MESSAGE_MS = 2500;
let messageTimer;

function make(tag, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

const isPressed = (id) => byId(id).getAttribute("aria-pressed") === "true";
const press = (id, pressed = !isPressed(id)) => byId(id).setAttribute("aria-pressed", pressed);

// Private windows and some viewers refuse storage; the puzzle still plays.
function store(key, value) {
  if (window.name === TEST_SOLVE_FRAME) return;
  try { localStorage.setItem(key, JSON.stringify(value)); } catch {}
}

function stored(key) {
  if (window.name === TEST_SOLVE_FRAME) return null;
  try { return JSON.parse(localStorage.getItem(key)); } catch { return null; }
}

function say(text) {
  byId("message").textContent = text;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => { byId("message").textContent = ""; }, MESSAGE_MS);
}
