"""Clues that point to other entries or to the puzzle, instead of standing alone."""

import re

# Without a hyphen it needs a capital, or "3 down, 2 to go" would be one.
_LIST = re.compile(
    r"""(?<![\w.,$])((?:\d{1,3}(?:[-‐‑–]?(?:,?\ (?:and|or|&)\ |,\ ?|/)))*\d{1,3})
    (?:[-‐‑–](?i:(?=across|down))|\ ?(?=Across|Down))(?i:(a|d)(?:cross|own))\b""",
    re.VERBOSE,
)
_POINTER = re.compile(
    r"""[-–—.…*\ ]+  # What stands by the later parts of a long answer.
    | \W*(?:see|siehe|voir|véase|ver|zie|см)\.?\ (?:\d.*|(?:the\ )?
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
    """`17A`, `23A` and `5D`, from "17- and 23-Across and 5-Down"."""
    return [
        f"{int(number)}{direction.upper()}"
        for numbers, direction in _LIST.findall(text)
        for number in re.findall(r"\d+", numbers)
    ]


def only_points(text: str) -> bool:
    """Whether the clue just sends the solver elsewhere, as many may do in the same words."""
    return bool(_POINTER.fullmatch(text))


def is_thematic(text: str) -> bool:
    """Whether the clue is starred, or speaks of the puzzle or its theme."""
    return bool(_THEMATIC.search(text))
