import io
from dataclasses import replace
from itertools import combinations
from xml.etree import ElementTree

import pytest
from PIL import Image
from pypdf import PdfReader
from support import MINI, THEMED

from gridwright import Clue, Grid, Puzzle, parse_grid, read_grid, read_puzzle, write_puzzle
from gridwright.api.saving import encode
from gridwright.render.drawing import Box, Label, Typefaces
from gridwright.render.manuscript import manuscript_pages
from gridwright.render.newspaper import key_pages, puzzle_pages
from gridwright.render.paper import Printing

HOSTILE = "<script>alert(1)</script> & ]]>"


def clued(grid, text="A clue of the usual length", **fields):
    grid = grid.replace(dict.fromkeys(grid.white_cells, "Q"))
    clues = {slot.name: Clue(f"{text} {slot.name}") for slot in grid.slots}
    return Puzzle(grid, clues, title="Title", author="Author", copyright="© Us", **fields)


def lattice(side):
    return Grid([["#" if (x + 2 * y) % 6 == 5 else "." for x in range(side)] for y in range(side)])


def pdf(puzzle, **options):
    content, warnings = encode(puzzle, "pdf", Printing(**options))
    return PdfReader(io.BytesIO(content)).pages, warnings


def with_clue(text):
    mini = read_puzzle(MINI)
    return replace(mini, clues={**mini.clues, "1A": Clue(text)})


@pytest.mark.parametrize(("paper", "width"), [("letter", 612), ("a4", 595)])
def test_a_daily_puzzle_fits_one_page_without_its_answers(paper, width):
    puzzle = clued(read_grid(THEMED))
    (page,), warnings = pdf(puzzle, paper=paper)
    words = page.extract_text().split()
    assert (round(page.mediabox.width), warnings) == (width, [])
    assert set(puzzle.clues) <= set(words)
    assert not any("Q" in word for word in words)


def edges(label):
    width = label.size * sum(label.face.widths[character] for character in label.text)
    return label.x, label.y - 0.7 * label.size, label.x + width, label.y


def overlap(one, other):
    return all(max(one[n], other[n]) < min(one[n + 2], other[n + 2]) - 0.01 for n in (0, 1))


@pytest.mark.parametrize("is_picture", [False, True])
@pytest.mark.parametrize(
    "puzzle",
    [
        clued(lattice(21)),
        clued(lattice(4), "word " * 400, notes="note " * 1500),
        clued(Grid(["." * 3] * 40), "W" * 60),
    ],
    ids=["large", "wordy", "tall"],
)
def test_every_clue_is_printed_on_the_page_and_over_nothing_else(puzzle, is_picture):
    setting = puzzle, Typefaces(), "a4", is_picture
    for pages in (puzzle_pages(*setting), manuscript_pages(*setting, ["1 Main St"])):
        printed = ""
        for page in pages:
            labels = [shape for shape in page.shapes if isinstance(shape, Label)]
            printed += "".join(label.text for label in labels)
            boxes = list(map(edges, labels))
            assert all(
                min(x, y) > 20 and r < page.width and b < page.height for x, y, r, b in boxes
            )
            assert not any(overlap(*pair) for pair in combinations(boxes, 2))
            blocks = [x for x in page.shapes if isinstance(x, Box) and x.width == x.height > 5]
            for x, y, side, _, _ in blocks:
                assert not any(overlap((x, y, x + side, y + side), box) for box in boxes)
        assert all(name in printed for name in puzzle.clues)


def test_the_key_and_the_manuscript_have_the_answers():
    mini = read_puzzle(MINI)
    assert "5 SOLVE" in " ".join(pdf(mini, solution=True)[0][0].extract_text().split())
    (grid, rows), warnings = pdf(mini, manuscript=True, contact=["1 Main St"])
    assert "1 Main St" in grid.extract_text()
    assert "6 Earlier PRIOR" in " ".join(rows.extract_text().split())
    assert warnings == []


def test_accents_and_cyrillic_are_in_embedded_fonts():
    (page,), warnings = pdf(with_clue("Łódź, café, кот ♞"))
    assert all(word in page.extract_text() for word in ("Łódź", "café", "кот", "♞"))
    fonts = [font.get_object() for font in page["/Resources"]["/Font"].values()]
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)
    assert warnings == []


def test_what_a_solver_would_miss_is_a_warning():
    assert "量 (U+91CF)" in pdf(with_clue("量"))[1][0]
    assert "no clue for 1A" in pdf(with_clue(""))[1][0]


def test_a_clue_is_text_in_svg():
    root = ElementTree.fromstring(encode(with_clue(f"{HOSTILE}\0"), "svg", Printing())[0])
    assert {node.tag.partition("}")[2] for node in root} == {
        *["title", "style", "rect", "circle", "text"]
    }
    assert HOSTILE in [node.text for node in root]


def test_a_png_shows_blocks_bars_colours_and_the_outline():
    grid = Grid(["#..", "...", "..#"], frozenset({((1, 1), "h")}), frozenset({(2, 2)}))
    content, _ = encode(Puzzle(grid, colours={(2, 1): "#FF0000"}), "png", Printing())
    image = Image.open(io.BytesIO(content))

    def colour(x, y):
        return image.getpixel((round(24 + 72 * x), round(24 + 72 * y)))

    assert colour(0.5, 0.5) == colour(1.04, 1.7) == (0, 0, 0)
    assert colour(2.5, 2.5) == colour(2.9, 3) == colour(1.04, 2.7) == (255, 255, 255)
    assert colour(2.5, 1.7) == (255, 0, 0)


def test_a_diagramless_puzzle_hides_its_blocks_until_the_key():
    puzzle = replace(read_puzzle(MINI), diagramless=True)
    for pages, blocks in ((puzzle_pages, 0), (key_pages, 2)):
        shapes = pages(puzzle, Typefaces(), "a4", False)[0].shapes
        assert sum(isinstance(x, Box) and x.width == x.height > 30 for x in shapes) == blocks


def test_a_clue_of_very_many_lines_gets_its_pages(tmp_path):
    puzzle = Puzzle(parse_grid("AT"), {"1A": Clue("a\n" * 2000 + "end")})
    write_puzzle(puzzle, tmp_path / "a.pdf")
    assert "end" in PdfReader(tmp_path / "a.pdf").pages[-1].extract_text()
