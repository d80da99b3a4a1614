// Which of an arrowword's clues are too long for their cells. The server measures them as printing does.

import { isArrowword } from "./document.js";
import { job, oneAtATime } from "./server.js";
import { state, update, watch } from "./state.js";

/** The spans of their entries. They may be a keystroke behind. @type {string[]} */
let spans = [];

export const longClues = () => spans;

/** @param {import("./document.js").Entry} entry */
export const hasLongClue = (entry) => spans.includes(entry.span);

const measure = oneAtATime(async () => {
  const answer = isArrowword(state.doc) ? await job("long-clues", state.doc) : {};
  if (!answer.spans && !spans.length) return;
  spans = answer.spans ?? [];
  update();
});

export const startMeasuringClues = () =>
  watch(() => [state.doc.clues, state.doc.questions, state.doc.settings, state.epoch], measure);
