"""Writing `.xd`. Headings appear only with the extra sections, as older readers know neither."""

from collections.abc import Iterable, Iterator
from itertools import chain
from string import ascii_lowercase, ascii_uppercase

from gridwright.formats.xd import BLOCK_MARK, OPEN_MARK, STYLE_MARKS, VOID_MARK
from gridwright.model.grid import BLOCK, Cell, Grid, Slot, answer_of, positions_by_row
from gridwright.model.puzzle import HEADINGS, Clue, Puzzle, pieces_of
from gridwright.model.wording import one_line, printable

_FIRST_IDEOGRAPH = 0x4E00  # Where there are more marks than any grid needs.
# With the last two, a row could be taken for a code fence or a comment.
_RESERVED = f"{BLOCK_MARK}{VOID_MARK}{OPEN_MARK}`<"


def write(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    marks, rebuses, small = _marks(puzzle)
    texts = {name: one_line(text) for name, text in puzzle.texts.items() if name != "notes"}
    texts = {"title": ""} | texts
    if rebuses:
        texts["rebus"] = " ".join(f"{mark}={answer}" for mark, answer in rebuses.items())
    if small:
        texts["special"] = "circle"
    groups = [[_clue(puzzle, slot) for slot in grid.slots_going(way)] for way in HEADINGS]
    sections = {
        "Metadata": "\n".join(f"{x.capitalize()}: {text}".rstrip() for x, text in texts.items()),
        "Grid": _drawn(grid, marks),
        "Clues": "\n\n".join(filter(None, map("\n".join, groups))),
        "Design": _design(puzzle, puzzle.circles - small),
        "Start": _drawn(grid, {at: marks[at] for at in puzzle.revealed}) * bool(puzzle.revealed),
        "Notes": printable(puzzle.notes),
    }
    if sections["Design"] or sections["Start"] or not sections["Clues"]:
        text = "\n\n".join(f"## {name}\n\n{body}" for name, body in sections.items() if body)
    else:
        text = "\n\n\n".join(filter(None, sections.values()))
    return f"{text}\n".encode()


def _spare(preferred: str, used: Iterable[str]) -> Iterator[str]:
    taken = set(used)
    return (
        x for x in chain(preferred, map(chr, range(_FIRST_IDEOGRAPH, 0xA000))) if x not in taken
    )


def _marks(puzzle: Puzzle) -> tuple[dict[Cell, str], dict[str, str], frozenset[Cell]]:
    """Each typed cell's mark, what the rebus marks stand for, and the circles that they show."""
    answers = {at: answer for at in puzzle.grid if (answer := answer_of(puzzle.grid[at]))}
    plain = {
        at: x for at, x in answers.items() if len(x) == 1 and x not in _RESERVED and not x.islower()
    }
    marks = {
        at: letter.lower() if at in puzzle.circles and letter in ascii_uppercase else letter
        for at, letter in plain.items()
    }
    small = iter(sorted(set(ascii_lowercase) - set(marks.values())))
    usual = _spare("123456789@$%&+", marks.values())
    keys: dict[tuple[str, bool], str] = {}
    for cell, answer in answers.items():
        if cell not in plain:
            kind = answer, cell in puzzle.circles
            if kind not in keys:
                keys[kind] = (kind[1] and next(small, "")) or next(usual)
            marks[cell] = keys[kind]
    rebuses = {mark: answer for (answer, _), mark in keys.items()}
    return marks, rebuses, frozenset(at for at, mark in marks.items() if mark.islower())


def _drawn(grid: Grid, marks: dict[Cell, str]) -> str:
    def mark(cell: Cell) -> str:
        usual = (
            VOID_MARK if cell in grid.voids else BLOCK_MARK if grid[cell] == BLOCK else OPEN_MARK
        )
        return marks.get(cell, usual)

    return "\n".join("".join(map(mark, row)) for row in positions_by_row(grid))


def _clue(puzzle: Puzzle, slot: Slot) -> str:
    def name(slot: Slot) -> str:
        return f"{slot.name[-1]}{slot.number}"

    clue = puzzle.shown(slot)
    details = {"Source": clue.source, "Continued": " ".join(map(name, puzzle.slots_of(slot)[1:]))}
    lines = [f"{name(slot)}. {_marked_up(clue)} ~ {puzzle.grid.spelled(slot)}"]
    lines += [f"{name(slot)} ^{key}: {one_line(x)}" for key, x in details.items() if x]
    return "\n".join(lines)


def _marked_up(clue: Clue) -> str:
    parts = []
    for text, styles in pieces_of(clue, clue.printed):
        for style in styles:
            text = f"{{{STYLE_MARKS[style]}{text}{STYLE_MARKS[style]}}}"
        parts.append(printable(text).replace("\n", "\\"))
    return "".join(parts)


def _design(puzzle: Puzzle, circles: frozenset[Cell]) -> str:
    def style(cell: Cell) -> str:
        rules = {
            "background: circle": cell in circles,
            f"background-light: {puzzle.colours.get(cell)}": cell in puzzle.colours,
            "bar-top: true": (cell, "v") in puzzle.grid.bars,
            "bar-left: true": (cell, "h") in puzzle.grid.bars,
        }
        return "; ".join(rule for rule, holds in rules.items() if holds)

    styles = {cell: rules for cell in puzzle.grid if (rules := style(cell))}
    marks = dict(zip(dict.fromkeys(styles.values()), _spare(ascii_uppercase, ""), strict=False))
    sheet = "".join(f"{mark} {{ {rules} }}\n" for rules, mark in marks.items())
    rows = _drawn(puzzle.grid, {cell: marks[rules] for cell, rules in styles.items()})
    return f"<style>\n{sheet}</style>\n\n{rows}" if styles else ""
