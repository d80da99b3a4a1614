"""Across Lite's binary `.puz`, through puzpy."""

import re

import puz

from gridwright.formats.assembly import Assembly
from gridwright.formats.markup import pieces_of_html, plainly_punctuated, safe_from_html
from gridwright.model.cells import BLOCK, check_rebus
from gridwright.model.grid import Grid, Slot
from gridwright.model.messages import InputError, cells_listed, listed, one_line, printable, quoted
from gridwright.model.puzzle import HEADLINES, Puzzle, printed_in

_BLOCKS, _UNFILLED = ".:", "- ?_\0"
_PLACEHOLDER = "X"
_MOST_REBUSES = 99  # A key in the table has two digits.
# The format holds more, but Across Lite itself does not.
_LONGEST_CLUE, _LONGEST_NOTES, _LONGEST_REBUS = 505, 1023, 8
_TYPEABLE = re.compile(r"[A-Z0-9@#$%&+?]*")
_SECTIONS = tuple(section.value for section in puz.Extensions)
_CUT_SHORT = "the .puz file is damaged or cut short"


def read(data: bytes, _limit: int) -> Assembly:
    file, is_sound = _load(data)
    found = Assembly(file.width, file.height)
    if not is_sound:
        found.notes.append("its checksums are wrong, so it may be damaged; check the puzzle")
    found.diagramless = file.puzzletype == puz.PuzzleType.Diagramless
    repair = _repaired if file.encoding == puz.ENCODING else str
    _read_cells(file, found, {key: repair(x) for key, x in file.rebus().solutions.items()})
    if file.solution_state not in (puz.SolutionState.Unlocked, puz.SolutionState.NotProvided):
        found.hide_answers("its solution is locked (Across Lite unlocks it with the puzzle's key)")
    for name in HEADLINES:
        found.plain(name, pieces_of_html(repair(getattr(file, name))))
    found.add_in_order(_in_file_order(found.grid()), list(map(repair, file.clues)), "clues")
    return found


def _load(data: bytes) -> tuple[puz.Puzzle, bool]:
    """The file, and whether its checksums hold. Some programs write wrong ones."""
    file, is_sound = puz.Puzzle(), True
    try:
        try:
            file.load(data)
        except puz.PuzzleFormatError as error:
            ends_well = file.postscript or data.endswith(b"\0")
            if "checksum" not in error.message or not ends_well or len(file.tobytes()) > len(data):
                raise
            is_sound = False
        rebus, cells = file.rebus(), file.width * file.height
        sizes = map(len, (file.solution, file.fill, rebus.table, file.markup().markup))
        is_whole = set(sizes) == {cells} and all(k - 1 in rebus.solutions for k in rebus.table if k)
    except (puz.PuzzleFormatError, ValueError):
        raise InputError(_CUT_SHORT) from None
    tail = file.postscript[:4]
    if not is_whole or (tail and any(section.startswith(tail) for section in _SECTIONS)):
        raise InputError(_CUT_SHORT)
    return file, is_sound


def _read_cells(file: puz.Puzzle, found: Assembly, rebuses: dict[int, str]) -> None:
    has_solution = file.solution_state == puz.SolutionState.Unlocked
    columns = file.solution, file.fill, file.rebus().table, file.markup().markup
    for index, (letter, entered, key, marks) in enumerate(zip(*columns, strict=True)):
        cell = index % file.width, index // file.width
        if letter in _BLOCKS:
            found.block(cell)
            continue
        if (has_solution or entered == letter) and (key or letter not in _UNFILLED):
            found.answer(cell, rebuses[key - 1] if key else _repaired(letter))
        if marks & puz.GridMarkup.Circled:
            found.circles.add(cell)
        if marks & puz.GridMarkup.Revealed and entered == letter:
            found.revealed.add(cell)
        elif entered not in _UNFILLED + _BLOCKS and (has_solution or entered != letter):
            found.left_out.add("a solver's progress")


def _repaired(text: str) -> str:
    """Version 1 is in Windows-1252, which the library reads as Latin-1."""
    return text.encode("latin-1", "replace").decode("cp1252", "replace")


def _in_file_order(grid: Grid) -> list[Slot]:
    return sorted(grid.slots, key=lambda slot: (slot.number, slot.direction))


def _texts(puzzle: Puzzle) -> list[str]:
    """The headlines, and then the clues."""
    *lines, notes = (getattr(puzzle, name) for name in HEADLINES)
    clues = (puzzle.shown(slot).printed for slot in _in_file_order(puzzle.grid))
    return [safe_from_html(printable(text)) for text in (*map(one_line, lines), notes, *clues)]


