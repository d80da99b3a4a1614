"""The xd format: versions 1 to 3, the draft of 4, and Puzzmo's sections.

What is written is read alike by the reference reader of version 3 and by Puzzmo's."""

import re
from collections import defaultdict
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase

from gridwright.formats import xd_design, xdown
from gridwright.formats.assembly import SHADE, Assembly
from gridwright.formats.numbering import (
    NUMBERS,
    ListedClue,
    direction_named,
    first_number,
    labels_in,
)
from gridwright.formats.several_answers import parts_of
from gridwright.formats.xd_design import drawn, marks_in, spare_marks
from gridwright.model.cells import BLOCK, OPEN, answer_of, every_answer
from gridwright.model.grid import Cell, Grid, Slot
from gridwright.model.messages import InputError, listed, one_line, quoted
from gridwright.model.puzzle import HEADINGS, Puzzle, spelled
from gridwright.model.spelling import has_signs, length_of
from gridwright.system.text import decode

BLOCK_MARK, VOID_MARK, OPEN_MARK, DOT, EITHER_MARK = "#", "_", "?", ".", "*"

_SECTIONS = ("metadata", "grid", "clues", "notes", "design", "bars", "start")
_HEADING = re.compile(r"\s*## +(\S(?:.*\S)?)\s*")
# A comment or a style ends at the latest where the next begins, so unclosed ones cost little.
_COMMENT = re.compile(r"(?ms)^[ \t]*<!--(?:(?!\n[ \t]*<!--).){0,5000}?-->[ \t]*\n?")
_CLUE = re.compile(rf"([A-Za-z]?)({NUMBERS})\.(?: |$)(.*)")
_CLUE_DETAIL = re.compile(r"[A-Za-z]?\d+ \^([^:]+):(.*)")
_BETWEEN_REBUSES = re.compile(r"(?<!=)[,;] ?(?=\S=)|\s")
# With the last two, a row could be taken for a code fence or a comment.
_RESERVED = f"{BLOCK_MARK}{VOID_MARK}{OPEN_MARK}{DOT}{EITHER_MARK}`<"
_OWN_HEADERS = ("rebus", "special", "form", "format")  # They are about the file, not the puzzle.
_MOST_ANSWERS = 50  # Of one clue.
_VERSION_3, _VERSION_4 = "xd 3", "xd 4"

_Rebuses = dict[str, list[str]]


def read(data: bytes, limit: int) -> Assembly:
    text = _COMMENT.sub("", decode(data, None, limit))
    sections = _sections(text)
    headers = _headers(sections["metadata"])
    rows = [line.strip() for line in sections["grid"] if line.strip()]
    if not rows or len(set(map(length_of, rows))) > 1:
        raise InputError("its grid is missing, cut short, or has rows of different lengths")
    found, marks = Assembly(length_of(rows[0]), len(rows), placeholders="X"), marks_in(rows)
    rebus, special, _, version = (headers.pop(name, "") for name in _OWN_HEADERS)
    rebuses, design = _rebuses(rebus, found), "".join(sections["design"])
    _read_cells(marks, rebuses, special, found)
    has_open_mark = OPEN_MARK in marks.values() and OPEN_MARK not in rebuses
    is_version_4 = version == _VERSION_4 or has_open_mark or bool(xdown.LITERAL.search(text))
    is_version_4 |= "{" in design and "<style>" not in design
    _read_clues(sections["clues"], found, backslash_breaks=not is_version_4)
    xd_design.read_design(sections["design"], found)
    xd_design.read_bars(sections["bars"], found)
    _choose_meaning_of_dots(marks, has_open_mark, found)
    stars = {at for at, mark in marks.items() if mark == EITHER_MARK}
    if stars and EITHER_MARK not in rebuses:
        _read_starred(stars, rebuses, found)
    _note_missing_clues(found)
    found.revealed = {at for at, x in marks_in(sections["start"]).items() if x not in ".#_?"}
    notes = "\n".join(sections["notes"]).strip()
    notes = notes or headers.pop("notes", "") or headers.pop("description", "")
    for name, value in (headers | {"notes": notes}).items():
        found.plain(name, xdown.pieces_of_xdown(value))
    found.left_out.update(f"the section {quoted(x)}" for x in sections.keys() - set(_SECTIONS))
    return found


