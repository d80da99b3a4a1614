"""Playing a Link-a-Pix, and its gallery, in a browser."""

import io
import json
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote

import pytest
from PIL import Image
from playing import (
    CLUES,
    LARGE,
    PHONE,
    RED,
    SMALL,
    YELLOW,
    button,
    drag,
    has_done,
    press_on_layout,
    says,
    spots,
    touch,
    view,
)
from playwright.sync_api import expect
from support import PICTURES

from gridwright import PixPuzzle, make_pix, read_picture, write_pix

# A pair of 5s along the top, and one of a like colour along the bottom.
ROWS = PixPuzzle(
    5,
    4,
    ("#008800", "#886600"),
    [(x, y, n, c) for y, n, c in ((0, 5, 0), (3, 5, 1)) for x in (0, 4)],
)
TOP = [(x, 0) for x in range(5)]
# The black 3s could be joined through the middle, which is the only way for the red ones.
CHOICE = PixPuzzle(
    3,
    3,
    ("#000000", "#dd0000"),
    [(1, 0, 3, 0), (2, 1, 3, 0), (0, 1, 3, 1), (1, 2, 3, 1), (0, 2, 1, 0)],
)
# The black 5s are joined rightly round the corner, or wrongly through the only way for the red 3s.
DETOUR = PixPuzzle(
    40,
    3,
    ("#000000", "#dd0000"),
    [(0, 0, 5, 0), (3, 1, 5, 0), (1, 1, 3, 1), (2, 2, 3, 1), (1, 2, 1, 0)],
)
WRONG, RIGHT = ([(0, 0), (1, 0), (2, 0), bend, (3, 1)] for bend in ((2, 1), (3, 0)))
SIX = PixPuzzle(2, 6, ("#000000", "#dd0000"), [(x, y, 2, y % 2) for y in range(6) for x in (0, 1)])


def lines(page):
    return sorted(page.evaluate("[...game.lines].map(line => line.map(x => lens.place(x)))"))


@pytest.mark.parametrize("by_touch", [False, True])
def test_drawing_erasing_undoing_and_solving(play, by_touch):
    page = play(SMALL, PHONE if by_touch else None)
    assert page.locator("h1").text_content() == SMALL.title
    drag(page, [(0, 0), (1, 0), (1, 1)], by_touch)
    says(page, "The 2 is in the way")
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
    seen = [screen.getpixel(spot) for spot in spots(page, ((0, 0), (1, 1), (2, 2)))]
    assert seen == [(170, 0, 0), (255, 238, 0), (255, 255, 255)]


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
    (centre,) = spots(page, [(50, 50)])
    touch(
        page, *([(centre[0] - gap, centre[1]), (centre[0] + gap, centre[1])] for gap in (12, 120))
    )
    (clue,) = spots(page, [(50, 50)])
    touch(page, [clue], [clue, (30, 200)])  # The first finger of a pinch paints nothing.
    has_done(page, 0)
    touch(page, [clue])
    has_done(page, 1)


def test_a_newcomer_is_shown_the_rule_and_told_why_a_step_is_refused(play):
    page = play(ROWS, PHONE)
    expect(page.locator("#lesson")).to_contain_text("both ends included")
    expect(page.locator("#lesson svg")).to_be_in_viewport(ratio=1)
    drag(page, [(0, 0), (0, 1), (0, 2), (0, 3)])
    says(page, "That 5 has another colour")
    drag(page, [(0, 2), (1, 2), (2, 2)])
    says(page, "The next cell must be the other 5. A 5 needs exactly 5 cells, both ends included")
    drag(page, [(0, 3), (1, 3), (1, 2)])
    says(page, "Another path is in the way")
    assert len(lines(page)) == 2
    page = play(replace(SMALL, width=2, height=2, clues=[(0, 0, 4, 0), (0, 1, 4, 0)]), PHONE)
    drag(page, [(0, 0), (0, 1)])
    says(page, "That would be only 2 cells")


@pytest.mark.parametrize("reach", [2, 3, 5], ids=["touching", "overlapping", "retracing"])
def test_two_halves_join_where_they_meet(play, reach):
    page = play(ROWS, PHONE)
    drag(page, TOP[:3])
    drag(page, TOP[::-1][:reach])
    has_done(page, 1)
    button(page, "Undo").tap()
    assert lines(page) == [[[0, 0], [1, 0], [2, 0]]]