def _beyond_version_1(puzzle: Puzzle) -> list[str]:
    """The characters that it lacks, or that would be taken for UTF-8 in it."""
    answers = {printed_in(puzzle, cell) for cell in puzzle.grid}
    texts = [*map(plainly_punctuated, _texts(puzzle)), *answers]
    found = {x for text in texts for x in text if x > "\xff"}
    return sorted(
        found or {x for text in texts if _repaired(text) != text for x in text if x > "~"}
    )


def warnings(puzzle: Puzzle) -> list[str]:
    """Return warnings about what the file holds but other programs cannot use."""
    found = across_lite_warnings(puzzle)
    if characters := _beyond_version_1(puzzle):
        needs = f"it needs .puz version 2.0 for {listed(characters, 4)}"
        found.append(f"{needs}; some programs garble that")
    return found


def across_lite_warnings(puzzle: Puzzle) -> list[str]:
    """Return a warning for each limit of Across Lite, the program, that the puzzle exceeds."""
    found, grid = [], puzzle.grid
    _, _, _, notes, *clues = map(plainly_punctuated, _texts(puzzle))
    lengths = {x.name: len(clue) for x, clue in zip(_in_file_order(grid), clues, strict=True)}
    if long := [f"{name} has {size:,}" for name, size in lengths.items() if size > _LONGEST_CLUE]:
        found.append(
            f"a clue of over {_LONGEST_CLUE} characters is reported to crash Across Lite, "
            f"and {listed(long, 3)}; shorten it or use .ipuz"
        )
    if len(notes) > _LONGEST_NOTES:
        found.append(
            f"the notes have {len(notes):,} characters, "
            f"and Across Lite may show only {_LONGEST_NOTES:,}"
        )
    answers = {cell: printed_in(puzzle, cell) for cell in grid}
    if cells := [cell for cell, answer in answers.items() if len(answer) > _LONGEST_REBUS]:
        found.append(
            f"Across Lite takes at most {_LONGEST_REBUS} letters in a cell, "
            f"so a solver cannot enter the rebus at {cells_listed(cells, 3)}"
        )
    if marks := sorted({x for x in "".join(answers.values()) if not _TYPEABLE.fullmatch(x)}):
        found.append(f"a solver cannot type {listed(list(map(quoted, marks)), 4)} in Across Lite")
    return found


def write(puzzle: Puzzle) -> bytes:
    """Version 1.3 wherever plain punctuation allows, since many programs read no other."""
    is_latin, texts = not _beyond_version_1(puzzle), _texts(puzzle)
    file = puz.Puzzle("1.3" if is_latin else "2.0")
    file.width, file.height = puzzle.grid.width, puzzle.grid.height
    texts = list(map(plainly_punctuated, texts)) if is_latin else texts
    file.title, file.author, file.copyright, file.notes, *file.clues = texts
    if puzzle.diagramless:
        file.puzzletype = puz.PuzzleType.Diagramless
    _write_cells(puzzle, file)
    return bytes(file.tobytes())


def _write_cells(puzzle: Puzzle, file: puz.Puzzle) -> None:
    """Readers want a letter in each cell, so an unfinished grid goes in as a solver's progress."""
    grid, is_filled = puzzle.grid, puzzle.grid.is_filled
    if not is_filled:
        file.solution_state = puz.SolutionState.NotProvided
    for index, cell in enumerate(grid):
        answer = printed_in(puzzle, cell)
        is_plain = answer[:1].isascii() and answer[:1] not in _BLOCKS + _UNFILLED
        letter = "." if grid[cell] == BLOCK else answer[0] if is_plain else _PLACEHOLDER
        is_entered = grid[cell] == BLOCK or cell in puzzle.revealed or (answer and not is_filled)
        file.solution += letter
        file.fill += letter if is_entered else "-"
        if answer and answer != letter:
            check_rebus(answer)
            if ";" in answer:  # It separates the rebuses in their table.
                raise InputError(".puz cannot hold a semicolon in a rebus; use .ipuz")
            file.rebus().add_rebus_squares(index, answer)
            if len(file.rebus().solutions) > _MOST_REBUSES:
                raise InputError(f".puz holds at most {_MOST_REBUSES} different rebuses; use .ipuz")
        if cell in puzzle.circles:
            file.markup().set_markup_squares(index, puz.GridMarkup.Circled)
        if cell in puzzle.revealed:
            file.markup().set_markup_squares(index, puz.GridMarkup.Revealed)
