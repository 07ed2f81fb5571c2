// The session's worker. Whatever a message changes is stored before the page is told.

import { addModules, handleInTurn, plain, startPython } from "./python.js";
import { claimSave, TakenError } from "./storage.js";

const FOLDER = "/save";
const FILE = `${FOLDER}/cutcard.db`;
const RETRY_MILLISECONDS = 300;
const NOT_SAVED = "This browser is not saving your game. Settings can download it.";
const NOT_READ = `${NOT_SAVED} Any earlier game could not be read: reload to try again.`;
const HEADER = 100; // bytes, among which SQLite counts its changes

/** @type {any} */ let python;
/** @type {any} */ let host;
/** @type {Awaited<ReturnType<typeof claimSave>>["store"] | undefined} */ let store;
let [storedHeader, timer, isSaved] = ["", 0, true];

/** @type {Record<string, (message: any) => unknown>} */
const handlers = {
  start: async ({ runtime }) => {
    python = await startPython(runtime);
  },
  open: openSave,
  warm_up: () => python.pyimport("cutcard.site.host").warm_up_table(),
  decoder: ({ library }) => addModules(python, library, "/decoder"),
  tick: () => {},
  request: ({ text }) => host.receive(text),
  report: ({ pickled }) => host.take_report(pickled),
  coach_failed: () => host.do_without_the_coach(),
  export: () => ({ error: null, result: new Blob([plain(host.export())]) }),
  describe: ({ content }) => ({
    result: python.pyimport("cutcard.site.host").describe_save(content),
  }),
  load: ({ content }) => JSON.parse(host.load_file(content)),
};

const queue = handleInTurn(async (message) => {
  if (!host && !["start", "open"].includes(message.kind)) return;
  const reply = await handlers[message.kind](message);
  if (!host) return;
  const [events, jobs, seconds] = plain(host.turn());
  clearTimeout(timer);
  if (seconds !== undefined) timer = setTimeout(queue, 1000 * seconds, { kind: "tick" });
  isSaved = await keepSave();
  const whyUnsaved = isSaved ? "" : store ? NOT_SAVED : NOT_READ;
  if (host) postMessage({ kind: "turn", events, jobs, whyUnsaved });
  if (host && reply) postMessage({ kind: "reply", ...reply, id: message.id });
});

/** @param {{afresh?: boolean}} message */
async function openSave({ afresh }) {
  if (host) return;
  const claimed = await claimSave()
    .catch(() => new Promise((later) => setTimeout(later, RETRY_MILLISECONDS)).then(claimSave))
    .catch(() => undefined);
  store = claimed?.store;
  python.FS.mkdirTree(FOLDER);
  if (afresh) python.FS.rename(FILE, `${FOLDER}/previous.db`);
  else if (claimed?.save.length) python.FS.writeFile(FILE, claimed.save);
  const opened = python.pyimport("cutcard.site.host").open_table(FILE);
  if (typeof opened === "string") postMessage({ kind: "unopened", words: opened });
  else host = opened;
}

/** Says whether the browser has the save as it now is. */
async function keepSave() {
  const { FS } = python;
  const header = readHeader();
  /** @type {string[]} */
  const copies = FS.readdir(FOLDER)
    .map((/** @type {string} */ name) => `${FOLDER}/${name}`)
    .filter((/** @type {string} */ path) => path.endsWith(".db") && path !== FILE);
  if (!store || (header === storedHeader && !copies.length)) return Boolean(store);
  try {
    await store(
      FS.readFile(FILE),
      copies.map((copy) => FS.readFile(copy)),
    );
  } catch (error) {
    if (error instanceof TakenError && isSaved) {
      host = null;
      postMessage({ kind: "taken" });
    }
    return false;
  }
  storedHeader = header;
  for (const copy of copies) FS.unlink(copy);
  return true;
}

function readHeader() {
  const [file, header] = [python.FS.open(FILE, "r"), new Uint8Array(HEADER)];
  python.FS.read(file, header, 0, HEADER, 0);
  python.FS.close(file);
  return header.join();
}
