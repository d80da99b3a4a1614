"""Crossword Compiler's XML, the `rectangular-puzzle` schema of crossword.info."""

import io
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from itertools import accumulate, chain
from xml.etree.ElementTree import Element

from gridwright.formats import cfp, xml_file
from gridwright.formats.assembly import (
    Assembly,
    ListedClue,
    direction_named,
    references_in,
    whole_number,
)
from gridwright.formats.markup import to_html
from gridwright.formats.xml_file import pieces_in
from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import BLOCK, MAX_SIDE, Cell, Direction, Slot, answer_of
from gridwright.model.puzzle import HEADINGS, Puzzle
from gridwright.model.wording import one_line, printable
from gridwright.system.text import ZIP_MAGIC

METADATA = {
    "title": "title",
    "created": "date",
    "creator": "author",
    "editor": "editor",
    "copyright": "copyright",
    "publisher": "publisher",
    "identifier": "uniqueid",
    "description": "notes",
}
"""Its elements, in the schema's order, and our names for them."""


_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
_KNOWN = {*_SIDES, "x", "y", "type", "solution", "number", "hint", "solve-state"}
_KNOWN |= {"background-shape", "background-color"}
_MOST_CELLS_NAMED = 20 * MAX_SIDE**2  # The grid and its words name each cell about three times.


def read(data: bytes, limit: int) -> Assembly:
    """Or CrossFire's XML, which only the root tells apart."""
    root = xml_file.parse(
        xml_file.unzipped(data, limit) if data.startswith(ZIP_MAGIC) else data, limit
    )
    if root.tag == cfp.ROOT:
        return cfp.read(root)
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise InputError(f"this XML is not a crossword: it starts with {quoted(root.tag)}")
    grid = puzzle.find("crossword/grid")
    if grid is None:
        kind = next((child.tag for child in puzzle if child.find("grid") is not None), None)
        raise InputError(f"this puzzle is a {quoted(kind)}, not a crossword" if kind else "no grid")
    width, height = (whole_number(grid.get(side, ""), side) for side in ("width", "height"))
    found = Assembly(width, height)
    _check_ranges(puzzle, grid)
    for tag, name in METADATA.items():
        found.plain(name, pieces_in(puzzle.find(f"metadata/{tag}")))
    found.plain("intro", pieces_in(puzzle.find("instructions")))
    for cell in found.grid():  # The file may leave out what is not part of the shape.
        found.block(cell, is_void=True)
    for element in grid:
        if element.tag == "cell":
            _read_cell(element, found)
        elif element.tag != "grid-look":
            found.left_out.add(f"the grid's {element.tag}")
    _read_clues(puzzle, found)
    return found


def _span(element: Element, axis: str) -> range:
    """Each of x and y counts from 1, and may be a range such as 2-5."""
    first, _, last = element.get(axis, "").partition("-")
    start, end = whole_number(first, axis) - 1, whole_number(last or first, axis) - 1
    if max(start, end) >= MAX_SIDE:
        raise InputError(f"{axis}={max(start, end) + 1} is outside the grid")
    return range(start, end + 1) if start <= end else range(start, end - 1, -1)


def _cells(element: Element) -> list[Cell]:
    columns = _span(element, "x")
    return [(x, y) for y in _span(element, "y") for x in columns]


def _parts(word: Element) -> list[Element]:
    return [part for part in word.iter() if "x" in part.attrib]


def _check_ranges(puzzle: Element, grid: Element) -> None:
    """With ranges, a small file could name more cells than memory holds."""
    parts = (part for word in puzzle.iter("word") for part in _parts(word))
    sizes = (len(_span(x, "x")) * len(_span(x, "y")) for x in chain(grid.iterfind("cell"), parts))
    if any(total > _MOST_CELLS_NAMED for total in accumulate(sizes)):
        raise InputError("it names the same cells over and over")


def _read_cell(element: Element, found: Assembly) -> None:
    kind, entered = element.get("type", "letter"), element.get("solve-state", "")
    for cell in _cells(element):
        if cell not in found.contents:
            raise InputError(f"the cell at x={cell[0] + 1}, y={cell[1] + 1} is outside the grid")
        if kind != "void":
            found.voids.discard(cell)
        if kind == "letter":
            found.answer(cell, element.get("solution", ""))
        if number := element.get("number"):
            found.labels[number] = cell
        if element.get("background-shape"):
            found.circles.add(cell)
        if colour := element.get("background-color"):
            found.colour(cell, colour)
        for name, side in _SIDES.items():
            if element.get(name) in ("true", "1"):
                found.bar(cell, side)
        if element.get("hint") in ("true", "1"):
            found.revealed.add(cell)
        elif entered:
            found.left_out.add("a solver's progress")
    found.left_out.update(f"the cells' {name}" for name in element.attrib.keys() - _KNOWN)


def _read_clues(puzzle: Element, found: Assembly) -> None:
    words = {
        word.get("id"): [cell for part in _parts(word) for cell in _cells(part)]
        for word in puzzle.iter("word")
    }
    directions: dict[Element, Direction | None] = {}
    for group in puzzle.iter("clues"):
        heading = "".join(text for text, _ in pieces_in(group.find("title")))
        directions |= dict.fromkeys(group.iter("clue"), direction_named(heading))
    locations: dict[Element, Cell] = {}
    for cell in puzzle.iter("cell"):
        if questions := list(cell.iter("clue")):
            locations |= dict.fromkeys(questions, (_span(cell, "x")[0], _span(cell, "y")[0]))
    found.is_arrowword = bool(locations)
    for element in puzzle.iter("clue"):
        clue = replace(
            found.rich(pieces_in(element, line_break=" ")),
            enumeration=one_line(element.get("format", "")),
            source=one_line(element.get("citation", "")),
        )
        references = references_in(element.get("number", ""), directions.get(element))
        # A link, "See 4", names the word of the clue that it points to.
        cells = [] if element.get("is-link") else words.get(element.get("word"), [])
        found.clues.append(ListedClue(clue, references, cells, locations.get(element)))
    # Every file has formats, but by custom only grids with unchecked letters print them.
    uses = Counter(cell for slot in found.grid().slots for cell in slot.cells)
    found.shows_enumerations = 1 in uses.values() and not found.is_arrowword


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
        first, *further = map(_cells_of, puzzle.slots_of(slot))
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


def _cells_of(slot: Slot) -> str:
    ends = zip("xy", slot.cells[0], slot.cells[-1], strict=True)
    return _attributes({axis: f"{a + 1}-{b + 1}" if a != b else a + 1 for axis, a, b in ends})


def _attributes(values: Mapping[str, object]) -> str:
    return "".join(f' {name}="{escape(one_line(str(x)))}"' for name, x in values.items() if x)
