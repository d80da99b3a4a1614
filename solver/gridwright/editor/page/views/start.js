// The empty screen: a blank grid, a theme, a list of words, or a file.

import { LARGEST_SIDE, blank } from "../document.js";
import { withKey } from "../edits.js";
import { abandonSearch, searchFor, sizeOf } from "../proposing.js";
import { create, openUpload, unsavedNames } from "../opening.js";
import { addressOf } from "../saving.js";
import { keepDraft, keptDraft } from "../stash.js";
import { onUpdate, state, updateOwn } from "../state.js";
import { addRow, isBeingRead, newTable, pairsOf, readText, titleOf } from "../word_table.js";
import { field, html, options, when, withFields, withValue } from "./parts.js";
import { proposals, proposeFrom, searchButtons } from "./proposals.js";
import { AUDIENCES, PRESETS, PRESET_LABELS, STYLES, languageLabels } from "./puzzle.js";
import { searchPanel } from "./search.js";
import { pasteBox, wordTable } from "./word_table.js";

/** @import { Order, Proposal } from "../proposing.js" */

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

const PROMPTS = {
  build: {
    label:
      "Theme entries, one on each line. You may write a (REBUS), [circled] or {shaded} letters, and a clue after =.",
    example: "block party\ncross references\nletterhead",
    button: "Propose grids",
  },
  "criss-cross": {
    label: "Your words, one on each line, with or without clues. Columns from a spreadsheet will do.",
    example: "cloud: It brings rain\nthunder: It follows lightning\nrainbow",
    button: "Lay them out",
  },
};

/** @type {Record<string, any>} */
const { tables: keptTables = {}, ...keptFields } = keptDraft() ?? {};

/** What the form holds, apart from its tables. */
const brief = {
  way: /** @type {"blank" | Order["kind"]} */ ("blank"),
  rules: "themed",
  width: "15",
  height: "15",
  mostWidth: "",
  mostHeight: "",
  style: "lively",
  audience: "general",
  language: "",
  seconds: "15",
  revealer: false,
  file: "",
};
Object.assign(brief, keptFields, { way: "blank", file: "" });

/** A draft that has no tables holds each way's text under the way's name. @param {Order["kind"]} kind */
const tableFor = (kind) =>
  newTable({
    isTheme: kind === "build",
    written: keptTables[kind] ?? { text: keptFields[kind] ?? "" },
    onChange: keepForm,
  });
const tables = { build: tableFor("build"), "criss-cross": tableFor("criss-cross") };

function keepForm() {
  const written = Object.entries(tables).map(([kind, table]) => [kind, table.written]);
  keepDraft({ ...brief, tables: Object.fromEntries(written) });
}

/** @param {Partial<typeof brief>} changes */
function amend(changes) {
  updateOwn(brief, changes);
  keepForm();
}

/** @param {keyof typeof brief} name */
const bound = (name) => ({ value: brief[name], onInput: withValue((value) => amend({ [name]: value })) });
/** The one that the command named, unless it exists. */
const namedFile = () => (state.desk.first_exists ? "" : (state.desk.first ?? ""));
const fileName = () => brief.file.trim() || namedFile();
const settings = () => {
  const { rules, style, audience, language } = brief;
  const symmetry = rules === "none" ? "none" : "180";
  return {
    ...state.desk.settings,
    rules,
    style,
    audience,
    symmetry,
    language: language || state.desk.settings.language,
  };
};

/** Returns what the form asks for, unless it is off the screen or asks for a blank grid. */
function shownOrder() {
  const { way } = brief;
  if (state.screen !== "start" || way === "blank") return undefined;
  const rows = pairsOf(tables[way]);
  /** @type {Order} */
  const order =
    way === "build"
      ? {
          kind: way,
          rows,
          size: sizeOf(brief.width, brief.height),
          settings: settings(),
          revealer: brief.revealer,
        }
      : {
          kind: way,
          rows,
          size: sizeOf(brief.mostWidth, brief.mostHeight),
          settings: { ...state.desk.settings, language: settings().language },
        };
  return order;
}

function submit() {
  const { way } = brief;
  if (way === "blank") create(blank(...sizeOf(brief.width, brief.height), settings()), fileName());
  else {
    const sameWay = () => (brief.way === way ? shownOrder() : undefined);
    proposeFrom(tables[way], sameWay, way === "build" ? Number(brief.seconds) : undefined);
  }
}

let wasShown = false;
onUpdate(() => {
  const isShown = state.screen === "start";
  if (isShown || wasShown) abandonSearch(shownOrder());
  wasShown = isShown;
});

/** @param {DragEvent} event */
function drop(event) {
  const [file] = event.dataTransfer?.files ?? [];
  if (!file) return;
  event.preventDefault();
  openUpload(file);
}

