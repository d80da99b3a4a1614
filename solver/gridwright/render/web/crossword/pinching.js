// Two fingers zoom the grid, and not the page, whose clue and keys would leave the screen.

const CLEAR_PINCH = 1.2;

/** Return the point halfway between two fingers, and their distance. @param {TouchEvent} event */
function pinchOf({ touches: [one, other] }) {
  if (!other) return null;
  return {
    x: (one.clientX + other.clientX) / 2,
    y: (one.clientY + other.clientY) / 2,
    gap: Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY),
  };
}

/**
 * Zoom in or out on a pinch, and keep the part of the board that was between the fingers there.
 * @param {HTMLElement} viewport
 * @param {HTMLElement} board
 * @param {(isZoomed: boolean) => unknown} zoom Gives the board its new size.
 */
export function zoomOnPinch(viewport, board, zoom) {
  /** Where the pinch began, as fractions of the board. @type {ReturnType<typeof pinchOf>} */
  let start = null;
  /** @param {TouchEvent} event */
  const begin = (event) => {
    const pinch = pinchOf(event);
    const { left, top, width, height } = board.getBoundingClientRect();
    start = pinch && { x: (pinch.x - left) / width, y: (pinch.y - top) / height, gap: pinch.gap };
  };
  /** @param {TouchEvent} event */
  const follow = (event) => {
    const pinch = pinchOf(event);
    if (!start || !pinch) return;
    // Otherwise the browser would scroll with the fingers too, and carry that part away.
    if (event.cancelable) event.preventDefault();
    const ratio = pinch.gap / start.gap;
    if (Math.max(ratio, 1 / ratio) >= CLEAR_PINCH) {
      zoom(ratio > 1);
      // The next change of size is measured from here.
      start.gap = pinch.gap;
    }
    const { left, top, width, height } = board.getBoundingClientRect();
    viewport.scrollBy(left + start.x * width - pinch.x, top + start.y * height - pinch.y);
  };
  viewport.addEventListener("touchstart", begin, { passive: true });
  viewport.addEventListener("touchmove", follow, { passive: false });
}
