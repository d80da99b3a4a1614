"""The page on which a crossword or an arrowword is played."""

import hashlib
import tomllib
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from gridwright.model.cells import answer_of, every_answer, slashed
from gridwright.model.grid import Cell, Slot
from gridwright.model.puzzle import HEADINGS, Puzzle, pieces_of
from gridwright.model.spelling import LANGUAGES, code_of
from gridwright.render.diagram import Diagram, QuestionCell, questions_by_cell
from gridwright.render.drawing import WHITE, Page, Typefaces, ink_on
from gridwright.render.sheet import credits_of, headings_of, language_of, notes_of
from gridwright.render.svg import to_svg
from gridwright.render.web_page import web_page

_WORDS = Path(__file__).parent / "web" / "crossword" / "words.toml"
_CELL, _BORDER = 40.0, 0.04  # The border is in cells, and holds the outer half of the frame.
_LEAST_TO_TAP = 0.35  # Of a cell that two questions share.


def to_page(puzzle: Puzzle, faces: Typefaces) -> str:
    puzzle, language = replace(puzzle, diagramless=False), language_of(puzzle)
    grid, border = puzzle.grid, _BORDER * _CELL
    diagram = Diagram(puzzle, faces, border, border, _CELL)
    size = grid.width * _CELL + 2 * border, grid.height * _CELL + 2 * border
    picture = Page(*size, list(diagram.shapes(())))
    words = tomllib.loads(_WORDS.read_text("utf-8"))[language]
    notes = (f"*{at} {puzzle.shown(slot).printed}" for slot, at in diagram.notes.items())
    texts = {
        "language": language,
        "title": puzzle.title or words["arrowword" if puzzle.questions else "crossword"],
        "credits": " · ".join(credits_of(puzzle)),
        "notes": "\n".join(notes_of(puzzle)),
        "footnotes": "\n".join(notes),
        "explanation": puzzle.details.get("explanation", ""),
        "copyright": puzzle.copyright,
    }
    data = _data(puzzle) | {"questions": list(_questions(diagram)), "words": words}
    spellings = LANGUAGES.get(code_of(puzzle.details.get("language", "")), LANGUAGES[language])
    data |= {"language": language, "spellings": spellings}
    return web_page("crossword", words | texts, {"picture": to_svg(picture)}, data)


def _questions(diagram: Diagram) -> Iterator[dict[str, Any]]:
    """The part of its cell that opens each entry of an arrowword."""
    puzzle = diagram.puzzle
    order = {slot: at for at, slot in enumerate(puzzle.grid.slots)}
    for (x, y), slots in questions_by_cell(puzzle).items():
        _, *lower = QuestionCell(puzzle, diagram.faces, (x, y), slots).bands(diagram.notes)
        dividers = [min(max(top, _LEAST_TO_TAP), 1 - _LEAST_TO_TAP) for _, _, top, _ in lower]
        for slot, (top, bottom) in zip(slots, pairwise([0, *dividers, 1]), strict=True):
            yield {"entry": order[slot], "x": x, "y": y + top, "height": bottom - top}


def _data(puzzle: Puzzle) -> dict[str, Any]:
    grid = puzzle.grid
    places = {cell: at for at, cell in enumerate(x for x in grid if x in grid.white_cells)}
    order, is_filled = {slot.name: at for at, slot in enumerate(grid.slots)}, grid.is_filled
    printed = grid.replace({cell: slashed(own) for cell, own in puzzle.accepted.items()})

    def square(cell: Cell) -> dict[str, Any]:
        is_given = cell in puzzle.revealed
        several = puzzle.accepted.get(cell)
        return {
            "x": cell[0],
            "y": cell[1],
            "answer": answer_of(printed[cell]) if is_filled or is_given else "",
            "given": is_given,
            "ink": ink_on(puzzle.colours.get(cell, WHITE)),
        } | ({"accepted": every_answer(several)} if several and is_filled else {})

    def entry(slot: Slot) -> dict[str, Any]:
        clue = puzzle.shown(slot)
        return {
            "number": slot.number,
            "question": puzzle.questions.get(slot.name),
            "heading": HEADINGS[slot.direction],
            "cells": [places[cell] for cell in slot.cells],
            "clue": list(pieces_of(clue, clue.printed)),
            "continued": [order[part.name] for part in puzzle.slots_of(slot)[1:]],
        }

    entries = list(map(entry, grid.slots))
    # Progress survives a corrected clue, unless the clues are all that identifies the puzzle.
    # It is stored under this, so nothing that goes into it may change.
    identity = repr((printed.rows, sorted(grid.bars), is_filled or entries))
    return {
        "id": hashlib.sha256(identity.encode()).hexdigest()[:24],
        "width": grid.width,
        "height": grid.height,
        "border": _BORDER,
        "squares": list(map(square, places)),
        "entries": entries,
        "headings": {HEADINGS[way]: shown for way, shown in headings_of(puzzle).items()},
        "solution": [places[cell] for cell in puzzle.solution_cells],
    }
