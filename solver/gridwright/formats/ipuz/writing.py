"""Writing ipuz."""

import re
from itertools import count
from typing import Any

from gridwright.formats.ipuz import CROSSWORD, HTML_FIELDS, LANGUAGE, SOURCES, TEXT_FIELDS
from gridwright.formats.json_text import dump_json
from gridwright.formats.markup import to_html
from gridwright.model.grid import BLOCK, Cell, Slot, answer_of, positions_by_row
from gridwright.model.puzzle import HEADINGS, Puzzle
from gridwright.model.wording import printable


def write(puzzle: Puzzle) -> bytes:
    grid = puzzle.grid
    kinds = [CROSSWORD, *[f"{CROSSWORD}/diagramless"] * puzzle.diagramless]
    kinds += [f"{CROSSWORD}/arrowword"] * bool(puzzle.questions)
    content: dict[str, Any] = {"version": "http://ipuz.org/v2", "kind": [f"{x}#1" for x in kinds]}
    content |= _texts(puzzle)
    content["dimensions"] = {"width": grid.width, "height": grid.height}
    content |= _tables(puzzle)
    if any(clue.enumeration for clue in puzzle.clues.values()):
        content["showenumerations"] = True
    if puzzle.questions:
        content["clueplacement"] = "blocks"
    if puzzle.solution_word:
        content["answer"] = puzzle.solution_word
    content["clues"] = {
        heading: [_clue(puzzle, slot) for slot in grid.slots_going(direction)]
        for direction, heading in HEADINGS.items()
    }
    if sources := {name: clue.source for name, clue in puzzle.clues.items() if clue.source}:
        content[SOURCES] = sources
    return dump_json(content, ("clues", SOURCES))


def _texts(puzzle: Puzzle) -> dict[str, str]:
    texts = dict(puzzle.texts)
    if date := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", texts.get("date", "")):
        texts["date"] = f"{date[2]}/{date[3]}/{date[1]}"
    marked_up = {name: to_html(texts[name]) for name in HTML_FIELDS.split() if name in texts}
    fields = {name: name for name in TEXT_FIELDS.split()} | {"language": LANGUAGE}
    return marked_up | {field: printable(texts[x]) for x, field in fields.items() if x in texts}


def _tables(puzzle: Puzzle) -> dict[str, Any]:
    grid = puzzle.grid
    answers = {answer_of(grid[cell]) for cell in grid}
    # Where an answer is # or 0, the format's own marks give way.
    block = next(mark for length in count(1) if (mark := "#" * length) not in answers)
    empty = 0 if "0" not in answers else next(x for n in count(1) if (x := ":" * n) not in answers)

    def value(cell: Cell, usual: str | int) -> str | int | None:
        return None if cell in grid.voids else block if grid[cell] == BLOCK else usual or empty

    def labelled(cell: Cell) -> Any:
        number = 0 if puzzle.questions else grid.numbers.get(cell, 0)
        entry: dict[str, Any] = {"cell": value(cell, number)}
        if style := _style(puzzle, cell):
            entry["style"] = style
        if cell in puzzle.revealed:
            entry["value"] = answer_of(grid[cell])
        return entry if len(entry) > 1 else entry["cell"]

    tables: dict[str, Any] = {"block": block, "empty": empty}
    tables["puzzle"] = [list(map(labelled, row)) for row in positions_by_row(grid)]
    if any(answers):
        tables["solution"] = [
            [value(x, answer_of(grid[x])) for x in row] for row in positions_by_row(grid)
        ]
    return tables


def _style(puzzle: Puzzle, cell: Cell) -> dict[str, object]:
    bars = puzzle.grid.bars
    marked = puzzle.solution_cells
    style = {
        "mark": cell in marked and {"BR": str(marked.index(cell) + 1)},
        "shapebg": "circle" * (cell in puzzle.circles),
        "color": puzzle.colours.get(cell, "").lstrip("#"),
        "barred": "T" * ((cell, "v") in bars) + "L" * ((cell, "h") in bars),
    }
    return {name: value for name, value in style.items() if value}


def _clue(puzzle: Puzzle, slot: Slot) -> Any:
    clue = puzzle.shown(slot)
    if not (clue.enumeration or clue.continued or puzzle.questions):
        return [slot.number, to_html(clue)]
    entry: dict[str, Any] = {"number": slot.number, "clue": to_html(clue)}
    if slot.name in puzzle.questions:
        entry |= {"location": puzzle.questions[slot.name], "cells": slot.cells}
    if clue.enumeration:
        entry["enumeration"] = clue.enumeration
    if further := puzzle.slots_of(slot)[1:]:
        entry["continued"] = [
            {"direction": HEADINGS[part.direction], "number": part.number} for part in further
        ]
    return entry
