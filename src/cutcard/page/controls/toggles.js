// The two switches outside Settings: mute, and the count.

import { setIcon } from "../art/icons.js";
import { byId } from "../core/dom.js";
import { prefer } from "../core/requests.js";

const LONG_PRESS_MILLISECONDS = 400;

/** @param {App} app */
export function setUpToggles(app) {
  const { state } = app;
  byId("mute").addEventListener("click", () =>
    prefer(app, { sound: !state.you.preferences.sound }),
  );

  const count = byId("count");
  let timer = 0;
  let wasHeld = false;
  count.addEventListener("pointerdown", () => {
    wasHeld = false;
    timer = setTimeout(() => {
      wasHeld = true;
      count.classList.add("held");
    }, LONG_PRESS_MILLISECONDS);
  });
  for (const ending of ["pointerup", "pointercancel", "pointerleave"]) {
    count.addEventListener(ending, () => {
      clearTimeout(timer);
      count.classList.remove("held");
    });
  }
  count.addEventListener("contextmenu", (event) => event.preventDefault());
  count.addEventListener("click", ({ detail }) => {
    if (!(wasHeld && detail)) prefer(app, { show_count: !state.you.preferences.show_count });
  });

  // A click leaves the focus alone, so that Enter still deals.
  for (const button of document.querySelectorAll("header button, footer button")) {
    button.addEventListener("mousedown", (event) => event.preventDefault());
  }
  return () => showMute(state.you.preferences);
}

/** @param {Preferences} preferences */
function showMute({ sound }) {
  byId("mute").setAttribute("aria-pressed", `${!sound}`);
  setIcon(byId("mute"), sound ? "sound" : "muted");
}
