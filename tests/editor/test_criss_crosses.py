"""Editing a criss-cross in a browser: deleting words, and changing its list."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect
from support import ROOT, grid_of

from gridwright import Clue, Puzzle, criss_cross
from gridwright.api.criss_crossing import read_vocabulary
from gridwright.model.puzzle import with_word_bank, word_bank_of

LADDER = "THUNDER/O###R##/R###I##/NOSEZAP/####Z##"
CLUES = {"THUNDER": "Rumble", "TORN": "Ripped", "DRIZZ": "Light rain", "NOSEZAP": "A sneeze"}


def criss_cross_of(rows, clues=CLUES, **fields):
    grid = grid_of(rows)
    grid = replace(grid, voids=frozenset(grid.cells_with("#")))
    clued = {x.name: Clue(clues[grid.word(x)]) for x in grid.slots if grid.word(x) in clues}
    return Puzzle(grid, clued, **fields)


@pytest.fixture
def ladder(edit):
    return edit(criss_cross_of(LADDER, title="Storms"), symmetry="none")


def words_of(tab):
    puzzle = tab.puzzle
    assert puzzle.grid.is_filled
    return {puzzle.grid.word(slot): puzzle.clue(slot).text for slot in puzzle.grid.slots}


def without(*answers):
    return {answer: clue for answer, clue in CLUES.items() if answer not in answers}


def set_aside(tab):
    return {clue["answer"]: clue["text"] for clue in tab.state["shelf"]}


def test_it_opens_on_its_clues_and_claims_nothing_about_a_fill(ladder):
    expect(ladder("#clue")).to_have_value("Rumble")
    ladder.shows("#entries", "Light rain")
    ladder.press("Enter")
    expect(ladder("#clue")).to_be_focused()
    ladder.page.get_by_role("tab", name="Check").click()
    ladder.shows("#panel", "Nothing")
    ladder.has("#light, #fill, #troubles, #own-word, .score, .cell.hopeless, .cell.weak", 0)
    ladder.press("Control+e")
    ladder.shows("#download", ".pdf")


def test_delete_removes_the_word_and_leaves_its_crossings_whole(ladder):
    ladder.cell(2).click()
    ladder.press("Delete Delete")
    assert ladder.rows == "T###D##/O###R##/R###I##/NOSEZAP/####Z##"
    assert words_of(ladder) == without("THUNDER")
    assert set_aside(ladder) == {"THUNDER": "Rumble"}
    ladder.press("Control+z")
    assert words_of(ladder) == CLUES and not set_aside(ladder)


def test_backspacing_through_a_word_passes_over_its_crossings(ladder):
    ladder.cell(6).click()
    ladder.press("Backspace " * 10)
    assert words_of(ladder) == without("THUNDER")
    assert set_aside(ladder) == {"THUNDER": "Rumble"}


def test_a_letter_in_the_middle_of_a_word_can_be_retyped(ladder):
    ladder.cell(2).click()
    ladder.press("Backspace")
    ladder.shows("#gaps", "1 empty box")
    ladder.type("u")
    assert words_of(ladder) == CLUES


@pytest.mark.parametrize(
    ("corners", "gone"),
    [((0, 13), ["THUNDER"]), ((1, 3), ["THUNDER"]), ((0, 27), ["THUNDER", "TORN", "NOSEZAP"])],
)
def test_a_selection_loses_whole_words_only(ladder, corners, gone):
    ladder.cell(corners[0]).drag_to(ladder.cell(corners[1]))
    ladder.press("Delete")
    assert words_of(ladder) == without(*gone)
    assert set_aside(ladder).keys() == set(gone)


def test_a_selection_of_pieces_of_several_words_deletes_nothing(ladder):
    ladder.cell(0).drag_to(ladder.cell(9))
    ladder.press("Delete")
    ladder.shows("#caption", "Nothing was deleted")
    assert words_of(ladder) == CLUES


def test_a_puzzle_in_two_parts_says_so_until_it_is_whole_again(ladder):
    for cell in (7, 11):
        ladder.cell(cell).click()
        ladder.click("Delete this word")
    ladder.shows("#gaps", "In 2 separate parts")
    assert words_of(ladder) == without("TORN", "DRIZZ")
    ladder.click("Edit the list")
    ladder.click("Lay them out again")
    ladder("#proposals button").first.click()
    expect(ladder("#gaps")).to_be_empty()


def test_letters_left_side_by_side_do_not_become_an_entry(edit):
    tab = edit(criss_cross_of("#C##/#A##/STOP/##W#/##L#"), symmetry="none")
    tab.cell(8).click()
    tab.press("Delete")
    tab.shows("#caption", "A bar separates")
    assert words_of(tab).keys() == {"CAT", "OWL"}
    tab.cell(14).click()
    tab.press("Delete")
    assert words_of(tab).keys() == {"CAT"} and not tab.puzzle.grid.bars


def test_any_word_of_a_dense_criss_cross_can_be_deleted(edit):
    puzzle = criss_cross(read_vocabulary(ROOT / "examples" / "weather.txt")[0]).puzzle
    tab, grid = edit(puzzle, symmetry="none"), puzzle.grid
    clues = {grid.word(slot): puzzle.clue(slot).text for slot in grid.slots}
    for answer in list(clues):
        tab("#entries button").filter(has=tab.page.get_by_text(answer, exact=True)).click()
        tab.click("Delete this word")
        del clues[answer]
        assert words_of(tab) == clues


def test_the_word_bank_follows_the_words(edit):
    puzzle = criss_cross_of("AEPFEL/##I###/##E###", {})
    tab = edit(with_word_bank(puzzle, ["pie", "Äpfel"]), symmetry="none", language="de")
    tab.cell(1).click()
    tab.press("Delete")
    assert word_bank_of(tab.puzzle) == ["pie"]
    tab.cell(14).click()
    tab.type(" egg")
    assert word_bank_of(tab.puzzle) == ["pie", "egg"]


def test_the_list_is_laid_out_again_with_its_clues_marks_and_undo(edit):
    before = criss_cross_of(LADDER, title="Storms", author="Zoë", circles=frozenset({(6, 3)}))
    before = replace(before, clues={**before.clues, "3A": Clue("A sneeze", enumeration="4,3")})
    tab = edit(before, symmetry="none")
    tab.click("Edit the list")
    expect(tab.field("Answer 2")).to_have_value("NOSE ZAP")
    tab.field("Answer 4").fill("drizzle")
    tab.click("Remove row 3")
    tab.field("More words").fill("rain: It falls\nbyk: No place")
    tab.click("Lay them out again")
    tab.shows("#proposals", "without BYK")
    tab("#proposals button").first.click()
    expected = without("TORN", "DRIZZ") | {"DRIZZLE": "Light rain", "RAIN": "It falls"}
    assert words_of(tab) == expected
    after = tab.puzzle
    assert (after.title, after.author) == ("Storms", "Zoë")
    assert [after.grid[cell] for cell in after.circles] == ["P"]
    assert {clue.enumeration for clue in after.clues.values()} == {"", "4,3"}
    assert set_aside(tab).items() >= {"TORN": "Ripped", "BYK": "No place"}.items()
    tab.press("Control+z")
    assert tab.puzzle == before


def test_clues_and_removals_apply_without_a_new_layout(ladder):
    ladder.click("Edit the list")
    ladder.field("Clue 1").fill("Boom")
    ladder.click("Remove row 3")
    ladder.press("Escape")
    ladder.click("Edit the list")
    ladder.click("Apply to this layout")
    assert ladder.rows == "THUNDER/####R##/####I##/NOSEZAP/####Z##"
    assert words_of(ladder) == without("TORN") | {"THUNDER": "Boom"}
    ladder.click("Edit the list")
    ladder.click("+ TORN")
    expect(ladder.field("Clue 4")).to_have_value("Ripped")
    expect(ladder.page.get_by_role("button", name="Apply to this layout")).to_be_disabled()
