"""The JSON of XWord Info, in which archives of the New York Times come, and the paper's own."""

import re
from typing import Any

import msgspec
from msgspec import Struct

from gridwright.formats.assembly import SHADE, Assembly
from gridwright.formats.json_text import load_json
from gridwright.formats.markup import pieces_of_html
from gridwright.formats.numbering import NUMBERS, ListedClue, direction_named, labels_in
from gridwright.formats.unknown import unknown_format
from gridwright.model.cells import accepted_in
from gridwright.model.grid import Cell
from gridwright.model.messages import InputError
from gridwright.model.spelling import is_letter, is_letters
from gridwright.system.text import decode

_CIRCLED, _SHADED, _INVISIBLE = 2, 3, 4  # The paper's types of cell.
_NUMBERED = re.compile(rf"\s*(\d[\d/, ]*|{NUMBERS})\.\s?(.*)", re.DOTALL)


class _Headed(Struct, kw_only=True):
    title: str | None = None
    editor: str | None = None
    copyright: str | None = None
    publisher: str | None = None


class _Archived(_Headed):
    size: dict[str, int]
    grid: list[str | None]
    gridnums: list[int] | None = None
    clues: dict[str, list[str] | None] | None = None
    answers: dict[str, list[str] | None] | None = None
    circles: list[int] | None = None
    shadecircles: bool | None = None
    rbars: list[int] | None = None
    bbars: list[int] | None = None
    author: str | None = None
    date: str | None = None
    notepad: str | None = None
    type: str | None = None


class _Square(Struct, rename="camel"):
    answer: str = ""
    type: int = 0
    more_answers: dict[str, list[str]] | None = None


class _Clue(Struct):
    cells: list[int]
    text: list[dict[str, str]]


class _Body(Struct):
    dimensions: dict[str, int]
    cells: list[_Square]
    clues: list[_Clue]
    overlays: Any = None


class _Published(_Headed, rename="camel"):
    body: tuple[_Body]
    constructors: tuple[str, ...] = ()
    publication_date: str = ""
    notes: list[dict[str, Any]] | None = None


def read(data: bytes, limit: int) -> Assembly:
    content = load_json(decode(data, None, limit))
    kind = _Published if "body" in content else _Archived
    try:
        file: Any = msgspec.convert(content, kind, strict=False)
    except (msgspec.ValidationError, UnicodeError) as error:
        # Crosshare and others also write a size and a grid, but none of these.
        if content.keys().isdisjoint({"gridnums", "answers", "body"}):
            raise unknown_format("JSON of another program") from None
        raise InputError(f"the puzzle's JSON is damaged ({error})".replace("`", "")) from None
    found = _read_published(file) if kind is _Published else _read_archived(file)
    for name in _Headed.__struct_fields__:
        found.plain(name, pieces_of_html(getattr(file, name) or ""))
    return found


def _cells(found: Assembly, count: int) -> list[Cell]:
    if count != found.width * found.height:
        raise InputError(f"its {count} cells do not make a grid of {found.width}x{found.height}")
    return [(x, y) for y in range(found.height) for x in range(found.width)]


def _read_archived(file: _Archived) -> Assembly:
    found = Assembly(file.size.get("cols", 0), file.size.get("rows", 0))
    cells = _cells(found, len(file.grid))

    def marked(values: list[int] | None) -> dict[Cell, int]:
        return {cell: value for cell, value in zip(cells, values or (), strict=False) if value}

    for cell, answer in zip(cells, file.grid, strict=True):
        if answer is None or answer in (".", "#"):
            found.block(cell, is_void=answer is None)
        else:
            found.answer(cell, answer)
    found.labels = {str(number): cell for cell, number in marked(file.gridnums).items()}
    if file.shadecircles:
        found.colours = dict.fromkeys(marked(file.circles), SHADE)
    else:
        found.circles = set(marked(file.circles))
    for side, bars in (("R", file.rbars), ("B", file.bbars)):
        for cell in marked(bars):
            found.bar(cell, side)
    for heading, lines in (file.clues or {}).items():
        answers = (file.answers or {}).get(heading) or []
        if answers and len(answers) != len(lines or ()):
            found.left_out.add(f"the {heading} answers, which are not one for each clue")
            answers = []
        for at, line in enumerate(lines or ()):
            label, text = x.groups() if (x := _NUMBERED.fullmatch(line)) else ("", line)
            clue = found.rich(pieces_of_html(text))
            references = labels_in(label, direction_named(heading))
            found.clues.append(ListedClue(clue, references, answers=tuple(answers[at : at + 1])))
    found.plain("author", pieces_of_html(file.author or ""))
    found.plain("notes", pieces_of_html(file.notepad or ""))
    date = re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", file.date or "")
    found.texts["date"] = f"{date[3]}-{date[1]:0>2}-{date[2]:0>2}" if date else file.date or ""
    found.diagramless = (file.type or "").lower() == "diagramless"
    return found


def _read_published(file: _Published) -> Assembly:
    (body,) = file.body
    found = Assembly(body.dimensions.get("width", 0), body.dimensions.get("height", 0))
    cells = dict(enumerate(_cells(found, len(body.cells))))
    for cell, square in zip(cells.values(), body.cells, strict=True):
        if square.type == _INVISIBLE or not (square.type or square.answer):
            found.block(cell, is_void=square.type == _INVISIBLE)
            continue
        _read_square(cell, square, found)
        found.circles.update([cell] * (square.type == _CIRCLED))
        found.colours |= dict.fromkeys([cell] * (square.type == _SHADED), SHADE)
    for clue in body.clues:
        texts = [pieces_of_html(x.get("formatted") or x.get("plain", "")) for x in clue.text[:1]]
        own = [cells[place] for place in clue.cells if place in cells]
        found.clues += (ListedClue(found.rich(pieces), [], own) for pieces in texts)
    found.left_out.update(["the pictures on the grid"] * bool(body.overlays))
    found.texts |= {"author": " and ".join(file.constructors), "date": file.publication_date}
    notes = "\n".join(str(note.get("text", "")) for note in file.notes or ())
    found.plain("notes", pieces_of_html(notes))
    return found


def _read_square(cell: Cell, square: _Square, found: Assembly) -> None:
    """Many of the further answers are only other ways to type the same."""
    valid = (square.more_answers or {}).get("valid", [])
    slashed = [text for text in (square.answer, *valid) if accepted_in(text)]
    if slashed or not is_letter(square.answer):
        found.answer(
            cell, max(slashed, key=lambda x: square.answer.startswith(x[0]), default=square.answer)
        )
        return
    singles = {square.answer, *filter(is_letter, valid)}
    others = [x for x in valid if x in singles or (is_letters(x) and not singles.issuperset(x))]
    found.answers(cell, [square.answer, *others])
