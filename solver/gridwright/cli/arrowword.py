"""`gridwright arrowword`."""

import re
import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from gridwright.cli.arrowword_run import ArrowOptions, Source, complete
from gridwright.cli.design_options import seed_or_random
from gridwright.cli.grid_options import parse_size
from gridwright.cli.saving import SaveOptions
from gridwright.cli.shared_options import First, Json
from gridwright.cli.solve_options import SolveOptions, UnnumberedWishes
from gridwright.cli.word_options import ListOptions
from gridwright.formats import placement_file
from gridwright.model.errors import InputError
from gridwright.system.text import read_text, source_name


def arrowword(
    start: Annotated[
        str, Argument(metavar="SIZE|PLACEMENTS", help="Such as 13x13, or a placement file.")
    ],
    arrows: ArrowOptions,
    *,
    lists: ListOptions,
    first: First = False,
    solving: SolveOptions,
    wishes: UnnumberedWishes,
    saving: SaveOptions,
    json: Json = False,
) -> int:
    """Make an arrowword, or complete one from a placement file.

    Clues come from the clue store, and words with a short one are preferred. With --straight, a
    .txt output is a placement file. Save it as .ipuz, from which convert prints it and its key.

    \b
    Example: gridwright arrowword 13x13 --theme pumpkin --solution-word autumn -o puzzle.ipuz
    """
    began = time.perf_counter()
    is_size = re.fullmatch(r"[\d\s]+([xX×][\d\s]+)?|[SL]", start) and not Path(start).is_file()
    if is_size:
        source: Source = "{}\n{}".format(*parse_size(start)), "the size"
    else:
        source = read_text(start, placement_file.MAX_BYTES), source_name(start)
        if source[0].lstrip().startswith(("{", "<")):
            raise InputError(
                "this is no placement file; fill --refill changes a finished one", start
            )
    words = lists.load(solving.min_score)
    options = wishes.added_to(solving.options(words.language), words.language)
    options = replace(options, first=first, seed=seed_or_random(solving.seed))
    return complete(source, arrows, words, options, lists, saving, json, began)
