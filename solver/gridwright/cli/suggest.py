"""`gridwright suggest`."""

from dataclasses import asdict
from typing import Annotated

from typer import Argument

from gridwright.cli import streams
from gridwright.cli.grid_options import Dialect, Puzzle
from gridwright.cli.live import cancel_on_interrupt, progress_line
from gridwright.cli.shared_options import Json, Limit
from gridwright.cli.solve_options import SolveOptions, WishOptions
from gridwright.cli.word_options import ListOptions


def suggest(
    puzzle: Puzzle,
    entry: Annotated[str, Argument(metavar="ENTRY", help="Such as 17A or 3D.")],
    *,
    limit: Limit = 20,
    lists: ListOptions,
    solving: SolveOptions,
    wishes: WishOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """List the best words for one entry, and whether the grid can be completed with each.

    'completes' and 'dead end' are proved. A longer --time-limit than the usual 0.9 seconds
    settles more of those marked 'unknown'. Better words that are dead ends come on top of --limit.

    \b
    Example: gridwright suggest grid.txt 1A
    """
    from gridwright.cli.terminal import table

    words = lists.load(solving.min_score)
    options = wishes.added_to(solving.options(words.language), words.language)
    grid = dialect.read(puzzle, words.language)
    name = grid.slot(entry).name
    limit = limit or len(words)
    with progress_line() as progress:
        from gridwright.fill.suggest import suggest as rank

        with cancel_on_interrupt() as cancel:
            found = rank(grid, name, words, options, limit=limit, progress=progress, cancel=cancel)
    if json:
        streams.show(streams.as_json({"entry": name, "candidates": list(map(asdict, found))}))
    elif found:
        rows = [
            (one.word, "" if one.score is None else str(one.score), one.verdict) for one in found
        ]
        streams.show(table(rows, text_columns=3))
    verdicts = {one.verdict for one in found}
    if cancel.is_set():
        return streams.INTERRUPTED
    if verdicts <= {"dead end"}:
        streams.tell(f"No word for {name} completes the grid; gridwright fill says why.")
        return streams.NO_SOLUTION
    return streams.DONE if "completes" in verdicts else streams.TIMED_OUT
