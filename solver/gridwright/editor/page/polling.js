// Watching the server: whether it is there, and whether the file, the folder or a list has changed.

import { folderId } from "./access.js";
import { isEqual } from "./history.js";
import { isUnsaved, noticeChange, reportUnreached, save } from "./saving.js";
import { ask, oneAtATime } from "./server.js";
import { state, update, watch } from "./state.js";
import { readFrom, writeTo } from "./storage.js";

const POLL_MS = 1000;

/** The lists that the last poll asked about, and their stamp. */
let stamped = { lists: /** @type {string[][]} */ ([]), stamp: "" };

/** Returns the open puzzle's language and lists, as the fields of a query. */
function listsInUse() {
  const { lists = [], language = state.desk.settings?.language ?? "en" } = state.doc.settings;
  return [["language", language], ...lists.map((name) => ["list", name])];
}

/**
 * Learns what the server was started with, and returns the error if it cannot. The browser remembers
 * the answer, so that a tab that is reloaded without its server still finds its work.
 */
export async function loadDesk() {
  const [key, answer] = [`gridwright-desk ${folderId()}`, await ask("desk")];
  const desk = answer.error ? readFrom("localStorage", key) : answer;
  if (answer.error) reportUnreached(answer);
  else writeTo("localStorage", key, { ...answer, puzzles: [] });
  if (desk) update({ desk });
  return desk ? undefined : answer.error;
}

/** Raises the epoch when a list has changed on disk. @param {string[][]} lists @param {string} stamp */
function noteListsStamp(lists, stamp) {
  if (isEqual(lists, stamped.lists) && stamp !== stamped.stamp) update({ epoch: state.epoch + 1 });
  stamped = { lists, stamp };
}

/** Asks the server now. It is also asked each second. */
export const poll = oneAtATime(async () => {
  const { file } = state;
  const lists = listsInUse();
  const answer = await ask(`status?${new URLSearchParams([["name", file.name], ...lists])}`);
  if (answer.error) return reportUnreached(answer);
  if (state.trouble?.kind === "unreached") {
    update({ trouble: null, epoch: state.epoch + 1 });
    await loadDesk(); // It may have been started with other options.
  }
  if (answer.engine !== state.engine) update({ engine: answer.engine });
  const desk = { ...state.desk, lists: answer.lists, puzzles: answer.puzzles };
  if (!isEqual(desk, state.desk)) update({ desk });
  noteListsStamp(lists, answer.lists_stamp);
  const isInConflict = state.trouble?.kind === "changed";
  const known = isInConflict ? state.trouble?.revision : file.revision;
  const isChanged = file.name && file === state.file && answer.revision !== null && answer.revision !== known;
  // A save finds out for itself that the file has changed.
  if (isChanged && (isInConflict || !isUnsaved())) await noticeChange();
  save();
});

export async function startPolling() {
  // A change to a list counts from when it is first used.
  watch(() => [JSON.stringify(listsInUse())], poll);
  for (;;) {
    await poll();
    await new Promise((wake) => setTimeout(wake, state.engine === "ready" ? POLL_MS : POLL_MS / 4));
  }
}
