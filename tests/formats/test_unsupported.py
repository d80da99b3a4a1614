"""What cannot be read is refused by name, and what other programs cannot use gets a warning."""

import json
from dataclasses import replace

import pytest
from support import CASES, grid_of

from gridwright import Clue, InputError, Puzzle, read_puzzle, write_puzzle

CODEWORD = json.loads((CASES / "codeword.ipuz").read_text())
CROSSWORD = "http://ipuz.org/crossword#1"
UCLICK = """<?xml version="1.0"?><crossword><Title v="Ring"/><Width v="3"/><Height v="3"/>
<AllAnswer v="CATO-EWIN"/><across><a1 a="CAT" c="Pet" n="1" cn="1"/></across></crossword>"""
CROSSHARE = {
    "size": {"rows": 3, "cols": 3},
    "grid": [*"CATO.EWIN"],
    "clues": [{"num": 1, "dir": 0, "clue": "Pet"}],
}
OTHER_FORMATS = {
    "a.qxw": ("#QXW2v5 http://www.quinapalus.com\nGP 0 3 3 2 0 0\nTTL\n+Ring\n", "Qxw"),
    "old.qxw": ("3 3 2 0 0\n0 0 0\n0 1 0\n0 0 0\n12 4 7\nCAT\n", ""),
    "crosshare.json": (json.dumps(CROSSHARE), "JSON"),
    "rows.json": (json.dumps({"size": {"cols": 3}, "grid": [[*"CAT"]]}), "JSON"),
    "uclick.xml": (UCLICK, "Uclick"),
    "faulty.xml": (UCLICK.replace("Pet", "R & B"), "Uclick"),
    "bare.xml": ('<puzzle>\n<row n="1">CAT</row>\n</puzzle>', ""),
    "a.yaml": ("title: Ring\ngrid:\n  - CAT\n  - O#E\n  - WIN\n", ""),
    "a.js": ("{width: 3, height: 3,\ngrid: 'CAT'};", ""),
    "a.txt": ("width=3\nheight=3\nrow1=CAT\nrow2=O/E\n", ""),
    "a.html": ("<!DOCTYPE html>\n<p>A puzzle</p>", "web page"),
    "a.rtf": (r"{\rtf1\ansi CAT\par}", "RTF"),
    "a.pdf": (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n1 0 obj\n", "PDF"),
    "a.png": (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0", "picture"),
    "a.ccw": (bytes(range(256)), "not a text file"),
}


@pytest.mark.parametrize("name", OTHER_FORMATS)
def test_an_unknown_format_is_called_that(write, name):
    content, hint = OTHER_FORMATS[name]
    with pytest.raises(InputError, match=f"unknown format.*{hint}.*ipuz.*Exolve"):
        read_puzzle(write(name, content))


@pytest.mark.parametrize("name", ["a.qxw", "crosshare.json", "uclick.xml"])
def test_adding_clues_calls_it_that_too(cli, write, name):
    assert "unknown format" in cli("clue", "add", write(name, OTHER_FORMATS[name][0])).err


@pytest.mark.parametrize(
    ("name", "text"),
    [("a.txt", "CAT\nO1E\nWIN"), ("a.txt", "000\n010\n000"), ("a.xw", "CAT\nO+E\nWIN")],
)
def test_a_grid_with_other_marks_is_still_a_grid(write, name, text):
    with pytest.raises(InputError, match="name other marks"):
        read_puzzle(write(name, text))


@pytest.mark.parametrize(
    ("kinds", "name"),
    [
        (CODEWORD["kind"], "codeword"),
        (["http://ipuz.org/acrostic#1"], "acrostic"),
        (["http://ipuz.org/wordsearch#1"], "wordsearch"),
        ([CROSSWORD, "http://ipuz.org/crossword/codeword#1"], "codeword"),
        ([CROSSWORD, "https://libipuz.org/filippine#1"], "filippine"),
        (["https://libipuz.org/nonogram#1"], "nonogram"),
    ],
)
def test_an_ipuz_of_another_kind_is_refused_by_name(write, kinds, name):
    with pytest.raises(InputError, match=f"of the kind .*{name}"):
        read_puzzle(write("a.ipuz", json.dumps(CODEWORD | {"kind": kinds})))


@pytest.mark.parametrize("tag", ["coded", "acrostic", "word-search", "sudoku"])
def test_a_jpz_of_another_kind_is_refused_by_name(write, tag):
    content = f"<rectangular-puzzle><{tag}><grid/></{tag}></rectangular-puzzle>"
    with pytest.raises(InputError, match=f"of the kind '{tag}'"):
        read_puzzle(write("a.jpz", content))


@pytest.mark.parametrize(("name", "warnings"), [("barred", 0), ("spiral", 1)])
def test_a_programs_own_kind_of_crossword_is_read(write, name, warnings):
    fields = {"kind": [CROSSWORD, f"https://libipuz.org/{name}#1"], "puzzle": [[0] * 3] * 3}
    puzzle = read_puzzle(write("a.ipuz", json.dumps(CODEWORD | fields)))
    assert [name in warning for warning in puzzle.warnings] == [True] * warnings


@pytest.mark.parametrize("kind", ["puz", "across-lite"])
def test_a_clue_that_is_too_long_for_across_lite_is_kept_with_a_warning(tmp_path, kind):
    warnings = write_puzzle(read_puzzle(CASES / "long-clue.ipuz"), tmp_path / "a", format=kind)
    assert any("crash Across Lite" in x and "1A has 612" in x for x in warnings)
    assert read_puzzle(tmp_path / "a").clues["1A"].text.endswith("LASTWORD")


@pytest.mark.parametrize(
    ("change", "limit", "phrase"),
    [
        (lambda size: {"clues": {"1A": Clue("a" * (size - 4), enumeration="2")}}, 505, "crash"),
        (lambda size: {"notes": "a" * size}, 1023, "the notes have 1,024"),
        (lambda size: {"grid": grid_of(f"A({'B' * size})")}, 8, "the rebus at (1,0)"),
    ],
)
def test_the_limits_of_across_lite(tmp_path, change, limit, phrase):
    puzzle = Puzzle(grid_of("AT"))
    assert write_puzzle(replace(puzzle, **change(limit)), tmp_path / "a.puz") == []
    (warning,) = write_puzzle(replace(puzzle, **change(limit + 1)), tmp_path / "b.puz")
    assert phrase in warning


def test_letters_that_across_lite_cannot_take(tmp_path):
    (warning,) = write_puzzle(Puzzle(grid_of("AÑO")), tmp_path / "a.puz")
    assert warning == "a solver cannot type 'Ñ' in Across Lite"


def test_a_rebus_that_would_spoil_the_table_of_a_puz_is_refused(tmp_path):
    with pytest.raises(InputError, match="semicolon"):
        write_puzzle(Puzzle(grid_of("AT").replace({(0, 0): "A;B"})), tmp_path / "a.puz")


def test_exolve_is_not_written(tmp_path):
    with pytest.raises(InputError, match="cannot be saved as"):
        write_puzzle(grid_of("AT"), tmp_path / "a.exolve")
