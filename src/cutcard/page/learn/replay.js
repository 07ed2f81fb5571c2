// A past round, one decision at a time.

import { cardRow } from "../art/card-row.js";
import { make } from "../core/dom.js";
import { money, signedMoney, stakeWords } from "../core/format.js";

/** @type {(steps: ReplayStep[], at: number) => HTMLElement} */
export function replay(steps, at) {
  const stage = make("div", { class: "stage" });
  const words = make("span", { role: "status" });
  const [back, next] = ["Back", "Next"].map((label) =>
    make("button", { type: "button", "data-repeats": "" }, label),
  );
  /** @param {number} change */
  function step(change) {
    at = Math.max(0, Math.min(at + change, steps.length - 1));
    const { hands, wagers, dealer } = steps[at];
    const house = cardRow(dealer.value ? `Dealer: ${dealer.value}` : "Dealer", dealer.cards, true);
    const figures = make("div", {}, ...hands.map(handFigure));
    stage.replaceChildren(house, figures, ...wagers.map(wagerLine));
    words.textContent = steps[at].words;
    stage.parentElement?.scrollIntoView({ block: "nearest" });
    back.setAttribute("aria-disabled", `${at === 0}`);
    next.setAttribute("aria-disabled", `${at === steps.length - 1}`);
  }
  back.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  step(0);
  return make("div", { class: "replay" }, make("div", { class: "row" }, back, words, next), stage);
}

/** @type {(stake: string, net: number | null) => string} */
const betWords = (stake, net) => `bet ${stake}${net === null ? "" : `, ${signedMoney(net)}`}`;

/** @param {ReplayStep["wagers"][number]} wager */
const wagerLine = ({ name, title, bet, net }) =>
  make("div", {}, `${name}: ${title}, ${betWords(money(bet), net)}`);

/** @param {ReplayStep["hands"][number]} hand */
function handFigure(hand) {
  const { name, value, bonus, cards, net, in_play } = hand;
  const figures = [bonus ?? value, betWords(stakeWords(hand), net)].filter(Boolean).join(", ");
  const figure = cardRow(`${in_play ? "▶ " : ""}${name}: ${figures}`, cards, true);
  if (in_play) figure.setAttribute("aria-current", "true");
  return figure;
}
