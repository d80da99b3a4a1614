"""`gridwright enumerate`."""

from __future__ import annotations

import sys
import time
from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gridwright.cli import streams
from gridwright.cli.grid_options import Dialect, Puzzle
from gridwright.cli.live import cancel_on_interrupt, describe, duration, lasting_status, percentage
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.saving import output_file
from gridwright.cli.shared_options import Json, Scheduler
from gridwright.cli.solve_options import SolveOptions, Typing, WishOptions
from gridwright.cli.word_options import ListOptions
from gridwright.fill.result import Progress
from gridwright.formats.grid_text import STARS_READ_AS_WILD, AmbiguousStars
from gridwright.formats.puzzle_file import MAX_BYTES
from gridwright.model.errors import InputError
from gridwright.model.grid import BLOCK, Grid, respell
from gridwright.model.wording import counted
from gridwright.system.saving import write_output
from gridwright.system.text import read_bytes, source_name

if TYPE_CHECKING:
    from gridwright.enumeration.fills import Found, Tally


def enumerate_fills(
    puzzle: Puzzle,
    *,
    count: Annotated[bool, Option("--count", help="Only count the fills.")] = False,
    best: Annotated[int | None, Option(metavar="N", help="Keep only the best so many.")] = None,
    drop_transposed: Annotated[
        bool, Option("--drop-transposed", help="Of a fill and its transpose, keep one.")
    ] = False,
    output: Annotated[
        str | None, Option("-o", "--output", metavar="FILE", help="Save them as .txt or .jsonl.")
    ] = None,
    checkpoint: Annotated[
        str | None, Option(metavar="FILE", help="Record progress here, and resume from it.")
    ] = None,
    scheduler: Scheduler = None,
    lists: ListOptions,
    solving: SolveOptions,
    typing: Typing,
    wishes: WishOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """List every fill of a grid, count them, or keep the best.

    There is no time limit, and near-duplicates are allowed. An entry that runs into * cells needs
    only some word that fits. --json prints a line for each fill, or else one object.

    \b
    Example: gridwright enumerate square.txt --min-score 70 --count
    """
    began = time.perf_counter()
    output = None if output == "-" else output
    if count and best is not None:
        raise InputError("--best skips the other fills, so it cannot go with --count")
    refuse_to_overwrite("the grid", [puzzle], output)
    lists.spare(output)
    count_file = output_file(output) if count else None
    words = lists.load(solving.min_score)
    options = wishes.added_to(solving.options(words.language), words.language)
    placed = typing.into(respell(_read_grid(puzzle, dialect), words.language), words.language)
    if placed.violation:
        raise InputError(placed.violation.message)
    prints_fills = not (count or output or (json and best))
    printer = _Printer(json)
    with lasting_status("Starting") as update:
        from gridwright.api.enumerating import enumerate_fills as run

        def report(progress: Progress) -> None:
            printer.flush()
            update(describe(progress))

        with cancel_on_interrupt() as cancel:
            load = time.perf_counter() - began
            tally = run(
                placed.grid,
                words,
                options,
                each=printer.add if prints_fills else None,
                output=None if count else output,
                best=best,
                drop_transposed=drop_transposed,
                checkpoint=checkpoint,
                scheduler=scheduler,
                progress=report,
                cancel=cancel,
            )
    printer.flush()
    tally = replace(tally, seconds=replace(tally.seconds, load=load + tally.seconds.load))
    streams.warn(tally.warnings)
    content = streams.as_json(tally.to_json())
    number = f"{tally.count}" if tally.complete else f"at least {tally.count} (unfinished)"
    if count_file:
        write_output(count_file, f"{content if count_file.suffix.lower() == '.json' else number}\n")
    if not prints_fills and (json or count):
        streams.show(content if json else number)
    streams.tell(_summary(tally, bool(checkpoint)))
    status = "filled" if tally.count or tally.best else "impossible"
    return streams.exit_code(status if tally.complete else "timeout", tally.cancelled)


def _read_grid(puzzle: str, dialect: Dialect) -> Grid:
    """Open grids with a symmetric pattern of wild cells are usual here, and not refused."""
    data, source = read_bytes(puzzle, MAX_BYTES), source_name(puzzle)
    try:
        return dialect.parse(data, source).puzzle.grid
    except AmbiguousStars:
        streams.warn([STARS_READ_AS_WILD])
        return replace(dialect, block=BLOCK).parse(data, source).puzzle.grid


class _Printer:
    """Fills go out in batches, since a write for each would cost more than finding it."""

    def __init__(self, json: bool) -> None:
        self._json, self._is_terminal = json, sys.stdout.isatty()
        self._fills: list[Found] = []

    def add(self, fill: Found) -> None:
        self._fills.append(fill)
        if len(self._fills) >= 1000:
            self.flush()

    def flush(self) -> None:
        from gridwright.enumeration.fill_file import fill_text

        text = "".join(fill_text(fill, "jsonl" if self._json else "text") for fill in self._fills)
        self._fills.clear()
        if text and self._is_terminal:  # Printed text goes above the line of progress.
            streams.show(text[:-1])
        elif text:
            streams.write_out(text.encode())


def _summary(tally: Tally, has_checkpoint: bool) -> str:
    work = f"{duration(tally.seconds.total)}, {counted(tally.decisions, 'decision')}"
    fills = counted(len(tally.best) if tally.count is None else tally.count, "fill")
    if not tally.complete:
        ending = "Interrupted" if tally.cancelled else "Time ran out"
        found = f"the best {fills} so far" if tally.count is None else f"{fills} so far"
        advice = (
            "The same command resumes." if has_checkpoint else "--checkpoint FILE lets it resume."
        )
        return (
            f"{ending}, so this is unfinished: {found}, "
            f"{percentage(tally.searched)} searched ({work}). {advice}"
        )
    if not (tally.count or tally.best):
        return f"No fill exists, proved ({work})."
    return f"{'The best' if tally.count is None else 'Exactly'} {fills}, proved ({work})."
