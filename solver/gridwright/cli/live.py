"""Long work at a terminal: a line of progress, and Ctrl-C as a request to stop."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypedDict

from gridwright import api
from gridwright.cli.streams import tell, tell_held_notices
from gridwright.model.messages import InputError, counted

NO_WORKERS_YET = "the cluster has no worker yet; waiting for one"
ASKING_THE_MODEL = "Asking the language model (Ctrl-C keeps what there is)"
_FIRST_PAUSE, _LONGEST_PAUSE = 10.0, 600.0
_UNITS = (("year", 31_557_600), ("day", 86_400), ("hour", 3600), ("minute", 60))


def repeat_lost_interrupts() -> None:
    """Python drops a Ctrl-C that lands in a callback from C, of which compiling has many."""
    usual = sys.unraisablehook

    def handle(lost: "sys.UnraisableHookArgs") -> None:
        if lost.exc_type is KeyboardInterrupt:
            threading.Timer(0.01, signal.raise_signal, [signal.SIGINT]).start()
        else:
            usual(lost)

    sys.unraisablehook = handle


@contextmanager
def cancel_on_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, so the best answer so far is kept. A second one aborts."""
    cancel = threading.Event()

    def handle(*_: object) -> None:
        if cancel.is_set():
            raise KeyboardInterrupt
        cancel.set()

    usual = signal.signal(signal.SIGINT, handle)
    try:
        yield cancel
    finally:
        signal.signal(signal.SIGINT, usual)


@contextmanager
def status_line(text: str) -> Iterator[Callable[[str], None]]:
    """Yields the function that changes the text. Only a terminal shows it."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    console = Console(stderr=True)
    spinner = "line" if console.options.ascii_only else "dots"
    with console.status(Text(text), spinner=spinner) as status:

        def update(text: str) -> None:
            tell_held_notices()  # The work has begun, and may be long.
            status.update(Text(text))

        yield update


@contextmanager
def lasting_status(text: str) -> Iterator[Callable[[str], None]]:
    """For work that may take hours: where there is no terminal, a log gets a line now and then."""
    began = time.perf_counter()
    due = began + _FIRST_PAUSE

    def log(text: str) -> None:
        nonlocal due
        if (now := time.perf_counter()) >= due:
            due = now + min(max((now - began) / 4, _FIRST_PAUSE), _LONGEST_PAUSE)
            tell(text)

    with status_line(text) as update:
        yield update if sys.stderr.isatty() else log


class Controls(TypedDict):
    progress: Callable[["api.Progress"], None]
    cancel: threading.Event


@contextmanager
def controls() -> Iterator[Controls]:
    """The keywords for a job that fills."""
    with status_line("Starting") as update, cancel_on_interrupt() as cancel:
        yield {"progress": lambda progress: update(describe(progress)), "cancel": cancel}


def ask(question: str, default: str, validate: Callable[[str], object]) -> str:
    """Ask until the answer passes. The question goes to standard error, like all but results."""
    while True:
        print(f"{question} [{default}]: ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        if not line:
            raise InputError("the input ended before the question was answered")
        try:
            validate(answer := line.strip() or default)
        except InputError as error:
            tell(str(error))
        else:
            return answer


def describe(progress: "api.Progress") -> str:
    if progress.stage == "clueing":
        return ASKING_THE_MODEL
    stage = {
        "compiling": "Compiling a kernel, this once",
        "designing": "Trying block patterns",
        "searching": "Searching",
        "improving": "Improving (Ctrl-C keeps the best so far)",
        "explaining": "No fill exists; finding out why",
        "enumerating": "Searching",
        "waiting": "Waiting for the cluster to have a worker",
    }[progress.stage]
    if progress.stage == "enumerating":
        figures = [duration(progress.seconds)]
        if progress.seconds_left is None:
            figures.append("time to go not known")
        else:
            figures.append(f"{percentage(progress.searched or 0)} done")
            figures.append(f"roughly {duration(progress.seconds_left)} to go")
        if progress.count is not None:
            figures.append(counted(progress.count, "fill"))
        return f"{stage}: {', '.join(figures)}"
    weak = "" if progress.weak is None else f", {progress.weak} weak"
    mean = "" if progress.mean_score is None else f", mean score {progress.mean_score:.1f}"
    return f"{stage}: {progress.seconds:.1f} s{weak}{mean}"


def duration(seconds: float) -> str:
    if seconds > 1000 * _UNITS[0][1]:
        return "thousands of years"
    for unit, length in _UNITS:
        if seconds >= 2 * length:
            return counted(round(seconds / length), unit)
    return f"{seconds:.1f} s"


def percentage(share: float) -> str:
    """Of an estimate."""
    return "under 0.1%" if share < 0.001 else f"about {share:.1%}"
