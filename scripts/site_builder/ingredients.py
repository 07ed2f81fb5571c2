"""What the site is made of, besides the page: Python for the browser, and the workbooks."""

import lzma
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import chardet
import dacite
from kept_steps import PACKAGE, ROOT, kept, sources

from cutcard import CutcardError, Rules
from cutcard.site import precomputed
from cutcard.text.notation import PRESETS
from cutcard.workbook.book import main_workbook, unsupported

HERE = Path(__file__).parent
PYODIDE = ROOT / "node_modules" / "pyodide"
# The first NumPy with a wheel for this Pyodide, which package.json pins.
NUMPY, PYTHON, PLATFORM = "numpy==2.6.0rc1", "3.14", "pyemscripten_2026_0_wasm32"
# For code, whose bytes keep to no alignment. The page's unpacker needs the dictionary in memory.
XZ = {"id": lzma.FILTER_LZMA2, "preset": 9 | lzma.PRESET_EXTREME, "pb": 0, "dict_size": 2**23}
PACKAGES = (
    "engine", "text", "strategy", "importing", "kernels", "analysis", "simulation", "table",
    "planning", "store", "learning", "workers", "session", "site",
)  # fmt: skip


def numpy() -> Path:
    def download(folder: Path) -> None:
        pip = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "download"]
        wheel = ["--only-binary", ":all:", "--python-version", PYTHON, "--platform", PLATFORM]
        _run("Fetching NumPy", *pip, "--no-deps", *wheel, "--dest", folder, NUMPY)
        with ZipFile(next(folder.glob("*.whl"))) as archive:
            archive.extractall(folder)

    return kept("numpy", [NUMPY, PLATFORM], download)


def libraries() -> Path:
    """A folder of table.zip, which is all that the first deal needs, coach.zip and decoder.zip."""

    def pack(folder: Path) -> None:
        (folder / precomputed.CHARTS_FILE).write_bytes(precomputed.charts_file())
        shutil.copy(_indices() / precomputed.INDICES_FILE, folder)
        script = HERE / "in-pyodide.js"
        installed = (Path(library.__file__).parent for library in (chardet, dacite))
        mounts = (HERE, PACKAGE, numpy(), *installed, folder)
        _run("Packing Python", "node", script, *mounts, *PACKAGES)

    tools = [
        ROOT / "package.json",
        HERE / "in-pyodide.js",
        HERE / "packing.py",
        HERE / "rehearsal.py",
    ]
    own = [*PACKAGE.glob("*.py"), *sources(*PACKAGES)]
    return kept(
        "libraries", [*tools, NUMPY, chardet.__version__, ROOT / "constraints.txt", *own], pack
    )


def _indices() -> Path:
    def work_out(folder: Path) -> None:
        print("Working out the presets' indices.", file=sys.stderr)
        (folder / precomputed.INDICES_FILE).write_bytes(precomputed.indices_file())

    return kept("indices", sources("engine", "strategy", "analysis", "kernels"), work_out)


def packed(path: Path) -> bytes:
    def pack(folder: Path) -> None:
        content = lzma.compress(path.read_bytes(), check=lzma.CHECK_CRC32, filters=[XZ])
        (folder / "packed").write_bytes(content)

    return (kept(path.name, [path, str(XZ)], pack) / "packed").read_bytes()


def workbooks() -> dict[str, bytes]:
    presets = [preset for preset in PRESETS if not unsupported(Rules.parse(preset))]

    def write(folder: Path) -> None:
        print("Writing the workbooks.", file=sys.stderr)
        for preset in presets:
            (folder / preset).write_bytes(main_workbook(Rules.parse(preset)))

    inputs = [ROOT / "constraints.txt", *sources("engine", "text", "table", "workbook")]
    folder = kept("workbooks", inputs, write)
    return {preset: (folder / preset).read_bytes() for preset in presets}


def _run(doing: str, *command: str | Path) -> None:
    print(f"{doing}.", file=sys.stderr)
    if subprocess.call(command):
        raise CutcardError(f"{doing} failed, as it says above. Nothing was written.")
