// The Clues panel: writing the current entry's clue, beside earlier clues and drafts.

import { isComposing, shortcutLetter } from "../../../render/web/shared/typing.js";
import { beginningOf, clueOf, flagOf, needsClue, toggledItalics, withClue } from "../clues.js";
import { nextEntry } from "../commands.js";
import { answerOf, isComplete, layoutOf } from "../document.js";
import { withKey } from "../edits.js";
import { typingGroup } from "../history.js";
import { job } from "../server.js";
import { change, counted, currentEntry, notify, sentence, state, update } from "../state.js";
import { clueText } from "./entries.js";
import { longClueWarning } from "./long_clues.js";
import { modelClues, moreCluesButton } from "./model_clues.js";
import { field, html, lookup, options, rove, tabStop, withValue } from "./parts.js";
import { entryHeading } from "./words.js";

/** @import { Clue } from "../clues.js" */
/** @import { Entry } from "../document.js" */
/** @import { FieldEvent } from "./parts.js" */

/** @typedef {{ text: string, source: string, level?: string | null, shows?: string[] }} Offer */

const DIFFICULTIES = { easy: "Easy", medium: "Medium", hard: "Hard" };

const offersFor = lookup("clues");

/** What is being done for the whole puzzle just now. */
let busy = "";

/** @param {Entry} entry @param {Partial<Clue>} changes @param {string} [group] */
const write = (entry, changes, group) =>
  change(`clue of ${entry.name}`, withClue(state.doc, entry, changes), group);

export function cluesPanel() {
  const { doc, file } = state;
  const entry = currentEntry();
  if (!entry) return html`<p class="empty">Move to a cell of an entry to write its clue.</p>`;
  const [clue, flag, answer, first] = [
    clueOf(doc, entry),
    flagOf(doc, entry),
    answerOf(doc, entry),
    beginningOf(doc, entry),
  ];
  const offers = offersFor([entry.span, answer, doc.settings], () => ({
    document: doc,
    entry: entry.span,
    name: file.name,
  }));
  const { earlier = [], drafts = [], definitions = [], enumeration } = offers.isFresh ? offers : {};
  const inVersions = state.versions.flatMap(({ name, document }) =>
    Object.values(document.clues)
      .filter((x) => x.answer === answer && x.text)
      .map(({ text }) => ({ text, source: name })),
  );
  const left = layoutOf(doc).entries.filter((x) => needsClue(doc, x)).length;
  return html`${entryHeading(entry)}
    <div class="listing" onKeyDown=${rove}>
      <textarea id="clue" data-first data-saved rows="2" aria-label="Clue of ${entry.name}" spellcheck
        value=${clue?.text ?? ""}
        placeholder=${first ? `See ${first.name}` : "Write the clue; Enter goes on"} onKeyDown=${(/** @type {KeyboardEvent & FieldEvent} */ event) => onClueKey(event, entry)}
        onInput=${withValue((text) => write(entry, { text }, typingGroup(entry.span, clue?.text ?? "", text)))} />
      ${Boolean(clue?.emphasis?.length) && clue && html`<p>${clueText(clue)}</p>`}
      ${
        flag &&
        html`<p id="flag" class="flag">⚑ ${flag} <button onClick=${() => write(entry, {})}>
        It still fits</button></p>`
      }
      ${longClueWarning(entry)}
      ${clue?.source && html`<p class="soft">A draft, from ${clue.source}.</p>`}
      ${
        (enumeration || clue?.enumeration) &&
        field(
          "Enumeration",
          html`<input data-saved placeholder=${enumeration} value=${clue?.enumeration ?? ""} maxlength="60"
        onInput=${withValue((text) => write(entry, { enumeration: text }))} />`,
        )
      }
      <ul id="offers" class="rows offers">
        ${offerRows("Your earlier clues", [...inVersions, ...earlier], entry, false)}${draftRows(drafts, entry)}
        ${offers.error && html`<li class="empty bad">${sentence(offers.error)}</li>`}
        ${
          offers.isFresh &&
          !drafts.length &&
          isComplete(doc, entry) &&
          html`<li class="empty">
          There is no draft for this answer.</li>`
        }
        ${offerRows("From the language model", modelClues(entry), entry, true)}${moreCluesButton(entry, drafts)}
        ${shelf(entry)}${reference(definitions, offers.has_wordnet === false && doc.settings.language === "en")}
      </ul>
    </div>
    <div class="panel-foot line">
      <span class="soft" role="status">${busy || (left ? `${counted(left, "clue")} to go` : "Every entry has a clue")}</span>
      <select aria-label="Difficulty of the drafts" onChange=${withValue(setDifficulty)}
        value=${doc.settings.difficulty ?? state.desk.settings.difficulty}>${options(DIFFICULTIES)}</select>
      <button aria-disabled=${Boolean(busy) || !left} onClick=${draftTheRest}>Draft the rest</button>
    </div>`;
}

