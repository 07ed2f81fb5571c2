// Numbers and cards in words.

/** @param {number} cents */
export function money(cents) {
  const minimumFractionDigits = cents % 100 ? 2 : 0;
  const dollars = (Math.abs(cents) / 100).toLocaleString("en-US", { minimumFractionDigits });
  return `${cents < 0 ? "−" : ""}$${dollars}`;
}

/** @param {number} cents */
export const signedMoney = (cents) => (cents > 0 ? "+" : "") + money(cents);

/** In six characters or so.
 * @param {number} cents */
export function briefMoney(cents) {
  const compact = { notation: /** @type {const} */ ("compact"), maximumSignificantDigits: 4 };
  return cents < 10000 ? money(cents) : `$${(cents / 100).toLocaleString("en-US", compact)}`;
}

/** Such as "$25", "$25 free" or "$25 + $25 free"; and in brief "Free" or "$25+free".
 * @type {(hand: Hand, brief?: boolean) => string} */
export function stakeWords({ bet, free_bet }, brief = false) {
  if (!free_bet) return money(bet);
  if (brief) return bet ? `${briefMoney(bet)}+free` : "Free";
  return `${bet ? `${money(bet)} + ` : ""}${money(free_bet)} free`;
}

/** @param {number} number */
export function signed(number) {
  const rounded = Math.round(Math.abs(number) * 10) / 10;
  return rounded ? `${number < 0 ? "−" : "+"}${rounded}` : "0";
}

/** @param {string} words */
export const capitalized = (words) => words.charAt(0).toUpperCase() + words.slice(1);

/** @type {Record<string, string>} */
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
/** @type {Record<string, string>} */
const SUITS = { S: "spades", H: "hearts", D: "diamonds", C: "clubs" };

/** @param {Card} card */
export function cardName(card) {
  if (!card) return "face-down card";
  const rank = card.slice(0, -1);
  return `${RANKS[rank] ?? rank} of ${SUITS[card.slice(-1)]}`;
}
