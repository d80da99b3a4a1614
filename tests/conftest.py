import io
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

# The user's own cache is left alone. This one outlives the run, so the kernel compiles once.
os.environ.setdefault("GRIDWRIGHT_CACHE", str(Path(tempfile.gettempdir()) / "gridwright-tests"))

# No test may reach the user's own language model.
for name in [name for name in os.environ if name.startswith("GRIDWRIGHT_LLM")]:
    del os.environ[name]

# Many tests start the command, which takes twice as long without bytecode.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# A shell starts background jobs deaf to Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
FIRST_CALLS = (
    "solve(grid, options=first); make_pattern('mini'); arrowword((5, 5), options=first)",
    "make_pix(Picture(('#000000',), ((0, 0),))); enumerate_fills(grid, WordList(['AT']));"
    "criss_cross(['AT', 'TO']); make_pattern(Rules(size=(4, 4), checking='barred'))",
)


def pytest_xdist_setupnodes():
    """Compiles the kernels side by side, or else every worker would compile each of them."""
    start = "from gridwright import *; grid, first = parse_grid('A.'), Options(first=True)"
    compilers = [subprocess.Popen([sys.executable, "-c", f"{start}; {x}"]) for x in FIRST_CALLS]
    for compiler in compilers:
        compiler.wait()


def pytest_make_parametrize_id(val, argname):
    # An archive's bytes hold the time, and parallel workers must agree on every test's name.
    return argname if isinstance(val, bytes) else None


class Outcome(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Runs a command line in an empty folder."""
    from gridwright.cli.main import run

    monkeypatch.chdir(tmp_path)

    def invoke(*arguments, stdin=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        code = run(list(map(str, arguments)))
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture(autouse=True)
def _no_data_of_the_user(monkeypatch, tmp_path):
    monkeypatch.setenv("GRIDWRIGHT_CLUES", str(tmp_path / "data" / "clues.sqlite"))
    monkeypatch.setenv("GRIDWRIGHT_WORDS", str(tmp_path / "data" / "words.txt"))


@pytest.fixture
def stand_in():
    """A server that answers as a language model's would."""
    from stand_in import standing_in

    with standing_in() as server:
        yield server


@pytest.fixture
def write(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture(scope="session")
def default_words():
    from gridwright import WordList

    return WordList.load()


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import expect, sync_playwright

    chosen = os.environ.get("GRIDWRIGHT_BROWSER")
    names = [chosen] if chosen else ["chromium", "chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if not path:
        (pytest.fail if chosen else pytest.skip)("Chromium is not on the path")
    expect.set_options(timeout=30_000)  # For a busy machine.
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def bank(monkeypatch):
    """Empties the clue bank. The function that it gives adds lines such as `CAT easy - Purrer`."""
    from gridwright.clues import bank

    lines = []

    def lines_from(initial):
        return "\n" + "".join(f"{line}\n" for line in sorted(lines) if line[0] == initial)

    def add(*new):
        lines.extend("\t".join(line.split(" ", 3)).replace("+", " ", 1) for line in new)
        bank.clued_answers.cache_clear()

    monkeypatch.setattr(bank, "_lines_from", lines_from)
    add()
    yield add
    add()
