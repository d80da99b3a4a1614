"""What the user typed is theirs: no key or command changes it, and crossings must spell words."""

import re

import pytest
from editing import RING_WORDS
from support import RING, grid_of

from gridwright import Clue, Puzzle

STACK_WORDS = "HEART STONE PLANK BANJO CANOE"


def blank(width, height):
    return "/".join(["." * width] * height)


def type_at(tab, place, text):
    """Types across from a cell that the cursor is not on."""
    tab.cell(place).click()
    tab.type(text)


def entries_of(tab):
    grid = tab.puzzle.grid
    return {grid.word(slot) for slot in grid.slots}


@pytest.mark.parametrize(
    ("phrase", "row"),
    [
        ("pick-me-up", "PICKMEUP.."),
        ("catch22", "CATCH(2)(2)..."),
        ("3dglasses", "(3)DGLASSES."),
        ("ready,set,go", "READYSETGO"),
        ("ac/dc", "ACDC......"),
        ("wham!bam", "WHAMBAM..."),
        ("who?me:m*a+", "WHOMEMA..."),
        ("r&b'n’o", "RBNO......"),
    ],
)
def test_no_key_of_a_phrase_does_harm(edit, phrase, row):
    tab = edit(blank(10, 3), RING_WORDS)
    tab.type(phrase)
    puzzle = tab.puzzle
    assert puzzle.grid.rows == [row, "." * 10, "." * 10]
    assert not (puzzle.grid.pencilled or puzzle.grid.bars)
    tab.has("#typing:focus", 1)
    tab.has("dialog", 0)


def test_punctuation_pressed_twice_runs_its_command_and_a_stray_digit_changes_nothing(edit):
    tab = edit(blank(5, 1), RING_WORDS, symmetry="none")
    tab.type("ab/")
    tab.shows("#caption", "Press it again")
    tab.type("/")
    tab.press("Home 3")
    tab.shows("#caption", "Alt and a digit")
    assert tab.rows == "AB?.."


@pytest.mark.parametrize("extra", [".", "s", "...", "sss.s", " x", "2"])
def test_nothing_overwrites_an_answer_that_ends_at_the_edge(edit, extra):
    tab = edit(blank(3, 3), RING_WORDS)
    tab.type("cat" + extra)
    assert tab.rows == "CAT/.../..."


def test_typing_goes_on_past_a_block_and_round_a_corner(edit):
    tab = edit("...#.../......./.......", RING_WORDS)
    tab.type("cats.dog gun")
    assert tab.rows == "CAT#DOG/......U/......N"


def test_a_block_or_bar_that_would_harm_a_typed_word_must_be_asked_for_twice(edit):
    tab = edit("...../...../CAT#.", RING_WORDS)
    tab.cell(4).click()
    tab.type(".")
    tab.shows("#caption", "That would replace the typed C of CAT, so nothing was changed")
    tab.cell(13).click()
    tab.type("s")
    tab.shows("#caption", "make CAT part of a longer entry")
    tab.cell(3).click()
    tab.type(",")
    tab.shows("#caption", "cut CAT in two")
    assert (tab.rows, tab.puzzle.grid.bars) == ("...../...../CAT#.", frozenset())
    tab.cell(4).click()
    tab.type("..")
    assert tab.rows == "....#/...../#AT#."


def test_releasing_an_entry_leaves_the_typed_words_that_cross_it(edit):
    tab = edit(RING, RING_WORDS)
    tab.type("cat ten")
    tab.go("1A")
    tab.type("<")
    assert tab.puzzle.grid.pencilled == {(0, 0), (1, 0)}


def test_placed_blocks_leave_a_typed_word_whole_and_circles_open(edit):
    circles = {(x, y) for x in range(15) for y in (0, 7)} - {(4, 0), (10, 0), (5, 7), (9, 7)}
    tab = edit(Puzzle(grid_of(blank(15, 15)), circles=circles), rules="themed")
    type_at(tab, 3 * 15 + 4, "airport")
    tab.click("Place blocks")
    tab.shows("#caption", "his pattern")
    assert "AIRPORT" in entries_of(tab) and tab.puzzle.circles == circles


