"""What the readers share: gathering a file's cells and clues, and matching one to the other."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from gridwright.formats.links import with_enumerated_links
from gridwright.formats.losses import abridged
from gridwright.formats.markup import Piece, clue_of, pieces_of_html
from gridwright.formats.numbering import ListedClue, SlotFinder
from gridwright.formats.several_answers import as_stated, how_guessed
from gridwright.formats.stated_answers import with_stated_answers
from gridwright.model.cells import (
    BLOCK,
    OPEN,
    Accepted,
    accepted_in,
    answer_of,
    check_rebus,
    every_answer,
    is_typed,
    slashed,
    typed_cell,
)
from gridwright.model.geometry import beside
from gridwright.model.grid import STEPS, Bar, Cell, Direction, Grid, Slot, blocks_of, check_size
from gridwright.model.messages import InputError, counted, listed, printable, quoted
from gridwright.model.puzzle import HEADLINES, NO_CLUE, Clue, Puzzle, with_references_renumbered
from gridwright.model.spelling import is_letter
from gridwright.rules.arrowword import MOST_QUESTIONS, assign_questions

SHADE = "#D9D9D9"
"""For a cell that is shaded in no particular colour."""

_FEWEST_UNFILLED = 4  # A few cells with a dash may be answers, but not a quarter of all.
_FEWEST_TO_HIDE = 8  # So many cells with nothing but X are no answers.


def _capitals(text: str) -> str:
    check_rebus(text := unicodedata.normalize("NFC", text))
    letters = "".join(filter(str.isprintable, text))
    return "".join(x.upper() if len(x.upper()) == 1 else x for x in letters if x != " ")


def _spelled_along(grid: Grid, slot: Slot, cells: Sequence[Cell]) -> str:
    """Return the answer of a clue whose cells run backwards through its entry, or turn off it."""
    if cells[0] not in (slot.cells[0], slot.cells[-1]) or len(cells) < len(slot.cells):
        return ""
    if not grid.white_cells.issuperset(cells):
        return ""
    return "".join(answer_of(grid[cell]) or "?" for cell in cells)


def whole_number(text: str, what: str) -> int:
    if not re.fullmatch(r"\s*[0-9]{1,9}\s*", text):
        raise InputError(f"{what} must be a whole number, not {quoted(text)}")
    return int(text.strip())


@dataclass
class Assembly:
    width: int
    height: int
    contents: dict[Cell, str] = field(default_factory=dict)
    accepted: dict[Cell, Accepted] = field(default_factory=dict)
    guessed: set[Cell] = field(default_factory=set)  # Those of them that are only read by custom.
    labels: dict[str, Cell] = field(default_factory=dict)  # The numbers that the file prints.
    bars: set[Bar] = field(default_factory=set)
    voids: set[Cell] = field(default_factory=set)
    circles: set[Cell] = field(default_factory=set)
    pencilled: dict[Cell, str] = field(default_factory=dict)
    colours: dict[Cell, str] = field(default_factory=dict)
    revealed: set[Cell] = field(default_factory=set)
    clues: list[ListedClue] = field(default_factory=list)
    unordered: list[str] = field(default_factory=list)  # Clues that are of no particular entry.
    texts: dict[str, str] = field(default_factory=dict)  # Title, author, editor, ...
    left_out: set[str] = field(default_factory=set)
    notes: list[str] = field(default_factory=list)
    placeholders: str = "X?-_"  # What may stand in cells that have no answer.
    diagramless: bool = False
    is_arrowword: bool = False
    solution_marks: dict[Cell, int] = field(default_factory=dict)  # Places in a solution word.
    shows_enumerations: bool = False

    def __post_init__(self) -> None:
        check_size(self.width, self.height)

    def answer(self, cell: Cell, text: str) -> None:
        """One text, which may stand for several answers, as `A/U` does."""
        capitals = _capitals(text)
        self.contents[cell] = typed_cell(capitals) or OPEN
        if several := accepted_in(capitals):
            self.answers(cell, *several)
            self.guessed.update([cell] * ("|" not in capitals))

    def answers(self, cell: Cell, across: Sequence[str], down: Sequence[str] = ()) -> None:
        """All that the cell accepts. A direction that has none takes the other's."""
        one, other = (tuple(dict.fromkeys(filter(None, map(_capitals, x)))) for x in (across, down))
        own = Accepted(one or other, other or one)
        check_rebus(slashed(own))
        self.contents[cell] = typed_cell("".join(own.across[:1])) or OPEN
        self.accepted.pop(cell, None)
        if len(every_answer(own)) > 1:
            self.accepted[cell] = own

    def hide_answers(self, reason: str) -> None:
        self.contents = {at: x if x == BLOCK else OPEN for at, x in self.contents.items()}
        self.clues = [clue._replace(answers=()) for clue in self.clues]
        self.notes.append(f"{reason}, so it is read without answers")

    def block(self, cell: Cell, is_void: bool = False) -> None:
        self.contents[cell] = BLOCK
        if is_void:
            self.voids.add(cell)

    def bar(self, cell: Cell, side: str) -> None:
        """`side` is T, R, B or L."""
        direction: Direction = "h" if side in "LR" else "v"
        (x, y), (dx, dy) = cell, STEPS[direction]
        self.bars.add((cell if side in "TL" else (x + dx, y + dy), direction))

    def colour(self, cell: Cell, written: str) -> None:
        match = re.fullmatch(r"#?([0-9A-F]{6})|#([0-9A-F]{3})", written.strip().upper())
        digits = match and (match[1] or "".join(2 * digit for digit in match[2]))
        if digits != "FFFFFF":
            self.colours[cell] = f"#{digits}" if digits else SHADE

    def rich(self, pieces: Iterable[Piece]) -> Clue:
        clue, lost = clue_of(pieces)
        self.left_out.update(f"<{tag}> markup" for tag in lost)
        return clue

    def plain(self, name: str, pieces: Iterable[Piece]) -> None:
        """Set a text other than a clue."""
        clue = self.rich(pieces)
        self.texts[name] = clue.text
        if clue.emphasis:
            self.left_out.add(f"the emphasis in the {name}")

    def add_in_order(self, slots: Sequence[Slot], texts: Sequence[str], what: str) -> None:
        """For formats that number nothing: one clue for each of these slots."""
        if texts and len(texts) != len(slots):
            raise InputError(f"it has {len(texts)} {what} for {len(slots)} entries")
        for slot, text in zip(slots, texts, strict=False):
            self.clues.append(ListedClue(self.rich(pieces_of_html(text)), [], slot.cells))

    def grid(self) -> Grid:
        rows = tuple(
            tuple(self.contents.get((x, y), OPEN) for x in range(self.width))
            for y in range(self.height)
        )
        return Grid(rows, frozenset(self.bars), frozenset(self.voids))

    def finish(self) -> tuple[Puzzle, list[str]]:
        """The puzzle, and what a person should know about how it was read."""
        self._open_placeholders()
        finder = self.finder()
        self._settle_answers(finder)
        self._note_unordered()
        grid = self.grid()
        # A letter that another program has changed since is no longer a fill's.
        pencilled = frozenset(
            at for at, letter in self.pencilled.items() if grid[at] == letter and is_letter(letter)
        )
        grid = replace(grid, pencilled=pencilled)
        clues = self._placed_clues(grid, finder)
        if any(str(grid.numbers.get(cell)) != label for label, cell in self.labels.items()):
            self.notes.append("its cells are numbered in a way of its own, and were renumbered")
        if self.left_out:
            self.notes.append(f"left out: {listed(sorted(map(abridged, self.left_out)))}")
        texts = {name: printable(text).strip() for name, text in self.texts.items()}
        title, author, rights, notes = (texts.pop(name, "") for name in HEADLINES)
        marks = {at: place for at, place in self.solution_marks.items() if at in grid.white_cells}
        puzzle = Puzzle(
            grid,
            clues,
            title=title,
            author=author,
            copyright=rights,
            notes=notes,
            details={name: text for name, text in texts.items() if text},
            circles=grid.white_cells & self.circles,
            colours={cell: colour for cell, colour in self.colours.items() if cell in grid},
            revealed=frozenset(at for at in self.revealed if at in grid and is_typed(grid[at])),
            diagramless=self.diagramless,
            questions=self._questions(grid, finder) if self.is_arrowword else {},
            solution_cells=tuple(sorted(marks, key=marks.__getitem__)),
            accepted=self.accepted,
        )
        puzzle = self._with_references_renumbered(puzzle)
        return self._with_whole_answers(puzzle, finder), self.notes

    def _with_references_renumbered(self, puzzle: Puzzle) -> Puzzle:
        own = {
            x: int(label) for label, x in self.labels.items() if re.fullmatch("[0-9]{1,9}", label)
        }
        slots = [slot for slot in puzzle.grid.slots if slot.cells[0] in own]
        new_numbers = {(own[slot.cells[0]], slot.direction): slot.number for slot in slots}
        puzzle, warnings = with_references_renumbered(puzzle, new_numbers)
        self.notes += warnings
        return puzzle

    def _with_whole_answers(self, puzzle: Puzzle, finder: SlotFinder) -> Puzzle:
        """Return the puzzle with the links and the answers that only its clues give."""
        by_range: dict[Slot, list[Slot]] = {}
        stated: dict[Slot, str] = {}
        for given in self.clues:
            for slot in finder.entries_of(given)[:1]:
                by_range.setdefault(slot, finder.named_by_range(given))
                answer = "".join(given.answers[:1])
                if given.cells and not answer and not finder.along(given.cells):
                    answer = _spelled_along(puzzle.grid, slot, given.cells)
                if answer:
                    stated.setdefault(slot, answer)
        puzzle, warnings = with_stated_answers(with_enumerated_links(puzzle, by_range), stated)
        self.notes += warnings
        return puzzle

    def _open_placeholders(self) -> None:
        letters = Counter(answer_of(x) for x in self.contents.values() if x != BLOCK)
        if "X" in self.placeholders and letters["X"] == letters.total() >= _FEWEST_TO_HIDE:
            self.hide_answers("it has an X in every cell, as a contest puzzle does")
        for mark in self.placeholders.replace("X", ""):
            if letters[mark] >= max(_FEWEST_UNFILLED, letters.total() / 4):
                self.contents |= {
                    at: OPEN for at, x in self.contents.items() if x == typed_cell(mark)
                }
                self.notes.append(f"its {letters[mark]} cells with {quoted(mark)} are read as open")

    def finder(self) -> SlotFinder:
        """By the file's numbers, unless more clues find an entry by the usual ones. A diagramless
        file may number the blank grid that the solver is given."""
        grid = self.grid()
        usual = SlotFinder(grid, {})
        if not self.labels:
            return usual
        own = SlotFinder(grid, self.labels)
        by_own, by_usual = (sum(bool(x.entries_of(y)) for y in self.clues) for x in (own, usual))
        if by_usual > by_own or (self.diagramless and by_usual == by_own):
            self.labels = {}
            if not self.diagramless:
                self.notes.append("its clues follow the usual numbers, and not those in its cells")
            return usual
        return own

    def _settle_answers(self, finder: SlotFinder) -> None:
        """The answers beside the clues show which way a cell is read."""
        if not self.accepted:
            return
        grid = self.grid()
        stated = [(slot, x.answers) for x in self.clues for slot in finder.entries_of(x)[:1]]
        letters = {cell: answer_of(grid[cell]) for cell in grid}
        for cell, own in as_stated(self.accepted, letters, stated).items():
            self.answers(cell, *own)
            self.guessed.discard(cell)
        uses = Counter(cell for slot in grid.slots for cell in slot.cells)
        guessed = {x: own for x, own in self.accepted.items() if x in self.guessed and uses[x] > 1}
        self.notes += how_guessed(guessed)

    def _note_unordered(self) -> None:
        if clues := list(filter(None, self.unordered)):
            self.texts["notes"] = "\n".join([self.texts.get("notes", ""), *clues])
            self.notes.append(
                f"it ties {counted(len(clues), 'clue')} to no entry, so the notes hold them: "
                f"{listed(list(map(quoted, clues)), 2)}"
            )

    def _questions(self, grid: Grid, finder: SlotFinder) -> dict[str, Cell]:
        """Where the file puts them; the rest go where the rules do."""
        questions, asking = assign_questions(grid, straight=False), set(blocks_of(grid))
        for clue in self.clues:
            for slot in finder.entries_of(clue)[:1]:
                if clue.location and clue.location in asking & beside(slot.cells[0]):
                    questions[slot.name] = clue.location
        crowded = max(Counter(questions.values()).values(), default=0) > MOST_QUESTIONS
        if crowded or len(questions) < len(grid.slots):
            self.notes.append("not every question is beside its word, so it is read as a crossword")
            return {}
        return questions

    def _placed_clues(self, grid: Grid, finder: SlotFinder) -> dict[str, Clue]:
        clues: dict[str, Clue] = {}
        strays = []
        for given in self.clues:
            clue, slots = given.clue, finder.entries_of(given)
            if re.fullmatch(r"\(\d[\d,-]*\)", clue.text):  # Only the enumeration is written yet.
                clue, self.shows_enumerations = Clue("", enumeration=clue.text[1:-1]), True
            if slots and not clues.get(slots[0].name, NO_CLUE).text:
                continued = tuple(dict.fromkeys(x.name for x in slots[1:] if x != slots[0]))
                clues[slots[0].name] = replace(clue, continued=continued)
            elif clue.text:
                strays.append(quoted(clue.text))
        if strays:
            self.notes.append(f"left out, as the grid has no entry for them: {listed(strays)}")
        lengths = {slot.name: str(len(slot.cells)) for slot in grid.slots}
        says_more = any(x.enumeration not in ("", lengths[name]) for name, x in clues.items())
        if not (self.shows_enumerations or says_more):
            clues = {name: replace(clue, enumeration="") for name, clue in clues.items()}
        return {name: clues[name] for name in lengths if clues.get(name, NO_CLUE) != NO_CLUE}
