"""`gridwright check`."""

import sys
from dataclasses import asdict
from typing import Annotated

from typer import Option

from gridwright.cli.arrowword_report import quality_lines
from gridwright.cli.grid_options import Dialect, Puzzle, RuleOptions
from gridwright.cli.shared_options import Json
from gridwright.cli.streams import DONE, NO_SOLUTION, as_json, show, warn
from gridwright.cli.word_options import ListOptions
from gridwright.model.grid import UNDECIDED, respell
from gridwright.model.wording import counted
from gridwright.rules import construction
from gridwright.rules.arrowword import arrowword_faults, quality_of
from gridwright.rules.statistics import Statistics, statistics_of


def check(
    puzzle: Puzzle,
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
    words = lists.load()
    opened = dialect.open(puzzle).puzzle
    grid, questions = respell(opened.grid, words.language), opened.questions
    kept = rules.for_checking(grid, is_arrowword=bool(questions))
    violations = construction.check(grid, kept, words if listed_only else None)
    violations += arrowword_faults(grid, questions) if questions else ()
    notes = [] if listed_only else construction.unlisted_entries(grid, words)
    if undecided := len(grid.cells_with(UNDECIDED)):
        warn([f"{counted(undecided, 'undecided cell')} (?) counted as open, so nothing is final"])
    statistics = statistics_of(grid, words)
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
        figures = quality_lines(quality_of(grid, questions)) if questions else _figures(statistics)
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
