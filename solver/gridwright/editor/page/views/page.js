// The whole page: the bar at the top, news about the file, and the screen under them.

import { addressWith } from "../access.js";
import { PANELS, enterPanel, focusGrid } from "../keys.js";
import { isUnsaved } from "../saving.js";
import { dismiss, notify, redo, sentence, state, undo, update } from "../state.js";
import { typeWord } from "../typing.js";
import { banner } from "./banner.js";
import { checkPanel } from "./check.js";
import { cluesPanel } from "./clueing.js";
import { shownPanels } from "./criss_cross.js";
import { entries } from "./entries.js";
import { fillsPanel } from "./fills.js";
import { openExport } from "./finishing.js";
import { openHelp } from "./help.js";
import { classes, html } from "./parts.js";
import { puzzlePanel } from "./puzzle.js";
import { searchPanel } from "./search.js";
import { figures, stage, tools, troubles } from "./stage.js";
import { startScreen } from "./start.js";
import { openTestSolve } from "./test_solve.js";
import { versionsPanel } from "./versions.js";
import { wordsPanel } from "./words.js";

/** @type {Record<string, () => import("./parts.js").View>} */
const VIEWS = {
  words: wordsPanel,
  fills: fillsPanel,
  clues: cluesPanel,
  check: checkPanel,
  search: () => searchPanel(state.doc.settings, typeFound, "Click one to type it."),
  puzzle: puzzlePanel,
  versions: versionsPanel,
};
const SCHEME = "gridwright-scheme";

export function page() {
  const { screen, doc, file } = state;
  document.title = screen === "edit" ? `${doc.texts.title || file.name} · Gridwright` : "Gridwright";
  return html`${topBar()}${banner()}
    ${screen === "start" && startScreen()}
    ${
      screen === "edit" &&
      html`<main id="desk" data-panel=${state.panel}>
      ${tools()}${stage()}${entries()}${side()}</main>${figures()}`
    }
    <div id="notices" role="status">${state.notices.map(
      (notice) => html`<p key=${notice.text} class=${classes({ error: notice.isError })}>
      <span>${notice.isError && "✕ "}${notice.text}</span><button class="quiet" aria-label="Dismiss"
        onClick=${() => dismiss(notice)}>×</button>
    </p>`,
    )}</div>
    ${state.dialog?.()}`;
}

function topBar() {
  const { doc, file, history, trouble, screen, engine } = state;
  const [done, undone] = [history.done.at(-1), history.undone.at(-1)];
  const saving =
    !isUnsaved() && trouble?.kind !== "changed"
      ? file.revision
        ? "saved"
        : "no changes yet"
      : trouble
        ? "not saved"
        : "saving";
  const common = html`<button class="quiet" onClick=${switchScheme}>${isDark() ? "Light" : "Dark"}</button>
    <button id="help" class="quiet" onClick=${openHelp}>Keys <kbd>?</kbd></button>`;
  if (screen !== "edit") {
    const note =
      engine === "compiling" &&
      "On its first run the engine is compiled, which takes up to half a minute. You can start meanwhile.";
    return html`<header id="top"><span class="brand"><img src="icon.svg" alt="" />Gridwright</span>
      <span class="file soft" role="status">${note}</span>${common}</header>`;
  }
  return html`<header id="top">
    <a id="home" class="brand" href=${addressWith({ start: "" })} title="Start or open another puzzle">
      <img src="icon.svg" alt="" />Puzzles</a>
    <span class="file">
      <button class="quiet title" title="Title, author and notes" onClick=${() => enterPanel("puzzle")}>
        ${doc.texts.title || "Untitled"}</button>
      <span class="soft">${file.name} · <span id="saving" class=${classes({ bad: saving === "not saved" })}>
        ${saving}</span></span>
    </span>
    <button class="quiet" aria-disabled=${!done} title=${done && `Undo: ${done.label}`} onClick=${undo}>Undo</button>
    <button class="quiet" aria-disabled=${!undone} title=${undone && `Redo: ${undone.label}`} onClick=${redo}>
      Redo</button>
    <button onClick=${openTestSolve}>Test-solve</button>
    <button id="export" onClick=${() => openExport()}>Export…</button>
    ${common}
  </header>`;
}

function side() {
  const panels = shownPanels();
  const onKeyDown = (
    /** @type {KeyboardEvent & { currentTarget: HTMLElement }} */ { key, currentTarget },
  ) => {
    const steps = { ArrowLeft: panels.length - 1, ArrowRight: 1 }[key];
    const at = (panels.indexOf(state.panel) + (steps ?? 0)) % panels.length;
    if (!steps) return;
    update({ panel: panels[at], preview: null });
    /** @type {HTMLElement} */ (currentTarget.children[at]).focus();
  };
  const choose = (/** @type {string} */ panel) =>
    ["clues", "search"].includes(panel) ? enterPanel(panel) : update({ panel, preview: null });
  return html`<section id="side">
    <div role="tablist" aria-label="Panels" onKeyDown=${onKeyDown}>${panels.map(
      (panel) => html`
      <button role="tab" aria-selected=${panel === state.panel} tabindex=${panel === state.panel ? 0 : -1}
        title="Key: Alt+${PANELS.indexOf(panel) + 1}" onClick=${() => choose(panel)}>${sentence(panel).slice(0, -1)}</button>`,
    )}
    </div>
    <div id="panel" key=${state.panel} role="tabpanel" aria-label=${state.panel}>${VIEWS[state.panel]()}</div>
    ${troubles()}
  </section>`;
}

/** @param {{ word: string }} found */
function typeFound({ word }) {
  const obstacle = typeWord(word);
  if (obstacle) notify(obstacle);
  else focusGrid();
}

const isDark = () =>
  (document.documentElement.style.colorScheme ||
    (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";

function switchScheme() {
  document.documentElement.style.colorScheme = isDark() ? "light" : "dark";
  // A cookie, unlike storage, holds on whichever port the editor gets next time.
  document.cookie = `${SCHEME}=${document.documentElement.style.colorScheme}; Max-Age=31536000; SameSite=Strict`;
  update();
}

document.documentElement.style.colorScheme = document.cookie.match(`${SCHEME}=(light|dark)`)?.[1] ?? "";
