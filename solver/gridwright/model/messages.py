"""The one error that bad input raises, and the wording that messages share."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

_LONGEST_NAME = 400
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufeff\ufffe\uffff]")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


class InputError(ValueError):
    """A file, a text or an option cannot be used. The message is one line that says why."""

    def __init__(self, cause: str, source: str | None = None, line: int | None = None) -> None:
        name = source if len(source or "") <= _LONGEST_NAME else quoted(source or "")
        place = [part for part in (name, line and f"line {line}") if part]
        super().__init__(one_line(f"{', '.join(place)}: {cause}" if place else cause))
        self.source = source
        self.line = line


class Notice(str):
    """A message among warnings that only tells what was done, such as how a list was read."""


def quoted(text: str, limit: int = 40) -> str:
    """Users' text as a message shows it: short, on one line and free of control codes."""
    return repr(text if len(text) <= limit else text[: limit - 3] + "...")


def check_choice(what: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{what} must be one of {', '.join(choices)}, not {quoted(str(value))}")


def check_range(what: str, value: int | None, least: int, most: int) -> None:
    if value is not None and not (least <= value <= most and value == int(value)):
        given = value if abs(value) < 10**20 else "so large a number"
        raise InputError(f"{what} must be a whole number from {least:,} to {most:,}, not {given}")


def check_lists(*values: object) -> None:
    """A string would pass for a list of its letters."""
    for value in values:
        if isinstance(value, str):
            raise InputError(f"expected a list, not the string {quoted(value)}")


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


@contextmanager
def blaming(source: str | None, line: int | None = None) -> Iterator[None]:
    """An error within gets the place in front of its message."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), source, line) from None
