// Settings: the side bets on offer, and what they pay.

import { byId, make } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { partOf, showList } from "../core/forms.js";
import { request } from "../core/requests.js";

/** @type {Part} */
export function setUpOffers(app) {
  /** @param {Offer} usual */
  function makeRow({ name, title, about }) {
    const tick = make("input", { type: "checkbox", "aria-label": `Offer ${title}` });
    const box = make("input", { "aria-label": `Paytable of ${title}`, autocomplete: "off" });
    /** @param {string | null} paytable */
    const command = (paytable) => request(app, { type: "offer", name, paytable });
    tick.addEventListener("change", () => command(tick.checked ? "" : null));
    onEdit(box, command);
    const row = make("div", { class: "row" }, make("label", {}, tick, title), box);
    return make("div", {}, row, make("p", { class: "note" }, about));
  }

  /** @type {(row: HTMLElement, usual: Offer) => void} */
  function showRow(row, usual) {
    const offered = app.state.latest.side_bets.find(({ name }) => name === usual.name);
    partOf(row, "label input").checked = Boolean(offered);
    showText(partOf(row, ".row > input"), (offered ?? usual).paytable);
  }

  return () =>
    showList(byId("offers"), app.state.catalog.side_bets, ({ name }) => name, makeRow, showRow);
}
