"""A grid together with everything else that a puzzle file holds."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from gridwright import model
from gridwright.model.arguments import check_fields
from gridwright.model.cells import (
    OPEN,
    Accepted,
    accepted_in,
    answer_of,
    is_typed,
    slashed,
    typed_cell,
)
from gridwright.model.grid import Cell, Direction, Grid, Slot, respell
from gridwright.model.messages import listed, quoted
from gridwright.model.references import NewNumbers, renumbering

Style = Literal["i", "b", "sub", "sup"]
HEADINGS: dict[Direction, str] = {"h": "Across", "v": "Down"}
HEADLINES = ("title", "author", "copyright", "notes")
CELL_CHARACTERS = 44
WORD_BANK, _BETWEEN_WORDS = "word bank", " · "

_ENUMERATION = re.compile(r" ?\((\d{1,2}(?:[-–,.' ]{1,2}\d{1,2})*)\)$")


class Emphasis(NamedTuple):
    """A style for `text[start:end]`."""

    start: int
    end: int
    style: Style


@dataclass(frozen=True)
class Clue:
    """What a solver reads for one entry."""

    text: str  # Plain text, never markup.
    source: str = ""  # Where a drafted clue came from. The constructor's own have none.
    enumeration: str = ""  # The lengths of the answer's words, such as 4,3.
    continued: tuple[str, ...] = ()  # The further entries of an answer that spans several.
    emphasis: tuple[Emphasis, ...] = ()

    def __post_init__(self) -> None:
        check_fields(self)

    @property
    def printed(self) -> str:
        """The text with its enumeration, as a solver sees it."""
        ending = f"({self.enumeration})" if self.enumeration else ""
        return self.text if self.text.endswith(ending) else f"{self.text} {ending}".lstrip()


NO_CLUE = Clue("")


def split_enumeration(text: str) -> tuple[str, str]:
    """Split `Some clue (4,3)` into `Some clue` and `4,3`."""
    found = _ENUMERATION.search(text)
    return (text[: found.start()], found[1]) if found else (text, "")


@dataclass(frozen=True)
class Puzzle:
    """A grid with its clues, texts and marks."""

    grid: Grid
    clues: Mapping[str, Clue] = field(default_factory=dict)  # By entry name, such as 17A.
    title: str = field(default="", kw_only=True)
    author: str = field(default="", kw_only=True)
    copyright: str = field(default="", kw_only=True)
    notes: str = field(default="", kw_only=True)
    details: Mapping[str, str] = field(default_factory=dict, kw_only=True)  # editor, date, ...
    circles: frozenset[Cell] = field(default=frozenset(), kw_only=True)
    colours: Mapping[Cell, str] = field(default_factory=dict, kw_only=True)  # As #RRGGBB.
    revealed: frozenset[Cell] = field(default=frozenset(), kw_only=True)  # Shown from the start.
    diagramless: bool = field(default=False, kw_only=True)
    # An arrowword has the cell of each entry's question, and may mark the cells of a solution word.
    questions: Mapping[str, Cell] = field(default_factory=dict, kw_only=True)
    solution_cells: tuple[Cell, ...] = field(default=(), kw_only=True)
    # The cells with several right answers, or with one across and another down.
    accepted: Mapping[Cell, Accepted] = field(default_factory=dict, kw_only=True)
    # From `read_puzzle`: the answers that the file gives beside clues and that the grid lacks.
    stated_answers: Mapping[str, str] = field(
        default_factory=dict, kw_only=True, compare=False, repr=False
    )
    # From `read_puzzle`: what was left out, or read in a way that may surprise.
    warnings: tuple[str, ...] = field(default=(), kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_fields(self)
        held = {  # A cell whose letter has changed has only that one.
            cell: own
            for cell, own in self.accepted.items()
            if cell in self.grid and (answer_of(self.grid[cell]),) == own.across[:1] and own.down
        }
        object.__setattr__(self, "accepted", held)

    @property
    def texts(self) -> dict[str, str]:
        """The title, the author and all such that are not empty, by name."""
        named = {name: getattr(self, name) for name in HEADLINES}
        return {name: text for name, text in {**named, **self.details}.items() if text}

    def clue(self, slot: Slot) -> Clue:
        return self.clues.get(slot.name, NO_CLUE)

    def shown(self, slot: Slot) -> Clue:
        """The clue that a solver reads, which for a continuation points to its beginning."""
        clue = self.clue(slot)
        if not clue.text and (first := self._beginnings.get(slot.name)):
            return Clue(f"See {first.number}-{HEADINGS[first.direction]}")
        return clue

    @property
    def solution_word(self) -> str:
        return "".join(answer_of(self.grid[cell]) for cell in self.solution_cells)

    def slots_of(self, slot: Slot) -> list[Slot]:
        """The slot, and those in which its answer continues."""
        return [slot, *map(self.grid.slot, self.clue(slot).continued)]

    def answer(self, slot: Slot) -> str | None:
        """All that the slot's clue stands for, if it is filled."""
        return next(iter(right_answers(self, slot)), None)

    @property
    def unclued(self) -> list[Slot]:
        """The slots that have no clue and continue no other."""
        return [slot for slot in self.grid.slots if not self.shown(slot).text]

    def _repr_png_(self) -> bytes:
        return model.png_of(self)

    @cached_property
    def _beginnings(self) -> dict[str, Slot]:
        return {name: slot for slot in self.grid.slots for name in self.clue(slot).continued}


