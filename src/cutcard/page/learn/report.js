// The report of luck and skill.

import { cardRow } from "../art/card-row.js";
import { askFromDialog } from "../core/dialogs.js";
import { byId, drawing, make } from "../core/dom.js";
import { capitalized, money, signedMoney } from "../core/format.js";
import { myName } from "../core/state.js";
import { chartGrid } from "./chart-grid.js";

const REFRESH_MILLISECONDS = 1500;

/** Gives the function that shows it.
 * @param {App} app */
export function setUpReport(app) {
  let refresh = 0;
  return async function showReport() {
    clearTimeout(refresh);
    const report = /** @type {LuckReport | undefined} */ (
      (await askFromDialog(app, { type: "report", player: myName(app.state) })).result
    );
    if (!report) return;
    const summary = make("p", {}, `${report.player}: ${report.summary}`);
    byId("report").replaceChildren(summary, ...(report.rounds ? sections(app, report) : []));
    if (report.pending) {
      refresh = setTimeout(() => {
        if (byId("report").offsetParent && !byId("report").querySelector(".replay")) showReport();
      }, REFRESH_MILLISECONDS);
    }
  };
}

/** @type {(app: App, report: LuckReport) => HTMLElement[]} */
function sections(app, report) {
  const parts = Object.entries(app.state.catalog.report_parts).map(([name, meaning]) => {
    const cents = report[/** @type {"luck"} */ (name)];
    const label = make("dt", {}, capitalized(name), make("small", {}, meaning));
    return make("div", {}, label, make("dd", {}, signedMoney(cents)));
  });
  const heat = chartGrid(report, (row, upcard) => {
    const [right, moves] = report.accuracy[row]?.[upcard] ?? [0, 0];
    if (!moves) return { text: "" };
    const colour = report.colours.find(([least]) => right / moves >= least)?.[1];
    const text = right === moves ? "✓" : `${Math.floor((100 * right) / moves)}`;
    return { text, colour, title: `${right} of ${moves} right` };
  });
  const mistakes = report.costliest.map((mistake) => mistakeEntry(app, mistake));
  return [
    make("dl", { class: "parts" }, ...parts),
    make("h3", {}, "The bankroll, real and expected"),
    plot(report.path),
    make("h3", {}, "The costliest mistakes"),
    ...(mistakes.length ? mistakes : [make("p", { class: "note" }, "None so far.")]),
    make("h3", {}, "Moves right, in percent"),
    heat,
  ];
}

/** @param {LuckReport["path"]} path */
function plot(path) {
  const values = path.flatMap(([, real, expected]) => [real, expected]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [rounds, real, expected] = path[path.length - 1];
  /** @param {1 | 2} series */
  const line = (series) =>
    path
      .map((p) => `${(p[0] / rounds) * 100},${97 - ((p[series] - low) / (high - low || 1)) * 94}`)
      .join(" ");
  const svg = drawing(
    "0 0 100 100",
    `<polyline class="expected" points="${line(2)}"/><polyline class="real" points="${line(1)}"/>`,
  );
  svg.setAttribute("preserveAspectRatio", "none");
  const scale = [high, low].map((cents) => make("span", {}, money(Math.round(cents / 100) * 100)));
  const key = `Solid: real, ending at ${money(real)}. Dashed: expected, ending at ${money(expected)}.`;
  const picture = make("div", { class: "plot" }, make("div", {}, ...scale), svg);
  return make("figure", {}, picture, make("figcaption", { class: "note" }, key));
}

/** @type {(app: App, mistake: LuckReport["costliest"][number]) => HTMLElement} */
function mistakeEntry(app, [round, moveNumber, words]) {
  const button = make(
    "button",
    { type: "button", class: "entry" },
    words,
    make("small", {}, `Replay round ${round}`),
  );
  button.addEventListener("click", async () => {
    const { result } = await askFromDialog(app, { type: "replay", round });
    byId("report").querySelector(".replay")?.remove();
    if (result) button.after(replay(result, moveNumber));
  });
  return button;
}

/** @type {(steps: ReplayStep[], at: number) => HTMLElement} */
function replay(steps, at) {
  const stage = make("div", { class: "stage" });
  const words = make("span", { role: "status" });
  const [back, next] = ["Back", "Next"].map((label) => make("button", { type: "button" }, label));
  /** @param {number} change */
  function step(change) {
    at = Math.max(0, Math.min(at + change, steps.length - 1));
    const hands = steps[at].hands.map(({ value, cards }) => cardRow(value, cards, true));
    stage.replaceChildren(...hands, cardRow("Dealer", steps[at].dealer, true));
    words.textContent = steps[at].words;
    back.setAttribute("aria-disabled", `${at === 0}`);
    next.setAttribute("aria-disabled", `${at === steps.length - 1}`);
  }
  back.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  step(0);
  return make("div", { class: "replay" }, stage, make("div", { class: "row" }, back, words, next));
}
