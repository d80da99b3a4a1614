"""`gridwright enumerate`."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

from gridwright import api
from gridwright.api import Progress
from gridwright.cli import streams
from gridwright.cli.flags import Dialect, Json, PuzzleFile, Scheduler, output_option
from gridwright.cli.live import cancel_on_interrupt, describe, duration, lasting_status, percentage
from gridwright.cli.parameters import Option
from gridwright.cli.solve_options import FillOptions, Typing
from gridwright.model.messages import InputError, counted


def enumerate_fills(
    puzzle: PuzzleFile,
    *,
    count: Annotated[bool, Option("--count", help="Only count the fills.")] = False,
    best: Annotated[int | None, Option(metavar="N", help="Keep only the best so many.")] = None,
    drop_transposed: Annotated[
        bool, Option("--drop-transposed", help="Of a fill and its transpose, keep one.")
    ] = False,
    output: Annotated[str | None, output_option("Save them as .txt or .jsonl.")] = None,
    checkpoint: Annotated[
        str | None, Option(metavar="FILE", help="Record progress here, and resume from it.")
    ] = None,
    scheduler: Scheduler = None,
    solving: FillOptions,
    typing: Typing,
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
    if output:
        inputs = [("the grid", puzzle), *solving.inputs]
        api.saving.refuse_to_overwrite(inputs, output)
    count_file = api.saving.text_file(output) if count and output else None
    if scheduler is None:
        api.enumerating.compile_early()
    words, options = solving.prepared()
    opened = api.opening.open_to_enumerate(puzzle, dialect.block, dialect.empty, solving.language)
    if not (checkpoint and Path(checkpoint).exists()):
        solving.check_suit(opened.puzzle)
    streams.warn(opened.notes)
    placed = typing.into(opened.puzzle.grid, words.language)
    if placed.violation:
        raise InputError(placed.violation.message)
    prints_fills = not (count or output or (json and best))
    printer = _Printer(json)
    with lasting_status("Starting") as update:

        def report(progress: Progress) -> None:
            printer.flush()
            update(describe(progress))

        with cancel_on_interrupt() as cancel:
            tally = api.enumerating.enumerate_fills(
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
    load = time.perf_counter() - began - tally.seconds.total
    tally = replace(tally, seconds=replace(tally.seconds, load=load))
    streams.warn(tally.warnings)
    content = streams.as_json(tally.to_json())
    number = f"{tally.count}" if tally.complete else f"at least {tally.count} (unfinished)"
    if count_file:
        text = content if count_file.suffix.lower() == ".json" else number
        streams.warn(api.saving.save_text(count_file, f"{text}\n"))
    if not prints_fills and (json or count):
        streams.show(content if json else number)
    streams.tell(_summary(tally, bool(checkpoint)))
    status = "filled" if tally.count or tally.best else "impossible"
    return streams.exit_code(status if tally.complete else "timeout", tally.cancelled)


class _Printer:
    """Fills go out in batches, since a write for each would cost more than finding it."""

    def __init__(self, json: bool) -> None:
        self._kind: Literal["jsonl", "text"] = "jsonl" if json else "text"
        self._is_terminal = sys.stdout.isatty()
        self._fills: list[api.enumerating.Found] = []

    def add(self, fill: "api.enumerating.Found") -> None:
        self._fills.append(fill)
        if len(self._fills) >= 1000:
            self.flush()

    def flush(self) -> None:
        text = "".join(api.enumerating.fill_text(fill, self._kind) for fill in self._fills)
        self._fills.clear()
        if text and self._is_terminal:  # Printed text goes above the line of progress.
            streams.show(text[:-1])
        elif text:
            streams.write_out(text.encode())


def _summary(tally: "api.enumerating.Tally", has_checkpoint: bool) -> str:
    work = f"{duration(tally.seconds.total)}, {counted(tally.decisions, 'decision')}"
    fills = counted(len(tally.best) if tally.count is None else tally.count, "fill")
    if not tally.complete:
        ending = "Interrupted" if tally.cancelled else "Time ran out"
        found = f"the best {fills} so far" if tally.count is None else f"{fills} so far"
        advice = (
            "The same command resumes." if has_checkpoint else "--checkpoint FILE lets it resume."
        )
        rest = "time to go not known"
        if tally.seconds_left is not None:
            to_go = duration(tally.seconds_left)
            rest = f"{percentage(tally.searched)} searched, roughly {to_go} to go"
        return f"{ending}, so this is unfinished: {found}, {rest} ({work}). {advice}"
    if not (tally.count or tally.best):
        return f"No fill exists, proved ({work})."
    return f"{'The best' if tally.count is None else 'Exactly'} {fills}, proved ({work})."
