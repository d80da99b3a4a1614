"""Reading `.jpz`."""

from collections import Counter
from dataclasses import replace
from xml.etree.ElementTree import Element

from gridwright.formats.assembly import Assembly, ListedClue
from gridwright.formats.jpz import METADATA
from gridwright.formats.slot_finding import direction_named, references_in
from gridwright.formats.xml_file import pieces_in, whole
from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import MAX_SIDE, Cell
from gridwright.model.wording import one_line

_SIDES = {"top-bar": "T", "right-bar": "R", "bottom-bar": "B", "left-bar": "L"}
_KNOWN = {*_SIDES, "x", "y", "type", "solution", "number", "hint", "solve-state"}
_KNOWN |= {"background-shape", "background-color"}


def read(root: Element) -> Assembly:
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        raise InputError(f"this XML is not a crossword: it starts with {quoted(root.tag)}")
    grid = puzzle.find("crossword/grid")
    if grid is None:
        kind = next((child.tag for child in puzzle if child.find("grid") is not None), None)
        raise InputError(f"this puzzle is a {quoted(kind)}, not a crossword" if kind else "no grid")
    found = Assembly(whole(grid.get("width"), "width"), whole(grid.get("height"), "height"))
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


def _cells(element: Element) -> list[Cell]:
    """Each of x and y counts from 1, and may be a range such as 2-5."""

    def span(axis: str) -> range:
        first, _, last = element.get(axis, "").partition("-")
        start, end = whole(first, axis) - 1, whole(last or first, axis) - 1
        if max(start, end) >= MAX_SIDE:
            raise InputError(f"{axis}={max(start, end) + 1} is outside the grid")
        return range(start, end + 1) if start <= end else range(start, end - 1, -1)

    return [(x, y) for y in span("y") for x in span("x")]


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
        word.get("id"): [at for part in word.iter() if "x" in part.attrib for at in _cells(part)]
        for word in puzzle.iter("word")
    }
    directions = {
        clue: direction_named("".join(text for text, _ in pieces_in(group.find("title"))))
        for group in puzzle.iter("clues")
        for clue in group.iter("clue")
    }
    locations = {
        clue: _cells(cell)[0] for cell in puzzle.iter("cell") for clue in cell.iter("clue")
    }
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
