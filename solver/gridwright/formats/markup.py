"""Clue text with emphasis, to and from the little HTML that puzzle files hold."""

import html
import re
from collections.abc import Iterable
from itertools import groupby
from typing import get_args

from gridwright.model.messages import printable
from gridwright.model.puzzle import Clue, Emphasis, Style, pieces_of

Piece = tuple[str, Iterable[str]]
"""Text, and the names of the tags round it."""

_STYLES: dict[str, Style] = {style: style for style in get_args(Style)} | {"em": "i", "strong": "b"}
_PLAIN_TAGS = {"br", "div", "p", "span"}
# Anything else between angle brackets, such as <Enter>, is what the clue says.
_TAG = re.compile(
    r"<(/?)(a|b|big|br|div|em|font|i|img|p|s|small|span|strike|strong|sub|sup|u)"
    r"(?:\s+[\w-]+=[^<>]*|\s*/?)>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&#?\w{1,32};")


def pieces_of_html(markup: str) -> list[Piece]:
    pieces: list[Piece] = []
    opened: set[str] = set()
    parts = _TAG.split(markup)
    for text, closing, name in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""], strict=True):
        pieces.append((_ENTITY.sub(lambda entity: html.unescape(entity[0]), text), set(opened)))
        name = name.lower()
        if name == "br" or (closing and name in ("p", "div")):
            pieces.append(("\n", set(opened)))
        elif name == "img":
            pieces.append(("", [name]))
        elif closing:
            opened.discard(name)
        elif name:
            opened.add(name)
    return pieces


def clue_of(pieces: Iterable[Piece]) -> tuple[Clue, set[str]]:
    """The clue, and the tags whose meaning it cannot keep."""
    cleaned = [(printable(text), set(tags)) for text, tags in pieces]
    lost = {tag for _, tags in cleaned for tag in tags} - _STYLES.keys() - _PLAIN_TAGS
    whole = "".join(text for text, _ in cleaned)
    text, indent = whole.strip(), len(whole) - len(whole.lstrip())
    spans = []
    for style in get_args(Style):
        start = -indent
        marked = ((style in map(_STYLES.get, tags), len(part)) for part, tags in cleaned if part)
        for is_styled, run in groupby(marked, lambda pair: pair[0]):
            end = start + sum(length for _, length in run)
            if is_styled and max(start, 0) < min(end, len(text)):
                spans.append(Emphasis(max(start, 0), min(end, len(text)), style))
            start = end
    return Clue(text, emphasis=tuple(sorted(spans))), lost


def to_html(clue: Clue | str) -> str:
    """It is well-formed XML as well."""
    parts = []
    clue = Clue(clue) if isinstance(clue, str) else clue
    for text, styles in pieces_of(clue, clue.text):
        part = html.escape(printable(text), quote=False).replace("\n", "<br/>")
        for style in styles:
            part = f"<{style}>{part}</{style}>"
        parts.append(part)
    return "".join(parts)
