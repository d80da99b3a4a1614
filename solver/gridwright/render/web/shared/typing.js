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
