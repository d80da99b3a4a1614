"""Getting the engines ready, and starting the clock once they are."""

import importlib
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from gridwright.fill.effort import Effort
from gridwright.fill.kernel.loading import SEARCH_KERNEL
from gridwright.fill.options import SECONDS_WITHOUT_A_FILL, USUAL_SECONDS, Options
from gridwright.fill.result import Progress
from gridwright.fill.tasks import Task
from gridwright.system.jit import Kernel
from gridwright.system.machine import usable_cores


def prepare(
    options: Options,
    progress: Callable[[Progress], object] | None,
    cancel: threading.Event | None,
    *other_kernels: Kernel,
) -> Effort:
    """The effort for a fill, with its clock just started."""
    effort = Effort(options.threads or usable_cores(), cancel or threading.Event(), progress)
    if options.engine == "cpsat":
        importlib.import_module("gridwright.fill.cpsat.engine")
    for kernel in (SEARCH_KERNEL, *other_kernels):
        load_kernel(kernel, effort)
    return replace(
        effort,
        limit=options.time_limit or SECONDS_WITHOUT_A_FILL,
        improving=options.time_limit or USUAL_SECONDS,
        began=time.perf_counter(),
    )


def load_kernel(kernel: Kernel, effort: Effort) -> None:
    """If this is cancelled, the kernel may still be compiling when it returns."""

    def compiling() -> Task[None]:
        kernel.load()
        yield

    if kernel.is_loaded():
        return
    if kernel.is_cached():
        kernel.load()
    else:  # On a thread of its own, so that progress shows and Ctrl-C is heard.
        effort.run_to_the_end([compiling()], "compiling")
