"""The kind of a grid, its counts beside those of published grids, and its faults."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from gridwright.model.cells import UNDECIDED
from gridwright.model.grid import Grid, blocks_of
from gridwright.model.messages import counted, listed
from gridwright.model.puzzle import Puzzle
from gridwright.reviewing.answers import Answer
from gridwright.reviewing.report import Figure, Finding
from gridwright.rules.construction import check
from gridwright.rules.flow import closed_corners, flow
from gridwright.rules.inferring import symmetry_of
from gridwright.rules.presets import LARGEST_MINI, usual_rules

AMERICAN = ("themed", "themeless", "sunday", "american")
"""The kinds in which every letter is crossed, apart from minis."""

_THEMELESS_WORDS = 72
_LONG = 7

# Of New York Times puzzles: the median, and the 5th and 95th percentiles. The counts are of 4,503
# themed, 2,264 themeless and 1,030 Sunday puzzles of 1994 to 2018. Flow is of 20, 20 and 10 of
# those. Long phrases are a mean, of 20 and 20.
_PUBLISHED = {
    "themed": {
        "words": (76, 72, 78),
        "blocks": (38, 34, 42),
        "threes": (14, 6, 25),
        "flow": (32, 19, 47),
    },
    "themeless": {
        "words": (70, 64, 72),
        "blocks": (30, 25, 38),
        "threes": (10, 4, 20),
        "flow": (40, 15, 71),
    },
    "sunday": {
        "words": (140, 136, 142),
        "blocks": (74, 66, 82),
        "threes": (26, 12, 40),
        "flow": (36, 26, 68),
    },
}
_LONG_PHRASES = {"themed": 2.1, "themeless": 8.5}
_SIDES = {"themed": 15, "themeless": 15, "sunday": 21}


def kind_of(puzzle: Puzzle, has_theme: bool) -> str:
    grid = puzzle.grid
    if puzzle.questions:
        return "arrowword"
    if grid.bars:
        return "barred"
    if grid.voids:
        return "shaped"
    uses = Counter(cell for slot in grid.slots for cell in slot.cells)
    # An American grid may leave a few letters uncrossed, by mistake or for its theme.
    if sum(count < 2 for count in uses.values()) > len(uses) / 10:
        return "british"
    if max(grid.width, grid.height) <= LARGEST_MINI:
        return "mini"
    if _is_about(grid, _SIDES["sunday"]):
        return "sunday"
    if not _is_about(grid, _SIDES["themed"]):
        return "american"
    is_open = len(grid.slots) <= _THEMELESS_WORDS * _scale(grid, "themeless")
    return "themeless" if is_open and not has_theme else "themed"


def _is_about(grid: Grid, side: int) -> bool:
    """A theme often needs a row or a column more or less."""
    return abs(grid.width - side) <= 1 and abs(grid.height - side) <= 1


def _scale(grid: Grid, kind: str) -> float:
    return grid.width * grid.height / _SIDES[kind] ** 2


def compared_with(grid: Grid, kind: str) -> str | None:
    if kind not in _PUBLISHED or grid.cells_with(UNDECIDED):
        return None
    side = _SIDES[kind]
    which = f"{'Sunday' if kind == 'sunday' else kind} {side}x{side} puzzles of the New York Times"
    return which if _scale(grid, kind) == 1 else f"{which}, scaled to {grid.width}x{grid.height}"


def figures_of(grid: Grid, kind: str, answers: Sequence[Answer]) -> dict[str, Figure]:
    values: dict[str, float] = {"words": len(grid.slots)}
    if kind not in ("arrowword", "barred"):
        values["blocks"] = len(blocks_of(grid))
    if kind in (*AMERICAN, "mini"):
        values["threes"] = sum(len(slot.cells) == 3 for slot in grid.slots)
    if kind in AMERICAN and grid.is_filled and any(answer.reading for answer in answers):
        values["long_phrases"] = sum(map(_is_long_phrase, answers))
    if kind in AMERICAN and not grid.cells_with(UNDECIDED):
        values["flow"] = round(flow(grid))
    if not compared_with(grid, kind):
        return {name: Figure(value) for name, value in values.items()}
    return {name: _beside_published(grid, kind, name, value) for name, value in values.items()}


def _is_long_phrase(answer: Answer) -> bool:
    """As in the published figures, a full name counts, but not the theme or an unlisted entry."""
    if answer.reading is None or answer.is_theme or answer.score is None:
        return False
    return len(answer.word) >= _LONG and len(answer.reading.words) > 1


def _beside_published(grid: Grid, kind: str, name: str, value: float) -> Figure:
    if name == "long_phrases":
        return Figure(value, _LONG_PHRASES.get(kind))
    scale = 1 if name == "flow" else _scale(grid, kind)
    median, low, high = (round(figure * scale) for figure in _PUBLISHED[kind][name])
    return Figure(value, median, (low, high))


def grid_faults(grid: Grid, kind: str) -> Iterator[Finding]:
    """Only American grids have rules that all editors agree on."""
    if kind not in AMERICAN or grid.cells_with(UNDECIDED):
        return
    symmetry = symmetry_of(grid)
    # The table shows the counts, and a repeated entry has a finding of its own.
    rules = replace(usual_rules(grid), max_words=None, max_blocks=None, allow_repeats=True)
    violations = check(grid, rules if symmetry == "none" else replace(rules, symmetry=symmetry))
    for rule in dict.fromkeys(violation.rule for violation in violations):
        same = [violation for violation in violations if violation.rule == rule]
        cells = tuple(dict.fromkeys(cell for violation in same for cell in violation.cells))
        if rule == "word length":
            names = [slot.name for slot in grid.slots if len(slot.cells) < rules.min_length]
            message = f"{listed(names)} {'has' if len(names) == 1 else 'have'} only two letters"
        else:
            names = [slot.name for slot in grid.slots if not set(cells).isdisjoint(slot.cells)]
            message = "; ".join(violation.message for violation in same[:3])
        yield Finding("broken rule", message, tuple(names), cells)
    if any(violation.rule == "connectivity" for violation in violations):
        return
    for corner in map(tuple, closed_corners(grid)):
        names = [slot.name for slot in grid.slots if set(corner).issuperset(slot.cells)]
        area = f"the {counted(len(corner), 'cell')} of {listed(names)}"
        yield Finding("closed corner", f"{area} are nearly shut off", tuple(names), corner)
