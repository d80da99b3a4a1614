"""Short files of words to ban or to wish for."""

import re

from gridwright.system.text import StrPath, read_text, source_name
from gridwright.words.parse import ParsedList, check_line_count, is_comment, lines_of, parse_list
from gridwright.words.sources import MAX_BYTES

_SEPARATOR = re.compile(r"[,;\t]")
_SCORE = re.compile(r"[,;\t][ \"']*-?\d")


def read_words(path: StrPath, language: str) -> ParsedList:
    """A scored list, or plain words with line ends or commas between them. It may be empty."""
    text = read_text(path, MAX_BYTES)
    check_line_count(text, source_name(path))
    lines = [line for line in lines_of(text) if line.strip() and not is_comment(line.lstrip())]
    if not lines:
        return ParsedList()
    if not any(map(_SCORE.search, lines)) and any(map(_SEPARATOR.search, lines)):
        text = "\n".join(lines).replace(",", "\n").replace(";", "\n").replace("\t", "\n")
    return parse_list(text, source_name(path), language)
