"""The library's way to every fill of a grid."""

import math
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from dataclasses import replace
from pathlib import Path

from gridwright.fill.effort import Effort
from gridwright.fill.exhaustive.spelling_out import Speller
from gridwright.fill.exhaustive.survey import SWEEP_KERNEL, Fills, Survey
from gridwright.fill.options import Options
from gridwright.fill.preparing import load_kernel
from gridwright.fill.problem import how_far_checked
from gridwright.fill.request import Request, or_defaults
from gridwright.fill.result import Progress, Seconds
from gridwright.fill.tally import Found, Tally
from gridwright.model.errors import InputError, check_range
from gridwright.model.grid import WILD, Grid, respell
from gridwright.system import parallel
from gridwright.system.atomic import write_output
from gridwright.system.machine import usable_cores
from gridwright.system.text import StrPath
from gridwright.words.wordlist import WordList
from gridwright.workflows.enumeration.checkpoint import Checkpoint
from gridwright.workflows.enumeration.fill_file import (
    FillFile,
    check_begins_with,
    fill_file,
    fill_text,
    layout_of,
)
from gridwright.workflows.enumeration.ledger import Ledger
from gridwright.workflows.enumeration.search import Search

MAX_BEST = 100_000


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
    progress: Callable[[Progress], object] | None = None,
    cancel: threading.Event | None = None,
) -> Tally:
    """Count the grid's fills, handing them to `each` and writing them to `output`.

    With `best`, only so many are kept, and they are handed over at the end.
    """
    called = time.perf_counter()
    words, options = or_defaults(words, options)
    options = replace(options, near_duplicates=options.near_duplicates or "allow")
    _check(options, best, drop_transposed)
    _check_destinations(bool(each) and not best, output, checkpoint)
    layout = layout_of(output) if output else None
    request = Request(respell(grid, words.language), words, options)
    survey = Survey(request.problem, bool(each or output or best), drop_transposed)
    # A checkpoint serves only a run that agrees in these.
    aim = {"--best": best, "--drop-transposed": drop_transposed, "-o": None if best else layout}
    kept = Checkpoint(Path(checkpoint), request, survey, aim) if checkpoint else None
    speller = Speller(request, survey)
    effort = Effort(options.threads or usable_cores(), cancel or threading.Event(), progress)
    with ExitStack() as stack:
        if kept:
            stack.enter_context(kept.held())
        ledger = (kept and kept.load()) or Ledger(survey.no_fills())
        if scheduler is None:
            load_kernel(SWEEP_KERNEL, effort)
        workers = stack.enter_context(
            parallel.threads(effort.threads) if scheduler is None else parallel.cluster(scheduler)
        )
        file = stack.enter_context(_file_to_stream_to(output, ledger, bool(best)))

        def deliver(fills: Fills) -> None:
            found = list(speller.spell(fills))
            if file:
                file.add(found)
            if each:
                for fill in found:
                    each(fill)

        def save() -> None:
            if kept and file:
                file.secure()
                ledger.written = file.mark
            if kept:
                kept.save(ledger)

        effort = replace(effort, limit=options.time_limit or math.inf, began=time.perf_counter())
        search = Search(survey, ledger, best, deliver, save)
        searched = search.run(workers, scheduler is not None, effort)
        seconds = Seconds(effort.began - called, search.first_found, effort.seconds)
    ranked = tuple(speller.spell(ledger.best))
    if each:
        for fill in ranked:
            each(fill)
    if output and layout and best:
        write_output(output, "".join(fill_text(fill, layout) for fill in ranked))
    return Tally(
        count=None if best else ledger.count,
        complete=not ledger.parts,
        best=ranked,
        decisions=ledger.decisions,
        searched=searched,
        seconds=seconds,
        cancelled=bool(ledger.parts) and effort.cancel.is_set(),
        warnings=(how_far_checked(request.problem),) if grid.cells_with(WILD) else (),
    )


def _file_to_stream_to(
    output: StrPath | None, ledger: Ledger, only_best: bool
) -> AbstractContextManager[FillFile | None]:
    """None if no fill is left to be written as it is found."""
    if output and not only_best and ledger.parts:
        return fill_file(Path(output), ledger.written)
    if output:
        check_begins_with(Path(output), ledger.written)
    return nullcontext()


def _check(options: Options, best: int | None, drop_transposed: bool) -> None:
    check_range("the number of best fills", best, 1, MAX_BEST)
    if options.refill or options.add_blocks:
        raise InputError("an enumeration takes the grid as it is, with no refill or added blocks")
    if drop_transposed and (options.entry_ban or options.entry_min_score):
        raise InputError("a floor or a ban for one entry cannot go with --drop-transposed")


def _check_destinations(streams: bool, output: StrPath | None, checkpoint: StrPath | None) -> None:
    if checkpoint and streams:
        raise InputError(
            "a checkpoint needs -o FILE, --count or --best: fills sent elsewhere cannot be taken "
            "back if the search is killed"
        )
    if checkpoint and output and Path(checkpoint).resolve() == Path(output).resolve():
        raise InputError("the fills and the checkpoint need a file each", str(output))
