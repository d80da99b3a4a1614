// The empty screen: a blank grid, a theme, a list of words, or a file.

import { LARGEST_SIDE, blank } from "../document.js";
import { addressOf, create, openUpload, unsavedNames } from "../saving.js";
import { anySeed, ask, job } from "../server.js";
import { keepDraft, keptDraft } from "../stash.js";
import { sentence, state, update, updateOwn } from "../state.js";
import { field, html, options, rove, thumbnail, when, withFields, withValue } from "./parts.js";
import { PRESETS, PRESET_LABELS, STYLES, languageLabels } from "./puzzle.js";
import { searchPanel } from "./search.js";
import { STAGES } from "./stage.js";

/** @typedef {{ document: import("../document.js").Doc, figures: string }} Proposal */

const WAYS = {
  blank: ["Blank grid", "Any size and kind. Place the blocks yourself, or have them placed."],
  build: ["From a theme", "Give the long answers, and choose among grids built round them."],
  "criss-cross": ["Criss-cross", "Paste a vocabulary list. Only your words go in."],
};
const STEPS = [
  ["Type", "Put in your long answers and the blocks. What fits shows as you go."],
  ["Fill", "Enter fills the rest. Swap any word, and the fill is mended round it."],
  ["Clue", "Write the clues beside drafts, test-solve, and export. Every change is saved."],
];

/** What the form holds. Each way has its own text. */
const brief = {
  way: "blank",
  rules: "themed",
  width: "15",
  height: "15",
  style: "lively",
  language: "",
  seconds: "15",
  build: "",
  "criss-cross": "",
  file: "",
};
Object.assign(brief, keptDraft(), { way: "blank", file: "" });
/**
 * @type {{ stage?: string, warnings?: string[], error?: string, proposals?: Proposal[], isRunning?: boolean }}
 */
let making = {};

/** @param {Partial<typeof brief>} changes */
function amend(changes) {
  updateOwn(brief, changes);
  keepDraft(brief);
}

/** @param {keyof typeof brief} name */
const bound = (name) => ({ value: brief[name], onInput: withValue((value) => amend({ [name]: value })) });
/** The one that the command named, unless it exists. */
const namedFile = () => (state.desk.first_exists ? "" : (state.desk.first ?? ""));
const fileName = () => brief.file.trim() || namedFile();
const settings = () => {
  const { rules, style, language } = brief;
  const symmetry = rules === "none" ? "none" : "180";
  return {
    ...state.desk.settings,
    rules,
    style,
    symmetry,
    language: language || state.desk.settings.language,
  };
};

/** @param {Record<string, string>} fields */
async function make(fields) {
  const { way } = brief;
  const isFree = way === "criss-cross";
  const document = blank(
    Number(fields.width || LARGEST_SIDE),
    Number(fields.height || LARGEST_SIDE),
    settings(),
  );
  if (way === "blank") return create(document, fileName());
  const own = (making = { isRunning: true });
  const hear = (/** @type {object} */ event) => updateOwn(own, event);
  const question = {
    document,
    text: fields.text,
    seed: anySeed(),
    ...(!isFree && { seconds: Number(fields.seconds), revealer: "revealer" in fields }),
  };
  update();
  hear({ ...(await job(way, question, { each: hear })), isRunning: false });
  return requestAnimationFrame(() =>
    /** @type {HTMLElement | null} */ (globalThis.document.querySelector("#proposals button"))?.focus(),
  );
}

/** @param {DragEvent} event */
function drop(event) {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  openUpload(file);
}

export function startScreen() {
  const choose = (/** @type {string} */ way) => {
    making = {};
    amend({ way });
  };
  return html`<main id="start" onDragOver=${(/** @type {Event} */ event) => event.preventDefault()} onDrop=${drop}>
    <section class="making">
      <h1>Start a puzzle</h1>
      <div class="ways">${Object.entries(WAYS).map(
        ([way, [title, text]]) => html`
        <button aria-pressed=${brief.way === way} onClick=${() => choose(way)}><b>${title}</b><span class="soft">
          ${text}</span></button>`,
      )}
      </div>
      ${form()}
      ${
        brief.way === "blank" &&
        html`<ol class="steps">${STEPS.map(
          ([title, text]) => html`<li><b>${title}</b>
        <p class="soft">${text}</p></li>`,
        )}</ol>`
      }
    </section>
    <aside>${brief.way === "build" ? themeSearch() : files()}</aside>
    ${proposals()}
  </main>`;
}

