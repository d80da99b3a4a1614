"""Writing `.jpz`."""

import io
import zipfile
from collections.abc import Iterator, Mapping
from html import escape

from gridwright.formats.jpz import METADATA
from gridwright.formats.markup import to_html
from gridwright.model.grid import BLOCK, Cell, Slot, answer_of
from gridwright.model.puzzle import HEADINGS, Puzzle
from gridwright.model.wording import one_line, printable

_SCHEMAS = "http://crossword.info/xml"


def write(puzzle: Puzzle) -> bytes:
    return "".join(f"{line}\n" for line in _lines(puzzle)).encode()


def write_zipped(puzzle: Puzzle) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("puzzle.xml"), write(puzzle), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _lines(puzzle: Puzzle) -> Iterator[str]:
    grid, texts = puzzle.grid, {x: escape(printable(text)) for x, text in puzzle.texts.items()}
    yield '<?xml version="1.0" encoding="UTF-8"?>'
    yield f'<crossword-compiler xmlns="{_SCHEMAS}/crossword-compiler">'
    yield f'<rectangular-puzzle xmlns="{_SCHEMAS}/rectangular-puzzle">'
    yield "<metadata>"
    yield from (f"<{tag}>{texts[name]}</{tag}>" for tag, name in METADATA.items() if name in texts)
    yield "</metadata>"
    if "intro" in texts:
        yield f"<instructions>{texts['intro']}</instructions>"
    yield f'<crossword>\n<grid width="{grid.width}" height="{grid.height}">'
    yield '<grid-look numbering-scheme="normal"/>'
    yield from (_cell(puzzle, cell) for cell in grid)
    yield "</grid>"
    ids = {slot: number for number, slot in enumerate(grid.slots, 1)}
    for slot, number in ids.items():
        first, *further = map(_span, puzzle.slots_of(slot))
        parts = "".join(f"<cells{span}/>" for span in further)
        yield f'<word id="{number}"{first}>{parts}</word>'
    for direction, heading in HEADINGS.items():
        yield f'<clues ordering="normal">\n<title><b>{heading}</b></title>'
        for slot in grid.slots_going(direction):
            clue = puzzle.shown(slot)
            place = {"word": ids[slot], "number": slot.number}
            attributes = _attributes(place | {"format": clue.enumeration, "citation": clue.source})
            yield f"<clue{attributes}>{to_html(clue)}</clue>"
        yield "</clues>"
    yield "</crossword>\n</rectangular-puzzle>\n</crossword-compiler>"


def _cell(puzzle: Puzzle, cell: Cell) -> str:
    grid, answer = puzzle.grid, answer_of(puzzle.grid[cell])
    attributes = {
        "x": cell[0] + 1,
        "y": cell[1] + 1,
        "type": "void" if cell in grid.voids else "block" * (grid[cell] == BLOCK),
        "solution": answer,
        "number": grid.numbers.get(cell),
        "background-shape": "circle" * (cell in puzzle.circles),
        "background-color": puzzle.colours.get(cell),
        "left-bar": "true" * ((cell, "h") in grid.bars),
        "top-bar": "true" * ((cell, "v") in grid.bars),
        "solve-state": answer * (cell in puzzle.revealed),
        "hint": "true" * (cell in puzzle.revealed),
    }
    return f"<cell{_attributes(attributes)}/>"


def _span(slot: Slot) -> str:
    ends = zip("xy", slot.cells[0], slot.cells[-1], strict=True)
    return _attributes({axis: f"{a + 1}-{b + 1}" if a != b else a + 1 for axis, a, b in ends})


def _attributes(values: Mapping[str, object]) -> str:
    return "".join(f' {name}="{escape(one_line(str(x)))}"' for name, x in values.items() if x)
