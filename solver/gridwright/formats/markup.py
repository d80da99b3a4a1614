"""Clue text with emphasis, to and from the little HTML that puzzle files hold."""

import html
import html.entities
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
_ENTITY = re.compile(r"&(#?\w{1,32};)")
_PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("‘’‚‛′ʼ", "'")
    | dict.fromkeys("“”„‟″", '"')
    | dict.fromkeys("‐‑‒–−", "-")
    | dict.fromkeys("—―", "--")
    | dict.fromkeys("\u2002\u2003\u2009\u200a\u202f", " ")
    | {"…": "...", "\u200b": "", "\u2060": ""}
)


def pieces_of_html(markup: str) -> list[Piece]:
    pieces: list[Piece] = []
    opened: set[str] = set()
    parts = _TAG.split(markup)
    for text, closing, name in zip(parts[::3], [*parts[1::3], ""], [*parts[2::3], ""], strict=True):
        pieces.append((_ENTITY.sub(_character, text), set(opened)))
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


def _character(entity: re.Match[str]) -> str:
    is_number = re.fullmatch(r"#(\d+|[xX][\da-fA-F]+);", entity[1])
    return html.unescape(entity[0]) if is_number else html.entities.html5.get(entity[1], entity[0])


def without_html(markup: str) -> str:
    if "<" not in markup and "&" not in markup:  # A table may have millions of plain clues.
        return markup
    return "".join(text for text, _ in pieces_of_html(markup))


def looks_like_html(text: str) -> bool:
    return without_html(text) != text


def safe_from_html(text: str) -> str:
    """For a field of plain text, in which many programs nonetheless write and read HTML."""
    return html.escape(text, quote=False) if looks_like_html(text) else text


def plainly_punctuated(text: str) -> str:
    """With the quotation marks, dashes and dots of a typewriter."""
    return text.translate(_PLAIN_PUNCTUATION)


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
