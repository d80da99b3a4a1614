"""The puzzle as the page holds it, to and from a `Puzzle`. `page/document.js` has the same shapes.

Named versions are stored in this form, so a field may be added, but none may go or change.
"""

from dataclasses import replace
from typing import Annotated, Literal

from msgspec import Meta, Struct

from gridwright import api
from gridwright.api import Audience, Difficulty, Options, Preset, Rules, Style
from gridwright.model import puzzle as model
from gridwright.model.cells import OPEN, accepted_in, answer_of, check_rebus, exact_spelling
from gridwright.model.geometry import Symmetry
from gridwright.model.grid import MAX_SIDE, STEPS, Bar, Cell, Grid, Slot
from gridwright.model.messages import InputError
from gridwright.model.puzzle import HEADLINES, Emphasis, Puzzle
from gridwright.model.spelling import is_letter
from gridwright.model.typed import Typing

Span = str
"""An entry by its cells, whatever its number: `h3,4,5` runs across from 3,4 for five cells."""

Side = Annotated[int, Meta(ge=1, le=MAX_SIDE)]
Score = Annotated[int, Meta(ge=-(10**9), le=10**9)]
Seconds = Annotated[float, Meta(gt=0, le=3600)]

_SHORTEST_WORD = 3  # As in page/answers.js.

Along = Literal["h", "v", "hv", "none", ""]
"""The directions in which a letter was typed. It is empty if nobody knows, as in another
program's file, and the letter then counts as typed both ways."""


class Square(Struct, omit_defaults=True, frozen=True):
    text: str  # As in a `Grid`, or several answers, such as A/U.
    pencilled: bool = False
    circle: bool = False
    colour: Annotated[str, Meta(pattern="^(#[0-9A-F]{6})?$")] = ""
    left: bool = False  # A bar on that side.
    top: bool = False
    void: bool = False
    revealed: bool = False
    along: Along = ""


class Clue(Struct, omit_defaults=True):
    span: Span
    text: str
    answer: str  # That it was written for, with a dot for each cell that was open.
    source: str = ""
    enumeration: str = ""
    continued: tuple[Span, ...] = ()
    emphasis: tuple[tuple[int, int, model.Style], ...] = ()
    shelved: bool = False  # No entry has it just now.
    renumbered: bool = False  # An entry that it names has another number since.


class Word(Struct, frozen=True):
    spelling: str
    score: Score | None  # None bans it.


class EntryRules(Struct):
    floor: Score | None = None
    words: dict[str, Word] = {}


class Settings(Struct):
    rules: Preset = "themed"
    symmetry: Symmetry = "180"
    max_words: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    lists: tuple[str, ...] = ()  # Under the personal list. Without any, the user's usual ones.
    language: str = "en"
    style: Style = Options.style
    min_score: Score = Options.min_score
    good_score: Score = Options.good_score
    seconds: Seconds = 5
    audience: Audience = "general"
    difficulty: Difficulty = "medium"


class Document(Struct):
    width: Side
    height: Side
    squares: list[Square]  # In reading order.
    settings: Settings
    clues: dict[str, Clue] = {}
    texts: dict[str, str] = {}
    words: dict[str, Word] = {}
    entries: dict[Span, EntryRules] = {}
    diagramless: bool = False
    questions: dict[Span, Cell] = {}
    solution_cells: tuple[Cell, ...] = ()

    def __post_init__(self) -> None:
        if len(self.squares) != self.width * self.height:
            raise InputError(f"the squares do not make a grid of {self.width}x{self.height}")

    def cell(self, place: int) -> Cell:
        return place % self.width, place // self.width

    def place(self, cell: Cell) -> int:
        return cell[1] * self.width + cell[0]

    def cells_that(self, field: str) -> frozenset[Cell]:
        return frozenset(self.cell(at) for at, x in enumerate(self.squares) if getattr(x, field))

    @property
    def typing(self) -> Typing:
        directions = {
            self.cell(place): [way for way in STEPS if way in square.along]
            for place, square in enumerate(self.squares)
            if square.along
        }
        marked = self.cells_that("circle") | self.cells_that("colour")
        return Typing(directions, marked, _SHORTEST_WORD)

    @property
    def rules(self) -> Rules:
        settings, size = self.settings, (self.width, self.height)
        rules = api.checking.rules_at_size(settings.rules, size, settings.symmetry)
        return replace(rules, max_words=settings.max_words or rules.max_words)


