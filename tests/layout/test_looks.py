import pytest
from support import THEMED, grid_of

from gridwright import Grid, Rules, read_grid
from gridwright.layout.aims import blemishes
from gridwright.layout.plan import Plan


def found_in(grid):
    return blemishes(Plan(Grid(["?" * grid.width] * grid.height), Rules()), grid)


def test_a_published_shape_has_none():
    assert found_in(read_grid(THEMED)) == []


def test_a_corner_that_hangs_by_one_cell():
    assert [(3, 1)] in found_in(grid_of("...#.../......./...#..."))
    assert found_in(grid_of("...#.../......./.......")) == []


@pytest.mark.parametrize(("length", "walls"), [(6, 0), (7, 1)])
def test_a_wall(length, walls):
    rows = ["." * 10] * 3
    assert len(found_in(Grid([*rows, ("#" * length).ljust(10, "."), *rows]))) == walls
