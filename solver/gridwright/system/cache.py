"""Where compiled kernels and word-list indexes are kept. All of it can be rebuilt."""

import os
from pathlib import Path

from platformdirs import user_cache_path


def cache_folder() -> Path:
    chosen = os.environ.get("GRIDWRIGHT_CACHE")
    return Path(chosen) if chosen else user_cache_path("gridwright", appauthor=False)
