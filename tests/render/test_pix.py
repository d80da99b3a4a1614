from dataclasses import replace
from pathlib import Path

import pytest
from playing import CLUES, LARGE, RED, SMALL, YELLOW
from pypdf import PdfReader

from gridwright import InputError, PixPuzzle, PixResult, write_pix
from gridwright.pix.export import save_pix
from gridwright.pix.solver import solving
from gridwright.render.drawing import Box, Label, Typefaces
from gridwright.render.pix.sheets import contact_sheet, picture_png, pix_pages


def test_an_ambiguous_puzzle_gets_no_page(tmp_path):
    with pytest.raises(InputError, match="exactly one solution"):
        write_pix(replace(SMALL, clues=CLUES[:2]), tmp_path / "a.html")
    assert "not proved unique" in write_pix(replace(SMALL, clues=CLUES[:2]), tmp_path / "a.svg")[0]


@pytest.fixture
def solves(monkeypatch):
    """Each puzzle that the solver is given."""
    given, solve_pix = [], solving.solve_pix

    def counting(puzzle, **options):
        given.append(puzzle)
        return solve_pix(puzzle, **options)

    monkeypatch.setattr(solving, "solve_pix", counting)
    return given


def test_a_key_takes_one_solve(tmp_path, solves):
    assert write_pix(SMALL, tmp_path / "a.svg", solution=True) == []
    assert len(solves) == 1


@pytest.mark.parametrize("name", ["a.json", "a.html", "a.svg"])
def test_a_verdict_at_hand_spares_the_solve(tmp_path, solves, name):
    verdict = PixResult("unique", (tuple(RED), tuple(YELLOW), ((0, 2),)))
    printing = {"solution": name == "a.svg", "paper": "a4", "font": None}
    assert save_pix(SMALL, tmp_path / name, verdict=verdict, **printing) == []
    assert (solves, (tmp_path / name).exists()) == ([], True)


def test_a_contact_sheet_tells_apart_names_that_its_fonts_lack():
    picture = picture_png(SMALL.picture)
    assert contact_sheet([("猫", picture)]) != contact_sheet([("犬", picture)])


def luminance(colour):
    parts = [part / 255 for part in bytes.fromhex(colour[1:])]
    linear = [x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4 for x in parts]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05


def test_numbers_have_contrast_on_every_colour():
    steps = ["00", "33", "66", "99", "cc", "ff"]
    palette = tuple(f"#{red}{green}{blue}" for red in steps for green in steps for blue in steps)
    puzzle = PixPuzzle(18, 12, palette, [(at % 18, at // 18, 1, at) for at in range(216)])
    (page,) = pix_pages(puzzle, Typefaces(), "a4", is_picture=False, is_key=False)
    boxes = [shape for shape in page.shapes if isinstance(shape, Box)][::-1]
    numbers = [x for x in page.shapes if isinstance(x, Label) and x.text == "1"]
    assert len(numbers) == 216
    for number in numbers:
        under = next(
            x for x in boxes if 0 < number.x - x.x < x.width and 0 < number.y - x.y < x.height
        )
        darker, lighter = sorted(map(luminance, (number.colour, under.colour)))
        assert lighter / darker >= 4.4


def test_a_large_puzzle_is_printed_in_parts_and_its_solution_whole(cli):
    write_pix(LARGE, "large.json")
    assert cli("convert", "large.json", "a.pdf").code == 0
    texts = [page.extract_text() for page in PdfReader("a.pdf").pages]
    assert (len(texts), "Columns 51 to 100, rows 51 to 100" in texts[3]) == (4, True)
    assert cli("pix", "solve", "large.json", "-o", "key.pdf").code == 0
    assert len(PdfReader("key.pdf").pages) == 1
    assert cli("convert", "large.json", "key.svg", "--solution").code == 0
    assert Path("key.svg").read_text().count(">1</text>") == 9
