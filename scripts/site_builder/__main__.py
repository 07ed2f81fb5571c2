"""Build the site into a folder, in place of any earlier build there."""

import shutil
import sys
from pathlib import Path

from assembly import BUILD_FOLDERS, SERVICE_WORKER, site_files

from cutcard import CutcardError


def check_free(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise CutcardError(f"{folder} is a file. Name a folder.")
    worker = folder / SERVICE_WORKER
    is_a_build = worker.exists() and b"cutcard" in worker.read_bytes()
    if not is_a_build and any(not path.name.startswith(".") for path in folder.glob("*")):
        raise CutcardError(f"{folder} has other files in it. Name a new folder, or an empty one.")


def build(folder: Path) -> None:
    check_free(folder)
    files = site_files()
    for old in folder.glob("*"):
        if BUILD_FOLDERS.fullmatch(old.name):
            shutil.rmtree(old)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    print(f"The site is in {folder}: {sum(map(len, files.values())) / 1e6:.1f} MB.")


try:
    build(Path(sys.argv[1]).expanduser())
except (CutcardError, OSError) as error:
    print(f"build-site: {error}", file=sys.stderr)
    sys.exit(2)
