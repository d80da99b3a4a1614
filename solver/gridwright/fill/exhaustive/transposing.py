"""Which fills of a grid are also fills when rows and columns are swapped."""

import numpy as np

from gridwright.fill.kernel.network import Model, letter_mask
from gridwright.fill.kernel.transposes import Mirror
from gridwright.fill.problem import is_chosen
from gridwright.model.grid import OPEN, Cell, Grid, letter_set

NO_MIRROR = Mirror(np.zeros(0, np.int64), np.zeros((0, 2), np.int64))


def mirror_of(model: Model) -> Mirror:
    grid, index = model.problem.grid, model.problem.index
    if not _may_fit_transposed(grid):
        return NO_MIRROR

    def letters_opposite(cell: Cell) -> int:
        content = grid[cell[1], cell[0]]
        is_free = not is_chosen(grid[cell]) or content == OPEN
        return letter_mask(index, None if is_free else letter_set(content) or content)

    number = {cell: at for at, cell in enumerate(model.positions) if is_chosen(grid[cell])}
    pairs = [
        (number[x, y], number[y, x]) for x, y in grid if x > y and {(x, y), (y, x)} <= number.keys()
    ]
    letters = np.array(list(map(letters_opposite, model.positions)), np.int64)
    return Mirror(letters, np.array(pairs, np.int64).reshape(-1, 2))


def _may_fit_transposed(grid: Grid) -> bool:
    def can_match(one: str, other: str) -> bool:
        return one == other or (is_chosen(other) and (is_chosen(one) or is_letter(one)))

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
