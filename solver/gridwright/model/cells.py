"""What a cell can hold: a mark, a letter, a rebus, a set of letters or several answers."""

from typing import NamedTuple

from gridwright.model.messages import InputError, quoted
from gridwright.model.spelling import is_letter, is_letters

BLOCK = "#"
OPEN = "."
UNDECIDED = "?"
WILD = "*"
"""A letter cell that a fill leaves empty."""
MARKS = {BLOCK, OPEN, UNDECIDED, WILD}
_RESERVED = "#.?*()[]"
_STAND_INS = "＃．？＊（）［］"
_TO_STAND_INS = str.maketrans(_RESERVED, _STAND_INS)
_FROM_STAND_INS = str.maketrans(_STAND_INS, _RESERVED)
MAX_REBUS = 100
"""A file can name a rebus once for all its cells, and the table in a `.puz` holds 64 kB."""


def is_typed(content: str) -> bool:
    """Whether a cell holds a letter, a symbol or a rebus."""
    return content not in MARKS and not content.startswith("[")


def typed_cell(answer: str) -> str:
    """The cell for an answer from another program. Full-width forms stand in for our own marks."""
    return answer.translate(_TO_STAND_INS)


def answer_of(content: str) -> str:
    """What a solver writes in a cell: the inverse of `typed_cell`, or nothing if it is open."""
    return content.translate(_FROM_STAND_INS) if is_typed(content) else ""


def can_be_typed(text: str) -> bool:
    return bool(text) and text.isprintable() and set(text).isdisjoint(f" {_RESERVED}")


def letter_set(content: str) -> str | None:
    """The letters of a cell such as `[AEI]`."""
    return content[1:-1] if content.startswith("[") else None


def as_text(content: str) -> str:
    is_plain = not is_typed(content) or (len(content) == 1 and content.isalpha())
    return content if is_plain else f"({content})"


def check_rebus(text: str, source: str | None = None, line: int | None = None) -> None:
    if len(text) > MAX_REBUS:
        cause = f"the rebus {quoted(text)} has more than the limit of {MAX_REBUS} characters"
        raise InputError(cause, source, line)


class Accepted(NamedTuple):
    """The right answers of a cell that has several. The grid holds the first one across."""

    across: tuple[str, ...]
    down: tuple[str, ...]


def every_answer(accepted: Accepted) -> tuple[str, ...]:
    return tuple(dict.fromkeys(accepted.across + accepted.down))


def slashed(accepted: Accepted) -> str:
    """As newspapers show it, and as formats with no spelling of their own hold it."""
    return "/".join(every_answer(accepted))


def exact_spelling(accepted: Accepted) -> str:
    """One that `accepted_in` reads back."""
    across, down = ("|".join(own) for own in accepted)
    spellings = slashed(accepted), across, f"{across}/{down}"
    return next((x for x in spellings if accepted_in(x) == accepted), f"{across}|{across}/{down}")


def accepted_in(rebus: str) -> Accepted | None:
    """By custom `A/U` is either letter, and `KIT/KAT` is KIT across and KAT down.

    `OR|AR` is either too, and `SE/S|E` is SE across and either letter down. `24/7` is a rebus.
    """
    if "/" not in rebus and "|" not in rebus:  # It is asked of every cell.
        return None
    sides = [side.split("|") for side in rebus.split("/")]
    every = [answer for side in sides for answer in side]
    if len(set(every)) < 2 or not all(map(is_letters, every)):
        return None
    if len(sides) == 2 and (len(every) > 2 or not all(map(is_letter, every))):
        return Accepted(*(tuple(dict.fromkeys(side)) for side in sides))
    return Accepted(*[tuple(dict.fromkeys(every))] * 2)