def span_of(slot: Slot) -> Span:
    return "{}{},{},{}".format(slot.direction, *slot.cells[0], len(slot.cells))


def slots_by_span(grid: Grid) -> dict[Span, Slot]:
    return {span_of(slot): slot for slot in grid.slots}


def grid_of(document: Document) -> Grid:
    texts, width = [square.text for square in document.squares], document.width
    check_rebus(max(texts, key=len))
    texts = [own.across[0] if (own := accepted_in(text)) else text for text in texts]
    rows = tuple(tuple(texts[start : start + width]) for start in range(0, len(texts), width))
    bars: set[Bar] = {(cell, "h") for cell in document.cells_that("left")}
    bars |= {(cell, "v") for cell in document.cells_that("top")}
    pencilled = frozenset(
        (x, y) for x, y in document.cells_that("pencilled") if is_letter(rows[y][x])
    )
    return Grid(rows, frozenset(bars), document.cells_that("void"), pencilled=pencilled)


def puzzle_of(document: Document) -> Puzzle:
    grid = grid_of(document)
    slots, white, details = slots_by_span(grid), grid.white_cells, dict(document.texts)
    title, author, rights, notes = (details.pop(name, "") for name in HEADLINES)
    if document.settings.language != "en":
        details["language"] = document.settings.language
    clues = {
        slots[clue.span].name: model.Clue(
            clue.text,
            clue.source,
            clue.enumeration,
            tuple(slots[span].name for span in clue.continued if span in slots),
            tuple(Emphasis(*x) for x in clue.emphasis if 0 <= x[0] < x[1] <= len(clue.text)),
        )
        for clue in document.clues.values()
        if clue.span in slots and not clue.shelved
    }
    questions = {x.name: at for span, x in slots.items() if (at := document.questions.get(span))}
    is_arrowword = len(questions) == len(slots) and all(at in grid for at in questions.values())
    return Puzzle(
        grid,
        clues,
        title=title,
        author=author,
        copyright=rights,
        notes=notes,
        details={name: text for name, text in details.items() if text},
        circles=document.cells_that("circle") & white,
        colours={document.cell(at): x.colour for at, x in enumerate(document.squares) if x.colour},
        revealed=frozenset(x for x in document.cells_that("revealed") if answer_of(grid[x])),
        diagramless=document.diagramless,
        questions=questions if is_arrowword else {},
        solution_cells=tuple(cell for cell in document.solution_cells if cell in white),
        accepted={
            document.cell(at): own
            for at, square in enumerate(document.squares)
            if (own := accepted_in(square.text))
        },
    )


def document_of(puzzle: Puzzle, settings: Settings) -> Document:
    grid = puzzle.grid
    spans = {slot.name: span_of(slot) for slot in grid.slots}
    several = {cell: exact_spelling(own) for cell, own in puzzle.accepted.items()}
    squares = [
        Square(
            several.get(cell, grid[cell]),
            pencilled=cell in grid.pencilled,
            circle=cell in puzzle.circles,
            colour=puzzle.colours.get(cell, ""),
            left=(cell, "h") in grid.bars,
            top=(cell, "v") in grid.bars,
            void=cell in grid.voids,
            revealed=cell in puzzle.revealed,
        )
        for cell in grid
    ]
    clues = {
        spans[slot.name]: Clue(
            spans[slot.name],
            clue.text,
            "".join(several.get(at) or answer_of(grid[at]) or OPEN for at in slot.cells),
            clue.source,
            clue.enumeration,
            tuple(spans[name] for name in clue.continued),
            clue.emphasis,
        )
        for slot in grid.slots
        if (clue := puzzle.clues.get(slot.name))
    }
    return Document(
        grid.width,
        grid.height,
        squares,
        settings,
        clues,
        {name: text for name, text in puzzle.texts.items() if name != "language"},
        diagramless=puzzle.diagramless,
        questions={spans[name]: cell for name, cell in puzzle.questions.items()},
        solution_cells=puzzle.solution_cells,
    )
