"""The crossword kinds of ipuz, version 2 (ipuz.org), in the many ways that programs write it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from gridwright.formats import assembly
from gridwright.formats.json_text import Json, dump_json, load_json
from gridwright.formats.markup import pieces_of_html, safe_from_html, to_html, without_html
from gridwright.formats.numbering import (
    Label,
    ListedClue,
    SlotFinder,
    direction_named,
    first_number,
    labels_in,
)
from gridwright.formats.unknown import unknown_format
from gridwright.model.cells import BLOCK, OPEN, answer_of, is_typed
from gridwright.model.grid import STEPS, Cell, Direction, Slot, positions_by_row
from gridwright.model.messages import InputError, one_line, printable, quoted
from gridwright.model.puzzle import HEADINGS, WORD_BANK, Puzzle, word_bank_of, word_bank_text
from gridwright.system.text import decode

CROSSWORD = "http://ipuz.org/crossword"
HTML_FIELDS = "title author notes editor publisher publication intro explanation difficulty"
TEXT_FIELDS = "copyright url uniqueid annotation date"
SOURCES = "gridwright:sources"
"""Our extension: where each drafted clue came from, by entry name."""
LANGUAGE = "gridwright:language"
"""Our extension: the language of the printed headings."""
PENCILLED = "gridwright:pencilled"
"""Our extension: rows of the letters that a fill chose, with dots for all other cells."""
BANK = "gridwright:word-bank"
"""Our extension: the answers that a worksheet shows."""
EDITOR = "gridwright:editor"
EDITOR_VERSIONS = (1, 2)
"""Our extension: the editor's own state. Only its `open_cells`, such as `?`, are read here."""

_KINDS = ("", "/crypticcrossword", "/diagramless", "/arrowword")
_NO_CROSSWORDS = re.compile(
    "code|cipher|acrostic|filippine|nonogram|sudoku|search|fill-?in|kriss", re.IGNORECASE
)
_PLAIN_EXTENSIONS = ("barred", "cryptic")
_KNOWN_FIELDS = f"""{HTML_FIELDS} {TEXT_FIELDS} {SOURCES} {LANGUAGE} {PENCILLED} {BANK} {EDITOR}
    version kind origin block empty styles
    dimensions puzzle solution clues showenumerations clueplacement volatile charset _id
    fakeclues fakecluegroups"""
_KNOWN_STYLES = "shapebg barred color highlight named"
_UNKEPT_IN_CLUES = ("hints", "explanation", "image", "tags")


def read(data: bytes, limit: int) -> assembly.Assembly:
    content = load_json(decode(data, None, limit))
    kinds, extensions = _kinds(content)
    dimensions = _expect(content.get("dimensions"), dict, "dimensions")
    width, height = (_whole(dimensions.get(side), side) for side in ("width", "height"))
    found = assembly.Assembly(width, height)
    if EDITOR in content:  # All that it holds was typed.
        found.placeholders = ""
    found.left_out.update(f"what makes it of the kind {quoted(name)}" for name in extensions)
    found.diagramless = "/diagramless" in kinds
    found.is_arrowword = "/arrowword" in kinds
    found.shows_enumerations = content.get("showenumerations") is True
    for name in HTML_FIELDS.split():
        found.plain(name, pieces_of_html(_text(content.get(name), name)))
    found.texts |= {name: _text(content.get(name), name) for name in TEXT_FIELDS.split()}
    found.texts["copyright"] = without_html(found.texts["copyright"])
    found.texts["language"] = _text(content.get(LANGUAGE), "the language")
    if date := re.fullmatch(r"(\d\d)/(\d\d)/(\d{4})", found.texts["date"]):
        found.texts["date"] = f"{date[3]}-{date[1]}-{date[2]}"
    _read_cells(content, found)
    _read_pencilled(_expect(content.get(PENCILLED, {}), dict, PENCILLED), found)
    _read_word_bank(_expect(content.get(BANK, {}), dict, BANK), found)
    _read_open_cells(content.get(EDITOR), found)
    unknown = (
        content.keys() - _KNOWN_FIELDS.split() - ({"answer"} if found.solution_marks else set())
    )
    found.left_out.update(f"the field {quoted(name)}" for name in unknown if content[name])
    _read_clues(content, found)
    return found


