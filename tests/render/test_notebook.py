import io

import pytest
from PIL import Image
from support import ARROWWORD, MINI, PICTURES, RING, ROOT, fill, grid_of

import gridwright
from gridwright import Draft, Pattern

BLUE, YELLOW = (0xCF, 0xE8, 0xFF), (0xFF, 0xD5, 0x4A)
WORDS = "CAT COW TEN WIN"


def colours_of(thing):
    image = Image.open(io.BytesIO(thing._repr_png_())).convert("RGB")
    return {colour for count, colour in image.getcolors(1 << 24) if count > 200}


@pytest.mark.parametrize(
    ("rows", "words", "expected"),
    [
        (RING, WORDS, set()),
        ("CAT/.#./...", WORDS, {BLUE}),
        (RING, f"{WORDS}:35", {YELLOW}),
        ("Q../.#./...", WORDS, {YELLOW}),
    ],
)
def test_a_result_marks_what_was_typed_and_what_is_wrong(rows, words, expected):
    assert colours_of(fill(rows, words)) & {BLUE, YELLOW} == expected


@pytest.mark.parametrize(
    "make",
    [
        lambda: grid_of("[AE]?*/(HEART)../..#"),
        lambda: gridwright.read_puzzle(MINI),
        lambda: ARROWWORD,
        lambda: Draft(gridwright.read_puzzle(MINI), (), {}),
        lambda: Pattern("found", grid_of(RING)),
        lambda: gridwright.place("4\n3\n0,0,h,cat"),
        lambda: gridwright.read_picture(PICTURES / "sailboat.png"),
        lambda: gridwright.read_pix(ROOT / "tests/stored/pix-1/table.json"),
    ],
)
def test_it_is_drawn_on_white(make):
    assert colours_of(make()) > {(255, 255, 255)}
