// Two fingers zoom the grid, and not the page, whose clue and keys would leave the screen.

const CLEAR_PINCH = 1.2;

/**
 * @param {HTMLElement} viewport
 * @param {(isZoomed: boolean) => unknown} zoom
 */
export function zoomOnPinch(viewport, zoom) {
  let firstGap = 0;
  /** @param {TouchEvent} event */
  const gapOf = ({ touches: [one, other] }) =>
    other ? Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY) : 0;
  viewport.addEventListener("touchstart", (event) => (firstGap = gapOf(event)), { passive: true });
  /** @param {TouchEvent} event */
  const follow = (event) => {
    const ratio = gapOf(event) / firstGap;
    if (!firstGap || !ratio || Math.max(ratio, 1 / ratio) < CLEAR_PINCH) return;
    firstGap = 0;
    zoom(ratio > 1);
  };
  viewport.addEventListener("touchmove", follow, { passive: true });
}
