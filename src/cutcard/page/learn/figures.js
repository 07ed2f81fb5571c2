// What a plan wins. Each answer comes with more rounds behind it, until the figures settle.

import { byId, make, pause } from "../core/dom.js";
import { refuse } from "../core/notices.js";
import { edgePlot, fanPlot } from "./figures-plots.js";

const LATER_MILLISECONDS = 700;
const FIGURES_IN_BRIEF = 3;

/** Gives the function that starts a run, or goes on with one.
 * @type {(app: App, command: (message: object) => void) => () => Promise<void>} */
export function setUpFigures(app, command) {
  /** @type {PlanFigures | undefined} */
  let latest;
  let [isAsking, hasChanged] = [false, false];

  byId("pin").addEventListener("click", () => command({ type: "pin", is_pinned: true }));
  byId("unpin").addEventListener("click", () => command({ type: "pin", is_pinned: false }));
  byId("take-advice").addEventListener("click", () => {
    if (byId("plan-page").classList.contains("outdated")) refuse("Wait for the new advice.");
    else command({ type: "edit_plan", key: "ramp", typed: latest?.advice?.ramp });
  });

  return async function follow() {
    hasChanged = true;
    byId("figures").setAttribute("aria-busy", "true");
    byId("plan-page").classList.add("outdated");
    if (!latest || latest.figures) byId("figures-status").textContent = "Working it out…";
    if (isAsking) return;
    isAsking = true;
    let again = "now";
    while ((again || hasChanged) && byId("plan-page").offsetParent) {
      hasChanged = false;
      const { result, error } = await app.ask({ type: "figures" }, true);
      if (hasChanged) continue; // so this is of an older plan
      latest = result ?? { status: error };
      show(/** @type {PlanFigures} */ (latest));
      again = result?.again;
      if (again === "later") await pause(LATER_MILLISECONDS);
    }
    isAsking = false;
  };
}

/** @param {PlanFigures} found */
function show(found) {
  const { status, figures = [], advice, pinned } = found;
  const brief = figures.slice(0, FIGURES_IN_BRIEF);
  byId("figures-status").textContent = status;
  byId("figures").setAttribute("aria-busy", `${Boolean(found.again)}`);
  byId("figures-result").hidden = !figures.length;
  byId("plan-sizing").hidden = !figures.length && !found.again;
  byId("plan-page").classList.remove("outdated");
  byId("plan-page").classList.toggle("provisional", Boolean(found.is_provisional));
  byId("figures-brief").replaceChildren(
    ...brief.map(([label, figure], place) => {
      const mark = found.is_provisional && !place ? ", provisional" : "";
      return make("span", {}, label + mark, make("b", {}, figure));
    }),
  );
  if (!figures.length) return;
  byId("figures-table").replaceChildren(...figureRows(found, pinned));
  byId("figures-notes").textContent = found.notes.join(" ");
  byId("advice").replaceChildren(...adviceWords(advice));
  byId("pin").hidden = found.is_provisional;
  byId("take-advice").hidden = !advice || advice.is_taken;
  byId("figures-plots").replaceChildren(edgePlot(found, pinned), fanPlot(found, pinned));
}

/** @type {(found: PlanFigures, pinned?: PlanFigures) => HTMLElement[]} */
function figureRows(found, pinned) {
  const games = pinned ? [found, pinned] : [found];
  const titles = [found.title, ...(pinned ? [`Pinned: ${pinned.title}`] : [])];
  const headings = ["Game", ...titles].map((title) => make("th", { scope: "col" }, title));
  const rows = found.figures.map(([label], row) => {
    const cells = games.map((game) => make("td", {}, game.figures[row][1]));
    return make("tr", {}, make("th", { scope: "row" }, label), ...cells);
  });
  return [make("tr", {}, ...headings), ...rows];
}

/** @param {PlanFigures["advice"]} advice */
function adviceWords(advice) {
  if (!advice) return [];
  if (advice.is_taken) return ["Your bets are the advised ones."];
  return ["Advised: ", make("b", {}, advice.ramp), `. ${advice.outcome}`];
}
