from dataclasses import replace

import pytest
from support import THEMED, grid_of

from gridwright import Grid, Rules, check, read_grid
from gridwright.rules.arrowword import arrowword_faults
from gridwright.rules.construction import statistics_of

NONE = Rules.preset("none")


def broken(rows, **limits):
    return [(found.rule, found.cells) for found in check(grid_of(rows), replace(NONE, **limits))]


@pytest.mark.parametrize(
    ("rows", "kept"),
    [
        ("#.../..../..../...#", {"180", "diagonal", "antidiagonal"}),
        (".#../...#/#.../..#.", {"180", "90"}),
        ("#..#/..../..../....", {"left-right"}),
        ("#.../..../..../#...", {"top-bottom"}),
        (".#../#.../..../....", {"diagonal"}),
        (".#../..../...#/....", {"antidiagonal"}),
    ],
)
def test_symmetries(rows, kept):
    kinds = ("180", "90", "left-right", "top-bottom", "diagonal", "antidiagonal")
    assert {kind for kind in kinds if not broken(rows, symmetry=kind)} == kept


def test_each_violation_names_its_cells():
    assert broken("#../...", symmetry="180") == [("symmetry", ((0, 0),))]
    assert broken("..#...", min_length=3) == [("word length", ((0, 0), (1, 0)))]
    assert broken("../.#", checking="all") == [("checking", ((1, 0), (0, 1)))]
    assert broken("...#.", connected=True) == [("connectivity", ((4, 0),))]
    assert broken("..#..", max_words=1) == [("word count", ((0, 0), (3, 0)))]
    assert broken("..#..", max_blocks=0) == [("block count", ((2, 0),))]
    assert broken("AT#AT", allow_repeats=False)[0][1] == ((0, 0), (1, 0), (3, 0), (4, 0))
    assert broken("..#..", max_words=2, max_blocks=1) == []


def test_bars_can_cut_cells_off():
    grid = Grid(["....."], frozenset({((3, 0), "h")}))
    (found,) = check(grid, replace(NONE, connected=True))
    assert (found.rule, found.cells) == ("connectivity", ((3, 0), (4, 0)))


def test_british_lattices():
    assert check(grid_of("...../.#.#./...../.#.#./....."), "british") == []
    assert check(grid_of("...../.###./.###./.###./....."), "british")[0].rule == "checking"


def test_presets():
    grid = read_grid(THEMED)
    assert check(grid, "themed") == []
    assert [found.rule for found in check(grid, "themeless")] == ["word count"]
    assert [found.rule for found in check(grid, "sunday")] == ["size"]


def test_entries_not_in_the_list():
    found = check(grid_of("CAT#DOG#C.."), "none", {"CAT"})
    assert [violation.cells[0] for violation in found] == [(4, 0)]


def test_statistics():
    found = statistics_of(grid_of("#CAT/..../..../...#"), {"CAT": 70})
    assert (found.words, found.blocks, found.cheaters) == (8, 2, 2)
    assert (found.lengths, found.mean_length, found.mean_score) == ({3: 4, 4: 4}, 3.5, 70)


def test_an_arrowword_fault_names_each_cell_once_in_reading_order():
    grid = Grid((tuple("AT"), tuple("NO")))
    (fault,) = arrowword_faults(grid, {})
    assert fault.message.endswith("no question in reach: (0,0), (1,0) and (0,1)")
    assert fault.cells == ((0, 0), (1, 0), (0, 1))


@pytest.mark.parametrize(
    ("rows", "cheaters"),
    [
        (["###......"] * 3 + ["........."] * 3 + ["......###"] * 3, 18),
        (["##.....", "#......", *["......."] * 3], 3),
        (["...#..."] * 2 + ["......."] * 3, 0),  # Each parts two words.
        (["......."] * 3 + ["...##.."] * 2 + ["......."] * 3, 2),
    ],
)
def test_cheaters_are_all_the_blocks_that_add_no_word(rows, cheaters):
    assert statistics_of(Grid(rows), {}).cheaters == cheaters
