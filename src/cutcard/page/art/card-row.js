// Cards shown off the felt, in drills and replays.

import { make } from "../core/dom.js";
import { cardName } from "../core/format.js";
import { cardBack, cardFace } from "./card-art.js";

/** @type {(caption: string, cards: Card[], small?: boolean) => HTMLElement} */
export function cardRow(caption, cards, small = false) {
  const pictures = cards.map((card) =>
    make(
      "span",
      { role: "img", "aria-label": cardName(card) },
      card ? cardFace(card, small) : cardBack(),
    ),
  );
  const row = make("div", { class: small ? "card-row small" : "card-row" }, ...pictures);
  return make("figure", {}, row, make("figcaption", {}, caption));
}
