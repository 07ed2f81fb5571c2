import { drawing } from "../core/dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 18.5v-13L7.5 9.5z";
const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

/** @type {Record<string, string>} */
const STROKES = {
  sound: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  help: `${RING}M9.3 9.5a2.7 2.7 0 1 1 4.2 2.3c-1 .6-1.5 1-1.5 2M12 17v.1`,
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4.5v5M9 14.5v5",
  learn: "M2 9l10-5 10 5-10 5zM6 11v5c3 3 9 3 12 0v-5M22 9v6",
  invite: "M9 4a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM2 20c1-7 13-7 14 0M19 7v6M16 10h6",
  hint: "M9 17v-1.5a6.5 6.5 0 1 1 6 0V17zM10 20.5h4",
  close: "M6 6l12 12M18 6L6 18",
  minus: "M5 12h14",
  plus: "M5 12h14M12 5v14",
  hit: "M7 3h10a2 2 0 0 1 2 2v14a2 2 0 0 1-2 2H7a2 2 0 0 1-2-2V5a2 2 0 0 1 2-2zM9 12h6M12 9v6",
  stand:
    "M8 13V6a1.5 1.5 0 0 1 3 0v5V4a1.5 1.5 0 0 1 3 0v7V5.5a1.5 1.5 0 0 1 3 0V12V8.5a1.5 1.5 0 0 1 3 0V15a6.5 6.5 0 0 1-12 3.5L4.3 13A1.5 1.5 0 0 1 7 11.7z",
  chips: "M4 7c0-4 16-4 16 0s-16 4-16 0v10c0 4 16 4 16 0V7M4 12c0 4 16 4 16 0",
  split: "M12 21v-8L5 5M12 13l7-8M5 10V5h5M19 10V5h-5",
  surrender: "M6 21V4c5-3 7 3 13 0v9c-6 3-8-3-13 0",
  insure: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM9 12l2 2 4-4",
};

/**
 * @param {Element} button
 * @param {string} name
 */
export function setIcon(button, name) {
  button.querySelector(".icon")?.remove();
  const icon = drawing("0 0 24 24", `<path d="${STROKES[name]}"/>`);
  icon.classList.add("icon");
  button.prepend(icon);
}
