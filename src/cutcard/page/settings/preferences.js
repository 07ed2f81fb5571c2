// The controls for this screen's preferences, wherever they are.

import { byId } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { money } from "../core/format.js";
import { showChoices } from "../core/forms.js";
import { prefer } from "../core/requests.js";

/** @param {App} app */
export function setUpPreferences(app) {
  const controls = /** @type {HTMLInputElement[]} */ ([
    ...document.querySelectorAll("[data-preference]"),
  ]);
  for (const control of controls) {
    /** @param {string | boolean} value */
    const send = (value) => prefer(app, { [control.dataset.preference ?? ""]: value });
    const chosen = () => (control.type === "checkbox" ? control.checked : control.value);
    if (control.type === "text") onEdit(control, send);
    else control.addEventListener("change", () => send(chosen()));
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
