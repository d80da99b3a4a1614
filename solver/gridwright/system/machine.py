"""What this process has to work with: cores, memory, and the folders of its data."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path, user_data_path


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def give_way(niceness: int) -> None:
    """For a worker, which has a session of its own: other processes come first."""
    if sys.platform == "win32":
        import ctypes
        import subprocess

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(
            this_process, subprocess.BELOW_NORMAL_PRIORITY_CLASS
        )
    else:
        os.nice(niceness)
    with suppress(OSError):  # Linux shares the time among sessions before it looks at processes.
        Path("/proc/self/autogroup").write_text(str(niceness), "ascii")


def peak_megabytes() -> float | None:
    """The largest resident size so far, where the system tells."""
    # On Linux, getrusage would count what the parent held when it started this process.
    with suppress(OSError):
        if found := re.search(rb"VmHWM:\s*(\d+)", Path("/proc/self/status").read_bytes()):
            return int(found[1]) / 1024
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / (1 << 20)


def cache_folder() -> Path:
    chosen = os.environ.get("GRIDWRIGHT_CACHE")
    return Path(chosen) if chosen else user_cache_path("gridwright", appauthor=False)


def shipped(name: str) -> Path:
    """`name` is the path in the repository. A wheel has a copy inside the package."""
    package = Path(__file__).parents[1]
    installed = package / "shipped" / name
    return installed if installed.exists() else package.parents[1] / name


def clue_store_file(named: str | os.PathLike[str] | None) -> Path:
    chosen = named or os.environ.get("GRIDWRIGHT_CLUES")
    return (
        Path(chosen) if chosen else user_data_path("gridwright", appauthor=False) / "clues.sqlite"
    )


def personal_list_file() -> Path:
    chosen = os.environ.get("GRIDWRIGHT_WORDS")
    return Path(chosen) if chosen else user_data_path("gridwright", appauthor=False) / "words.txt"
