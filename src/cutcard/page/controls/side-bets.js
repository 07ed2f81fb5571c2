// Placing side bets, and their paytables.

import { setUpDialog } from "../core/dialogs.js";
import { byId, make } from "../core/dom.js";
import { onEdit, showText } from "../core/edits.js";
import { money } from "../core/format.js";
import { partOf, showList } from "../core/forms.js";
import { request } from "../core/requests.js";
import { mySpot } from "../core/state.js";
import { offer, onPress } from "./buttons.js";

/** @type {(app: App, name: string, place?: number) => Promise<void>} */
export async function addSideChip(app, name, place = mySpot(app.state)?.place) {
  if (await request(app, { type: "side_chip", place, name })) app.sound("chips");
}

/** @type {Part} */
export function setUpSideBets(app) {
  const { state } = app;
  for (const id of ["side-circles", "rail-circles"]) {
    byId(id).addEventListener("mousedown", (event) => event.preventDefault());
    byId(id).addEventListener("click", ({ target }) => {
      const { side, place } = /** @type {HTMLElement} */ (target).dataset;
      if (side && !state.busy) addSideChip(app, side, Number(place));
    });
  }
  onPress(state, byId("take-back"), () =>
    request(app, { type: "take_back", place: mySpot(state)?.place }),
  );

  /** @type {Record<string, SideOdds>} */
  let odds = {};
  let pricedAt = "";
  const dialog = setUpDialog(state, "paytables", () => showPaytables());

  async function showPaytables() {
    const shoe = JSON.stringify([state.table.version, state.table.side_bets]);
    const isNew = shoe !== pricedAt;
    if (isNew) [odds, pricedAt] = [{}, shoe];
    showList(
      byId("paytable-list"),
      state.table.side_bets,
      ({ name }) => name,
      (offered) => paytableSection(app, offered),
      (section, offered) => showPaytable(state, section, offered, odds[offered.name]),
    );
    if (!isNew) return;
    const { result } = await app.ask({ type: "side_odds" }, true);
    if (!result || shoe !== pricedAt) return;
    odds = result;
    showPaytables();
  }

  return () => {
    const isStaked = mySpot(state)?.side_bets.some(({ stake }) => stake);
    byId("side-row").hidden = !state.table.side_bets.length;
    byId("side-keys").hidden = byId("side-row").hidden;
    byId("take-back").hidden = !mySpot(state);
    const refusal = byId("betting").hidden ? "This round has to finish first." : null;
    offer(byId("take-back"), refusal ?? (isStaked ? null : "You have no side bets."));
    if (dialog.open) showPaytables();
  };
}

/** @type {(app: App, offered: Offer) => HTMLElement} */
function paytableSection(app, { name, title, about }) {
  const box = make("input", { inputmode: "decimal", autocomplete: "off", placeholder: "None" });
  onEdit(box, (amount) =>
    request(app, { type: "side_bet", place: mySpot(app.state)?.place, name, amount }),
  );
  return make(
    "section",
    {},
    make("h3", {}, title),
    make("p", {}, about),
    make("table"),
    make("p", { class: "note" }),
    make("label", {}, `Your bet on ${title}`, box),
  );
}

/** @type {(state: State, section: HTMLElement, offered: Offer, odds?: SideOdds) => void} */
function showPaytable(state, section, { name, lines }, odds) {
  const rows = lines.map(([line, pays], i) => {
    const cells = [pays, odds?.often[i] ?? ""].map((words) => make("td", {}, words));
    return make("tr", {}, make("th", { scope: "row" }, line), ...cells);
  });
  const stake = mySpot(state)?.side_bets.find((side) => side.name === name)?.stake;
  partOf(section, "table").replaceChildren(...rows);
  partOf(section, ".note").textContent = odds ? `From this shoe, ${odds.words}` : "";
  partOf(section, "label").hidden = byId("betting").hidden;
  showText(partOf(section, "input"), stake ? money(stake) : "");
}
