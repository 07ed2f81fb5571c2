// Where the players' hands go: along the rail if they fit, or else as tiles behind the one in play.

import { clamp } from "./dom.js";
import { CARD_RATIO, fan, fitCards } from "./fan.js";

const NARROWEST_ON_ARC = 74; // pixels for one hand
const ACTIVE_SHARE = 1.45;

/** @typedef {{spot: Spot, index: number, cards: number, active: boolean}} Slot */
/** @typedef {{room: Box, unit: number, widest: number, lift: (x: number) => number}} Stage */

/** @type {(scene: Scene, width: number) => boolean} */
export const fitsOnArc = (scene, width) => width / slotsOf(scene).length >= NARROWEST_ON_ARC * 1.1;

/** @type {(scene: Scene, stage: Stage) => SeatsPlan} */
export function onArc(scene, { room, unit, widest, lift }) {
  const slots = slotsOf(scene);
  const crowded = room.w / slots.length < widest * 1.9;
  const shares = slots.map(
    ({ active, cards }) => (active && crowded ? ACTIVE_SHARE : 1) + 0.14 * Math.max(cards - 2, 0),
  );
  const total = shares.reduce((sum, share) => sum + share);
  const each = Math.min(room.w / total, widest * (slots.length === 1 ? 4 : 2.4));
  const named = scene.spots.length > 1;
  const plateHeight = named ? 2.5 * unit : 0;
  const captionHeight = (each < 10 * unit ? 3.5 : 2.1) * unit;
  const circle = clamp((room.h - plateHeight - captionHeight) * 0.3, 2.2 * unit, each * 0.62);
  const cardsHeight = room.h - plateHeight - captionHeight - circle;

  /** @type {SeatsPlan} */
  const plan = { hands: [], plates: [] };
  let x = room.x + (room.w - each * total) / 2;
  slots.forEach(({ spot, index, cards, active }, i) => {
    const w = each * shares[i];
    const y = room.y - lift(x + w / 2);
    const cardRoom = { x: x + 0.3 * unit, y, w: w - 0.6 * unit, h: cardsHeight };
    const size = Math.min(widest, cardsHeight / CARD_RATIO, crowded ? cardRoom.w / 1.45 : widest);
    const circleTop = y + cardsHeight + captionHeight;
    plan.hands.push({
      spot,
      index,
      unit,
      cards: fan(cards, cardRoom, size * (active || !someoneActs(slots) ? 1 : 0.9)),
      caption: { x: x + 1, y: y + cardsHeight, w: w - 2, h: captionHeight },
      circle: { x: x + (w - circle) / 2, y: circleTop, w: circle, h: circle },
    });
    // One plate a seat, under its middle hand.
    if (named && index === Math.floor((Math.max(spot.hands.length, 1) - 1) / 2)) {
      const box = { x: x + 2, y: circleTop + circle, w: w - 4, h: plateHeight };
      plan.plates.push({ spot, box, unit, brief: false });
    }
    x += w;
  });
  return plan;
}

/** @type {(scene: Scene, stage: Stage) => SeatsPlan} */
export function inTiles(scene, { room, unit, widest }) {
  const slots = slotsOf(scene);
  const active = slots.find((slot) => slot.active);
  const sideways = room.w > room.h * 2;
  const [grid, front] = active ? divide(room, sideways, slots.length) : [room, room];
  const named = scene.spots.length > 1;
  const { columns, w, h, text } = tileSize(slots.length, grid, unit, named, widest);
  const rows = Math.ceil(slots.length / columns);

  /** @type {SeatsPlan} */
  const plan = { hands: [], plates: [] };
  slots.forEach((slot, i) => {
    const row = Math.floor(i / columns);
    const inRow = Math.min(columns, slots.length - row * columns);
    const x = grid.x + (grid.w - inRow * w) / 2 + (i % columns) * w;
    const y = grid.y + (grid.h - rows * h) / 2 + row * h;
    const plate = { x: x + 1, y, w: w - 2, h: named ? 1.4 * text : 0 };
    if (named) plan.plates.push({ spot: slot.spot, box: plate, unit: text, brief: true });
    const tile = { x: x + 2, y: y + plate.h, w: w - 4, h: h - plate.h };
    plan.hands.push(
      slot === active
        ? stacked(slot, front, unit, 2.1, widest)
        : stacked(slot, tile, text, 3, widest * 0.8),
    );
  });
  return plan;
}

/** @type {(scene: Scene) => Slot[]} */
function slotsOf(scene) {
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

/** The room for the tiles, and for the hand in play.
 * @type {(room: Box, sideways: boolean, tiles: number) => Box[]} */
function divide(room, sideways, tiles) {
  const share = tiles > 5 ? 0.63 : 0.48;
  if (sideways) {
    const w = room.w * 0.72;
    return [
      { ...room, w },
      { ...room, x: room.x + w, w: room.w - w },
    ];
  }
  const h = room.h * share;
  return [
    { ...room, h },
    { ...room, y: room.y + h, h: room.h - h },
  ];
}

/** @type {(tiles: number, room: Box, unit: number, named: boolean, widest: number) =>
 *   {columns: number, w: number, h: number, text: number}} */
function tileSize(tiles, room, unit, named, widest) {
  const lines = named ? 4.4 : 3;
  const options = Array.from({ length: tiles }, (_, i) => {
    const [w, tall] = [room.w / (i + 1), room.h / Math.ceil(tiles / (i + 1))];
    const text = Math.min(unit * 0.88, w / 5.6, (tall * 0.56) / lines);
    const { width } = fitCards(3, w - 4, tall - lines * text, widest * 0.8);
    const h = Math.min(tall, width * CARD_RATIO * 1.25 + lines * text);
    return { columns: i + 1, w, h, text, score: width * text };
  });
  return options.reduce((best, option) => (option.score > best.score ? option : best));
}

/** Cards with their caption beneath, or a betting circle where there are none yet.
 * @type {(slot: Slot, box: Box, unit: number, lines: number, widest: number) => HandPlan} */
function stacked({ spot, index, cards }, box, unit, lines, widest) {
  const room = { ...box, h: box.h - lines * unit };
  const size = Math.min(room.w * 0.8, room.h);
  const circle = { x: room.x + (room.w - size) / 2, y: room.y + room.h - size, w: size, h: size };
  return {
    spot,
    index,
    unit,
    cards: fan(cards, room, widest),
    caption: { ...box, y: box.y + room.h, h: lines * unit },
    circle: cards ? null : circle,
  };
}
