"""Cross-references in clues, and how they follow their entries to new numbers."""

import pytest
from support import grid_of

from gridwright import Clue, Puzzle
from gridwright.model.puzzle import Emphasis, with_grid, with_references_renumbered
from gridwright.reviewing.references import entries_named

NEW_NUMBERS = {(10, "h"): 1, (10, "v"): 1, (17, "v"): 23, (23, "v"): 117, (3, "v"): 4, (20, "h"): 9}


def renumbered(clue):
    puzzle, warnings = with_references_renumbered(Puzzle(grid_of("AT"), {"1A": clue}), NEW_NUMBERS)
    return puzzle.clues["1A"], any("check" in warning for warning in warnings)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Prize for a 10-Across, perhaps", "Prize for a 1-Across, perhaps"),
        ("10 Across, 10 across, 10-ACROSS", "1 Across, 1 across, 1-ACROSS"),
        ("10\xa0Down or 10–Down or 10 down", "1\xa0Down or 1–Down or 1 down"),
        ("Like 10A, 10a, 10-D and 10d", "Like 1A, 1a, 1-D and 1d"),
        ("10ac's foe, 17dn, 10 ac.", "1ac's foe, 23dn, 1 ac."),
        ("Link of 17- and 23-Down", "Link of 23- and 117-Down"),
        ("10-, 17-, and 23-Down (10)", "1-, 23-, and 117-Down (10)"),
        ("17/23 Down", "23/117 Down"),
        ("10A/17D", "1A/23D"),
        ("10A,17D", "1A,23D"),
        ("See 10", "See 1"),
        ("See 17 and 23", "See 23 and 117"),
        ("Pet (see 10) of 10 years", "Pet (see 1) of 10 years"),
        ("With 17, a saying", "With 23, a saying"),
        ("See 3D", "See 4D"),
        ("With 3 down, a saying", "With 4 down, a saying"),
        ("Gegenteil von 10 waagerecht", "Gegenteil von 1 waagerecht"),
        ("См. 17 по вертикали", "См. 23 по вертикали"),
    ],
)
def test_each_spelling_of_a_reference_is_renumbered(before, after):
    assert renumbered(Clue(before)) == (Clue(after), False)


@pytest.mark.parametrize(
    "text",
    [
        *("Top 10", "10 Downing Street", "See 10 Downing Street", "10 a.m.", "10a.m.", "10am"),
        *("$10 down", "10% down", "10 down, 2 to go", "1,010 across", "2.10 down", "10 A.D."),
        *("Seat 10A", "10A fuse", "See 20/20", "With 10 legs", "10 acres", "10-day trip"),
        *("10 a day", "B10A", "Decade (10)", "10 AC/DC songs", "2010 Down Under champion"),
    ],
)
def test_other_numbers_stay(text):
    assert renumbered(Clue(text)) == (Clue(text), False)
    assert entries_named(text) == []


@pytest.mark.parametrize(
    "clue",
    [
        Clue("3D glasses"),
        Clue("Apollo 17 and 5-Down"),
        Clue("Golfer who is 3 down"),
        Clue("Foe of 5-Across"),
        Clue("Upset 10 in a storm (4)"),
        Clue("Upset 10 in a storm", enumeration="4"),
    ],
)
def test_a_number_in_doubt_stays_and_gets_a_warning(clue):
    assert renumbered(clue) == (clue, True)


def test_emphasis_stays_on_its_words():
    clue = Clue("10-Across in Cats", emphasis=(Emphasis(0, 9, "b"), Emphasis(13, 17, "i")))
    after, _ = renumbered(clue)
    assert [after.text[start:end] for start, end, _ in after.emphasis] == ["1-Across", "Cats"]


@pytest.mark.parametrize("text", ["See 5A", "5a", "Like 5-A", "5ac", "5 across"])
def test_short_references_count_in_a_review(text):
    assert entries_named(text) == ["5A"]
    assert entries_named(text.replace("5", "5-D or 7")) == ["5D", "7A"]


def test_references_follow_their_entries_when_blocks_are_added():
    clues = {"6A": Clue("Foes of 4-Down")}
    puzzle = Puzzle(grid_of("..../..../CATS"), clues, notes="Start at 6-Across.")
    changed, warnings = with_grid(puzzle, grid_of("##AB/##CD/CATS"))
    assert (changed.clues, changed.notes) == ({"4A": Clue("Foes of 2-Down")}, "Start at 4-Across.")
    assert warnings == ["the cross-references in 4A and the notes were given the new numbers"]
