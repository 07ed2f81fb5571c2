// Where everything on the felt goes, for any size of window. Nothing here touches the page.

import { clamp } from "../core/dom.js";
import { fitsOnArc, onArc } from "./arc.js";
import { CARD_RATIO, fan } from "./fan.js";
import { SMALLEST_TEXT } from "./fitting.js";
import { inTiles } from "./tiles.js";

/** @type {(scene: Scene, width: number, height: number, isOwn: (spot: Spot) => boolean) => Layout} */
export function layOut(scene, width, height, isOwn) {
  const unit = clamp(Math.min(width / 26, height / 38), SMALLEST_TEXT, 30);
  const rail = clamp(Math.min(width, height) * 0.032, 8, 44);
  const margin = width > height ? rail * 1.5 : 7;
  const arc = fitsOnArc(scene, width - 2 * margin, height);
  const short = height < 420;
  const several = scene.spots.length > 1;

  const dealerShare = !arc ? 0.15 : several ? 0.19 : 0.235;
  const dealerHeight = Math.min(height * dealerShare, width * 0.3);
  const top = short ? 6 : unit;
  const dealerCaption = {
    x: width * 0.3,
    y: top + dealerHeight,
    w: width * 0.4,
    h: (arc ? 2 : 1.6) * unit,
  };
  const printHeight = (short || (!arc && height < 640) ? 1.5 : several ? 4.6 : 6) * unit;
  const rise =
    arc && !short ? Math.min(width * (width > height ? 0.11 : 0.07), height * 0.2) : rail;
  const print = { x: 0, y: dealerCaption.y + dealerCaption.h, w: width, h: printHeight };

  const side = Math.min(dealerHeight * 0.62, width * 0.12);
  const inset = width > height * 1.3 ? width * 0.16 : 8;
  const tray = { x: inset, y: top, w: side, h: side * 1.5 };
  const dealerLeft = inset + side + 6;
  const dealerRoom = { x: dealerLeft, y: top, w: width - 2 * dealerLeft, h: dealerHeight };

  const seatsTop = print.y + print.h;
  const seatsBottom = height - rail - (short ? 0.5 : 0.9) * unit - (arc ? 0 : rise * 0.5);
  const stage = {
    room: { x: margin, y: seatsTop, w: width - 2 * margin, h: seatsBottom - seatsTop },
    unit,
    isOwn,
    widest: Math.min(height * 0.19, width * 0.27),
    lift: (/** @type {number} */ x) => rise * (2 * (x / width) - 1) ** 2,
  };
  return {
    width,
    height,
    unit,
    rail,
    rise,
    print,
    tray,
    shoe: { ...tray, x: width - inset - side },
    dealer: {
      cards: fan(scene.dealer.cards.length, dealerRoom, dealerHeight / CARD_RATIO, 1.06),
      caption: dealerCaption,
    },
    ...(arc ? onArc(scene, stage) : inTiles(scene, stage)),
  };
}
