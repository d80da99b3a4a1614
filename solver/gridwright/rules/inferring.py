"""The rules to keep when the user has named few or none."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from gridwright.model.cells import UNDECIDED
from gridwright.model.geometry import SYMMETRIES, Symmetry
from gridwright.model.grid import Grid
from gridwright.model.puzzle import Puzzle
from gridwright.rules.construction import Violation, check
from gridwright.rules.presets import Rules, is_british, rules_for_size, usual_rules

_USUAL_SIZE, _OTHER_SIZES = (15, 15), {"mini": (5, 5), "barred": (12, 12)}
_MUCH_LARGER = 1.2


def symmetry_of(grid: Grid) -> Symmetry:
    """The most usual symmetry that the decided cells allow."""
    lenient = Rules.preset("none")
    return next(kind for kind in SYMMETRIES if not check(grid, replace(lenient, symmetry=kind)))


def rules_kept_by(grid: Grid) -> Rules:
    """The usual rules for the grid's size, loosened where the grid breaks them already."""
    rules = replace(usual_rules(grid), symmetry=symmetry_of(grid), allow_repeats=True)
    broken = {violation.rule for violation in check(grid, rules)}
    if "word length" in broken:
        rules = replace(rules, min_length=2)
    if "checking" in broken:
        is_british = not check(grid, replace(Rules.preset("none"), checking="half"))
        rules = replace(rules, checking="half" if is_british else "any")
    if "word count" in broken:
        rules = replace(rules, max_words=len(grid.slots))
    if "block count" in broken or not grid.cells_with(UNDECIDED):
        rules = replace(rules, max_blocks=None)
    return replace(rules, connected="connectivity" not in broken)


def rules_for_design(preset: str | None, size: tuple[int, int] | None, start: Grid | None) -> Rules:
    """A preset at any size. Even minis are drawn symmetric, unless `start` rules that out."""
    if size is None and start is not None:
        size = start.width, start.height
    rules = Rules.preset(preset) if preset else rules_for_size(size or _USUAL_SIZE)
    own = rules.size or _OTHER_SIZES.get(preset or "", _USUAL_SIZE)
    width, height = size or own
    growth = width * height / (own[0] * own[1])
    if rules.max_words and rules.max_blocks and not 1 / _MUCH_LARGER < growth < _MUCH_LARGER:
        words, blocks = max(rules.max_words * growth, width + height), rules.max_blocks * growth
        rules = replace(rules, max_words=round(words), max_blocks=round(blocks))
    if rules.symmetry == "none" or not preset:
        rules = replace(rules, symmetry=symmetry_of(start) if start else "180")
    return replace(rules, size=(width, height))


def blank_template(rules: Rules) -> Grid:
    width, height = rules.size or _USUAL_SIZE
    return Grid(((UNDECIDED,) * width,) * height)


@dataclass(frozen=True)
class RuleChoice:
    """What a user said of the rules: perhaps a preset, and fields of `Rules` to override."""

    preset: str | None = None
    limits: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_british(self) -> bool:
        return is_british(self.preset) or is_british(self._or(Rules()))

    def broken_by(self, puzzle: Puzzle, words: Container[str] | None = None) -> list[Violation]:
        of_arrowwords = replace(Rules.preset("none"), allow_repeats=False)
        usual = of_arrowwords if puzzle.questions else usual_rules(puzzle.grid)
        return check(puzzle.grid, self._or(usual), words)

    def for_filling(self, grid: Grid) -> Rules | None:
        return self._or(rules_kept_by(grid)) if self.preset or self.limits else None

    def for_design(self, start: Grid | None = None) -> Rules:
        return replace(rules_for_design(self.preset, self.limits.get("size"), start), **self.limits)

    def _or(self, usual: Rules) -> Rules:
        return replace(Rules.preset(self.preset) if self.preset else usual, **self.limits)
