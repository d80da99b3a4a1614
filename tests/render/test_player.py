import io
import tomllib
from dataclasses import replace

import pytest
from playing import PHONE, button, middle, press_on_layout, touch
from playwright.sync_api import expect
from pypdf import PdfReader
from support import ARROWWORD, CASES, MINI, ROOT, THEMED, grid_of

from gridwright import Clue, Puzzle, parse_grid, read_grid, read_puzzle
from gridwright.model.spelling import LANGUAGES, base_language

ANSWERS = "BEAMSOLVEPRIORUNTIENEED"
HOSTILE = "</script><img src=x onerror=alert(1)> <!-- {{data}} & <b>"


@pytest.fixture
def mini():
    return read_puzzle(MINI)


def letters(page):
    return "".join(text or "." for text in page.locator(".square").all_text_contents()).rstrip(".")


def active(page):
    return page.locator("#active b").first.text_content()


def tool(page, menu, scope):
    page.get_by_text(menu, exact=True).click()
    page.locator(f"[data-{menu.lower()}={scope}]").click()


def test_solving_by_keyboard(play, mini):
    page = play(mini)
    assert page.locator("#active").text_content() == "1ASmile from ear to ear"
    page.keyboard.type(ANSWERS[:-1].lower() + "x")
    expect(page.locator("#state")).to_contain_text("not all of it is right")
    expect(page.locator("#solved")).to_be_hidden()
    page.keyboard.press("Backspace")
    page.keyboard.type("d")
    expect(page.locator("#solved")).to_be_visible()


def test_moving_about(play, mini):
    page, seen = play(mini), []
    for key in ("ArrowDown", "ArrowDown", "Space", "Tab", "Shift+Tab", "End", "Space", "Enter"):
        page.keyboard.press(key)
        seen.append(active(page))
    assert seen == ["1D", "1D", "5A", "6A", "5A", "5A", "4D", "5D"]
    page.get_by_text("Deal with a knot").click()
    assert (active(page), page.locator(".square.word, .square.cursor").count()) == ("7A", 5)
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.get_by_text("Reveal", exact=True)).to_be_focused()


def test_check_reveal_and_saved_progress(play, mini):
    page = play(mini)
    page.keyboard.type("bxa")
    tool(page, "Check", "word")
    assert page.locator(".wrong").all_text_contents() == ["X"]
    page.reload()
    assert (letters(page), page.locator(".wrong").count()) == ("BXA", 1)
    tool(page, "Reveal", "word")
    assert page.locator(".revealed").all_text_contents() == ["E", "M"]
    page.get_by_text("Reset").click()
    page.get_by_text("Cancel").click()
    assert letters(page) == "BEAM"
    tool(page, "Reveal", "puzzle")
    page.get_by_text("Yes").click()
    expect(page.locator("#result")).to_contain_text("21 revealed")
    page.get_by_text("Close").click()
    page.get_by_text("Reset").click()
    page.get_by_text("Yes").click()
    expect(page.locator(".square").first).to_have_text("")


def test_solving_by_touch_with_a_rebus_in_cyrillic(play):
    page = play(Puzzle(parse_grid("К(ОТ)\nЁЖ")), phone=(360, 640))

    def tap(*keys):
        for key in keys:
            page.get_by_role("button", name=key, exact=True).tap()

    page.locator(".square").first.tap()
    assert active(page) == "1D"
    tap("К", "Ё")
    page.locator(".square").nth(1).tap()
    tap("Rebus", "О", "Ф", "Erase", "Т", "Rebus")
    assert letters(page) == "КОТЁ"
    tap("Ё", "Ж")
    expect(page.locator("#solved")).to_be_visible()


@pytest.mark.parametrize("phone", [(360, 640), (740, 360)])
def test_a_full_size_puzzle_fits_a_phone(play, phone):
    page = play(Puzzle(read_grid(THEMED), title="Title " * 20, notes="Note " * 99), phone)
    for part in ("#board", "#active", "#keyboard", "nav"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") == phone[0]
    assert page.locator(".square").first.bounding_box()["width"] > 17
    expect(page.get_by_text("Check", exact=True)).to_be_hidden()  # It has no answers.
    page.get_by_text("Zoom").tap()
    page.get_by_text("Clues", exact=True).tap()
    page.locator("#clues li").last.tap()
    expect(page.locator(".cursor")).to_be_in_viewport(ratio=0.99)
    assert page.locator(".cursor").bounding_box()["width"] >= 44


def test_the_puzzle_text_stays_text(play, mini):
    texts = dict.fromkeys(("title", "author", "notes", "copyright"), HOSTILE)
    page = play(replace(mini, clues={"1A": Clue(HOSTILE, emphasis=((0, 9, "i"),))}, **texts))
    for part in ("h1", "#notes", "footer", "#active span", "#clues li span"):
        assert page.locator(part).first.text_content() == HOSTILE
    assert page.locator("#active i").text_content() == "</script>"
    assert (page.title(), page.locator("img").count()) == (HOSTILE, 0)


def test_it_plays_without_storage_and_keeps_given_letters(play, mini):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})"
    page = play(replace(mini, revealed=frozenset({(2, 0)})), script=refuse)
    page.keyboard.insert_text("bxá")
    assert letters(page) == "BEA"


