"""Putting a new fill into a puzzle, keeping all that still applies."""

import re
from dataclasses import replace

from gridwright.model.errors import quoted
from gridwright.model.grid import Grid, Slot, is_typed, respell
from gridwright.model.puzzle import Clue, Puzzle, label_of
from gridwright.model.wording import listed

_REFERENCE = re.compile(r"\d[\s-]*(across|down)\b|\bsee \d", re.IGNORECASE)


def with_grid(puzzle: Puzzle, grid: Grid, language: str = "en") -> tuple[Puzzle, list[str]]:
    """The puzzle with that grid, and warnings. A clue stays only if its answer is unchanged."""
    before = respell(puzzle.grid, language)
    same = {cell for cell in grid if cell in before and before[cell] == grid[cell]}
    # The fill spelled Ñ or É as its word list does; the puzzle's own letters come back.
    own = {cell: puzzle.grid[cell] for cell in same if is_typed(grid[cell])}
    refilled = {
        cell for slot in grid.slots if not same.issuperset(slot.cells) for cell in slot.cells
    }
    folded = sorted(
        {f"{own[at]} as {grid[at]}" for at in own.keys() & refilled if own[at] != grid[at]}
    )
    grid = grid.replace(own)
    now = {slot.cells: slot for slot in grid.slots}

    def kept(slot: Slot) -> bool:
        return slot.cells in now and same.issuperset(slot.cells)

    clues, dropped, renumbered = {}, [], False
    for slot in puzzle.grid.slots:
        clue, parts = puzzle.clue(slot), puzzle.slots_of(slot)
        renumbered |= slot.cells not in now or now[slot.cells].name != slot.name
        if slot.name in puzzle.clues and all(map(kept, parts)):
            further = tuple(now[part.cells].name for part in parts[1:])
            clues[now[slot.cells].name] = replace(clue, continued=further)
        elif clue.text:
            dropped.append(f"{label_of(puzzle, slot)} {quoted(clue.text, 200)}")
    if any(clue.enumeration for clue in puzzle.clues.values()):
        clues = {x.name: Clue("", enumeration=str(len(x.cells))) for x in grid.slots} | clues
    warnings = [f"dropped, as their entries changed: {listed(dropped, 12)}"] * bool(dropped)
    if folded:
        warnings.append(
            f"the new entries read {listed(folded)}; --language says how to spell accents"
        )
    referring = [name for name, clue in clues.items() if _REFERENCE.search(clue.text)]
    if renumbered and referring:
        warnings.append(f"the numbers changed; check the cross-references in {listed(referring)}")
    white = grid.white_cells
    if puzzle.solution_cells and not same.issuperset(puzzle.solution_cells):
        warnings.append("the solution word's letters changed, so its cells are no longer marked")
        puzzle = replace(puzzle, solution_cells=())
    colours = {
        at: x for at, x in puzzle.colours.items() if (at in white) == (at in before.white_cells)
    }
    circles, revealed = puzzle.circles & white, puzzle.revealed & white
    return replace(
        puzzle, grid=grid, clues=clues, circles=circles, colours=colours, revealed=revealed
    ), warnings
