"""Which tasks each engine runs, and how they share the time."""

import time
from collections.abc import Callable, Collection
from contextlib import suppress

from gridwright.fill.anneal import GREED, anneal
from gridwright.fill.board import Board
from gridwright.fill.effort import Effort
from gridwright.fill.hunt import Hunt
from gridwright.fill.kernel.network import Model
from gridwright.fill.options import Options
from gridwright.fill.problem import Fill
from gridwright.fill.prove import independent_areas, prove_best
from gridwright.fill.tasks import UNKNOWN, Job, Task
from gridwright.fill.weak_bound import bound_weak

_STEPS_ALONE = 6
"""An easy grid is filled in these, before another thread could have started."""

_PROVABLE_SLOTS = 20
"""In larger areas a proof of the best fill is so rare that it gets little time."""
_PROVING_SHARE_A_THREAD, _HOPELESS_SHARE = 2.0, 0.03


def run_engine(model: Model, board: Board, options: Options, effort: Effort) -> None:
    """Work on the board until its answer is proved, good enough, or out of time."""

    def deadline() -> float:
        found_at = board.found_at or time.perf_counter()
        polished = max(effort.began + effort.improving, found_at + effort.polish)
        return min(polished, effort.began + effort.limit)

    def is_done() -> bool:
        if board.exhausted or board.found_at is None:
            return board.exhausted
        return options.first or time.perf_counter() >= deadline()

    def is_over() -> bool:
        return is_done() or effort.is_spent()

    if not model.problem.slots:
        board.settle_without_slots()
    elif options.engine == "cpsat":
        from gridwright.fill.cpsat.engine import solve_whole

        whole = solve_whole(model, board, options.first, options.seed, effort.threads, is_over)
        effort.run([Job(whole)], is_done, board.progress)
    elif options.engine == "reference":
        effort.run([Job(_list_fills(board, options.seed, is_over))], is_done, board.progress)
    else:
        if board.best is None:
            _find_first(model, board, options, effort)
        if not is_over():
            jobs = _improving_jobs(model, board, options, effort.threads, deadline())
            effort.run(jobs, is_done, board.progress)


def _find_first(model: Model, board: Board, options: Options, effort: Effort) -> None:
    def report(task: Task[Fill | None]) -> Task[None]:
        fill = yield from task
        if fill is None:
            board.exhausted = True
        else:
            board.offer(fill)

    hunt = Hunt(model, options.seed, GREED)
    lead = report(hunt.lead())
    for _ in range(_STEPS_ALONE):
        if effort.is_spent() or next(lead, UNKNOWN) is UNKNOWN:
            break
    else:  # It is still searching.
        tasks = [lead, *(report(hunt.help(number)) for number in range(1, effort.threads))]
        effort.run(map(Job, tasks), lambda: bool(board.exhausted or board.best), board.progress)
    board.failures = hunt.failures


def _improving_jobs(
    model: Model, board: Board, options: Options, threads: int, until: float
) -> list[Job]:
    seed = options.seed
    provable = len(independent_areas(model.problem)[-1]) <= _PROVABLE_SLOTS
    proving_share = _PROVING_SHARE_A_THREAD * threads if provable else _HOPELESS_SHARE
    hitting_set = _hitting_set if options.engine == "auto" else None
    return [
        *(Job(anneal(model, board, seed + thread / 1000, until)) for thread in range(threads)),
        Job(bound_weak(model, board, seed, hitting_set)),
        Job(prove_best(model, board, seed), share=proving_share),
    ]


def _hitting_set(sets: list[set[int]], favoured: Collection[int]) -> set[int] | None:
    from gridwright.fill.cpsat.hitting import smallest_hitting_set

    return smallest_hitting_set(sets, favoured)


def _list_fills(board: Board, seed: int, is_over: Callable[[], bool]) -> Task[None]:
    from gridwright.fill import reference

    with suppress(reference.Stopped):
        for words in reference.every_fill(board.problem, seed, is_over):
            board.offer(board.problem.fill_of_words(words))
            yield
        board.exhausted = True
