import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import Grid, InputError, parse_grid, read_grid

CLEAN = "#CAT.\n.....\n..#..\n.....\n....#\n"


def spaced(separator):
    return "\n".join(separator.join(row) for row in CLEAN.split())


DIALECTS = {
    "stars and blanks": CLEAN.replace("#", "*").replace(".", " "),
    "dots and dashes": CLEAN.replace(".", "-").replace("#", "."),
    "dots and blanks": CLEAN.replace(".", " ").replace("#", "."),
    "trimmed blanks": "#CAT\n\n  #\n\n    #\n",
    "size line": "5 5\n" + CLEAN,
    "title": "My first puzzle\n\n" + CLEAN,
    "spaces": spaced(" "),
    "tabs": spaced("\t"),
    "commas": spaced(","),
    "empty spreadsheet cells": spaced(";").replace(".", ""),
    "indented": "".join(f"    {row}\n" for row in CLEAN.split()),
    "lower case": CLEAN.lower(),
    "autocorrected dots": CLEAN.replace("...", "…"),
}


@pytest.mark.parametrize("name", DIALECTS)
def test_dialects(name):
    assert parse_grid(DIALECTS[name]).rows == CLEAN.split()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(write, encoding):
    path = write("grid.txt", CLEAN.replace("\n", "\r\n").encode(encoding))
    assert read_grid(path).rows == CLEAN.split()


def test_the_empty_line_under_a_title_is_no_row_of_empty_cells():
    assert parse_grid("My grid, new\n\n;;\n;#;\n;;\n;;#\n;#;#\n").rows[:2] == ["...", ".#."]


def test_two_readings_name_the_option_that_chooses():
    with pytest.raises(InputError, match="`block`"):
        parse_grid("*..\n...\n..*")
    assert parse_grid("*..\n...\n..*", block="*").rows == ["#..", "...", "..#"]
    assert parse_grid("X0\n0X", block="X", empty="0").rows == ["#.", ".#"]


@pytest.mark.parametrize("text", ["CA*\n.#*\n...", "CA*\n..*\n...", "CA*\nOR*\nWEB"])
def test_stars_that_are_no_block_pattern_are_left_unfilled(text):
    assert parse_grid(text).rows == text.split()


def test_sets_and_rebuses():
    assert parse_grid("[aei](heart).").cells == (("[AEI]", "HEART", "."),)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "there is no grid"),
        ("...\n..\n...", "line 2: this row has 2 cells and the others have 3"),
        ("...\n.7.\n...", "line 2: cell 2 is '7'"),
        ("." * 101, "each side must be 1 to 100"),
        ("." * 2_000_000, "larger than the limit of 1 MB"),
        (b"PK\x03\x04", "spreadsheet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a text file"),
    ],
    ids=range(7),
)
def test_bad_files(write, content, message):
    with pytest.raises(InputError, match=rf"grid\.txt.*{message}"):
        read_grid(write("grid.txt", content))


@given(st.data())
def test_what_is_written_reads_back(data):
    cell = st.sampled_from(["#", ".", ".", "A", "Я", "[AE]", "HEART"])
    width = data.draw(st.integers(1, 6))
    row = st.lists(cell, min_size=width, max_size=width)
    grid = Grid(data.draw(st.lists(row, min_size=1, max_size=6)))
    assert parse_grid(str(grid)) == grid


@given(st.text(' \t\n,;"|#.*?-Aa5x[]()', max_size=40))
def test_any_text_gives_a_grid_or_one_line(text):
    try:
        assert parse_grid(text).width >= 1
    except InputError as error:
        assert "\n" not in str(error)
