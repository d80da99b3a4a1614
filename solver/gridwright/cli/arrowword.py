"""`gridwright arrowword`."""

import re
import time
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from gridwright.cli.design_options import seed_or_random
from gridwright.cli.fill_report import report
from gridwright.cli.grid_options import parse_size
from gridwright.cli.live import cancel_on_interrupt, progress_line
from gridwright.cli.place import show_placed
from gridwright.cli.saving import Destination, SaveOptions
from gridwright.cli.shared_options import First, Json, Many, MaxWords, Theme, ThemeFile
from gridwright.cli.solve_options import SolveOptions, WishOptions
from gridwright.cli.streams import tell, warn
from gridwright.cli.word_options import ListOptions, split_assignment
from gridwright.fill.options import Options
from gridwright.fill.result import Conflict, unfilled
from gridwright.formats import placement_file
from gridwright.formats.theme_file import read_themes
from gridwright.model.errors import InputError
from gridwright.model.puzzle import label_of
from gridwright.model.wording import counted, listed
from gridwright.rules.arrowword_quality import LENGTH_SHARES, LONG, Quality
from gridwright.rules.placing import replay
from gridwright.system.text import read_text, source_name
from gridwright.workflows.export import PRINTED

if TYPE_CHECKING:
    from gridwright.words.wordlist import WordList
    from gridwright.workflows.arrowword.result import Arrowword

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


def arrowword(
    start: Annotated[
        str, Argument(metavar="SIZE|PLACEMENTS", help="Such as 13x13, or a placement file.")
    ],
    arrows: ArrowOptions,
    *,
    lists: ListOptions,
    first: First = False,
    solving: SolveOptions,
    wishes: WishOptions,
    saving: SaveOptions,
    json: Json = False,
) -> int:
    """Make an arrowword, or complete one from a placement file.

    Clues come from the clue store, and words with a short one are preferred. With --straight, a
    .txt output is a placement file.

    Example: gridwright arrowword 13x13 --theme pumpkin --solution-word autumn -o puzzle.pdf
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
    return complete(source, arrows, words, options, lists.store, saving, json, began)


def complete(
    source: Source,
    arrows: ArrowOptions,
    words: "WordList",
    options: Options,
    store_path: str | None,
    saving: SaveOptions,
    json: bool,
    began: float,
) -> int:
    from gridwright.clues.queries import require_clues
    from gridwright.clues.store import ClueStore

    target = saving.result_file(json, "placements" if arrows.straight else "grid")
    placed = replay(placement_file.parse_layout(source[0], words.language, source[1]))
    if placed.violation:
        conflict = Conflict(placed.violation.message, (), placed.violation.cells)
        return show_placed(placed, json, **unfilled(placed.grid, conflict).to_json())
    themes, notes = (
        read_themes(arrows.theme_file, words.language) if arrows.theme_file else ([], [])
    )
    warn(notes)
    own_clues = dict(split_assignment(text, "CAT=Mouser") for text in arrows.clue or ())
    store = ClueStore(store_path)
    if store_path:
        require_clues(store.path)
    has_clues = bool(store.sources())
    with progress_line() as progress:
        from gridwright.workflows.arrowword.complete import arrowword as make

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
            warn(_clue_warnings(result))  # A page gives its own.
        if not has_clues:
            tell("No clues were drafted; to start a clue store: gridwright clue add wordnet")
        if not json:
            tell("\n".join(quality_lines(result.quality)))
    return code


def _clue_warnings(result: "Arrowword") -> list[str]:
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


def quality_lines(quality: Quality) -> list[str]:
    counts = {
        "adjacent uncrossed letter": quality.adjacent_uncrossed,
        "cluster": quality.clusters,
        "two-letter word": quality.two_letter_words,
        "blank cell": quality.blank_cells,
    }
    lengths = [
        f"{length}{'+' * (length == LONG)}: {quality.length_shares[length]:.0%} ({ideal:.0%})"
        for length, ideal in LENGTH_SHARES.items()
        if ideal
    ]
    return [
        f"{counted(quality.words, 'word')}, "
        f"{quality.question_share:.1%} question cells (ideal 22%), "
        f"{quality.uncrossed_share:.1%} uncrossed letters (ideal under 20%)",
        ", ".join(counted(count, noun) for noun, count in counts.items()),
        f"Lengths (ideal): {', '.join(lengths)}",
    ]
