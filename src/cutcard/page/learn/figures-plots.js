// The edge by count, and the fan of bankrolls. The game pinned last is a dashed line in each.

import { money, signed } from "../core/format.js";
import { heightIn, line, plot } from "./plots.js";

const MOST_TICKS = 8;

/** @type {(found: PlanFigures, pinned?: PlanFigures) => HTMLElement} */
export function edgePlot({ edges, count_words }, pinned) {
  const [first, last] = [edges[0][0], edges[edges.length - 1][0]];
  const others = (pinned?.edges ?? []).filter(([count]) => count >= first && count <= last);
  const all = [...edges, ...others].map(([, edge]) => edge);
  const [low, high, width] = [Math.min(0, ...all), Math.max(0, ...all), 100 / (last - first + 1)];
  const y = heightIn(low, high);
  /** @param {number} count */
  const x = (count) => (count - first + 0.5) * width;
  const bars = edges.map(([count, edge, error]) => {
    const box = `x="${x(count) - 0.4 * width}" width="${0.8 * width}"`;
    const span = `y="${y(Math.max(edge, 0))}" height="${Math.abs(y(edge) - y(0))}"`;
    const ends = [-2, 2].map((errors) => [x(count), y(edge + errors * error)]);
    return `<rect class="${edge > 0 ? "gain" : "loss"}" ${box} ${span}/>${line("margin", ends)}`;
  });
  const dashed = others.map(([count, edge]) => [x(count), y(edge)]);
  const apart = Math.ceil(edges.length / MOST_TICKS);
  const counts = edges.map(([count]) => count).filter((count) => count % apart === 0);
  return plot(
    bars.join("") + line("expected", dashed),
    [high, low].map((edge) => `${signed(100 * edge)}%`),
    counts.map((count) => [x(count), 50, signed(count)]),
    `Your edge by the ${count_words}, with two standard errors.${dashedWords(pinned)}`,
  );
}

/** @type {(found: PlanFigures, pinned?: PlanFigures) => HTMLElement} */
export function fanPlot({ fan }, pinned) {
  const [lowest, low, median, high, highest] = fan.percentiles;
  const other = pinned?.fan.hours === fan.hours ? pinned.fan.percentiles[2] : [];
  const top = Math.max(...highest, ...other);
  const y = heightIn(0, top);
  /** @param {number[]} path */
  const points = (path) => path.map((dollars, at) => [(100 * at) / (path.length - 1), y(dollars)]);
  /** @type {(under: number[], over: number[]) => string} */
  const band = (under, over) =>
    `<polygon class="band" points="${[...points(under), ...points(over).reverse()].join(" ")}"/>`;
  const lines = line("expected", points(other)) + line("real", points(median));
  return plot(
    band(lowest, highest) + band(low, high) + lines,
    [top, 0].map((dollars) => money(100 * dollars)),
    [0, 50, 100].map((share) => [share, share, `${(fan.hours * share) / 100} hours`]),
    `The bankroll: the median, the middle half of players, and nine in ten.${dashedWords(pinned)}`,
  );
}

/** @param {PlanFigures} [pinned] */
const dashedWords = (pinned) => (pinned ? ` Dashed: ${pinned.title}.` : "");
