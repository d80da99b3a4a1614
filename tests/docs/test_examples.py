"""Runs the examples of the docs and of `--help`, as a reader would, but with `--first`."""

import itertools
import os
import re
import shlex
import shutil
import signal
import socket
import zipfile
from contextlib import ExitStack
from pathlib import Path
from subprocess import DEVNULL

import pytest
from clues.tiny_wordnet import install
from interface.describing import commands
from support import MINI, PICTURES, ROOT, SQUARE, THEMED, started, wait_until

from gridwright import read_grid, write_puzzle

BLOCK = re.compile(r"(?:Save this as `([^`]+)`:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
PAGES = {
    page.name: BLOCK.findall(text)
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if re.search("```(sh|python)", text := page.read_text("utf-8"))
}
COMMANDS = dict(commands())

READERS_FILES = {
    "grid.txt": THEMED.read_text("utf-8"),
    "filled.txt": "CAT\nO#E\nWIN",
    "partial.txt": "HELLO\n" + ".....\n" * 4,
    "my-grids/ring.txt": "...\n.#.\n...",
    "mine.txt": "CAT;90\nCOW;80\nTEN;70\nWIN;60",
    "banned.txt": "COW",
    "wörter.txt": "Erde grün abhat Seile Enge Gase Erben ruhig deale Ente".replace(" ", "\n"),
    "themes.txt": "block party\nletterhead",
    "sailboat.json": (ROOT / "tests/stored/pix-1/table.json").read_text("utf-8"),
    "puzzles/table.json": (ROOT / "tests/stored/pix-1/table.json").read_text("utf-8"),
    "my-puzzles/mini.xd": MINI.read_text("utf-8"),
}


@pytest.fixture
def desk(cli, monkeypatch, tmp_path):
    """The files that the examples take a reader to have."""
    shutil.copytree(ROOT / "examples", "examples")
    texts = (ROOT / "examples" / name for name in ("placements.txt", "weather.txt"))
    for file in (MINI, SQUARE, PICTURES / "sailboat.png", *texts):
        shutil.copy(file, ".")
    for name, text in READERS_FILES.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text, "utf-8")
    write_puzzle(read_grid(THEMED), "half-done.ipuz")
    with zipfile.ZipFile("xd-clues.zip", "w") as archive:
        archive.writestr(
            "clues.tsv", "pubid\tyear\tanswer\tclue\nabc\t2001\tALOE\tSoothing plant\n"
        )
    monkeypatch.setattr("gridwright.editor.server.serve", lambda *_: None)  # It would never end.
    monkeypatch.setenv("WNSEARCHDIR", str(install(tmp_path / "dict")))


@pytest.fixture
def shell(cli, desk, stand_in):
    """Runs a line of an example."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def run(line):
        line = line.replace("http://localhost:11434", stand_in.url)
        program, *arguments = shlex.split(line.replace("8786", str(port)), comments=True)
        if program == "dask":
            in_background(background, arguments[:-1], port)
        elif program == "gridwright":
            outcome = cli(*arguments, *shortcuts(arguments))
            assert outcome.code == (1 if "# exits with 1" in line else 0), f"{line}\n{outcome.err}"
            for name in (y for x, y in itertools.pairwise(arguments) if x == "-o"):
                path = Path(name)
                is_numbered = "--count" in arguments and path.suffix != ".pdf"
                assert (path.with_stem(f"{path.stem}-1") if is_numbered else path).exists(), line
        else:
            assert program == "python3"  # Installing, which .ci/run does.

    with ExitStack() as background:
        yield run


def shortcuts(arguments):
    """What makes a command quick, and the same on every run."""
    command = COMMANDS.get(tuple(arguments[:2])) or COMMANDS[tuple(arguments[:1])]
    missing = {flag for option in command.params for flag in option.opts} - set(arguments)
    return [x for x in ("--first", "--seed=1", "--no-browser") if x.partition("=")[0] in missing]


def in_background(stack, arguments, port):
    settings = {"stdout": DEVNULL, "stderr": DEVNULL, "start_new_session": True}
    process = stack.enter_context(started(*arguments, module="dask", **settings))
    stack.callback(os.killpg, process.pid, signal.SIGKILL)

    def answers():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    wait_until(answers)


@pytest.mark.parametrize("page", PAGES)
def test_a_pages_examples_in_order(page, shell, capsys):
    if page == "clusters.md" and os.name != "posix":
        pytest.skip("its examples are for a POSIX shell")
    for file, language, text in PAGES[page]:
        if file:
            Path(file).write_text(text, "utf-8")
        elif language == "sh":
            for line in text.splitlines():
                shell(line)
        elif language == "python":
            exec(text, {})
            assert "print(" not in text or re.search("[A-Z]#[A-Z]", capsys.readouterr().out)


@pytest.mark.parametrize("path", COMMANDS, ids=lambda path: " ".join(path) or "gridwright")
def test_every_help_has_an_example_that_runs(path, cli, shell):
    example = re.search(r"Example: (.*?)(\n\n|\Z)", cli(*path, "--help").out, re.DOTALL)[1]
    assert example.split()[: len(path) + 1] == ["gridwright", *path]
    if path == ("clue", "remove"):
        shell("gridwright clue add wordnet")
    shell(" ".join(example.split()))