def thumbs(page, text):
    """Each touch begins before the last has ended."""
    places = [middle(button(page, letter)) for letter in text]
    moments = [{0: places[0]}]
    for at, place in enumerate(places[1:], 1):
        moments += [{(at - 1) % 2: places[at - 1], at % 2: place}, {at % 2: place}]
    touch(page, *moments)


def test_an_arrowword_by_touch(play):
    page, seen = play(ARROWWORD, PHONE), []
    box = page.locator("#board").bounding_box()
    side = box["width"] / 4
    for down in (0.75, 0.25, 0.25, 0.75):
        page.touchscreen.tap(box["x"] + side / 2, box["y"] + side * down)
        seen.append(page.locator("#active").text_content())
    assert seen == ["→Twinkler", "↓Had lunch", "↓Had lunch", "→Twinkler"]
    thumbs(page, "STARERE")
    assert page.locator("#solution").text_content() == "TEA"
    thumbs(page, "ATEI")
    expect(page.locator("#solved")).to_be_visible()


def test_two_thumbs_lose_no_letter_and_a_mistake_stays_in_view(play, mini):
    page = play(mini, PHONE)
    page.clock.install()
    thumbs(page, ANSWERS[:-1] + "X")
    assert letters(page) == ANSWERS[:-1] + "X"
    for _ in range(2):
        page.clock.run_for(10_000)
        expect(page.get_by_text("not all of it is right")).to_be_in_viewport(ratio=1)
        thumbs(page, "Y")
    button(page, "Erase").tap()
    expect(page.locator("#state")).to_be_hidden()
    thumbs(page, "D")
    expect(page.locator("#solved")).to_be_visible()


def open_entry(page, mini, name):
    page.locator("#clues li", has_text=mini.clues[name].text).click()


def test_backspace_takes_the_letter_just_typed(play, mini):
    page = play(mini)
    open_entry(page, mini, "2D")
    page.keyboard.type("elite")
    open_entry(page, mini, "1A")
    page.keyboard.type("x")
    page.keyboard.press("Backspace")
    assert letters(page)[:3] == ".E."
    page.keyboard.type("beax")
    page.keyboard.press("Backspace")
    assert (letters(page)[:4], active(page)) == ("BEA.", "1A")


def enter(page, text, by_touch):
    if by_touch:
        thumbs(page, text)
    else:
        page.keyboard.type(text)


def cursor(page):
    return page.locator(".square").evaluate_all("all => all.findIndex(x => x.matches('.cursor'))")


@pytest.mark.parametrize("by_touch", [False, True])
@pytest.mark.parametrize(
    ("menu", "scope", "marked"),
    [
        ("Check", "word", "YX"),
        ("Check", "letter", "X"),
        ("Reveal", "word", "EM"),
        ("Reveal", "letter", "M"),
    ],
)
def test_check_and_reveal_act_on_the_answer_just_typed(play, mini, by_touch, menu, scope, marked):
    page = play(mini, PHONE if by_touch else None)
    enter(page, "BYAX", by_touch)
    tool(page, menu, scope)
    assert "".join(page.locator(".wrong, .revealed").all_text_contents()) == marked
    assert (active(page), len(letters(page))) == ("1A", 4)


def test_a_letter_after_a_failed_check_corrects_the_answer(play, mini):
    page = play(mini)
    page.keyboard.type("beax")
    tool(page, "Check", "letter")
    page.keyboard.type("ms")
    assert letters(page) == "BEAMS"


WAYS_ON = {
    "Tab": lambda page: page.keyboard.press("Tab"),
    "Enter": lambda page: page.keyboard.press("Enter"),
    "the button": lambda page: button(page, "Next clue").tap(),
    "the square": lambda page: page.locator(".square").nth(4).tap(),
}


@pytest.mark.parametrize("way", WAYS_ON)
def test_moving_on_after_a_whole_answer_skips_no_clue(play, mini, way):
    page = play(mini, PHONE)
    enter(page, "BEAM", by_touch=way.startswith("the"))
    WAYS_ON[way](page)
    assert (active(page), cursor(page)) == ("5A", 4)


def test_moving_back_after_a_whole_answer_opens_the_entry_before_it(play, mini):
    page = play(mini)
    open_entry(page, mini, "7A")
    page.keyboard.type("untie")
    page.keyboard.press("Shift+Tab")
    assert active(page) == "6A"
    page.keyboard.type("prior")
    assert active(page) == "6A"
    button(page, "Previous clue").click()
    assert active(page) == "5A"


