// A few visits from start to end, and beside them the money that visits end with.

import { make } from "../core/dom.js";
import { money } from "../core/format.js";
import { heightIn, line, plot } from "./plots.js";

const PATHS_WIDTH = 70; // of 100; the bars have the rest
const BARS_START = 73;

/** @param {TripFigures} found */
export function tripPlot({ picture: { paths, hours, edges, bars }, endings, bankroll }) {
  const [low, high] = [edges[0], edges[edges.length - 1]];
  const y = heightIn(low, high);
  const lines = paths.map(([ending, times, dollars]) =>
    line(
      `ending-${ending}`,
      times.map((time, at) => [(PATHS_WIDTH * time) / hours, y(dollars[at])]),
    ),
  );
  const totals = bars[0].map((_, bar) => bars.reduce((sum, shares) => sum + shares[bar], 0));
  const scale = (99 - BARS_START) / Math.max(...totals);
  const stacks = totals.flatMap((_, bar) => {
    const span = `y="${y(edges[bar + 1])}" height="${0.85 * (y(edges[bar]) - y(edges[bar + 1]))}"`;
    let x = BARS_START;
    return bars.map((shares, ending) => {
      const width = scale * shares[bar];
      x += width;
      return `<rect class="ending-${ending}" x="${x - width}" width="${width}" ${span}/>`;
    });
  });
  const start = line(
    "start",
    [0, 100].map((x) => [x, y(bankroll)]),
  );
  const figure = plot(
    lines.join("") + stacks.join("") + start,
    [high, low].map((dollars) => money(Math.round(100 * dollars))),
    [
      [0, 0, "Start"],
      [PATHS_WIDTH, 100, duration(hours)],
      [100, 100, "At the end"],
    ],
    `Your money on ${paths.length} typical visits, from ${money(Math.round(100 * bankroll))} at the dashed line. The bars show what visits end with.`,
  );
  const key = endings.map(([ending, words]) => make("li", { class: `ending-${ending}` }, words));
  figure.prepend(make("ul", { id: "trip-endings" }, ...key));
  return figure;
}

/** @param {number} hours */
function duration(hours) {
  const [count, unit] = hours < 1 ? [Math.ceil(60 * hours), "minute"] : [+hours.toFixed(1), "hour"];
  return `${count} ${unit}${count === 1 ? "" : "s"}`;
}