def test_words_that_do_not_pair_are_reported(edit):
    tab = edit(blank(15, 15), RING_WORDS, rules="themed")
    type_at(tab, 2 * 15, "paperplane")
    type_at(tab, 12 * 15 + 4, "coffeetable")
    before = tab.rows
    tab.click("Place blocks")
    tab.shows("#caption", "PAPERPLANE (10 letters) and COFFEETABLE (11) lie opposite each other")
    assert tab.rows == before


def test_an_undecided_cell_does_not_lengthen_a_typed_word(edit):
    tab = edit("...?", "CATS:90", symmetry="none")
    tab.type("cat")
    tab.fill()
    assert tab.rows == "CAT#"


def test_a_search_result_never_runs_into_a_typed_answer(edit):
    tab = edit(blank(7, 1), "ORCA OCTOPUS", symmetry="none")
    tab.type("tanksir")
    tab.press("Home Alt+5")
    tab.field("An entry that").select_option("pattern")
    tab.field("What to search for").fill("o*")
    tab.click("Search")
    tab.click("orca")
    tab.shows("#notices", "ORCA would change the typed TANKSIR")
    assert tab.rows == "TANKSIR"
    tab.click("octopus")
    assert tab.rows == "OCTOPUS"


def test_an_entry_that_its_crossings_spell_must_be_a_word_or_be_accepted(edit):
    tab = edit(blank(5, 4), STACK_WORDS + " HSPB")
    tab.type("heart")
    type_at(tab, 5, "stone")
    type_at(tab, 10, "plank")
    tab.cell(15).click()
    tab.has("[data-word=BANJO][data-verdict='dead end']", 1)
    assert tab.candidates("completes") == []
    tab("[data-word=BANJO] button").first.click()
    tab.shows("#light", "Not all words")
    tab.shows("#troubles", "2D ETLA is not in the word lists")
    assert tab.cells("misspelled") == [at for at in range(20) if at % 5]

    assert tab.rows == "HEART/STONE/PLANK/BANJO"
    tab.page.evaluate("sessionStorage.clear()")
    tab.page.reload()
    tab.page.wait_for_selector("#typing:focus")
    tab.press("Alt+4")
    tab.has("#misspelled li", 4)
    for word in ("ETLA", "AOAN", "RNNJ"):
        tab.click(f"Accept {word}")
    tab.go("5D")
    tab.type("+")
    tab.shows("#light", "It fills")
    assert tab.cells("misspelled") == []


def test_a_fill_says_that_crossings_spell_a_non_word(edit):
    tab = edit("..#../..###", "AB CD AC OX", symmetry="none")
    tab.type("ab")
    type_at(tab, 5, "cd")
    tab.fill()
    tab.shows("#caption", re.compile("2D BD is not in the word lists; the rest has no weak entry"))
    assert "Proved" not in tab("#caption").inner_text()


@pytest.mark.parametrize("button", ["Draft the rest", "Undo", "Redo"])
def test_a_button_leaves_the_keyboard_with_the_clue(edit, button):
    tab = edit(Puzzle(grid_of("CAT/O#E/WIN"), {"3A": Clue("Prevail")}), RING_WORDS)
    tab.press("Alt+3")
    tab.type("Pet")
    tab.page.get_by_role("button", name=button).click(force=True)
    tab.type("s")
    tab.shows("[data-entry='1A']", "s" if button == "Undo" else "Pets")
    assert (tab.rows, tab.clues["1A"]) == ("CAT/O#E/WIN", "s" if button == "Undo" else "Pets")


def test_shortcuts_work_on_other_layouts_and_a_compositions_enter_is_no_command(edit):
    tab = edit(RING, RING_WORDS)
    tab.type("ca")
    tab("#typing").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    tab("#typing").dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert tab("#fill").inner_text().startswith("Fill") and tab.rows == "C../.#./..."
