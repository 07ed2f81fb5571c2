// The Learn dialog: the coach's settings, the drills and the report, a page each.

import { setUpDialog } from "../core/dialogs.js";
import { byId } from "../core/dom.js";
import { setUpDrills } from "./drills.js";
import { setUpReport } from "./report.js";

/** @param {App} app */
export function setUpLearn(app) {
  /** @type {Record<string, () => void>} */
  const pages = { coach: () => {}, drills: setUpDrills(app), report: setUpReport(app) };
  let current = "coach";

  /** @param {string} chosen */
  function turnTo(chosen) {
    current = chosen;
    for (const page in pages) {
      byId(`to-${page}`).setAttribute("aria-pressed", `${page === chosen}`);
      byId(`${page}-page`).hidden = page !== chosen;
    }
    pages[chosen]();
  }

  setUpDialog(app.state, "learn", () => turnTo(current));
  for (const page in pages) byId(`to-${page}`).addEventListener("click", () => turnTo(page));
}