/** @param {string} difficulty */
const setDifficulty = (difficulty) =>
  change("difficulty", { ...state.doc, settings: { ...state.doc.settings, difficulty } });

/**
 * Definitions are there to be read, so they cannot be clicked into the clue.
 * @param {string[]} definitions @param {boolean} canBeAdded
 */
function reference(definitions, canBeAdded) {
  if (canBeAdded)
    return html`<li class="empty"><button aria-disabled=${Boolean(busy)} onClick=${addWordNet}
      title="Definitions for reference. They are downloaded unless WordNet is installed.">Add WordNet's definitions</button></li>`;
  return (
    definitions.length > 0 &&
    html`<li><h3>Definitions, for reference</h3></li>${definitions.map((text) => html`<li class="empty">${text}</li>`)}`
  );
}

/** @param {Offer} offer */
const noteOn = ({ source, level, shows }) =>
  shows?.length ? `gives away ${shows.join(", ")}` : level || source;

/** @param {KeyboardEvent & FieldEvent} event @param {Entry} entry */
function onClueKey(event, entry) {
  const { key, shiftKey, ctrlKey, metaKey, currentTarget: box } = event;
  const clue = clueOf(state.doc, entry);
  if (isComposing(event)) return;
  if (key === "ArrowDown" && (box.selectionEnd ?? 0) < box.value.length) event.stopPropagation();
  if (key === "Enter") {
    event.preventDefault();
    nextEntry(shiftKey ? -1 : 1, (other) => !(ctrlKey || metaKey) || needsClue(state.doc, other));
  } else if (shortcutLetter(event) === "I" && clue) {
    event.preventDefault();
    const [start, end] = [box.selectionStart, box.selectionEnd].map(
      (at) => [...box.value.slice(0, at ?? 0)].length,
    );
    write(entry, { emphasis: toggledItalics(clue, start, end) });
  }
}

/** @param {Entry} entry @param {Partial<Clue>} clue */
function adopt(entry, { text, source, emphasis }) {
  write(entry, { text, source, emphasis });
  document.getElementById("clue")?.focus();
}

/** @param {string} heading @param {Offer[]} offers @param {Entry} entry @param {boolean} isDraft */
function offerRows(heading, offers, entry, isDraft) {
  const distinct = [...new Map(offers.map((offer) => [offer.text, offer])).values()];
  return (
    distinct.length > 0 &&
    html`<li><h3>${heading}</h3></li>
    ${distinct.map(
      (offer, at) => html`<li><button tabindex=${tabStop(at)}
        onClick=${() => adopt(entry, isDraft ? { text: offer.text, source: offer.source } : { text: offer.text })}>
      <span>${offer.text}</span><span class="note" title=${offer.source}>${noteOn(offer)}</span>
    </button></li>`,
    )}`
  );
}

/**
 * In a cryptic, the drafts that are not cryptic get a heading that says so.
 * @param {{ text: string, source: string, straight: boolean }[]} drafts @param {Entry} entry
 */
