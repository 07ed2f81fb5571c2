// Forms hold nothing of their own. They are drawn again from what the session last said.

import { option } from "./dom.js";

/**
 * One row for each item. A row lasts as long as its id, and so keeps its focus and any tap on it.
 * @template Item
 * @param {HTMLElement} list
 * @param {Item[]} items
 * @param {(item: Item) => string | number} idOf
 * @param {(item: Item) => HTMLElement} makeRow
 * @param {(row: HTMLElement, item: Item, index: number) => void} showRow
 */
export function showList(list, items, idOf, makeRow, showRow = () => {}) {
  const ids = items.map((item) => `${idOf(item)}`);
  const rows = /** @type {HTMLElement[]} */ ([...list.children]);
  for (const row of rows) if (!ids.includes(row.dataset.id ?? "")) row.remove();
  items.forEach((item, index) => {
    const row = rows.find((each) => each.dataset.id === ids[index]) ?? makeRow(item);
    row.dataset.id = ids[index];
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
    showRow(row, item, index);
  });
}

/** The one that was chosen stays so.
 * @type {(select: HTMLElement, choices: string[][]) => void} */
export function showChoices(select, choices) {
  showList(
    select,
    choices,
    ([value]) => value,
    option,
    (row, [, words]) => {
      if (row.textContent !== words) row.textContent = words;
    },
  );
}

/** @type {(row: HTMLElement, selector: string) => HTMLInputElement} */
export const partOf = (row, selector) =>
  /** @type {HTMLInputElement} */ (row.querySelector(selector));
