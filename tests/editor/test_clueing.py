"""Clues, the review and exports, in a browser."""

from dataclasses import replace

from editing import RING_WORDS
from support import MINI, grid_of

from gridwright import Clue, Puzzle, read_puzzle, write_puzzle
from gridwright.api.saving import KINDS


def test_a_clue_stays_with_its_answer_and_is_flagged_when_that_changes(edit):
    clues = {"4A": Clue("Mouser"), "2D": Clue("See 4-Across")}
    tab = edit(Puzzle(grid_of("...#/CAT#/...#"), clues), RING_WORDS, symmetry="none")
    tab.press(".")
    assert tab.clues == {"3A": "Mouser", "1D": "See 4-Across"}
    tab.go("1D")
    tab.press("Alt+3")
    tab.shows("#flag", "An entry that it names has another number")
    tab.go("3A")
    tab.press("Escape r")
    tab.shows("#flag", "It was written for CAT")
    tab.page.reload()
    tab.go("3A")
    tab.press("Alt+3")
    tab.shows("#flag", "It was written for CAT")
    tab("#clue").fill("Rodent")
    tab.has("#flag", 0)
    tab.shows("#offers", "Mouser")
    tab.go("4A")
    tab.press("Escape c a t")
    assert tab.clues == {"3A": "Rodent", "4A": "Mouser", "1D": "See 4-Across"}


def test_drafts_earlier_clues_and_the_review(server, edit):
    ring = grid_of("CAT/O#E/WIN")
    write_puzzle(Puzzle(ring, {"1A": Clue("Last week's pet")}), server.folder / "last week.xd")
    tab = edit(Puzzle(ring, {"3A": Clue("Win a prize")}), RING_WORDS)
    tab.press("Alt+3")
    tab.click("Last week's pet")
    tab.press("Enter Enter")
    tab.shows("#offers", "Moo maker")
    tab.click("Draft the rest")
    tab.shows("#panel", "Every entry has a clue")
    assert tab.clues == {
        "1A": "Last week's pet",
        "3A": "Win a prize",
        "1D": "Moo maker",
        "2D": "Perfect score",
    }
    tab.press("Alt+4")
    tab.click("Answer in clue")
    assert tab("#clue:focus").input_value() == "Win a prize"
    tab.press("Home Shift+ArrowRight Control+i Home")
    tab.type("To ")
    assert tab.puzzle.clues["3A"].emphasis == ((3, 4, "i"),)


def test_a_new_row_flags_lengthened_answers_and_references(edit):
    clues = {"1A": Clue("See 3-Across"), "1D": Clue("Milker")}
    tab = edit(Puzzle(grid_of("CAT/O#E/WIN"), clues), RING_WORDS)
    tab.press("Alt+6")
    tab.click("Add above")
    assert tab.clues == {"4A": "See 3-Across", "1D": "Milker"}
    tab.has("#entries [title='Its clue needs another look']", 2)


def test_keys_meant_for_a_clue_or_a_button_do_not_reach_the_grid(edit):
    tab = edit(Puzzle(grid_of("CAT/O#E/WIN"), {"1A": Clue("Pet")}), RING_WORDS)
    tab.press("r Alt+3")
    tab.page.get_by_role("button", name="It still fits").press("Enter")
    tab.type("s")
    tab.go("3A")
    tab.type("W")
    tab.press("Enter Control+z")
    tab.type("V")
    assert (tab.rows, tab.clues) == ("RAT/O#E/WIN", {"1A": "Pets", "3A": "V"})
    tab.page.get_by_role("button", name="Undo").focus()
    tab.press("Enter " * 6 + "x")
    assert (tab.rows, tab.clues) == ("CAT/O#E/WIN", {"1A": "Pet"})


def test_every_format_is_offered_and_says_what_it_cannot_hold(edit):
    mini = read_puzzle(MINI)
    tab = edit(replace(mini, colours={(2, 2): "#FF0000"}))
    tab.click("Export")
    formats = tab("dialog select").first
    assert {x.get_attribute("value") for x in formats.locator("option").all()} == set(KINDS)
    tab.shows("#export-warnings", "cannot hold the colour at row 3, column 3")
    for kind, opening in {"pdf": b"%PDF", "ipuz": b"{", "png": b"\x89PNG"}.items():
        formats.select_option(kind)
        tab.shows("#download", f".{kind}")
        with tab.page.expect_download() as download:
            tab("#download").click()
        content = download.value.path().read_bytes()
        assert content.startswith(opening) and b"gridwright:editor" not in content


def test_the_users_text_stays_text(edit):
    markup = "<img src=x onerror=alert(1)><b>&amp;"
    puzzle = Puzzle(
        grid_of("CAT/O#E/WIN"), {"1A": Clue(f"cat {markup}")}, title=markup, notes=markup
    )
    tab = edit(puzzle, RING_WORDS)
    tab.press("Alt+7")
    tab.type(markup)
    tab.press("Enter Escape Alt+3")
    tab.shows("#entries", markup)
    tab.shows("#offers", markup)
    tab.press("Escape Alt+4")
    tab.shows("#findings", markup)
    assert tab(".title").inner_text() == markup and tab("img[src=x]").count() == 0
    assert tab.puzzle == puzzle and tab.state["versions"][0]["name"] == markup
