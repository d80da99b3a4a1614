"""The XML formats: Crossword Compiler's `rectangular-puzzle`, and CrossFire's for reading."""

import html.entities
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from html import escape
from itertools import accumulate, chain
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException, ElementTree

from gridwright.formats import assembly
from gridwright.formats.markup import (
    Piece,
    looks_like_html,
    pieces_of_html,
    safe_from_html,
    to_html,
)
from gridwright.formats.numbering import (
    ListedClue,
    direction_named,
    labels_in,
)
from gridwright.formats.unknown import unknown_format
from gridwright.model.cells import BLOCK
from gridwright.model.grid import MAX_SIDE, Cell, Direction, Slot
from gridwright.model.messages import InputError, one_line, printable, quoted
from gridwright.model.puzzle import HEADINGS, HEADLINES, Clue, Puzzle, printed_in
from gridwright.system.archives import open_member, reading
from gridwright.system.text import ZIP_MAGIC, decode, read_within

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
_SCHEMAS = "http://crossword.info/xml"
_DEEPEST = 30
_MOST_NODES = 60 * MAX_SIDE**2  # Elements and attributes. The largest grid has half as many.
_LONG_NAMESPACE = re.compile(r"""xmlns[^\s=<]{0,200}\s*=\s*("[^"]{300}|'[^']{300})""")
_TRUE = ("true", "1")
_CROSSFIRE_ROOT = "CROSSFIRE"
_UNFILLED = "-?_ "


def read(data: bytes, limit: int) -> assembly.Assembly:
    """Or CrossFire's XML, which only the root tells apart."""
    root = parse(unzipped(data, limit) if data.startswith(ZIP_MAGIC) else data, limit)
    if root.tag == _CROSSFIRE_ROOT:
        return _read_crossfire(root)
    puzzle = next(root.iter("rectangular-puzzle"), None)
    if puzzle is None:
        is_uclick = root.find("AllAnswer") is not None
        raise unknown_format("Uclick XML" if is_uclick else f"XML with the root {quoted(root.tag)}")
    grid = puzzle.find("crossword/grid")
    if grid is None:
        kind = next((child.tag for child in puzzle if child.find("grid") is not None), None)
        if kind is None:
            raise InputError("it has no grid")
        name = "'coded' (a codeword)" if kind == "coded" else quoted(kind)
        raise InputError(f"this puzzle is of the kind {name}, which is not supported")
    width, height = (
        assembly.whole_number(grid.get(side, ""), side) for side in ("width", "height")
    )
    found = assembly.Assembly(width, height)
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
    start, end = (
        assembly.whole_number(first, axis) - 1,
        assembly.whole_number(last or first, axis) - 1,
    )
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


def _read_cell(element: Element, found: assembly.Assembly) -> None:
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
            if element.get(name) in _TRUE:
                found.bar(cell, side)
        if element.get("hint") in _TRUE:
            found.revealed.add(cell)
        elif entered:
            found.left_out.add("a solver's progress")
    found.left_out.update(f"the cells' {name}" for name in element.attrib.keys() - _KNOWN)
    found.left_out.update(f"the cells' {x.tag}" for x in element if x.tag not in ("clue", "arrow"))


def _read_clues(puzzle: Element, found: assembly.Assembly) -> None:
    words = {
        word.get("id"): [cell for part in _parts(word) for cell in _cells(part)]
        for word in puzzle.iter("word")
    }
    answers = {word.get("id"): word.get("solution", "") for word in puzzle.iter("word")}
    directions: dict[Element, Direction | None] = {}
    fakes, are_all_fake = set[Element](), puzzle.find("metadata/fakeclues") is not None
    for group in puzzle.iter("clues"):
        heading = "".join(text for text, _ in pieces_in(group.find("title")))
        directions |= dict.fromkeys(group.iter("clue"), direction_named(heading))
        if are_all_fake or group.get("fake") in _TRUE:
            fakes.update(group.iter("clue"))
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
        found.left_out.update(f"the clues' {x}" for x in ("hint-url", "tags") if element.get(x))
        if element in fakes:
            found.unordered.append(clue.printed)
            continue
        references = labels_in(element.get("number", ""), directions.get(element))
        # A link, "See 4", names the word of the clue that it points to.
        word = "" if element.get("is-link") else element.get("word")
        cells, location, answer = words.get(word, []), locations.get(element), answers.get(word, "")
        found.clues.append(ListedClue(clue, references, cells, location, (answer,)))
    # Every file has formats, but by custom only grids with unchecked letters print them.
    uses = Counter(cell for slot in found.grid().slots for cell in slot.cells)
    found.shows_enumerations = 1 in uses.values() and not found.is_arrowword


def write(puzzle: Puzzle) -> bytes:
    return "".join(f"{line}\n" for line in _lines(puzzle)).encode()


def write_zipped(puzzle: Puzzle) -> bytes:
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo("puzzle.xml"), write(puzzle), zipfile.ZIP_DEFLATED)
    return file.getvalue()


