"""Small pieces of English that messages share."""

import re
from collections.abc import Sequence

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")


def printable(text: str) -> str:
    """Users' text with plain line ends, and without the codes that XML or a terminal would obey."""
    text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", text).replace("\t", " ")
    return _UNPRINTABLE.sub("", text)


def one_line(text: str) -> str:
    return printable(text).replace("\n", " ")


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
