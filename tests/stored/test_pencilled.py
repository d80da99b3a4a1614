"""Which letters a fill chose, as an `.ipuz` stores it."""

from pathlib import Path

from gridwright import read_grid


def test_pencilled_1():
    grid = read_grid(Path(__file__).with_name("pencilled-1") / "ring.ipuz")
    assert (grid.rows, grid.warnings) == (["CAT", "O#E", "WIN"], ())
    assert grid.pencilled == {(0, 1), (2, 1), (0, 2), (1, 2), (2, 2)}
