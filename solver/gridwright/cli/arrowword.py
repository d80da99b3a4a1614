"""`gridwright arrowword`."""

import re
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from gridwright import api
from gridwright.api import Options
from gridwright.api.saving import Destination
from gridwright.cli import flags
from gridwright.cli.clue_options import ClueOptions
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.report import show_placed
from gridwright.cli.saving import SaveOptions
from gridwright.cli.series import Count, Run
from gridwright.cli.solve_options import DesignOptions, FillOptions, ThemeOptions, clues_in_play
from gridwright.cli.streams import tell, warn
from gridwright.model.messages import listed
from gridwright.model.puzzle import label_of


@dataclass(frozen=True)
class ArrowOptions:
    straight: Annotated[bool, Option("--straight", help="Use no bent arrows.")] = False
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
    theme: ThemeOptions,
    count: Count = None,
    solving: DesignOptions,
    clue_options: ClueOptions,
    first: flags.First = False,
    saving: SaveOptions,
    json: flags.Json = False,
) -> int:
    """Make an arrowword, or complete one from a placement file.

    Words that have a short clue are preferred, and a print or a page has no others. With
    --straight, a .txt output is a placement file. From an .ipuz, convert prints a puzzle or a key.

    \b
    Example: gridwright arrowword 13x13 --theme pumpkin --solution-word autumn -o puzzle.ipuz
    """
    began = time.perf_counter()
    if re.fullmatch(r"[\d\s]+([xX×][\d\s]+)?|[SL]", start) and not Path(start).is_file():
        source = api.opening.Placements("{}\n{}".format(*flags.parse_size(start)), "the size")
    else:
        source = api.opening.open_placements(start)
    text = "placements" if arrows.straight else "grid"
    inputs = [*solving.inputs, ("the theme file", theme.theme_file)]
    run = Run(count, saving.target(json, solving, text, inputs), inputs, json, began)
    api.filling.compile_early()
    words, options = solving.prepared(first=first, seed=flags.seed_or_random(solving.seed))
    return complete(source, arrows, theme, solving, clue_options, words, options, run)


def complete(
    source: "api.opening.Placements",
    arrows: ArrowOptions,
    theme: ThemeOptions,
    solving: FillOptions,
    clue_options: ClueOptions,
    words: "api.words.WordList",
    options: Options,
    run: Run,
) -> int:
    """It serves `fill` on a placement file too."""
    warn(source.notes)
    placed = source.placed(words.language)
    if placed.violation:
        refusal = api.checking.refusal_json(placed.grid, [placed.violation])
        return show_placed(placed, run.json, **refusal)
    themes, clues = theme.read(solving)

    def make(words: "api.words.WordList", options: Options) -> "api.designing.Arrowword":
        with run.controls() as live:
            return api.designing.arrowword(
                source.text,
                words,
                options,
                themes=themes,
                straight=arrows.straight,
                holes=arrows.hole or (),
                max_words=arrows.max_words,
                solution_word=arrows.solution_word,
                clues=clues_in_play(clues, solving, options),
                clueing=clue_options.clueing(run.target, run.json, solving.store, run.finished),
                **live,
            )

    def remark(result: "api.designing.Arrowword") -> None:
        if not (isinstance(run.target, Destination) and run.target.is_view):  # It gives its own.
            warn(_clue_warnings(result))
        if not (run.json or run.count):
            tell("\n".join(api.quality_lines(result.quality)))

    return run.through(api.series.series(make, words, options, run.count or 1), remark)


def _clue_warnings(result: "api.designing.Arrowword") -> list[str]:
    puzzle = result.puzzle
    labels = [label_of(puzzle, puzzle.grid.slot(name)) for name in result.overlong]
    return [f"the clue is too long for its cell for {listed(labels)}"] if labels else []
