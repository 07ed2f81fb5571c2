// Settings: the save as a file, to carry a game to another device.

import { byId, download, field } from "../core/dom.js";
import { showRefusal } from "../core/requests.js";

/** @param {App} app */
export function setUpSaveFile(app) {
  const picker = field("save-picker");
  /** @param {string} words */
  const say = (words) => byId("save-status").replaceChildren(words);

  /** @param {File} file */
  async function load(file) {
    const { bytes, refusal } = app.state.catalog.largest_save;
    say("Checking the file…");
    const asked = file.size > bytes ? Promise.resolve({ error: refusal }) : app.loadSave(file);
    const { error, result } = await showRefusal(app, asked);
    say(error ? "" : `Loaded ${file.name}. ${result}`);
  }

  byId("open-settings").addEventListener("click", () => say(""));
  byId("download-save").addEventListener("click", async () => {
    const { result } = await showRefusal(app, app.fetchSave());
    if (result) download("cutcard.db", result);
  });
  byId("load-save").addEventListener("click", () => picker.click());
  picker.addEventListener("change", async () => {
    if (picker.files?.length) await load(picker.files[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  return () => {
    byId("old-save-kept").hidden = !app.state.you.saved;
  };
}
