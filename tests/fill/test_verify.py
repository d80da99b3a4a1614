"""The verifier catches each kind of wrong fill."""

from dataclasses import replace

import pytest
from support import fill, grid_of, words_of

from gridwright import Options
from gridwright.fill import verify
from gridwright.fill.problem import Problem
from gridwright.fill.request import Request

WORDS = words_of("CAT COW:40 DOG:20 CATS")


def faults(given, filled, words, options):
    return verify.faults(Request(given, words, options), filled)


@pytest.mark.parametrize(
    ("filled", "options", "fault"),
    [
        ("CAT#DOG", {}, "not in the list at that floor"),
        ("CAT#EMU", {}, "not in the list"),
        ("CAT#CAT", {}, "repeats"),
        ("COW#CAT", {}, "cell 1,0"),
        ("CAT#CO.", {}, "cell 6,0"),
        ("CAT#COW#", {}, "size"),
        ("CAT#COW", {"ban": ["cow"]}, "banned"),
        ("CAT#COW", {"entry_ban": {"2A": ["cow"]}}, "2A COW is banned"),
        ("CAT#COW", {"entry_min_score": {"2A": 41}}, "floor"),
        ("CAT#COW", {"include": ["emu"]}, "EMU is missing"),
        ("CAT#COW", {"max_weak": 0}, "weak"),
        ("CAT#COW", {"pangram": True}, "pangram"),
    ],
)
def test_fault(filled, options, fault):
    assert fault in " ".join(faults(grid_of(".A.#..."), grid_of(filled), WORDS, Options(**options)))


def test_an_entry_that_runs_into_wild_cells_needs_a_word_that_fits():
    def found(filled, **options):
        return faults(grid_of("#..*"), grid_of(filled), WORDS, Options(**options))

    assert found("#CA*") == found("#EM*", prefer=["emu"]) == []
    assert found("#DO*") == ["no word fits 1A DO*"]
    assert found("#CA*", ban=["cat"]) == ["no word fits 1A CA*"]
    assert (
        faults(grid_of("C.*"), grid_of("CU*"), words_of("CUT:90 CUP"), Options(ban=["cut"])) == []
    )


@pytest.mark.parametrize("rows", ["CAT#....", "...#...."])
def test_near_duplicates(rows):
    given, filled = grid_of(rows), grid_of("CAT#CATS")
    assert faults(given, filled, WORDS, Options(near_duplicates="allow")) == []
    assert "CATS repeats another entry" in faults(
        given, filled, WORDS, Options(near_duplicates="avoid")
    )


def test_a_right_fill_has_none():
    assert faults(grid_of(".A.#..."), grid_of("CAT#COW"), WORDS, Options()) == []


def test_letter_sets_and_bars_must_be_kept():
    given, filled = grid_of("C[AU].."), grid_of("CATS")
    assert faults(given, filled, WORDS, Options()) == []
    assert faults(given, grid_of("COTS"), WORDS, Options()) == ["cell 1,0 is O, not [AU]"]
    barred = replace(filled, bars=frozenset({((3, 0), "h")}))
    assert faults(given, barred, WORDS, Options()) == ["the bars or the outline have changed"]


def test_a_wrong_fill_is_never_returned(monkeypatch):
    """It is worth as much as the right one."""
    monkeypatch.setattr(Problem, "filled_grid", lambda *_: grid_of("CAT#CAT"))
    with pytest.raises(verify.WrongFill, match="CAT repeats"):
        fill("...#...", "CAT COW")
