"""What a cell can hold: a mark, a letter, a rebus or a set of letters."""

from gridwright.model.messages import InputError, quoted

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
