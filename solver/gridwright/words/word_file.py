"""Short files of words: to ban, to wish for, or to build a grid round."""

import re

from gridwright.model.errors import InputError
from gridwright.system.text import StrPath, read_text, source_name
from gridwright.words.parse import ParsedList, is_comment, parse_list
from gridwright.words.sources import MAX_BYTES

_SEPARATOR = re.compile(r"[,;\t]")
_SCORE = re.compile(r"[,;\t][ \"']*-?\d")


def read_words(path: StrPath, language: str) -> ParsedList:
    """A scored list, or plain words with line ends or commas between them. It may be empty."""
    text = read_text(path, MAX_BYTES)
    lines = [line for line in text.split("\n") if line.strip() and not is_comment(line.lstrip())]
    if not lines:
        return ParsedList()
    if not any(map(_SCORE.search, lines)) and any(map(_SEPARATOR.search, lines)):
        text = _SEPARATOR.sub("\n", "\n".join(lines))
    return parse_list(text, source_name(path), language)


def read_entries(path: StrPath, language: str) -> list[str]:
    """One entry a line, commas and all. None may be lost, so a line that is skipped is an error."""
    text = read_text(path, MAX_BYTES)
    unnumbered = re.sub(r"(?m)^[ \t]*\d+[.)] +", "", text)
    parsed = parse_list(unnumbered, source_name(path), language)
    if parsed.skipped:
        raise InputError(f"cannot use {parsed.first_skips[0]}", source_name(path))
    return list(parsed.scores)
