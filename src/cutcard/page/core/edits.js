// Text that has been typed, and that the session has not yet accepted.
//
// It is settled before the action that follows it, and a refusal stops that action. Once the
// refusal is in sight, an action drops the text instead, unless it is marked `data-needs-edits`.
// One marked `data-leaves-edits` does neither.

import { clearRefusal } from "./notices.js";

const ACTIONS = "button, summary, a[href], input[type=checkbox], [data-side]";
const FIRST = { capture: true };

/** @type {WeakMap<EventTarget, (typed: string) => Promise<boolean>>} */
const senders = new WeakMap();
/** @type {Set<HTMLInputElement>} */
const edited = new Set();
/** @type {HTMLInputElement | null} whose refusal is the latest */
let refused = null;
/** @type {Promise<boolean> | null} */
let sending = null;

/** `send` says whether the text was accepted.
 * @type {(box: HTMLInputElement, send: (typed: string) => Promise<boolean>) => void} */
export function onEdit(box, send) {
  senders.set(box, send);
  box.addEventListener("input", () => {
    edited.add(box);
    box.removeAttribute("aria-invalid");
    if (refused === box) refused = null;
  });
  box.addEventListener("blur", () => box.hasAttribute("aria-invalid") || settle(box));
  box.addEventListener("keydown", ({ key }) => key === "Enter" && settle(box));
}

/** Show the session's value, unless it is being typed over.
 * @type {(box: HTMLInputElement, value: string) => void} */
export function showText(box, value) {
  box.defaultValue = value;
  if (!(edited.has(box) && box.offsetParent)) dropEdit(box);
}

/** The box goes back to the session's value, and hears a `reset` event.
 * @param {HTMLInputElement} box */
export function dropEdit(box) {
  edited.delete(box);
  box.removeAttribute("aria-invalid");
  box.value = box.defaultValue;
  box.dispatchEvent(new Event("reset"));
}

/** @param {HTMLInputElement} box */
export const isEdited = (box) => edited.has(box);

/** Says whether an action may go ahead. */
export async function settleEdits(areNeeded = false) {
  if (sending && !(await sending)) return false;
  for (const box of [...edited]) {
    if (!box.offsetParent || (box === refused && !areNeeded)) {
      dropEdit(box);
      clearRefusal();
    } else if (!(await settle(box))) return false;
    box.blur();
  }
  return true;
}

/** Holds each click and choice back until the edits before it are settled. Call it after the gate. */
export function setUpEdits() {
  // A blur would send the text before it is known what for.
  addEventListener("mousedown", (event) => heldBack(event) && event.preventDefault(), FIRST);
  addEventListener("click", holdClick, FIRST);
  addEventListener("change", holdChoice, FIRST);
}

/** @type {(box: HTMLInputElement) => Promise<boolean>} */
async function settle(box) {
  while (sending) await sending;
  if (!edited.has(box)) return true;
  const typed = box.value;
  sending = typed === box.defaultValue ? null : (senders.get(box)?.(typed) ?? null);
  const isAccepted = (await sending) ?? true;
  sending = null;
  if (box.value !== typed) return isAccepted; // more has been typed since
  refused = isAccepted ? null : box;
  if (isAccepted) dropEdit(box);
  else box.setAttribute("aria-invalid", "true");
  return isAccepted;
}

/** The control, if it has to wait.
 * @param {Event} event */
function heldBack({ target }) {
  const control = edited.size && target instanceof Element ? target.closest(ACTIONS) : null;
  return control?.matches("[data-leaves-edits]") ? null : /** @type {HTMLInputElement} */ (control);
}

/** @param {Event} event */
async function holdClick(event) {
  const control = heldBack(event);
  if (!control) return;
  const { checked } = control;
  event.stopImmediatePropagation();
  event.preventDefault();
  if (!(await settleEdits(control.matches("[data-needs-edits]")))) return;
  await new Promise((later) => setTimeout(later)); // a control ignores a click within its own
  // The edit itself may have ticked a box, as a paytable does.
  if (control.type !== "checkbox" || control.checked !== checked) control.click();
}

/** @param {Event} event */
async function holdChoice(event) {
  const select = event.target;
  if (!(edited.size && select instanceof HTMLSelectElement)) return;
  const chosen = select.value;
  event.stopImmediatePropagation();
  if (!(await settleEdits())) return;
  select.value = chosen;
  select.dispatchEvent(new Event("change", { bubbles: true }));
}
