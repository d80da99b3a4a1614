"""Which entries are the theme. Those may be in no list, and may share a word on purpose."""

from collections.abc import Iterable

from gridwright.model.cells import is_typed
from gridwright.model.grid import Grid, Slot
from gridwright.model.messages import InputError, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import is_letter, spell
from gridwright.reviewing.references import entries_named, is_thematic

_THEME_LENGTH = 9


def named_theme(grid: Grid, themes: Iterable[str], language: str) -> set[Slot]:
    """The entries that the user named, each as `17A` or by its answer."""
    found = set()
    for text in themes:
        word = spell(text, language) or text.upper()
        same = {slot for slot in grid.slots if spell(grid.spelled(slot), language) == word}
        if not same and not any(map(str.isdigit, text)):
            raise InputError(f"the theme entry {quoted(text)} is not in the grid")
        found |= same or {grid.slot(text)}
    return found


def marked_theme(puzzle: Puzzle) -> set[Slot]:
    """The entries that the puzzle itself sets apart, by their clues or their cells."""
    grid, by_name = puzzle.grid, {slot.name: slot for slot in puzzle.grid.slots}
    marked_cells = puzzle.circles | puzzle.colours.keys()
    found = set()
    for slot in grid.slots:
        text = puzzle.clue(slot).text
        named = {by_name[name] for name in entries_named(text) if name in by_name}
        if is_thematic(text) or len(named) > 2:  # A revealer, and what it reveals.
            found |= {slot, *named}
        has_rebus = any(_is_rebus(grid[cell]) for cell in slot.cells)
        # An entry that only crosses a row of circles has one or two of them.
        if has_rebus or len(marked_cells.intersection(slot.cells)) > 2:
            found.add(slot)
    return found


def likely_theme(grid: Grid) -> set[Slot]:
    """For a themed grid that marks none: its long entries, in the direction that has most."""
    if grid.pencilled:
        typed = {x for x in grid.slots if grid.word(x) and grid.pencilled.isdisjoint(x.cells)}
        if 0 < len(typed) < len(grid.slots) / 4:  # Or else only a corner was filled again.
            return typed
    across, down = (
        {slot for slot in grid.slots_going(way) if len(slot.cells) >= _THEME_LENGTH}
        for way in ("h", "v")
    )
    # Themes run across unless the down entries are clearly the longer ones.
    return down if _longest(down) > _longest(across) + 1 else across


def _longest(slots: Iterable[Slot]) -> int:
    return max((len(slot.cells) for slot in slots), default=0)


def _is_rebus(content: str) -> bool:
    return is_typed(content) and not is_letter(content)
