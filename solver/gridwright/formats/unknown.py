"""Tells a file in a format that we cannot read from a faulty one in a format that we can."""

import re
from pathlib import PurePath

from gridwright.model.messages import InputError
from gridwright.model.spelling import has_signs

_KNOWN = (
    ".ipuz, .puz, .jpz, .xd, .cfp, Exolve, Across Lite text, grid text, "
    "and the JSON of the New York Times or XWord Info"
)
_OPENINGS = {
    "#QXW": "a Qxw file",
    "%PDF-": "a PDF",
    r"\{\\rtf": "an RTF document",
    r".?PNG\s|GIF8[79]a|.{0,6}(JFIF|Exif)\0": "a picture, not a text file",
}
_GRID_SUFFIXES = ("", ".txt", ".text", ".csv", ".tsv", ".grid", ".md")
_GRID_MARKS = set('#.?*-_■█⬛·□⬜()[],;|" \t')
_MOST_OWN_MARKS = 2  # One for blocks and one for open cells.


def unknown_format(what: str = "", source: str | None = None) -> InputError:
    """Return the error that lists the known formats. `what` says what the file seems to be."""
    detail = f" ({what})" if what else ""
    return InputError(
        f"unknown format{detail}; only the known ones can be read, and those are {_KNOWN}", source
    )


def refuse_by_opening(text: str, source: str | None) -> None:
    """Raise an error that names the format, if the text begins as one that we cannot read."""
    for opening, what in _OPENINGS.items():
        if re.match(opening, text.lstrip(), re.DOTALL):
            raise unknown_format(what, source)


def refuse_if_no_grid(text: str, source: str) -> None:
    """Raise an error if a text that failed as a grid is not just a grid with a slip in it."""
    if re.match(r"\s*<(!doctype html|html|head|body|script|div)\b", text, re.IGNORECASE):
        raise unknown_format("a web page with no Exolve puzzle in it", source)
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    odd_lines = [line for line in lines if _odd_marks(line)]
    if not odd_lines:
        return
    is_rectangle = len(set(map(len, lines))) == 1
    has_many_marks = len(_odd_marks("".join(odd_lines))) > _MOST_OWN_MARKS
    is_mostly_odd = 2 * len(odd_lines) > len(lines)
    has_other_name = PurePath(source.lower().removesuffix(".gz")).suffix not in _GRID_SUFFIXES
    if (is_mostly_odd and has_many_marks) or (has_other_name and not is_rectangle):
        raise unknown_format(source=source)


def _odd_marks(line: str) -> set[str]:
    return {mark for mark in set(line) - _GRID_MARKS if not (mark.isalpha() or has_signs(mark))}
