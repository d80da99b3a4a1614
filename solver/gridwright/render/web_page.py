"""Web pages that need no other file and no network, and the one on which a crossword is played."""

import base64
import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from pathlib import Path
from typing import Any

from gridwright.model.cells import answer_of
from gridwright.model.grid import Cell, Slot
from gridwright.model.messages import printable
from gridwright.model.puzzle import HEADINGS, Puzzle, pieces_of
from gridwright.render.diagram import Diagram
from gridwright.render.drawing import WHITE, Page, Typefaces, ink_on
from gridwright.render.sheet import credits_of, headings_of, notes_of
from gridwright.render.svg import to_svg

_FOLDER = Path(__file__).with_name("web")
_CELL, _BORDER = 40.0, 0.04  # The border is in cells, and holds the outer half of the frame.


def web_page(name: str, texts: Mapping[str, str], markup: Mapping[str, str], data: object) -> str:
    """The folder `name` has the template. `texts` are escaped; `markup` must be safe already.

    The page's policy lets only its own script run, and lets it fetch nothing.
    """

    def joined(pattern: str) -> str:
        files = [*_FOLDER.glob(pattern), *sorted((_FOLDER / name).glob(pattern))]
        return "\n".join(file.read_text("utf-8") for file in files)

    script = f'"use strict";\n{joined("*.js")}'
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = (
        "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src 'self' file: data:"
    )
    policy += f"; script-src 'sha256-{digest}'"
    content = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")
    parts = {key: escape(printable(text)) for key, text in texts.items()} | dict(markup)
    parts["head"] = (
        '<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<title>{parts["title"]}</title>\n<link rel="icon" href="data:,">\n'
        f"<style>{joined('*.css')}</style>"
    )
    parts["scripts"] = (
        f'<script id="data" type="application/json">{content}</script>\n<script>{script}</script>'
    )
    template = (_FOLDER / name / "page.html").read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda key: parts[key[1]], template)


def to_page(puzzle: Puzzle, faces: Typefaces) -> str:
    puzzle = replace(puzzle, diagramless=False)
    grid, border = puzzle.grid, _BORDER * _CELL
    shapes = Diagram(puzzle, faces, border, border, _CELL).shapes(())
    picture = Page(grid.width * _CELL + 2 * border, grid.height * _CELL + 2 * border, list(shapes))
    texts = {
        "title": puzzle.title or ("Arrowword" if puzzle.questions else "Crossword"),
        "credits": " · ".join(credits_of(puzzle)),
        "notes": "\n".join(notes_of(puzzle)),
        "explanation": puzzle.details.get("explanation", ""),
        "copyright": puzzle.copyright,
    }
    return web_page("crossword", texts, {"picture": to_svg(picture)}, _data(puzzle))


def _data(puzzle: Puzzle) -> dict[str, Any]:
    grid = puzzle.grid
    places = {cell: at for at, cell in enumerate(x for x in grid if x in grid.white_cells)}

    order, is_filled = {slot.name: at for at, slot in enumerate(grid.slots)}, grid.is_filled

    def square(cell: Cell) -> dict[str, Any]:
        is_given = cell in puzzle.revealed
        return {
            "x": cell[0],
            "y": cell[1],
            "answer": answer_of(grid[cell]) if is_filled or is_given else "",
            "given": is_given,
            "ink": ink_on(puzzle.colours.get(cell, WHITE)),
        }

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
    identity = repr((grid.rows, sorted(grid.bars), grid.is_filled or entries))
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
