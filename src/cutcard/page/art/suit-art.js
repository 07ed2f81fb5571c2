// The four suits as shapes, each about 100 units across and centred on the origin.

/** @type {Record<string, string>} */
const SHAPES = {
  S: "M0-52C12-30 46-14 46 12C46 34 18 40 5 22C6 36 11 44 19 50H-19C-11 44-6 36-5 22C-18 40-46 34-46 12C-46-14-12-30 0-52Z",
  H: "M0 50C-12 28-47 8-47-20C-47-50-10-56 0-26C10-56 47-50 47-20C47 8 12 28 0 50Z",
  D: "M0-54Q18-24 42 0Q18 24 0 54Q-18 24-42 0Q-18-24 0-54Z",
  C: "M-14-9A23 23 0 1 1 14-9A23 23 0 1 1 5 21C6 36 11 44 19 50H-19C-11 44-6 36-5 21A23 23 0 1 1-14-9Z",
};

/** @param {string} suit */
export const inkOf = (suit) => ("HD".includes(suit) ? "#c4162a" : "#171b22");

/** @type {(suit: string, x: number, y: number, size: number, flip?: boolean, ink?: string) => string} */
export const pip = (suit, x, y, size, flip = false, ink = inkOf(suit)) =>
  `<path d="${SHAPES[suit]}" fill="${ink}"
    transform="translate(${x} ${y}) scale(${(flip ? -size : size) / 100})"/>`;
