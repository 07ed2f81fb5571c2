// Buttons that can be unavailable and still say why, which `disabled` ones cannot.

import { refuse } from "../core/notices.js";

/** @type {(button: HTMLElement, refusal: string | null) => void} */
export function offer(button, refusal) {
  button.setAttribute("aria-disabled", `${Boolean(refusal)}`);
  button.title = refusal ?? "";
}

/** For a button at the table, which by default waits until the cards have landed.
 * @type {(state: State, button: HTMLElement, act: () => void, waits?: () => boolean) => void} */
export function onPress(state, button, act, waits = () => true) {
  // A click leaves the focus alone, so that Enter still deals.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", () => {
    if (state.busy && waits()) return;
    if (button.getAttribute("aria-disabled") === "true") refuse(button.title);
    else act();
  });
}

/** @type {(button: HTMLElement, words: string) => void} */
export function setLabel(button, words) {
  const label = button.querySelector("span");
  if (label && label.textContent !== words) label.textContent = words;
}
