// The players' hands on a crowded felt: as tiles, behind or beside the one in play.

import { inPlay } from "../core/state.js";
import { slotsOf } from "./arc.js";
import { CARD_RATIO, fan, fitCards, SMALL_CARD, SMALLEST_CARD } from "./fan.js";
import { SMALLEST_TEXT } from "./fitting.js";

const GAP = 4;
const NARROWEST = 50; // pixels
// In lines of text.
const [HEADING, ONE_LINE, TWO_LINES, FOOTER] = [1.3, 1.5, 2.9, 1.25];

/** @typedef {{columns: number, w: number, h: number, text: number, lines: number, card: number, score: number}} Tiling */
/** @typedef {"sideResult" | "nextStake"} Footer */

/** @type {(scene: Scene, stage: Stage) => SeatsLayout} */
export function inTiles(scene, stage) {
  const { unit, widest, isOwn } = stage;
  const active = slotsOf(scene).find((slot) => slot.active);
  const { slots, footers, isWholeSeat, grid, front, columns, w, h, text, lines, card } =
    arrangement(scene, stage);
  const rows = Math.ceil(slots.length / columns);

  /** @type {SeatsLayout} */
  const layout = { hands: [], plates: [] };
  slots.forEach((slot, i) => {
    const row = Math.floor(i / columns);
    const inRow = Math.min(columns, slots.length - row * columns);
    const x = grid.x + (grid.w - inRow * w) / 2 + (i % columns) * w;
    const y = grid.y + (row + 0.5) * (grid.h / rows) - h / 2;
    const box = { x: x + 1, y, w: w - 2, h: HEADING * text };
    const title = scene.spots.length > 1 ? slot.spot.name : `Hand ${slot.index + 1}`;
    layout.plates.push({ spot: slot.spot, hand: slot.index, title, box, unit: text, brief: true });
    const below = { ...box, y: y + box.h, h: h - box.h - footers.length * FOOTER * text };
    const hand = { ...stacked(slot, below, text, lines, card), inTile: true, isWholeSeat };
    for (const [line, footer] of slot.index ? [] : footers.entries())
      hand[footer] = { ...box, y: below.y + below.h + line * FOOTER * text, h: FOOTER * text };
    layout.hands.push(hand);
  });
  if (active) {
    // Unnamed, the large hand would pass for one's own.
    const box = { ...front, h: isOwn(active.spot) ? 0 : HEADING * unit };
    if (box.h)
      layout.plates.push({ spot: active.spot, title: active.spot.name, box, unit, brief: true });
    const below = { ...front, y: front.y + box.h, h: front.h - box.h };
    layout.hands.push(stacked(active, below, unit, 2, widest));
  }
  return layout;
}

/** With every hand if they fit. If not, a round in play goes without its side results, and a
 * finished one has one tile for each seat, so that no stake is ever left out.
 * @param {Scene} scene
 * @param {Stage} stage */
function arrangement(scene, stage) {
  const [all, { room }] = [slotsOf(scene), stage];
  const slots = all.filter((slot) => !slot.active);
  const captions = inPlay(scene) ? [ONE_LINE] : [TWO_LINES, ONE_LINE];
  const hasWagers = scene.spots.some((spot) => spot.side_bets.some(({ wager }) => wager));
  /** @type {Footer[]} */
  const footers = hasWagers ? ["sideResult"] : [];
  if (!inPlay(scene)) footers.push("nextStake");

  /** @type {(slots: Slot[], footers: Footer[], isWholeSeat?: boolean) => Tiling & {slots: Slot[], footers: Footer[], isWholeSeat: boolean, grid: Box, front: Box}} */
  function arranged(slots, footers, isWholeSeat = false) {
    const rooms = all.some((slot) => slot.active) ? divisions(room, slots.length) : [[room, room]];
    const ways = rooms.flatMap(([grid, front]) =>
      captions
        .flatMap((lines) => tilings(slots.length, grid, lines, footers.length, stage))
        .map((tiling) => ({ ...tiling, grid, front })),
    );
    return { ...best(ways), slots, footers, isWholeSeat };
  }

  const whole = arranged(slots, footers);
  if (whole.score > 0) return whole;
  if (inPlay(scene)) return arranged(slots, []);
  return {
    ...arranged(
      slots.filter(({ index }) => !index),
      footers,
      true,
    ),
    card: 0,
  };
}

/** The ways to share the room between the tiles and the hand in play.
 * @type {(room: Box, tiles: number) => Box[][]} */
function divisions(room, tiles) {
  const [w, h] = [room.w * 0.66, room.h * (tiles > 4 ? 0.6 : 0.45)];
  const beside = [
    { ...room, w },
    { ...room, x: room.x + w + GAP, w: room.w - w - GAP, h: room.h * 0.85 },
  ];
  const behind = [
    { ...room, h },
    { ...room, y: room.y + h + GAP, h: room.h - h - GAP },
  ];
  return room.w > room.h * 1.7 ? [beside] : room.h < 240 ? [behind, beside] : [behind];
}

/** Each number of columns. Where there is no room for cards, the words alone are shown.
 * @type {(tiles: number, room: Box, lines: number, footers: number, stage: Stage) => Tiling[]} */
function tilings(tiles, room, lines, footers, { unit, widest }) {
  const allLines = HEADING + lines + footers * FOOTER;
  const largest = Math.min(widest * 0.7, tiles > 4 ? Math.max(SMALL_CARD - 1, unit * 4) : widest);
  return Array.from({ length: Math.max(tiles, 1) }, (_, i) => {
    const [w, tall] = [room.w / (i + 1), room.h / Math.ceil(tiles / (i + 1))];
    const text = Math.max(Math.min(unit * 0.92, w / 7, (tall * 0.46) / allLines), SMALLEST_TEXT);
    const spare = tall - allLines * text;
    const fitted = fitCards(2, w * 0.78, spare, largest).width;
    const card = fitted >= SMALLEST_CARD ? fitted : 0;
    const h = card * CARD_RATIO + allLines * text;
    // A line that holds both a total and a result needs the width for them.
    const legible = Math.min(w / (text * (lines === ONE_LINE ? 8 : 6.5)), 1);
    const score =
      spare < 0 || w < NARROWEST
        ? Math.min(spare, w - NARROWEST)
        : (card || 1) * (text * legible) ** 2;
    return { columns: i + 1, w, h, text, lines, card, score };
  });
}

/** @type {<Scored extends {score: number}>(options: Scored[]) => Scored} */
const best = (options) => options.reduce((most, each) => (each.score > most.score ? each : most));

/** Cards with their caption beneath, or a betting circle where there are none yet.
 * @type {(slot: Slot, box: Box, unit: number, lines: number, widest: number) => HandLayout} */
function stacked({ spot, index, cards }, box, unit, lines, widest) {
  const room = { x: box.x + GAP, y: box.y, w: box.w - 2 * GAP, h: box.h - lines * unit };
  const size = Math.min(room.w * 0.8, box.h - GAP);
  const circle = { x: room.x + (room.w - size) / 2, y: room.y, w: size, h: size };
  return {
    spot,
    index,
    unit,
    cards: widest ? fan(cards, room, widest) : [],
    caption: { ...box, y: box.y + room.h, h: lines * unit },
    circle: cards ? null : circle,
  };
}
