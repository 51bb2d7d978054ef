// Tells a new gesture from the rest of the last one, so that one gesture never makes two actions.

const DOUBLE_MS = 450;
const DOUBLE_PIXELS = 14;

/** @type {PointerEvent | null} */
let press = null;
let isSecond = false;

addEventListener("pointerdown", (event) => {
  isSecond = press !== null && event.timeStamp - press.timeStamp < DOUBLE_MS &&
    Math.hypot(event.x - press.x, event.y - press.y) < DOUBLE_PIXELS;
  press = event;
}, { capture: true });

// A key that is held down would press a button again and again.
addEventListener("keydown", (event) => {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}, { capture: true });

/** Whether the latest press is the second of a double click or a double tap. */
export const isSecondPress = () => isSecond;

/**
 * Makes a handler for the clicks that are meant for a button. It leaves out the second click of two, and the click
 * that ends a tap which began before the button was there.
 * @param {() => unknown} handler
 * @returns {(click: MouseEvent) => void}
 */
export const deliberate = (handler) => ({ detail, currentTarget }) => {
  const isByKey = detail === 0;
  const beganHere = currentTarget instanceof Node && currentTarget.contains(/** @type {Node} */ (press?.target));
  // Not every browser counts taps as it counts clicks.
  const isFirst = detail === 1 && !(isSecond && press?.pointerType === "touch");
  if (isByKey || (beganHere && isFirst)) handler();
};