def _sections(text: str) -> defaultdict[str, list[str]]:
    """Sections have headings, or else come in order with two empty lines between them."""
    sections = defaultdict[str, list[str]](list)
    lines, name = text.split("\n"), "metadata"
    first = next((line for line in lines if line.strip()), "")
    before_clues = re.split(r"(?m)^ {0,20}[AD]\d+\. .*\n(?: *\n){2}", text, maxsplit=1)[0]
    if _HEADING.fullmatch(first) or re.search(r"(?mi)^ *## +grid *$", before_clues):
        for line in lines:
            heading = _HEADING.fullmatch(line)
            # Notes may have headings of their own.
            if heading and (name != "notes" or heading[1].lower() in {*_SECTIONS} - {*sections}):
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
    headers: dict[str, str] = {}
    for line in filter(str.strip, lines):
        name, colon, value = line.partition(":")
        if not colon:
            raise InputError(f"expected a header such as 'Title: ...', not {quoted(line.strip())}")
        name, value = one_line(name).strip().lower(), value.strip()
        if value != "N/A":  # What Puzzmo writes for none.
            headers[name] = f"{headers.get(name, '')} {value}" if name == "rebus" else value
    return headers


def _rebuses(header: str, found: Assembly) -> _Rebuses:
    """A mark with several answers is given several times, or as in `1=A|U` and `12=OR|AS`."""
    rebuses = defaultdict[str, list[str]](list)
    for item in filter(None, _BETWEEN_REBUSES.split(header.replace(" = ", "="))):
        keys, _, answers = item[1:].partition("=")
        keys, together = item[0] + keys, answers.split("|")
        if len(keys) == 1 and answers:
            rebuses[keys].append(answers)
        elif answers and {len(keys)} == set(map(len, together)):
            for key, *letters in zip(keys, *together, strict=True):
                rebuses[key] += letters
        else:
            found.left_out.add(f"the rebus {quoted(item)}")
    return {key: list(dict.fromkeys(answers)) for key, answers in rebuses.items()}


def _read_cells(marks: dict[Cell, str], rebuses: _Rebuses, special: str, found: Assembly) -> None:
    small_is_special = special or any(mark.isupper() for mark in marks.values())
    for cell, mark in marks.items():
        answers = rebuses.get(mark, [mark])
        if len(answers) > 1:
            found.answers(cell, answers)
        elif mark in rebuses or mark not in (BLOCK_MARK, VOID_MARK, OPEN_MARK, DOT):
            found.answer(cell, answers[0])
        elif mark in (BLOCK_MARK, VOID_MARK):
            found.block(cell, mark == VOID_MARK)
        if mark.islower() and special.lower().startswith("shade"):
            found.colour(cell, SHADE)
        elif mark.islower() and small_is_special and (special or mark not in rebuses):
            found.circles.add(cell)


def _read_clues(lines: list[str], found: Assembly, backslash_breaks: bool) -> None:
    for line in filter(None, (line.strip() for line in lines)):
        if match := _CLUE.fullmatch(re.sub(r"(?<=\d\.)\xa0|\xa0(?=~)|(?<=~)\xa0", " ", line)):
            text, answers = _without_answers(match[3], may_have_several=bool(found.accepted))
            clue = found.rich(xdown.pieces_of_xdown(text, backslash_breaks=backslash_breaks))
            references = labels_in(match[2], direction_named(match[1]))
            found.clues.append(ListedClue(clue, references, answers=answers))
        elif (detail := _CLUE_DETAIL.fullmatch(line)) and found.clues:
            _read_detail(detail[1].strip().lower(), one_line(detail[2]).strip(), found)
        else:
            raise InputError(f"expected a clue such as 'A1. Pet ~ CAT', not {quoted(line)}")


