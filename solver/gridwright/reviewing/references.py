"""Clues that point to other entries or to the puzzle, instead of standing alone."""

import re

from gridwright.model.references import SEE, references_in

_POINTER = re.compile(
    rf"""[-–—.…*\ ]+  # What stands by the later parts of a long answer.
    | \W*{SEE}\ (?:\d.*|(?:the\ )?
        (?:above|below|notes?|notepad|preamble|title|blurb|instructions)\W*)
    | \W*(?:unclued|continued|cont['’]?d)\W*""",
    re.VERBOSE | re.IGNORECASE,
)
_THEMATIC = re.compile(
    r"""^\*\ ?[^*\s][^*]*$
    | \b(?:this|today['’]s)\ (?:puzzle|crossword|grid)\b | \bpuzzle['’]s\ theme\b
    | \b(?:starred|asterisked|italici[sz]ed|circled|shaded|highlighted|theme)
      \ (?:clue|answer|entr|letter|square|cell|word)
    | \bsee\ (?:the\ )?(?:notes?|notepad|preamble|title|blurb)\W*$
    | \b(?:quote|quotation|quip|riddle),?\ \(?part\b
    | \bof\ (?:the|a)\ (?:quote|quip|riddle)\W*$""",
    re.VERBOSE | re.IGNORECASE,
)


def entries_named(text: str) -> list[str]:
    """Return the names of the entries that the text refers to, such as 17A and 5D."""
    return [
        f"{reference.number}{'A' if reference.direction == 'h' else 'D'}"
        for reference in references_in(text)
        if reference.direction
    ]


def only_points(text: str) -> bool:
    """Whether the clue just sends the solver elsewhere, as many may do in the same words."""
    return bool(_POINTER.fullmatch(text))


def is_thematic(text: str) -> bool:
    """Whether the clue is starred, or speaks of the puzzle or its theme."""
    return bool(_THEMATIC.search(text))
