"""From a grid to a `Result`."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace

from gridwright.fill.alternatives import find_alternatives
from gridwright.fill.board import Board
from gridwright.fill.conflict import explain, hardest_region
from gridwright.fill.effort import Effort
from gridwright.fill.engines import run_engine
from gridwright.fill.kernel.network import Model, build_model
from gridwright.fill.options import Options
from gridwright.fill.preparing import prepare
from gridwright.fill.problem import Fill
from gridwright.fill.refill import empty_parts
from gridwright.fill.request import Request
from gridwright.fill.result import Progress, Result, Seconds
from gridwright.fill.verify import faults
from gridwright.model.grid import Grid, respell
from gridwright.model.wording import counted
from gridwright.words.wordlist import WordList


def solve(
    grid: Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
) -> Result:
    """Fill the grid from the word list (by default, the one that ships with Gridwright).

    `progress` is called on the calling thread, about twenty times a second. Setting `cancel` stops
    the work, and the result then has the best fill so far.
    """
    called = time.perf_counter()
    words, options = words or WordList.load(), options or Options()
    original = respell(grid, words.language)
    given = original
    if options.refill:
        given = empty_parts(original, options.refill, words, options.min_score)
    rule = options.near_duplicates or ("allow" if options.first else "avoid")
    request = Request(given, words, replace(options, near_duplicates=rule))
    effort = prepare(options, progress, cancel)
    warnings = []
    model, board = _search(request, original, effort)
    if board.exhausted and board.answer is None and rule == "avoid" and not options.near_duplicates:
        request = request.with_options(near_duplicates="allow")
        model, board = _search(request, original, effort)
        if board.answer is not None:
            warnings.append("no fill avoids near-duplicates, so they were allowed")
    result = _conclude(request, model, board, effort)
    if result.filled and len(result.alternatives) < options.alternatives - 1:
        fills = counted(len(result.alternatives) + 1, "fill")
        warnings.append(f"found only {fills}; any two must differ in a third of the open entries")
    first = board.found_at and board.found_at - effort.began
    seconds = Seconds(effort.began - called, first, effort.seconds)
    return replace(
        result,
        seconds=seconds,
        alternatives=tuple(replace(other, seconds=seconds) for other in result.alternatives),
        cancelled=effort.cancel.is_set(),
        warnings=tuple(warnings),
    )


def _search(request: Request, original: Grid, effort: Effort) -> tuple[Model, Board]:
    problem, options = request.problem, request.options
    model, board = build_model(problem), Board(problem)
    # A refill starts from what was there, so it can only get better. `first` asks for any fill.
    if options.refill and not options.first:
        unlimited = replace(options, max_weak=None)
        if not faults(request.grid, original, request.words, unlimited):
            board.offer(problem.fill_of(original.word(slot.slot) or "" for slot in problem.slots))
    if not effort.cancel.is_set():
        run_engine(model, board, options, effort.divided(options.alternatives))
    return model, board


def _conclude(request: Request, model: Model, board: Board, effort: Effort) -> Result:
    # A solver that was slow to stop may still write to the board, so read it once, the proof first.
    proved, best = board.exhausted, board.answer
    unfilled = Result(
        status="timeout", grid=request.grid, entries=request.entries(None), seconds=Seconds(0, 0, 0)
    )
    if best is None:
        if proved:
            return replace(
                unfilled, status="impossible", conflict=explain(request, model, board, effort)
            )
        return replace(unfilled, hardest=hardest_region(request.problem, board.failures))

    def result_of(fill: Fill) -> Result:
        return replace(
            unfilled,
            status="filled",
            grid=request.verified(fill),
            entries=request.entries(fill),
            unavoidable_weak=board.weak if proved else board.unavoidable_weak,
        )

    fills = [best, *find_alternatives(model, best, request.options, effort)]
    main, *others = map(result_of, sorted(fills, key=request.problem.worth, reverse=True))
    return replace(main, status="optimal" if proved else "filled", alternatives=tuple(others))
