// The search for grids to choose from: themed grids, or layouts of a criss-cross.

import { LARGEST_SIDE } from "./document.js";
import { anySeed, ask, job } from "./server.js";
import { update, updateOwn } from "./state.js";

/** @import { Doc } from "./document.js" */
/** @import { Pair } from "./word_table.js" */

/**
 * @typedef {{ document: Doc, figures: string }} Proposal
 *
 * @typedef {object} Order All that the proposals depend on.
 * @property {"build" | "criss-cross"} kind
 * @property {Pair[]} rows
 * @property {[width: number, height: number]} size
 * @property {import("./document.js").Settings} settings
 * @property {boolean} [revealer] Whether the last row is the theme's revealer.
 * @property {boolean} [word_bank] Whether a criss-cross lists its answers even if they all have clues.
 *
 * @typedef {object} Search
 * @property {boolean} isRunning
 * @property {AbortController} controller
 * @property {string} [stage]
 * @property {Proposal[]} [proposals]
 * @property {string[]} [warnings]
 * @property {string} [error]
 * @property {boolean} [stopped] Whether it was stopped before it found anything.
 */

const SEARCHES_KEPT = 4;

/**
 * Returns the size that two fields ask for. An empty field sets no limit.
 * @param {string} width @param {string} height @returns {Order["size"]}
 */
export const sizeOf = (width, height) => [Number(width || LARGEST_SIDE), Number(height || LARGEST_SIDE)];

/** The latest searches, by their orders. Only the last can be running. @type {Map<string, Search>} */
const searches = new Map();

/**
 * Returns the search for exactly this order, so that proposals for another list are never shown.
 * @param {Order} order
 */
export const searchFor = (order) => searches.get(JSON.stringify(order));

/** Does nothing if that search is running already. @param {Order} order @param {number} [seconds] */
export async function propose(order, seconds) {
  if (searchFor(order)?.isRunning) return;
  abandonSearch();
  /** @type {Search} */
  const search = { isRunning: true, controller: new AbortController() };
  const key = JSON.stringify(order);
  searches.delete(key);
  searches.set(key, search);
  for (const old of [...searches.keys()].slice(0, -SEARCHES_KEPT)) searches.delete(old);
  update();
  const hear = (/** @type {object} */ event) => updateOwn(search, event);
  const question = { ...order, seconds, seed: anySeed() };
  const answer = await job(order.kind, question, { each: hear, signal: search.controller.signal });
  hear({ ...answer, isRunning: false });
}

/** Ends the search, which then answers with the best that it has found. */
export const stopSearch = () => ask("stop", {});

/**
 * Ends a running search that is no longer on the screen, where its Stop button was.
 * @param {Order} [shown] The order whose search is still on the screen.
 */
export function abandonSearch(shown) {
  for (const search of searches.values()) {
    if (search.isRunning && !(shown && search === searchFor(shown))) search.controller.abort();
  }
}