def _without_answers(line: str, may_have_several: bool) -> tuple[str, tuple[str, ...]]:
    """Before version 4, the clue itself may hold a tilde."""
    text, tilde, answer = f" {line} ".rpartition(" ~ ")
    if not tilde:
        return line, ()
    answers = [answer]
    while may_have_several and len(answers) < _MOST_ANSWERS:
        before, tilde, answer = text.rpartition(" ~ ")
        if not (tilde and re.fullmatch(r"[^\sa-z]+", answer)):
            break
        text, answers = before, [answer, *answers]
    return text, tuple(answer.strip().upper() for answer in answers)


def _read_detail(name: str, value: str, found: Assembly) -> None:
    last = found.clues[-1]
    if name == "source":
        found.clues[-1] = last._replace(clue=replace(last.clue, source=value))
    elif name == "continued":
        last.references.extend((part[1:], direction_named(part[0])) for part in value.split())
    elif re.fullmatch(r"alt\d*", name) and last.answers:
        found.clues[-1] = last._replace(answers=(*last.answers[:_MOST_ANSWERS], value.upper()))
    else:
        found.left_out.add(f"the clues' {name}")


def _stated_answers(found: Assembly) -> dict[str, tuple[str, ...]]:
    """By entry name, for each that has a line."""
    ways = {"h": "A", "v": "D", None: ""}
    labelled = ((x.references[0], x.answers) for x in found.clues)
    return {first_number(label) + ways[way]: answers for (label, way), answers in labelled}


def _choose_meaning_of_dots(marks: dict[Cell, str], has_open_mark: bool, found: Assembly) -> None:
    """A dot is an open cell in version 3, but a block in version 4 and in Puzzmo's files."""
    dots = {cell: BLOCK for cell, mark in marks.items() if mark == DOT}
    if not dots:
        return
    answers = {name: "".join(own[:1]) for name, own in _stated_answers(found).items()}

    def agreement(grid: Grid) -> int:
        entries = {slot.name: grid.spelled(slot) for slot in grid.slots}
        agreeing = sum(entries.get(name) == x.replace("|", "") for name, x in answers.items())
        return agreeing - len(answers.keys() - entries.keys())

    if has_open_mark or agreement(found.grid().replace(dots)) > agreement(found.grid()):
        found.contents |= dots


def _read_starred(stars: set[Cell], rebuses: _Rebuses, found: Assembly) -> None:
    """Puzzmo's older spelling: the answers beside the clues say what a star may be."""
    grid, stated, right = found.grid(), _stated_answers(found), defaultdict[Cell, list[str]](list)
    anything = [*ascii_uppercase, *rebuses]
    for slot in (x for x in grid.slots if stars.intersection(x.cells)):
        choices = [anything if x in stars else [answer_of(grid[x])] for x in slot.cells]
        for answer in stated.get(slot.name, ()):
            for cell, part in zip(slot.cells, parts_of(answer, choices), strict=False):
                right[cell] += rebuses.get(part, [part])
    for cell in stars.intersection(right):
        found.answers(cell, right[cell])


def _note_missing_clues(found: Assembly) -> None:
    """Every entry should have a line, so a missing one shows a file that was cut short."""
    finder = found.finder()
    clued = {slot for clue in found.clues for slot in finder.entries_of(clue)}
    if missing := [slot.name for slot in found.grid().slots if slot not in clued]:
        found.notes.append(f"it has no clue line for {listed(missing, 4)}; it may be cut short")


