"""A puzzle as a picture, a PDF or a page to play, with warnings of what a solver would miss."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from gridwright.model.messages import InputError, listed, one_line
from gridwright.model.puzzle import Puzzle, label_of, word_bank_of
from gridwright.render.booklet import numbered, small_key_pages
from gridwright.render.diagram import is_criss_cross, overlong
from gridwright.render.drawing import Page, Typefaces
from gridwright.render.manuscript import MANUSCRIPT_MARGIN, manuscript_pages
from gridwright.render.newspaper import arrowword_pages, key_pages, puzzle_pages
from gridwright.render.paper import Printing
from gridwright.render.sheet import MARGIN, dotted, number_pages
from gridwright.render.worksheet import worksheet_pages

_WIDEST_ON_PAPER = 45  # Cells are then 4 mm across.
_WIDEST_ARROWWORD = 18


def printed(puzzle: Puzzle, kind: str, printing: Printing) -> tuple[bytes, list[str]]:
    faces = Typefaces(Path(printing.font) if printing.font else None)
    if kind == "html":
        from gridwright.render.crossword_page import to_page

        if not puzzle.grid.slots:
            raise InputError("the grid has no entries, so there is nothing to play")
        content = to_page(puzzle, faces).encode()
    else:
        pages = _pages(puzzle, faces, printing, kind != "pdf")
        number_pages(pages, faces, MANUSCRIPT_MARGIN if printing.manuscript else MARGIN)
        content = drawn(pages, kind, puzzle.title, puzzle.author)
    warnings = list(_warnings(puzzle, kind, printing))
    if not printing.manuscript and (long := overlong(puzzle, faces)):
        where = "in the clue bar" if kind == "html" else "under the grid"
        names = listed([label_of(puzzle, slot) for slot in long])
        warnings.append(f"too long for a cell, and so shown {where}: the clue of {names}")
    return content, warnings + font_warnings(faces)


def booklet(puzzles: Sequence[Puzzle], printing: Printing, title: str) -> tuple[bytes, list[str]]:
    """A PDF of the puzzles and then their keys or, with `solution`, of the keys alone."""
    faces = Typefaces(Path(printing.font) if printing.font else None)
    titled = [numbered(puzzle, number) for number, puzzle in enumerate(puzzles, 1)]
    pages, warnings = list[Page](), list[str]()
    for number, puzzle in enumerate(titled, 1):
        if not printing.solution:
            own = replace(puzzle, copyright=dotted(title, puzzle.copyright))
            pages += _pages(own, faces, printing, is_picture=False)
        remarks = [*_warnings(puzzle, "pdf", printing)]
        remarks += ["the grid is not filled, so it has no key"] * (not puzzle.grid.is_filled)
        warnings += (f"puzzle {number}: {remark}" for remark in remarks)
    if filled := [puzzle for puzzle in titled if puzzle.grid.is_filled]:
        pages += small_key_pages(filled, faces, printing.paper, title)
    if not pages:
        raise InputError("none of the grids is filled, so there are no keys")
    number_pages(pages, faces, MARGIN)
    authors = ", ".join(dict.fromkeys(puzzle.author for puzzle in puzzles if puzzle.author))
    return drawn(pages, "pdf", title, authors), warnings + font_warnings(faces)


def font_warnings(faces: Typefaces) -> list[str]:
    characters = listed([f"{x} (U+{ord(x):04X})" for x in sorted(faces.missing)], 4)
    advice = "`font` names a TrueType font to draw from"
    return [f"the fonts lack {characters}; {advice}"] if characters else []


def _pages(puzzle: Puzzle, faces: Typefaces, printing: Printing, is_picture: bool) -> list[Page]:
    if printing.manuscript:
        return manuscript_pages(puzzle, faces, printing.paper, is_picture, printing.contact)
    if puzzle.questions:
        return arrowword_pages(puzzle, faces, printing.paper, is_picture, printing.solution)
    blank = worksheet_pages if is_criss_cross(puzzle.grid) else puzzle_pages
    pages = key_pages if printing.solution else blank
    return pages(puzzle, faces, printing.paper, is_picture)


def drawn(pages: list[Page], kind: str, title: str, author: str = "") -> bytes:
    """Each writer loads a library of its own, so only the one that is needed is imported."""
    if kind == "pdf":
        from gridwright.render.pdf import to_pdf

        return to_pdf(pages, one_line(title), one_line(author))
    if kind == "svg":
        from gridwright.render.svg import to_svg

        return to_svg(pages[0], title).encode()
    from gridwright.render.png import to_png

    return to_png(pages[0])


def _warnings(puzzle: Puzzle, kind: str, printing: Printing) -> Iterator[str]:
    grid, shows_answers = puzzle.grid, printing.solution or printing.manuscript
    needs_clues = (
        printing.manuscript
        or kind == "html"
        or ((puzzle.clues or puzzle.questions) and not printing.solution)
    )
    if needs_clues and puzzle.unclued and (puzzle.clues or not word_bank_of(puzzle)):
        names = listed([label_of(puzzle, slot) for slot in puzzle.unclued], 6)
        yield f"there is no clue for {names}; `draft_clues` drafts them"
    if not grid.is_filled and (shows_answers or kind == "html"):
        ending = "the page cannot check or reveal" if kind == "html" else "answers are missing"
        yield f"the grid is not filled, so {ending}"
    if printing.manuscript and not printing.contact:
        yield "the manuscript has no contact details; give each line with `contact`"
    if kind == "html" and puzzle.diagramless:
        yield "the page shows the diagram of this diagramless puzzle"
    if kind == "pdf" and max(grid.width, grid.height * 0.75) > _WIDEST_ON_PAPER:
        yield "the cells are under 4 mm on this paper; an .svg can be printed at any size"
    elif (
        kind == "pdf"
        and puzzle.questions
        and max(grid.width, grid.height * 0.78) > _WIDEST_ARROWWORD
    ):
        yield "the smallest clues are under 4 points on this paper; an .svg can be printed larger"
    texts = [*puzzle.texts.values(), *(clue.text for clue in puzzle.clues.values())]
    if kind != "html" and {"R", "AL"} & set(map(unicodedata.bidirectional, "".join(texts))):
        yield "right-to-left text may print in the wrong order; the .html page shows it properly"
