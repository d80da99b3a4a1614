"""Groups of cells that touch."""

from collections.abc import Collection, Iterable

from gridwright.model.grid import Bar, Cell, bar_between


def beside(cell: Cell) -> set[Cell]:
    x, y = cell
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


def around(cells: Iterable[Cell], distance: int = 1) -> set[Cell]:
    """The cells within so many king's moves of these."""
    steps = range(-distance, distance + 1)
    return {(x + dx, y + dy) for x, y in cells for dx in steps for dy in steps}


def connected_groups(
    cells: Iterable[Cell], by_corners: bool = False, bars: Collection[Bar] = ()
) -> list[list[Cell]]:
    """The largest first, and then in reading order."""
    unseen, groups = set(cells), []
    for start in sorted(unseen, key=lambda cell: cell[::-1]):
        if start in unseen:
            unseen.remove(start)
            group = [start]
            for cell in group:
                touching = unseen & (around([cell]) if by_corners else beside(cell))
                if bars:
                    touching = {other for other in touching if bar_between(cell, other) not in bars}
                unseen -= touching
                group += touching
            groups.append(group)
    return sorted(groups, key=len, reverse=True)