/** @param {typeof brief.way} way */
function choose(way) {
  amend({ way });
  if (way !== "blank") readText(tables[way]);
}

export function startScreen() {
  const { way } = brief;
  const order = shownOrder();
  const search = order && searchFor(order);
  const canChoose = search && !isBeingRead(tables[order.kind]);
  return html`<main id="start" onDragOver=${(/** @type {Event} */ event) => event.preventDefault()} onDrop=${drop}>
    <div class="making">
      <section class="asking">
        <h1>Start a puzzle</h1>
        <div class="ways">${Object.entries(WAYS).map(
          ([own, [title, text]]) => html`
          <button aria-pressed=${way === own} onClick=${() => choose(/** @type {typeof way} */ (own))}>
            <b>${title}</b><span class="soft">${text}</span></button>`,
        )}
        </div>
        <form key=${way} class="form" onSubmit=${withFields(submit)}>
          ${way === "blank" ? blankForm() : listForm(way, search)}
        </form>
        ${way === "blank" && steps()}
      </section>
      <div class="beside">
        ${canChoose && proposals(search, take)}
        <aside key="aside">${way === "build" ? themeSearch() : files()}</aside>
      </div>
    </div>
  </main>`;
}

const steps = () =>
  html`<ol class="steps">${STEPS.map(
    ([title, text]) => html`<li><b>${title}</b><p class="soft">${text}</p></li>`,
  )}</ol>`;

const blankForm = () =>
  html`<div class="line">${gridFields()}${languageField()}${fileField()}</div>
    <div class="buttons"><button class="primary">Start with this grid</button></div>`;

/** @param {Order["kind"]} kind @param {import("../proposing.js").Search | undefined} search */
function listForm(kind, search) {
  const { label, example, button } = PROMPTS[kind];
  const isTheme = kind === "build";
  const setRevealer = withValue((_, box) => amend({ revealer: box.checked }));
  return html`${pasteBox(tables[kind], label, example, 3)}${wordTable(tables[kind])}
    <div class="line">${isTheme ? themeFields() : crissCrossFields()}${fileField()}</div>
    <div class="buttons">
      ${searchButtons(button, tables[kind], search)}
      ${
        isTheme &&
        html`<label class="revealer"><input type="checkbox" checked=${brief.revealer} onChange=${setRevealer} />
          ${" The last one is the revealer"}</label>`
      }
    </div>`;
}

/** @param {string} label @param {keyof typeof brief} name @param {object} attributes */
const numberField = (label, name, attributes) =>
  field(label, html`<input type="number" min="1" max=${LARGEST_SIDE} ...${attributes} ...${bound(name)} />`);

function gridFields() {
  const choosePreset = withValue((rules) =>
    amend({ rules, width: `${PRESETS[rules][1]}`, height: `${PRESETS[rules][1]}` }),
  );
  return [
    field(
      "Kind",
      html`<select value=${brief.rules} onChange=${choosePreset}>${options(PRESET_LABELS)}</select>`,
    ),
    numberField("Width", "width", { required: true }),
    numberField("Height", "height", { required: true }),
  ];
}

const themeFields = () => [
  gridFields(),
  field("Style", html`<select ...${bound("style")}>${options(STYLES)}</select>`),
  field("Audience", html`<select ...${bound("audience")}>${options(AUDIENCES)}</select>`),
  languageField(),
  numberField("Seconds", "seconds", { required: true, max: 600 }),
];

const crissCrossFields = () => [
  numberField("Most width", "mostWidth", { placeholder: "any" }),
  numberField("Most height", "mostHeight", { placeholder: "any" }),
  languageField(),
];

const languageField = () =>
  field(
    "Language",
    html`<select ...${bound("language")} value=${settings().language}>${options(languageLabels())}</select>`,
  );

const fileField = () =>
  field(
    "Save as",
    html`<input class="file-name" maxlength="60" autocomplete="off"
      placeholder=${namedFile() || "untitled.ipuz"} ...${bound("file")} />`,
  );

/** Opens the chosen proposal, and keeps the others as its versions. @param {Proposal} chosen @param {Proposal[]} all */
function take(chosen, all) {
  const title = brief.way === "blank" ? "" : titleOf(tables[brief.way]).trim();
  const titled = (/** @type {Proposal} */ { document }) => ({
    ...document,
    texts: withKey(document.texts, "title", title || undefined),
  });
  const saved = Date.now() / 1000;
  const versions = all.map((proposal, at) => ({
    name: `Proposal ${at + 1}`,
    saved: saved + at / 1000,
    document: titled(proposal),
  }));
  create(titled(chosen), fileName(), versions.toSpliced(all.indexOf(chosen), 1));
}

function themeSearch() {
  const add = (/** @type {{ spelling: string }} */ { spelling }) =>
    addRow(tables.build, { answer: spelling, clue: "" });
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
