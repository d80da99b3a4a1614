"""Proving that no fill beats the board's, by complete branch and bound."""

from gridwright.fill.anneal import GREED
from gridwright.fill.board import Board
from gridwright.fill.combine import connected_parts, splice
from gridwright.fill.kernel.network import Model
from gridwright.fill.kernel.search import EXHAUSTED, FOUND
from gridwright.fill.kernel.searcher import Searcher
from gridwright.fill.problem import Fill, Problem
from gridwright.fill.tasks import Task


def independent_areas(problem: Problem) -> list[list[int]]:
    """Groups of slots that share no open cell. Wishes for the whole grid tie them all together."""
    slots = range(len(problem.slots))
    if problem.has_wishes or problem.max_weak is not None:
        return [list(slots)]
    return sorted(connected_parts(problem, slots, lambda *_: True), key=len)


def prove_best(model: Model, board: Board, seed: float) -> Task[None]:
    """The board must have a fill. Better ones that turn up on the way are offered to it."""
    areas = independent_areas(model.problem)
    if len(areas) == 1 or not (yield from _prove_by_area(model, board, areas, seed)):
        searcher = _prover(model, seed)
        while True:
            searcher.aim_for(board.worth_to_beat())
            outcome = searcher.advance()
            if outcome == EXHAUSTED:
                break
            if outcome == FOUND:
                board.offer(searcher.fill)
            yield
    board.exhausted = True


def _prove_by_area(model: Model, board: Board, areas: list[list[int]], seed: float) -> Task[bool]:
    """The whole tree is the product of the areas' trees, so search those one by one.

    False if the best words of two areas turn out to repeat each other.
    """
    assert board.best is not None
    problem, bound = model.problem, 0
    for area in areas:
        searcher = _prover(model.only(set(area)), seed)
        most, outcome = _worth_in(area, problem, board.best), None
        while outcome != EXHAUSTED:
            most = max(most, _worth_in(area, problem, board.best))
            searcher.aim_for(most + 1)
            outcome = searcher.advance()
            if outcome == FOUND:
                better = splice(problem, board.best, searcher.fill, area)
                if better is None:
                    return False
                board.offer(better)
                most = _worth_in(area, problem, better)
            yield
        bound += most
    return board.worth_to_beat() > bound


def _worth_in(area: list[int], problem: Problem, fill: Fill) -> int:
    worths = problem.worths(fill)
    return sum(worths[slot] for slot in area)


def _prover(model: Model, seed: float) -> Searcher:
    searcher = Searcher(model, seed, greed=GREED)
    searcher.stop_restarting()
    return searcher
