// The browser's storage, holding JSON. It may be full or refused altogether, and nothing here throws.

/** @typedef {"localStorage" | "sessionStorage"} Area */

/** @param {Area} area @param {string} key @returns {any} */
export function readFrom(area, key) {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null");
  } catch {
    return null;
  }
}

/** Returns whether the value was stored. @param {Area} area @param {string} key @param {unknown} value */
export function writeTo(area, key, value) {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {Area} area @param {string} key */
export function removeFrom(area, key) {
  try {
    window[area].removeItem(key);
  } catch {
    // Storage that is refused holds nothing.
  }
}

/** @param {Area} area @param {string} prefix */
export function keysIn(area, prefix) {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}
