// The Learn dialog: the coach's settings, the drills and the report, a page each.

import { setUpDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { setUpDrills, showDrills } from "./drills.js";
import { showReport } from "./report.js";
import { showPreferences } from "./settings.js";

/** @type {Record<string, () => void>} */
const PAGES = { coach: showPreferences, drills: showDrills, report: showReport };
let current = "coach";

export function setUpLearn() {
  setUpDialog("learn", () => turnTo(current));
  setUpDrills();
  for (const page in PAGES) byId(`to-${page}`).addEventListener("click", () => turnTo(page));
}

/** @param {string} chosen */
function turnTo(chosen) {
  current = chosen;
  for (const page in PAGES) {
    byId(`to-${page}`).setAttribute("aria-pressed", `${page === chosen}`);
    byId(`${page}-page`).hidden = page !== chosen;
  }
  PAGES[chosen]();
}
