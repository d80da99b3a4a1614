// Banning, scoring or adding a word: for one entry, for the puzzle, or in the personal list.

import { standingOf } from "../analysis.js";
import { answerOf, isComplete } from "../document.js";
import { withWord } from "../edits.js";
import { replaceFilled } from "../filling.js";
import { poll } from "../polling.js";
import { job } from "../server.js";
import { change, currentEntry, notify, sentence, state, updateOwn } from "../state.js";
import { closeDialog, dialog, field, html, lookup, openDialog, withFields, withValue } from "./parts.js";

/** @import { Entry, Word } from "../document.js" */

const USUAL_SCORE = 60;

/** The last that was chosen. */
let scope = "puzzle";

/** @param {string} written @param {Entry} [entry] */
export function judgeWord(written, entry) {
  const settings = state.screen === "edit" ? state.doc.settings : state.desk.settings;
  const look = lookup("word");
  const scopes = {
    ...(entry && { entry: `${entry.name} only` }),
    ...(state.screen === "edit" && { puzzle: "This puzzle" }),
    personal: "For good",
  };
  const form = { spelling: written, isScored: false, error: "" };

  const submit = withFields(async (fields) => {
    const { action } = fields;
    const score = action === "ban" ? null : Number(fields.score);
    const isPersonal = action === "forget" || (scope = fields.scope) === "personal";
    const answer = await job("word", {
      settings,
      spelling: form.spelling,
      score,
      action: isPersonal ? action : "look up",
    });
    if (answer.error) return updateOwn(form, { error: answer.error });
    const { word } = answer;
    const span = entry?.span ?? null;
    // What is said of a wider scope takes the place of what was said of a narrower one.
    let doc = span ? withWord(state.doc, span, word) : state.doc;
    if (isPersonal) doc = withWord(doc, null, word);
    else doc = withWord(doc, scope === "entry" ? span : null, word, { spelling: answer.spelling, score });
    if (action !== "forget" && state.screen === "edit") change(`${action} ${word}`, doc);
    if (isPersonal) {
      await poll();
      notify(
        `your personal list ${{ ban: `bans ${word}`, forget: `no longer has ${word}` }[action] ?? `scores ${word} ${score}`}`,
      );
    }
    if (action === "ban" && state.screen === "edit") replaceFilled(word);
    return closeDialog();
  });

  /**
   * The lists' score may arrive while the field is about to be typed in, and must then be typed over too.
   * @param {number} score
   */
  const offer = (score) => (/** @type {HTMLInputElement | null} */ input) => {
    if (!input || form.isScored || input.value === `${score}`) return;
    input.value = `${score}`;
    if (input === document.activeElement) input.select();
  };

  openDialog(() => {
    const { spelling } = form;
    const known = spelling.trim() ? look([spelling], () => ({ settings, spelling })) : {};
    const error = form.error || known.error;
    const own = (entry && state.doc.entries[entry.span]?.words[known.word]) || state.doc.words[known.word];
    const standing = known.banned
      ? "Your personal list bans it."
      : known.score === null
        ? "The lists do not have it."
        : `The lists score it ${known.score}.`;
    return dialog(
      written ? "Ban or rescore a word" : "Add a word",
      html`<form onSubmit=${submit}>
      <div class="line">
        ${field(
          "Word or phrase",
          html`<input name="spelling" required maxlength="200" autocomplete="off" autofocus=${!written}
            value=${spelling}
          onInput=${withValue((text) => updateOwn(form, { spelling: text, error: "" }))} />`,
        )}
        ${field(
          "Score",
          html`<input name="score" type="number" required min="-1000000000" max="1000000000"
            autofocus=${Boolean(written)}
          ref=${offer(own?.score ?? known.score ?? USUAL_SCORE)} onInput=${() => (form.isScored = true)}
          onFocus=${withValue((_, input) => input.select())} />`,
        )}
      </div>
      <p class=${error ? "bad" : "soft"} role="status">
        ${error ? sentence(error) : known.word ? standing : "Spaces mark its breaks."}
      </p>
      <fieldset class="choices"><legend>Where</legend>
        ${Object.entries(scopes).map(
          ([value, label]) => html`<label>
          <input type="radio" name="scope" value=${value}
            defaultChecked=${value === (scope in scopes ? scope : Object.keys(scopes)[0])} /> ${label}
        </label>`,
        )}
      </fieldset>
      <div class="buttons">
        <button class="primary" name="action" value="score">
          ${known.score === null ? "Add it" : "Set the score"}</button>
        <button name="action" value="ban" formnovalidate>Ban it</button>
        ${known.personal && html`<button name="action" value="forget" formnovalidate>Take it off my list</button>`}
      </div>
    </form>`,
    );
  });
}

/** For a row of a list. @param {string} spelling @param {Entry} [entry] */
export const judgeButton = (spelling, entry) =>
  html`<button class="more" tabindex="-1" aria-label="Ban or rescore ${spelling}" title="Ban or rescore"
    onClick=${() => judgeWord(spelling, entry)}>⋯</button>`;

export function judgeCurrentWord() {
  const entry = currentEntry();
  judgeWord(
    entry && isComplete(state.doc, entry) ? (standingOf(entry)?.spelling ?? answerOf(state.doc, entry)) : "",
    entry,
  );
}

/**
 * Each can be taken back.
 * @param {Record<string, Word>} words
 * @param {string | null} span
 */
export const wordChips = (words, span) => html`<div class="chips">
  ${Object.entries(words).map(
    ([letters, { spelling, score }]) => html`<button key=${letters} title="Take this back"
    onClick=${() => change(`forget ${letters}`, withWord(state.doc, span, letters))}>
    <span class="answer">${spelling}</span> ${score ?? "banned"} ×
  </button>`,
  )}
</div>`;
