from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from gridwright import Clue, Grid, InputError, Puzzle
from gridwright.api.saving import encode
from gridwright.formats.puzzle_file import parse_puzzle
from gridwright.model.cells import typed_cell
from gridwright.model.puzzle import Emphasis
from gridwright.render.paper import Printing

KINDS = ["puz", "ipuz", "jpz", "jpz-zipped", "xd", "across-lite"]
ANSWERS = [*"AEXZÑЖ107$-_:", "HEART", "GO", *map(typed_cell, "#.?")]
AWKWARD = [
    "<b>",
    "&amp;",
    "]]>",
    " ~ ",
    '"',
    "\\",
    "{/",
    "/}",
    "<!--",
    "é",
    "Ã©",
    "<DOWN>",
    "## Grid",
    "🔥",
    "A1. ",
    ";",
]
LINES = st.lists(
    st.sampled_from(AWKWARD) | st.text(st.characters(categories=["L", "N"]), max_size=6), max_size=4
).map(lambda parts: "".join(parts).strip())
ANY_TEXT = st.text(max_size=12) | st.sampled_from(["a\\b", "{/x/}", "a\n\n\nb", "N/A", "(no clue)"])


@st.composite
def puzzles(draw, texts=LINES, rich=False):
    """Without `rich`, only what every format holds."""
    width, height = draw(st.integers(2, 5)), draw(st.integers(2, 5))
    cells = st.sampled_from(["#", "#", ".", *"ABC", *ANSWERS])
    grid = Grid([[draw(cells) for _ in range(width)] for _ in range(height)])

    marks = Counter(cell for row in grid.cells for cell in row)
    assume(all(marks[x] < 4 for x in "X-_？"))  # More are read as cells without answers.

    def some(options):
        options = sorted(options)
        return draw(st.frozensets(st.sampled_from(options), max_size=3)) if options else frozenset()

    if rich:
        bars = some((cell, way) for cell in grid for way in "hv")
        grid = Grid(grid.cells, bars, some(grid.cells_with("#")))
    clues = {slot.name: Clue(text) for slot in grid.slots if (text := draw(texts))}
    names = ("title", "author", "copyright", "notes")
    puzzle = Puzzle(grid, clues, **{name: draw(texts) for name in names})
    if not rich:
        return replace(puzzle, circles=some(x for x in grid if grid[x] in "ABC"))
    for name in some(clues):
        styled = (Emphasis(0, len(clues[name].text), draw(st.sampled_from(["i", "b", "sub"]))),)
        further = tuple(sorted(some(clues.keys() - {name})))
        clues[name] = replace(
            clues[name], source="A book, 1913", emphasis=styled, continued=further
        )
    return replace(
        puzzle,
        details={"editor": "Ed", "date": "2026-03-07"},
        circles=some(grid.white_cells),
        colours=dict.fromkeys(some(grid), "#FF8800"),
        revealed=some(x for x in grid if grid[x] not in "#."),
    )


def through(puzzle, kind):
    content, warnings = encode(puzzle, kind, Printing())
    opened = parse_puzzle(content, "standard input")
    assert opened.notes == []
    return opened.puzzle, [warning for warning in warnings if "cannot hold" in warning]


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=60)
@given(puzzles())
def test_an_ordinary_puzzle_comes_back_the_same(kind, puzzle):
    assert through(puzzle, kind) == (puzzle, [])


@pytest.mark.parametrize("kind", ["ipuz", "jpz", "xd"])
@settings(max_examples=60)
@given(puzzles(rich=True))
def test_the_richer_formats_keep_everything(kind, puzzle):
    assert through(puzzle, kind) == (puzzle, [])


@pytest.mark.parametrize("kind", KINDS)
@settings(max_examples=40)
@given(puzzles(ANY_TEXT.map(str.strip)) | puzzles(rich=True))
def test_a_puzzle_comes_back_or_the_loss_is_reported(kind, puzzle):
    if puzzle.grid.bars and kind in ("puz", "across-lite"):
        with pytest.raises(InputError, match="has no bars"):
            through(puzzle, kind)
        return
    saved, warnings = through(puzzle, kind)
    assert saved.grid.cells == puzzle.grid.cells
    assert bool(warnings) == (saved != puzzle)


@pytest.mark.parametrize(
    ("row", "more", "lost"),
    [
        ("CAT", {"diagramless": True}, "that it is diagramless"),
        ("CAT", {"revealed": frozenset({(1, 0)})}, "the revealed letter at (1,0)"),
        ("CAT", {"solution_cells": ((1, 0),)}, "the solution word"),
        ("C?T", {}, "the choice at (1,0)"),
        (["C", "[AU]", "T"], {}, "the choice at (1,0)"),
        ("C*T", {}, "the star at (1,0)"),
    ],
)
def test_each_loss_is_named(row, more, lost):
    _, warnings = through(Puzzle(Grid([row]), **more), "across-lite")
    assert warnings == [f"Across Lite text cannot hold {lost}"]
