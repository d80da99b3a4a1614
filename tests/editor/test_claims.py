"""The light, the marks, the caption and Check hold only for the inputs they were found for."""

import re

import pytest
from editing import PATIENCE, RING_WORDS, TWO_RINGS_WORDS
from playwright.sync_api import expect
from support import RING, THEMED, grid_of

from gridwright import Clue, Puzzle, read_grid


def lacks(tab, selector, text):
    expect(tab(selector)).not_to_contain_text(text, timeout=PATIENCE)


def hold_answers(tab):
    """Keeps the engine's answers from the page, so that only what it knew before can show."""
    for route in ("**/api/jobs/*", "**/api/check"):
        tab.page.route(route, lambda _: None)


def judge(tab, where, action, score=None):
    tab.press("*")
    if score:
        tab("[name=score]").fill(score)
    tab.field(where).check()
    tab(f"[value={action}]").click()
    tab.has("dialog", 0)


def words_of(tab):
    grid = tab.puzzle.grid
    return [grid.word(slot) for slot in grid.slots]


@pytest.mark.parametrize("change", ["floor", "list", "file"])
def test_claims_go_when_their_inputs_change(edit, change):
    tab = edit(RING, RING_WORDS)
    tab.fill()
    tab.shows("#caption", "Proved the best fill")
    tab.shows("#light", "It fills")
    tab.shows("#candidates", "✓")
    own_list = tab.server.folder / tab.state["settings"]["lists"][0]
    hold_answers(tab)
    if change == "file":
        own_list.write_text("ZOO;50")
    else:
        tab.press("Alt+6")
        if change == "floor":
            tab.field("Floor").fill("55")
            tab.press("Enter")
        else:
            tab.page.get_by_role("checkbox", name="british").check()
        tab.press("Alt+1")
    lacks(tab, "#caption", "Proved")
    assert "It fills" not in tab("#light").inner_text()
    assert tab.candidates() == []


def test_no_fill_goes_when_the_list_gains_the_word(edit):
    tab = edit(RING, "CAT COW TEN")
    tab.fill()
    tab.shows("#caption", "hopeless area")
    tab.shows("#light", "No fill")
    with (tab.server.folder / tab.state["settings"]["lists"][0]).open("a") as words:
        words.write("\nWIN;50")
    tab.shows("#light", "It fills")
    assert "hopeless area" not in tab("#caption").inner_text() and not tab("#troubles").count()


def test_check_does_not_show_an_earlier_grids_findings(edit):
    clues = {"1A": "Mouser", "3A": "Prevail", "1D": "Milker", "2D": "Decade"}
    puzzle = Puzzle(grid_of("CAT/O#E/WIN"), {name: Clue(x) for name, x in clues.items()})
    tab = edit(puzzle, "CAT COW TEN WIN CUT")
    tab.press("Alt+4 Escape ArrowRight")
    tab.shows("#panel", "✓ Nothing")
    tab.type("u")
    tab.shows("#findings", "the clue of 1A CUT needs another look. It was written for CAT")
    tab.press("Control+z")
    tab.shows("#panel", "✓ Nothing")
    hold_answers(tab)
    tab.press("Home")
    tab.type("ten")
    tab.shows("#panel", "Checking")
    assert "✓ Nothing" not in tab("#panel").inner_text()


@pytest.mark.parametrize("reference", ["See 5A", "With 5-a, a pair", "See 5", "1 and 5ac"])
def test_a_short_reference_is_flagged_when_its_entry_is_renumbered(edit, reference):
    puzzle = Puzzle(grid_of("..../..../..../...."), {"7A": Clue(reference), "6A": Clue("Top 5")})
    tab = edit(puzzle, RING_WORDS, symmetry="none")
    tab.cell(3).click()
    tab.type(".")
    tab.press("Alt+4")
    tab.has("#findings li:has-text('Flagged clue')", 1)


def test_a_word_banned_for_good_during_a_fill_is_replaced(edit):
    tab = edit(Puzzle(read_grid(THEMED)), seconds=300)
    tab.press("Enter")
    tab.shows("#caption", "Best so far")
    tab.press("Escape")
    tab.shows("#caption", "Stopped, with")
    word = words_of(tab)[0]
    tab.press("Enter")
    tab.shows("#caption", "Best so far")
    tab.click("Add a word")
    tab.type(word)
    tab.field("For good").check()
    tab.click("Ban it")
    tab.has("dialog", 0)
    tab.click("Stop")
    expect(tab('[data-entry="1A"] .answer')).not_to_have_text(
        re.compile(r"^\W*" + r"\W*".join(word) + r"\W*$", re.IGNORECASE), timeout=PATIENCE
    )
    assert tab.puzzle.grid.is_filled and word not in words_of(tab)
    tab.click("Add a word")
    tab.type(word)
    tab.click("Take it off my list")


def test_a_running_fill_starts_again_when_its_list_changes(edit):
    tab = edit(Puzzle(read_grid(THEMED)), seconds=300, lists=("default",))
    tab.press("Enter")
    tab.shows("#caption", "Best so far")
    hold_answers(tab)
    personal = tab.server.folder.parent / "data0" / "words.txt"
    with personal.open("a") as words:
        words.write("\nzzyzx road;60\n")
    lacks(tab, "#caption", "Best so far")
    assert tab.cells("pencilled") == []


def test_delete_on_the_filled_candidate_replaces_it(edit):
    tab = edit("CA./O#./WIN", RING_WORDS)
    tab.fill()
    tab("[data-word=CAT] button").first.focus()
    tab.press("Delete")
    tab.shows("#caption", "2 entries changed")
    assert tab.rows == "CAB/O#E/WIN"


def test_enter_repairs_a_newly_weak_word_and_leaves_the_rest(edit):
    tab = edit(Puzzle(read_grid(THEMED)), seconds=1)
    tab.fill()
    before = words_of(tab)
    judge(tab, "This puzzle", "score", "35")
    tab.fill()
    after = words_of(tab)
    assert before[0] not in after
    assert sum(old != new for old, new in zip(before, after, strict=True)) < len(before) / 2


def test_a_second_tab_does_not_stop_a_fill(edit):
    first = edit(Puzzle(read_grid(THEMED)), seconds=300)
    first.press("Enter")
    first.shows("#caption", "Best so far")
    second = edit(RING, RING_WORDS)
    second.type("c")
    second.shows("#light", "It fills")
    second.fill()
    assert first("#fill").inner_text().startswith("Stop")
    first.click("Stop")
    first.shows("#caption", "Stopped, with")


def test_a_tick_says_how_clean_a_fill_it_leaves(edit):
    tab = edit("CA./.#./...", "CAT COW TEN WIN CAB BEN:45")
    tab.shows("[data-word=CAT]", "clean fill")
    tab.shows("[data-word=CAB]", "1 weak in fill")


def test_other_fills_stay_after_keep_but_not_their_proofs(edit):
    tab = edit(RING, TWO_RINGS_WORDS)
    tab.fill("Shift+Enter")
    tab.has("#fills button", 2)
    tab.type("+")
    tab.shows("#fills", "It differs from letters typed since")
    assert tab("#fills button").count() == 2 and "Proved" not in tab("#fills").inner_text()
