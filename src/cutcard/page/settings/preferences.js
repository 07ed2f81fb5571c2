// The controls for this screen's preferences, wherever they are.

import { prefer } from "../controls/requests.js";
import { showRefusal } from "../core/dialogs.js";
import { byId } from "../core/dom.js";
import { money } from "../core/format.js";
import { showChoices, showText, takeText } from "../core/forms.js";

/** @param {App} app */
export function setUpPreferences(app) {
  const controls = /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("[data-preference]"),
  ]);
  for (const control of controls) {
    control.addEventListener("change", () => {
      const value = control.type === "checkbox" ? control.checked : control.value;
      if (control.type === "text") takeText(control);
      showRefusal(app, prefer(app, { [control.dataset.preference ?? ""]: value }));
    });
  }
  return () => {
    byId("tags").textContent = app.state.you.tags;
    for (const control of controls) showPreference(app.state, control);
  };
}

/** @type {(state: State, control: HTMLInputElement) => void} */
function showPreference({ you, catalog }, control) {
  const name = /** @type {keyof Preferences} */ (control.dataset.preference);
  const [value, choices] = [you.preferences[name], catalog.choices[name]];
  // A plan may have a count that is none of the choices.
  const isOwn = choices && !choices.some(([choice]) => choice === value);
  if (choices) showChoices(control, isOwn ? [...choices, [`${value}`, "Your own tags"]] : choices);
  if (typeof value === "boolean") control.checked = value;
  else if (typeof value === "number") showText(control, money(value));
  else control.value = value;
}
