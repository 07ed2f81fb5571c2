// Draws a scene on the felt, and again whenever the felt changes size.

import { shoeDrawing, trayDrawing } from "../art/shoe-art.js";
import { byId, make, place } from "../core/dom.js";
import { money } from "../core/format.js";
import { isMine } from "../core/state.js";
import { setUpBackdrop } from "./backdrop.js";
import { setUpCards } from "./cards.js";
import { ruler } from "./fitting.js";
import { drawLabels } from "./labels.js";
import { layOut } from "./layout.js";
import { drawSideCircles } from "./side-circles.js";

const PLACARD_HEIGHT = 34;

/** @param {State} state */
export function setUpFelt(state) {
  const felt = byId("felt");
  const [drawBackdrop, drawCards, widthOf] = [setUpBackdrop(), setUpCards(), ruler()];
  /** @type {[Scene, Scene] | null} */
  let shown = null;

  /**
   * @param {Scene} scene where the cards are going
   * @param {Scene} landed the scene whose totals may be shown
   * @param {number} milliseconds for a card to get there
   */
  function drawFelt(scene, landed, milliseconds) {
    shown = [scene, landed];
    const layout = layOut(scene, felt.clientWidth, felt.clientHeight, (spot) =>
      isMine(state, spot),
    );
    felt.style.setProperty("--slide", `${milliseconds}ms`);
    felt.style.setProperty("--card-width", `${layout.shoe.w * 1.15}px`);
    drawBackdrop(layout, scene.printed);
    drawFurniture(layout, scene, state.you.preferences.show_count && !state.countCheck);
    drawCards(scene, layout, milliseconds > 0);
    drawLabels(state, layout, landed, widthOf);
    drawSideCircles(state, layout, landed);
  }

  new ResizeObserver(() => shown && drawFelt(...shown, 0)).observe(felt);
  return drawFelt;
}

/** Two halves of a pack, riffled together in the middle of the table.
 * @param {number} milliseconds */
export function showShuffle(milliseconds) {
  const cards = Array.from({ length: 14 }, (_, i) => {
    const card = make("i");
    card.style.setProperty("--order", `${i}`);
    card.style.setProperty("--side", i % 2 ? "1" : "-1");
    return card;
  });
  const riffle = make("div", { id: "riffle", "aria-hidden": "true" }, ...cards);
  riffle.style.setProperty("--length", `${milliseconds}ms`);
  byId("felt").append(riffle);
  setTimeout(() => riffle.remove(), milliseconds);
}

/** @type {(layout: Layout, scene: Scene, exactly: boolean) => void} */
function drawFurniture(layout, { shoe, limits }, exactly) {
  /** With the count hidden, a screen reader is told what the eye would make of it.
   * @param {number} cards */
  const about = (cards) =>
    exactly
      ? `${cards} card${cards === 1 ? "" : "s"}`
      : `about ${Math.round((10 * cards) / shoe.size) * 10}%`;
  /** @type {(name: string, art: Node, box: Box) => HTMLElement} */
  const piece = (name, art, box) =>
    place(make("div", { role: "img", "aria-label": name }, art), box);
  byId("furniture").replaceChildren(
    piece(`Shoe: ${about(shoe.left)} left`, shoeDrawing(shoe), layout.shoe),
    piece(`Discard tray: ${about(shoe.discarded)}`, trayDrawing(shoe), layout.tray),
  );
  byId("footer-limits").replaceChildren();
  if (limits) drawPlacard(limits, layout);
}

/** Under the tray, or off the felt where it would hide the printed rules.
 * @type {(limits: number[], layout: Layout) => void} */
function drawPlacard(limits, { tray, print, unit, width }) {
  const [least, most] = limits.map((cents) => money(cents));
  const named = { class: "placard", role: "img", "aria-label": `Bets from ${least} to ${most}` };
  const top = Math.round(tray.y + tray.h + 4);
  const hasRoom = top + PLACARD_HEIGHT < print.y || width > 50 * unit;
  const sign = make("div", named, `${least}–${hasRoom ? "\n" : ""}${most}`);
  if (hasRoom) sign.style.transform = `translate(${Math.round(tray.x)}px, ${top}px)`;
  byId(hasRoom ? "furniture" : "footer-limits").append(sign);
}
