"""The cores that this process may use, and the memory that it has needed."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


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
