// Settings. Each control acts at once, and then shows what the session made of it.

import { setIcon } from "../art/icons.js";
import { askFromDialog, setUpDialog } from "../core/dialogs.js";
import { byId, field, make, option } from "../core/dom.js";
import { capitalized } from "../core/format.js";
import { mySpots } from "../core/state.js";

const ruleControls = () => [...byId("rule-controls").querySelectorAll("select")];
/** @param {State} state */
const myNames = (state) => mySpots(state).map((spot) => spot.name);

/** @param {App} app */
export function setUpSettings(app) {
  const { state } = app;
  const dialog = setUpDialog(state, "settings", () => {
    makeRuleControls(state.catalog);
    askToStartAfresh(state.you, false);
    showSettings(app);
  });
  byId("preset").addEventListener("change", () =>
    change(app, { type: "rules", rules: field("preset").value }),
  );
  byId("rule-controls").addEventListener("change", () => {
    change(app, {
      type: "rules",
      rules: ruleControls()
        .map((select) => select.value)
        .join(" "),
    });
  });
  byId("add-seat").addEventListener("submit", async (event) => {
    event.preventDefault();
    const name = field("new-name").value.trim() || myNames(state)[0];
    if (await change(app, { type: "seats", names: [...myNames(state), name] }))
      field("new-name").value = "";
  });
  byId("afresh").addEventListener("click", async ({ detail }) => {
    if (detail > 1) return; // the second half of a double click confirms nothing
    if (!byId("afresh").dataset.sure) askToStartAfresh(state.you, true);
    else if (await change(app, { type: "start_afresh", version: state.table.version }))
      dialog.close();
  });
  return () => showSettings(app);
}

/** @param {App} app */
function showSettings(app) {
  const { state } = app;
  const { rules, next_rules } = state.table;
  const { preset, tokens, words } = next_rules ?? rules;
  field("preset").value = preset ?? "";
  ruleControls().forEach((select, i) => {
    select.value = tokens[i];
  });
  byId("rules-note").textContent =
    `${next_rules ? "From the next round: " : ""}${words.join(". ")}.`;
  // Only when they have changed, so that news from the table does not undo half-typed text.
  if (byId("seat-list").dataset.names !== `${myNames(state)}`) {
    byId("seat-list").dataset.names = `${myNames(state)}`;
    byId("seat-list").replaceChildren(
      ...myNames(state).map((_, index, names) => seatRow(app, index, names)),
    );
  }
}

/** @type {(app: App, message: object) => Promise<boolean>} */
async function change(app, message) {
  const { error } = await askFromDialog(app, message);
  if (error) showSettings(app);
  return !error;
}

/** @param {Catalog} catalog */
function makeRuleControls({ presets, rules }) {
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

/** @type {(app: App, index: number, names: string[]) => HTMLElement} */
function seatRow(app, index, names) {
  const name = names[index];
  const remove = make("button", {
    type: "button",
    "aria-label": `Remove seat ${index + 1}, ${name}`,
  });
  setIcon(remove, "close");
  remove.hidden = names.length === 1;
  remove.addEventListener("click", () =>
    change(app, { type: "seats", names: names.filter((_, i) => i !== index) }),
  );
  const box = make("input", { "aria-label": `Name at seat ${index + 1}`, value: name });
  box.addEventListener("change", () =>
    change(app, { type: "rename", player: name, name: box.value }),
  );
  return make("li", { class: "row" }, box, remove);
}

/** @type {(you: You, sure: boolean) => void} */
function askToStartAfresh(you, sure) {
  const copy = you.saved ? " A copy of the old save is kept beside it." : "";
  byId("afresh-note").textContent = `Every bankroll and the history start again.${copy}`;
  byId("afresh").textContent = sure ? "Yes, start afresh" : "Start afresh…";
  byId("afresh").dataset.sure = sure ? "yes" : "";
}
