import { setUpDialog } from "./dialogs.js";
import { byId, make } from "./dom.js";
import { state } from "./state.js";

export const setUpHelp = () => setUpDialog("help", showHelp);

function showHelp() {
  /** @type {(id: string, tag: "p" | "li", texts: string[]) => void} */
  const fill = (id, tag, texts) => byId(id).replaceChildren(...texts.map((t) => make(tag, {}, t)));
  fill("how-to-play", "p", state.catalog.how_to_play);
  fill("rules-in-force", "li", state.table.rules.words);
  fill("counting", "p", state.catalog.counting);
}