def _expect(value: Any, kind: type[list[Any]] | type[Json], what: str) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"{what} must be {'a list' if kind is list else 'an object'} in ipuz")
    return value


def _text(value: Any, what: str) -> str:
    if isinstance(value, list | dict):
        raise InputError(f"{what} must be text in ipuz")
    return "" if value is None else str(value)


def _whole(value: Any, what: str) -> int:
    return assembly.whole_number(_text(value, what), what)


def _kinds(content: Json) -> tuple[list[str], list[str]]:
    """Return what follows the crossword's address in each standard kind, and the unknown kinds.

    A program may add a kind of its own to "crossword", for a puzzle that others can still open.
    """
    named = content.get("kind")
    names = [_text(kind, "a kind") for kind in (named if isinstance(named, list) else [named])]
    addresses = [re.sub(r"^https?://(www\.)?", "http://", x).partition("#")[0] for x in names]
    addresses = [address.rstrip("/") for address in addresses if "//" in address]
    if not addresses and {"status", "rows"} <= content.keys():
        raise InputError("this is a report, not a puzzle; save the grid as .txt or .ipuz")
    if not addresses:
        raise unknown_format("JSON of another program")
    standard = [x.removeprefix(CROSSWORD) for x in addresses if "//ipuz.org/" in x]
    others = [x.rpartition("/")[2] for x in addresses if "//ipuz.org/" not in x]
    refused = [kind.rpartition("/")[2] for kind in standard if kind not in _KINDS]
    refused += [name for name in others if not standard or _NO_CROSSWORDS.search(name)]
    if refused:
        kind = "'coded' (a codeword)" if refused[0] == "coded" else quoted(refused[0])
        raise InputError(f"this ipuz puzzle is of the kind {kind}, which is not supported")
    return standard, [name for name in others if name not in _PLAIN_EXTENSIONS]


def _table(content: Json, name: str, found: assembly.Assembly) -> dict[Cell, Any]:
    rows = [_expect(row, list, f"a row of {name}") for row in _expect(content[name], list, name)]
    if len(rows) != found.height or any(len(row) != found.width for row in rows):
        raise InputError(f"{name} is not {found.width}x{found.height}, as its dimensions say")
    return {(x, y): value for y, row in enumerate(rows) for x, value in enumerate(row)}


def _read_cells(content: Json, found: assembly.Assembly) -> None:
    block, empty = (_text(content.get(x, usual), x) for x, usual in (("block", "#"), ("empty", 0)))
    answers = _table(content, "solution", found) if content.get("solution") else {}
    for cell, written in _table({"puzzle": None} | content, "puzzle", found).items():
        entry = written if isinstance(written, dict) else {"cell": written}
        label, given = (
            _text(entry.get("cell", empty), "a cell"),
            _text(entry.get("value"), "a cell"),
        )
        across, down = _answers(answers.get(cell))
        answer = next(iter(across + down), None)
        # An unfilled grid from Crossword Compiler has its numbers in the solution too.
        is_number = isinstance(answer, int) and str(answer) == label
        letters = "" if is_number else _text(answer, "a cell of the solution")
        if (is_void := entry.get("cell", empty) is None) or block in (label, letters):
            found.block(cell, is_void)
        else:
            given = "" if given == empty else given
            found.answer(cell, given if letters in ("", empty) else letters)
            if len(across + down) > 1:
                found.answers(cell, *([_text(x, "an answer") for x in y] for y in (across, down)))
            found.revealed.update([cell] if given else [])
            if label not in (empty, "", "0"):
                found.labels[label] = cell
        style = entry.get("style") or {}
        if isinstance(style, str):
            style = _expect(content.get("styles") or {}, dict, "styles").get(style, {})
        _read_style(_expect(style, dict, "a style"), cell, found)


def _answers(written: Any) -> tuple[list[Any], list[Any]]:
    """Across, and down if they differ. Each may be a list, of which any one is right."""
    fields = written if isinstance(written, dict) else {"value": written}
    by_direction = {direction_named(key): value for key, value in fields.items()}
    across, down = (by_direction.get(way, fields.get("value")) for way in STEPS)

    def as_list(value: Any) -> list[Any]:
        return value if isinstance(value, list) else [value] * (value is not None)

    return as_list(across), as_list(down) * (down != across)


