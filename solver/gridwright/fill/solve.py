"""From a grid whose blocks are all decided to a `Result`."""

from dataclasses import replace

from gridwright.fill.alternatives import find_alternatives
from gridwright.fill.board import Board
from gridwright.fill.conflict import explain, hardest_region
from gridwright.fill.effort import Effort
from gridwright.fill.engines import run_engine
from gridwright.fill.kernel.network import Model, build_model
from gridwright.fill.problem import Fill
from gridwright.fill.request import Request
from gridwright.fill.result import Result, Seconds, unfilled
from gridwright.fill.verify import faults
from gridwright.model.grid import Grid


def fill_letters(request: Request, original: Grid, effort: Effort) -> Result:
    """`original` is the grid before a refill emptied part of it."""
    return conclude(request, *search(request, original, effort), effort)


def search(request: Request, original: Grid, effort: Effort) -> tuple[Model, Board]:
    problem, options = request.problem, request.options
    model, board = build_model(problem), Board(problem)
    # A refill starts from what was there, so it can only get better. `first` asks for any fill.
    if options.refill and not options.first:
        unlimited = replace(options, max_weak=None)
        if not faults(request.grid, original, request.words, unlimited):
            board.offer(problem.fill_of_grid(original))
    if not effort.cancel.is_set():
        run_engine(model, board, options, effort.divided(options.alternatives))
    return model, board


def conclude(request: Request, model: Model, board: Board, effort: Effort) -> Result:
    # A solver that was slow to stop may still write to the board, so read it once, the proof first.
    proved, best = board.exhausted, board.answer
    empty = replace(unfilled(request.grid), entries=request.entries(None))
    if best is None:
        if proved:
            return replace(
                empty, status="impossible", conflict=explain(request, model, board, effort)
            )
        return replace(empty, hardest=hardest_region(request.problem, board.failures))
    first = None if board.found_at is None else board.found_at - effort.began

    def result_of(fill: Fill) -> Result:
        return replace(
            empty,
            seconds=Seconds(load=0, first=first, total=0),
            status="filled",
            grid=request.verified(fill),
            entries=request.entries(fill),
            unavoidable_weak=board.weak if proved else board.unavoidable_weak,
        )

    fills = [best, *find_alternatives(model, best, request.options, effort)]
    main, *others = map(result_of, sorted(fills, key=request.problem.worth, reverse=True))
    return replace(main, status="optimal" if proved else "filled", alternatives=tuple(others))
