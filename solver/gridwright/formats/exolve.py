"""Reads Exolve's text format, on its own or within a web page (github.com/viresh-ratnakar/exolve).

This module reads the sections and the grid, and `exolve_clues` reads the clues.
"""

import re
from collections import defaultdict
from contextlib import suppress

from gridwright.formats.assembly import Assembly, whole_number
from gridwright.formats.exolve_clues import cell_at, read_clues
from gridwright.formats.markup import pieces_of_html
from gridwright.formats.numbering import labels_in
from gridwright.model.grid import Cell, Direction
from gridwright.model.messages import InputError, counted, one_line, quoted
from gridwright.model.spelling import is_letters, letters_of
from gridwright.system.text import decode

_BEGINNING = re.compile(r"(?m)(?:^|[`>])[ \t]{0,80}exolve-begin:?[ \t]*(?:#.*)?$")
_HEADING = re.compile(r"exolve-([\w-]+)\s*:?\s*(.*)")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s.*|$)")
_LETTERS = re.compile(r"(?:&.|[^\s.|_+@*!~\[{])+|\.")
_DECORATORS = re.compile(r"(?:[\s|_+@*!~]|\[[^\]]*\]|\{[^}]*\})*")
_DRAWINGS = re.compile(r"\[[^\]]*\]|\{[^}]*\}")

_TEXTS = {
    "title": "title",
    "setter": "author",
    "copyright": "copyright",
    "preamble": "notes",
    "explanations": "explanation",
}
"""Gives our name for each section that holds a text."""
_CLUE_LISTS: dict[str, Direction | None] = {"across": "h", "down": "v", "nodir": None}
_SYNONYMS = {"prelude": "preamble", "color": "colour"}
_REFUSED = {"3d": "a 3-D crossword", "reversals": "a crossword with reversed entries"}
_READ = {*_TEXTS, *_CLUE_LISTS, "width", "height", "grid", "colour", "option", "language"}
_ABOUT_THE_PAGE = {"id", "relabel", "cell-size", "maker", "submit", "email", "host"}

_Sections = defaultdict[str, list[str]]
"""Holds the lines of each section. The first is what follows the colon in its heading."""


def read(data: bytes, limit: int) -> Assembly:
    sections, *others = _puzzles_in(decode(data, None, limit))
    for name, kind in _REFUSED.items():
        if name in sections:
            raise InputError(f"this Exolve puzzle is {kind}, which is not supported")
    width, height = (
        whole_number("".join(sections[side][:1]), f"exolve-{side}") for side in ("width", "height")
    )
    found = Assembly(width, height, placeholders="X", shows_enumerations=True)
    if others:
        found.notes.append(f"it holds {len(others) + 1} puzzles, and only the first is read")
    _read_grid(sections, found)
    for section, name in _TEXTS.items():
        paragraphs = re.split(r"\n\n+", "\n".join(sections[section]).strip())
        markup = "\n".join(paragraph.replace("\n", " ") for paragraph in paragraphs)
        found.plain(name, pieces_of_html(re.sub(r"(<br ?/?>) ", r"\1", markup)))
    for section, direction in _CLUE_LISTS.items():
        read_clues(sections[section][1:], direction, found)
    _read_colours(sections["colour"], found)
    unread = sections.keys() - _READ - _ABOUT_THE_PAGE
    found.left_out.update(f"the section {quoted(f'exolve-{name}')}" for name in unread)
    return found


def _puzzles_in(text: str) -> list[_Sections]:
    """Return the sections of each puzzle. A page may have several, and scripts around them."""
    before, *bodies = _BEGINNING.split(text)
    if not bodies:
        raise InputError("it has no line exolve-begin")
    if "`" in before or "`exolve-begin" in text:  # A script's string has some characters escaped.
        bodies = [re.sub(r"\\([\\`$])", r"\1", body) for body in bodies]
    puzzles = [sections for sections in map(_sections_of, bodies) if "grid" in sections]
    if not puzzles:
        raise InputError("it has no exolve-grid section; it may be cut short")
    if puzzles[0].pop("end", None) is None:
        raise InputError("it has no line exolve-end; it may be cut short")
    return puzzles


def _sections_of(body: str) -> _Sections:
    sections: _Sections = defaultdict(list)
    lines: list[str] = []
    for written in body.split("\n"):
        line = _COMMENT.sub("", written).strip()
        if heading := _HEADING.match(line):
            name, line = _SYNONYMS.get(heading[1], heading[1]), heading[2]
            lines = sections[name]
        lines.append(line)
        if "end" in sections:
            break
    return sections


