// The Plan page's table of pinned plans, best first, with the draft among them.

import { byId, make } from "../core/dom.js";
import { showList } from "../core/forms.js";

/** @type {(comparison: Comparison | undefined, unpin: (number: number) => void) => void} */
export function showComparison(comparison, unpin) {
  byId("comparison").hidden = !comparison;
  if (!comparison) return;
  const { headings, rows, key } = comparison;
  byId("comparison-key").textContent = key;
  showList(
    byId("comparison-table"),
    rows,
    ([pin]) => `${pin}`,
    ([pin]) => {
      const button = make("button", { type: "button" }, "Unpin");
      if (pin !== null) button.addEventListener("click", () => unpin(pin));
      return make("tr", {}, make("td", { class: "unpin" }, pin === null ? "" : button));
    },
    (row, [, isOwn, [game, count, ...figures]], place) => {
      const title = `${place + 1}. ${game}, ${count}${isOwn ? " (this plan)" : ""}`;
      const cells = figures.map((figure, at) =>
        make("td", {}, make("small", {}, headings[at + 2]), ` ${figure}`),
      );
      // The button stays, so that it keeps the focus and any tap on it.
      for (const old of [...row.children].slice(0, -1)) old.remove();
      row.prepend(make("th", { scope: "row" }, title), ...cells);
    },
  );
}
