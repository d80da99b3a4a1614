"""Slips that a newcomer makes: each loses nothing, and gets a word on what to do."""

import shutil
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import MINI, RING, fill, grid_of

import gridwright
from gridwright import InputError, Options, Puzzle, read_puzzle

WORDS = "CAT\nCOW\nTEN\nWIN\nCUT\nTON\nWON\n"
FILL = "fill", "grid.txt", "-w", "words.txt"


@pytest.fixture(autouse=True)
def files(write):
    write("words.txt", WORDS)
    write("grid.txt", "CAT\nO#E\nWIN")


@pytest.mark.parametrize(
    "command",
    [
        "fill grid.txt -w words.txt -o ./words.txt",
        "enumerate grid.txt -w words.txt -o words.txt",
        "build --theme-file words.txt -o words.txt",
        "pattern -w words.txt -o words.txt",
        "arrowword 5x5 -w words.txt -o words.txt",
        "convert grid.txt grid.txt --solution",
    ],
)
def test_an_input_is_not_written_over_with_something_else(cli, command):
    code, _, err = cli(*command.split())
    assert code == 2 and "would write over" in err
    assert (Path("words.txt").read_text(), Path("grid.txt").read_text()[:3]) == (WORDS, "CAT")


@pytest.mark.parametrize("name", ["puzzle.pfd", "pdf"])
def test_a_mistyped_extension_is_refused(cli, name):
    assert cli("convert", "grid.txt", name).code == 2 and not Path(name).exists()


@pytest.mark.parametrize(
    "command",
    [
        (*FILL, "--refill", "0,0-\n9,9"),
        (*FILL, "--seed", "9" * 400),
        ("pattern", "--max-blocks", "9" * 400),
        ("check", "two\nlines" + "g" * 5000),
        ("convert", "report.json", "report.pdf"),
    ],
    ids=range(5),
)
def test_an_odd_value_gets_one_short_line(cli, command):
    cli(*FILL, "-o", "report.json")
    code, _, err = cli(*command)
    (line,) = (line for line in err.splitlines() if not line.startswith(("warning: ", "Read ")))
    assert code == 2 and line.startswith("error: ") and len(line) < 200


def test_a_file_that_would_lose_clues_is_kept(cli):
    shutil.copy(MINI, "puzzle.xd")
    assert cli("convert", "puzzle.xd", "puzzle.xd", "--title", "New").err == ""
    before = Path("puzzle.xd").read_bytes()
    assert "loses 10 clues" in cli("convert", "grid.txt", "puzzle.xd").err
    shutil.copy(MINI, "puzzle.xd")
    cli("convert", "grid.txt", "puzzle.xd")
    assert Path("puzzle.xd.1.bak").read_bytes() == before
    assert Path("puzzle.xd.2.bak").read_bytes() == MINI.read_bytes()


def test_a_banned_entry_that_is_typed_is_pointed_out(cli):
    assert "1A CAT is banned, but stays" in cli(*FILL, "--ban", "cat").err
    assert "banned" not in cli(*FILL, "--ban", "1D=cat").err


def test_a_refill_does_not_keep_a_banned_entry_for_being_unlisted():
    words, rows = "COW TEN WIN CUT", "CXT/O#E/WIN"
    assert fill(rows, words, refill=["1,0-1,0"]).rows[0] == "CXT"
    assert fill(rows, words, refill=["1,0-1,0"], ban=["CXT"]).rows[0] == "CUT"


def test_a_word_that_cannot_be_typed_gets_the_cause(cli):
    assert "1A has 3 cells" in cli(*FILL, "--set", "A1=mouse").err
    assert "already has A at (1,0)" in cli(*FILL, "--set", "1A=cut").err
    assert "--min-score is for all" in cli(*FILL, "--floor", "40").err


def test_headings_are_in_the_puzzles_language(cli):
    cli("fill", MINI, "-w", "words.txt", "--language", "de", "-o", "mini.xd")
    assert read_puzzle("mini.xd").details == {"language": "de"}
    cli("convert", "mini.xd", "mini.ipuz")
    cli("convert", "mini.ipuz", "key.pdf", "--solution")
    text = PdfReader("key.pdf").pages[0].extract_text()
    assert all(word in text for word in ("Lösung", "WAAGERECHT", "SENKRECHT"))


def test_bench_says_when_its_means_are_of_different_grids(cli, write):
    write("open.txt", RING.replace("/", "\n"))
    write("few.txt", "CAT")
    same, other = (cli("bench", "open.txt", "-w", "words.txt", *x) for x in ([], ["-w", "few.txt"]))
    assert "different grids" in other.err and "different grids" not in same.err


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda: gridwright.solve(grid_of(RING), Options()), "options="),
        (lambda: gridwright.solve("CAT"), "parse_grid"),
        (lambda: gridwright.solve(read_puzzle(MINI)), "pass its .grid"),
        (lambda: gridwright.suggest(grid_of(RING), "1A", ["cat"]), "WordList"),
        (lambda: gridwright.build(options={"first": True}), "not dict"),
        (lambda: gridwright.parse_grid(["CAT"]), "join the rows"),
        (lambda: gridwright.check("CAT"), "parse_grid"),
        (lambda: gridwright.write_puzzle(fill(RING, "CAT"), "never.txt"), "pass its .grid"),
        (lambda: Puzzle(grid_of(RING), {"1A": "Pet"}), "Clue"),
        (lambda: gridwright.make_pix("cat.png"), "read_picture"),
        (lambda: gridwright.solve_pix("cat.json"), "read_pix"),
        (lambda: gridwright.arrowword(7), "such as"),
    ],
)
def test_an_argument_of_the_wrong_type(call, advice):
    with pytest.raises(InputError, match=advice):
        call()
