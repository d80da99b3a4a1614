import pytest

from gridwright import InputError
from gridwright.formats.theme_file import parse_answer, read_themes


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Words, words, words\nice cap", 0),
        ("- words words words (5,5,5)\n\n- ice-cap; a clue", 0),
        ('My themes\nlength,entry\n15,"words, words, words"\n6,ice cap', 1),
        ("Theme entries:\nwordswordswords,15\nicecap,6", 1),
    ],
)
def test_forms(write, text, headings):
    rows, notes = read_themes(write("themes.txt", text), "en")
    entries = [parse_answer(row.answer, "en").word for row in rows]
    assert (entries, len(notes) - 1) == (["WORDSWORDSWORDS", "ICECAP"], headings)


@pytest.mark.parametrize(
    "text",
    [
        "Yes, sir\t6\tAye\n(ICE) cap\t4\tPole top",
        "Yes, sir = Aye\n(ICE) cap = Pole top",
        "Yes, sir: Aye\n(ICE) cap: Pole top",
        'clue,entry\nAye,"Yes, sir"\nPole top,(ICE) cap',
    ],
)
def test_clues(write, text):
    rows, _ = read_themes(write("themes.txt", text), "en")
    assert [row[:2] for row in rows] == [("Yes, sir", "Aye"), ("(ICE) cap", "Pole top")]


def test_a_lone_colon_is_part_of_its_entry(write):
    rows, _ = read_themes(write("themes.txt", "Mission: Impossible\nice cap"), "en")
    assert [row[:2] for row in rows] == [("Mission: Impossible", ""), ("ice cap", "")]


@pytest.mark.parametrize(
    ("text", "cells", "circled", "shaded", "enumeration"),
    [
        ("[(heart)] of {go}ld", "HEART O F G O L D", (0,), (3, 4), "5,2,4"),
        ("p[et na]me", "P E T N A M E", (1, 2, 3, 4), (), "3,4"),
        ("o'clock", "O C L O C K", (), (), ""),
        ("tiein (3-2)", "T I E I N", (), (), "3-2"),
        ("tie-in (9)", "T I E I N", (), (), "3-2"),
    ],
)
def test_marks_and_breaks(text, cells, circled, shaded, enumeration):
    answer = parse_answer(text, "en")
    assert (answer.cells, answer.enumeration) == (tuple(cells.split()), enumeration)
    assert (answer.circled, answer.shaded) == (circled, shaded)


@pytest.mark.parametrize("text", ["(heart of gold", "heart] of gold", "[a[b]]c", "((heart))s"])
def test_brackets_must_pair_up(text):
    with pytest.raises(InputError, match="do not pair up"):
        parse_answer(text, "en")
