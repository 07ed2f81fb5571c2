// What scripts/build-site writes into index.html.

interface PackedPart {
  url: string;
  packed: number; // bytes
  unpacked: number;
}

interface Build {
  parts: Record<"glue" | "interpreter" | "table" | "coach" | "decoder", PackedPart>;
  unpacker: string;
  pyodide: { loader: string; lock: object };
  workbooks: Record<string, string>; // by preset
}

// What a worker starts Python from.
interface Runtime {
  pyodide: Build["pyodide"];
  memory: string; // the name that Python's is kept under
  glue: Blob;
  interpreter: Blob;
  table: Blob;
}
