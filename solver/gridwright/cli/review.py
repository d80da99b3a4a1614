"""`gridwright review`."""

import sys
from typing import Annotated

from gridwright import api
from gridwright.api import Options
from gridwright.cli.flags import Dialect, Json, PuzzleFile, Theme
from gridwright.cli.parameters import Without
from gridwright.cli.solve_options import GoodScore, ListOptions, warn_of_banned
from gridwright.cli.streams import DONE, as_json, show, with_flags


def review(
    puzzle: PuzzleFile,
    theme: Theme = None,
    good_score: GoodScore = Options.good_score,
    *,
    lists: Annotated[ListOptions, Without("clued_only", "store")],
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Read a puzzle as an editor would: its entries, its clues and its grid.

    It looks for weak entries, shared words, hard crossings, answers in clues, and repeated or
    missing clues, and sets the grid's counts beside those of published grids. Findings are advice,
    so the exit code is 0. --theme also takes a name such as 17A.

    \b
    Example: gridwright review mini.xd
    """
    opened, words = dialect.open(puzzle, lists.language), lists.load()
    warn_of_banned(opened.grid, words)
    found = api.reviewing.review(opened, words, good_score=good_score, themes=theme or ())
    if json:
        show(as_json(found.to_json()))
        return DONE
    if sys.stdout.isatty():
        from gridwright.cli.terminal import arrows_of, print_grid

        # Findings on clues and on the whole grid would light up most of it.
        in_fill = [x for x in found.findings if x.kind in _MARKED]
        marked = {cell for finding in in_fill for cell in finding.cells}
        print_grid(opened.grid, sys.stdout, marked, arrows=arrows_of(opened))
    show(with_flags(str(found)))
    return DONE


_MARKED = (
    "unsuitable entry",
    "weak entry",
    "unlisted entry",
    "repeated entry",
    "shared word",
    "hard crossing",
)
