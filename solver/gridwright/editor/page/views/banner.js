// The banner that says why changes are not reaching the file, and what to do about it.

import { isUnsaved, settleConflict } from "../saving.js";
import { sentence, state } from "../state.js";
import { openExport } from "./finishing.js";
import { html } from "./parts.js";

export function banner() {
  const { trouble, file, screen, desk } = state;
  if (!trouble) return null;
  const kept = isUnsaved()
    ? "Your latest changes are kept in this browser."
    : screen === "edit" && "Everything so far is saved.";
  const contents = {
    changed: html`<span><b>${file.name} has been changed or removed by another tab or program.</b> Nothing is saved until you choose, and the other side can be got back.</span>
      <button onClick=${() => settleConflict("theirs")}>Take the file's</button>
        <button onClick=${() => settleConflict("mine")}>Keep mine</button>`,
    unreached: html`<span><b>The editor's server has stopped.</b> ${kept} To go on, run <code>${desk.command}</code> and open the address it prints.</span>`,
    refused: html`<span><b>Not saved. ${sentence(trouble.cause ?? "")}</b> ${kept} Saving is tried again each second.</span>
      <button onClick=${() => openExport("ipuz")}>Download a copy</button>`,
  };
  return html`<div id="banner" role="alert">${contents[trouble.kind]}</div>`;
}
