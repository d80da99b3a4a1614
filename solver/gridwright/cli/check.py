"""`gridwright check` and `place`."""

import sys
from dataclasses import asdict
from typing import Annotated

from gridwright import api
from gridwright.api import Statistics
from gridwright.cli.flags import Dialect, Json, PuzzleFile, RuleOptions
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.solve_options import Language, ListOptions, warn_of_banned
from gridwright.cli.streams import DONE, NO_SOLUTION, as_json, show, warn
from gridwright.model.messages import counted


def check(
    puzzle: PuzzleFile,
    rules: RuleOptions,
    listed_only: Annotated[
        bool, Option("--listed-only", help="A typed entry that the list lacks breaks the rules.")
    ] = False,
    *,
    lists: ListOptions,
    dialect: Dialect,
    json: Json = False,
) -> int:
    """Check a grid against construction rules, and print its statistics.

    Without --rules, the grid's size chooses them.

    \b
    Example: gridwright check grid.txt --rules themed --max-words 80
    """
    words = lists.load(british=rules.choice.is_british)
    checked = api.checking.check_puzzle(
        dialect.open(puzzle, words.language), rules.choice, words, words.language, listed_only
    )
    grid, violations, notes, statistics, quality, warnings = checked
    warn(warnings)
    warn_of_banned(grid, words)
    if json:
        found = {"violations": list(map(asdict, violations)), "notes": list(map(asdict, notes))}
        show(as_json({"valid": not violations, **found, "statistics": asdict(statistics)}))
    else:
        if sys.stdout.isatty():
            from gridwright.cli.terminal import print_grid

            # A rule about the whole grid would light up every cell.
            local = [v for v in violations if v.rule not in ("size", "word count", "block count")]
            print_grid(grid, sys.stdout, marked=[cell for v in local for cell in v.cells])
        lines = [f"{violation.rule}: {violation}" for violation in violations]
        lines += [f"note: {note}" for note in notes]
        verdict = counted(len(violations), "violation") if violations else "The grid is valid"
        figures = api.quality_lines(quality) if quality else _figures(statistics)
        show("\n".join([*lines, f"{verdict}.", *figures]))
    return NO_SOLUTION if violations else DONE


def _figures(statistics: Statistics) -> list[str]:
    counts = {"word": statistics.words, "block": statistics.blocks}
    counts["cheater square"] = statistics.cheaters
    figures = [counted(count, noun) for noun, count in counts.items()]
    if statistics.mean_length is not None:
        figures.append(f"mean length {statistics.mean_length:.2f}")
    if statistics.mean_score is not None:
        figures.append(f"mean score {statistics.mean_score:.1f}")
    lengths = ", ".join(f"{count} of {length}" for length, count in statistics.lengths.items())
    return [", ".join(figures), f"Lengths: {lengths or 'none'}"]


def place(
    file: Annotated[str, Argument(metavar="FILE", help="A placement file, or - to pipe one in.")],
    language: Language = "en",
    json: Json = False,
) -> int:
    """Replay a placement file, up to the first word that cannot go in.

    The file has a width line, a height line, and lines X,Y,D,WORD: the word's question cell, from
    0,0 at the top left, and h or v.

    \b
    Example: gridwright place placements.txt
    """
    from gridwright.cli.report import show_placed

    placements = api.opening.open_placements(file)
    warn(placements.notes)
    return show_placed(placements.placed(language), json)