def _cell_answers(puzzle: Puzzle, slots: Iterable[Slot]) -> list[tuple[str, ...]]:
    """For each of their cells, what is right in it when it is read that way. An open one has ""."""

    def right_in(cell: Cell, direction: Direction) -> tuple[str, ...]:
        if own := puzzle.accepted.get(cell):
            return own.across if direction == "h" else own.down
        return (answer_of(puzzle.grid[cell]),)

    return [right_in(cell, slot.direction) for slot in slots for cell in slot.cells]


def _spellings_of(cells: Sequence[tuple[str, ...]]) -> list[str]:
    """With a dot for an open cell. Cells change together, as in CLINTON and BOBDOLE."""
    choices = range(max(map(len, cells)))
    return ["".join(own[min(at, len(own) - 1)] or OPEN for own in cells) for at in choices]


def spelled(puzzle: Puzzle, slot: Slot) -> list[str]:
    """Each way to write the entry. Most have one."""
    return _spellings_of(_cell_answers(puzzle, [slot]))


def right_answers(puzzle: Puzzle, slot: Slot) -> list[str]:
    """All that the slot's clue stands for, in each way to write it. None if a cell is open."""
    cells = _cell_answers(puzzle, puzzle.slots_of(slot))
    return [] if ("",) in cells else _spellings_of(cells)


def printed_in(puzzle: Puzzle, cell: Cell) -> str:
    """The cell's answer, or all of them."""
    own = puzzle.accepted.get(cell)
    return slashed(own) if own else answer_of(puzzle.grid[cell])


def with_slashes_read(puzzle: Puzzle) -> Puzzle:
    """A typed rebus such as `A/U` becomes a cell with two answers."""
    grid = puzzle.grid
    found = {at: own for at in grid.white_cells if (own := accepted_in(grid[at]))}
    if not found:
        return puzzle
    firsts = {cell: typed_cell(own.across[0]) for cell, own in found.items()}
    return replace(puzzle, grid=grid.replace(firsts), accepted={**puzzle.accepted, **found})


def pieces_of(clue: Clue, text: str) -> Iterator[tuple[str, tuple[Style, ...]]]:
    """The clue's `text`, or its longer `printed`, in stretches of one look."""
    changes = defaultdict[int, Counter[Style]](Counter)
    for first, last, style in clue.emphasis:
        changes[first][style] += 1
        changes[last][style] -= 1
    open_spans = Counter[Style]()
    for start, end in pairwise(sorted({0, len(text), *changes})):
        open_spans.update(changes[start])
        yield text[start:end], tuple(sorted(+open_spans))


def label_of(puzzle: Puzzle, slot: Slot) -> str:
    """How a message names the entry. An arrowword prints no numbers."""
    if not puzzle.questions:
        return slot.name
    return "{} at ({},{})".format(puzzle.grid.spelled(slot), *slot.cells[0])


