// The keyboard of a grid, for the editor and the playable pages.

/** @type {Record<string, [dx: number, dy: number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * For the `input` and `compositionend` of a hidden field, through which dead keys and input methods work.
 * @param {(text: string) => unknown} type
 */
export const withTyped = (type) => (/** @type {Event & { isComposing?: boolean }} */ event) => {
  const field = event.currentTarget;
  if (event.isComposing || !(field instanceof HTMLInputElement)) return;
  const text = field.value.normalize();
  field.value = "";
  type(text);
};

/**
 * Return the upper-case Latin letter that a key stands for as a command, or "" if it is no letter.
 * A layout with Latin letters, such as AZERTY or Dvorak, names its keys itself. In a layout of another
 * script, such as Russian or Greek, a key means the letter that QWERTY has in its place.
 * @param {KeyboardEvent} event
 */
export function commandLetter({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  if (/[\p{ASCII}\p{Script=Latin}]/u.test(key)) return "";
  return /^Key([A-Z])$/.exec(code)?.[1] ?? "";
}

/**
 * Return the upper-case Latin letter that a Ctrl or Cmd shortcut means, or "" for any other key press.
 * @param {KeyboardEvent} event
 */
export function shortcutLetter(event) {
  // Windows reports AltGr, which types characters, as Ctrl with Alt.
  return (event.ctrlKey || event.metaKey) && !event.altKey ? commandLetter(event) : "";
}

/**
 * Tell whether a key press belongs to an input method, and so is no command.
 * Safari ends a composition before it reports the Enter that ended it, which only its key code then shows.
 * @param {KeyboardEvent} event
 */
export const isComposing = (event) => event.isComposing || event.keyCode === 229;
