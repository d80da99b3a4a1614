"""Reads the lines of Exolve's lists of clues."""

import re
from dataclasses import replace
from itertools import pairwise

from gridwright.formats.assembly import Assembly
from gridwright.formats.links import word_lengths
from gridwright.formats.markup import pieces_of_html
from gridwright.formats.numbering import Label, ListedClue, SlotFinder, direction_named
from gridwright.model.cells import OPEN, answer_of
from gridwright.model.grid import Cell, Direction, Grid, Slot
from gridwright.model.messages import one_line
from gridwright.model.puzzle import Clue

_ONE_LABEL = r"(?:\d+(?:[adAD]\b)?|\[[^\]]{1,20}\])"
_CLUE = re.compile(
    rf"""(?P<cells>(?:\#\w+\s+)*)
    (?P<labels>{_ONE_LABEL}(?:(?:\s?[,&]\s*|[-–/]){_ONE_LABEL})*)
    (?:\s?\.(?!\.))?\s*(?P<rest>.*)""",
    re.VERBOSE,
)
# An asterisk hides the enumeration from the solver.
_ENUMERATION = re.compile(
    r"""\((?:(?P<numeric>\d[\d\s,.'’-]{0,60})
    | [^()]{0,40}?(?:(?<![a-z])(?:w|wds?|wrds?|words?|l|ltrs?|letters?)\.?|\?))\)(?P<hidden>\*?)""",
    re.VERBOSE | re.IGNORECASE,
)
_IN_CLUE_ANNOTATION = re.compile(r"~\{(?:\{[\w -]{0,60}\})?|\}~")
_BLANKS = re.compile(r"^(?:_\s*)+(?:\[[^\]]*\]\s*)?")  # Room for the solver's notes.
_CELL = re.compile(r"([a-z])(\d{1,3})|c(\d{1,3})r(\d{1,3})|r(\d{1,3})c(\d{1,3})")


def cell_at(name: str, height: int) -> Cell | None:
    """Return the cell called `a3`, `c1r3` or `r3c1`. Rows count from the bottom, as in chess."""
    match = _CELL.fullmatch(name)
    if match is None:
        return None
    column = ord(match[1]) - ord("a") + 1 if match[1] else int(match[3] or match[6])
    return column - 1, height - int(match[2] or match[4] or match[5])


def read_clues(lines: list[str], direction: Direction | None, found: Assembly) -> None:
    grid = found.grid()
    finder = SlotFinder(grid, found.labels)
    starting = {slot.cells[0]: slot.cells for slot in grid.slots if slot.direction == direction}
    for line in filter(None, lines):
        match = _CLUE.fullmatch(line)
        if match is None:
            is_hint = line.lower().startswith("hint:")
            found.left_out.add("the clues' hints" if is_hint else "the lines between clues")
            continue
        if match["rest"] == "*":  # The entry is meant to have no clue.
            continue
        clue, answer = _clue_and_answer(match["rest"], found)
        cells = [x for name in match["cells"].split() if (x := cell_at(name[1:], found.height))]
        labels = _labels(match["labels"], direction)
        if len(cells) == 1 and cells[0] in starting:
            found.labels.setdefault(labels[0][0], cells[0])
            cells = list(starting[cells[0]]) if len(labels) == 1 else []
        listed = ListedClue(clue, labels if direction else [], cells)
        slots = finder.entries_of(listed)
        if not slots and (direction is None or not labels[0][0][:1].isdigit()):
            found.unordered.append(clue.printed)
        else:
            answer = answer or _with_shared_cells_once(grid, slots, clue)
            found.clues.append(listed._replace(answers=(answer,)))


def _labels(written: str, direction: Direction | None) -> list[Label]:
    labels: list[Label] = []
    for own, number, suffix in re.findall(r"\[([^\]]+)\]|(\d[\d–-]*)([adAD]?)", written):
        labels.append((own.rstrip(".") or number, direction_named(suffix)))
    return [(labels[0][0], direction), *labels[1:]]


def _clue_and_answer(rest: str, found: Assembly) -> tuple[Clue, str]:
    """What follows the enumeration is an annotation, which may begin with `[ANSWER]`."""
    candidates = list(_ENUMERATION.finditer(rest))
    before_brackets = [x for x in candidates if rest[x.end() : x.end() + 3].lstrip()[:1] == "["]
    numeric = [candidate for candidate in candidates if candidate["numeric"]]
    enumeration = ""
    if chosen := before_brackets[:1] or numeric[-1:] or candidates[-1:]:
        (match,) = chosen
        text, annotation = rest[: match.start()], rest[match.end() :].strip()
        if match["numeric"] and not match["hidden"]:
            enumeration = re.sub(r"(?<=\d) +(?=\d)", ",", one_line(match["numeric"]).strip())
        elif not match["hidden"]:
            text += match[0]
    else:
        text, _, annotation = rest.partition("[]")
    annotation, answer = _BLANKS.sub("", annotation.strip()), ""
    if stated := re.match(r"\[([^\]]*)\](?!\w)", annotation):
        annotation, answer = annotation[stated.end() :], stated[1]
    text, marks = _IN_CLUE_ANNOTATION.subn("", text)
    if annotation.strip() or marks:
        found.left_out.add("the clues' annotations")
    return replace(found.rich(pieces_of_html(text)), enumeration=enumeration), answer


def _with_shared_cells_once(grid: Grid, slots: list[Slot], clue: Clue) -> str:
    """Return the answer of a link in which one entry ends in the cell where the next begins."""
    cells = [cell for slot in slots for cell in slot.cells]
    once = [*cells[:1], *(cell for before, cell in pairwise(cells) if cell != before)]
    if len(once) == len(cells) or sum(word_lengths(clue)) == len(cells):
        return ""
    return "".join(answer_of(grid[cell]) or OPEN for cell in once)
