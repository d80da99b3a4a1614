"""Completing an arrowword, for `arrowword` and for `fill` on a placement file."""

import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from typer import Option

from gridwright.api.saving import PRINTED
from gridwright.cli.arrowword_report import clue_warnings, quality_lines
from gridwright.cli.fill_report import report
from gridwright.cli.live import cancel_on_interrupt, progress_line
from gridwright.cli.overwriting import refuse_to_overwrite
from gridwright.cli.place import show_placed
from gridwright.cli.saving import Destination, SaveOptions
from gridwright.cli.shared_options import Many, MaxWords, Theme, ThemeFile
from gridwright.cli.streams import tell, warn
from gridwright.cli.word_options import ListOptions, split_assignment
from gridwright.fill.options import Options
from gridwright.fill.result import Conflict, unfilled
from gridwright.formats import placement_file
from gridwright.formats.theme_file import read_themes
from gridwright.rules.placing import replay

if TYPE_CHECKING:
    from gridwright.words.wordlist import WordList

Source = tuple[str, str]
"""A placement file's text, and its name."""


@dataclass(frozen=True)
class ArrowOptions:
    straight: Annotated[bool, Option("--straight", help="Use no bent arrows.")] = False
    theme: Theme = None
    theme_file: ThemeFile = None
    clue: Annotated[Many, Option(metavar="WORD=TEXT", help="Your own clue; repeat it.")] = None
    hole: Annotated[Many, Option(metavar="X,Y-X,Y", help="Leave this free for a picture.")] = None
    max_words: MaxWords = None
    solution_word: Annotated[str, Option(metavar="WORD", help="Mark cells that spell it.")] = ""


def complete(
    source: Source,
    arrows: ArrowOptions,
    words: "WordList",
    options: Options,
    lists: ListOptions,
    saving: SaveOptions,
    json: bool,
    began: float,
) -> int:
    from gridwright.clues.queries import require_clues
    from gridwright.clues.store import ClueStore

    refuse_to_overwrite("the theme file", [arrows.theme_file], saving.output)
    target = saving.result_file(json, lists, "placements" if arrows.straight else "grid")
    placed = replay(placement_file.parse_placements(source[0], words.language, source[1]))
    if placed.violation:
        conflict = Conflict(placed.violation.message, (), placed.violation.cells)
        return show_placed(placed, json, **unfilled(placed.grid, conflict).to_json())
    themes, notes = (
        read_themes(arrows.theme_file, words.language) if arrows.theme_file else ([], [])
    )
    warn(notes)
    own_clues = dict(split_assignment(text, "CAT=Mouser") for text in arrows.clue or ())
    store = ClueStore(lists.store)
    if lists.store:
        require_clues(store.path)
    has_clues = bool(store.sources())
    with progress_line() as progress:
        from gridwright.api.arrowwords import arrowword as make

        with cancel_on_interrupt() as cancel:
            load = time.perf_counter() - began
            result = make(
                source[0],
                words,
                options,
                themes=[*(arrows.theme or ()), *themes],
                straight=arrows.straight,
                holes=arrows.hole or (),
                max_words=arrows.max_words,
                solution_word=arrows.solution_word,
                clues=own_clues,
                store=store if has_clues else None,
                progress=progress,
                cancel=cancel,
            )
    code = report(result, load, target, json, puzzle=result.puzzle)
    if result.filled:
        if not (isinstance(target, Destination) and target.kind in (*PRINTED, "html")):
            warn(clue_warnings(result))  # A page gives its own.
        if not has_clues:
            tell("No clues were drafted; to start a clue store: gridwright clue add wordnet")
        if not json:
            tell("\n".join(quality_lines(result.quality)))
    return code
