"""Where compiled kernels and word-list indexes are kept. All of it can be rebuilt."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from platformdirs import user_cache_path

failures: list[str] = []
"""Why something could not be cached. The library goes on in silence, and the command tells."""


def cache_folder() -> Path:
    chosen = os.environ.get("GRIDWRIGHT_CACHE")
    return Path(chosen) if chosen else user_cache_path("gridwright", appauthor=False)


@contextmanager
def caching() -> Iterator[None]:
    """A read-only folder or a full disk costs only time."""
    try:
        yield
    except OSError as error:
        failures[:] = [error.strerror or str(error)]
