"""English clues that need no store: for function words and their like, and for Roman numerals."""

import re
from functools import cache
from importlib.resources import files

from gridwright.clues.rows import Usage, flagged

CREDIT = "Gridwright (model-written)"

_NUMERAL = re.compile("M{0,3}(?:C[MD]|D?C{0,3})(?:X[CL]|L?X{0,3})(?:I[XV]|V?I{0,3})")
_VALUES = dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True))


@cache
def table() -> dict[str, list[str]]:
    """Each answer's clues, best first."""
    clues, usage = {}, Usage.WORD
    for line in files(__package__).joinpath("closed_classes.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            usage = Usage.ABBREVIATION if line == "[abbreviations]" else Usage.WORD
        elif line[:1].isupper():
            answer, _, texts = line.partition(" ")
            clues[answer] = [flagged(text, usage) for text in texts.split(" | ")]
    return clues


def numeral_clue(answer: str) -> str | None:
    if not _NUMERAL.fullmatch(answer):
        return None
    values = [_VALUES[letter] for letter in answer]
    signed = (-x if x < after else x for x, after in zip(values, [*values[1:], 0], strict=True))
    return f"{sum(signed)}, in old Rome"
