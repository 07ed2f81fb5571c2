// The static site's start: the felt at once, and then the game behind it.

import { byId } from "../../page/core/dom.js";
import { setUpBackdrop } from "../../page/felt/backdrop.js";
import { layOut } from "../../page/felt/layout.js";
import { showFailure, showProgress } from "./notice.js";
import { fetchParts } from "./parts.js";

/** @type {Build} */
const build = JSON.parse(byId("build").textContent ?? "");
export const app = start();

function drawBareFelt() {
  const { clientWidth, clientHeight } = byId("felt");
  /** @type {any} */
  const oneSeat = {
    dealer: { cards: [] },
    spots: [{ name: "", hands: [], side_bets: [], active_hand: null }],
  };
  const plan = layOut(oneSeat, clientWidth, clientHeight, () => true);
  setUpBackdrop()(plan, ["", "", ""]);
}

async function start() {
  if (document.documentElement.className === "cannot-run") return;
  try {
    drawBareFelt();
    const worker = new Worker(new URL("table-worker.js", import.meta.url), { type: "module" });
    const broken = new Promise((_, reject) => worker.addEventListener("error", reject));
    const { glue, interpreter, table } = build.parts;
    const loaded = fetchParts(build, [glue, interpreter, table], showProgress).then((blobs) => {
      const [glue, interpreter, table] = blobs;
      const memory = `${build.parts.table.url}?started-by=${build.parts.interpreter.url}`;
      const runtime = { pyodide: build.pyodide, memory, glue, interpreter, table };
      worker.postMessage({ kind: "start", runtime });
      return runtime;
    });
    const ready = Promise.all([loaded, import("./site.js")]);
    const [runtime, { startSite }] = await Promise.race([ready, broken.then(() => ready)]);
    return startSite(build, runtime, worker);
  } catch (error) {
    showFailure(error);
  }
}