def _read_grid(sections: _Sections, found: Assembly) -> None:
    options = " ".join(sections["option"]).split()
    allowed = "".join(x.removeprefix("allow-chars:") for x in options if "allow-chars:" in x)
    if "allow-digits" in options:
        allowed += "0123456789"
    has_compound_letters = re.fullmatch(r"\S+\s+\S+\s+[2-9]", "".join(sections["language"][:1]))
    is_spaced = "rebus-cells" in options or bool(has_compound_letters)
    squares = _squares(list(filter(None, sections["grid"])), is_spaced, found)
    is_unsolved = all(letters in ("0", ".") for letters, _ in squares.values())
    for cell, (letters, decorators) in squares.items():
        answer = re.sub("&(.)", r"\1", letters)
        if letters == ".":
            found.block(cell)
        elif letters == "?" or (letters == "0" and (is_unsolved or "0" not in allowed)):
            if letters == "0" and "*" in decorators and is_unsolved:
                raise InputError("this diagramless puzzle has no solution, so its grid is unknown")
        elif is_letters(answer) or all(mark.isalpha() or mark in allowed for mark in answer):
            found.answer(cell, answer)
        else:
            has = f"row {cell[1] + 1} of exolve-grid has {quoted(answer)}"
            raise InputError(f"{has}, which is not a letter, a dot, 0 or ?")
        _decorate(cell, decorators, found)
    # The cells marked ~ have no number, so all that follow have a smaller one.
    numbered = [
        cell
        for cell, _ in sorted(found.grid().numbers.items(), key=lambda item: item[1])
        if "~" not in squares[cell][1]
    ]
    found.labels = {str(number): cell for number, cell in enumerate(numbered, 1)}


def _squares(rows: list[str], is_spaced: bool, found: Assembly) -> dict[Cell, tuple[str, str]]:
    """Return the letters and the decorators of each cell."""
    if len(rows) != found.height:
        has = counted(len(rows), "row")
        raise InputError(f"exolve-grid has {has}, but exolve-height is {found.height}")
    squares: dict[Cell, tuple[str, str]] = {}
    for y, row in enumerate(rows):
        cells: list[tuple[str, str]] = []
        at = 0
        while at < len(row):
            letters = _LETTERS.match(row, at)
            decorators = letters and _DECORATORS.match(row, letters.end())
            if not (letters and decorators):
                raise InputError(f"row {y + 1} of exolve-grid has a stray {quoted(row[at])}")
            *plain, last = [letters[0]] if is_spaced else _one_for_each_cell(letters[0])
            if _DRAWINGS.search(decorators[0]):
                found.left_out.add("the shapes and drawings in cells")
            cells += [*((letter, "") for letter in plain), (last, _DRAWINGS.sub("", decorators[0]))]
            at = decorators.end()
        if len(cells) != found.width:
            has = f"row {y + 1} of exolve-grid has {counted(len(cells), 'cell')}"
            raise InputError(f"{has}, but exolve-width is {found.width}")
        squares |= {(x, y): square for x, square in enumerate(cells)}
    return squares


def _one_for_each_cell(letters: str) -> list[str]:
    return re.findall("&.|.", letters) if "&" in letters else list(letters_of(letters))


def _decorate(cell: Cell, decorators: str, found: Assembly) -> None:
    if "|" in decorators or "+" in decorators:
        found.bar(cell, "R")
    if "_" in decorators or "+" in decorators:
        found.bar(cell, "B")
    if "@" in decorators:
        found.circles.add(cell)
    if "!" in decorators:
        found.revealed.add(cell)
    if "*" in decorators:
        found.diagramless = True


def _read_colours(lines: list[str], found: Assembly) -> None:
    """Each line has a colour among the cells, such as `a3`, and the entries, such as `12a`."""
    finder = found.finder()
    for line in filter(None, lines):
        cells, colour = [], ""
        for word in line.split():
            if cell := cell_at(word, found.height):
                cells.append(cell)
            elif entry := re.fullmatch(r"([AD])(\d+)|(\d+)([adAD])", word):
                labels = labels_in(f"{entry[2]}{entry[1]}" if entry[1] else word, None)
                cells += [cell for slot in finder.numbered(labels) for cell in slot.cells]
            else:
                colour = _as_digits(word)
        for cell in cells:
            found.colour(cell, colour)


def _as_digits(colour: str) -> str:
    from PIL import ImageColor

    with suppress(ValueError):
        return "#{:02X}{:02X}{:02X}".format(*ImageColor.getrgb(one_line(colour)))
    return ""
