// The tables of a strategy chart, for the chart itself and for the report's heat map.

import { make } from "../core/dom.js";

const LONGEST_SHORT_LABEL = 5;
const LONGEST_SHORT_CELL = 2;

/** @typedef {{text: string, colour?: string, title?: string}} Cell */

/** @type {(grid: ChartGrid, cell: (row: string, upcard: string, column: number) => Cell) => HTMLElement} */
export function chartGrid({ sections, upcards }, cell) {
  const tables = Object.entries(sections).map(([title, rows]) => {
    const headings = [title, ...upcards.map((upcard) => upcard.replace("T", "10"))];
    const head = make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)));
    const lines = rows.map(([row, label]) => {
      const cells = upcards.map((upcard, column) => swatch("td", cell(row, upcard, column)));
      return make("tr", {}, make("th", { scope: "row" }, label), ...cells);
    });
    const hasLongLabels = rows.some(([, label]) => label.length > LONGEST_SHORT_LABEL);
    const kind = { class: hasLongLabels ? "long-labels" : "" };
    return make("table", kind, make("thead", {}, head), make("tbody", {}, ...lines));
  });
  return make("div", { class: "chart" }, ...tables);
}

/** @type {(tag: "td" | "span", cell: Cell) => HTMLElement} */
export function swatch(tag, { text, colour, title }) {
  const element = make(tag, { class: colour ? "swatch" : "", ...(title ? { title } : {}) });
  // On a narrow screen, the number of cards in Dh4 goes under the move.
  const [, move, cards] = text.match(/^([A-Za-z]+)(\d.*)/) ?? [];
  element.append(...(cards ? [move, make("wbr"), cards] : [text]));
  element.classList.toggle("long", text.length > LONGEST_SHORT_CELL);
  element.style.backgroundColor = colour ?? "";
  return element;
}

/** The chart for the table's rules, with how to read it. Given rows, it has only their sections.
 * @type {(chart: Chart, wanted?: string[]) => HTMLElement[]} */
export function strategyChart(chart, wanted = []) {
  const sections = Object.entries(chart.sections).filter(
    ([, rows]) => !wanted.length || rows.some(([row]) => wanted.includes(row)),
  );
  /** @param {string} text */
  const cell = (text) => ({ text, ...chart.cells[text] });
  const key = Object.entries(chart.key).map(([text, words]) =>
    make("span", {}, swatch("span", cell(text)), words),
  );
  return [
    make(
      "p",
      { class: "note" },
      "Find your hand on the left, and the dealer's card along the top.",
    ),
    chartGrid({ ...chart, sections: Object.fromEntries(sections) }, (row, _, column) =>
      cell(chart.rows[row][column]),
    ),
    make("p", { class: "chart-key" }, ...key),
    make("p", { class: "note" }, chart.notes.join(" ")),
  ];
}
