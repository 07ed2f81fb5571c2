// The table, with its session in a worker.

import { byId, download } from "../../page/core/dom.js";
import { warn } from "../../page/core/notices.js";
import { startTable } from "../../page/table.js";
import { startCoach } from "./coach.js";
import { OWN_NAME } from "./home.js";
import { showFailure, showNotice } from "./notice.js";
import { fetchParts } from "./parts.js";
import { setUpSaveNote } from "./save-note.js";
import { readSave } from "./storage.js";
import { keepForOffline, swapWhen, watchForALull } from "./updating.js";
import { setUpWorkbook } from "./workbook.js";

const STOPPED = { error: "The table has stopped." };
const NO_DECODER = { error: "The reader of files is not downloaded yet. It needs a connection." };

/** @type {(build: Build, runtime: Runtime, worker: Worker) => App} */
export function startSite(build, runtime, worker) {
  /** @type {Map<number, (reply: Reply) => void>} */
  const awaitingReply = new Map();
  /** @type {ReturnType<typeof startCoach> | undefined} */
  let coach;
  let [lastId, hasStopped, isSaved, hasDecoder] = [0, false, true, false];

  /** @type {(message: (id: number) => object) => Promise<Reply>} */
  function send(message) {
    if (hasStopped) return Promise.resolve(STOPPED);
    worker.postMessage({ ...message(++lastId), id: lastId });
    return new Promise((resolve) => awaitingReply.set(lastId, resolve));
  }

  /** @param {object} message */
  const ask = (message) =>
    send((id) => ({ kind: "request", text: JSON.stringify({ ...message, id }) }));

  /** For a message that carries a file's bytes.
   * @param {object} message */
  async function askWithDecoder(message) {
    if (!hasDecoder) {
      const [library] = await fetchParts(build, [build.parts.decoder]).catch(() => []);
      if (!library) return NO_DECODER;
      worker.postMessage({ kind: "decoder", library });
      hasDecoder = true;
    }
    return ask(message);
  }

  /** @param {Reply & {id: number}} reply */
  function answer(reply) {
    awaitingReply.get(reply.id)?.(reply);
    awaitingReply.delete(reply.id);
  }

  /** @type {(receive: (event: any) => void) => Link} */
  function connect(receive) {
    worker.onmessage = ({ data }) => {
      if (data.kind === "turn") showTurn(data, receive);
      else if (data.kind === "reply") answer(data);
      else if (data.kind === "unopened") offerAWayOn(data.words);
      else if (data.kind === "taken") giveWay();
      else fail(data.cause);
    };
    return {
      ask: (message) =>
        Reflect.get(message, "type") === "load_plan" ? askWithDecoder(message) : ask(message),
      fetchSave: () => send(() => ({ kind: "export" })),
      loadSave: (file) =>
        file.arrayBuffer().then(
          (content) => send(() => ({ kind: "load", content })),
          () => ({ error: "That file could not be read. Nothing was changed." }),
        ),
    };
  }

  /** @type {(turn: {events: string[], jobs?: Uint8Array, whyUnsaved: string},
   *   receive: (event: any) => void) => void} */
  function showTurn({ events, jobs, whyUnsaved }, receive) {
    isSaved = !whyUnsaved;
    warn("not-saved", whyUnsaved);
    document.body.classList.toggle("unsaved", !isSaved);
    for (const each of events.map((text) => JSON.parse(text)))
      each.type === "reply" ? answer(each) : receive(each);
    coach ??= begin();
    if (jobs) coach.send(jobs);
  }

  function begin() {
    byId("notice").hidden = true;
    document.body.classList.remove("offline", "stopped");
    worker.postMessage({ kind: "warm_up" });
    const coach = startCoach(build, runtime, worker, (words) => warn("no-coach", words));
    keepForOffline(coach.started);
    const isIdle = () => isSaved && !(hasStopped || awaitingReply.size);
    swapWhen(watchForALull(app.state, isIdle), () => {
      stop();
      showNotice("Opening the new version. Your game is kept.");
    });
    return coach;
  }

  /** @param {string} words */
  function offerAWayOn(words) {
    swapWhen(() => !coach);
    showNotice(
      words,
      ["Download it", async () => download("cutcard.db", await readSave())],
      ["Start afresh", () => worker.postMessage({ kind: "open", afresh: true })],
    );
  }

  function giveWay() {
    stop();
    showNotice("The game is now open in another tab.", ["Play here", () => location.reload()]);
  }

  /** @param {string} cause */
  function fail(cause) {
    stop();
    showFailure(cause);
  }

  function stop() {
    hasStopped = true;
    worker.terminate();
    coach?.stop();
    for (const id of awaitingReply.keys()) answer({ ...STOPPED, id });
  }

  /** @param {Uint8Array} content */
  const describe = async (content) => (await send(() => ({ kind: "describe", content }))).result;
  const app = startTable(connect, setUpSaveNote(describe), setUpWorkbook(build));
  // The lock is held for good, or until a newer tab steals it. An unsaved game has only this tab.
  navigator.locks
    ?.request(OWN_NAME, { steal: true }, () => new Promise(() => {}))
    .catch((error) => error.name === "AbortError" && isSaved && giveWay());
  worker.postMessage({ kind: "open" });
  return app;
}
