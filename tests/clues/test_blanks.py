"""Drafts that come from the word list and from an entry's kind."""

import pytest
from clues.tiny_wordnet import install

from gridwright import WordList, add_clues, draft_clues, parse_grid


@pytest.fixture
def draft(add, store):
    add("answer,clue\nEMU,Tall bird")

    def draft(rows, **options):
        puzzle = draft_clues(parse_grid(rows), store, **options).puzzle
        return puzzle.clues["1A"].text if "1A" in puzzle.clues else None

    return draft


@pytest.mark.parametrize(
    ("entry", "clue"),
    [
        ("PLOTTWIST", "Plot ___"),
        ("SOSA", "Sammy ___"),
        ("SOSAS", "Sammy and family"),
        ("ITS", "Belonging to that thing"),
        ("ETC", "And so on: Abbr."),
        ("MCMXLIV", "1944, in old Rome"),
        ("XQZVKW", None),
    ],
)
def test_an_entry_that_the_store_lacks(draft, entry, clue):
    assert draft(entry) == clue


def test_a_stored_clue_comes_before_any_that_is_made(draft, add):
    add("answer,clue\nPLOTTWIST,Surprise in a story\nITS,Possessive often misspelled", "more.csv")
    assert draft("PLOTTWIST") == "Surprise in a story"
    assert draft("ITS") == "Possessive often misspelled"


def test_a_blank_does_not_show_another_entry(draft):
    assert draft("SOSA#\n#####\nSAMMY") != "Sammy ___"


def test_the_users_phrases_make_blanks_as_they_are_spelled(draft, write):
    words = WordList.load(write("mine.txt", "Zorbly McQuaffle;80\nZORBLY;50"))
    assert draft("ZORBLY") is None
    assert draft("ZORBLY", words=words) == "___ McQuaffle"


def test_english_clues_serve_no_other_language(draft):
    assert draft("ITS", language="de") is None


def test_a_doer_comes_before_a_thing_of_that_name(draft, store, tmp_path):
    add_clues(install(tmp_path / "wn"), store)
    assert draft("DASHER") == "Person in a great hurry"
