import { addressWith, admit } from "./access.js";
import { startAnalysis } from "./analysis.js";
import { startFilling } from "./filling.js";
import { focusPanel, noteFocus, onKey, returnFocus } from "./keys.js";
import { startMeasuringClues } from "./long_clues.js";
import { openFile } from "./opening.js";
import { loadDesk, startPolling } from "./polling.js";
import { startSaving } from "./saving.js";
import { ask } from "./server.js";
import { onUpdate, state, update } from "./state.js";
import { render } from "./vendor/preact.js";
import { startCrissCrosses } from "./views/criss_cross.js";
import { page } from "./views/page.js";

const app = /** @type {HTMLElement} */ (document.getElementById("app"));
let isHandlingInput = false;
let frame = 0;

function draw() {
  cancelAnimationFrame(frame);
  frame = 0;
  const wasInPanel = document.activeElement?.closest("#panel");
  render(page(), app);
  // Or the keys that follow one on a button that has just gone would edit the grid.
  if (wasInPanel && document.activeElement === document.body) focusPanel();
}

function noteInput() {
  isHandlingInput = true;
  setTimeout(() => (isHandlingInput = false));
}

for (const kind of "keydown input change compositionend paste pointerdown click submit close".split(" ")) {
  addEventListener(kind, noteInput, true);
}
addEventListener("keydown", onKey);
addEventListener("focusin", noteFocus);
// A button that is disabled outright would drop the keyboard into the grid.
addEventListener(
  "click",
  (event) => {
    if (!(event.target instanceof Element && event.target.closest("[aria-disabled=true]"))) return;
    event.stopPropagation();
    if (event.detail && !state.dialog) returnFocus();
  },
  true,
);
// After a click on a button, typing goes on where it was.
addEventListener("click", (event) => {
  const isOnButton = document.activeElement?.matches("button, body");
  if (event.detail && isOnButton && !state.dialog) returnFocus();
});

const asked = new URLSearchParams(location.search);
const session = await ask("session");
if (!session.error) admit({ token: session.token, folder: session.folder });
const error = await loadDesk();
if (!error) {
  startAnalysis();
  startFilling();
  startCrissCrosses();
  startMeasuringClues();
  startSaving();
  startPolling();
}
// This comes last, so that the server works while the page draws. What the user does is drawn at
// once, since the next key may be meant for it. The server's answers share a frame.
onUpdate(() => (isHandlingInput ? draw() : (frame ||= requestAnimationFrame(draw))));
if (error) {
  update();
} else {
  const { first, first_exists } = state.desk;
  const name = asked.get("file") ?? (first_exists && !asked.has("start") ? first : null);
  if (!(name && (await openFile(name)))) {
    history.replaceState(null, "", addressWith({ start: "" }));
    update({ screen: "start" });
  }
}
// A puzzle that was begun on the start screen shares its page, so Back and Forward load it afresh.
addEventListener("popstate", () => location.reload());
