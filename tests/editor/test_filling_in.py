"""Counts, candidates, fills and own words, in a browser."""

import re

from editing import RING_WORDS, TWO_RINGS, TWO_RINGS_WORDS
from support import RING, THEMED

from gridwright import Puzzle, WordList, check, read_grid


def test_counts_forced_letters_and_candidates_follow_the_typing(edit):
    tab = edit(RING, RING_WORDS)
    tab.shows("#light", "It fills")
    tab.type("ca")
    tab.has("[data-verdict=completes]", 2)
    tab.shows("[data-word=CAR]", re.compile("✕.*kills 2D"))
    assert tab.candidates() == ["CAT", "CAB", "CAR"]
    tab.shows('[data-entry="1A"] .count', "2")
    assert tab.letters() == "CA...E..N" and tab.cells("forced") == [5, 8]
    assert tab.cells("tightest") == [2, 3, 7]

    tab("[data-word=CAR] button").first.hover()
    tab.shows("#caption", "CAR is a dead end: it leaves no word for 2D")
    tab("[data-word=CAB] button").first.hover()
    tab.shows("#caption", "With CAB: 1 weak entry")
    assert (tab.letters(), tab.rows) == ("CABO.EWIN", "CA./.#./...")

    tab.press("Alt+1")
    tab.type("*t")
    tab.has("[data-word]", 1)
    tab.press("ArrowDown Enter")
    tab.shows('[data-entry="1A"] .score', "50")
    tab.press("=")
    assert tab.rows == "CAT/.#E/..N" and not tab.puzzle.grid.pencilled


def test_a_hopeless_area_has_remedies_and_the_rest_goes_on(edit):
    tab = edit(TWO_RINGS, TWO_RINGS_WORDS)
    tab.type("cq")
    tab.go("3A")
    tab.type("di")
    tab.shows("#light", "No fill")
    tab.shows("#troubles", "No word in the list fits 1A (CQ.)")
    tab.has("[data-word=DIG][data-verdict=completes]", 1)
    assert tab.cells("hopeless") == [0, 1, 2]
    tab.fill()
    tab.shows("#caption", "1 hopeless area left empty")
    assert tab.rows in ("CQ.#DIG/O#E#A#A/WIN#MOP", "CQ.#DIG/A#I#A#A/TEN#MOP")
    tab.click("Give up the Q at row 1, column 2")
    tab.shows("#light", "It fills")
    tab.fill()
    assert tab.rows in ("CAT#DIG/O#E#A#A/WIN#MOP", "COW#DIG/A#I#A#A/TEN#MOP")


def test_remedies_lower_the_floor_and_lift_only_the_ban_in_the_way(edit):
    tab = edit("CA./.#./...", "CAT COW TEN WIN:20 ZOO")
    tab.click("Lower the floor to 20")
    tab.shows("#light", "It fills")
    for word in ("zoo", "ten"):
        tab.click("Add a word")
        tab.type(word)
        tab.click("Ban it")
        tab.has("dialog", 0)
    tab.click("Allow TEN again")
    tab.shows("#light", "It fills")
    assert (tab.state["settings"]["min_score"], list(tab.state["words"])) == (20, ["ZOO"])


def test_a_fill_is_shown_stopped_mended_and_never_replaces_typing(edit):
    themed = read_grid(THEMED)
    tab = edit(Puzzle(themed), seconds=300)
    first = next(at for at, cell in enumerate(themed) if themed[cell] == ".")
    tab.press("Enter")
    tab.shows("#caption", "Best so far")
    assert tab.cells("pencilled") and tab.puzzle.grid == themed
    tab.type("s")
    assert first in tab.cells("typed")
    tab.shows("#light", "Improving")
    tab.press("Escape")
    tab.shows("#caption", "Stopped, with")
    before = tab.puzzle.grid
    assert before.is_filled and len(before.pencilled) == len(themed.cells_with(".")) - 1
    assert before.replace(dict.fromkeys(before.pencilled, ".")).rows[0].lstrip("#")[0] == "S"

    tab.go(slot := before.slots_going("h")[-1].name)
    tab.shows(".heading", f"{slot[:-1]} Across")
    other = tab(f"[data-verdict=completes]:not([data-word={before.word(before.slot(slot))}])").first
    word = other.get_attribute("data-word")
    tab(f"[data-word={word}] button").first.click()
    tab.shows("#caption", re.compile("^(Filled|With .*score)"))
    after = tab.puzzle.grid
    assert after.word(after.slot(slot)) == word and after.is_filled
    assert check(after, "none", WordList.load()) == check(themed, "none", WordList.load())


