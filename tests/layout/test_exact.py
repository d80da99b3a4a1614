"""The CP-SAT model allows exactly the patterns that the rule engine does."""

import random
from dataclasses import replace

import pytest
from brute_force import every_pattern

from gridwright import Grid, Rules, Shape, Violation
from gridwright.layout.exact import PatternModel
from gridwright.layout.forced import settle
from gridwright.layout.plan import Plan
from gridwright.model.geometry import SYMMETRIES, partners

LIMITS = {
    "min_words": range(6, 12),
    "min_blocks": range(1, 5),
    "max_threes": range(4),
    "max_cheaters": range(3),
    "longest": [(5,), (5, 5), (4, 4), (5, 4, 4)],
    "max_word_len": range(3, 5),
    "max_black_len": range(2),
}


def random_plan(seed):
    chance = random.Random(seed)
    symmetry, cells = chance.choice(SYMMETRIES), set()
    while len(cells) < 6:
        cells |= partners(symmetry, (chance.choice([0, 0, 1, 2, 4]), chance.randrange(5)), 5, 5)
    rules = Rules(
        symmetry=symmetry,
        min_length=chance.choice([2, 3]),
        checking=chance.choice(["all", "half", "any"]),
        connected=chance.random() < 0.7,
        max_words=chance.choice([None, 10]),
        max_blocks=chance.choice([None, 4]),
    )
    names = chance.sample(list(LIMITS), chance.randint(0, 2))
    shape = Shape(**{name: chance.choice(LIMITS[name]) for name in names})
    return Plan(Grid(["....."] * 5).replace(dict.fromkeys(cells, "?")), rules, shape)


def solutions(plan):
    """The model's own, with the verifier's veto lifted."""

    class Trusting(Plan):
        def allows(self, grid):
            return True

    model = PatternModel(Trusting(plan.template, plan.rules, plan.shape))
    while (grid := model.solve(0, 60, lambda: False)) != "none":
        model.forbid_pattern(grid)
        yield grid


def test_against_brute_force():
    counts = []
    for plan in map(random_plan, range(60)):
        legal = {grid for grid in map(Grid, every_pattern(plan.template.rows)) if plan.allows(grid)}
        assert set(solutions(plan)) == legal, plan
        settled = settle(plan)
        if isinstance(settled, Violation):
            assert not legal, plan
        else:
            assert all(map(replace(plan, template=settled).allows, legal)), plan
        counts.append(len(legal))
    assert counts.count(0) >= 5 and max(counts) >= 10


@pytest.mark.parametrize("connected", [True, False])
def test_a_wall_must_leave_a_way_through(connected):
    plan = Plan(Grid(["...?..."] * 3), Rules(connected=connected))
    assert (Grid(["...#..."] * 3) in set(solutions(plan))) != connected


@pytest.mark.parametrize("most", [1, 2])
def test_blocks_that_could_each_go_but_not_all_count_as_fewer_cheaters(most):
    """Any of the four can go first, and then only one more."""
    grid = Grid(["........"] * 3 + ["...##..."] * 2 + ["........"] * 3)
    model = PatternModel(Plan(grid, Rules(), Shape(max_cheaters=most)))
    assert model.solve(0, 60, lambda: False) == (grid if most == 2 else "none")
