// The one gate that every press passes through, before any control hears of it.
//
// A second tap lands on whatever has moved under the finger, and a held key on whatever has the
// focus by then. So neither gets in, unless it is for a control marked `data-repeats`.

const SAME_GESTURE_MILLISECONDS = 320;
const SAME_BURST_MILLISECONDS = 220; // from a press that did not get in
const SAME_SPOT_PIXELS = 32;
const OF_ONE_TAP = ["mousedown", "pointerup", "touchend", "mouseup", "click", "dblclick"];
const TYPED_IN = "input:not([type=checkbox]), select";
const REPEATING_KEYS = "+=-_56789"; // raising, lowering, and the side bets
const FIRST = { capture: true, passive: false };

/** Gives a function to call when other controls appear where the last tap was. */
export function setUpGate() {
  setUpKeyGate();
  return setUpTapGate();
}

function setUpTapGate() {
  let last = { at: -Infinity, x: NaN, y: NaN, repeats: /** @type {Element | null} */ (null) };
  let isShut = false;

  /** @param {PointerEvent} event */
  function isSecondTap(event) {
    const isSoon = event.timeStamp - last.at < SAME_GESTURE_MILLISECONDS;
    const isNear = Math.hypot(event.clientX - last.x, event.clientY - last.y) < SAME_SPOT_PIXELS;
    return isSoon && isNear && !(last.repeats && last.repeats === repeatsAt(event));
  }

  /** @param {PointerEvent} event */
  function noteTap(event) {
    const [at, x, y] = [event.timeStamp, event.clientX, event.clientY];
    if (isShut) last.at = prolonged(last.at, at);
    else last = { at, x, y, repeats: repeatsAt(event) };
  }

  /** @param {PointerEvent} event */
  function decide(event) {
    isShut = isSecondTap(event);
    if (isShut) swallow(event);
  }

  /** @param {Event} event */
  function holdBack(event) {
    // A click with no detail is a key's or a screen reader's.
    if (isShut && !(event.type === "click" && !(/** @type {UIEvent} */ (event).detail)))
      swallow(event);
  }

  addEventListener("pointerdown", decide, FIRST);
  addEventListener("pointerup", noteTap, FIRST);
  for (const type of OF_ONE_TAP) addEventListener(type, holdBack, FIRST);
  return () => {
    last.at = performance.now();
  };
}

function setUpKeyGate() {
  let last = { at: -Infinity, key: "" };
  let isSpaceShut = false;

  /** @param {KeyboardEvent} event */
  function decide(event) {
    if (!pressesSomething(event)) return;
    const [at, key] = [event.timeStamp, event.key.toLowerCase()];
    const isAgain = event.repeat || (key === last.key && at - last.at < SAME_GESTURE_MILLISECONDS);
    if (!event.repeat) isSpaceShut = isAgain;
    if (isAgain) swallow(event);
    last = isAgain ? { ...last, at: prolonged(last.at, at) } : { at, key };
  }

  addEventListener("keydown", decide, FIRST);
  // Space presses a button as it is let go.
  addEventListener("keyup", (event) => event.key === " " && isSpaceShut && swallow(event), FIRST);
}

/** So that a third press is part of the gesture, as the second was.
 * @type {(start: number, now: number) => number} */
const prolonged = (start, now) =>
  Math.max(start, now + SAME_BURST_MILLISECONDS - SAME_GESTURE_MILLISECONDS);

/** As against typing, scrolling and moving the focus.
 * @param {KeyboardEvent} event */
function pressesSomething(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  const within = (/** @type {string} */ selector) => Boolean(targetOf(event).closest(selector));
  if (ctrlKey || metaKey || altKey) return false;
  if (key === "Enter") return !within("[data-repeats]");
  if (within(TYPED_IN)) return false;
  if (key === " ") return within("button, input, summary") && !within("[data-repeats]");
  return key?.length === 1 && !REPEATING_KEYS.includes(key);
}

/** Two taps in a text box or a paragraph select a word.
 * @param {Event} event */
function repeatsAt(event) {
  const target = targetOf(event);
  if (target.matches(".pages p")) return target;
  return target.closest("[data-repeats], input:not([type=checkbox])");
}

/** @param {Event} event */
const targetOf = ({ target }) => (target instanceof Element ? target : document.body);

/** @param {Event} event */
function swallow(event) {
  event.stopImmediatePropagation();
  if (event.cancelable) event.preventDefault();
}
