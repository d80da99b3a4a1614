"""The rule engine's jobs: checking a puzzle, replaying placements, and typing into a grid."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any, NamedTuple

from gridwright.formats.placement_file import parse_placement, parse_placements
from gridwright.model.arguments import checks_arguments
from gridwright.model.cells import UNDECIDED
from gridwright.model.geometry import Symmetry
from gridwright.model.grid import Grid, respell
from gridwright.model.messages import counted, listed
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import spell_or_refuse
from gridwright.rules.arrowword import Quality, arrowword_faults, quality_of
from gridwright.rules.construction import Statistics, Violation, statistics_of, unlisted_entries
from gridwright.rules.inferring import RuleChoice, rules_for_design, rules_kept_by
from gridwright.rules.placing import LETTER_MISMATCH, Placed, replay, type_words
from gridwright.rules.presets import LARGEST_MINI, Preset, Rules, has_enumerations

_SUNDAY = 19  # The side from which a grid is one.


class Checked(NamedTuple):
    grid: Grid  # Spelled as the list is.
    violations: list[Violation]
    notes: list[Violation]  # Entries that the list lacks, where that breaks no rule.
    statistics: Statistics
    quality: Quality | None  # Of an arrowword.
    warnings: list[str]


def check_puzzle(
    puzzle: Puzzle, rules: RuleChoice, words: Mapping[str, int], language: str, listed_only: bool
) -> Checked:
    grid, questions = respell(puzzle.grid, language), puzzle.questions
    violations = rules.broken_by(replace(puzzle, grid=grid), words if listed_only else None)
    violations += arrowword_faults(grid, questions) if questions else ()
    warnings = []
    if undecided := len(grid.cells_with(UNDECIDED)):
        cells = counted(undecided, "undecided cell")
        warnings.append(f"{cells} (?) counted as open, so nothing is final")
    notes = [] if listed_only else unlisted_entries(grid, words)
    quality = quality_of(grid, questions) if questions else None
    return Checked(grid, violations, notes, statistics_of(grid, words), quality, warnings)


def rules_at_size(preset: Preset, size: tuple[int, int], symmetry: Symmetry) -> Rules:
    """A preset's, with its limits scaled to a grid of any size."""
    return replace(rules_for_design(preset, size, None), symmetry=symmetry)


def likely_preset(puzzle: Puzzle) -> tuple[Preset, Symmetry]:
    """For a puzzle that does not say which rules it was made to."""
    grid = puzzle.grid
    kept = rules_kept_by(grid)
    symmetry, checking = kept.symmetry, kept.checking
    if puzzle.questions or grid.voids:
        return "none", symmetry
    if grid.bars:
        return "barred", symmetry
    if checking != "all":
        return "british" if checking == "half" else "none", symmetry
    side = max(grid.width, grid.height)
    return "mini" if side <= LARGEST_MINI else "themed" if side < _SUNDAY else "sunday", symmetry


def is_enumerated(puzzle: Puzzle, rules: Rules) -> bool:
    """Whether each of its clues is to end with the lengths of the answer's words."""
    written = [clue for clue in puzzle.clues.values() if clue.text]
    return has_enumerations(rules) or 2 * sum(bool(x.enumeration) for x in written) > len(written)


@checks_arguments
def place(text: str, *, language: str = "en") -> Placed:
    """Put down the words of a placement file's text, up to the first that cannot go in."""
    return replay(parse_placements(text, language))


def type_into(
    grid: Grid, entries: Iterable[tuple[str, str]], pins: Iterable[str], language: str
) -> Placed:
    """Whole entries by name, and words from a cell on, as `X,Y,D,WORD`."""
    return type_words(
        respell(grid, language),
        [(name, spell_or_refuse(word, language)) for name, word in entries],
        [parse_placement(text, language) for text in pins],
    )


def why_not_typed(grid: Grid, violation: Violation) -> str:
    """The violation's own message is that of placement files, which scripts match."""
    cells = violation.cells
    if violation.rule == LETTER_MISMATCH:
        held = listed([f"{grid[x, y]} at ({x},{y})" for x, y in cells])
        return f"The grid already has {held}; empty or change that first."
    if slot := next((slot for slot in grid.slots if slot.cells == cells), None):
        return f"{slot.name} has {len(cells)} cells; `language` says how accents are spelled."
    return f"The grid is {grid.width}x{grid.height}, and its cells count from 0,0."


def refusal_json(grid: Grid, violations: Sequence[Violation]) -> dict[str, Any]:
    """That of an impossible fill, with the violations."""
    from gridwright.fill.result import Conflict, unfilled

    cells = dict.fromkeys(cell for violation in violations for cell in violation.cells)
    names = tuple(slot.name for slot in grid.slots if cells.keys() & slot.cells)
    result = unfilled(grid, Conflict(violations[0].message, names, tuple(cells)))
    return {**result.to_json(), "violations": list(map(asdict, violations))}
