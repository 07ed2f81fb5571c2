// The jack, queen and king: one half-length figure, drawn twice, head to foot.

import { pip } from "./suit-art.js";

const [GOLD, SKIN, LINE, IVORY] = ["#e0ac3c", "#fbe3c4", "#2a2320", "#fffaf0"];

/** @type {(d: string, fill: string) => string} */
const shape = (d, fill) =>
  `<path d="${d}" fill="${fill}" stroke="${LINE}" stroke-width=".7" stroke-linejoin="round"/>`;

const FACE = `${shape("M42 35h16v9c0 7-4 11-8 11s-8-4-8-11z", SKIN)}
  <path d="M44.5 40.5h3.5M52 40.5h3.5M50 42l-1 4h2" fill="none" stroke="${LINE}" stroke-width=".7"/>
  <path d="M46.4 42.2v.1M53.6 42.2v.1" stroke="${LINE}" stroke-width="1.6" stroke-linecap="round"/>`;
const LIPS = '<path d="M47.5 49q2.5 2.2 5 0z" fill="#c4162a"/>';

/** @type {Record<string, (main: string) => {behind: string, front: string}>} */
const FIGURES = {
  K: (main) => ({
    behind:
      shape("M69 60V28l2-5 2 5v32z", "#dfe5ea") +
      shape("M66.5 52h9v2.5h-9z", GOLD) +
      shape("M40 35h20c3 7 4 14 1 19H39c-3-5-2-12 1-19z", "#cfd3d6"),
    front:
      shape("M42 45c2 4 5 2 8 1.5 3 .5 6 2.5 8-1.5 1 8-3 14-8 17-5-3-9-9-8-17z", "#e9ebec") +
      LIPS +
      shape("M41 31c0-11 18-11 18 0z", main) +
      shape("M40 36l-3-14 7.5 7L50 18l5.5 11 7.5-7-3 14z", GOLD) +
      shape("M50 29l2 2.7-2 2.7-2-2.7z", main),
  }),
  Q: (main) => ({
    behind:
      shape("M41 33h18c6 8 3 16 8 25H33c5-9 2-17 8-25z", "#a8552a") +
      `<path d="M70 62q-2-12 0-20" fill="none" stroke="#2c7a4b" stroke-width="1.3"/>` +
      pip("C", 70, 39, 10, false, main) +
      `<circle cx="70" cy="39" r="1.5" fill="${GOLD}"/>`,
    front:
      LIPS +
      shape("M41 42c0-5 1-7 3-8h12c2 1 3 3 3 8-3-2-7-3-9-6-2 3-6 4-9 6z", "#a8552a") +
      shape("M41 35l-2-9 5 4 1.5-7 4.5 5 4.5-5 1.5 7 5-4-2 9q-9-3-18 0z", GOLD) +
      `<circle cx="50" cy="23" r="2" fill="${main}"/>`,
  }),
  J: (main) => ({
    behind:
      shape("M69.3 62V30h1.4v32z", "#8a5a2b") +
      shape("M70 20l3 9-3 4-3-4z", "#dfe5ea") +
      shape("M40 35h20c1 6 4 10 2 15H38c-2-5 1-9 2-15z", GOLD),
    front:
      LIPS +
      shape("M50 30c0-8 6-12 14-12-1 7-6 11-12 13z", IVORY) +
      shape("M40 34c-6-5 1-9 10-9s16 4 10 9z", main) +
      shape("M40 33.5h20v3.5H40z", GOLD),
  }),
};

/**
 * @param {string} rank
 * @param {string} suit
 */
export function court(rank, suit) {
  const [main, trim] = "HD".includes(suit) ? ["#c4162a", "#21406f"] : ["#21406f", "#c4162a"];
  const { behind, front } = FIGURES[rank](main);
  const half = `${behind}
    ${shape("M26 70v-4c2-8 11-10 17-12h14c6 2 15 4 17 12v4z", main)}
    ${shape("M42 54h16l3 16H39z", trim)}
    ${shape("M38 55.5l4-1.5 3 16h-6zM62 55.5l-4-1.5-3 16h6z", GOLD)}
    ${shape("M43 53h14l-7 9z", IVORY)}
    ${pip(suit, 33, 64.5, 6, false, GOLD)}${pip(suit, 67, 64.5, 6, false, GOLD)}
    ${FACE}${front}`;
  return `<rect x="26" y="13" width="48" height="114" rx="3" fill="#f7ecd0" stroke="${GOLD}"/>
    ${half}<g transform="rotate(180 50 70)">${half}</g>
    ${shape("M26 68h48v4H26z", GOLD)}${shape("M50 64l5 6-5 6-5-6z", IVORY)}`;
}

/** A crown alone, for a card too small for a figure. */
export const crown = () => shape("M47 92l-5-26 13 11 11-18 11 18 13-11-5 26z", GOLD);
