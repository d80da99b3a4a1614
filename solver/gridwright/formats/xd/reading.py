"""Reading `.xd`."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from gridwright.formats.assembly import SHADE, Assembly, ListedClue
from gridwright.formats.markup import Piece
from gridwright.formats.slot_finding import direction_named
from gridwright.formats.xd import BLOCK_MARK, OPEN_MARK, STYLE_MARKS, VOID_MARK
from gridwright.model.errors import InputError, quoted
from gridwright.model.grid import BLOCK, MAX_SIDE, Cell, Grid
from gridwright.model.wording import listed, one_line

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


def read(text: str) -> Assembly:
    sections = _sections(_COMMENT.sub("", text))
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
