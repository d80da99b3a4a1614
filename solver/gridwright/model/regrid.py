"""Putting a new fill into a puzzle, keeping all that still applies."""

import re
from dataclasses import replace

from gridwright.model.errors import quoted
from gridwright.model.grid import Cell, Grid, Slot, is_typed, respell
from gridwright.model.puzzle import Clue, Puzzle, label_of
from gridwright.model.wording import listed

_REFERENCE = re.compile(r"\d[\s-]*(across|down)\b|\bsee \d", re.IGNORECASE)


def with_grid(puzzle: Puzzle, grid: Grid, language: str = "en") -> tuple[Puzzle, list[str]]:
    """The puzzle with that grid, and warnings. A clue stays only if its answer is unchanged."""
    before = respell(puzzle.grid, language)
    same = {cell for cell in grid if cell in before and before[cell] == grid[cell]}
    # The fill spelled Ñ or É as its word list does; the puzzle's own letters come back.
    restored = grid.replace({cell: puzzle.grid[cell] for cell in same if is_typed(grid[cell])})
    restored = replace(restored, pencilled=grid.pencilled)
    clues, dropped = _kept_clues(puzzle, restored, same)
    warnings = []
    if dropped:
        warnings.append(f"dropped, as their entries changed: {listed(dropped, 12)}")
    if folded := _folded_letters(restored, grid, same):
        advice = "`language` says how to spell accents"
        warnings.append(f"the new entries read {listed(folded)}; {advice}")
    referring = [name for name, clue in clues.items() if _REFERENCE.search(clue.text)]
    if referring and _is_renumbered(puzzle.grid, restored):
        warnings.append(f"the numbers changed; check the cross-references in {listed(referring)}")
    if not same.issuperset(puzzle.solution_cells):
        warnings.append("the solution word's letters changed, so its cells are no longer marked")
        puzzle = replace(puzzle, solution_cells=())
    white, was_white = restored.white_cells, before.white_cells
    colours = {at: x for at, x in puzzle.colours.items() if (at in white) == (at in was_white)}
    circles, revealed = puzzle.circles & white, puzzle.revealed & white
    puzzle = replace(
        puzzle, grid=restored, clues=clues, circles=circles, colours=colours, revealed=revealed
    )
    return puzzle, warnings


def _kept_clues(puzzle: Puzzle, grid: Grid, same: set[Cell]) -> tuple[dict[str, Clue], list[str]]:
    """The clues under their new names, and a description of each that is dropped."""
    names = {slot.cells: slot.name for slot in grid.slots}

    def is_kept(slot: Slot) -> bool:
        return slot.cells in names and same.issuperset(slot.cells)

    clues, dropped = {}, []
    if any(clue.enumeration for clue in puzzle.clues.values()):
        clues = {slot.name: Clue("", enumeration=str(len(slot.cells))) for slot in grid.slots}
    for slot in puzzle.grid.slots:
        clue, parts = puzzle.clue(slot), puzzle.slots_of(slot)
        if slot.name in puzzle.clues and all(map(is_kept, parts)):
            further = tuple(names[part.cells] for part in parts[1:])
            clues[names[slot.cells]] = replace(clue, continued=further)
        elif clue.text:
            dropped.append(f"{label_of(puzzle, slot)} {quoted(clue.text, 200)}")
    return clues, dropped


def _folded_letters(restored: Grid, spelled: Grid, same: set[Cell]) -> list[str]:
    """The puzzle's own letters that a new entry reads otherwise."""
    changed = [slot for slot in spelled.slots if not same.issuperset(slot.cells)]
    pairs = {(restored[cell], spelled[cell]) for slot in changed for cell in slot.cells}
    return sorted(f"{own} as {read}" for own, read in pairs if own != read)


def _is_renumbered(old: Grid, new: Grid) -> bool:
    names = {slot.cells: slot.name for slot in new.slots}
    return any(names.get(slot.cells) != slot.name for slot in old.slots)
