// What is written and stacked beside the cards: totals, stakes, results, chips and names.

import { chipStack } from "../art/chip-art.js";
import { byId, make, place } from "../core/dom.js";
import { capitalized, money, signedMoney } from "../core/format.js";
import { inPlay, mySpot, mySpots } from "../core/state.js";

/**
 * Places come from the plan, and numbers from the scene whose cards have landed.
 * @type {(state: State, plan: Plan, landed: Scene) => void}
 */
export function drawLabels(state, plan, landed) {
  const dealer = landed.dealer.value && total(state, landed.dealer.value, "Dealer has ");
  const labels = [label("caption", plan.dealer.caption, plan.unit, dealer)];
  for (const { spot, index, caption, circle, unit } of plan.hands) {
    const known = landed.spots.find((other) => other.place === spot.place) ?? spot;
    const element = label(
      "caption",
      caption,
      unit,
      ...captionParts(state, known, index, landed, caption.w < 8 * unit),
    );
    element.dataset.owner = `${spot.place}-${index}`;
    element.classList.toggle("active", spot.active_hand === index);
    element.classList.toggle("two-lines", caption.h > 2.5 * unit);
    labels.push(element);
    if (circle) labels.push(bettingCircle(known, index, circle, unit, landed));
  }
  for (const { spot, title, box, unit, brief } of plan.plates) {
    const known = landed.spots.find((other) => other.place === spot.place) ?? spot;
    labels.push(plate(state, known, title, box, unit, brief, landed));
  }
  byId("labels").replaceChildren(...labels);
  shrinkToFit(labels);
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

/** @type {(state: State, spot: Spot, index: number, scene: Scene, brief: boolean) => (Node | string)[]} */
function captionParts(state, spot, index, scene, brief) {
  const hand = spot.hands[index];
  if (!hand) return [];
  const pointer = spot.active_hand === index ? make("span", { class: "total" }) : "";
  const parts = [(hand.value && total(state, hand.value, `${spot.name} has `)) || pointer];
  if (hand.outcome === null || hand.net === null) {
    const insured = index === 0 && spot.insurance && inPlay(scene);
    const extra = !insured ? "" : brief ? " + ins." : ` + ${money(spot.insurance)} ins.`;
    return [...parts, make("span", { class: "stake" }, money(hand.bet) + extra)];
  }
  const word = capitalized(hand.net > 0 ? "win" : hand.outcome);
  const result = hand.net ? `${brief ? "" : `${word} `}${signedMoney(hand.net)}` : word;
  const kind = hand.net > 0 ? "won" : hand.net < 0 ? "lost" : "";
  const stake = brief ? "" : make("span", { class: "stake" }, money(hand.bet));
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
  const circle = place(make("div", { class: "circle" }, chipStack(cents)), box);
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

/** @type {(state: State, spot: Spot, title: string, box: Box, unit: number, brief: boolean, scene: Scene) => HTMLElement} */
function plate(state, spot, title, box, unit, brief, scene) {
  // With no circle to show it, a tile names its seat's next bet.
  const nextBet = scene.stage === "done" && scene.spots.length > 1 ? money(spot.bet) : "";
  const ready = state.table?.pace.ready.includes(spot.place) && !inPlay(scene);
  const letters = [...title];
  const most = Math.max(Math.floor(box.w / (unit * 0.5)) - (brief ? nextBet.length + 1 : 0), 5);
  const name = letters.length > most ? `${letters.slice(0, most - 1).join("")}…` : title;
  const parts = [
    make("b", { title }, (ready ? "✓ " : "") + name),
    make("span", {}, spot.sitting_out ? "away" : brief ? nextBet : money(spot.bankroll)),
  ];
  const mine = mySpots(state, scene);
  const element = label("plate", box, unit * 0.9, ...parts);
  element.classList.toggle("two-lines", !brief);
  element.classList.toggle("mine", mine.includes(spot) && mine.length < scene.spots.length);
  element.classList.toggle("away", spot.sitting_out);
  const choosing = !inPlay(scene) && mine.length > 1;
  const chosen = choosing && spot.place === mySpot(state, scene)?.place;
  element.classList.toggle("active", chosen || (spot.active_hand !== null && !brief));
  element.dataset.place = `${spot.place}`;
  return element;
}

/** @param {HTMLElement[]} labels */
function shrinkToFit(labels) {
  const contents = /** @type {HTMLElement[]} */ (
    labels.flatMap((box) => [...box.querySelectorAll(".fitted")])
  );
  // Every measure before any change, so that the page is laid out once.
  const scales = contents.map(
    (inner) => (inner.parentElement?.clientWidth ?? 0) / inner.offsetWidth,
  );
  contents.forEach((inner, i) => {
    if (scales[i] < 1) inner.style.transform = `scale(${scales[i] * 0.98})`;
  });
}