function form() {
  const { way } = brief;
  const isTheme = way === "build";
  const isFree = way === "criss-cross";
  const choosePreset = withValue((rules) =>
    amend({ rules, width: `${PRESETS[rules][1]}`, height: `${PRESETS[rules][1]}` }),
  );
  const side = (/** @type {"width" | "height"} */ name) =>
    html`<input key=${isFree} type="number" name=${name} min="1" max=${LARGEST_SIDE}
      ...${isFree ? { placeholder: "any" } : { required: true, ...bound(name) }} />`;
  const example = isTheme
    ? "block party\ncross references\nletterhead"
    : "cloud: It brings rain\nthunder: It follows lightning\nrainbow";
  const label = isTheme
    ? "Theme entries, one on each line. You may write a (REBUS), [circled] or {shaded} letters, and a clue after =."
    : "Your words, one on each line, with or without clues. Columns from a spreadsheet will do.";
  return html`<form class="form" onSubmit=${withFields(make)}>
    ${
      way !== "blank" &&
      field(
        label,
        html`<textarea key=${way} name="text" required rows=${isTheme ? 4 : 7}
      placeholder=${example} ...${bound(isTheme ? "build" : "criss-cross")} />`,
      )
    }
    <div class="line">
      ${
        !isFree &&
        field(
          "Kind",
          html`<select value=${brief.rules} onChange=${choosePreset}>
        ${options(PRESET_LABELS)}</select>`,
        )
      }
      ${field(isFree ? "Most width" : "Width", side("width"))}${field(isFree ? "Most height" : "Height", side("height"))}
      ${isTheme && field("Style", html`<select ...${bound("style")}>${options(STYLES)}</select>`)}
      ${field(
        "Language",
        html`<select ...${bound("language")} value=${settings().language}>
        ${options(languageLabels())}</select>`,
      )}
      ${
        isTheme &&
        field(
          "Seconds",
          html`<input type="number" name="seconds" required min="1" max="600"
        ...${bound("seconds")} />`,
        )
      }
      ${field(
        "Save as",
        html`<input class="file-name" maxlength="60" autocomplete="off"
        placeholder=${namedFile() || "untitled.ipuz"} ...${bound("file")} />`,
      )}
    </div>
    <div class="buttons">
      ${
        making.isRunning
          ? html`<button key="stop" type="button" onClick=${() => ask("stop", {})}>
            Stop, and show the best so far</button>`
          : html`<button key="make" class="primary">
            ${way === "blank" ? "Start with this grid" : isTheme ? "Propose grids" : "Lay them out"}</button>`
      }
      ${isTheme && html`<label><input type="checkbox" name="revealer" /> The last one is the revealer</label>`}
      ${
        making.isRunning &&
        html`<span class="light-busy" role="status">
        <span class="lamp" />${STAGES[making.stage ?? ""] ?? (state.engine === "compiling" ? STAGES.compiling : "Starting")}</span>`
      }
    </div>
    ${making.error && html`<p class="bad" role="alert">✕ ${sentence(making.error)}</p>`}
    ${making.warnings?.map((text) => html`<p class="warning">▲ ${sentence(text)}</p>`)}
  </form>`;
}

/** The others stay, as versions. @param {Proposal["document"]} chosen */
function take(chosen) {
  const saved = Date.now() / 1000;
  const all = (making.proposals ?? []).map(({ document }, at) => ({
    name: `Proposal ${at + 1}`,
    saved: saved + at / 1000,
    document,
  }));
  if (making.isRunning) ask("stop", {});
  create(
    chosen,
    fileName(),
    all.filter((version) => version.document !== chosen),
  );
}

const proposals = () =>
  making.proposals &&
  html`<section class="proposed">
  <h2>Choose one to edit</h2>
  <ul id="proposals" onKeyDown=${rove}>${making.proposals.map(
    ({ document, figures }) => html`<li>
    <button onClick=${() => take(document)}>${thumbnail(document)}<span>${figures}</span></button>
  </li>`,
  )}</ul>
</section>`;

function themeSearch() {
  const add = (/** @type {{ spelling: string }} */ { spelling }) =>
    amend({ build: `${brief.build.trim()}\n${spelling}\n`.trimStart() });
  return html`<h2>Find a theme</h2>${searchPanel(settings(), add, "Click one to add it.")}`;
}

function files() {
  const { puzzles, folder } = state.desk;
  const unsaved = unsavedNames();
  const names = new Map([...unsaved.map((name) => /** @type {const} */ ([name, 0])), ...puzzles]);
  const upload = withValue((_, input) => input.files?.[0] && openUpload(input.files[0]));
  return html`<h2>Or open one</h2>
    <p class="soft folder">In ${folder}, where your work is saved</p>
    <ul id="files" class="rows">
      ${[...names].map(
        ([name, changed]) => html`<li><a href=${addressOf(name)}>
        <span>${name}</span><span class="note">
          ${unsaved.includes(name) ? "has unsaved changes" : when(changed)}</span>
      </a></li>`,
      )}
      ${!names.size && html`<li class="empty">There is no puzzle in this folder yet.</li>`}
    </ul>
    ${field(
      "Or choose or drop a .puz, .ipuz, .jpz, .xd, .cfp or grid text",
      html`<input type="file"
      onChange=${upload} />`,
    )}`;
}
