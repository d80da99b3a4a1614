import io
import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image
from playwright.sync_api import expect
from pypdf import PdfReader

from gridwright import InputError, PixPuzzle, PixResult, write_pix
from gridwright.pix.export import save_pix
from gridwright.pix.solver import solving
from gridwright.render.drawing import Box, Label, Typefaces
from gridwright.render.pix.sheets import contact_sheet, picture_png, pix_pages

# A red 4 round the top right corner, a yellow 2 below it, and a red 1.
CLUES = [(0, 0, 4, 0), (2, 1, 4, 0), (0, 1, 2, 1), (1, 1, 2, 1), (0, 2, 1, 0)]
SMALL = PixPuzzle(3, 3, ("#aa0000", "#ffee00"), CLUES, title="<b>Cat</b> & co")
LARGE = PixPuzzle(100, 100, ("#000000",), [(x, y, 1, 0) for x in (0, 50, 99) for y in (0, 50, 99)])
RED, YELLOW = [(0, 0), (1, 0), (2, 0), (2, 1)], [(0, 1), (1, 1)]
PHONE = (360, 640)


def spot(page, cell):
    box, (left, top, size) = page.locator("canvas").bounding_box(), view(page)
    return box["x"] + left + (cell[0] + 0.5) * size, box["y"] + top + (cell[1] + 0.5) * size


def view(page):
    return page.evaluate("[lens.left, lens.top, lens.size]")


def touch(page, *moments):
    """Each moment has the place of every finger."""
    session = page.context.new_cdp_session(page)
    for number, fingers in enumerate([*moments, []]):
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(fingers)]
        is_new = number == 0 or len(fingers) > len(moments[number - 1])
        kind = "touchEnd" if not fingers else "touchStart" if is_new else "touchMove"
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def drag(page, cells, by_touch=False):
    first, *others = spots = [spot(page, cell) for cell in cells]
    if by_touch:
        return touch(page, *([place] for place in spots))
    page.mouse.move(*first)
    page.mouse.down()
    for place in others:
        page.mouse.move(*place)
    return page.mouse.up()


def has_done(page, count):
    expect(page.locator("#progress")).to_contain_text(f"{count} /")


@pytest.mark.parametrize("by_touch", [False, True])
def test_drawing_erasing_undoing_and_solving(play, by_touch):
    page = play(SMALL, PHONE if by_touch else None)
    assert page.locator("h1").text_content() == SMALL.title
    drag(page, [(0, 0), (1, 0), (1, 1)], by_touch)  # Another clue is in the way.
    has_done(page, 0)
    drag(page, RED[1:], by_touch)
    has_done(page, 1)
    page.get_by_role("button", name="Erase").click()
    drag(page, [(2, 0)], by_touch)
    has_done(page, 0)
    page.get_by_role("button", name="Undo").click()
    page.reload()
    has_done(page, 1)
    drag(page, YELLOW[::-1], by_touch)
    expect(page.locator("#solved")).to_be_hidden()
    drag(page, [(0, 2)], by_touch)
    expect(page.locator("#solved")).to_be_visible()
    page.wait_for_function("() => frame === undefined")
    screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    seen = [screen.getpixel(spot(page, cell)) for cell in ((0, 0), (1, 1), (2, 2))]
    assert seen == [(170, 0, 0), (255, 238, 0), (255, 255, 255)]


def test_a_hint_removes_a_wrong_line_and_then_draws_right_ones(play):
    page = play(SMALL)
    drag(page, [(1, 1), (1, 2)])  # A 2 cannot end there, so nothing is drawn.
    drag(page, [(2, 1), (2, 2), (1, 2)])
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#message")).to_contain_text("wrong")
    for count in (1, 2, 3):
        page.get_by_role("button", name="Hint").click()
        has_done(page, count)


def test_pinch_and_pan_on_the_largest_size(play):
    page = play(LARGE, PHONE)
    left, top, size = view(page)
    assert size >= 24
    touch(page, [(250, 400)], [(200, 350)], [(150, 300)])
    assert view(page) == [left - 100, top - 100, size]
    touch(page, [(130, 300), (230, 300)], [(80, 300), (280, 300)])
    assert view(page)[2] == pytest.approx(2 * size)
    page.get_by_role("button", name="Fit").tap()
    assert view(page)[2] * 100 <= PHONE[0]
    centre = spot(page, (50, 50))
    touch(
        page, *([(centre[0] - gap, centre[1]), (centre[0] + gap, centre[1])] for gap in (12, 120))
    )
    clue = spot(page, (50, 50))
    touch(page, [clue], [clue, (30, 200)])  # The first finger of a pinch paints nothing.
    has_done(page, 0)
    touch(page, [clue])
    has_done(page, 1)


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


def test_a_gallery(cli, browser):
    Path("puzzles").mkdir()
    for name in ("Käse Brot", "käse-brot"):
        write_pix(SMALL, f"puzzles/{name}.json")
    write_pix(replace(SMALL, clues=CLUES[:2]), "puzzles/loose.json")
    code, out, err = cli(
        "pix", "site", "puzzles", "--base-url", "https://example.com/a b", "--json"
    )
    assert (code, "clashes" in err, "loose.json: it needs exactly one" in err) == (2, True, True)
    assert [entry["picture"] for entry in json.loads(out)["puzzles"]] == ["pictures/käse-brot.png"]
    assert Image.open("site/pictures/käse-brot.png").getpixel((500, 10)) == (170, 0, 0)
    page, asked = browser.new_page(), []
    page.on("request", lambda request: asked.append(request.url))
    page.add_init_script("navigator.share = async (what) => { window.shared = what }")
    page.goto(Path("site/index.html").resolve().as_uri())
    page.get_by_text(SMALL.title).click()
    base, name = "https://example.com/a%20b", "k%C3%A4se-brot"
    image = page.locator("meta[property='og:image']")
    expect(image).to_have_attribute("content", f"{base}/pictures/{name}.png")
    expect(page.get_by_text("Share on Facebook")).to_be_hidden()
    for _ in range(3):
        page.get_by_role("button", name="Hint").click()
    page.get_by_role("button", name="Share").click()
    assert page.evaluate("shared.url") == f"{base}/play/{name}.html"
    link = page.get_by_text("Share on Facebook").get_attribute("href")
    assert unquote(link).endswith(f"sharer.php?u={base}/play/{name}.html")
    page.get_by_text("‹ All").click()
    expect(page.locator(".solved img")).to_have_attribute("src", f"pictures/{name}.png")
    assert all(url.startswith("file:") for url in asked)
    page.close()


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
