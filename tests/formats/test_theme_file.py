import pytest

from gridwright.formats.theme_file import read_themes


@pytest.mark.parametrize(
    ("text", "headings"),
    [
        ("Words, words, words\nice cap", 0),
        ("- words words words (5,5,5)\n\n- ice-cap; a clue", 0),
        ('My themes\nlength,entry\n15,"words, words, words"\n6,ice cap', 2),
        ("Theme entries:\nwordswordswords,15\nicecap,6", 1),
    ],
)
def test_forms(write, text, headings):
    entries, notes = read_themes(write("themes.txt", text), "en")
    assert (entries, len(notes)) == (["WORDSWORDSWORDS", "ICECAP"], headings)
