// Runs packing.py in Pyodide, since only that Python can say what it imports and write its bytecode.

import { loadPyodide } from "pyodide";
import { browserKernels } from "../../src/cutcard/site/web/kernels.js";

const [builder, cutcard, numpy, chardet, dacite, out, ...packages] = process.argv.slice(2);
// The last leaves the columns out of tracebacks, and a seventh out of the bytecode.
const env = { PYTHONDONTWRITEBYTECODE: "1", PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1" };
const python = await loadPyodide({ env });
python.registerJsModule("browser_kernels", browserKernels());
const mounts = {
  "/builder": builder,
  "/own/cutcard": cutcard,
  "/own/dacite": dacite,
  "/wheel": numpy,
  "/decoder/chardet": chardet,
  "/out": out,
};
for (const [inside, outside] of Object.entries(mounts)) python.mountNodeFS(inside, outside);
try {
  python.runPython("import sys; sys.path += ['/builder', '/own']");
  python.pyimport("packing").pack(...packages);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
