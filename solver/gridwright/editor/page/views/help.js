// The keys.

import { ANYWHERE, IN_THE_GRID, isMac } from "../keys.js";
import { dialog, html, openDialog } from "./parts.js";

/** Those that the panels handle themselves. */
const IN_PANELS = {
  "Among candidates": [
    { keys: ["↓", "↑"], does: "Point at one, and see its fill" },
    { keys: ["Enter"], does: "Type it, and mend the fill" },
    { keys: ["Shift+Enter"], does: "Take its fill too" },
    { keys: ["Delete"], does: "Reject it for this entry" },
    { keys: ["→"], does: "Its button to ban or rescore" },
  ],
  "In a clue": [
    { keys: ["Enter", "Shift+Enter"], does: "Next or previous entry" },
    { keys: ["Ctrl+Enter"], does: "Next that needs a clue" },
    { keys: ["↓"], does: "To the drafts" },
    { keys: ["Ctrl+I"], does: "Italics" },
  ],
  "With the mouse": [
    { keys: ["Drag"], does: "Select; with Ctrl, add to it" },
    { keys: ["Right click"], does: "Block" },
  ],
};

export function openHelp() {
  /** @type {Record<string, { keys: string[], does: string, shown?: string }[]>} */
  const groups = { ...IN_THE_GRID, Anywhere: ANYWHERE, ...IN_PANELS };
  const named = (/** @type {string} */ key) => (isMac ? key.replace("Ctrl", "⌘").replace("Alt", "⌥") : key);
  openDialog(() =>
    dialog(
      "Keys",
      html`<div id="keys">${Object.entries(groups).map(
        ([heading, bindings]) => html`<section>
    <h3>${heading}</h3>
    <dl>${bindings.map(
      ({ keys, does, shown }) => html`
      <dt>${(shown ? [shown] : keys).map((key) => html`<kbd>${named(key)}</kbd>`)}</dt>
        <dd>${does}</dd>`,
    )}
    </dl>
  </section>`,
      )}</div>`,
      "wide",
    ),
  );
}