def test_halves_of_the_wrong_length_both_stay(play):
    page = play(ROWS, PHONE)
    drag(page, [(0, 0), (1, 0), (1, 1), (2, 1)])
    drag(page, [(4, 0), (4, 1), (3, 1), (2, 1)])
    says(page, "the halves would have 7 cells")
    assert list(map(len, lines(page))) == [4, 3]


def test_redo_and_starting_again(play):
    page = play(SMALL, PHONE)
    drag(page, RED)
    drag(page, YELLOW)
    for name, count in (("Undo", 1), ("Redo", 2), ("Start again", 0), ("Undo", 2), ("Undo", 1)):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
        button(page, name).tap()
        has_done(page, count)
    drag(page, [(0, 2)])
    expect(button(page, "Redo")).to_be_disabled()


def test_undo_brings_back_a_cleared_puzzle_on_a_later_visit(play):
    page = play(SMALL, PHONE)
    drag(page, RED)
    button(page, "Start again").tap()
    page.reload()
    has_done(page, 0)
    button(page, "Undo").tap()
    has_done(page, 1)


def undo_until_solved(page, presses):
    for _ in range(presses):
        expect(page.locator("#solved")).to_be_hidden()
        button(page, "Undo").click()
    expect(page.locator("#solved")).to_be_visible()


def solve_small(page):
    for path in (RED, YELLOW, [(0, 2)]):
        drag(page, path, by_touch=False)


def test_undo_brings_back_a_solve_after_further_moves_and_a_reload(play):
    page = play(SMALL)
    solve_small(page)
    button(page, "Start again").click()
    drag(page, RED[:2], by_touch=False)
    page.reload()
    undo_until_solved(page, presses=2)
    button(page, "Redo").click()
    page.reload()
    undo_until_solved(page, presses=1)


def test_many_false_starts_do_not_push_out_a_solve(play):
    page = play(SMALL)
    solve_small(page)
    for start in (RED[:2], RED[:3], RED[:1:-1], RED[:0:-1], YELLOW, YELLOW[::-1], [(0, 2)]):
        button(page, "Start again").click()
        drag(page, start, by_touch=False)
    page.reload()
    undo_until_solved(page, presses=10)  # Two for the present start, and for each of four others.


def test_a_move_in_another_tab_keeps_the_cleared_solve(play):
    one = play(SMALL)
    other = one.context.new_page()
    other.goto(one.url)
    drag(other, RED, by_touch=False)
    has_done(one, 1)
    for path in (YELLOW, [(0, 2)]):
        drag(one, path, by_touch=False)
    button(one, "Start again").click()
    other.wait_for_function("() => !game.lines.size")
    drag(other, RED[:2], by_touch=False)
    other.reload()
    undo_until_solved(other, presses=2)


def only_path(page):
    (line,) = lines(page)
    return min(path := list(map(tuple, line)), path[::-1])


@pytest.mark.parametrize("drawn", [WRONG, WRONG[::-1]], ids=["forwards", "backwards"])
def test_a_finished_path_is_corrected_from_either_number(play, drawn):
    page = play(DETOUR, PHONE)
    drag(page, drawn)
    before = view(page)
    dragged_back = [(3, 1), (2, 1), (2, 0), (3, 0), (3, 1)]
    skipping_cells = [(0, 0), (2, 0), (3, 0), (3, 1)]
    for stroke in (RIGHT, RIGHT[::-1], dragged_back, skipping_cells):
        drag(page, stroke)
        assert (only_path(page), view(page)) == (RIGHT, before)
        button(page, "Undo").tap()
        assert only_path(page) == WRONG


def test_dragging_back_shortens_a_finished_path_or_removes_it(play):
    page = play(DETOUR)
    drag(page, WRONG, by_touch=False)
    drag(page, WRONG[:1:-1], by_touch=False)
    assert only_path(page) == WRONG[:3]
    drag(page, RIGHT[2:], by_touch=False)
    drag(page, RIGHT, by_touch=False)  # Tracing it again changes nothing.
    assert only_path(page) == RIGHT
    drag(page, RIGHT[::-1], by_touch=False)
    assert lines(page) == []


@pytest.mark.parametrize("length", [4, 5], ids=["unfinished", "finished"])
def test_a_short_stroke_from_its_number_replaces_a_path(play, length):
    page = play(DETOUR, PHONE)
    drag(page, WRONG[:length])
    drag(page, [(0, 0), (0, 1)])
    assert only_path(page) == [(0, 0), (0, 1)]


