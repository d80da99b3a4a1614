// The Versions panel: naming the puzzle as it is, and comparing it with or going back to a version.

import { differences } from "../history.js";
import { LABELS, isSameContent, keepOthers, timeNow, withLaterWriting } from "../keeping.js";
import { currentWork } from "../saving.js";
import { change, counted, notify, state, update } from "../state.js";
import { html, rove, when, withFields } from "./parts.js";

/** @import { Version } from "../keeping.js" */

const MOST_DIFFERENCES = 300;

/** The one that is being compared. @type {Version | null} */
let compared = null;

export function versionsPanel() {
  const { versions, doc } = state;
  const usual = `Version ${versions.length + 1}`;
  const add = withFields(({ name }, form) => {
    update({
      versions: [...versions, { name: name.trim() || usual, saved: timeNow(), document: doc }],
    });
    form.reset();
  });
  return html`<form class="line" onSubmit=${add}>
      <input name="name" data-first aria-label="Name of this version" placeholder=${usual} maxlength="100"
        autocomplete="off" /><button>Keep this version</button>
    </form>
    <div class="scrolling">
      <ul id="versions" class="rows" onKeyDown=${rove}>${versions.toReversed().map(row)}</ul>
      ${
        !versions.length &&
        html`<p class="empty">
        Every change is saved already. Name a version to compare with it, or come back to it, later.</p>`
      }
      ${compared && versions.includes(compared) && comparison(compared)}
    </div>`;
}

/** @param {Version} version */
function row(version) {
  const { name, document: doc } = version;
  const isShown = compared === version && Boolean(state.preview?.version);
  const compare = () => {
    compared = isShown ? null : version;
    update({
      preview: isShown
        ? null
        : {
            doc,
            version: name,
            caption: `This is “${name}”; its letters in italics differ now. Esc goes back.`,
          },
    });
  };
  const remove = () => {
    if (!confirm(`Delete the version “${name}”? This cannot be undone.`)) return;
    update({
      versions: state.versions.filter((other) => other !== version),
      file: { ...state.file, deleted: [...(state.file.deleted ?? []), version.saved] },
      preview: null,
    });
    notify(`deleted the version “${name}”`);
  };
  return html`<li key=${version.saved}>
    <button aria-pressed=${isShown} title="Compare" onClick=${compare}><b>${name}</b><span class="note">
      ${when(version.saved)}</span></button>
    <button class="link" onClick=${() => restore(name, withLaterWriting(state.doc, doc))}>Restore</button>
    <button class="more" aria-label="Delete ${name}" title="Delete" onClick=${remove}>×</button>
  </li>`;
}

/** The present state stays, as a version. @param {string} name @param {Version["document"]} document */
function restore(name, document) {
  const present = { ...currentWork(), label: LABELS.restoring, time: timeNow() };
  const { versions } = keepOthers({ ...present, document }, [present]);
  change(`restore ${name}`, { ...document, clues: { ...document.clues } });
  update({ versions, outcome: `Restored “${name}”. Undo goes back.` });
}

/** @param {Version} version */
function comparison({ name, document }) {
  const found = differences(document, state.doc);
  if (!found.length && !isSameContent(document, state.doc))
    found.push({ what: "Marks, floors or clues set aside", then: "differ", now: "differ" });
  const isRewritten = !isSameContent(document, withLaterWriting(state.doc, document));
  return html`<h3>${counted(found.length, "difference")}</h3>
    ${
      isRewritten &&
      html`<p class="soft">Restore keeps the clues and texts that you have written since.
        ${" "}<button class="link" onClick=${() => restore(name, document)}>Take this version exactly</button></p>`
    }
    ${
      found.length > 0 &&
      html`<table id="differences">
      <tr><td /><th>${name}</th><th>Now</th></tr>
      ${found.slice(0, MOST_DIFFERENCES).map(
        ({ what, then, now }) => html`<tr><th>${what}</th>
        <td>${then || "—"}</td><td>${now || "—"}</td></tr>`,
      )}
    </table>`
    }`;
}