def _read_style(style: Json, cell: Cell, found: assembly.Assembly) -> None:
    if shape := style.get("shapebg"):
        found.circles.add(cell)
        if shape != "circle":
            found.left_out.add("the outlines of shapes, which became circles")
    for side in set(_text(style.get("barred"), "barred").upper()) & set("TRBL"):
        found.bar(cell, side)
    if style.get("color") or style.get("highlight"):
        found.colour(cell, _text(style.get("color") or assembly.SHADE, "a color"))
    unknown = style.keys() - _KNOWN_STYLES.split()
    marks = "/".join(map(str, _expect(style.get("mark") or {}, dict, "a mark").values()))
    if found.is_arrowword and re.fullmatch("[0-9]{1,4}", marks):
        found.solution_marks[cell] = int(marks)
        unknown.remove("mark")
    found.left_out.update(f"the style {quoted(name)}" for name in unknown if style[name])


def _read_pencilled(field: Json, found: assembly.Assembly) -> None:
    if field and field.get("version") != 1:
        found.left_out.add(f"the field {quoted(PENCILLED)}")
        return
    for y, row in enumerate(_expect(field.get("rows", []), list, PENCILLED)[: found.height]):
        letters = row if isinstance(row, list) else _text(row, PENCILLED)
        found.pencilled |= {
            (x, y): _text(own, PENCILLED) for x, own in enumerate(letters[: found.width])
        }


def _read_word_bank(field: Json, found: assembly.Assembly) -> None:
    if field and field.get("version") != 1:
        found.left_out.add(f"the field {quoted(BANK)}")
        return
    words = _expect(field.get("words", []), list, BANK)
    found.texts[WORD_BANK] = word_bank_text(one_line(_text(word, BANK)) for word in words)


def _read_open_cells(field: Any, found: assembly.Assembly) -> None:
    """Another program may have filled them since."""
    if not isinstance(field, dict) or field.get("version") not in EDITOR_VERSIONS:
        found.left_out.update([f"the field {quoted(EDITOR)}"] * bool(field))
        return
    for item in _expect(field.get("open_cells", []), list, EDITOR):
        cell, mark = (
            _cell(_expect(item, list, EDITOR)[:2]),
            "".join(_text(x, EDITOR) for x in item[2:]),
        )
        if found.contents.get(cell) == OPEN and not is_typed(mark):
            found.contents[cell] = mark


def _read_clues(content: Json, found: assembly.Assembly) -> None:
    lists = _expect(content.get("clues") or {}, dict, "clues")
    grid = found.grid()
    numbers = {way: [str(slot.number) for slot in grid.slots_going(way)] for way in STEPS}
    clues: list[ListedClue] = []
    fakes = _expect(content.get("fakecluegroups") or [], list, "fakecluegroups")
    for heading, written in lists.items():
        direction = direction_named(heading)
        own = list(_clues(written, direction, numbers[direction] if direction else [], found))
        is_fake = any(name in fakes for name in (heading, *heading.split(":")))
        is_fake |= not any(x.cells or x.references[0][0] for x in own)
        if is_fake or content.get("fakeclues") or heading.startswith(("Diagonal", "Zones")):
            found.unordered += (listed.clue.printed for listed in own)
        else:
            clues += own if direction else _going_their_way(own, numbers)
    # The specification has counted cells from 0 and from 1, and files follow both.
    along = SlotFinder(grid, found.labels).along
    shifted = list(map(_counted_from_one, clues))
    found.clues = max(shifted, clues, key=lambda own: sum(bool(along(x.cells)) for x in own))
    finder = found.finder()
    sources = _expect(content.get(SOURCES, {}), dict, SOURCES)
    for at, listed in enumerate(found.clues):
        for slot in finder.entries_of(listed)[:1]:
            source = one_line(_text(sources.get(slot.name), "a source"))
            found.clues[at] = listed._replace(clue=replace(listed.clue, source=source))


