"""The xd format, version 3, with Puzzmo's Design and Start sections.

Headings are written only with those sections, as older readers know neither."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from string import ascii_lowercase, ascii_uppercase

from gridwright.formats.assembly import SHADE, Assembly, ListedClue, direction_named
from gridwright.formats.markup import Piece
from gridwright.model.cells import BLOCK, answer_of
from gridwright.model.grid import MAX_SIDE, Cell, Grid, Slot, positions_by_row
from gridwright.model.messages import InputError, listed, one_line, printable, quoted
from gridwright.model.puzzle import HEADINGS, Clue, Puzzle, pieces_of
from gridwright.system.text import decode

BLOCK_MARK, VOID_MARK, OPEN_MARK = "#", "_", "."
STYLE_MARKS = {"i": "/", "b": "*", "sub": "~", "sup": "^"}


_SECTIONS = ("metadata", "grid", "clues", "notes", "design", "start")
_HEADING = re.compile(r"\s*## +(\S(?:.*\S)?)\s*")
# A comment or a style ends at the latest where the next begins, so unclosed ones cost little.
_COMMENT = re.compile(r"(?ms)^[ \t]*<!--(?:(?!\n[ \t]*<!--).){0,5000}?-->[ \t]*\n?")
_CLUE = re.compile(r"([A-Za-z]?)(\d+)\.(?: |$)(.*)")
_CLUE_DETAIL = re.compile(r"[A-Za-z]?\d+ \^([^:]+):(.*)")
_TAGS = {mark: style for style, mark in STYLE_MARKS.items()}
_TAGS |= {"_": "u", "-": "s", "=": "small", "@": "a", "!": "img", "#": "font"}
_MARKUP = re.compile(r"\{([/*~^_=@!#-])((?:(?!\{\1(?!\})).){1,2000}?)\1\}")
_DEEPEST_MARKUP = 8
_MOST_PROPERTIES = 50
_FIRST_IDEOGRAPH = 0x4E00  # Where there are more marks than any grid needs.
# With the last two, a row could be taken for a code fence or a comment.
_RESERVED = f"{BLOCK_MARK}{VOID_MARK}{OPEN_MARK}`<"


def read(data: bytes, limit: int) -> Assembly:
    sections = _sections(_COMMENT.sub("", decode(data, None, limit)))
    headers = _headers(sections["metadata"])
    rows = [line.strip() for line in sections["grid"] if line.strip()]
    if not rows or any(len(row) != len(rows[0]) for row in rows):
        raise InputError("its grid is missing, cut short, or has rows of different lengths")
    found = Assembly(len(rows[0]), len(rows))
    _read_cells(_marks(rows), headers.pop("rebus", ""), headers.pop("special", ""), found)
    answers = _read_clues(sections["clues"], found)
    _read_design(sections["design"], found)
    if BLOCK_MARK not in "".join(rows):
        _choose_meaning_of_dots(_marks(rows), answers, found)
    _compare_answers(answers, found)
    found.revealed = {at for at, x in _marks(sections["start"]).items() if x not in ".#_"}
    notes = "\n".join(sections["notes"]).strip()
    if not notes:
        notes = headers.pop("notes", "") or headers.pop("description", "")
    found.texts = headers | {"notes": notes}
    found.left_out.update(f"the section {quoted(x)}" for x in sections.keys() - set(_SECTIONS))
    return found


def _sections(text: str) -> defaultdict[str, list[str]]:
    """Sections have headings, or else come in order with two empty lines between them."""
    sections = defaultdict[str, list[str]](list)
    lines, name = text.split("\n"), "metadata"
    first = next((line for line in lines if line.strip()), "")
    if _HEADING.fullmatch(first) or re.search(r"(?mi)^ *## +grid *$", text):
        for line in lines:
            heading = _HEADING.fullmatch(line)
            if heading and (name != "notes" or heading[1].lower() in _SECTIONS):
                name = heading[1].lower()
            else:
                sections[name].append(line)
        return sections
    order, blanks = ["metadata"] * (":" in first) + ["grid", "clues", "notes"], 0
    for line in lines[lines.index(first) :] if first else []:
        if line.strip() and blanks and len(order) > 1:
            # People leave one empty line, or three; what follows shows whether a section ended.
            is_clue = _CLUE.fullmatch(line.strip())
            ends = {
                "metadata": ":" not in line,
                "grid": is_clue,
                "clues": blanks > 1 and not (is_clue and " ~ " in line),
            }
            if ends[order[0]] or (blanks > 1 and order[0] != "clues"):
                order.pop(0)
        blanks = 0 if line.strip() else blanks + 1
        sections[order[0]].append(line)
    return sections


def _headers(lines: list[str]) -> dict[str, str]:
    headers = {}
    for line in filter(str.strip, lines):
        name, colon, value = line.partition(":")
        if not colon:
            raise InputError(f"expected a header such as 'Title: ...', not {quoted(line.strip())}")
        if value.strip() != "N/A":  # What Puzzmo writes for none.
            headers[one_line(name).strip().lower()] = value.strip()
    return headers


def _marks(lines: list[str]) -> dict[Cell, str]:
    rows = islice(filter(None, map(str.strip, lines)), MAX_SIDE)
    return {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row[:MAX_SIDE])}


def _read_cells(marks: dict[Cell, str], rebus: str, special: str, found: Assembly) -> None:
    rebuses = {item[0]: item[2:] for item in rebus.split() if item[1:2] == "="}
    small_is_special = special or any(mark.isupper() for mark in marks.values())
    for cell, mark in marks.items():
        if mark in rebuses or mark not in (BLOCK_MARK, VOID_MARK, OPEN_MARK):
            found.answer(cell, rebuses.get(mark, mark))
        elif mark != OPEN_MARK:
            found.block(cell, mark == VOID_MARK)
        if mark.islower() and special.lower().startswith("shade"):
            found.colour(cell, SHADE)
        elif mark.islower() and small_is_special and (special or mark not in rebuses):
            found.circles.add(cell)


def _read_clues(lines: list[str], found: Assembly) -> dict[str, str]:
    """Returns the answers that the lines give, by entry name."""
    answers = {}
    for line in filter(None, (line.replace("\xa0", " ").strip() for line in lines)):
        if match := _CLUE.fullmatch(line):
            text, tilde, answer = f" {match[3]} ".rpartition(" ~ ")
            clue = found.rich(_pieces((text if tilde else answer).replace("\\", "\n")))
            found.clues.append(ListedClue(clue, [(match[2], direction_named(match[1]))]))
            answers[match[2] + match[1].upper()] = answer.strip().upper() if tilde else ""
        elif (detail := _CLUE_DETAIL.fullmatch(line)) and found.clues:
            _read_detail(detail[1].strip().lower(), one_line(detail[2]).strip(), found)
        else:
            raise InputError(f"expected a clue such as 'A1. Pet ~ CAT', not {quoted(line)}")
    return answers


def _read_detail(name: str, value: str, found: Assembly) -> None:
    last = found.clues[-1]
    if name == "source":
        found.clues[-1] = last._replace(clue=replace(last.clue, source=value))
    elif name == "continued":
        last.references.extend((part[1:], direction_named(part[0])) for part in value.split())
    else:
        found.left_out.add(f"the clues' {name}")


def _pieces(text: str, tags: tuple[str, ...] = ()) -> Iterator[Piece]:
    parts = _MARKUP.split(text.replace("\n", "\0")) if len(tags) < _DEEPEST_MARKUP else [text]
    yield parts[0].replace("\0", "\n"), tags
    for mark, inside, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        if mark in "@#!":  # A link and a colour have their text first, and a picture second.
            inside = [*inside.split("|"), ""][mark == "!"].strip()
        yield from _pieces(inside, (*tags, _TAGS[mark]))
        yield after.replace("\0", "\n"), tags


def _choose_meaning_of_dots(
    marks: dict[Cell, str], answers: dict[str, str], found: Assembly
) -> None:
    """A dot is an empty cell by the specification, but a block in Puzzmo's files."""

    def agreement(grid: Grid) -> int:
        entries = {slot.name: grid.spelled(slot) for slot in grid.slots}
        agreeing = sum(entries.get(name) == x.replace("|", "") for name, x in answers.items())
        return agreeing - len(answers.keys() - entries.keys())

    dots = dict.fromkeys((cell for cell, mark in marks.items() if mark == OPEN_MARK), BLOCK)
    if agreement(found.grid().replace(dots)) > agreement(found.grid()):
        found.contents |= dots


