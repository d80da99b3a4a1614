"""Small pieces of English that messages share."""

import re
import unicodedata
from collections.abc import Sequence

_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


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


def tidied(text: str) -> str:
    """As the store keeps text. Unlike `one_line`, it evens out spaces and drops what does not
    show, so that clues which look the same are the same."""
    if text.isprintable() and "  " not in text:
        return text.strip()
    return " ".join("".join(map(_visible, _COLOUR_CODE.sub("", text))).split())


def _visible(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cf" and character not in "\u200c\u200d":  # Joiners are part of spelling.
        return ""
    return " " if category in ("Cc", "Cs") else character
