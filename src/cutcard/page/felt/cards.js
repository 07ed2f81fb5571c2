// The cards on the felt. Each keeps its element from scene to scene, so a change of place slides.

import { cardBack, cardFace } from "../art/card-art.js";
import { byId, make, place } from "../core/dom.js";
import { cardName } from "../core/format.js";
import { SMALL_CARD } from "./fan.js";

const LONGEST_SWEEP_MILLISECONDS = 600;

/** @returns {(scene: Scene, layout: Layout, animated: boolean) => void} */
export function setUpCards() {
  /** @type {Map<string, HTMLElement>} */
  const onFelt = new Map();
  return (scene, layout, animated) => {
    const wanted = cardsOf(scene, layout);
    for (const [key, element] of onFelt) {
      if (wanted.has(key)) continue;
      onFelt.delete(key);
      if (animated) sweepAway(element, layout.tray);
      else element.remove();
    }
    for (const [key, { card, box, order, owner }] of wanted) {
      const element = onFelt.get(key) ?? comeFromShoe(layout.shoe, animated);
      onFelt.set(key, element);
      showFace(element, card, box.w < SMALL_CARD);
      element.dataset.owner = owner;
      element.style.zIndex = `${order}`;
      place(element, box);
    }
  };
}

/** @type {(scene: Scene, layout: Layout) => Map<string, {card: Card, box: Box, order: number, owner: string}>} */
function cardsOf(scene, layout) {
  const cards = new Map();
  scene.dealer.cards.forEach((card, order) => {
    const box = layout.dealer.cards[order];
    cards.set(`${scene.round} dealer ${order}`, { card, box, order, owner: "dealer" });
  });
  for (const { spot, index, cards: boxes } of layout.hands) {
    spot.hands[index]?.cards.slice(0, boxes.length).forEach((card, order) => {
      // Known by its face, not its position, so that it moves when its pair is split.
      let key = `${scene.round} ${spot.place} ${card}`;
      while (cards.has(key)) key += "'";
      cards.set(key, { card, box: boxes[order], order, owner: `${spot.place}-${index}` });
    });
  }
  return cards;
}

/** @type {(shoe: Box, animated: boolean) => HTMLElement} */
function comeFromShoe(shoe, animated) {
  const sides = make(
    "div",
    {},
    make("div", { class: "back" }, cardBack()),
    make("div", { class: "face" }),
  );
  const element = make("div", { class: "card down", role: "img" }, sides);
  byId("cards").append(element);
  if (animated) {
    place(element, {
      x: shoe.x + shoe.w * 0.17,
      y: shoe.y + shoe.h * 0.6,
      w: shoe.w * 0.66,
      h: shoe.w * 0.92,
    });
    element.getBoundingClientRect(); // so that the slide starts from there
  }
  return element;
}

/** @type {(element: HTMLElement, card: Card, small: boolean) => void} */
function showFace(element, card, small) {
  const look = `${card} ${small}`;
  if (element.dataset.look === look) return;
  element.dataset.look = look;
  element.setAttribute("aria-label", cardName(card));
  element.classList.toggle("down", !card);
  if (card) element.querySelector(".face")?.replaceChildren(cardFace(card, small));
}

/** @type {(element: HTMLElement, tray: Box) => void} */
function sweepAway(element, tray) {
  element.classList.add("swept");
  element.setAttribute("aria-hidden", "true");
  place(element, { ...tray, h: tray.w * 1.4 });
  setTimeout(() => element.remove(), LONGEST_SWEEP_MILLISECONDS);
}
