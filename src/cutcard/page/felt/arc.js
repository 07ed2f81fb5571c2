// The players' hands along the rail, where they fit.

import { clamp } from "../core/dom.js";
import { CARD_RATIO, fan } from "./fan.js";
import { circlesBeside, LEAST_BESIDE_LABELS } from "./side-circles.js";

const NARROWEST_ON_ARC = 74; // pixels for one hand
const ACTIVE_SHARE = 1.5;

/** @type {(scene: Scene, width: number, height: number) => boolean} */
export const fitsOnArc = (scene, width, height) =>
  width / slotsOf(scene).length >= Math.max(NARROWEST_ON_ARC, width < height ? height / 4 : 0);

/** @type {(scene: Scene, stage: Stage) => SeatsLayout} */
export function onArc(scene, { room, unit, widest, lift, isOwn }) {
  const slots = slotsOf(scene);
  const crowded = room.w / slots.length < widest * 1.9;
  const shares = slots.map(
    ({ active, cards }) => (active && crowded ? ACTIVE_SHARE : 1) + 0.2 * Math.max(cards - 2, 0),
  );
  const total = shares.reduce((sum, share) => sum + share);
  const hasSideBets = scene.spots.some((spot) => spot.side_bets.length);
  const each = Math.min(
    room.w / total,
    Math.max(widest * (slots.length === 1 ? 4 : 2.4), hasSideBets ? 24 * unit : 0),
  );
  const named = scene.spots.length > 1 || !isOwn(scene.spots[0]);
  const plateHeight = named ? 2.5 * unit : 0;
  const captionHeight = (each < 10 * unit ? 3.5 : 2.1) * unit;
  const least = Math.max(2.2 * unit, hasSideBets && slots.length === 1 ? LEAST_BESIDE_LABELS : 0);
  const circle = clamp((room.h - plateHeight - captionHeight) * 0.3, least, each * 0.62);
  const cardsHeight = room.h - plateHeight - captionHeight - circle;

  /** @type {SeatsLayout} */
  const layout = { hands: [], plates: [] };
  let x = room.x + (room.w - each * total) / 2;
  slots.forEach(({ spot, index, cards, active }, i) => {
    const w = each * shares[i];
    const y = room.y - lift(x + w / 2);
    const cardRoom = { x: x + each * 0.07, y, w: w - each * 0.14, h: cardsHeight };
    const across = crowded ? ((active ? ACTIVE_SHARE : 1) * each) / 1.6 : widest;
    const size = Math.min(widest, cardsHeight / CARD_RATIO, across);
    const circleTop = y + cardsHeight + captionHeight;
    const main = { x: x + (w - circle) / 2, y: circleTop, w: circle, h: circle };
    layout.hands.push({
      spot,
      index,
      unit,
      cards: fan(cards, cardRoom, size * (active || !someoneActs(slots) ? 1 : 0.9)),
      caption: { x: x + 1, y: y + cardsHeight, w: w - 2, h: captionHeight },
      circle: main,
      sideCircles: circlesBeside(index ? 0 : spot.side_bets.length, main, w, unit),
    });
    // One plate a seat, under its middle hand.
    if (named && index === Math.floor((Math.max(spot.hands.length, 1) - 1) / 2)) {
      const box = { x: x + 2, y: circleTop + circle, w: w - 4, h: plateHeight };
      layout.plates.push({ spot, title: spot.name, box, unit, brief: false });
    }
    x += w;
  });
  return layout;
}

/** @type {(scene: Scene) => Slot[]} */
export function slotsOf(scene) {
  return scene.spots.flatMap((spot) =>
    (spot.hands.length ? spot.hands : [{ cards: [] }]).map(({ cards }, index) => ({
      spot,
      index,
      cards: cards.length,
      active: spot.active_hand === index,
    })),
  );
}

/** @param {Slot[]} slots */
const someoneActs = (slots) => slots.some((slot) => slot.active);
