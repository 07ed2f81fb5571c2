// What is written and stacked beside the cards: totals, stakes, results, chips and names.

import { chipStack, freeToken } from "../art/chip-art.js";
import { byId, make, place } from "../core/dom.js";
import { briefMoney, capitalized, money, signedMoney, stakeWords } from "../core/format.js";
import { inPlay, mySpot, mySpots, showsStakes } from "../core/state.js";
import { makeFit, SMALLEST_TEXT, shortName } from "./fitting.js";
import { LEAST_BESIDE_LABELS, SMALLEST_LABELLED } from "./side-circles.js";

/**
 * Places come from the layout, and numbers from the scene whose cards have landed.
 * @type {(state: State, layout: Layout, landed: Scene, widthOf: Ruler) => void}
 */
export function drawLabels(state, layout, landed, widthOf) {
  const dealer = landed.dealer.value && total(state, landed.dealer.value, "Dealer has ");
  const labels = [label("caption", layout.dealer.caption, layout.unit, dealer)];
  for (const hand of layout.hands) {
    const { spot, index, caption, circle, unit, sideResult, nextStake } = hand;
    const known = landed.spots.find((other) => other.place === spot.place) ?? spot;
    const element = label("caption", caption, unit, ...captionParts(state, known, hand, landed));
    element.classList.toggle("active", spot.active_hand === index);
    element.classList.toggle("two-lines", caption.h > 2.5 * unit);
    const own = [element];
    const hasLabels = hand.sideCircles?.some(({ w }) => w >= SMALLEST_LABELLED) ?? false;
    // A tag's padding takes up all the gap that small side circles leave.
    const beside = Math.max(circle?.w ?? 0, LEAST_BESIDE_LABELS) + (hasLabels ? 6 : 0);
    const room = hand.sideCircles?.length ? beside : caption.w - SMALLEST_TEXT / 2;
    /** @param {string} text */
    const fits = (text) => widthOf(text, Math.max(unit * 0.78, SMALLEST_TEXT)) <= room;
    const isShown = !(inPlay(landed) || index) && showsStakes(state, known) && known.bet;
    const tag = isShown ? nextStakeTag(known, landed, hasLabels, fits) : "";
    if (sideResult) own.push(label("footer", sideResult, unit, sideResultOf(known)));
    if (nextStake) own.push(label("footer", nextStake, unit, tag));
    for (const each of own) each.dataset.owner = `${spot.place}-${index}`;
    labels.push(...own);
    if (!circle) continue;
    const cents = inPlay(landed) ? (known.hands[index]?.bet ?? 0) : tag ? known.bet : 0;
    labels.push(bettingCircle(known, cents, circle, unit, nextStake ? "" : tag));
    if (inPlay(landed) && known.hands[index]?.free_bet)
      labels.push(token(known.hands[index], circle));
    if (!index && known.insurance && inPlay(landed)) labels.push(insuranceChip(known, circle));
  }
  labels.push(...layout.plates.map((each) => plate(state, each, landed, widthOf)));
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

/** @type {(state: State, spot: Spot, layout: HandLayout, scene: Scene) => (Node | string)[]} */
function captionParts(state, spot, { index, caption, unit, inTile, isWholeSeat }, scene) {
  const brief = caption.w < 8 * unit;
  const hand = isWholeSeat && spot.hands.length > 1 ? asOneHand(spot.hands) : spot.hands[index];
  if (!hand) return [];
  const pointer = spot.active_hand === index ? make("span", { class: "total" }) : "";
  const bonus = hand.bonus && make("span", { class: "total bonus" }, bonusName(hand.bonus, brief));
  const parts = [bonus || (hand.value && total(state, hand.value, `${spot.name} has `)) || pointer];
  if (hand.outcome === null || hand.net === null) {
    const insured = index === 0 && spot.insurance && inPlay(scene);
    const extra = !insured ? "" : brief ? " + ins." : ` + ${money(spot.insurance)} ins.`;
    // A tile's heading has the stake.
    const stake = inTile ? extra && "insured" : stakeWords(hand, brief) + extra;
    return [...parts, stake && make("span", { class: "stake" }, stake)];
  }
  const word = capitalized(hand.net > 0 && hand.outcome !== "even money" ? "win" : hand.outcome);
  const result = hand.net ? `${brief ? "" : `${word} `}${signedMoney(hand.net)}` : word;
  const kind = hand.net > 0 ? "won" : hand.net < 0 ? "lost" : "";
  const isCrowded = brief || inTile || bonus || (hand.free_bet && caption.w < 14 * unit);
  const plain = !isCrowded && make("span", { class: "stake" }, stakeWords(hand));
  const stake = (!(index || inTile) && sideResultOf(spot)) || plain || "";
  return [
    make("span", { class: "figures" }, ...parts, stake),
    make("span", { class: `result ${kind}` }, result),
  ];
}

/** @type {(name: string, brief: boolean) => string} */
const bonusName = (name, brief) =>
  brief ? name.replace(" in spades", "♠").replace(/suited | 21/, "") : name;

/** @type {(hands: Hand[]) => Hand} */
function asOneHand(hands) {
  const net = hands.reduce((sum, hand) => sum + (hand.net ?? 0), 0);
  return {
    ...hands[0],
    value: `×${hands.length}`,
    bonus: null,
    net,
    outcome: net ? "lose" : "push",
  };
}

/** @param {Spot} spot */
function sideResultOf({ side_bets }) {
  const nets = side_bets.flatMap(({ wager }) => wager?.net ?? []);
  const net = nets.reduce((sum, each) => sum + each, 0);
  const parts = [make("span", {}, "side "), signedMoney(net)];
  return nets.length ? make("span", { class: "side-result" }, ...parts) : "";
}

/** All that the seat will stake, but for side bets whose circles have their own figures.
 * @type {(spot: Spot, scene: Scene, hasLabels: boolean, fits: (text: string) => boolean) => HTMLElement} */
function nextStakeTag({ bet, side_bets }, scene, hasLabels, fits) {
  const sides = hasLabels ? [] : side_bets.filter(({ stake }) => stake);
  const stakes = sides.map(({ stake }) => stake ?? 0);
  /** @type {(parts: number[], written: (cents: number) => string) => string} */
  const packed = (parts, written) => [bet, ...parts].map(written).join("+").replaceAll("+$", "+");
  const full = [bet, ...stakes].map(money).join(" + ");
  const summed = stakes.length ? [stakes.reduce((sum, each) => sum + each)] : [];
  const forms = [full, packed(stakes, money), packed(summed, briefMoney)];
  const asNext = scene.stage ? forms.slice(0, 2).map((form) => `Next ${form}`) : [];
  const words = [...asNext, ...forms].find(fits);
  const named = sides.map(({ title, stake }) => `${title} ${money(stake ?? 0)}`);
  const title = [`Next bet ${money(bet)}`, ...named].join(", ");
  return make("span", { class: "tag", title }, words ?? forms[2].slice(stakes.length ? 1 : 0));
}

/** @type {(spot: Spot, cents: number, box: Box, unit: number, tag: Node | string) => HTMLElement} */
function bettingCircle(spot, cents, box, unit, tag) {
  const circle = place(make("div", { class: "circle" }, chipStack(cents, box.w), tag), box);
  circle.style.fontSize = `${unit}px`;
  circle.dataset.place = `${spot.place}`;
  return circle;
}

/** @type {(state: State, layout: SeatsLayout["plates"][number], scene: Scene, widthOf: Ruler) => HTMLElement} */
function plate(state, { spot: laidOut, hand, title, box, unit, brief }, scene, widthOf) {
  const spot = scene.spots.find((other) => other.place === laidOut.place) ?? laidOut;
  const size = Math.max(unit * 0.9, SMALLEST_TEXT);
  const held = hand === undefined || !inPlay(scene) ? undefined : spot.hands[hand];
  const stake = !held ? "" : held.free_bet ? stakeWords(held, true) : briefMoney(held.bet);
  const figure = brief ? stake : money(spot.bankroll);
  const absence = spot.leaving ? "leaving" : spot.sitting_out && !stake ? "away" : "";
  const beside = absence || figure;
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

/** In the circle, or at its edge if the player's own chips are there.
 * @type {(hand: Hand, circle: Box) => HTMLElement} */
function token({ bet, free_bet }, circle) {
  const size = circle.w * (bet ? 0.66 : 0.8);
  const inset = (circle.w - size) / 2;
  const x = circle.x + (bet ? circle.w - size * 0.35 : inset);
  const box = { x, y: circle.y + (bet ? circle.h - size : inset), w: size, h: size };
  const named = { class: "token", role: "img", "aria-label": `Free bet: ${money(free_bet)}` };
  return place(make("div", named, freeToken(size)), box);
}
