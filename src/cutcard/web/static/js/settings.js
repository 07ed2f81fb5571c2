// Settings. Each control acts at once, and then shows what the server made of it.

import { askFromDialog, setUpDialog, showRefusal } from "./dialogs.js";
import { byId, field, make } from "./dom.js";
import { capitalized, money } from "./format.js";
import { setIcon } from "./icons.js";
import { prefer } from "./requests.js";
import { isMine, state } from "./state.js";

const preferenceControls = /** @type {HTMLInputElement[]} */ ([
  ...document.querySelectorAll("[data-preference]"),
]);
const ruleControls = () => [...byId("rule-controls").querySelectorAll("select")];
const myNames = () => state.table.scene.spots.filter(isMine).map((spot) => spot.name);
/** @type {(choice: string[]) => HTMLElement} */
const option = ([value, words]) => make("option", { value }, words);

export function setUpSettings() {
  const dialog = setUpDialog("settings", () => {
    makeRuleControls();
    askToStartAfresh(false);
    showSettings();
  });
  for (const control of preferenceControls) {
    control.addEventListener("change", () => {
      const value = control.type === "checkbox" ? control.checked : control.value;
      showRefusal(prefer({ [control.dataset.preference ?? ""]: value }));
    });
  }
  byId("preset").addEventListener("change", () =>
    change({ type: "rules", rules: field("preset").value }),
  );
  byId("rule-controls").addEventListener("change", () => {
    change({
      type: "rules",
      rules: ruleControls()
        .map((select) => select.value)
        .join(" "),
    });
  });
  byId("add-seat").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field("new-name").value.trim() || myNames()[0];
    if (await change({ type: "seats", names: [...myNames(), name] })) field("new-name").value = "";
  });
  byId("afresh").addEventListener("click", async ({ detail }) => {
    if (detail > 1) return; // the second half of a double click confirms nothing
    if (!byId("afresh").dataset.sure) askToStartAfresh(true);
    else if (await change({ type: "start_afresh", version: state.table.version })) dialog.close();
  });
}

export function makePreferenceChoices() {
  for (const control of preferenceControls) {
    const choices = state.catalog.choices[control.dataset.preference ?? ""];
    if (choices) control.replaceChildren(...choices.map(option));
  }
}

export function showPreferences() {
  byId("tags").textContent = state.you.tags;
  for (const control of preferenceControls) {
    const value =
      state.you.preferences[/** @type {keyof Preferences} */ (control.dataset.preference)];
    if (control.type === "text" && control === document.activeElement) continue;
    if (typeof value === "boolean") control.checked = value;
    else control.value = typeof value === "number" ? money(value) : value;
  }
}

export function showSettings() {
  showPreferences();
  const { rules, next_rules } = state.table;
  const { preset, tokens, words } = next_rules ?? rules;
  field("preset").value = preset ?? "";
  ruleControls().forEach((select, i) => {
    select.value = tokens[i];
  });
  byId("rules-note").textContent =
    `${next_rules ? "From the next round: " : ""}${words.join(". ")}.`;
  // Only when they have changed, so that news from the table does not undo half-typed text.
  if (byId("seat-list").dataset.names !== `${myNames()}`) {
    byId("seat-list").dataset.names = `${myNames()}`;
    byId("seat-list").replaceChildren(...myNames().map(seatRow));
  }
}

/** @param {object} message */
async function change(message) {
  const { error } = await askFromDialog(message);
  if (error) showSettings();
  return !error;
}

function makeRuleControls() {
  const { presets, rules } = state.catalog;
  byId("preset").replaceChildren(
    ...presets.map((name) => option([name, capitalized(name.replace("-", " "))])),
    make("option", { value: "", disabled: "" }, "Custom"),
  );
  byId("rule-controls").replaceChildren(
    ...rules.map(({ label, choices }) =>
      make("label", {}, label, make("select", {}, ...choices.map(option))),
    ),
  );
}

/** @type {(name: string, index: number, names: string[]) => HTMLElement} */
function seatRow(name, index, names) {
  const remove = make("button", {
    type: "button",
    "aria-label": `Remove seat ${index + 1}, ${name}`,
  });
  setIcon(remove, "close");
  remove.hidden = names.length === 1;
  remove.addEventListener("click", () =>
    change({ type: "seats", names: names.filter((_, i) => i !== index) }),
  );
  const box = make("input", { "aria-label": `Name at seat ${index + 1}`, value: name });
  box.addEventListener("change", () => change({ type: "rename", player: name, name: box.value }));
  return make("li", { class: "row" }, box, remove);
}

/** @param {boolean} sure */
function askToStartAfresh(sure) {
  const copy = state.you.saved ? " A copy of the old save is kept beside it." : "";
  byId("afresh-note").textContent = `Every bankroll and the history start again.${copy}`;
  byId("afresh").textContent = sure ? "Yes, start afresh" : "Start afresh…";
  byId("afresh").dataset.sure = sure ? "yes" : "";
}
