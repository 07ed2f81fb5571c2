// What a plan wins. Each answer comes with more rounds behind it, until the figures settle.

import { byId, make, pause } from "../core/dom.js";
import { edgePlot, fanPlot } from "./outlook-plots.js";

const LATER_MILLISECONDS = 700;
const FIGURES_IN_BRIEF = 3;

/** Gives the function that starts a run, or goes on with one.
 * @type {(app: App, takeBets: (ramp: string) => void) => () => Promise<void>} */
export function setUpOutlook(app, takeBets) {
  /** @type {Outlook | undefined} */
  let latest;
  /** @type {Outlook | undefined} */
  let pinned;
  let [isAsking, hasChanged] = [false, false];

  /** @param {Outlook | undefined} outlook */
  function pin(outlook) {
    pinned = outlook;
    if (latest) show(latest, pinned);
    byId("pin").focus();
  }
  const isOutdated = () => byId("plan-page").classList.contains("outdated");
  byId("pin").addEventListener("click", () => isOutdated() || pin(latest));
  byId("unpin").addEventListener("click", () => pin(undefined));
  byId("take-advice").addEventListener("click", () => {
    if (latest?.advice && !isOutdated()) takeBets(latest.advice.ramp);
  });

  return async function follow() {
    hasChanged = true;
    byId("outlook").setAttribute("aria-busy", "true");
    byId("plan-page").classList.add("outdated");
    if (!latest || latest.figures) byId("outlook-status").textContent = "Working it out…";
    if (isAsking) return;
    isAsking = true;
    let again = "now";
    while ((again || hasChanged) && byId("plan-page").offsetParent) {
      hasChanged = false;
      const { result, error } = await app.ask({ type: "outlook" }, true);
      if (hasChanged) continue; // so this is of an older plan
      latest = result ?? { status: error };
      show(/** @type {Outlook} */ (latest), pinned);
      again = result?.again;
      if (again === "later") await pause(LATER_MILLISECONDS);
    }
    isAsking = false;
  };
}

/** @type {(outlook: Outlook, pinned?: Outlook) => void} */
function show(outlook, pinned) {
  const { status, figures = [], advice } = outlook;
  const brief = figures.slice(0, FIGURES_IN_BRIEF);
  byId("outlook-status").textContent = status;
  byId("outlook").setAttribute("aria-busy", `${Boolean(outlook.again)}`);
  byId("outlook-result").hidden = !figures.length;
  byId("plan-sizing").hidden = !figures.length && !outlook.again;
  byId("plan-page").classList.remove("outdated");
  byId("plan-page").classList.toggle("provisional", Boolean(outlook.is_provisional));
  byId("outlook-brief").replaceChildren(
    ...brief.map(([label, figure], place) => {
      const mark = outlook.is_provisional && !place ? ", provisional" : "";
      return make("span", {}, label + mark, make("b", {}, figure));
    }),
  );
  if (!figures.length) return;
  byId("outlook-figures").replaceChildren(...figureRows(outlook, pinned));
  byId("outlook-notes").textContent = outlook.notes.join(" ");
  byId("advice").replaceChildren(...adviceWords(advice));
  byId("take-advice").hidden = !advice || advice.is_taken;
  byId("unpin").hidden = !pinned;
  byId("outlook-plots").replaceChildren(edgePlot(outlook, pinned), fanPlot(outlook, pinned));
}

/** @type {(outlook: Outlook, pinned?: Outlook) => HTMLElement[]} */
function figureRows(outlook, pinned) {
  const games = pinned ? [outlook, pinned] : [outlook];
  const mark = pinned?.is_provisional ? "Pinned, provisional" : "Pinned";
  const titles = [outlook.title, ...(pinned ? [`${mark}: ${pinned.title}`] : [])];
  const headings = ["Game", ...titles].map((title) => make("th", { scope: "col" }, title));
  const rows = outlook.figures.map(([label], row) => {
    const cells = games.map((game) => make("td", {}, game.figures[row][1]));
    return make("tr", {}, make("th", { scope: "row" }, label), ...cells);
  });
  return [make("tr", {}, ...headings), ...rows];
}

/** @param {Outlook["advice"]} advice */
function adviceWords(advice) {
  if (!advice) return [];
  if (advice.is_taken) return ["Your bets are the advised ones."];
  return ["Advised: ", make("b", {}, advice.ramp), `. ${advice.outcome}`];
}
