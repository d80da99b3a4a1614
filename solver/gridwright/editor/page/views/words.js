// The Words panel: candidates for the current entry, with their verdicts.

import {
  freshSurvey,
  hopelessAreas,
  lastSurvey,
  misspelledEntries,
  standingOf,
  verdictOn,
} from "../analysis.js";
import { previewCandidate, takeCandidate } from "../candidates.js";
import { HEADINGS, answerOf } from "../document.js";
import { withEntryRules, withWord } from "../edits.js";
import { replaceFilled } from "../filling.js";
import { focusGrid } from "../keys.js";
import { change, counted, currentEntry, inDigits, state, update } from "../state.js";
import { answerText } from "./entries.js";
import { judgeButton, judgeCurrentWord, judgeWord, wordChips } from "./own_words.js";
import {
  cachedEach,
  classes,
  field,
  html,
  numberInput,
  pointing,
  rove,
  tabStop,
  withValue,
} from "./parts.js";

/** @import { Candidate } from "../analysis.js" */
/** @import { Entry } from "../document.js" */

const eachRow = cachedEach();

/** Of the panels that are about one entry. @param {Entry} entry */
export function entryHeading(entry) {
  const standing = standingOf(entry);
  const answer = answerText(entry);
  const verdict = standing && [standing.fault, standing.score].filter((x) => x || x === 0).join(", ");
  return html`<div class="heading">
    <div><p class="soft">${entry.number} ${HEADINGS[entry.direction]} · ${counted(entry.cells.length, "cell")}${fitting(entry)}</p><h2 class="answer">${answer}</h2></div>
    ${
      standing &&
      html`<button id="own-word" class=${classes({ warning: standing.fault })}
        title="Ban, rescore or add this word (key: *)"
      onClick=${judgeCurrentWord}>${verdict} ⋯</button>`
    }
  </div>`;
}

/** @param {Entry} entry */
function fitting(entry) {
  const survey = lastSurvey();
  const candidates = state.panel === "words" && survey?.span === entry.span && survey.candidates;
  return candidates
    ? ` · ${counted(candidates.words.filter((x) => x.alive).length + candidates.more, "candidate")}`
    : "";
}

export function wordsPanel() {
  const entry = currentEntry();
  if (!entry) return html`<p class="empty">Move to a cell of an entry to see the words that fit it.</p>`;
  const survey = lastSurvey();
  const candidates = survey?.span === entry.span ? survey.candidates : undefined;
  const rules = state.doc.entries[entry.span];
  const setFloor = (/** @type {number | null} */ floor) =>
    change(
      `floor of ${entry.name}`,
      withEntryRules(state.doc, entry.span, () => ({ floor })),
    );
  return html`${entryHeading(entry)}
    <div class="listing" onKeyDown=${rove}>
      <input type="search" data-first aria-label="Search the candidates" placeholder="Search: ZZ, or B*ING"
        maxlength="200" autocomplete="off"
        value=${state.query} onInput=${withValue((query) => update({ query }))} />
      <ul id="candidates" class="rows" key=${entry.span}
        data-for=${candidates && survey && answerOf(survey.doc, entry)}>
        ${candidates?.words.map((candidate, at) => row(candidate, entry, at))}
        ${
          candidates &&
          candidates.more > 0 &&
          state.limit < 5000 &&
          html`<li key="more"><button class="soft" tabindex="-1"
            onClick=${() => update({ limit: Math.min(state.limit * 3, 5000) })}>
          Show more of the other ${inDigits(candidates.more)}
        </button></li>`
        }
        ${
          candidates === null &&
          html`<li class="empty">
          The crossing entries spell this one out. Release some of them (<kbd>${"<"}</kbd>) to see other words.</li>`
        }
        ${
          candidates?.words.length === 0 &&
          html`<li class="empty">
          ${state.query ? "No word that fits has those letters." : "No other word in the lists fits these letters."}</li>`
        }
      </ul>
    </div>
    <div class="panel-foot">
      ${wordChips(rules?.words ?? {}, entry.span)}
      <div class="line">
        ${field("Floor here", numberInput(rules?.floor ?? null, setFloor, { min: -1e9, max: 1e9, placeholder: state.doc.settings.min_score }))}
        <button onClick=${() => judgeWord(state.query, entry)}>Add a word…</button>
      </div>
    </div>`;
}

/**
 * Return a short note and the end of a sentence, both on how clean a fill a candidate leaves.
 * @param {number | null | undefined} weak
 */
function cleannessOf(weak) {
  if (typeof weak !== "number" || (!weak && lastSurvey()?.unscored)) return ["", ""];
  if (!weak) return ["clean fill", ", and with no weak entry"];
  return [`${weak} weak in fill`, `. The cleanest fill found so far has ${counted(weak, "weak entry")}`];
}

/** @param {Candidate} candidate @param {Entry} entry @param {number} at */
function row(candidate, entry, at) {
  const { word, spelling, score, alive, shares } = candidate;
  const found = verdictOn(entry.span, word);
  const isDead = !alive && freshSurvey();
  const verdict = found?.verdict ?? (isDead ? "dead end" : found === null ? "unknown" : "waiting");
  const isTroubled =
    hopelessAreas().length > 0 || misspelledEntries().some(({ span }) => span !== entry.span);
  const [cleanness, ofTheFill] = isTroubled ? ["", ""] : cleannessOf(found?.weak);
  const [sign, remark] = {
    completes: [
      "✓",
      isTroubled
        ? "Apart from the marked problems, the grid fills with it"
        : `The grid fills with it${ofTheFill}`,
    ],
    "dead end": ["✕", "It leaves no fill"],
    unknown: ["?", "No fill was found in time"],
    waiting: ["·", "Being tried"],
  }[verdict];
  const note = found?.kills
    ? `kills ${found.kills}`
    : verdict === "dead end"
      ? verdict
      : [shares && `shares with ${shares}`, cleanness].filter(Boolean).join(" · ");
  const isWeak = (score ?? 0) < state.doc.settings.good_score;
  const take = (/** @type {MouseEvent | KeyboardEvent} */ event) => {
    event.preventDefault();
    takeCandidate(candidate, event.shiftKey);
    update({ query: "" });
    focusGrid();
  };
  const onKeyDown = (/** @type {KeyboardEvent & { currentTarget: HTMLElement }} */ event) => {
    if (event.key === "Enter") take(event);
    if (event.key !== "Delete") return;
    const next = event.currentTarget.parentElement?.nextElementSibling?.firstElementChild;
    change(`reject ${word}`, withWord(state.doc, entry.span, word, { spelling, score: null }));
    replaceFilled(word);
    if (next instanceof HTMLElement) next.focus();
  };
  return eachRow(
    word,
    [entry, !at, spelling, score, isWeak, alive, verdict, note, remark],
    () => html`<li data-word=${word} data-verdict=${verdict}>
    <button tabindex=${tabStop(at)} ...${pointing(() => previewCandidate(candidate))} onClick=${take}
      onKeyDown=${onKeyDown}>
      <span class="verdict" role="img" aria-label=${remark} title=${remark}>${sign}</span>
      <span class="answer">${spelling}</span>
      <span class="note">${note}</span>
      <span class=${classes({ score: true, warning: isWeak })}>${isWeak && "▾ "}${score}</span>
    </button>
    ${judgeButton(spelling, entry)}
  </li>`,
  );
}