def _going_their_way(
    clues: list[ListedClue], numbers: dict[Direction, list[str]]
) -> list[ListedClue]:
    """Under a heading in another language, the numbers may show the direction."""
    labels = {first_number(clue.references[0][0]) for clue in clues}
    ways = [way for way in STEPS if labels.issubset(numbers[way])]
    ways = [way for way in ways if len(labels) == len(numbers[way])] or ways
    if len(ways) != 1:
        return clues
    return [
        x._replace(references=[(x.references[0][0], ways[0]), *x.references[1:]]) for x in clues
    ]


def _counted_from_one(clue: ListedClue) -> ListedClue:
    location = clue.location and (clue.location[0] - 1, clue.location[1] - 1)
    return clue._replace(cells=[(x - 1, y - 1) for x, y in clue.cells], location=location)


def _clues(
    written: Any, direction: Direction | None, in_order: list[str], found: assembly.Assembly
) -> Iterator[ListedClue]:
    """`in_order` has the numbers for clues that give none."""
    for place, item in enumerate(_expect(written, list, "a set of clues")):
        if isinstance(item, list):
            item = dict(zip(("number", "clue", "enumeration"), item, strict=False))
        elif not isinstance(item, dict):
            item = {"clue": item, "number": "".join(in_order[place : place + 1])}
        found.left_out.update(f"the clues' {name}" for name in _UNKEPT_IN_CLUES if item.get(name))
        clue = found.rich(pieces_of_html(_text(item.get("clue"), "a clue")))
        lengths = one_line(_text(item.get("enumeration"), "an enumeration")).strip("() ")
        clue = replace(clue, enumeration=re.sub(r"(?<=\d) (?=\d)", ",", lengths))
        location = _cell(item["location"]) if item.get("location") else None
        cells = list(map(_cell, _expect(item.get("cells") or [], list, "cells")))
        answers = (item["answer"],) if isinstance(item.get("answer"), str) else ()
        yield ListedClue(clue, _references(item, direction), cells, location, answers)


def _references(item: Json, direction: Direction | None) -> list[Label]:
    numbers = item.get("numbers") or [item.get("number", item.get("label"))]
    label = "/".join(_text(number, "a number") for number in _expect(numbers, list, "numbers"))
    references = labels_in(label, direction)
    for further in _expect(item.get("continued") or [], list, "continued"):
        number = _text(_expect(further, dict, "a continuation").get("number"), "a number")
        references.append((number, direction_named(_text(further.get("direction"), "a direction"))))
    return references


def _cell(pair: Any) -> Cell:
    if len(_expect(pair, list, "a position")) != 2:
        raise InputError("a position must be a column and a row in ipuz")
    return _whole(pair[0], "a column"), _whole(pair[1], "a row")


def write(puzzle: Puzzle, editor_state: Json | None = None) -> bytes:
    grid = puzzle.grid
    kinds = [CROSSWORD, *[f"{CROSSWORD}/diagramless"] * puzzle.diagramless]
    kinds += [f"{CROSSWORD}/arrowword"] * bool(puzzle.questions)
    content: dict[str, Any] = {"version": "http://ipuz.org/v2", "kind": [f"{x}#1" for x in kinds]}
    content |= _texts(puzzle)
    content["dimensions"] = {"width": grid.width, "height": grid.height}
    content |= _tables(puzzle)
    if any(clue.enumeration for clue in puzzle.clues.values()):
        content["showenumerations"] = True
    if puzzle.questions:
        content["clueplacement"] = "blocks"
    if puzzle.solution_word:
        content["answer"] = puzzle.solution_word
    # Readers take cells to count from 1 unless they find a 0, and no straight arrow leads to one.
    first = int(all(min(slot.cells[0]) for slot in grid.slots))
    content["clues"] = {
        heading: [_clue(puzzle, slot, first) for slot in grid.slots_going(direction)]
        for direction, heading in HEADINGS.items()
    }
    if sources := {name: clue.source for name, clue in puzzle.clues.items() if clue.source}:
        content[SOURCES] = sources
    if grid.pencilled:
        rows = [
            [grid[x] if x in grid.pencilled else OPEN for x in y] for y in positions_by_row(grid)
        ]
        content[PENCILLED] = {
            "version": 1,
            "rows": [x if max(map(len, x)) > 1 else "".join(x) for x in rows],
        }
    if bank := word_bank_of(puzzle):
        content[BANK] = {"version": 1, "words": list(map(printable, bank))}
    if editor_state is not None:
        marked = [x for x in grid if grid[x] not in (OPEN, BLOCK) and not is_typed(grid[x])]
        content[EDITOR] = editor_state | {"open_cells": [[*x, grid[x]] for x in marked]}
    return dump_json(content, ("clues", SOURCES, EDITOR))