def clue_rooms(puzzle: Puzzle) -> dict[str, int]:
    """For an arrowword: about how many characters of each clue its cell shows legibly."""
    sharing = Counter(puzzle.questions.values())
    return {name: CELL_CHARACTERS // sharing[cell] for name, cell in puzzle.questions.items()}


def word_bank_of(puzzle: Puzzle) -> list[str]:
    """The answers that a solver is shown. They are one of the puzzle's `details`."""
    return list(filter(None, puzzle.details.get(WORD_BANK, "").split(_BETWEEN_WORDS)))


def with_word_bank(puzzle: Puzzle, words: Iterable[str]) -> Puzzle:
    return replace(puzzle, details={**puzzle.details, WORD_BANK: word_bank_text(words)})


def word_bank_text(words: Iterable[str]) -> str:
    return _BETWEEN_WORDS.join(words)


def as_puzzle(given: Puzzle | Grid) -> Puzzle:
    return Puzzle(given) if isinstance(given, Grid) else given


def marked_cells(puzzle: Puzzle) -> frozenset[Cell]:
    """Return the circled and shaded cells, which the constructor means to hold letters."""
    return puzzle.circles.union(puzzle.colours)


def with_grid(puzzle: Puzzle, grid: Grid, language: str = "en") -> tuple[Puzzle, list[str]]:
    """The puzzle with that grid, and warnings. A clue stays only if its answer is unchanged."""
    before = respell(puzzle.grid, language)
    same = {cell for cell in grid if cell in before and before[cell] == grid[cell]}
    # The fill spelled Ñ or É as its word list does; the puzzle's own letters come back.
    restored = grid.replace({cell: puzzle.grid[cell] for cell in same if is_typed(grid[cell])})
    restored = replace(restored, pencilled=grid.pencilled)
    clues, dropped = _kept_clues(puzzle, restored, same)
    warnings = []
    if dropped:
        warnings.append(f"dropped, as their entries changed: {listed(dropped, 12)}")
    if folded := _folded_letters(restored, grid, same):
        advice = "`language` says how to spell accents"
        warnings.append(f"the new entries read {listed(folded)}; {advice}")
    numbers = {slot.cells: slot.number for slot in restored.slots}
    new_numbers = {(x.number, x.direction): numbers.get(x.cells) for x in puzzle.grid.slots}
    if not same.issuperset(puzzle.solution_cells):
        warnings.append("the solution word's letters changed, so its cells are no longer marked")
        puzzle = replace(puzzle, solution_cells=())
    white, was_white = restored.white_cells, before.white_cells
    colours = {at: x for at, x in puzzle.colours.items() if (at in white) == (at in was_white)}
    circles, revealed = puzzle.circles & white, puzzle.revealed & white
    puzzle = replace(puzzle, grid=restored, clues=clues, stated_answers={})
    puzzle = replace(puzzle, circles=circles, colours=colours, revealed=revealed)
    puzzle, about_references = with_references_renumbered(puzzle, new_numbers)
    return puzzle, warnings + about_references


def with_references_renumbered(puzzle: Puzzle, new_numbers: NewNumbers) -> tuple[Puzzle, list[str]]:
    """Return the puzzle with new numbers in the cross-references of its texts, and warnings."""
    if all(old == new for (old, _), new in new_numbers.items()):
        return puzzle, []
    changed, to_check = [], []

    def renumbered(name: str, clue: Clue) -> Clue:
        text, enumeration = split_enumeration(clue.text)
        is_cryptic = bool(enumeration or clue.enumeration)
        changes, needs_checking = renumbering(text, new_numbers, is_cryptic)
        for reference, number in reversed(changes.items()):
            clue = _with_text_replaced(clue, reference.start, reference.end, str(number))
        if changes:
            changed.append(name)
        if needs_checking:
            to_check.append(name)
        return clue

    clues = {name: renumbered(name, clue) for name, clue in puzzle.clues.items()}
    notes = renumbered("the notes", Clue(puzzle.notes)).text
    details = dict(puzzle.details)
    for name in ("intro", "explanation"):
        if name in details:
            details[name] = renumbered(f"the {name}", Clue(details[name])).text
    warnings = []
    if changed:
        warnings.append(f"the cross-references in {listed(changed)} were given the new numbers")
    if to_check:
        warnings.append(f"the numbers changed; check the cross-references in {listed(to_check)}")
    return replace(puzzle, clues=clues, notes=notes, details=details), warnings


def _with_text_replaced(clue: Clue, start: int, end: int, new: str) -> Clue:
    def moved(position: int) -> int:
        return position if position <= start else max(position, end) - end + start + len(new)

    emphasis = tuple(Emphasis(moved(a), moved(b), style) for a, b, style in clue.emphasis)
    return replace(clue, text=clue.text[:start] + new + clue.text[end:], emphasis=emphasis)


def _kept_clues(puzzle: Puzzle, grid: Grid, same: set[Cell]) -> tuple[dict[str, Clue], list[str]]:
    """The clues under their new names, and a description of each that is dropped."""
    names = {slot.cells: slot.name for slot in grid.slots}

    def is_kept(slot: Slot) -> bool:
        return slot.cells in names and same.issuperset(slot.cells)

    clues, dropped = {}, []
    if any(clue.enumeration for clue in puzzle.clues.values()):
        clues = {slot.name: Clue("", enumeration=str(len(slot.cells))) for slot in grid.slots}
    for slot in puzzle.grid.slots:
        clue, parts = puzzle.clue(slot), puzzle.slots_of(slot)
        if slot.name in puzzle.clues and all(map(is_kept, parts)):
            further = tuple(names[part.cells] for part in parts[1:])
            clues[names[slot.cells]] = replace(clue, continued=further)
        elif clue.text:
            dropped.append(f"{label_of(puzzle, slot)} {quoted(clue.text, 200)}")
    return clues, dropped


def _folded_letters(restored: Grid, spelled: Grid, same: set[Cell]) -> list[str]:
    """The puzzle's own letters that a new entry reads otherwise."""
    changed = [slot for slot in spelled.slots if not same.issuperset(slot.cells)]
    pairs = {(restored[cell], spelled[cell]) for slot in changed for cell in slot.cells}
    return sorted(f"{own} as {read}" for own, read in pairs if own != read)