def test_the_first_down_entry_follows_the_last_across(play, mini):
    page = play(mini)
    open_entry(page, mini, "8A")
    page.keyboard.type("need")
    page.locator(".square").first.click()
    assert (active(page), cursor(page)) == ("1D", 0)


def test_an_answer_in_three_entries_is_typed_and_checked_as_one(play, mini):
    page = play(replace(mini, clues={"1A": Clue("In three parts", continued=("8A", "6A"))}))
    page.keyboard.type("beamneedpriox")
    assert letters(page) == "BEAM.....PRIOX.....NEED"
    page.keyboard.press("Tab")
    assert active(page) == "5A"
    page.locator(".square").first.click()
    tool(page, "Check", "word")
    assert page.locator(".wrong").all_text_contents() == ["X"]


@pytest.mark.parametrize(
    ("puzzle", "wrong", "following"),
    [(ARROWWORD, "STAX", "Before, to a poet"), (Puzzle(grid_of("CAT#/O###/WIND")), "CAX", "2A")],
    ids=["arrowword", "criss-cross"],
)
def test_other_kinds_of_puzzle_stay_on_the_answer_just_typed(play, puzzle, wrong, following):
    page = play(puzzle, PHONE)
    thumbs(page, wrong)
    tool(page, "Reveal", "word")
    assert page.locator(".revealed").count() == 1
    button(page, "Next clue").tap()
    assert following in page.locator("#active").text_content()


def test_the_enter_that_ends_a_composition_moves_nowhere(play, mini):
    page = play(mini)
    press_on_layout(page, "Enter", "Enter", keyCode=229)
    assert active(page) == "1A"
    press_on_layout(page, "Enter", "Enter", keyCode=13)
    assert active(page) == "5A"


def reset(page):
    button(page, "Reset").click()
    button(page, "Yes").click()
    expect(page.locator("#restart")).to_have_text("Restore")


def test_a_reset_is_taken_back_at_once_or_on_a_later_visit(play, mini):
    page = play(mini)
    page.keyboard.type("bx")
    tool(page, "Check", "word")
    reset(page)
    press_on_layout(page, "я", "KeyZ", ctrlKey=True)
    assert letters(page) == "BX"
    reset(page)
    page.reload()
    assert letters(page) == ""
    button(page, "Restore").click()
    assert (letters(page), page.locator(".wrong").all_text_contents()) == ("BX", ["X"])


def test_a_solve_outlasts_many_resets_and_restoring_it_loses_nothing(play, mini):
    page = play(mini)
    page.keyboard.type(ANSWERS)
    button(page, "Close").click()
    for letter in "tuvwxyz":
        reset(page)
        page.keyboard.type(letter)
    page.reload()
    button(page, "Reset").click()
    page.get_by_text("Restore: ✓").click()
    button(page, "Close").click()
    assert (letters(page), page.locator("#state").text_content()) == (ANSWERS, "Solved!")
    button(page, "Reset").click()
    page.get_by_text("Restore: 1 / 23").first.click()
    expect(page.locator(".square").first).to_have_text("Z")


@pytest.mark.parametrize("is_arrowword", [True, False])
def test_a_pinch_zooms_to_the_fingers(play, is_arrowword):
    grid = grid_of("/".join(["#" + "." * 12] * 13))
    across = {slot.name: (0, slot.cells[0][1]) for slot in grid.slots if slot.name.endswith("A")}
    page = play(Puzzle(grid, questions=across if is_arrowword else {}), PHONE)
    square = page.locator(".square").nth(9 * 12 + 8)
    (x, y), width = middle(square), square.bounding_box()["width"]
    touch(page, *([(x - gap, y), (x + gap, y)] for gap in (20, 30, 50, 70)))
    # A clock tick, or a click beside the grid, must not lead back to the cursor.
    page.locator("h1").click()
    page.wait_for_function("() => game.seconds > 0")
    assert square.bounding_box()["width"] > 1.5 * width
    assert middle(square) == pytest.approx((x, y), abs=3)


def test_an_answer_lands_in_place_over_its_crossings(play, mini):
    page = play(mini)
    page.keyboard.type("beam")
    open_entry(page, mini, "1D")
    page.keyboard.type("borne")
    assert [letters(page)[at] for at in (0, 5, 10, 15, 20)] == list("BORNE")


def test_typing_goes_on_after_a_menu_or_escape(play, mini):
    page = play(mini)
    menu, press = page.get_by_text("Check", exact=True).click, page.keyboard.press
    detours = [
        [menu, menu],
        [menu, lambda: press("Escape")],
        [lambda: press("Escape")],
        [menu],
        [button(page, "Reset").click, lambda: press("Escape")],
        [page.locator("h1").click],
    ]
    for count, steps in enumerate(detours, 1):
        for step in steps:
            step()
        page.keyboard.type(ANSWERS[count - 1])
        assert (letters(page), page.locator("details[open]").count()) == (ANSWERS[:count], 0)


