"""The search by stacks, on stacks so short that brute force can check it."""

import random
from itertools import islice, product, zip_longest

import pytest
from brute_force import every_fill, with_wild_cells
from support import ROOT, answer_of

from gridwright import Grid, Options, WordList, read_grid
from gridwright.fill.request import Request
from gridwright.fill.search import stacks
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.likelihood import Likelihood
from gridwright.fill.search.model import build_model
from gridwright.fill.search.restacking import restacking
from gridwright.fill.search.searcher import Searcher
from gridwright.fill.verify import faults

SHAPES = (
    "..../..../....",
    "..../..../..../.#.#",
    "A.../..../..../#..#",
    "...#/..../..../#...",
    ".../.../.../#.#/.../.../...",
)


def by_stacks(request):
    """A filled grid or None, and whether there were stacks to search."""
    model = build_model(request.problem)
    root, likelihood = Searcher(model, 0), Likelihood(model)
    if not (stacks.stacks_in(model) and root.settle()):
        return None, False
    answer_of(likelihood.estimate(root))
    fill = answer_of(stacks.Stacks(model, stacks.stacks_in(model), likelihood).search(root))
    return fill and request.problem.filled_grid(fill), True


@pytest.mark.parametrize("is_wild", [False, True])
def test_it_fills_or_proves_as_brute_force_does(monkeypatch, is_wild):
    monkeypatch.setattr(stacks, "_LEAST_OVERLAP", 2)
    monkeypatch.setattr(stacks, "_MOVES_PER_STEP", 7)
    monkeypatch.setattr(stacks, "_LETTERINGS_PER_STEP", 2)
    outcomes = []
    for seed in range(100):
        chance, rows = random.Random(seed), SHAPES[seed % len(SHAPES)].split("/")
        rows = [*rows[:-1], *with_wild_cells(rows[-1:], seed)] if is_wild else rows
        scores = {
            "".join(word): 50
            for length, count in ((3, chance.randint(7, 14)), (4, chance.randint(8, 20)), (7, 40))
            for word in chance.sample(list(product("ABC", repeat=length)), count)
        }
        grid, is_searched = by_stacks(Request(Grid(rows), WordList(scores), Options()))
        if is_searched:
            fills = every_fill(rows, scores)
            assert "".join(grid.rows) in fills if grid else not fills, seed
            outcomes.append(bool(grid))
    assert outcomes.count(True) > 5 < outcomes.count(False)


def test_a_stack_is_three_long_slots_side_by_side(default_words):
    def found(*rows):
        model = build_model(Request(Grid(rows), default_words, Options(style="plain")).problem)
        return [[model.problem.slots[x].slot.name for x in own] for own in stacks.stacks_in(model)]

    long, broken = "." * 13, "......#......"
    assert found(long, long, long, broken, long, long) == [["1A", "14A", "15A"]]
    assert found(long, broken, long, long) == found(*["." * 9] * 4) == []
    assert found(*["..."] * 13) == [["1D", "2D", "3D"]]


def test_two_triple_stacks_of_fifteens(default_words):
    grid = read_grid(ROOT / "benchmarks/stacks/triple-1.txt")
    request = Request(grid, default_words, Options(style="plain"))
    filled, _ = by_stacks(request)
    assert filled and not faults(request, filled)


def restacked(request, grid, steps=None):
    """The best fill after the tasks have taken turns, starting from this grid."""
    model, incumbent = build_model(request.problem), Incumbent(request.problem)
    incumbent.offer(request.problem.fill_of_grid(grid))
    list(islice(zip_longest(*restacking(model, incumbent, 0)), steps))
    assert not faults(request, request.problem.filled_grid(incumbent.best))
    return incumbent


def test_a_junky_stack_is_replaced_by_a_clean_one(monkeypatch):
    monkeypatch.setattr(stacks, "_LEAST_OVERLAP", 4)
    junky, clean = ["ABCD", "EFGH", "IJKL"], ["MNOP", "QRST", "UVWX"]
    scores = {
        word: score
        for rows, score in ((junky, 35), (clean, 60))
        for word in (*rows, *map("".join, zip(*rows, strict=True)))
    }
    request = Request(Grid(["...."] * 3), WordList(scores), Options())
    assert request.problem.filled_grid(restacked(request, Grid(junky)).best).rows == clean


def test_restacking_halves_the_weak_entries_of_a_first_fill(default_words):
    grid = read_grid(ROOT / "benchmarks/stacks/triple-2.txt")
    request = Request(grid, default_words, Options(style="plain"))
    first, _ = by_stacks(request)
    weak = len(request.problem.weak_slots(request.problem.fill_of_grid(first)))
    assert 2 * restacked(request, first, steps=1500).weak <= weak
