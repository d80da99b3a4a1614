"""Emptying part of a grid, so that it can be filled again."""

from collections.abc import Collection, Iterable

from gridwright.fill.options import Options
from gridwright.model.geometry import region
from gridwright.model.grid import OPEN, Cell, Grid, Slot
from gridwright.model.spelling import spell_bans
from gridwright.words.wordlist import WordList

_THEME_LENGTH = 9


def empty_parts(grid: Grid, words: WordList, options: Options) -> Grid:
    """The parts of `options.refill` are entries (`17A`) and rectangles (`0,0-4,4`).

    An entry that only passes through keeps its letters there if it is long, or if the list could
    not give it back and it is not banned: that is how theme entries survive.
    """
    named = {cell for part in options.refill for cell in _cells_of(grid, part)}
    cells, floor = set(named), options.min_score
    banned = banned_entries(grid, options, words.language)
    for slot in grid.slots:
        word = grid.word(slot)
        if not word or named.issuperset(slot.cells):
            continue
        is_unlisted = words.get(word, floor - 1) < floor
        if len(word) >= _THEME_LENGTH or (is_unlisted and slot not in banned):
            cells.difference_update(slot.cells)
    # A rebus cannot be chosen by a fill, so it stays.
    return grid.replace({cell: OPEN for cell in cells if len(grid[cell]) == 1})


def banned_entries(grid: Grid, options: Options, language: str) -> list[Slot]:
    """Those that are typed in full, with a word that is banned everywhere or there."""
    everywhere = spell_bans(options.ban, language)
    there = {grid.slot(name): spell_bans(x, language) for name, x in options.entry_ban.items()}
    return [
        slot
        for slot in grid.slots
        if grid.word(slot) in everywhere or grid.word(slot) in there.get(slot, ())
    ]


def _cells_of(grid: Grid, part: str) -> Iterable[Cell]:
    if "," not in part:
        return grid.slot(part).cells
    return grid.white_cells.intersection(region(grid, part))


def own_cells(grid: Grid, given_up: Collection[Slot]) -> set[Cell]:
    """The cells of these entries that no other typed entry needs."""
    kept = [slot for slot in grid.slots if slot not in given_up and grid.word(slot)]
    cells = {cell for slot in given_up for cell in slot.cells}
    return cells.difference(*(slot.cells for slot in kept))
