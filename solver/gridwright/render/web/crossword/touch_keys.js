// The keys on a touch screen.

const REPEAT_AFTER_MS = 450;
const REPEAT_EVERY_MS = 110;

/**
 * It acts when it is touched. A browser makes no clicks of touches that overlap, as two thumbs' do.
 * @param {string} label
 * @param {() => unknown} act
 * @param {boolean} repeats While it is held.
 */
export function touchKey(label, act, repeats = false) {
  const key = Object.assign(document.createElement("button"), { textContent: label, tabIndex: -1 });
  let timer = 0;
  /** @param {number} delay */
  const again = (delay) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      act();
      again(REPEAT_EVERY_MS);
    }, delay);
  };
  key.onpointerdown = (event) => {
    event.preventDefault();
    key.classList.add("touched");
    act();
    if (repeats) again(REPEAT_AFTER_MS);
  };
  key.onpointerup =
    key.onpointerleave =
    key.onpointercancel =
      () => {
        key.classList.remove("touched");
        clearTimeout(timer);
      };
  // Or its click would land on the dialog that the last letter opens.
  key.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  key.oncontextmenu = (event) => event.preventDefault();
  key.onclick = (event) => event.detail || act(); // A switch or a screen reader has no pointer.
  return key;
}