def test_long_clues_and_rebuses_can_be_read_on_a_narrow_phone(play, mini):
    clue = Clue("A clue that runs on and on, " * 7 + "to its end")
    grid = mini.grid.replace({(1, 0): "WOMANHOODWWW"})
    page = play(replace(mini, grid=grid, clues={"1A": clue}, revealed={(1, 0)}), (320, 568))
    assert page.locator("#active").evaluate("x => x.scrollHeight <= x.clientHeight")
    for part in ("#active span", "#active mark", "#keyboard", "#board"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    square, text = (page.locator(x).first.bounding_box() for x in (".square", ".square span"))
    assert text["width"] <= square["width"] and text["height"] <= square["height"]
    assert page.locator("#active mark").text_content() == letters(page) == "WOMANHOODWWW"


def test_the_grid_stays_still_whatever_the_clue_and_a_pinch_zooms_only_it(play):
    grid = read_grid(THEMED)
    page = play(Puzzle(grid, {"5A": Clue("A clue that runs on and on, " * 6)}), (320, 568))
    page.wait_for_timeout(100)
    before = page.locator("#board").bounding_box()
    button(page, "Next clue").tap()
    page.wait_for_timeout(100)
    assert (active(page), page.locator("#board").bounding_box()) == ("5A", before)
    touch(page, *([(160 - gap, 200), (160 + gap, 200)] for gap in (20, 30, 50, 80)))
    expect(button(page, "Zoom")).to_have_attribute("aria-pressed", "true")
    assert page.evaluate("visualViewport.scale") == 1


def test_a_rebus_is_typed_over_its_letter_and_menus_take_arrows(play, mini):
    page = play(mini)
    for key in ("s", "Home", "Insert", "s", "t", "Enter", "Escape", "Enter", "ArrowDown"):
        page.keyboard.press(key)
    assert letters(page) == "ST"
    expect(page.locator("[data-check=letter]")).to_be_focused()


@pytest.mark.parametrize("is_arrowword", [False, True])
def test_a_print_has_the_grid_and_all_its_clues(play, is_arrowword):
    grid = read_grid(THEMED)
    puzzle = Puzzle(grid, {slot.name: Clue(f"Clue of {slot.name} here") for slot in grid.slots})
    if is_arrowword:
        puzzle = replace(ARROWWORD, clues={**ARROWWORD.clues, "5A": Clue("So very long " * 9)})
    (sheet,) = PdfReader(io.BytesIO(play(puzzle, PHONE).pdf())).pages
    text = "".join(sheet.extract_text().split())
    assert all(clue.text.replace(" ", "") in text for clue in puzzle.clues.values())
    assert "Zoom" not in text and "QWERTY" not in text


def test_the_controls_are_in_the_puzzles_language(play, cli):
    words = tomllib.loads(
        (ROOT / "solver/gridwright/render/web/crossword/words.toml").read_text("utf-8")
    )
    assert {code: own.keys() for code, own in words.items()} == dict.fromkeys(
        map(base_language, LANGUAGES), words["en"].keys()
    )
    cli("convert", CASES / "rebus-commas.xd", "-o", "a.xd", "--language", "de")
    page = play(replace(read_puzzle("a.xd"), grid=grid_of("OEL/H#A/RAD")), (320, 568))
    assert page.locator("html").get_attribute("lang") == "de"
    assert page.locator("nav").evaluate("x => x.scrollWidth <= x.clientWidth")
    page.keyboard.insert_text("öx")
    page.get_by_text("Prüfen").tap()
    button(page, "Rätsel").first.tap()
    expect(page.locator("#message")).to_have_text("Falsche Buchstaben: 1.")
    assert letters(page) == "OEX" and page.locator("#keyboard").text_content()[:6] == "QWERTZ"


@pytest.mark.parametrize("answer", ["cat", "cut"])
def test_either_of_two_answers_is_right(play, answer):
    page = play(read_puzzle(CASES / "two-answers.puz"))
    page.keyboard.type(f"{answer}wincowte")
    expect(page.locator("#solved")).to_be_visible()
    assert page.locator(".square").nth(1).text_content() == "A/U"


def test_a_sign_goes_in_the_square_of_its_consonant(play):
    page = play(Puzzle(parse_grid("किताब\nक्षी##")))
    page.keyboard.insert_text("किताबकिक्ष")
    expect(page.locator("#solved")).to_be_hidden()
    page.keyboard.insert_text("ी")
    expect(page.locator("#solved")).to_be_visible()
