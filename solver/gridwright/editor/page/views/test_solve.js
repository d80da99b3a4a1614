// Test-solving the puzzle on the page that a solver gets.

import { TEST_SOLVE_FRAME } from "../../../render/web/shared/test_solving.js";
import { isComposing } from "../../../render/web/shared/typing.js";
import { sentence, state } from "../state.js";
import { closeDialog, dialog, html, lookup, openDialog } from "./parts.js";

/** While the playable page shows a menu or a question, or takes a rebus, Esc cancels only that. */
const CANCELLED_FIRST = "details[open], #confirm[open], #rebus[aria-pressed=true]";

/**
 * Give the playable page the keyboard, and let Esc there close the dialog. That page uses Esc to leave the
 * grid for its buttons, which Shift+Esc still does.
 * @param {Event & { currentTarget: HTMLIFrameElement }} event
 */
function onLoad({ currentTarget: frame }) {
  const inner = frame.contentDocument;
  /** @param {KeyboardEvent} event */
  const closeOnEscape = (event) => {
    if (event.key !== "Escape" || event.shiftKey || isComposing(event)) return;
    if (inner?.querySelector(CANCELLED_FIRST)) return;
    event.preventDefault();
    event.stopPropagation();
    closeDialog();
  };
  inner?.addEventListener("keydown", closeOnEscape, { capture: true });
  frame.focus();
  inner?.getElementById("typing")?.focus();
}

export function openTestSolve() {
  const exported = lookup("export");
  const { doc, file } = state;
  openDialog(() => {
    const { error, address } = exported([], () => ({ document: doc, name: file.name, format: "html" }));
    const waiting = html`<p class=${error ? "bad" : "soft"}>${error ? sentence(error) : "Preparing…"}</p>`;
    return dialog(
      "Test-solve",
      address
        ? html`<iframe title="The puzzle, as a solver gets it" name=${TEST_SOLVE_FRAME}
            src="${address}?play" onLoad=${onLoad} />`
        : waiting,
      "whole",
    );
  });
}