def _lines(puzzle: Puzzle) -> Iterator[str]:
    grid = puzzle.grid
    texts = {name: escape(safe_from_html(printable(text))) for name, text in puzzle.texts.items()}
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
        if not puzzle.accepted.keys().isdisjoint(slot.cells):  # It shows which way they are read.
            first += _attributes({"solution": puzzle.answer(slot)})
        yield f'<word id="{number}"{first}>{parts}</word>'
    for direction, heading in HEADINGS.items():
        yield f'<clues ordering="normal">\n<title><b>{heading}</b></title>'
        for slot in grid.slots_going(direction):
            clue = puzzle.shown(slot)
            place = {"word": ids[slot], "number": slot.number}
            attributes = _attributes(place | {"format": clue.enumeration, "citation": clue.source})
            yield f"<clue{attributes}>{_clue_markup(clue)}</clue>"
        yield "</clues>"
    yield "</crossword>\n</rectangular-puzzle>\n</crossword-compiler>"


def _clue_markup(clue: Clue) -> str:
    """Spans break up what would be read as escaped HTML."""
    markup = to_html(clue)
    return (
        re.sub("&amp;|&lt;", r"<span>\g<0></span>", markup)
        if looks_like_html(clue.text)
        else markup
    )


def _cell(puzzle: Puzzle, cell: Cell) -> str:
    grid, answer = puzzle.grid, printed_in(puzzle, cell)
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


def unzipped(data: bytes, limit: int) -> bytes:
    """The one puzzle in an archive."""
    with reading(None), zipfile.ZipFile(io.BytesIO(data)) as archive:
        files = [x for x in archive.infolist() if not re.search(r"(^|/)(\.|$)", x.filename)]
        files = [x for x in files if x.filename.lower().endswith((".xml", ".jpz"))] or files
        if len(files) != 1:
            raise InputError(f"the archive holds {len(files)} files, not one puzzle")
        with open_member(archive, files[0]) as file:
            return read_within(file, limit, None, unpacked=True)


def parse(data: bytes, limit: int) -> Element:
    """The root. Tags lose their namespaces, which programs do not agree on."""
    text = decode(data, None, limit)
    text = re.sub(r"^\s*(<\?xml[^>]*>)?", "", text, count=1)
    _check_bulk(text)
    try:
        root = ElementTree.fromstring(re.sub(r"&(\w+;)", _numeric_entity, text))
    except DefusedXmlException:
        raise InputError("the XML defines entities of its own, which no puzzle needs") from None
    except ParseError as error:
        if not re.search(f"crossword-compiler|rectangular-puzzle|{_CROSSFIRE_ROOT}", text):
            raise unknown_format("Uclick XML" if "<AllAnswer" in text else "") from None
        raise InputError(f"the XML is damaged or cut short, at line {error.position[0]}") from None
    level = [root]
    for _ in range(_DEEPEST):
        for element in level:
            element.tag = element.tag.rpartition("}")[2]
        level = [child for element in level for child in element]
    if level:
        raise InputError("its markup is nested too deeply")
    return root


def _check_bulk(text: str) -> None:
    """A default attribute is copied into every element, and a namespace into every name."""
    if "<!ATTLIST" in text:
        raise InputError("the XML defines attributes of its own, which no puzzle needs")
    if _LONG_NAMESPACE.search(text) or re.search(r"xmlns:[^\s=<]{200}", text):
        raise InputError("the XML has a namespace that is longer than any puzzle's")
    if text.count("<") + text.count("=") > _MOST_NODES:
        raise InputError("the XML has more elements and attributes than any puzzle")


def _numeric_entity(match: re.Match[str]) -> str:
    characters = html.entities.html5.get(match[1], "")
    return "".join(f"&#{ord(character)};" for character in characters) or match[0]


def pieces_in(
    element: Element | None, line_break: str = "\n", tags: tuple[str, ...] = ()
) -> Iterator[Piece]:
    """Mixed content. `line_break` replaces the line ends of the file, which may be only layout."""
    if element is None:
        return

    def flowed(text: str | None) -> str:
        first, *lines = (text or "").split("\n")
        if line_break == "\n" or not lines:
            return text or ""
        middle = filter(None, map(str.strip, lines[:-1]))
        return line_break.join([first.rstrip(), *middle, lines[-1].lstrip()])

    def pieces(text: str | None) -> Iterator[Piece]:
        """Some programs escape their HTML, where the format has elements for it."""
        return ((own, (*tags, *more)) for own, more in pieces_of_html(flowed(text)))

    yield from pieces("<br>" if element.tag == "br" else element.text)
    for child in element:
        yield from pieces_in(child, line_break, (*tags, child.tag.lower()))
        yield from pieces(child.tail)


def _read_crossfire(root: Element) -> assembly.Assembly:
    rows = [line.strip() for line in root.findtext("GRID", "").split("\n") if line.strip()]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("its grid is missing, or has rows of different lengths")
    found = assembly.Assembly(len(rows[0]), len(rows))
    rebuses = {rebus.get("input"): rebus.get("letters", "") for rebus in root.iter("REBUS")}
    for y, row in enumerate(rows):
        for x, mark in enumerate(row):
            if mark == ".":
                found.block((x, y))
            elif mark in rebuses or mark not in _UNFILLED:
                found.answer((x, y), rebuses.get(mark, mark))
    for index in re.findall(r"[^,\s]+", root.findtext("CIRCLES", "")):
        y, x = divmod(assembly.whole_number(index, "the place of a circle"), found.width)
        found.circles.add((x, y))
    for name in HEADLINES:
        found.plain(name, pieces_of_html(root.findtext(name.upper(), "")))
    for word in root.iter("WORD"):
        labels = labels_in(word.get("num", ""), direction_named(word.get("dir", "")))
        found.clues.append(ListedClue(found.rich(pieces_of_html(word.text or "")), labels))
    return found
