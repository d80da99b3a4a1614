// The banner that says why changes are not reaching the file, and what to do about it.

import { download } from "../downloading.js";
import { currentWork, isKeptInBrowser, isUnsaved, settleConflict } from "../saving.js";
import { sentence, state } from "../state.js";
import { html } from "./parts.js";

/** @import { Trouble } from "../saving.js" */

export function banner() {
  const { trouble } = state;
  if (!trouble) return null;
  const contents = { changed: conflict, unreached: withoutServer, refused: refusal }[trouble.kind];
  return html`<div id="banner" role="alert">${contents(trouble)}</div>`;
}

/** @param {Trouble} trouble */
function conflict({ cause }) {
  return html`<span><b>${state.file.name} has been changed or removed by another tab or program.</b>
      ${" "}${cause && sentence(cause)} Nothing is saved until you choose, and the other side is kept.</span>
    ${!cause && html`<button onClick=${() => settleConflict("theirs")}>Take the file's</button>`}
    <button onClick=${() => settleConflict("mine")}>Keep mine</button>`;
}

/** @param {Trouble} trouble */
function withoutServer({ status }) {
  const { command, folder } = state.desk;
  if (!command)
    return html`<span><b>Open the whole address that <code>gridwright edit</code> printed.</b></span>`;
  const run = html`run <code>${command}</code> and open the address that it prints.`;
  let news = "The editor's server has stopped.";
  let advice = html`To go on, ${run}`;
  if (status === 403) {
    news = "The editor's server has stopped, and a new one has its port.";
    advice = html`If the new one is for ${folder}, open the address that it printed. Otherwise end it, ${run}`;
  } else if (status === 410) {
    news = "The editor on this port now serves another folder.";
    advice = html`To go on in this tab, end that editor, ${run}`;
  }
  return html`<span><b>${news}</b> ${whereTheWorkIs()} ${advice}</span>${downloadButton()}`;
}

/** @param {Trouble} trouble */
const refusal = ({ cause = "" }) =>
  html`<span><b>Not saved. ${sentence(cause)}</b> ${whereTheWorkIs()} Saving is tried again each second.</span>
    ${downloadButton()}`;

function whereTheWorkIs() {
  if (state.screen !== "edit") return "";
  if (!isUnsaved()) return "Everything so far is saved.";
  if (isKeptInBrowser()) return "Your latest changes are kept in this browser.";
  return "The browser's storage is full or switched off, so download your work before you close this tab.";
}

const downloadButton = () =>
  state.screen === "edit" && html`<button onClick=${() => download(currentWork())}>Download a copy</button>`;
