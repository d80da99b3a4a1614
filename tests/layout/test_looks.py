import copy
import random

import numpy as np
import pytest
from support import THEMED, grid_of

from gridwright import Grid, Rules, read_grid
from gridwright.layout import editorial
from gridwright.layout.aims import blemishes
from gridwright.layout.editorial import EditorialDrafter
from gridwright.layout.plan import Plan
from gridwright.layout.spans import SpanCosts, span_of
from gridwright.model.geometry import around
from gridwright.rules.flow import closed_corners, flow, narrows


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


def test_the_flow_of_an_open_square():
    """Its graph is the complete bipartite one, whose second eigenvalue is its side."""
    assert flow(Grid(["....."] * 5)) == pytest.approx(25 * 5)
    assert flow(grid_of("...#.../...#.../...#...")) == pytest.approx(0, abs=1e-9)


def test_a_corner_into_which_one_entry_leads():
    rows = ["....#....", ".........", "....#....", *["#####...."] * 6]
    (corner,) = closed_corners(Grid(rows))
    assert set(corner) == {(x, y) for x in range(4) for y in range(3)}
    assert narrows(Grid(rows))[0][1] == 1
    assert closed_corners(Grid(["." * 9, *rows[1:]])) == []


def test_the_wishes_give_fewer_threes_and_more_flow():
    plan = Plan(Grid(["?" * 15] * 15), Rules(symmetry="180", max_words=78))
    costs = SpanCosts(lambda pattern: (5000, 5000))

    def figures(wishes, zeal, seeds):
        usual = ((plan, costs, random.Random(seed), lambda: False, 0) for seed in range(seeds))
        drafts = [EditorialDrafter(*own, wishes, zeal).draw() for own in usual]
        threes = sum(len(slot.cells) == 3 for draft in drafts for slot in draft.slots)
        return threes, sum(map(flow, drafts))

    wishes = editorial.THEMED
    # A draft's threes vary by about as much as zeal gains, so it takes many seeds to tell.
    (threes, flows), (fewer, more) = figures(wishes, 0, 20), figures(wishes, 1, 20)
    assert fewer < threes and more > flows
    assert figures(wishes, 1, 3)[0] < figures(wishes._replace(three=0), 1, 3)[0]


@pytest.mark.parametrize("seed", range(3))
def test_a_variant_keeps_most_of_its_draft_and_leaves_the_drafter_alone(seed):
    plan = Plan(Grid(["?" * 15] * 15), Rules(symmetry="180", max_words=78))
    # Out of time, a drafter mends no blemish, which might lie anywhere in the grid.
    usual = plan, SpanCosts(lambda pattern: (5000, 5000)), random.Random(seed), lambda: True, 0
    drafter, untouched = (
        EditorialDrafter(*own, editorial.THEMED, 0.5) for own in (usual, copy.deepcopy(usual))
    )
    draft = next(filter(plan.allows, iter(drafter.draw, None)))
    assert draft == next(filter(plan.allows, iter(untouched.draw, None)))
    unwanted = span_of(draft.slots[0])
    near = {twin for cell in around(unwanted.cells, 2) for twin in plan.partners(cell)}
    tries = (drafter.variant(draft, [[unwanted]], random.Random(n)) for n in range(20))
    variant = next(x for x in tries if x and unwanted not in map(span_of, x.slots))
    assert plan.allows(variant) and {x for x in draft if variant[x] != draft[x]} <= near
    assert drafter.redraw([[unwanted]]) == untouched.redraw([[unwanted]])


@pytest.mark.parametrize(
    "rows",
    [
        "....#..../....#..../........./##.....##/........./....#..../....#....",
        # A quarter turn leaves these two the same, so their eigenvalue is a multiple one.
        "...#.../...#.../......./##...##/......./...#.../...#...",
        "..../..../..../....",
    ],
)
def test_rounding_in_the_linear_algebra_changes_no_figure(monkeypatch, rows):
    grid, dice = grid_of(rows), np.random.default_rng(0)
    expected = flow(grid), narrows(grid)

    def with_errors(function):
        return lambda matrix: function(matrix + dice.normal(0, 1e-14, matrix.shape))

    for name in ("eigh", "eigvalsh"):
        monkeypatch.setattr(np.linalg, name, with_errors(getattr(np.linalg, name)))
    for _ in range(10):
        assert (flow(grid), narrows(grid)) == expected
