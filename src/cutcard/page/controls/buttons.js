// Buttons that can be unavailable and still say why, which `disabled` ones cannot.

import { isSecondTap } from "./requests.js";
import { refuse } from "./status.js";

/** @type {(button: HTMLElement, refusal: string | null) => void} */
export function offer(button, refusal) {
  button.setAttribute("aria-disabled", `${Boolean(refusal)}`);
  button.title = refusal ?? "";
}

/** @type {(state: State, button: HTMLElement, act: (source: string) => void) => void} */
export function onPress(state, button, act) {
  // A click leaves the focus alone, so that Enter still deals.
  button.addEventListener("mousedown", (event) => event.preventDefault());
  button.addEventListener("click", (event) => {
    const source = event.detail ? "pointer" : button.id;
    if (state.busy || isSecondTap(state, source)) return;
    if (button.getAttribute("aria-disabled") === "true") refuse(button.title);
    else act(source);
  });
}
