"""xdown, the markup in the texts of an xd file: `{/italic/}`, `{\\literal\\}` and the like."""

import re
from collections.abc import Iterator

from gridwright.formats.markup import Piece, clue_of, pieces_of_html
from gridwright.model.messages import printable
from gridwright.model.puzzle import Clue, pieces_of

_STYLE_MARKS = {"i": "/", "b": "*", "sub": "~", "sup": "^"}
_TAGS = {mark: style for style, mark in _STYLE_MARKS.items()}
_TAGS |= {"_": "u", "-": "s", "=": "small", "@": "a", "!": "img", "#": "font", "%": "audio"}
_SPAN = re.compile(r"\{([/*~^_=@!#%-])((?:(?!\{\1(?!\})).){1,2000}?)\1\}", re.DOTALL)
LITERAL = re.compile(r"\{\\(.{0,500}?)\\\}")
_DEEPEST = 8


def pieces_of_xdown(text: str, *, backslash_breaks: bool = False) -> Iterator[Piece]:
    """In a clue of version 3, a backslash breaks the line. Converters leave HTML in, too."""
    literals: list[str] = []

    def set_aside(literal: re.Match[str]) -> str:
        literals.append(literal[1] or "\n")
        return f"\0{len(literals) - 1}\0"

    text = LITERAL.sub(set_aside, text)
    for span, tags in _spans(text.replace("\\", "\n") if backslash_breaks else text):
        for piece, more in pieces_of_html(span):
            yield re.sub(r"\x00(\d+)\x00", lambda x: literals[int(x[1])], piece), (*tags, *more)


def _spans(text: str, tags: tuple[str, ...] = ()) -> Iterator[Piece]:
    parts = _SPAN.split(text) if len(tags) < _DEEPEST else [text]
    yield parts[0], tags
    for mark, inside, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if mark in "@#!%":  # Its text comes first, but second in Puzzmo's pictures.
            is_second = mark == "!" and not re.search(r"[|;]\s*(src|ref)\s*:", inside)
            inside = [*inside.split("|"), ""][is_second].strip()
        yield from _spans(inside, (*tags, _TAGS[mark]))
        yield after, tags


def to_xdown(clue: Clue | str) -> str:
    """Few readers know literals, so there are none where the text reads back without them."""
    clue = Clue(clue) if isinstance(clue, str) else clue

    def written(escapes: bool) -> str:
        parts = []
        for text, styles in pieces_of(clue, clue.printed):
            text = escaped("[{}<&]", printable(text)) if escapes else printable(text)
            for style in styles:
                text = f"{{{_STYLE_MARKS[style]}{text}{_STYLE_MARKS[style]}}}"
            parts.append(text)
        return "".join(parts)

    plain = written(escapes=False)
    safe = written(escapes=True)
    is_read_alike = plain == safe or clue_of(pieces_of_xdown(plain)) == clue_of(
        pieces_of_xdown(safe)
    )
    return plain if is_read_alike else safe


def on_one_line(xdown: str) -> str:
    return xdown.replace("\n", r"{\\}")


def escaped(pattern: str, text: str) -> str:
    return re.sub(pattern, lambda found: f"{{\\{found[0]}\\}}", text)
