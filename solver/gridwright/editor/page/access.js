// What a tab needs to be let in: the server's token, and the id of the tab's own folder.
//
// The token is kept in this origin's storage, which no page on another port can read. The folder's
// id is part of the tab's address, so a reload or a link never leads to another folder's puzzle.

import { readFrom, writeTo } from "./storage.js";

const TOKEN = "gridwright-token";
const asked = new URLSearchParams(location.search);

/** @type {string} */
let token = asked.get("token") ?? readFrom("sessionStorage", TOKEN) ?? "";
let folder = asked.get("folder") ?? "";
/** It lets the server tell this tab's searches from those of others. */
const tab = crypto.randomUUID();

export const folderId = () => folder;
export const credentials = () => ({
  "Gridwright-Token": token,
  "Gridwright-Folder": folder,
  "Gridwright-Tab": tab,
});

/** Returns an address of this tab's folder. @param {Record<string, string>} query */
export const addressWith = (query) => `/?${new URLSearchParams({ ...query, folder })}`;

/**
 * Keeps what the server gave this tab, and takes the token out of the address, which may get shared.
 * @param {{ token: string, folder: string }} session
 */
export function admit(session) {
  token = session.token;
  folder ||= session.folder;
  writeTo("sessionStorage", TOKEN, token);
  writeTo("localStorage", TOKEN, token);
  asked.delete("token");
  history.replaceState(null, "", addressWith(Object.fromEntries(asked)));
}

/** Takes the token that the newest tab was given, as after a restart. Returns whether there is one. */
export function takeSharedToken() {
  const shared = readFrom("localStorage", TOKEN);
  if (!shared) return false;
  token = shared;
  writeTo("sessionStorage", TOKEN, token);
  return true;
}
