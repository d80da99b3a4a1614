// The Puzzle panel: its title and notes, its rules, and the words that fill it.

import { resize } from "../commands.js";
import { isArrowword, isCrissCross } from "../document.js";
import { withKey } from "../edits.js";
import { typingGroup } from "../history.js";
import { saveAs } from "../opening.js";
import { change, sentence, state } from "../state.js";
import { judgeWord, wordChips } from "./own_words.js";
import { field, html, numberInput, options, withFields, withValue } from "./parts.js";

/** @import { Settings } from "../document.js" */

/** With the size that each is usually made at. @type {Record<string, [label: string, side: number]>} */
export const PRESETS = {
  themed: ["Themed", 15],
  themeless: ["Themeless", 15],
  sunday: ["Sunday", 21],
  mini: ["Mini", 5],
  british: ["British cryptic", 15],
  barred: ["Barred", 12],
  none: ["No rules", 10],
};
export const PRESET_LABELS = Object.fromEntries(
  Object.entries(PRESETS).map(([name, [label]]) => [name, label]),
);
export const AUDIENCES = {
  general: "General: a family newspaper",
  children: "Children",
  any: "Any: no filter",
};
export const STYLES = {
  lively: "Lively: phrases",
  easy: "Easy: familiar words",
  plain: "Plain: scores alone",
};
const HEADLINES = ["title", "author", "copyright", "notes"];
const SYMMETRIES = {
  180: "Half turn",
  90: "Quarter turn",
  "left-right": "Left to right",
  "top-bottom": "Top to bottom",
  diagonal: "Diagonal",
  antidiagonal: "Other diagonal",
  none: "None",
};

export function languageLabels() {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const labelOf = (/** @type {string} */ code) => {
    const [base, accents] = code.split("-");
    return `${names.of(base) ?? base}${accents ? ", with accents" : ""}`;
  };
  return Object.fromEntries(Object.keys(state.desk.languages).map((code) => [code, labelOf(code)]));
}

/** @param {keyof Settings} name @param {unknown} value */
const set = (name, value) =>
  change(name.replace("_", " "), { ...state.doc, settings: { ...state.doc.settings, [name]: value } });

/** @param {"rules" | "symmetry" | "style" | "language" | "audience"} name @param {Record<string, string>} labels */
const choice = (name, labels) =>
  html`<select value=${state.doc.settings[name] ?? state.desk.settings[name]} onChange=${withValue((value) => set(name, value))}>
    ${options(labels)}</select>`;

/** @param {"min_score" | "good_score" | "seconds"} name @param {object} [limits] */
const number = (name, limits) =>
  numberInput(state.doc.settings[name], (value) => set(name, value ?? state.desk.settings[name]), limits);

/** @param {string} name */
const text = (name) => ({
  "data-saved": true,
  value: state.doc.texts[name] ?? "",
  onInput: withValue((value) =>
    change(
      name,
      {
        ...state.doc,
        texts: withKey(state.doc.texts, name, HEADLINES.includes(name) ? value || undefined : value),
      },
      typingGroup(name, state.doc.texts[name] ?? "", value),
    ),
  ),
});

/**
 * At the cursor.
 * @param {import("../document.js").Direction} direction
 * @param {string} before
 * @param {string} after
 */
const resizing = (
  direction,
  before,
  after,
) => html`<button onClick=${() => resize(direction, "before")}>Add ${before}</button>
  <button onClick=${() => resize(direction, "after")}>Add ${after}</button>
    <button onClick=${() => resize(direction, "remove")}>Remove</button>`;

export function puzzlePanel() {
  const { settings, texts } = state.doc;
  const details = Object.keys(texts).filter((name) => !HEADLINES.includes(name));
  return html`<div class="scrolling form">
    ${field("Title", html`<input data-first ...${text("title")} />`)}
    <div class="line">${field("Author", html`<input ...${text("author")} />`)}${field(
      "Copyright",
      html`<input
      ...${text("copyright")} />`,
    )}</div>
    ${field("Notes for the solver", html`<textarea rows="2" ...${text("notes")} />`)}
    ${details.map((name) => field(sentence(name).slice(0, -1), html`<input key=${name} ...${text(name)} />`))}
    <h3>Rules</h3>
    <div class="line">
      ${field("Kind", choice("rules", PRESET_LABELS))}${field("Symmetry", choice("symmetry", SYMMETRIES))}
      ${field(
        "Most words",
        numberInput(settings.max_words, (most) => set("max_words", most), {
          min: 1,
          max: 10000,
          placeholder: state.check?.max_words,
        }),
      )}
    </div>
    ${
      !isArrowword(state.doc) &&
      html`<div class="line"><span class="soft side-name">Row</span>${resizing("v", "above", "below")}</div>
      <div class="line"><span class="soft side-name">Column</span>${resizing("h", "left", "right")}</div>`
    }
    ${isCrissCross(state.doc) ? field("Language", choice("language", languageLabels())) : fillSettings()}
    <h3>File</h3>
    <form class="line" onSubmit=${withFields(({ name }) => saveAs(name))}>
      <input name="name" required maxlength="60" autocomplete="off" aria-label="Name of a new file"
        placeholder="Another name" /><button>Save as</button>
    </form>
  </div>`;
}

function fillSettings() {
  const { settings, words } = state.doc;
  const { lists } = settings;
  const toggle = (/** @type {string} */ name) =>
    set("lists", lists.includes(name) ? lists.filter((x) => x !== name) : [...lists, name]);
  return html`<h3>Fill</h3>
    <div class="line">${field("Style", choice("style", STYLES))}${field("Language", choice("language", languageLabels()))}</div>
    <div class="line">${field("Audience", choice("audience", AUDIENCES))}</div>
    <div class="line">
      ${field("Floor", number("min_score"))}${field("Weak under", number("good_score"))}${field("Seconds", number("seconds", { min: 0.1, max: 600, step: "any" }))}
    </div>
    <fieldset class="choices"><legend>Word lists</legend>
      ${[...new Set([...state.desk.lists, ...lists])].map(
        (name) => html`<label key=${name}>
        <input type="checkbox" checked=${lists.includes(name)} onChange=${() => toggle(name)} /> ${name}
        ${lists.length > 1 && lists.includes(name) && html` <span class="tag">${lists.indexOf(name) + 1}</span>`}
      </label>`,
      )}
    </fieldset>
    <p class="soft">Your personal list comes first, and then these in the order ticked. With none ticked, your usual lists serve. Files in the puzzle's folder are offered here.</p>
    <h3>This puzzle's own words</h3>
    ${wordChips(words, null)}
    <div><button onClick=${() => judgeWord("")}>Add a word…</button></div>`;
}
