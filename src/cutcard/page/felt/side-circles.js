// The side bets' circles: beside the main one on the felt, and on the rail where that has no room.

import { chipStack } from "../art/chip-art.js";
import { byId, make, place } from "../core/dom.js";
import { briefMoney, money, signedMoney } from "../core/format.js";
import { showList } from "../core/forms.js";
import { inPlay, isMine, mySpot, showsStakes } from "../core/state.js";
import { SMALLEST_TEXT } from "./fitting.js";

export const SMALLEST_LABELLED = 44; // pixels
const GAP = 12;
export const LEAST_BESIDE_LABELS = 42; // for the main circle

/** Labelled ones lie either side of the main circle, and small ones in a column beside it.
 * @type {(count: number, circle: Box, width: number, unit: number) => Box[]} */
export function circlesBeside(count, circle, width, unit) {
  const size = Math.max(SMALLEST_LABELLED, Math.min(circle.w * 0.8, 3 * unit));
  const [onTheLeft, step] = [Math.floor(count / 2), size + GAP];
  const forInsurance = circle.w / 2;
  const reach = Math.max(onTheLeft * step + forInsurance, (count - onTheLeft) * step);
  const places = Array.from({ length: count }, (_, i) => i);
  if (circle.w / 2 + reach <= width / 2 && circle.h >= 0.9 * size) {
    const y = circle.y + (circle.h - size) / 2;
    const first = (/** @type {number} */ i) => circle.x - forInsurance - (onTheLeft - i) * step;
    const later = (/** @type {number} */ i) => circle.x + circle.w + GAP + (i - onTheLeft) * step;
    return places.map((i) => ({ x: i < onTheLeft ? first(i) : later(i), y, w: size, h: size }));
  }
  const withItsTag = Math.max(circle.w, LEAST_BESIDE_LABELS);
  const room = Math.min(circle.h / Math.max(count, 2), (width - withItsTag) / 2 - 5);
  const small = Math.floor(Math.min(room, SMALLEST_LABELLED - 1));
  const top = circle.y + (circle.h - count * small) / 2;
  return places.map((i) => ({
    x: circle.x + (circle.w + withItsTag) / 2 + 4,
    y: top + i * small,
    w: small,
    h: small,
  }));
}

/** @type {(state: State, layout: Layout, scene: Scene) => void} */
export function drawSideCircles(state, layout, scene) {
  const onFelt = layout.hands.flatMap(({ spot: laidOut, sideCircles = [] }) => {
    const spot = scene.spots.find((other) => other.place === laidOut.place) ?? laidOut;
    return spot.side_bets.slice(0, sideCircles.length).map((side, i) => {
      const box = sideCircles[i];
      return { spot, side, box, isLabelled: box.w >= SMALLEST_LABELLED };
    });
  });
  const own = mySpot(state, scene);
  const hasItsOwn = onFelt.some(({ spot, isLabelled }) => spot === own && isLabelled);
  const onRail = own && !hasItsOwn ? own.side_bets.map((side) => ({ spot: own, side })) : [];

  /** They are kept from frame to frame, so that they keep the focus and take quick taps.
   * @type {(list: string, circles: SideCircle[]) => void} */
  function show(list, circles) {
    /** @param {SideCircle} circle */
    const isButton = ({ spot, isLabelled = true }) => isLabelled && isMine(state, spot);
    showList(
      byId(list),
      circles,
      (circle) => `${circle.spot.place} ${circle.side.name} ${isButton(circle)}`,
      (circle) => {
        const takesChips = { "data-repeats": "", "data-side": circle.side.name };
        if (isButton(circle)) return make("button", { type: "button", ...takesChips });
        // The rail has the buttons for these.
        return make("div", { role: "img", ...(isMine(state, circle.spot) ? takesChips : {}) });
      },
      (element, circle) => drawCircle(element, circle, scene, showsStakes(state, circle.spot)),
    );
  }
  show("side-circles", onFelt);
  show("rail-circles", onRail);
}

/** @type {(element: HTMLElement, circle: SideCircle, scene: Scene, isIn: boolean) => void} */
function drawCircle(element, { spot, side, box, isLabelled = true }, scene, isIn) {
  const wager = inPlay(scene) && spot.hands.length ? side.wager : undefined;
  const next = isIn ? (side.stake ?? 0) : 0;
  const net = wager?.net ?? null;
  const cents = wager === undefined ? next : wager ? wager.bet + (net ?? 0) : 0;
  const [figure, words] = net
    ? [`${net > 0 ? "+" : "−"}${briefMoney(Math.abs(net))}`, signedMoney(net)]
    : [cents ? briefMoney(cents) : "", cents ? money(cents) : "no bet"];
  const whose = scene.spots.length > 1 ? `${spot.name}, ` : "";
  element.setAttribute("aria-label", `${whose}${side.title}: ${words}`);
  element.title = `${side.title}: ${words}`;
  element.dataset.place = `${spot.place}`;
  element.className = `side-circle${side.wager?.hit && cents ? " won" : ""}${figure ? " staked" : ""}`;
  element.replaceChildren(chipStack(cents, 0));
  if (isLabelled) element.append(make("b", {}, side.title), make("span", {}, figure));
  if (box) place(element, box).style.fontSize = `${Math.max(box.w * 0.26, SMALLEST_TEXT)}px`;
}
