"""Runs in Pyodide. Writes each worker's modules as bytecode, leaving out what nothing imports."""

import ast
import marshal
import pkgutil
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZipFile, ZipInfo

OWN, WHEEL, DECODER, OUT = Path("/own"), Path("/wheel"), Path("/decoder"), Path("/out")
FILES = OWN / "cutcard/importing"
FOR_STORED_PLANS = ("__init__", "plan_file", "plan_options", "sources", "stored")
INSTALLED_ONLY = ("build_kernels", "gym")
STANDARD = next(entry for entry in sys.path if entry.endswith(".zip"))
UNCHECKED = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a header that asks for no source
# Imported only on the way to an error, a warning or an unusual file.
SELDOM = ("encodings.ascii", "encodings.cp437", "encodings.latin_1", "_colorize")


def pack(*packages: str) -> None:
    import rehearsal

    from cutcard.site import precomputed

    charts = (OUT / precomputed.CHARTS_FILE).read_bytes()
    for name in (*SELDOM, *_own_modules(packages)):
        with suppress(ImportError):  # of NumPy and the like, which the table must do without
            import_module(name)
    game = rehearsal.Rehearsal(Path("/save/cutcard.db"))
    game.use_the_table()
    for_the_table, imported = _standard_modules(), _loaded_from(OWN)
    sys.path.append(str(WHEEL))
    game.use_the_coach()

    standard, wheel = _standard_modules(), _loaded_from(WHEEL)
    # A package has to be all in one place.
    tops = {name.split("/")[0] for name in for_the_table}
    early = {name for name in standard if name.split("/")[0] in tops}
    own = [path for name in packages for path in (OWN / "cutcard" / name).rglob("*")]
    own += (path for path in OWN.glob("cutcard/*.py") if path.stem not in INSTALLED_ONLY)
    own = [
        path for path in (*own, *OWN.glob("dacite/*")) if path.suffix in (".py", ".sql", ".wasm")
    ]
    with ZipFile(STANDARD) as library:
        table = {name: library.read(name) for name in early}
        coach = {name: library.read(name) for name in standard - early}
    reader = [path for path in own if path.parent == FILES and path.stem not in FOR_STORED_PLANS]
    later = [path for path in own if _is_for_the_coach(path, imported) and path not in reader]
    table |= _own_files(path for path in own if path not in (*reader, *later))
    coach |= _own_files(later)
    _write("table.zip", table | {f"cutcard/site/{precomputed.CHARTS_FILE}": charts})
    coach[precomputed.INDICES_FILE] = (OUT / precomputed.INDICES_FILE).read_bytes()
    _write("coach.zip", coach | {name: (WHEEL / name).read_bytes() for name in wheel})
    sys.path.append(str(DECODER))
    game.load_plans()
    _write("decoder.zip", _decoder(early) | _own_files(reader))


def _is_for_the_coach(path: Path, imported: set[str]) -> bool:
    """Every other module was imported without NumPy."""
    is_own = path.is_relative_to(OWN / "cutcard") and path.parent != OWN / "cutcard"
    return is_own and path.suffix != ".sql" and str(path.relative_to(OWN)) not in imported


def _own_files(paths: Iterable[Path]) -> dict[str, bytes]:
    return {str(path.relative_to(OWN)): path.read_bytes() for path in paths}


def _decoder(early: set[str]) -> dict[str, bytes]:
    """With every codec, since chardet looks up any that a file names."""
    with ZipFile(STANDARD) as library:
        codecs = {name for name in library.namelist() if re.fullmatch(r"encodings/\w+\.py", name)}
        files = {name: library.read(name) for name in (_standard_modules() | codecs) - early}
    own = (path for path in DECODER.rglob("*") if path.suffix in (".py", ".bin"))
    return files | {str(path.relative_to(DECODER)): path.read_bytes() for path in own}


def _own_modules(packages: tuple[str, ...]) -> Iterator[str]:
    for name in packages:
        found = pkgutil.walk_packages([str(OWN / "cutcard" / name)], f"cutcard.{name}.")
        yield from (module.name for module in found)


def _standard_modules() -> set[str]:
    return _loaded_from(Path(STANDARD))


def _loaded_from(place: Path) -> set[str]:
    specs = (getattr(module, "__spec__", None) for module in list(sys.modules.values()))
    origins = (Path(spec.origin) for spec in specs if spec and spec.has_location)
    return {str(path.relative_to(place)) for path in origins if path.is_relative_to(place)}


def _write(name: str, files: dict[str, bytes]) -> None:
    """Not compressed, as the whole is."""
    with ZipFile(OUT / name, "w") as archive:
        for path, content in sorted(files.items()):
            if path.endswith(".py"):
                is_bare = path.startswith("cutcard/") and name != "coach.zip"  # which has kernels
                code = _bytecode(path, _bare(content) if is_bare else content)
                archive.writestr(ZipInfo(f"{path}c"), code)
            else:
                archive.writestr(ZipInfo(path), content)


def _bare(source: bytes) -> ast.Module:
    """Without its functions' annotations and docstrings. Only a kernel's are ever read."""
    for node in ast.walk(tree := ast.parse(source)):
        if isinstance(node, ast.FunctionDef | ast.Module) and ast.get_docstring(node):
            node.body[0] = ast.copy_location(ast.Pass(), node.body[0])
        if isinstance(node, ast.FunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _bytecode(path: str, source: bytes | ast.Module) -> bytes:
    # A dataclass with no docstring spends time writing one, and Pyodide reads its own.
    keeps_docstrings = path.startswith(("cutcard/", "_pyodide/"))
    code = compile(source, path, "exec", dont_inherit=True, optimize=0 if keeps_docstrings else 2)
    return UNCHECKED + marshal.dumps(code)
