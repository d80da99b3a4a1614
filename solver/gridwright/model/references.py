"""Finds cross-references, such as "17-Across" and "See 5", in the text of a clue."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from gridwright.model.grid import STEPS, Direction

NewNumbers = Mapping[tuple[int, Direction], int | None]
"""Gives the new number of each entry, by its old number and direction, or None if it is gone."""

SEE = r"(?:see|siehe|voir|véase|ver|zie|см)\.?"

_ACROSS = "across|waage?recht|horizontale?(?:ment)?|vågrätt|van[dn]rett?|poziomo|vodorovně"
_DOWN = "down|senkrecht|verticale?(?:ment)?|lodrätt|lodd?rett?|pionowo|svisle"
_NUMBER = r"[1-9][0-9]{0,2}"
_DASH = "[-‐‑–]"
_AND = r"(?:,?[ ](?:and|or|&)[ ]|,[ ]?|[ ]?[/&][ ]?)"
# A list of numbers shares the direction that follows it, as in "17- and 23-Down".
_NUMBERS = re.compile(
    rf"""(?<![\w$£€])(?<![0-9][.,:])
    (?P<numbers>(?:{_NUMBER}{_DASH}?{_AND}){{0,20}}{_NUMBER})
    (?: {_DASH}?\s?(?P<word>(?P<across>{_ACROSS}|по[ ]горизонтали)|{_DOWN}|по[ ]вертикали)
      | (?P<short>{_DASH}?[ad]|{_DASH}?(?:ac|dn)|\s(?-i:[aA]c|[dD]n))
    )?(?![\w%°]|(?<=[0-9])[.,:][0-9]|\.[a-z]\.)""",
    re.VERBOSE | re.IGNORECASE,
)
_AFTER_SEE = re.compile(rf"\b(?:{SEE}|clue|answer to) #?$", re.IGNORECASE)
_AFTER_WITH = re.compile(r"(?:^\W*|\()(?:with|after|before|and|&) $", re.IGNORECASE)
_AFTER_A_LABEL = re.compile(
    r"\b(?:apartment|apt|class|flat|form|gate|grade|highway|platform|rated|room|route|row|rte"
    r"|seat|section|size|suite|terminal)\.? $",
    re.IGNORECASE,
)
_AFTER_A_NAME = re.compile(r"\b(?!Like|Both|For)[A-Z][a-z]{2,} $")
_BEFORE_A_THING = re.compile(
    r",? (?:and )?\w+ to go\b| (?:battery|fuse|payment|plug|the board|under)\b", re.IGNORECASE
)
_END_OF_PHRASE = re.compile(r"\s*(?:$|[,.;:!?()\]])| (?:and|or|&) [0-9]| for\b")
_ALSO_SOMETHING_ELSE = re.compile(rf"[1-4](?:{_DASH}?[dD]| down)|1{_DASH}A|.*(?:zont|tic)al")
"""Matches what may be a dimension, a score, a draft status or a plain adjective."""
_POINTER = re.compile(rf"\W*{SEE} (?:clue )?#?(?P<entry>[0-9].*?)\W*", re.IGNORECASE)
_CONTEXT = 20  # So many characters before a number can tell what it is.


class Reference(NamedTuple):
    """A number, `text[start:end]`, that names an entry or may do so."""

    start: int
    end: int
    number: int
    direction: Direction | None  # "See 5" gives none.
    is_certain: bool  # It is not in "3D glasses" or "Top 10".


def possible_references(text: str) -> Iterator[Reference]:
    """Yield every number that could name an entry, since in a cryptic clue a bare one may."""
    for match in _NUMBERS.finditer(text):
        before = text[max(match.start() - _CONTEXT, 0) : match.start()]
        if _AFTER_A_LABEL.search(before) or _BEFORE_A_THING.match(text, match.end()):
            continue
        numbers = list(re.compile("[0-9]+").finditer(text, *match.span("numbers")))
        is_introduced = _AFTER_SEE.search(before) or _AFTER_WITH.search(before)
        is_certain = bool(is_introduced and _END_OF_PHRASE.match(text, match.end()))
        direction = _direction_of(match)
        if direction is None:
            is_certain &= len({number[0] for number in numbers}) == len(numbers)  # "See 20/20"
        elif not _ALSO_SOMETHING_ELSE.fullmatch(match[0]):
            is_certain = True
        for number in numbers:
            is_in_a_name = (  # "Apollo 11 and 17-Down"
                number is numbers[0]
                and text.startswith((" and", " or", " &", ","), number.end())
                and _AFTER_A_NAME.search(before)
                and not is_introduced
            )
            is_reference = is_certain and not is_in_a_name
            yield Reference(*number.span(), int(number[0]), direction, is_reference)


def _direction_of(match: re.Match[str]) -> Direction | None:
    if match["word"]:
        return "h" if match["across"] else "v"
    if match["short"]:
        return "h" if "a" in match["short"].lower() else "v"
    return None


def references_in(text: str) -> list[Reference]:
    """Return the numbers that certainly name entries."""
    return [reference for reference in possible_references(text) if reference.is_certain]


def pointed_at(text: str) -> Reference | None:
    """Return the one entry that a clue such as "See 5" or "See 5-Down" sends the solver to."""
    pointer = _POINTER.fullmatch(text[:100])
    if pointer and _NUMBERS.fullmatch(pointer["entry"]):
        references = references_in(text)
        if len(references) == 1:
            return references[0]
    return None


def renumbering(
    text: str, new_numbers: NewNumbers, is_cryptic: bool
) -> tuple[dict[Reference, int], bool]:
    """Return the references that get new numbers, and whether a person should check the text.

    That is so if it names an entry that is gone, or has a number that only may be a reference.
    """
    changes, needs_checking = {}, False
    for reference in possible_references(text):
        directions = [reference.direction] if reference.direction else list(STEPS)
        entries = [(reference.number, direction) for direction in directions]
        outcomes = {new_numbers[entry] for entry in entries if entry in new_numbers}
        if outcomes == {reference.number}:
            continue
        if reference.is_certain:
            remaining = [number for number in outcomes if number is not None]
            if len(remaining) == 1:
                changes[reference] = remaining[0]
            needs_checking |= len(outcomes) != 1 or not remaining
        elif outcomes and (reference.direction or is_cryptic):
            needs_checking = True
    return changes, needs_checking
