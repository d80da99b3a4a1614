// What stands round the grid: the tools, the fill's controls and its light, and the figures.

import {
  freshCheck,
  freshOutlook,
  freshSurvey,
  hopelessAreas,
  lacksBlocks,
  misspelledEntries,
} from "../analysis.js";
import * as commands from "../commands.js";
import { BLOCK, OPEN, isArrowword, isCrissCross, isShaped } from "../document.js";
import { withRemedy } from "../edits.js";
import { figuresOf, fill, hasJustPlacedBlocks, placeBlocks } from "../filling.js";
import { focusGrid } from "../keys.js";
import { change, counted, sentence, state, update } from "../state.js";
import { crissCrossBar, crissCrossHint } from "./criss_cross.js";
import { grid } from "./grid.js";
import { misspelledList } from "./misspelled.js";
import { html, pointing, rove } from "./parts.js";

/** @import { Area, Remedy } from "../analysis.js" */

const TOOLS = [
  ["letter", "Letter", "Click to type, and drag to select", "A"],
  ["block", "Block", "Click or drag to place blocks (key: .)", ""],
  ["bar", "Bar", "Click near the side of a cell (key: ,)", ""],
  ["circle", "Circle", "Click or drag to circle cells (key: @)", ""],
  ["shade", "Shade", "Click or drag to shade cells (key: #)", ""],
  ["undecided", "Either", "Undecided: a fill makes it a block or a letter (key: /)", "?"],
];

/** @type {Record<string, string>} */
export const STAGES = {
  compiling: "Compiling, this once",
  designing: "Trying patterns",
  searching: "Searching",
  improving: "Improving",
  explaining: "Finding the reason",
};

export function tools() {
  const openRebus = () => update({ isRebusOpen: true });
  return html`<div id="tools" class=${isCrissCross(state.doc) ? "without-fill" : ""} role="toolbar" aria-label="Tools" aria-orientation="vertical">
    ${TOOLS.map(
      ([
        tool,
        label,
        title,
        sign,
      ]) => html`<button aria-pressed=${state.tool === tool} title=${title} onClick=${() => update({ tool })}>
      <span class="swatch swatch-${tool}" aria-hidden="true">${sign}</span>${label}
    </button>`,
    )}
    <hr />
    <button title="Several letters, a digit or a symbol in one cell (key: Esc)" onClick=${openRebus}>
      <span class="swatch swatch-rebus" aria-hidden="true">ABC</span>Rebus</button>
    <button class="for-fill" title="Keep the filled letters of the entry or selection, as if typed (key: +)"
      onClick=${commands.keepLetters}><span class="sign typed" aria-hidden="true">A</span>Keep</button>
    <button class="for-fill" title="Let a fill change the typed letters of the entry or selection (key: <)"
      onClick=${commands.releaseLetters}><span class="sign pencilled" aria-hidden="true">A</span>Release</button>
  </div>`;
}

export const stage = () =>
  html`<section id="stage" aria-label="Grid">${fillBar()}${grid()}<p id="caption" role="status">
    <span>${caption()}</span></p></section>`;

const dividers = () => (state.doc.settings.rules === "barred" ? "bars" : "blocks");

function fillBar() {
  const { running, selection, doc } = state;
  if (isCrissCross(doc)) return crissCrossBar();
  const [kind, sign, text] = light();
  const hasFill = doc.squares.some((square) => square.pencilled);
  return html`<div id="fill-bar">
    <button id="fill" class="primary ${running ? "stop" : ""}" onClick=${() => (running ? running.stop() : fill())}>
      ${running ? html`Stop <kbd>Esc</kbd>` : html`${selection.length ? "Fill selection" : "Fill"} <kbd>Enter</kbd>`}
    </button>
    <button aria-disabled=${!hasFill} title="Erase the filled letters; typed ones stay (key: _)"
      onClick=${commands.clearFill}>Clear fill</button>
    <button aria-disabled=${Boolean(running) || isArrowword(doc) || isShaped(doc)}
      title="Complete the pattern round what is typed (key: :)" onClick=${placeBlocks}>
      ${hasJustPlacedBlocks() ? "Other" : "Place"} ${dividers()}
    </button>
    <span id="light" class="light-${kind}" role="status"><span class="lamp" aria-hidden="true">
      ${sign}</span>${text}</span>
  </div>`;
}

function light() {
  const { running, engine, engineError, survey } = state;
  const known = freshOutlook()?.light;
  if (engineError) return ["bad", "!", "Cannot judge the grid"];
  if (!survey && engine !== "ready")
    return ["busy", "", engine === "compiling" ? "Compiling the engine" : "Starting the engine"];
  if (running) return ["busy", "", STAGES[running.stage] ?? "Working"];
  if (known === "no fill" || freshSurvey()?.hopeless.length) return ["bad", "✕", "No fill"];
  if (misspelledEntries().length) return ["bad", "✕", "Not all words"];
  if (known === "fills") return ["good", "✓", "It fills"];
  return known ? ["unknown", "?", "No fill found yet"] : ["busy", "", "Looking for a fill"];
}

