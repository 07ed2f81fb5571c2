// Help's spreadsheet. Only the presets have one here, as they were built ahead.

import { byId, download, make } from "../../page/core/dom.js";
import { refuse } from "../../page/core/notices.js";

const PRESETS_ONLY = "The spreadsheet game is ready for the presets only.";

/** @type {(build: Build) => Part} */
export const setUpWorkbook =
  ({ workbooks }) =>
  (app) => {
    const [ownLink, ...ownWords] = byId("workbook").childNodes;
    const links = () =>
      Object.entries(workbooks).flatMap(([preset, href]) => [
        make("br", {}),
        make("a", { href, download: `cutcard-${preset}.xlsx` }, preset.replace("-", " ")),
        `: ${app.state.catalog.presets[preset]}`,
      ]);
    /** @type {string | null | undefined} */
    let shown;

    // Fetched here, because a browser's own download would not work offline.
    byId("workbook").addEventListener("click", async (event) => {
      if (!(event.target instanceof HTMLAnchorElement)) return;
      event.preventDefault();
      const response = await fetch(event.target.href).catch(() => null);
      if (response?.ok)
        download(event.target.download || `cutcard-${shown}.xlsx`, await response.blob());
      else refuse("The spreadsheet could not be downloaded.");
    });
    return () => {
      const { preset } = app.state.latest.rules;
      if (preset === shown) return;
      shown = preset;
      if (preset) /** @type {HTMLAnchorElement} */ (ownLink).href = workbooks[preset];
      byId("workbook").replaceChildren(
        ...(preset ? [ownLink, ...ownWords] : [PRESETS_ONLY, ...links()]),
      );
    };
  };
