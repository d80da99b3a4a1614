"""Listing, counting or ranking every fill of a grid."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from gridwright.enumeration.checkpoint import Checkpoint, SearchState, read_intact
from gridwright.enumeration.fills import (
    Decoder,
    Found,
    Tally,
    check_begins_with,
    fill_file,
    fill_format_of,
    fill_text,
)
from gridwright.enumeration.resuming import as_begun
from gridwright.enumeration.scheduling import Enumeration
from gridwright.enumeration.tree import ENUMERATION_KERNEL, Fills, SearchTree
from gridwright.fill.options import Options
from gridwright.fill.problem import how_far_checked
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import OnProgress, Seconds
from gridwright.fill.search.budget import Budget
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import UNDECIDED, WILD
from gridwright.model.grid import Grid, respell
from gridwright.model.messages import InputError, check_range
from gridwright.system import parallel
from gridwright.system.machine import usable_cores
from gridwright.system.saving import save
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList

MAX_BEST = 100_000


def compile_early() -> None:
    """On a first run, so that the kernel compiles while the word list is indexed."""
    ENUMERATION_KERNEL.compile_early()


@checks_arguments
def enumerate_fills(
    grid: Grid,
    words: WordList | None = None,
    options: Options | None = None,
    *,
    each: Callable[[Found], object] | None = None,
    output: StrPath | None = None,
    best: int | None = None,
    drop_transposed: bool = False,
    checkpoint: StrPath | None = None,
    scheduler: str | None = None,
    progress: OnProgress | None = None,
    cancel: threading.Event | None = None,
) -> Tally:
    """Count the grid's fills, handing them to `each` and writing them to `output`.

    With `best`, only so many are kept, and they are handed over at the end.
    """
    called = time.perf_counter()
    is_resumed = checkpoint is not None and _has_begun(Path(checkpoint))
    words, options = or_defaults(words, options, chooses=bool(best), is_resumed=is_resumed)
    options = replace(options, near_duplicates=options.near_duplicates or "allow")
    request = Request(respell(grid, words.language), words, options)
    _check(request, best, drop_transposed)
    _check_destinations(bool(each) and not best, output, checkpoint)
    begun = as_begun(read_intact(Path(checkpoint)), request) if checkpoint else None
    request, warnings = (begun.request, begun.warnings) if begun else (request, [])
    kind = fill_format_of(output) if output else None
    tree = SearchTree(request.problem, bool(each or output or best), drop_transposed)
    # A checkpoint serves only a run that agrees in these.
    aim = {"--best": best, "--drop-transposed": drop_transposed, "-o": None if best else kind}
    kept = Checkpoint(Path(checkpoint), begun, tree, aim) if checkpoint and begun else None
    decoder = Decoder(request, tree)
    budget = Budget(options.threads or usable_cores(), cancel or threading.Event(), progress)
    warnings += [how_far_checked(request.problem)] if grid.cells_with(WILD) else []
    with ExitStack() as stack:
        if kept:
            stack.enter_context(kept.held())
        state = (kept and kept.load()) or SearchState(tree.no_fills())
        if scheduler is None:
            budget.load(ENUMERATION_KERNEL)
            workers = stack.enter_context(parallel.threads(budget.threads))
        else:
            from gridwright.system.cluster import connected

            workers = stack.enter_context(connected(scheduler))
        file = None
        if output and not best and state.parts:
            rows = request.problem.grid_with({}).rows
            file = stack.enter_context(fill_file(Path(output), state.written, rows, warnings))
        elif output:
            check_begins_with(Path(output), state.written)

        def deliver(fills: Fills) -> None:
            found = list(decoder.decode(fills))
            if file:
                file.add(found)
            if each:
                for fill in found:
                    each(fill)

        def record() -> None:
            if kept and file:
                file.secure()
                state.written = file.mark
            if kept:
                kept.save(state)

        budget = replace(budget, limit=options.time_limit or math.inf, began=time.perf_counter())
        search = Enumeration(tree, state, best, deliver, record)
        forecast = search.run(workers, scheduler is not None, budget)
        seconds = Seconds(budget.began - called, search.first_found, budget.seconds)
    ranked = tuple(decoder.decode(state.best))
    if each:
        for fill in ranked:
            each(fill)
    if output and kind and best:
        warnings += save(output, "".join(fill_text(fill, kind) for fill in ranked))
    return Tally(
        count=None if best else state.count,
        complete=not state.parts,
        best=ranked,
        decisions=state.decisions,
        searched=forecast.searched if state.parts else 1.0,
        seconds_left=forecast.seconds_left if state.parts else 0.0,
        seconds=seconds,
        cancelled=bool(state.parts) and budget.cancel.is_set(),
        warnings=tuple(warnings),
    )


def _has_begun(checkpoint: Path) -> bool:
    return checkpoint.is_file() and checkpoint.stat().st_size > 0


def _check(request: Request, best: int | None, drop_transposed: bool) -> None:
    options = request.options
    if request.grid.cells_with(UNDECIDED):
        raise InputError("the grid has undecided cells (?); fill decides them, or make them # or .")
    check_range("the number of best fills", best, 1, MAX_BEST)
    if options.refill or options.add_blocks:
        raise InputError("an enumeration takes the grid as it is, with no refill or added blocks")
    if drop_transposed and (options.entry_ban or options.entry_min_score):
        raise InputError("a floor or a ban for one entry cannot go with `drop_transposed`")


def _check_destinations(streams: bool, output: StrPath | None, checkpoint: StrPath | None) -> None:
    if checkpoint and streams:
        raise InputError(
            "a checkpoint needs `output`, `best` or a plain count: fills sent elsewhere cannot "
            "be taken back if the search is killed"
        )
    if checkpoint and output and Path(checkpoint).resolve() == Path(output).resolve():
        raise InputError("the fills and the checkpoint need a file each", str(output))
