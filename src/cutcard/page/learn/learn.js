// The Learn dialog: the coach's settings, the plan, a trip, the drills and the report, a page each.

import { setUpDialog } from "../core/dialogs.js";
import { byId, field } from "../core/dom.js";
import { showChoices } from "../core/forms.js";
import { myName } from "../core/state.js";
import { setUpDrills } from "./drills.js";
import { setUpPlan } from "./plan.js";
import { setUpReport } from "./report.js";
import { setUpTrip } from "./trip.js";

/** @param {App} app */
export function setUpLearn(app) {
  const { state } = app;
  const whose = field("whose");
  const player = () => whose.value;
  const plan = setUpPlan(app);
  /** @type {Record<string, () => void>} */
  const pages = {
    coach: () => {},
    plan: plan.open,
    trip: setUpTrip(app),
    drills: setUpDrills(app, player),
    report: setUpReport(app, player),
  };
  let current = "coach";

  /** @param {string} chosen */
  function turnTo(chosen) {
    current = chosen;
    for (const page in pages) {
      byId(`to-${page}`).setAttribute("aria-pressed", `${page === chosen}`);
      byId(`${page}-page`).hidden = page !== chosen;
    }
    show();
    pages[chosen]();
  }

  function show() {
    const { players } = state.you;
    byId("open-learn").hidden = !players.length;
    byId("to-trip").hidden = !state.you.is_host;
    byId("whose-row").hidden = players.length < 2 || !["drills", "report"].includes(current);
    plan.show();
    showChoices(
      whose,
      players.map((name) => [name, name]),
    );
  }

  setUpDialog(state, "learn", () => {
    whose.value = myName(state) ?? "";
    turnTo(current);
  });
  whose.addEventListener("change", () => turnTo(current));
  for (const page in pages) byId(`to-${page}`).addEventListener("click", () => turnTo(page));
  return show;
}