def write(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    # Version 3 shows one kind of cell by small letters. The design repeats that, for Puzzmo.
    special = puzzle.circles or {at for at, colour in puzzle.colours.items() if colour == SHADE}
    marks, rebuses = _marks_of(puzzle, frozenset(special))
    texts = {name: xdown.to_xdown(text) for name, text in puzzle.texts.items()}
    notes = xdown.escaped(r"(?m)^ *(#(?=#)|<(?=!--)|`(?=``))", texts.pop("notes", ""))
    headers = {name: one_line(text) for name, text in texts.items() if name not in _OWN_HEADERS}
    headers["rebus"] = " ".join(f"{mark}={x}" for mark, own in rebuses.items() for x in own)
    if any(mark.islower() for mark in marks.values()):
        headers["special"] = "circle" if puzzle.circles else "shaded"
    headers["form"] = "barred" * bool(grid.bars)
    if any("\\" in clue.printed for clue in puzzle.clues.values()):
        headers["format"] = _VERSION_4
    elif not any(headers.values()):  # The reference reader needs a header with a value.
        headers["format"] = _VERSION_3
    groups = [[_clue(puzzle, slot) for slot in grid.slots_going(way)] for way in HEADINGS]
    unfilled = dict.fromkeys(grid.white_cells, OPEN_MARK) | dict.fromkeys(grid.voids, VOID_MARK)
    sections = {
        "Metadata": "\n".join(f"{x.capitalize()}: {text}" for x, text in headers.items() if text),
        "Grid": drawn(grid, unfilled | marks),
        "Clues": "\n\n".join(filter(None, map("\n".join, groups))),
        "Design": xd_design.write_design(puzzle),
        "Start": drawn(grid, {at: marks[at] for at in puzzle.revealed}) * bool(puzzle.revealed),
        "Notes": notes,
    }
    # The oldest readers know no headings, so there are none unless another reader needs them.
    text = "\n\n\n".join(filter(None, sections.values()))
    if sections["Design"] or sections["Start"] or not all(groups) or "## " in text or "~" in notes:
        text = "\n\n".join(f"## {name}\n\n{body}" for name, body in sections.items() if body)
    return f"{text}\n".encode()


def _marks_of(
    puzzle: Puzzle, special: frozenset[Cell]
) -> tuple[dict[Cell, str], dict[str, tuple[str, ...]]]:
    """Each typed cell's mark, and what the rebus marks stand for."""
    answers: dict[Cell, tuple[str, ...]] = {
        at: (answer,) for at in puzzle.grid if (answer := answer_of(puzzle.grid[at]))
    }
    answers |= {at: every_answer(own) for at, own in puzzle.accepted.items()}
    marks = {
        at: letter.lower() if at in special and letter in ascii_uppercase else letter
        for at, (letter, *others) in answers.items()
        if len(letter) == 1
        and not (others or letter in _RESERVED or letter.islower() or has_signs(letter))
    }
    small = iter(sorted(set(ascii_lowercase) - set(marks.values())))
    usual = spare_marks("123456789@$%&+", marks.values())
    keys: dict[tuple[tuple[str, ...], bool], str] = {}
    for cell in [x for x in answers if x not in marks]:
        kind = answers[cell], cell in special
        if kind not in keys:
            keys[kind] = (kind[1] and next(small, "")) or next(usual)
        marks[cell] = keys[kind]
    return marks, {mark: own for (own, _), mark in keys.items()}


def _clue(puzzle: Puzzle, slot: Slot) -> str:
    def name(slot: Slot) -> str:
        return f"{slot.name[-1]}{slot.number}"

    clue, (answer, *others) = puzzle.shown(slot), spelled(puzzle, slot)
    text = xdown.on_one_line(xdown.to_xdown(clue))
    if puzzle.accepted:  # What follows a tilde could pass for a further answer.
        text = xdown.escaped("(?<= )~(?= )", text)
    if not puzzle.grid.word(slot):
        answer = answer.replace(OPEN, OPEN_MARK)
    details = {"Source": clue.source, "Continued": " ".join(map(name, puzzle.slots_of(slot)[1:]))}
    details |= {f"Alt{at if at > 1 else ''}": other for at, other in enumerate(others, 1)}
    lines = [f"{name(slot)}. {text} ~ {answer}"]
    lines += [f"{name(slot)} ^{key}: {one_line(x)}" for key, x in details.items() if x]
    return "\n".join(lines)