def _texts(puzzle: Puzzle) -> dict[str, str]:
    texts = dict(puzzle.texts)
    if date := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", texts.get("date", "")):
        texts["date"] = f"{date[2]}/{date[3]}/{date[1]}"
    if "copyright" in texts:
        texts["copyright"] = safe_from_html(texts["copyright"])
    marked_up = {name: to_html(texts[name]) for name in HTML_FIELDS.split() if name in texts}
    fields = {name: name for name in TEXT_FIELDS.split()} | {"language": LANGUAGE}
    return marked_up | {field: printable(texts[x]) for x, field in fields.items() if x in texts}


def _tables(puzzle: Puzzle) -> dict[str, Any]:
    grid = puzzle.grid
    answers = {answer_of(grid[cell]) for cell in grid}
    # Where an answer is # or 0, the format's own marks give way.
    block = next(mark for length in count(1) if (mark := "#" * length) not in answers)
    empty = 0 if "0" not in answers else next(x for n in count(1) if (x := ":" * n) not in answers)

    def value(cell: Cell, usual: str | int) -> str | int | None:
        return None if cell in grid.voids else block if grid[cell] == BLOCK else usual or empty

    def labelled(cell: Cell) -> Any:
        number = 0 if puzzle.questions else grid.numbers.get(cell, 0)
        entry: dict[str, Any] = {"cell": value(cell, number)}
        if style := _style(puzzle, cell):
            entry["style"] = style
        if cell in puzzle.revealed:
            entry["value"] = answer_of(grid[cell])
        return entry if len(entry) > 1 else entry["cell"]

    def solution(cell: Cell) -> Any:
        if cell not in puzzle.accepted:
            return value(cell, answer_of(grid[cell]))
        across, down = (x if len(x) > 1 else x[0] for x in puzzle.accepted[cell])
        return across if across == down else {"value": across, "Across": across, "Down": down}

    tables: dict[str, Any] = {"block": block, "empty": empty}
    tables["puzzle"] = [list(map(labelled, row)) for row in positions_by_row(grid)]
    if any(answers):
        tables["solution"] = [list(map(solution, row)) for row in positions_by_row(grid)]
    return tables


def _style(puzzle: Puzzle, cell: Cell) -> dict[str, object]:
    bars = puzzle.grid.bars
    marked = puzzle.solution_cells
    style = {
        "mark": cell in marked and {"BR": str(marked.index(cell) + 1)},
        "shapebg": "circle" * (cell in puzzle.circles),
        "color": puzzle.colours.get(cell, "").lstrip("#"),
        "barred": "T" * ((cell, "v") in bars) + "L" * ((cell, "h") in bars),
    }
    return {name: value for name, value in style.items() if value}


def _clue(puzzle: Puzzle, slot: Slot, first: int) -> Any:
    """Rows and columns count from `first`."""
    clue = puzzle.shown(slot)
    if not (clue.enumeration or clue.continued or puzzle.questions):
        return [slot.number, to_html(clue)]
    entry: dict[str, Any] = {"number": slot.number, "clue": to_html(clue)}
    if slot.name in puzzle.questions:
        cells = [(x + first, y + first) for x, y in (puzzle.questions[slot.name], *slot.cells)]
        entry |= {"location": cells[0], "cells": cells[1:]}
    if clue.enumeration:
        entry["enumeration"] = clue.enumeration
    if further := puzzle.slots_of(slot)[1:]:
        entry["continued"] = [
            {"direction": HEADINGS[part.direction], "number": part.number} for part in further
        ]
    return entry
