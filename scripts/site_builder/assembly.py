"""Every file of the site, by its name."""

import json
import re
from pathlib import Path

import ingredients
from ingredients import PYODIDE
from kept_steps import PACKAGE, ROOT, digest

SERVICE_WORKER = "service-worker.js"
BUILD_FOLDERS = re.compile(r"page-[0-9a-f]{12}|parts")
WEB = PACKAGE / "site" / "web"
UNPACKER = ROOT / "node_modules/xz-decompress/dist/package/xz-decompress.min.js"
# These are for the server alone, or for the type checker.
LEFT_OUT = ("main.js", "connection.js", "closed.css", "types.d.ts", SERVICE_WORKER)
LATER = ("parts/coach", "parts/decoder")  # which the first deal does not need

Files = dict[str, bytes]


def site_files() -> Files:
    """The page and the service worker come last, as they name all the others."""
    parts: Files = {}

    def add(name: str, content: bytes) -> str:
        stem, _, ending = name.rpartition(".")
        parts[url := f"parts/{stem}-{digest([content])}.{ending}"] = content
        return url

    def add_packed(name: str, path: Path) -> dict[str, str | int]:
        packed = ingredients.packed(path)
        url = add(f"{name}.bin", packed)
        return {"url": url, "packed": len(packed), "unpacked": path.stat().st_size}

    libraries = ingredients.libraries()
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text("utf-8")) | {"packages": {}}
    loader = re.sub(rb"//# sourceMappingURL.*", b"", (PYODIDE / "pyodide.mjs").read_bytes())
    build = {
        "parts": {
            "glue": add_packed("glue", PYODIDE / "pyodide.asm.mjs"),
            "interpreter": add_packed("python", PYODIDE / "pyodide.asm.wasm"),
            "table": add_packed("table", libraries / "table.zip"),
            "coach": add_packed("coach", libraries / "coach.zip"),
            "decoder": add_packed("decoder", libraries / "decoder.zip"),
        },
        "unpacker": add("xz.js", UNPACKER.read_bytes()),
        "pyodide": {"loader": add("pyodide.js", loader), "lock": lock},
        "workbooks": {
            preset: add(f"{preset}.xlsx", content)
            for preset, content in ingredients.workbooks().items()
        },
    }
    folder, page_files = _page_files()
    blanks = {"web": f"{folder}/site/web", "licences": add("licences.txt", _licences())}
    manifest = _filled(WEB / "manifest.json", blanks)  # an installed copy needs it at one address
    page = _page(folder, blanks | {"build": json.dumps(build)})
    later = [name for name in parts if name.startswith(LATER) or name.endswith(".xlsx")]
    fixed = {"page": page, "manifest": json.loads(manifest)}
    listing = json.dumps({"files": [*parts, *page_files], "later": later, **fixed})
    worker = f"const BUILD = {listing};\n\n{(WEB / SERVICE_WORKER).read_text('utf-8')}"
    texts = {"manifest.json": manifest, "index.html": page, SERVICE_WORKER: worker}
    return parts | page_files | {name: text.encode() for name, text in texts.items()}


def _page_files() -> tuple[str, Files]:
    paths = sorted(path for top in (PACKAGE / "page", WEB) for path in top.rglob("*"))
    files = {
        path.relative_to(PACKAGE).as_posix(): path.read_bytes()
        for path in paths
        if path.suffix in (".js", ".css", ".svg", ".png") and path.name not in LEFT_OUT
    }
    folder = f"page-{digest([*map(str.encode, files), *files.values()])}"
    return folder, {f"{folder}/{name}": content for name, content in files.items()}


def _page(folder: str, blanks: dict[str, str]) -> str:
    """The server's page, with the site's additions."""
    page = (PACKAGE / "page" / "index.html").read_text("utf-8")
    page = re.sub(r'\b(href|src)="([\w/-]+\.(?:css|svg))"', rf'\1="{folder}/page/\2"', page)
    additions = _filled(WEB / "additions.html", blanks)
    for found in re.finditer(r"<!-- in place of (.+?) -->\n(.*?)\n(?=\n|$)", additions, re.DOTALL):
        if page.count(found[1]) != 1:
            raise LookupError(f"index.html must have {found[1]} once")
        page = page.replace(found[1], found[2])
    return page


def _filled(template: Path, blanks: dict[str, str]) -> str:
    return re.sub(r"\{(\w+)\}", lambda blank: blanks[blank[1]], template.read_text("utf-8"))


def _licences() -> bytes:
    numpy = sorted(ingredients.numpy().glob("numpy-*.dist-info/licenses/**/*"))
    texts = [WEB / "licences.txt", ROOT / "LICENSE", *filter(Path.is_file, numpy)]
    return b"\n\n--------\n\n".join(path.read_bytes() for path in texts)
