"""Patterns for file names, which the shells of Windows pass on as they were typed."""

import os
import shutil

import pytest
from pypdf import PdfReader
from support import MINI

from gridwright.cli.main import app
from gridwright.cli.wildcards import expand_paths


@pytest.fixture(autouse=True)
def as_on_windows(monkeypatch, cli, write):
    monkeypatch.setattr("gridwright.cli.main._SHELL_EXPANDS_PATHS", False)
    for name in ("a.xd", "b.xd", "[a]1.ipuz"):
        shutil.copy(MINI, name)
    write("cats.dict", "CAT")
    write("cows.dict", "COW")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("convert *.xd -o *.xd", "convert a.xd b.xd -o *.xd"),
        ("clue add ?.xd none*", "clue add a.xd b.xd none*"),
        ("check [a]*", "check [a]1.ipuz"),
        ("fill --avoid=*.xd -", "fill --avoid a.xd --avoid b.xd -"),
        ("fill a.xd --title * --first -w", "fill a.xd --title * --first -w"),
        ("words search c* -w c*", "words search c* -w cats.dict -w cows.dict"),
        ("words add ?.xd", "words add ?.xd"),
        ("unknown *", "unknown *"),
    ],
)
def test_only_the_names_of_files_to_read_are_expanded(typed, meant):
    assert list(expand_paths(app, typed.split())) == meant.split()


def test_a_tilde_is_the_home_folder():
    home = os.path.expanduser("~")  # noqa: PTH111
    found = list(expand_paths(app, ["convert", "~a.xd", "~/a.xd", "-o", "~/a.pdf"]))
    assert found == ["convert", "~a.xd", f"{home}/a.xd", "-o", f"{home}/a.pdf"]


def test_commands_take_patterns(cli):
    assert cli("words", "search", "c*", "-w", "*.dict").out.split() == ["CAT;50", "COW;50"]
    assert cli("convert", "*.xd", "-o", "both.pdf").code == 0
    assert len(PdfReader("both.pdf").pages) > 2
