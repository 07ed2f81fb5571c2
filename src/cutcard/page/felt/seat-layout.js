// Where the players' hands go: along the rail if they fit, or else as tiles behind the one in play.

import { clamp } from "../core/dom.js";
import { CARD_RATIO, fan, fitCards, SMALL_CARD } from "./fan.js";

const NARROWEST_ON_ARC = 74; // pixels for one hand
const TILE_GAP = 4;
const PLATE_LINES = 1.5;
const ACTIVE_SHARE = 1.5;

/** @typedef {{spot: Spot, index: number, cards: number, active: boolean}} Slot */
/** @typedef {{room: Box, unit: number, widest: number, lift: (x: number) => number,
 *   isOwn: (spot: Spot) => boolean}} Stage */

/** @type {(scene: Scene, width: number, height: number) => boolean} */
export const fitsOnArc = (scene, width, height) =>
  width / slotsOf(scene).length >= Math.max(NARROWEST_ON_ARC, width < height ? height / 4 : 0);

/** @type {(scene: Scene, stage: Stage) => SeatsPlan} */
export function onArc(scene, { room, unit, widest, lift, isOwn }) {
  const slots = slotsOf(scene);
  const crowded = room.w / slots.length < widest * 1.9;
  const shares = slots.map(
    ({ active, cards }) => (active && crowded ? ACTIVE_SHARE : 1) + 0.2 * Math.max(cards - 2, 0),
  );
  const total = shares.reduce((sum, share) => sum + share);
  const each = Math.min(room.w / total, widest * (slots.length === 1 ? 4 : 2.4));
  const named = scene.spots.length > 1 || !isOwn(scene.spots[0]);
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
    const cardRoom = { x: x + each * 0.07, y, w: w - each * 0.14, h: cardsHeight };
    const across = crowded ? ((active ? ACTIVE_SHARE : 1) * each) / 1.6 : widest;
    const size = Math.min(widest, cardsHeight / CARD_RATIO, across);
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
      plan.plates.push({ spot, title: spot.name, box, unit, brief: false });
    }
    x += w;
  });
  return plan;
}

/** @type {(scene: Scene, stage: Stage) => SeatsPlan} */
export function inTiles(scene, { room, unit, widest, isOwn }) {
  const active = slotsOf(scene).find((slot) => slot.active);
  const slots = slotsOf(scene).filter((slot) => !slot.active);
  const [grid, front] = active ? divide(room, slots.length) : [room, room];
  const captionLines = active ? 1.8 : 3.1;
  const { columns, w, h, text, card } = tileSize(slots.length, grid, unit, captionLines, widest);
  const rows = Math.ceil(slots.length / columns);

  /** @type {SeatsPlan} */
  const plan = { hands: [], plates: [] };
  slots.forEach((slot, i) => {
    const row = Math.floor(i / columns);
    const inRow = Math.min(columns, slots.length - row * columns);
    const x = grid.x + (grid.w - inRow * w) / 2 + (i % columns) * w;
    const y = grid.y + (row + 0.5) * (grid.h / rows) - h / 2;
    const box = { x: x + 1, y, w: w - 2, h: PLATE_LINES * text };
    const tile = { x: x + TILE_GAP, y: y + box.h, w: w - 2 * TILE_GAP, h: h - box.h };
    const title = scene.spots.length > 1 ? slot.spot.name : `Hand ${slot.index + 1}`;
    plan.plates.push({ spot: slot.spot, title, box, unit: text, brief: true });
    plan.hands.push(stacked(slot, tile, text, captionLines, card));
  });
  if (active) {
    // Unnamed, the large hand would pass for one's own.
    const box = { ...front, h: isOwn(active.spot) ? 0 : PLATE_LINES * unit };
    if (box.h)
      plan.plates.push({ spot: active.spot, title: active.spot.name, box, unit, brief: true });
    const below = { ...front, y: front.y + box.h, h: front.h - box.h };
    plan.hands.push(stacked(active, below, unit, 2, widest));
  }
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
 * @type {(room: Box, tiles: number) => Box[]} */
function divide(room, tiles) {
  if (room.w > room.h * 1.7) {
    const w = room.w * 0.66;
    return [
      { ...room, w },
      { ...room, x: room.x + w + TILE_GAP, w: room.w - w - TILE_GAP, h: room.h * 0.85 },
    ];
  }
  const h = room.h * (tiles > 4 ? 0.6 : 0.45);
  return [
    { ...room, h },
    { ...room, y: room.y + h + TILE_GAP, h: room.h - h - TILE_GAP },
  ];
}

/** The grid with the most readable tiles.
 * @type {(tiles: number, room: Box, unit: number, captionLines: number, widest: number) =>
 *   {columns: number, w: number, h: number, text: number, card: number}} */
function tileSize(tiles, room, unit, captionLines, widest) {
  const lines = PLATE_LINES + captionLines;
  const options = Array.from({ length: Math.max(tiles, 1) }, (_, i) => {
    const [w, tall] = [room.w / (i + 1), room.h / Math.ceil(tiles / (i + 1))];
    const text = Math.min(unit * 0.92, w / (captionLines < 2 ? 7.5 : 5.6), (tall * 0.46) / lines);
    const largest =
      tiles > 4 ? Math.min(widest * 0.7, Math.max(SMALL_CARD - 1, unit * 4)) : widest * 0.7;
    const card = fitCards(2, w * 0.78, tall - lines * text, largest).width;
    const h = Math.min(tall, card * CARD_RATIO + lines * text);
    return { columns: i + 1, w, h, text, card, score: card * text ** 2 };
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
