// Theme search: entries by their letters and breaks, and pairs that differ by a letter.

import { job, latestOnly } from "../server.js";
import { counted, sentence, update, updateOwn } from "../state.js";
import { judgeButton } from "./own_words.js";
import { field, html, options, rove, tabStop, withFields, withValue } from "./parts.js";

/** @typedef {import("../analysis.js").Described & { from?: string }} Found */

/** Each with its label and an example. @type {Record<string, string[]>} */
const KINDS = {
  hidden: ["Hides a word across a break", "etna"],
  begins: ["Begins with the word", "red, blue, green"],
  ends: ["Ends with the word", "bell, book, candle"],
  pattern: ["Fits a pattern", "C.T*"],
  anagram: ["Is an anagram of", "gardens"],
  added: ["Is another entry plus", "R"],
  dropped: ["Is another entry less", "R"],
  changed: ["Is another entry, changed", "A=O"],
  regex: ["Matches a regular expression", "(.)\\1(.)\\2"],
};

const asked = { kind: "hidden", text: "", lengths: "" };
const nextSearch = latestOnly();
/** @type {import("../server.js").Answer | null} */
let answer = null;

/** From 15, 9-11 or 11,13. @param {string} text */
const lengthsIn = (text) =>
  [...text.matchAll(/(\d+)(?: *- *(\d+))?/g)].flatMap(([, least, most = least]) =>
    Array.from(
      { length: Math.abs(Number(most) - Number(least)) + 1 },
      (_, at) => Math.min(Number(least), Number(most)) + at,
    ),
  );

/**
 * @param {import("../document.js").Settings} settings
 * @param {(found: Found) => unknown} take
 * @param {string} hint What taking does.
 */
export function searchPanel(settings, take, hint) {
  const set = (/** @type {keyof typeof asked} */ name) =>
    withValue((value) => updateOwn(asked, { [name]: value }));
  const search = withFields(async () => {
    const signal = nextSearch();
    answer = {};
    update();
    const found = await job("search", { ...asked, settings, lengths: lengthsIn(asked.lengths) }, { signal });
    if (!signal.aborted) answer = found;
    update();
  });
  /** @type {Found[] | undefined} */
  const words = answer?.words;
  const count =
    words &&
    `${answer?.more ? "The best " : ""}${counted(words.length, "entry")}. ${words.length ? hint : ""}`;
  const status = answer
    ? answer.error
      ? sentence(answer.error)
      : (count ?? "Searching…")
    : "Find entries that share a trick.";
  return html`<form class="search" onSubmit=${search}>
      <div class="line">
        ${field(
          "An entry that",
          html`<select value=${asked.kind} onChange=${set("kind")}>
          ${options(Object.fromEntries(Object.entries(KINDS).map(([kind, [label]]) => [kind, label])))}
        </select>`,
        )}
        ${field(
          "Lengths",
          html`<input class="narrow" placeholder="9-15" pattern=" *[0-9]{1,3}( *[,\\-] *[0-9]{1,3})* *"
            title="Such as 15, 9-11 or 11,13"
          value=${asked.lengths} onInput=${set("lengths")} />`,
        )}
      </div>
      <div class="line">
        <input data-first required aria-label="What to search for" autocomplete="off"
          placeholder=${KINDS[asked.kind][1]} value=${asked.text} onInput=${set("text")} />
        <button>Search</button>
      </div>
      <p class=${answer?.error ? "bad" : "soft"} role="status">${status}</p>
    </form>
    <ul id="found" class="rows" onKeyDown=${rove}>${words?.map(
      (found, at) => html`<li>
      <button tabindex=${tabStop(at)} onClick=${() => take(found)}>
        <span class="length" title="Letters">${[...found.word].length}</span><span class="answer">
          ${found.spelling}</span>
        <span class="note">${found.from && `from ${found.from}`}</span><span class="score">${found.score}</span>
      </button>
      ${judgeButton(found.spelling)}
    </li>`,
    )}</ul>`;
}
