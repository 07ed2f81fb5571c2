// Starts Python in a worker, from parts that are already here.

import { HOME, openCache } from "./home.js";

/** @type {(blob: Blob, type: string) => string} */
const addressOf = (blob, type) => URL.createObjectURL(blob.slice(0, blob.size, type));

/** With the table's modules imported.
 *
 * That takes most of a start, so Python's memory is then kept, and later starts begin from it.
 * Pyodide calls this feature unstable: package.json pins its version.
 * @param {Runtime} runtime */
export async function startPython(runtime) {
  const cache = await openCache();
  const keptAs = new URL(runtime.memory, HOME);
  const memory = await cache
    ?.match(keptAs)
    .then((kept) => kept?.arrayBuffer())
    .catch(() => {});
  const resumed = memory && (await load(runtime, { _loadSnapshot: memory }).catch(() => null));
  if (resumed) return resumed;
  // Pyodide only warns of an interpreter that the browser cannot compile, and then waits for ever.
  const compiled = runtime.interpreter.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
  const [python] = await Promise.all([load(runtime, { _makeSnapshot: true }), compiled]);
  python.runPython("import cutcard.site.host, cutcard.site.coach_worker");
  cache?.put(keptAs, new Response(python.makeMemorySnapshot())).catch(() => {});
  return python;
}

/** @type {(runtime: Runtime, options: object) => Promise<any>} */
async function load({ pyodide, glue, interpreter, table }, options) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(new URL(pyodide.loader, HOME).href),
    import(addressOf(glue, "text/javascript")),
  ]);
  return loadPyodide({
    // It adds the interpreter's name to this, and after a # that changes nothing.
    indexURL: `${addressOf(interpreter, "application/wasm")}#`,
    stdLibURL: addressOf(table, "application/zip"),
    lockFileContents: pyodide.lock,
    packageBaseUrl: HOME.href,
    createPyodideModule,
    ...options,
  });
}

/** @type {(python: any, archive: Blob, folder: string) => Promise<void>} */
export async function addModules(python, archive, folder) {
  python.unpackArchive(await archive.arrayBuffer(), "zip", { extractDir: folder });
  python.pyimport("cutcard.site.later_modules").install(folder);
}

/** Python's plain values as JavaScript's.
 * @param {any} proxy */
export function plain(proxy) {
  const value = proxy?.toJs({ create_pyproxies: false });
  proxy?.destroy();
  return value;
}

/** Hear messages one at a time, and tell the page of any that fails.
 * @param {(message: any) => unknown} hear */
export function handleInTurn(hear) {
  let last = Promise.resolve(/** @type {unknown} */ (null));
  /** @param {unknown} message */
  const queue = (message) => {
    last = last
      .then(() => hear(message))
      .catch((error) => postMessage({ kind: "failed", cause: `${error?.message ?? error}` }));
  };
  addEventListener("message", ({ data }) => queue(data));
  return queue;
}
