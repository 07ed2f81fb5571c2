import { isCounting } from "../controls/counting.js";
import { setUpDialog } from "../core/dialogs.js";
import { byId, fillList } from "../core/dom.js";
import { query } from "../core/requests.js";
import { strategyChart } from "./chart-grid.js";
import { followPlan } from "./following.js";

/** @param {App} app */
export function setUpHelp(app) {
  const followIndices = followPlan(app, "plan", byId("indices"), ({ heading, indices, bets }) => {
    byId("indices-heading").textContent = heading;
    byId("help-bets").hidden = !bets.length;
    fillList("indices", indices);
    fillList("bets", bets);
  });
  setUpDialog(app.state, "help", () => {
    followIndices();
    showHelp(app);
  });
}

/** @param {App} app */
async function showHelp(app) {
  const { state } = app;
  fillList("how-to-play", state.catalog.how_to_play, "p");
  const [title, differences] = state.table.rules.guide;
  byId("variant-title").textContent = title;
  fillList("variant-words", differences, "p");
  byId("variant").hidden = !differences.length;
  byId("workbook").hidden = differences.length > 0; // it has no formulas for those rules
  fillList("rules-in-force", state.table.rules.words);
  byId("counters-keys").hidden = !isCounting(state);
  fillList("counting", [...state.catalog.counting, state.you.tags], "p");

  byId("edge").textContent = "Working it out…";
  byId("chart").replaceChildren();
  const chart = /** @type {Chart | undefined} */ ((await query(app, { type: "chart" })).result);
  if (!chart) return;
  byId("edge").textContent = chart.edge;
  byId("chart").replaceChildren(...strategyChart(chart));
}
