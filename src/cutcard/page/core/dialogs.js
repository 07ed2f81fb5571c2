// What every dialog has: a way to open and close, and the notices.

import { setIcon } from "../art/icons.js";
import { byId, make } from "./dom.js";
import { clearRefusal, keepNoticesInSight, noteWhatIsRead } from "./notices.js";

/** @type {(state: State, id: string, onOpen: () => void) => HTMLDialogElement} */
export function setUpDialog(state, id, onOpen) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  const close = make("button", { type: "button", class: "close", "aria-label": "Close" });
  setIcon(close, "close");
  dialog.querySelector("h2")?.after(close);
  close.addEventListener("click", () => {
    clearRefusal();
    noteWhatIsRead()();
    dialog.close();
  });
  // Escape and a tap outside press the button, so that they too wait for what was typed.
  for (const type of ["cancel", "mousedown"]) {
    dialog.addEventListener(type, (event) => {
      if (event.target !== dialog) return;
      event.preventDefault();
      close.click();
    });
  }
  dialog.addEventListener("close", keepNoticesInSight);

  // A click leaves the focus alone, so that Enter deals once the dialog has closed.
  byId(`open-${id}`).addEventListener("mousedown", (event) => event.preventDefault());
  byId(`open-${id}`).addEventListener("click", () => {
    if (!state.table) return;
    clearRefusal();
    dialog.showModal();
    keepNoticesInSight();
    onOpen();
    // So that Page Down scrolls it.
    /** @type {HTMLElement | null} */ (dialog.querySelector(".pages:not([hidden])"))?.focus();
  });
  return dialog;
}