def test_a_finished_path_is_corrected_by_keyboard(play):
    page = play(DETOUR)
    drag(page, WRONG, by_touch=False)
    for key in ["Space", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    assert only_path(page) == RIGHT
    for key in ["Space", "Backspace", "Backspace", "Space"]:
        page.keyboard.press(key)
    assert only_path(page) == RIGHT[:3]


def test_a_tap_or_a_swipe_on_its_number_leaves_a_finished_path(play):
    page = play(DETOUR, PHONE)
    drag(page, RIGHT)
    drag(page, [(0, 0)])
    says(page, "Erase removes this path")
    drag(page, [(3, 1), *((x, 1) for x in range(4, 11))])
    says(page, "The path is kept")
    assert only_path(page) == RIGHT
    drag(page, [(1, 1), (2, 1), (2, 2)])
    before, left = lines(page), view(page)[0]
    drag(page, [(3, 1), (2, 1), (1, 1)])  # Another path is in the way, so this moves the board.
    assert lines(page) == before and view(page)[0] < left


@pytest.mark.parametrize(
    "keys",
    ["я KeyZ н KeyY р KeyH т KeyN", "ζ KeyZ υ KeyY η KeyH ν KeyN", "z KeyY y KeyZ h KeyH n KeyN"],
    ids=["Russian", "Greek", "QWERTZ"],
)
def test_shortcuts_work_on_other_layouts(play, keys):
    page = play(SMALL)
    undo, redo, hint, following = zip(keys.split()[::2], keys.split()[1::2], strict=True)
    press_on_layout(page, *following)
    assert page.locator("#whereabouts").text_content().startswith("Row 2, column 1")
    press_on_layout(page, *hint)
    has_done(page, 1)
    press_on_layout(page, ";", "KeyZ", ctrlKey=True)  # Dvorak has no letter there.
    has_done(page, 1)
    press_on_layout(page, *undo, ctrlKey=True)
    has_done(page, 0)
    press_on_layout(page, *redo, metaKey=True)
    has_done(page, 1)


def test_a_slip_of_the_finger_loses_nothing(play):
    page = play(ROWS, PHONE)
    drag(page, TOP[:4])
    drag(page, [(0, 0), (0, 1)])
    says(page, "Undo brings back the earlier path")
    button(page, "Undo").tap()
    drag(page, [(3, 0), (4, 0), (3.4, 0)])
    has_done(page, 1)


def test_the_board_follows_a_path_that_leaves_the_view(play):
    page = play(PixPuzzle(40, 1, ("#000000",), [(0, 0, 14, 0), (13, 0, 14, 0)]), PHONE)
    ((x, y),) = spots(page, [(0, 0)])
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(PHONE[0] - 5, y)
    page.wait_for_function("() => game.isSolved")
    page.mouse.up()
    has_done(page, 1)


def test_only_a_tap_erases(play):
    page = play(replace(ROWS, width=40, height=40), PHONE)
    drag(page, TOP)
    drag(page, [(0, 3), (1, 3), (2, 3), (3, 3)])
    before = lines(page)
    for start in ((2, 0), (2, 3)):
        left = view(page)[0]
        touch(page, *([(x - step, y)] for x, y in spots(page, [start]) for step in (0, 10, 15)))
        assert view(page)[0] == left - 15
    button(page, "Erase").tap()
    drag(page, [(4, 0), (3, 1), (3, 3)])
    assert lines(page) == before
    drag(page, [(3, 3)])
    assert len(lines(page)) == 1
    drag(page, [(3, 0)])  # Erase is off again, so this only chooses the path.
    says(page, "Erase removes this path")
    button(page, "Erase").tap()
    assert lines(page) == []


def test_like_colours_have_different_shapes_and_partners_are_ringed(play):
    page = play(ROWS, PHONE)

    def colours_at(*cells):
        page.wait_for_function("() => frame === undefined")
        screen = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        return [screen.getpixel(spot) for spot in spots(page, cells)]

    assert colours_at((0.38, 0.38), (0.38, 3.38)) == [(255, 255, 255), (0x88, 0x66, 0)]
    drag(page, [(0, 0)])
    says(page, "to its ringed twin")
    twin, stranger = colours_at((3.562, 0.438), (3.562, 2.562))
    assert twin == (0x16, 0x53, 0xB5) != stranger


def test_a_hint_points_at_a_wrong_path_before_it_removes_it_and_gives_reasons(play):
    page = play(CHOICE, PHONE)
    drag(page, [(1, 0), (1, 1), (2, 1)])
    for text, count in {
        "wrong: it cuts off the ringed 3": 1,
        "The wrong path is gone": 0,
        "the ringed 3 had no other way": 1,
        "the ringed 3 had no other way to a twin": 2,
    }.items():
        button(page, "Hint").tap()
        says(page, text)
        has_done(page, count)
    assert [line[1] for line in lines(page)] == [[1, 1], [2, 0]]


def test_undo_leaves_what_another_tab_drew(play):
    one = play(replace(SIX, height=7, clues=[*SIX.clues, (0, 6, 1, 0)]))
    other = one.context.new_page()
    other.goto(one.url)
    drag(one, [(0, 0), (1, 0)], by_touch=False)
    for y in range(1, 6):
        drag(other, [(0, y), (1, y)], by_touch=False)
    has_done(one, 6)
    button(one, "Undo").click()
    for page in (one, other):
        has_done(page, 5)
    assert [line[0][1] for line in lines(one)] == [1, 2, 3, 4, 5]


def test_playing_by_keyboard(play):
    page = play(SMALL)

    def press(keys):
        for key in keys.replace("→", "ArrowRight").replace("↓", "ArrowDown").split():
            page.keyboard.press(key)

    press("Space → → Backspace ↓")
    says(page, "The 2 is in the way")
    press("→ ↓")
    has_done(page, 1)
    press("Delete Control+z Control+y Control+z")
    has_done(page, 1)
    press("n Enter Shift+N")
    expect(page.locator("#whereabouts")).to_have_text("Row 2, column 2: number 2 in colour 2.")
    press("Space ArrowLeft")
    expect(page.locator("#solved")).to_be_visible()


def test_the_help_opens_at_its_start_on_a_low_screen(play):
    page = play(SMALL, (568, 320))
    button(page, "Help").tap()
    expect(page.locator("#rules p").first).to_be_in_viewport(ratio=0.99)


def test_a_picture_is_played_to_the_end_on_a_phone(play):
    puzzle = make_pix(read_picture(PICTURES / "mushroom.png", size=11))
    page = play(puzzle, PHONE)
    for number, path in enumerate(puzzle.paths):
        half = len(path) // 2 if len(path) > 3 and number % 2 else 0
        for part in filter(None, (path[:half], path[half:][::-1])):
            drag(page, part)
    expect(page.locator("#solved")).to_be_visible()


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


def test_the_gallery_keeps_its_tick_while_a_puzzle_is_played_again(cli, browser):
    Path("puzzles").mkdir()
    write_pix(SMALL, "puzzles/small.json")
    assert cli("pix", "site", "puzzles").code == 0
    page = browser.new_page()
    page.goto(Path("site/index.html").resolve().as_uri())
    page.get_by_text(SMALL.title).click()
    solve_small(page)
    for name in ("Undo", "Start again", "Hint"):
        button(page, name).click()
        page.get_by_text("‹ All").click()
        expect(page.locator(".solved img")).to_have_attribute("src", "pictures/small.png")
        page.get_by_text(SMALL.title).click()
    page.close()


def test_a_site_with_no_address_shows_how_far_each_puzzle_has_come(cli, browser):
    Path("puzzles").mkdir()
    write_pix(SMALL, "puzzles/small.json")
    write_pix(ROWS, "puzzles/rows.json")
    assert cli("pix", "site", "puzzles").code == 0
    context = browser.new_context()
    page = context.new_page()
    page.goto(Path("site/index.html").resolve().as_uri())
    page.get_by_text(SMALL.title).click()
    drag(page, YELLOW, by_touch=False)
    drag(page, RED[:2], by_touch=False)
    page.get_by_text("‹ All").click()
    expect(page.locator(".started")).to_have_text(["Started: 1 of 3 paths"])
    # On any host, it shares the address at which it was found.
    context.route("https://example.com/**", lambda x: x.fulfill(path="site/play/rows.html"))
    page.goto("https://example.com/any/play/rows.html")
    assert unquote(page.locator("#facebook").get_attribute("href")).endswith(f"u={page.url}")
    context.close()
