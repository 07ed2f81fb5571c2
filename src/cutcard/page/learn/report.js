// The report of luck and skill.

import { byId, download, drawing, make } from "../core/dom.js";
import { money, signedMoney } from "../core/format.js";
import { refuse } from "../core/notices.js";
import { query } from "../core/requests.js";
import { chartGrid } from "./chart-grid.js";
import { replay } from "./replay.js";

const REFRESH_MILLISECONDS = 1500;

/** @typedef {(hand: string) => void} Practise */

/** Gives the function that shows it.
 * @type {(app: App, player: () => string, practise: Practise) => () => Promise<void>} */
export function setUpReport(app, player, practise) {
  let refresh = 0;
  return async function showReport() {
    clearTimeout(refresh);
    const { error, result } = await app.ask({ type: "report", player: player() }, true);
    const report = /** @type {LuckReport | undefined} */ (result);
    if (error) refuse(error);
    if (!report || report.player !== player()) return;
    const summary = make("p", {}, `${report.player}: ${report.summary} ${report.betting}`.trim());
    byId("report").replaceChildren(
      summary,
      ...(report.rounds ? sections(app, report, practise) : wrongBets(report)),
    );
    if (report.pending) {
      refresh = setTimeout(() => {
        if (byId("report").offsetParent && !byId("report").querySelector(".replay")) showReport();
      }, REFRESH_MILLISECONDS);
    }
  };
}

/** @type {(app: App, report: LuckReport, practise: Practise) => HTMLElement[]} */
function sections(app, report, practise) {
  const parts = report.parts.map(([title, cents, meaning]) => {
    const label = make("dt", {}, title, make("small", {}, meaning));
    return make("div", {}, label, make("dd", {}, signedMoney(cents)));
  });
  const heat = chartGrid(report, (row, upcard) => {
    const [right, moves] = report.accuracy[row]?.[upcard] ?? [0, 0];
    if (!moves) return { text: "" };
    const colour = report.colours.find(([least]) => right / moves >= least)?.[1];
    const text = right === moves ? "✓" : `${Math.floor((100 * right) / moves)}`;
    return { text, colour, title: `${right} of ${moves} right` };
  });
  const mistakes = report.costliest.map((mistake) => mistakeEntry(app, mistake, practise));
  return [
    make("dl", { class: "parts" }, ...parts),
    ...report.side_bet_lines.map((line) => make("p", { class: "note" }, line)),
    make("h3", {}, "The bankroll, real and expected"),
    plot(report),
    make("h3", {}, "The costliest mistakes"),
    ...(mistakes.length ? mistakes : [make("p", { class: "note" }, "None so far.")]),
    ...wrongBets(report),
    make("h3", {}, "Moves right, in percent"),
    heat,
    exportButton(app, report.player),
  ];
}

/** @param {LuckReport} report */
function wrongBets({ wrong_bets }) {
  const lines = wrong_bets.map((line) => make("p", { class: "note" }, line));
  return lines.length ? [make("h3", {}, "The bets farthest from your plan"), ...lines] : [];
}

/** @param {LuckReport} report */
function plot({ path, buy_ins }) {
  const values = path.flatMap(([, real, expected]) => [real, expected]);
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const [rounds, real, expected] = path[path.length - 1];
  /** @param {1 | 2} series */
  const line = (series) =>
    path
      .map((p) => `${(p[0] / rounds) * 100},${97 - ((p[series] - low) / (high - low || 1)) * 94}`)
      .join(" ");
  const marks = buy_ins
    .map(([after]) => (100 * after) / rounds)
    .map((x) => `<polyline class="buy-in" points="${x},0 ${x},100"/>`);
  const svg = drawing(
    "0 0 100 100",
    `${marks.join("")}<polyline class="expected" points="${line(2)}"/><polyline class="real" points="${line(1)}"/>`,
  );
  svg.setAttribute("preserveAspectRatio", "none");
  const scale = [high, low].map((cents) => make("span", {}, money(Math.round(cents / 100) * 100)));
  const key = `Solid: real, ending at ${money(real)}. Dashed: expected, ending at ${money(expected)}.${marks.length ? " Each upright line is a buy-in or a cash-out." : ""}`;
  const picture = make("div", { class: "plot" }, make("div", {}, ...scale), svg);
  return make("figure", {}, picture, make("figcaption", { class: "note" }, key));
}

/** @type {(app: App, mistake: LuckReport["costliest"][number], practise: Practise) => HTMLElement} */
function mistakeEntry(app, [round, moveNumber, words, hand], practise) {
  const button = make(
    "button",
    { type: "button", class: "entry" },
    words,
    make("small", {}, `Replay round ${round}`),
  );
  button.addEventListener("click", async () => {
    const { result } = await query(app, { type: "replay", round });
    byId("report").querySelector(".replay")?.remove();
    if (!result) return;
    row.after(replay(result, moveNumber));
    row.nextElementSibling?.scrollIntoView({ block: "nearest" });
  });
  const drill = make("button", { type: "button", "aria-description": words }, "Practise");
  drill.addEventListener("click", () => practise(hand));
  const row = make("div", { class: "mistake" }, button, drill);
  return row;
}

/** @type {(app: App, player: string) => HTMLElement} */
function exportButton(app, player) {
  const button = make("button", { type: "button" }, "Export the rounds as CSV");
  button.addEventListener("click", async () => {
    const parts = ["\ufeff"]; // Excel needs the mark for UTF-8
    for (let after = 0; after !== null; ) {
      const { result } = await query(app, { type: "export", after, player });
      if (!result) return;
      parts.push(result.text);
      after = result.last;
    }
    download("cutcard-rounds.csv", new Blob(parts, { type: "text/csv" }));
  });
  return make("p", {}, button);
}