def test_a_selection_and_several_fills(edit):
    tab = edit(TWO_RINGS, TWO_RINGS_WORDS)
    tab.cell(0).drag_to(tab.cell(16))
    tab.fill()
    tab.shows("#caption", "Proved: the rest of the grid can be filled round it")
    assert re.fullmatch(r"(\w[\w#]\w#\.[.#]\./?){3}", tab.rows)
    tab.press("+ Escape")
    kept = tab.puzzle.grid
    tab.fill()
    tab.shows("#caption", "Proved the best fill, as the lively style")
    assert tab.puzzle.grid.pencilled == set(kept.cells_with("."))

    tab = edit(RING, TWO_RINGS_WORDS)
    tab.fill("Shift+Enter")
    tab.has("#fills button", 2)
    first = tab.rows
    tab("#fills button").last.click()
    assert {first[0], tab.rows[0]} == {"C", "D"}


def test_blocks_are_placed_and_undecided_cells_settled(edit):
    tab = edit("/".join(["........."] * 4 + ["CROSSWORD"] + ["........."] * 4), rules="mini")
    tab.click("Place blocks")
    tab.shows("#caption", "This pattern is proved to have a fill")
    assert "/CROSSWORD/" in tab.rows and "#" in tab.rows and check(tab.puzzle.grid) == []
    tab = edit("CAT/.?./...", RING_WORDS, symmetry="none")
    tab.fill()
    assert tab.rows == "CAT/O#E/WIN"


def test_words_for_an_entry_for_the_puzzle_and_for_good(edit):
    def judge(word, where, action, score=None):
        tab.click("Add a word")
        tab.type(word)
        if score:
            tab("[name=score]").fill(score)
        tab.field(where).check()
        tab(f"[value={action}]").click()
        tab.has("dialog", 0)

    tab = edit("XU.#XU.", "XUA XUB:40 XUC:35")
    tab.has("[data-word]", 3)
    tab.press("Alt+1 ArrowDown Delete")
    tab.has("[data-word=XUA]", 0)
    judge("xu d", "1A only", "score", "90")
    tab.shows("[data-word=XUD]", "xu d")
    judge("xuc", "This puzzle", "score", "80")
    judge("xub", "For good", "ban")
    tab.has("[data-word]", 2)
    assert tab.candidates() == ["XUD", "XUC"]
    tab.go("2A")
    tab.has("[data-word=XUA]", 1)
    assert tab.candidates() == ["XUC", "XUA"]
    tab.fill()
    assert tab.rows == "XUD#XUC"

    tab = edit("XU.", "XUA XUB:40 XUC:35")
    tab.has("[data-word]", 2)
    judge("xub", "For good", "forget")
    tab.has("[data-word]", 3)
    assert tab.candidates() == ["XUA", "XUB", "XUC"]
    tab.field("Floor here").fill("45")
    tab.press("Enter")
    tab.has("[data-word]", 1)


def test_a_score_is_typed_over_the_one_that_arrives_late(edit):
    tab, held = edit("XU.", "XUA XUC:35"), []
    tab.page.route("**/word", lambda route: held.append(route))
    tab.click("Add a word")
    tab.type("xuc")
    tab.press("Tab")
    while not (held and '"xuc"' in held[-1].request.post_data):
        tab.page.wait_for_timeout(20)
    held[-1].continue_()
    tab.shows("dialog", "The lists score it 35")
    tab.type("80")
    assert tab("[name=score]").input_value() == "80"


def test_a_banned_word_is_replaced_and_clued_answers_are_not_refilled_unasked(edit):
    tab = edit("CA./O#./WIN", RING_WORDS)
    tab.fill()
    tab.press("Alt+3")
    tab.type("Mouser")
    tab.press("Escape Enter")
    tab.shows("#caption", "would change up to 1 answer that you have clued")
    tab.press("*")
    tab.click("Ban it")
    tab.shows("#caption", "1 clue flagged")
    assert (tab.rows, tab.clues) == ("CAB/O#E/WIN", {"1A": "Mouser"})


def test_placed_bars_leave_a_typed_word_whole(edit):
    tab = edit("/".join(["HEARTBEAT..."] + ["." * 12] * 11), rules="barred")
    tab.click("Place bars")
    tab.shows("#caption", "his pattern")
    assert tab.puzzle.grid.word(tab.puzzle.grid.slot("1A")) == "HEARTBEAT"


def test_a_consonant_and_its_signs_share_a_cell(edit):
    tab = edit("...", "किताब कमल काम")
    tab.page.keyboard.insert_text("कि")
    tab.has("[data-word]", 1)
    assert tab.rows == "(कि).."
    tab.fill()
    assert tab.rows == "(कि)(ता)ब"
