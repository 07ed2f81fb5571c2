// Gets the analyzer's worker going behind play, and carries its jobs.

import { pause } from "../../page/core/dom.js";
import { fetchParts } from "./parts.js";

const RETRY_MILLISECONDS = 5000;

/** `onStatus` hears what is wrong with it, or "" once nothing is.
 * @type {(build: Build, runtime: Runtime, table: Worker, onStatus: (words: string) => void)
 *   => {send(pickled: Uint8Array): void, stop(): void, started: Promise<Worker>}} */
export function startCoach(build, runtime, table, onStatus) {
  const started = start();

  async function start() {
    const library = await download();
    const worker = new Worker(new URL("coach-worker.js", import.meta.url), { type: "module" });
    worker.onerror = fail;
    worker.onmessage = ({ data }) => (data.kind === "failed" ? fail() : table.postMessage(data));
    worker.postMessage({ kind: "start", runtime, library });
    return worker;
  }

  async function download() {
    for (;;) {
      const parts = await fetchParts(build, [build.parts.coach]).catch(() => null);
      onStatus(parts ? "" : "The coach is not downloaded yet. It needs a connection.");
      if (parts) return parts[0];
      await pause(RETRY_MILLISECONDS);
    }
  }

  function fail() {
    stop();
    table.postMessage({ kind: "coach_failed" });
    onStatus("The coach cannot run. Reload the page to try again.");
  }

  const stop = () => started.then((worker) => worker.terminate());
  return {
    started,
    stop,
    send: (pickled) => started.then((worker) => worker.postMessage({ kind: "jobs", pickled })),
  };
}
