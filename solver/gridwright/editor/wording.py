"""The library's messages, as the page shows them."""

import re
from collections.abc import Iterable

SPELLINGS = {
    "add_clues": "“gridwright clue add”",
    "by_frequency": "gridwright words merge --by-frequency",
    "contact": "“Contact details”",
    "draft_clues": "the Clues panel",
    "font": "gridwright convert --font",
    "language": "the Language setting",
    "llm": "--llm URL",
    "llm_model": "--llm-model",
    "manuscript": "“Manuscript”",
    "min_score": "the floor",
    "size": "the width and height",
    "use_lists": "gridwright words use",
    "words": "the word lists in the Puzzle panel",
}

_CELL = r"\((\d+),(\d+)\)"
_SEVERAL = re.compile(rf"(,? at|:) {_CELL}((, | and ){_CELL})+( and [\d,]+ more)?|: {_CELL}$")


def worded(message: str) -> str:
    """The page points at cells, where the library counts them from 0."""
    message = re.sub(r", or `format` across-lite", "", _SEVERAL.sub("", message))
    message = re.sub(_CELL, lambda at: f"row {int(at[2]) + 1}, column {int(at[1]) + 1}", message)
    return re.sub(
        r"`(\w+)`", lambda name: SPELLINGS.get(name[1], name[1].replace("_", " ")), message
    )


def all_worded(messages: Iterable[str]) -> list[str]:
    return list(map(worded, messages))
