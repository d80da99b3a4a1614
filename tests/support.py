"""Small builders and locations that many tests share."""

import os
import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from gridwright import Clue, Options, Puzzle, WordList, parse_grid, solve

ROOT = Path(__file__).parents[1]
THEMED = ROOT / "examples" / "themed.txt"
MINI = ROOT / "examples" / "mini.xd"
SQUARE = ROOT / "examples" / "square.txt"
PICTURES = ROOT / "examples" / "pictures"
CASES = ROOT / "tests" / "formats" / "cases"
ENGINES = ("auto", "search", "cpsat", "reference")
RING = ".../.#./..."

posix_only = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX signals, limits, links, pipes or terminals"
)


def grid_of(rows):
    return parse_grid(rows.replace("/", "\n"))


def words_of(text):
    """From `CAT COW:25`."""
    pairs = (item.partition(":") for item in text.split())
    return WordList({word: int(score or 50) for word, _, score in pairs})


def fill(rows, words, **options):
    return solve(grid_of(rows), words_of(words), Options(**options))


def answer_of(task):
    while True:
        try:
            next(task)
        except StopIteration as end:
            return end.value


def shown(result):
    return "/".join(result.rows)


@contextmanager
def started(*arguments, module="gridwright", **settings):
    """The command in a process of its own, which does not outlive the test."""
    command = [sys.executable, "-m", module, *map(str, arguments)]
    with subprocess.Popen(command, **settings) as process:
        try:
            yield process
        finally:
            process.kill()


def finished(*arguments, **settings):
    """The command, run to its end in a process of its own."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    command = [sys.executable, "-m", "gridwright", *map(str, arguments)]
    return subprocess.run(command, timeout=600, **streams | settings)


@contextmanager
def at_a_terminal(*arguments, **environment):
    """Yields the process, and a function that returns the screen once it matches, or for None
    once the command has ended."""
    terminal, its_end = os.openpty()
    screen = bytearray()

    def read():
        with suppress(OSError):  # How Linux says that the last process has gone.
            while data := os.read(terminal, 4096):
                screen.extend(data)

    def read_until(pattern):
        wait_until(lambda: not reader.is_alive() or (pattern and re.search(pattern, bytes(screen))))
        assert re.search(pattern or b"", bytes(screen)), screen
        return bytes(screen)

    reader = threading.Thread(target=read, daemon=True)

    settings = {"env": os.environ | {"TERM": "xterm"} | environment, "start_new_session": True}
    try:
        with started(*arguments, stdout=its_end, stderr=its_end, **settings) as process:
            os.close(its_end)
            reader.start()
            yield process, read_until
    finally:
        os.close(terminal)


def wait_until(condition, seconds=300):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


ARROWWORD = Puzzle(
    grid_of("#A#I/STAR/#ERE"),
    {
        "3A": Clue("Twinkler"),
        "5A": Clue("Before, to a poet"),
        "1D": Clue("Had lunch"),
        "2D": Clue("Great anger, in a word of three letters"),
        "4D": Clue("Argon"),
    },
    questions={"3A": (0, 0), "5A": (0, 2), "1D": (0, 0), "2D": (2, 0), "4D": (2, 0)},
    solution_cells=((1, 1), (3, 2), (2, 1)),
)
