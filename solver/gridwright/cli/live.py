"""Long work at a terminal: a line of progress, and Ctrl-C as a request to stop."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from gridwright.fill.result import Progress
from gridwright.model.errors import InputError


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

    with Console(stderr=True).status(Text(text)) as status:
        yield lambda text: status.update(Text(text))


@contextmanager
def progress_line() -> Iterator[Callable[[Progress], None]]:
    with status_line("Starting") as update:
        yield lambda progress: update(describe(progress))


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
            print(error, file=sys.stderr)
        else:
            return answer


def describe(progress: Progress) -> str:
    stage = {
        "compiling": "Compiling a kernel, this once",
        "designing": "Trying block patterns",
        "searching": "Searching",
        "improving": "Improving (Ctrl-C keeps the best so far)",
        "explaining": "No fill exists; finding out why",
    }[progress.stage]
    if progress.mean_score is None:
        return f"{stage}: {progress.seconds:.1f} s"
    figures = f"{progress.weak} weak, mean score {progress.mean_score:.1f}"
    return f"{stage}: {progress.seconds:.1f} s, {figures}"
