// Test-solving the puzzle on the page that a solver gets.

import { sentence, state } from "../state.js";
import { closeDialog, dialog, html, lookup, openDialog } from "./parts.js";

export function openTestSolve() {
  const exported = lookup("export");
  const { doc, file } = state;
  const onLoad = (/** @type {Event & { currentTarget: HTMLIFrameElement }} */ { currentTarget: frame }) => {
    const inner = frame.contentDocument;
    inner?.addEventListener(
      "keydown",
      (event) =>
        event.key === "Escape" &&
        !event.defaultPrevented &&
        !inner.querySelector("dialog[open]") &&
        closeDialog(),
    );
    frame.focus();
    inner?.getElementById("typing")?.focus();
  };
  openDialog(() => {
    const { error, address } = exported([], () => ({ document: doc, name: file.name, format: "html" }));
    const waiting = html`<p class=${error ? "bad" : "soft"}>${error ? sentence(error) : "Preparing…"}</p>`;
    return dialog(
      "Test-solve",
      address
        ? html`<iframe title="The puzzle, as a solver gets it" src="${address}?play" onLoad=${onLoad} />`
        : waiting,
      "whole",
    );
  });
}
