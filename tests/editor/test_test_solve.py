"""Test-solving a puzzle in the editor."""

from playwright.sync_api import expect

RING = "CAT/O#E/WIN"
SAVED_PROGRESS = "Object.entries(localStorage).filter(([key]) => key.includes('-crossword-'))"


def open_test_solve(tab):
    tab.click("Test-solve")
    solver = tab.page.frame_locator("iframe")
    expect(solver.locator("#typing")).to_be_focused()
    return solver


def test_one_escape_closes_it_and_it_opens_empty_again(edit):
    tab = edit(RING)
    solver = open_test_solve(tab)
    tab.type("catwincowte")
    expect(solver.locator("#solved")).to_be_visible()
    for _ in range(2):
        tab.press("Escape")
        expect(tab("iframe")).to_have_count(0)
        solver = open_test_solve(tab)
        tab.type("c")
        expect(solver.locator("#squares")).to_have_text("C")
    assert tab.rows == RING


def test_escape_first_cancels_a_rebus_and_with_shift_leads_to_the_buttons(edit):
    tab = edit(RING)
    solver = open_test_solve(tab)
    tab.press("Insert Escape")
    expect(solver.locator("#rebus")).to_have_attribute("aria-pressed", "false")
    tab.press("Shift+Escape")
    expect(solver.get_by_text("Check", exact=True)).to_be_focused()
    tab.press("Escape")
    expect(tab("iframe")).to_have_count(0)


def test_it_neither_shows_nor_changes_saved_progress(edit):
    tab = edit(RING)
    open_test_solve(tab)
    key = tab("iframe").element_handle().content_frame().evaluate("storageKey")
    tab.click("Close")
    progress = {"version": 1, "letters": list("CATOEWIN"), "marks": [""] * 8}
    tab.page.evaluate("([key, x]) => localStorage.setItem(key, JSON.stringify(x))", [key, progress])
    before = tab.page.evaluate(SAVED_PROGRESS)
    solver = open_test_solve(tab)
    tab.type("x")
    expect(solver.locator("#squares")).to_have_text("X")
    assert tab.page.evaluate(SAVED_PROGRESS) == before
