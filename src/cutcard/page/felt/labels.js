// What is written and stacked beside the cards: totals, stakes, results, chips and names.

import { chipStack } from "../art/chip-art.js";
import { byId, make, place } from "../core/dom.js";
import { capitalized, money, signedMoney } from "../core/format.js";
import { inPlay, mySpot, mySpots } from "../core/state.js";
import { makeFit, SMALLEST_TEXT, shortName } from "./fitting.js";

/**
 * Places come from the plan, and numbers from the scene whose cards have landed.
 * @type {(state: State, plan: Plan, landed: Scene, widthOf: Ruler) => void}
 */
export function drawLabels(state, plan, landed, widthOf) {
  const dealer = landed.dealer.value && total(state, landed.dealer.value, "Dealer has ");
  const labels = [label("caption", plan.dealer.caption, plan.unit, dealer)];
  for (const { spot, index, caption, circle, unit, inTile } of plan.hands) {
    const known = landed.spots.find((other) => other.place === spot.place) ?? spot;
    const element = label(
      "caption",
      caption,
      unit,
      ...captionParts(state, known, index, landed, caption.w < 8 * unit, inTile),
    );
    element.dataset.owner = `${spot.place}-${index}`;
    element.classList.toggle("active", spot.active_hand === index);
    element.classList.toggle("two-lines", caption.h > 2.5 * unit);
    labels.push(element);
    if (circle) labels.push(bettingCircle(known, index, circle, unit, landed));
    if (circle && !index && known.insurance && inPlay(landed))
      labels.push(insuranceChip(known, circle));
  }
  labels.push(...plan.plates.map((each) => plate(state, each, landed, widthOf)));
  byId("labels").replaceChildren(...labels);
  makeFit(labels);
}

/** @type {(kind: string, box: Box, unit: number, ...parts: (Node | string)[]) => HTMLElement} */
function label(kind, box, unit, ...parts) {
  const element = place(
    make("div", { class: kind }, make("div", { class: "fitted" }, ...parts)),
    box,
  );
  element.style.fontSize = `${unit}px`;
  return element;
}

/** @type {(state: State, value: string, whose?: string) => Node | string} */
function total(state, value, whose = "") {
  if (!state.you.preferences.show_totals) return "";
  const kind = value.startsWith("bust") ? "total bust" : "total";
  return make("span", { class: kind }, make("span", { class: "unseen" }, whose), value);
}

/** @type {(state: State, spot: Spot, index: number, scene: Scene, brief: boolean, inTile?: boolean) => (Node | string)[]} */
function captionParts(state, spot, index, scene, brief, inTile) {
  const hand = spot.hands[index];
  if (!hand) return [];
  const pointer = spot.active_hand === index ? make("span", { class: "total" }) : "";
  const parts = [(hand.value && total(state, hand.value, `${spot.name} has `)) || pointer];
  if (hand.outcome === null || hand.net === null) {
    const insured = index === 0 && spot.insurance && inPlay(scene);
    const extra = !insured ? "" : brief ? " + ins." : ` + ${money(spot.insurance)} ins.`;
    // A tile's heading has the stake.
    const stake = inTile ? extra && "insured" : money(hand.bet) + extra;
    return [...parts, stake && make("span", { class: "stake" }, stake)];
  }
  const word = capitalized(hand.net > 0 && hand.outcome !== "even money" ? "win" : hand.outcome);
  const result = hand.net ? `${brief ? "" : `${word} `}${signedMoney(hand.net)}` : word;
  const kind = hand.net > 0 ? "won" : hand.net < 0 ? "lost" : "";
  const sides = index ? [] : spot.side_bets.flatMap(({ wager }) => wager?.net ?? []);
  const beside = sides.length
    ? `side ${signedMoney(sides.reduce((sum, net) => sum + net))}`
    : !(brief || inTile) && money(hand.bet);
  const stake = beside ? make("span", { class: "stake" }, beside) : "";
  return [
    make("span", { class: "figures" }, ...parts, stake),
    make("span", { class: `result ${kind}` }, result),
  ];
}

/** @type {(spot: Spot, index: number, box: Box, unit: number, scene: Scene) => HTMLElement} */
function bettingCircle(spot, index, box, unit, scene) {
  const cents = inPlay(scene)
    ? (spot.hands[index]?.bet ?? 0)
    : index || spot.sitting_out
      ? 0
      : spot.bet;
  const circle = place(make("div", { class: "circle" }, chipStack(cents, box.w)), box);
  circle.style.fontSize = `${unit}px`;
  if (!inPlay(scene) && cents)
    circle.append(
      make(
        "span",
        { class: "tag" },
        (scene.stage && box.w > 4 * unit ? "Next " : "") + money(cents),
      ),
    );
  circle.dataset.place = `${spot.place}`;
  return circle;
}

/** @type {(state: State, plan: SeatsPlan["plates"][number], scene: Scene, widthOf: Ruler) => HTMLElement} */
function plate(state, { spot: planned, hand, title, box, unit, brief }, scene, widthOf) {
  const spot = scene.spots.find((other) => other.place === planned.place) ?? planned;
  const size = Math.max(unit * 0.9, SMALLEST_TEXT);
  const stake = hand === undefined ? undefined : spot.hands[hand]?.bet;
  const figure = brief ? stake : spot.bankroll;
  const absence = spot.leaving ? "leaving" : spot.sitting_out && !stake ? "away" : "";
  const beside = absence || (figure === undefined ? "" : money(figure));
  const tick = !inPlay(scene) && state.table?.pace.ready.includes(spot.place) ? "✓ " : "";
  const whole = box.w - 0.8 * size;
  const room = brief ? whole - widthOf(beside, size) : whole;
  // A name that could not be told from the others is worth more than the figure beside it.
  const fits = (/** @type {string} */ text) =>
    widthOf(tick + text, size) <= (room < 2.4 * size ? whole : room);
  const name = shortName(title, [...new Set(scene.spots.map((each) => each.name))], fits);

  const element = label(
    "plate",
    box,
    size,
    make("b", { title }, tick + name),
    make("span", {}, beside),
  );
  const mine = mySpots(state, scene);
  element.classList.toggle("two-lines", !brief);
  element.classList.toggle("mine", mine.includes(spot) && mine.length < scene.spots.length);
  element.classList.toggle("away", spot.sitting_out);
  const chosen = !inPlay(scene) && mine.length > 1 && spot.place === mySpot(state, scene)?.place;
  element.classList.toggle("active", chosen || (spot.active_hand !== null && !brief));
  element.dataset.place = `${spot.place}`;
  return element;
}

/** Beside the seat's first bet.
 * @type {(spot: Spot, circle: Box) => HTMLElement} */
function insuranceChip(spot, circle) {
  const size = circle.w * 0.62;
  const box = { x: circle.x - size * 0.8, y: circle.y + circle.h - size, w: size, h: size };
  const named = {
    class: "insurance",
    role: "img",
    "aria-label": `Insurance: ${money(spot.insurance)}`,
  };
  return place(make("div", named, chipStack(spot.insurance, size)), box);
}
