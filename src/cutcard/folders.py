"""Where the save is kept, and the cache of what can be made again."""

import os
from pathlib import Path


def save_path() -> Path:
    from platformdirs import user_data_path  # a browser has none

    home = os.environ.get("CUTCARD_HOME")
    folder = Path(home).expanduser() if home else user_data_path("cutcard", appauthor=False)
    return folder.absolute() / "cutcard.db"


def cache_folder() -> Path:
    from platformdirs import user_cache_path

    home = os.environ.get("CUTCARD_HOME")
    return Path(home).expanduser() if home else user_cache_path("cutcard", appauthor=False)
