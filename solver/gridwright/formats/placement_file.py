"""Placement files: a width line, a height line, then lines `X,Y,D,WORD`."""

import re
from itertools import islice

from gridwright.model.grid import Direction, check_size, sides_of
from gridwright.model.messages import InputError, blaming, quoted
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import check_language, length_of, spell_or_refuse
from gridwright.rules.placing import Placement, PlacementFile
from gridwright.system.text import MEGABYTE, clean_line_ends
from gridwright.words.tables.cells import split_line

MAX_BYTES = MEGABYTE

_NUMBER = re.compile(r"[+-]?\d{1,9}", re.ASCII)
_PADDING = ' \t\xa0,;"'
_DIRECTIONS: dict[str, Direction] = {"h": "h", "v": "v"}


def is_placement_file(text: str) -> bool:
    """Grid text may start with two numbers as well, but then rows follow, and no more numbers."""
    written = filter(_is_written, (x[0] for x in re.finditer(".+", clean_line_ends(text))))
    lines = [line.strip().strip(_PADDING) for line in islice(written, 4)]
    if len(lines) < 2 or not all(map(_NUMBER.fullmatch, lines[:2])):
        return False
    if len(lines) == 2:  # Unless what look like comments are rows that start with a block.
        return not re.search(r"(?m)^#[^ \n]", text)
    return any(re.match(r"[+-]?\d+\W+[+-]?\d", line) for line in lines[2:])


def write_placements(puzzle: Puzzle) -> bytes:
    lines = [str(puzzle.grid.width), str(puzzle.grid.height)]
    for slot in puzzle.grid.slots:
        (x, y), _ = sides_of((slot.cells[0], slot.direction))
        word = puzzle.grid.word(slot) or ""
        if puzzle.questions.get(slot.name) != (x, y) or length_of(word) != len(slot.cells):
            raise InputError("a placement file holds only a filled arrowword with straight arrows")
        lines.append(f"{x},{y},{slot.direction},{word.lower()}")
    return "".join(f"{line}\n" for line in lines).encode()


def _is_written(line: str) -> bool:
    return bool(line.strip(_PADDING)) and not line.lstrip().startswith(("#", "sep="))


def parse_placements(text: str, language: str, source: str | None = None) -> PlacementFile:
    language = check_language(language)
    numbered = enumerate(clean_line_ends(text).split("\n"), 1)
    lines = [(number, line.strip()) for number, line in numbered if _is_written(line)]
    separator = max(",;\t", key=lambda mark: sum(line.count(mark) >= 3 for _, line in lines))
    sides: list[int] = []
    placements = []
    for number, line in lines:
        with blaming(source, number):
            if len(sides) < 2:
                sides.append(_side(line, "height" if sides else "width"))
            elif [field.lower() for field in _fields(line, separator)[:2]] != ["x", "y"]:
                placements.append(parse_placement(line, language, separator))
    if len(sides) < 2:
        raise InputError("a placement file starts with a width line and a height line", source)
    check_size(sides[0], sides[1], source)
    return PlacementFile(sides[0], sides[1], tuple(placements))


def parse_placement(text: str, language: str, separator: str = ",") -> Placement:
    fields = _fields(text, separator)
    if len(fields) != 4:
        raise InputError(f"expected X,Y,D,WORD, such as 1,2,h,car, not {quoted(text)}")
    x, y, direction, word = fields
    if not (_NUMBER.fullmatch(x) and _NUMBER.fullmatch(y)):
        raise InputError(f"X and Y must be whole numbers, not {quoted(x)} and {quoted(y)}")
    if direction.lower() not in _DIRECTIONS:
        raise InputError(f"the direction must be h or v, not {quoted(direction)}")
    spelled = spell_or_refuse(word, language)
    return Placement((int(x), int(y)), _DIRECTIONS[direction.lower()], spelled)


def _side(line: str, name: str) -> int:
    number = line.strip(' \t,;"')
    if not _NUMBER.fullmatch(number):
        raise InputError(f"expected the grid's {name}, a whole number, not {quoted(line)}")
    return int(number)


def _fields(line: str, separator: str) -> list[str]:
    """Spreadsheets quote fields, or a whole line, and pad lines with empty fields."""
    fields = [field.strip() for field in split_line(line, separator)]
    while fields and not fields[-1]:
        fields.pop()
    return [field.strip() for field in fields[0].split(separator)] if len(fields) == 1 else fields
