from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import ARROWWORD, MINI, THEMED

from gridwright import Clue, Puzzle, parse_grid, read_grid, read_puzzle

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
    expect(page.locator("#message")).to_contain_text("not all of it is right")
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
    tap("Ж")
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


def test_an_arrowword_by_touch(play):
    page, seen = play(ARROWWORD, phone=(360, 640)), []
    for _ in range(2):
        page.locator(".question").first.tap()
        seen.append(page.locator("#active").text_content())
    assert seen == ["↓Had lunch", "→Twinkler"]
    page.keyboard.type("starere")
    assert page.locator("#solution").text_content() == "TEA"
    page.keyboard.type("a")
    page.locator(".square").nth(1).tap()
    page.keyboard.type("i")
    expect(page.locator("#solved")).to_be_visible()
