// How one hand's cards lie in the room that they have.

export const CARD_RATIO = 1.4;
export const SMALL_CARD = 62; // narrower than this, a card is drawn with a larger index
export const SMALLEST_CARD = 24; // whose index is the smallest text

const ROW_DROP = 0.6; // of a card's height: the row beneath keeps its index showing
const LOOSEST_STEP = 0.62;

/**
 * The widest card with which this many fit, every index showing, and the rows that takes.
 * @type {(count: number, w: number, h: number, widest: number) => {width: number, rows: number}}
 */
export function fitCards(count, w, h, widest) {
  let best = { width: 0, rows: 1 };
  for (let rows = 1; rows <= 3; rows++) {
    const across = Math.ceil(Math.max(count, 2) / rows);
    const tallest = Math.min(widest, h / CARD_RATIO / (1 + (rows - 1) * ROW_DROP));
    const large = Math.min(tallest, w / (1 + (across - 1) * 0.29));
    const small = Math.min(tallest, w / (1 + (across - 1) * 0.44), SMALL_CARD - 1);
    const width = large >= SMALL_CARD ? large : small;
    if (width > best.width * 1.15) best = { width, rows };
  }
  return best;
}

/**
 * Where each card goes: centred, and standing on the bottom of the room.
 * @type {(count: number, room: Box, widest: number, loosest?: number) => Box[]}
 */
export function fan(count, room, widest, loosest = LOOSEST_STEP) {
  const best = fitCards(count, room.w, room.h, widest);
  // Rather than be smaller still, they lie closer.
  const [w, rows] = best.width < SMALLEST_CARD ? [SMALLEST_CARD, 1] : [best.width, best.rows];
  const h = w * CARD_RATIO;
  const across = Math.ceil(count / rows);
  const step = Math.min(w * loosest, (room.w - w) / Math.max(across - 1, 1));
  const left = room.x + (room.w - w - step * (across - 1)) / 2;
  const top = room.y + room.h - h - (rows - 1) * ROW_DROP * h;
  return Array.from({ length: count }, (_, i) => ({
    x: left + (i % across) * step,
    y: top + Math.floor(i / across) * ROW_DROP * h,
    w,
    h,
  }));
}
