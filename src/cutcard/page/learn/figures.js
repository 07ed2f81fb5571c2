// What a plan wins.

import { byId, make } from "../core/dom.js";
import { refuse } from "../core/notices.js";
import { showComparison } from "./comparison.js";
import { edgePlot, fanPlot } from "./figures-plots.js";
import { followAnswers } from "./following.js";

const FIGURES_IN_BRIEF = 3;

/** Gives the function that starts a run, or goes on with one.
 * @type {(app: App, command: (message: object) => void) => () => Promise<void>} */
export function setUpFigures(app, command) {
  /** @type {PlanFigures | undefined} */
  let latest;

  byId("pin").addEventListener("click", () => command({ type: "pin" }));
  byId("take-advice").addEventListener("click", () => {
    if (byId("plan-page").classList.contains("outdated")) refuse("Wait for the new advice.");
    else command({ type: "edit_plan", key: "ramp", typed: latest?.advice?.ramp });
  });

  const follow = followAnswers(
    app,
    byId("plan-page"),
    () => ({ type: "figures" }),
    (result, error) => {
      latest = result ?? { status: error };
      show(/** @type {PlanFigures} */ (latest));
      showComparison(latest?.comparison, (number) => command({ type: "unpin", number }));
    },
  );
  return () => {
    byId("figures").setAttribute("aria-busy", "true");
    if (!latest || latest.figures) byId("figures-status").textContent = "Working it out…";
    return follow();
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
  byId("plan-page").classList.toggle("provisional", Boolean(found.is_provisional));
  byId("figures-brief").replaceChildren(
    ...brief.map(([label, figure], place) => {
      const mark = found.is_provisional && !place ? ", provisional" : "";
      return make("span", {}, label + mark, make("b", {}, figure));
    }),
  );
  if (!figures.length) return;
  byId("figures-table").replaceChildren(...figureRows(found));
  byId("figures-notes").textContent = found.notes.join(" ");
  byId("advice").replaceChildren(...adviceWords(advice));
  const isPinned = found.comparison?.rows.some(([pin, isOwn]) => isOwn && pin !== null);
  byId("pin").hidden = found.is_provisional || Boolean(isPinned);
  byId("take-advice").hidden = !advice || advice.is_taken;
  byId("figures-plots").replaceChildren(edgePlot(found, pinned), fanPlot(found, pinned));
}

/** @param {PlanFigures} found */
const figureRows = ({ title, figures }) =>
  [["Game", title], ...figures].map(([label, figure]) =>
    make("tr", {}, make("th", { scope: "row" }, label), make("td", {}, figure)),
  );

/** @param {PlanFigures["advice"]} advice */
function adviceWords(advice) {
  if (!advice) return [];
  if (advice.is_taken) return ["Your bets are the advised ones."];
  return ["Advised: ", make("b", {}, advice.ramp), `. ${advice.outcome}`];
}
