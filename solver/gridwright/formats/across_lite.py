"""Across Lite's text format, versions 1 and 2. puzpy's reader shifts clues after a blank one."""

import re
from collections.abc import Sequence

from gridwright.formats.assembly import Assembly
from gridwright.formats.markup import pieces_of_html, plainly_punctuated, safe_from_html
from gridwright.model.cells import BLOCK
from gridwright.model.grid import Cell, positions_by_row
from gridwright.model.messages import InputError, one_line, printable, quoted
from gridwright.model.puzzle import HEADINGS, Puzzle, printed_in
from gridwright.model.spelling import has_signs, letters_of
from gridwright.system.text import decode

OPENING = "<ACROSS PUZZLE"

_TAG = re.compile(r"(\s*)<(TITLE|AUTHOR|COPYRIGHT|SIZE|GRID|REBUS|ACROSS|DOWN|NOTEPAD)>\s*", re.I)
_BLOCKS, _UNFILLED = ".:", "-?_"
_REBUS_MARKS = "1234567890@#$%&+"
_NO_CLUE = "(no clue)"  # Other programs skip an empty line.


def read(data: bytes, limit: int) -> Assembly:
    sections = _sections(decode(data, None, limit))
    for name in ("SIZE", "GRID", "ACROSS", "DOWN"):
        if name not in sections:
            raise InputError(f"it has no <{name}> section; it may be cut short")
    rows = [letters_of("".join(line.split())) for line in sections["GRID"] if line.strip()]
    size = re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", written := _joined(sections["SIZE"]))
    if not size:
        raise InputError(f"<SIZE> must be like 15x15, not {quoted(written)}")
    sides = sorted(map(int, size.groups()))
    if not rows or any(sorted((len(row), len(rows))) != sides for row in rows):
        raise InputError(f"<GRID> is not {size[1]}x{size[2]}, as <SIZE> says")
    found = Assembly(len(rows[0]), len(rows))
    _read_cells(rows, sections.get("REBUS", []), found)
    for name in ("title", "author", "copyright"):
        found.plain(name, pieces_of_html(_joined(sections.get(name.upper(), []))))
    found.plain("notes", pieces_of_html("\n".join(sections.get("NOTEPAD", []))))
    for direction, heading in HEADINGS.items():
        slots, lines = found.grid().slots_going(direction), sections[heading.upper()]
        clues = [line.strip() for line in lines]
        # Empty lines are blank clues only where the count needs them.
        if len(clues) >= len(slots) and not any(clues[len(slots) :]):
            clues = clues[: len(slots)]
        else:
            clues = list(filter(None, clues))
        clues = ["" if clue == _NO_CLUE else clue for clue in clues]
        found.add_in_order(slots, clues, f"{heading} clues")
    return found


def _sections(text: str) -> dict[str, list[str]]:
    opening, *lines = text.strip("\n").split("\n")
    indent = len(opening) - len(opening.lstrip())
    sections: dict[str, list[str]] = {}
    current: list[str] = []
    for line in lines:
        tag = _TAG.fullmatch(line)
        if tag and len(tag[1]) <= indent and not {"NOTEPAD", tag[2].upper()} & sections.keys():
            current = sections[tag[2].upper()] = []
        else:
            current.append(line)
    return sections


def _joined(lines: list[str]) -> str:
    return " ".join(filter(None, map(str.strip, lines)))


def _read_cells(rows: list[Sequence[str]], rebus_lines: list[str], found: Assembly) -> None:
    """A rebus line is `mark:LETTERS:L`; the flag `MARK;` circles the small letters."""
    fields = [line.strip().split(":") for line in rebus_lines]
    rebuses = {parts[0]: ":".join(parts[1:-1]) or parts[1] for parts in fields if len(parts) > 1}
    marks_circles = any(len(parts) == 1 and "MARK" in parts[0].upper() for parts in fields)
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark in rebuses:
                found.answer((x, y), rebuses[mark])
            elif mark in _BLOCKS:
                found.block((x, y))
                found.diagramless |= mark == ":"
            elif mark not in _UNFILLED:
                found.answer((x, y), mark)
                found.circles.update([(x, y)] if marks_circles and mark.islower() else [])


def write(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    answers = {cell: printed_in(puzzle, cell) for cell in grid}
    special = [
        x
        for x in answers.values()
        if len(x) > 1 or has_signs(x) or (x and x in _BLOCKS + _UNFILLED)
    ]
    special = list(dict.fromkeys(special))
    free = [mark for mark in _REBUS_MARKS if mark not in answers.values()]
    if len(special) > len(free):
        raise InputError(f"Across Lite text holds at most {len(free)} different rebuses; use .ipuz")
    marks = dict(zip(special, free, strict=False))

    def mark(cell: Cell) -> str:
        if grid[cell] == BLOCK:
            return ":" if puzzle.diagramless else "."
        letter = marks.get(answers[cell], answers[cell]) or "-"
        return letter.lower() if cell in puzzle.circles and _has_small_form(letter) else letter

    rebus = ["MARK;"] * bool(puzzle.circles)
    rebus += [
        f"{mark}:{text}:{text[0] if text[0].isalnum() else 'X'}" for text, mark in marks.items()
    ]
    sections = {
        "TITLE": [safe_from_html(puzzle.title)],
        "AUTHOR": [safe_from_html(puzzle.author)],
        "COPYRIGHT": [safe_from_html(puzzle.copyright)],
        "SIZE": [f"{grid.width}x{grid.height}"],
        "GRID": ["".join(map(mark, row)) for row in positions_by_row(grid)],
    } | ({"REBUS": rebus} if rebus else {})
    for direction, heading in HEADINGS.items():
        clues = [puzzle.shown(slot).printed for slot in grid.slots_going(direction)]
        sections[heading.upper()] = [safe_from_html(clue) or _NO_CLUE for clue in clues]
    lines = [f"{OPENING} V2>" if rebus else f"{OPENING}>"]
    for name, content in sections.items():
        lines += [f"<{name}>", *(f"\t{one_line(line)}" for line in content)]
    lines += ["<NOTEPAD>", safe_from_html(printable(puzzle.notes))] if puzzle.notes else []
    text = "".join(f"{line}\n" for line in lines)
    # The format names no encoding, so only ASCII is read alike by all.
    plain, has_plain_answers = plainly_punctuated(text), "".join(answers.values()).isascii()
    return (plain if plain.isascii() and has_plain_answers else text).encode()


def _has_small_form(letter: str) -> bool:
    return letter.lower().upper() == letter
