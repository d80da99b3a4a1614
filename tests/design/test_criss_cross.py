import json
import random
import re
import threading

import pytest
from pypdf import PdfReader
from support import ROOT

from gridwright import Options, criss_cross, read_puzzle
from gridwright.model.puzzle import word_bank_of

WEATHER = ROOT / "examples" / "weather.txt"
FIRST = Options(first=True)


def runs_in(rows):
    """It insists that they are connected."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    cells = {(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"}
    reached = [cells.pop()]
    for x, y in reached:
        reached += (near := cells & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)})
        cells -= near
    assert not cells
    return sorted(run for line in lines for run in re.findall("[^#]{2,}", line))


@pytest.fixture(scope="module")
def vocabulary(default_words):
    return [word for word, _ in default_words.search("....*", 85) if len(word) < 11]


@pytest.mark.parametrize(("count", "size"), [(30, None), (200, None), (12, (30, 11))])
def test_every_word_goes_in_and_no_other(vocabulary, count, size):
    words = random.Random(count).sample(vocabulary, count)
    result = criss_cross(words, FIRST, size=size)
    assert (runs_in(result.rows), result.left_out) == (sorted(words), ())
    assert result.grid.height <= (size or (100, 100))[1]
    assert result.crossings >= count  # More than a tree has.


def test_words_that_clash_easily_spell_nothing_else():
    chance = random.Random(0)
    for _ in range(20):
        words = {"".join(chance.choices("AB", k=chance.randint(2, 5))) for _ in range(12)}
        result = criss_cross(sorted(words), FIRST, size=(7, 6))
        assert sorted([*runs_in(result.rows), *result.left_out]) == sorted(words)
        assert result.grid.width <= 7 and result.grid.height <= 6


def test_each_word_that_is_left_out_is_named_with_its_reason(cli, write):
    write("words.txt", "cat\ntoe\nact\nCat\nzzz\nH2O\nI\ncatastrophe\n")
    code, out, err = cli("criss-cross", "words.txt", "--size", 5, "--json")
    assert (code, json.loads(out)["left_out"]) == (0, ["ZZZ", "I", "CATASTROPHE", "H2O"])
    for line in (
        "symbol: H2O",
        "one letter: I",
        "5 cells: CATAS",
        "rest: ZZZ",
        "CAT is in the list",
    ):
        assert line in err


@pytest.mark.parametrize("arguments", [["cat", "dog"], ["cat"], ["cat", "act", "--size=3x1"]])
def test_no_crossing_is_impossible(cli, arguments):
    words, options = "\n".join(arguments[:2]), arguments[2:]
    code, out, err = cli("criss-cross", "-", *options, stdin=words)
    assert (code, out) == (1, "") and "no two of the words can cross" in err


def test_a_seed_repeats_on_any_threads_and_another_differs():
    words = ["apple", "pear", "grape", "lemon", "melon", "peach", "plum"]
    grids = [
        criss_cross(words, Options(seed=x, threads=y)).grid for x, y in [(1, 1), (1, 2), (2, 2)]
    ]
    assert grids[0] == grids[1] != grids[2]


@pytest.mark.parametrize(
    ("words", "language", "cells"),
    [
        (["grün", "Rübe"], "de", {"G", "R", "U", "E", "N", "B"}),
        (["ко́т", "ток"], "ru", {"К", "О", "Т"}),
        (["किताब", "ताला"], "en", {"कि", "ता", "ब", "ला"}),
        (["学校", "学生"], "en", {"学", "校", "生"}),
    ],
)
def test_any_alphabet(words, language, cells):
    result = criss_cross(words, language=language)
    assert {result.grid[cell] for cell in result.grid.white_cells} == cells
    assert len(result.entries) == 2


def test_a_worksheet_and_its_key(cli):
    assert (
        cli("criss-cross", WEATHER, "--first", "--word-bank", "-o", "a.pdf", "--key", "b.pdf")[0]
        == 0
    )
    (sheet,), (key,) = ([x.extract_text() for x in PdfReader(x).pages] for x in ("a.pdf", "b.pdf"))
    for text in ("Name", "heat wave", "Many very hot days in a row (4,4)", "Very light rain\n"):
        assert text in f"{sheet}\n"
    assert "HEATWAVE" in key and "HEATWAVE" not in sheet


@pytest.mark.parametrize(("name", "has_bank"), [("a.ipuz", True), ("a.xd", True), ("a.jpz", False)])
def test_formats_keep_it_or_say_what_they_lose(cli, name, has_bank):
    _, _, err = cli("criss-cross", WEATHER, "--first", "--word-bank", "-o", name)
    puzzle = read_puzzle(name)
    assert puzzle.grid.voids and not puzzle.unclued and len(puzzle.grid.slots) == 18
    assert (len(word_bank_of(puzzle)), "the word bank" in err) == (18 * has_bank, not has_bank)


def test_each_desk_gets_another_layout(cli, write):
    write("words.txt", "cat\ntoe\nact\ntea")
    puzzles = json.loads(cli("criss-cross", "words.txt", "--count", 5, "--json").out)["puzzles"]
    assert len({tuple(puzzle["rows"]) for puzzle in puzzles}) == 5


def test_it_never_writes_over_its_list(cli, write):
    path = write("words.txt", "cat\ntoe")
    assert (
        cli("criss-cross", path, "-o", path).code
        == cli("criss-cross", path, "--key", path).code
        == 2
    )
    assert path.read_text() == "cat\ntoe"


def test_a_cancelled_call_claims_nothing():
    (cancel := threading.Event()).set()
    result = criss_cross(["cat", "toe"], cancel=cancel)
    assert (result.status, result.cancelled) == ("timeout", True)