def _compare_answers(answers: dict[str, str], found: Assembly) -> None:
    """The format repeats its grid in its clues, which shows a stale edit or a file cut short."""
    grid = found.grid()
    entries = {slot.name: grid.spelled(slot) for slot in grid.slots}
    if missing := [name for name in entries if name not in answers]:
        found.notes.append(f"it has no clue line for {listed(missing, 4)}; it may be cut short")
    stale = [
        f"{name} {quoted(answers[name])}"
        for name, entry in entries.items()
        if answers.get(name) and not _letters(answers[name]).startswith(_letters(entry))
    ]
    if stale:
        found.notes.append(f"the grid differs from the answer {listed(stale, 4)}, and is followed")


def _letters(answer: str) -> str:
    return "".join(filter(str.isalnum, answer.upper()))


def _read_design(lines: list[str], found: Assembly) -> None:
    """A style sheet, and then a grid of the marks that it describes."""
    sheet, _, rows = "\n".join(lines).rpartition("</style>")
    styles = defaultdict[str, dict[str, str]](dict)
    for rule in sheet.replace("<style>", "").split("}"):
        marks, _, body = rule.partition("{")
        properties = dict(re.findall(r"([\w-]{1,40}) *: *([^;\s]{1,100})[^;\s]*", body))
        for mark in marks.split(","):
            style = styles[mark.strip()]
            style |= properties
            if len(style) > _MOST_PROPERTIES:
                raise InputError(f"a style has more than {_MOST_PROPERTIES} properties")
    for cell, mark in _marks(rows.split("\n")).items():
        for name, value in styles[mark].items():
            if value == "circle":
                found.circles.add(cell)
            elif name in ("background", "background-light", "background-color"):
                found.colour(cell, value)
            elif name in ("bar-top", "bar-left") and value == "true":
                found.bar(cell, name[4].upper())
            elif name != "background-dark" and value != "false":
                found.left_out.add(f"the style {quoted(name)}")


def write(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    marks, rebuses, small = _design_marks(puzzle)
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


def _design_marks(puzzle: Puzzle) -> tuple[dict[Cell, str], dict[str, str], frozenset[Cell]]:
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
