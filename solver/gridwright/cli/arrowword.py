"""`gridwright arrowword`."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from gridwright import api
from gridwright.api import Options
from gridwright.api.saving import Destination
from gridwright.cli import flags
from gridwright.cli.live import controls
from gridwright.cli.report import report, show_placed
from gridwright.cli.saving import SaveOptions, Target
from gridwright.cli.solve_options import DesignOptions, split_assignment
from gridwright.cli.streams import tell, warn
from gridwright.model.messages import listed
from gridwright.model.puzzle import label_of


@dataclass(frozen=True)
class ArrowOptions:
    straight: Annotated[bool, Option("--straight", help="Use no bent arrows.")] = False
    theme: flags.Theme = None
    theme_file: flags.ThemeFile = None
    clue: Annotated[flags.Many, Option(metavar="WORD=TEXT", help="Your own clue; repeat it.")] = (
        None
    )
    hole: Annotated[
        flags.Many, Option(metavar="X,Y-X,Y", help="Leave this free for a picture.")
    ] = None
    max_words: flags.MaxWords = None
    solution_word: Annotated[str, Option(metavar="WORD", help="Mark cells that spell it.")] = ""


def arrowword(
    start: Annotated[
        str, Argument(metavar="SIZE|PLACEMENTS", help="Such as 13x13, or a placement file.")
    ],
    arrows: ArrowOptions,
    *,
    solving: DesignOptions,
    first: flags.First = False,
    saving: SaveOptions,
    json: flags.Json = False,
) -> int:
    """Make an arrowword, or complete one from a placement file.

    Clues come from the clue store, and words with a short one are preferred. With --straight, a
    .txt output is a placement file. Save it as .ipuz, from which convert prints it and its key.

    \b
    Example: gridwright arrowword 13x13 --theme pumpkin --solution-word autumn -o puzzle.ipuz
    """
    began = time.perf_counter()
    if re.fullmatch(r"[\d\s]+([xX×][\d\s]+)?|[SL]", start) and not Path(start).is_file():
        source = api.opening.Placements("{}\n{}".format(*flags.parse_size(start)), "the size")
    else:
        source = api.opening.open_placements(start)
    text = "placements" if arrows.straight else "grid"
    target = saving.target(json, solving, text, arrows.theme_file)
    words, options = solving.prepared(first=first, seed=flags.seed_or_random(solving.seed))
    return complete(source, arrows, words, options, solving.store, target, json, began)


def complete(
    source: "api.opening.Placements",
    arrows: ArrowOptions,
    words: "api.words.WordList",
    options: Options,
    store_file: str | None,
    target: Target,
    json: bool,
    began: float,
) -> int:
    """It serves `fill` on a placement file too."""
    placed = source.placed(words.language)
    if placed.violation:
        return show_placed(
            placed, json, **api.checking.refusal_json(placed.grid, [placed.violation])
        )
    themes, notes = api.opening.theme_entries(arrows.theme or (), arrows.theme_file, words.language)
    warn(notes)
    store = api.clues.open_store(store_file, needs_clues=bool(store_file))
    has_clues = bool(store.sources())
    with controls() as live:
        result = api.designing.arrowword(
            source.text,
            words,
            options,
            themes=themes,
            straight=arrows.straight,
            holes=arrows.hole or (),
            max_words=arrows.max_words,
            solution_word=arrows.solution_word,
            clues=dict(split_assignment(text, "CAT=Mouser") for text in arrows.clue or ()),
            store=store if has_clues else None,
            **live,
        )
    code = report(result, began, target, json)
    if result.filled:
        if not (isinstance(target, Destination) and target.is_view):  # A page gives its own.
            warn(_clue_warnings(result))
        if not has_clues:
            tell("No clues were drafted; to start a clue store: gridwright clue add wordnet")
        if not json:
            tell("\n".join(api.quality_lines(result.quality)))
    return code


def _clue_warnings(result: "api.designing.Arrowword") -> list[str]:
    puzzle = result.puzzle
    lacking = {
        "there is no clue for": puzzle.unclued if puzzle.clues else [],
        "the clue is too long for its cell for": list(map(puzzle.grid.slot, result.overlong)),
    }
    return [
        f"{what} {listed([label_of(puzzle, slot) for slot in slots])}"
        for what, slots in lacking.items()
        if slots
    ]
