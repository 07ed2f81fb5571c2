// The Trip page: how a visit to a casino ends. It asks again at each key, and keeps nothing.

import { byId, make } from "../core/dom.js";
import { showChoices } from "../core/forms.js";
import { presetChoices } from "../settings/settings.js";
import { followAnswers } from "./following.js";
import { tripPlot } from "./trip-plot.js";

// Each drop-down, and the box that takes its place once that has text.
const CHOSEN_OR_TYPED = { rules: "trip-game", system: "trip-system" };

/** Gives the function that opens it.
 * @type {(app: App) => () => void} */
export function setUpTrip(app) {
  const page = byId("trip-page");
  const boxes = /** @type {HTMLInputElement[]} */ ([...page.querySelectorAll("[data-trip]")]);
  const follow = followAnswers(app, page, question, show);

  function question() {
    const typed = Object.fromEntries(boxes.map((box) => [box.dataset.trip, box.value.trim()]));
    for (const [key, id] of Object.entries(CHOSEN_OR_TYPED)) {
      const menu = /** @type {HTMLSelectElement} */ (byId(id));
      if (typed[key]) menu.value = "typed";
      else if (menu.value === "typed") menu.selectedIndex = 0;
      typed[key] ||= menu.value;
    }
    return { type: "trip", ...typed };
  }

  page.addEventListener("input", ({ target }) => {
    for (const [key, id] of Object.entries(CHOSEN_OR_TYPED))
      if (target === byId(id))
        for (const box of boxes) if (box.dataset.trip === key) box.value = "";
    follow();
  });
  return () => {
    const own = ["", "This table's rules"];
    showChoices(byId("trip-game"), [
      own,
      ...presetChoices(app.state.catalog),
      ["typed", "As described"],
    ]);
    byId("trip-game").lastElementChild?.toggleAttribute("hidden", true);
    byId("trip-summary").textContent ||= "Playing some visits…";
    follow();
  };
}

/** @type {(found: TripFigures | undefined, error: string | null) => void} */
function show(found, error) {
  const summary = byId("trip-summary");
  const words = found?.summary ?? error;
  // A screen reader hears it once it has settled.
  summary.setAttribute("aria-busy", `${Boolean(found?.again)}`);
  summary.classList.toggle("refused", !found);
  if (summary.textContent !== words) summary.textContent = words;
  byId("trip-page").classList.toggle("outdated", !found);
  byId("trip-status").textContent = found?.status ?? "";
  if (!found) return;
  byId("trip-verdict").textContent = found.verdict;
  byId("trip-picture").replaceChildren(tripPlot(found));
  byId("trip-table").replaceChildren(...found.figures.map(figureRow));
}

/** @param {string[]} row */
function figureRow([label, ...cells]) {
  if (!label)
    return make("tr", {}, make("td"), ...cells.map((c) => make("th", { scope: "col" }, c)));
  const heading = make("th", { scope: "row" }, label);
  return make("tr", {}, heading, ...cells.map((cell) => make("td", {}, cell)));
}
