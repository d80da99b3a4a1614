"""Which fills of a grid are also fills when rows and columns are swapped."""

import numpy as np

from gridwright.fill.kernel.network import Model, letter_mask
from gridwright.fill.kernel.twins import Mirror
from gridwright.model.grid import BLOCK, OPEN, WILD, Cell, Grid, is_typed, letter_set

NO_MIRROR = Mirror(np.zeros(0, np.int64), np.zeros((0, 2), np.int64))


def mirror_of(model: Model) -> Mirror:
    grid, index = model.problem.grid, model.problem.index
    if not _may_have_twins(grid):
        return NO_MIRROR

    def letters_opposite(cell: Cell) -> int:
        content = grid[cell[1], cell[0]]
        is_free = not _is_open(grid[cell]) or content == OPEN
        return letter_mask(index, None if is_free else letter_set(content) or content)

    number = {cell: at for at, cell in enumerate(model.positions) if _is_open(grid[cell])}
    pairs = [
        (number[x, y], number[y, x]) for x, y in grid if x > y and {(x, y), (y, x)} <= number.keys()
    ]
    letters = np.array(list(map(letters_opposite, model.positions)), np.int64)
    return Mirror(letters, np.array(pairs, np.int64).reshape(-1, 2))


def _is_open(content: str) -> bool:
    return content not in (BLOCK, WILD) and not is_typed(content)


def _may_have_twins(grid: Grid) -> bool:
    def can_match(one: str, other: str) -> bool:
        return one == other or (_is_open(other) and (_is_open(one) or is_letter(one)))

    def is_letter(content: str) -> bool:
        return len(content) == 1 and content.isalpha()

    swapped_bars = {((y, x), "v" if direction == "h" else "h") for (x, y), direction in grid.bars}
    return (
        grid.width == grid.height
        and swapped_bars == grid.bars
        and all(
            can_match(grid[x, y], grid[y, x]) or can_match(grid[y, x], grid[x, y]) for x, y in grid
        )
    )
