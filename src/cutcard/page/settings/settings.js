// Settings: the rules, and starting afresh. Each control acts at once.

import { setUpDialog } from "../core/dialogs.js";
import { byId, field, make, option } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { capitalized, money } from "../core/format.js";
import { request } from "../core/requests.js";

/** @param {App} app */
export function setUpSettings(app) {
  const { state } = app;
  const dialog = setUpDialog(state, "settings", () => askToStartAfresh(false));
  for (const id of ["game", "preset"]) {
    byId(id).addEventListener("change", () =>
      request(app, { type: "rules", rules: field(id).value }),
    );
  }
  byId("rule-controls").addEventListener("change", ({ target }) =>
    request(app, {
      type: "rule",
      token: /** @type {HTMLSelectElement} */ (target).value,
    }),
  );
  onEdit(field("limits"), (limits) => request(app, { type: "limits", limits }));
  onEdit(field("buy-in-size"), (amount) => request(app, { type: "buy_in_size", amount }));
  byId("afresh").addEventListener("click", async () => {
    if (!byId("afresh").dataset.sure) return askToStartAfresh(true);
    const { version } = state.latest;
    if (await request(app, { type: "start_afresh", version })) dialog.close();
  });
  return () => showSettings(state);
}

/** @param {State} state */
function showSettings({ catalog, you, latest }) {
  if (!byId("game").firstChild) makeRuleControls(catalog);
  const { game, preset, tokens, words } = latest.next_rules ?? latest.rules;
  field("game").value = game;
  showPresets(catalog, game);
  field("preset").value = preset ?? "";
  byId("rule-controls")
    .querySelectorAll("select")
    .forEach((select, i) => {
      if (select.value !== tokens[i]) select.value = tokens[i];
    });
  const sentences = preset ? [catalog.presets[preset], ...words] : words;
  byId("rules-note").textContent =
    `${latest.next_rules ? "From the next round: " : ""}${sentences.join(". ")}.`;
  showText(field("limits"), latest.scene.limits?.map((cents) => money(cents)).join("-") ?? "");
  showText(field("buy-in-size"), money(latest.buy_in));
  byId("host-settings").hidden = !you.is_host;
  byId("afresh-copy").hidden = !you.saved;
}

/** @param {Catalog} catalog */
export const presetChoices = ({ presets, games }) =>
  Object.entries(presets).map(([name, where]) => {
    const game = games.slice(1).find(([preset]) => preset === name);
    return [name, `${game?.[1] ?? capitalized(name.replace("-", " "))}: ${where}`];
  });

/** Blackjack has many, and each other game only its own.
 * @type {(catalog: Catalog, game: string) => void} */
function showPresets(catalog, game) {
  if (byId("preset").dataset.game === game) return;
  byId("preset").dataset.game = game;
  const [[blackjack], ...others] = catalog.games;
  const gameOf = (/** @type {string} */ preset) =>
    others.some(([other]) => other === preset) ? preset : blackjack;
  const own = presetChoices(catalog).filter(([preset]) => gameOf(preset) === game);
  byId("preset").replaceChildren(
    ...own.map(option),
    make("option", { value: "", disabled: "" }, "Custom"),
  );
}

/** @param {Catalog} catalog */
function makeRuleControls(catalog) {
  byId("game").replaceChildren(...catalog.games.map(option));
  byId("rule-controls").replaceChildren(
    ...catalog.rules.map(({ label, choices }) =>
      make("label", {}, label, make("select", {}, ...choices.map(option))),
    ),
  );
}

/** @param {boolean} sure */
function askToStartAfresh(sure) {
  byId("afresh").textContent = sure ? "Yes, start afresh" : "Start afresh…";
  byId("afresh").dataset.sure = sure ? "yes" : "";
}