function draftRows(drafts, entry) {
  const fitting = drafts.filter((draft) => !draft.straight);
  const straight = drafts.filter((draft) => draft.straight);
  return html`${offerRows("Drafts and published clues", fitting, entry, true)}
    ${offerRows("Straight clues, not cryptic ones", straight, entry, true)}`;
}

/** @param {Entry} entry */
function shelf(entry) {
  const shelved = Object.entries(state.doc.clues).filter(([, clue]) => clue.shelved);
  const without = (/** @type {string} */ id) => ({
    ...state.doc,
    clues: withKey(state.doc.clues, id, undefined),
  });
  return (
    shelved.length > 0 &&
    html`<li><h3>Set aside until their answers return</h3></li>
    ${shelved.map(
      ([id, { text, answer, source, emphasis }], at) => html`<li>
      <button tabindex=${tabStop(at)} onClick=${() => adopt(entry, { text, source, emphasis })}>
        <span>${text}</span><span class="note">${answer}</span>
      </button>
      <button class="more" tabindex="-1" aria-label="Delete this clue" title="Delete"
        onClick=${() => change("delete a clue", without(id))}>×</button>
    </li>`,
    )}`
  );
}

/** @param {string} name @param {string} doing @param {unknown} question */
async function forThePuzzle(name, doing, question) {
  const tell = (/** @type {string} */ text) => {
    busy = text;
    update();
  };
  tell(doing);
  const answer = await job(name, question, { each: ({ stage }) => tell(`${stage}…`) });
  tell("");
  if (answer.error) notify(answer.error, { isError: true });
  return answer;
}

async function addWordNet() {
  const { added } = await forThePuzzle("wordnet", "Adding WordNet…", {});
  if (added === undefined) return;
  notify(`added ${counted(added, "definition")} from WordNet`);
  update({ epoch: state.epoch + 1 });
}

/** The bank's clues go in first, so that they need not wait for a slow model. */
async function draftTheRest() {
  const first = await draftOpenEntries(false);
  if (!first) return;
  const second = first.left && state.desk.has_model ? await draftOpenEntries(true) : null;
  const [count, straight] = [first.count + (second?.count ?? 0), first.straight + (second?.straight ?? 0)];
  const { left, warning } = second ?? first;
  const account = [`drafted ${counted(count, "clue")}`];
  if (straight) account.push(`${counted(straight, "straight clue")} had to stand in for cryptic ones`);
  if (left) account.push(`${left} had no draft, and Ctrl+Enter goes to the next of those`);
  notify(account.join("; "));
  if (warning) notify(warning, { isError: true });
}

/**
 * A draft gives way when its answer has changed; a clue of the constructor's own stays flagged.
 * @param {boolean} asksModel
 */
async function draftOpenEntries(asksModel) {
  const isOpen = (/** @type {Entry} */ entry) =>
    !clueOf(state.doc, entry)?.text || (clueOf(state.doc, entry)?.source && flagOf(state.doc, entry));
  const open = new Set(
    layoutOf(state.doc)
      .entries.filter(isOpen)
      .map((entry) => entry.span),
  );
  const kept = Object.entries(state.doc.clues).filter(([, clue]) => !(clue.text && open.has(clue.span)));
  const doing = asksModel ? "Asking the model…" : "Drafting…";
  const { clues, left, straight, warning } = await forThePuzzle("draft", doing, {
    asks_model: asksModel,
    document: { ...state.doc, clues: Object.fromEntries(kept) },
  });
  if (!clues) return null;
  let { doc } = state;
  for (const { span, answer, text, source, enumeration } of /** @type {Clue[]} */ (clues)) {
    const entry = layoutOf(doc).bySpan.get(span);
    if (entry && isOpen(entry) && answerOf(doc, entry) === answer)
      doc = withClue(doc, entry, { text, source, enumeration });
  }
  change("draft clues", doc);
  return { count: clues.length, left, straight, warning };
}