function caption() {
  const { preview, running, outcome, engine, survey, doc } = state;
  if (preview) return preview.caption;
  if (running?.best) return `Best so far: ${figuresOf(running.best)}.`;
  if (outcome) return outcome;
  if (isCrissCross(doc)) return crissCrossHint();
  if (engine === "compiling" && !survey)
    return "On its first run the engine is compiled, which takes up to half a minute. You can edit meanwhile.";
  if (doc.squares.every((x) => x.text === OPEN && !x.left && !x.top)) {
    return html`Type your long entries. <kbd>.</kbd> makes a block, or “Place blocks” draws the pattern. Then <kbd>Enter</kbd> fills.`;
  }
  return html`<span class="legend">
    <span><b class="typed">A</b> typed</span><span><b class="pencilled">A</b> filled</span><span><b class="forced">
      A</b> forced</span>
    <span><b class="dots">••</b> tight</span><span><b class="pencilled weak">A</b> weak</span><span>
      <b class="hatch" /> hopeless</span>
  </span>`;
}

export function troubles() {
  const areas = hopelessAreas();
  const messages = [state.engineError].filter(Boolean);
  const misspelled = state.panel === "check" ? [] : misspelledEntries(); // That panel lists them itself.
  if (state.running || !(areas.length || messages.length || misspelled.length)) return null;
  return html`<section id="troubles" aria-label="Why there is no fill" onKeyDown=${rove}>
    ${messages.map((text) => html`<p><b>✕</b> ${sentence(text)}</p>`)}${areas.slice(0, 6).map(trouble)}
    ${areas.length > 6 && html`<p class="soft">And ${counted(areas.length - 6, "more area")}.</p>`}
    ${misspelled.length > 0 && misspelledList(misspelled)}
  </section>`;
}

function placeTheOthers() {
  placeBlocks();
  focusGrid();
}

/** @param {Area} area */
function trouble(area) {
  const { message, cells, remedies } = area;
  if (lacksBlocks(area)) {
    return html`<div class="area">
      <p title=${sentence(message)} ...${pointing(() => update({ pointed: cells }))}>
        <b>✕</b> So open a grid has no fill with these letters.</p>
      <ul><li><button onClick=${placeTheOthers}>Place the other ${dividers()}</button></li></ul>
    </div>`;
  }
  const note = remedies
    ? remedies.length
      ? "Each of these was tried, and works:"
      : "No small change was found that helps."
    : "Trying remedies…";
  return html`<div class="area">
    <p ...${pointing(() => update({ pointed: cells }))}><b>✕</b> ${sentence(message)} <span class="soft">
      ${note}</span></p>
    <ul>${remedies?.map(remedy)}</ul>
  </div>`;
}

/** @param {Remedy} tried */
function remedy(tried) {
  const text = sentence(tried.message);
  const show = () =>
    state.preview?.caption === text ||
    update({ preview: { doc: withRemedy(state.doc, tried), caption: text } });
  const apply = () => {
    change(tried.message, withRemedy(state.doc, tried));
    focusGrid();
  };
  return html`<li><button ...${pointing(show)} onClick=${apply}>${text.slice(0, -1)}</button></li>`;
}

export function figures() {
  const { check, doc, selection } = state;
  if (!check) return html`<footer />`;
  const { statistics, figures: own, max_words: most } = check;
  const faults = freshCheck()?.faults;
  const parts = [
    `${doc.width}×${doc.height}`,
    most ? `${statistics.words} of ${most} words` : counted(statistics.words, "word"),
    doc.squares.some((x) => x.text === BLOCK && !x.void) && counted(statistics.blocks, "block"),
    own.threes && !isCrissCross(doc) && counted(own.threes.value, "three"),
    statistics.mean_length && `mean length ${statistics.mean_length.toFixed(2)}`,
    own.flow && statistics.blocks && `flow ${own.flow.value}`,
    selection.length && `${selection.length} selected`,
  ];
  const more = faults && faults.length > 1 ? ` And ${faults.length - 1} more.` : "";
  const text = faults?.length
    ? `▲ ${sentence(faults[0].message)}${more}`
    : faults
      ? "✓ No rule is broken"
      : "Checking the rules…";
  return html`<footer>
    <span id="figures">${parts.filter(Boolean).join(" · ")}</span>
    <button id="faults" class="quiet ${faults?.length ? "warning" : "soft"}"
      onClick=${() => update({ panel: "check" })}>${text}</button>
  </footer>`;
}
