"""Small pieces of English that messages share."""

from collections.abc import Sequence


def counted(count: int, noun: str) -> str:
    """`1 entry`, `2 entries`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count:,} {noun[:-1]}ies" if noun.endswith("y") else f"{count:,} {noun}s"


def listed(items: Sequence[str], limit: int = 8) -> str:
    """`A, B and C`, or the first few and how many more there are."""
    if len(items) > limit + 1:
        return f"{', '.join(items[:limit])} and {len(items) - limit:,} more"
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def cells_listed(cells: Sequence[tuple[int, int]], limit: int = 8) -> str:
    """`(0,1) and (4,3)`."""
    return listed([f"({x},{y})" for x, y in cells], limit)
