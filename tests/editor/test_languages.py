"""Puzzles in another language than English, and British cryptics, in a browser."""

from support import grid_of

from gridwright import Clue, Puzzle


def test_a_german_puzzle_without_a_german_list_is_made_but_not_filled(edit):
    tab = edit(Puzzle(grid_of("TOR/A#A/G.T"), {"1D": Clue("Nicht Nacht")}), language="de")
    tab.shows("#light", "Cannot judge the grid")
    tab.press("Enter")
    tab.shows("#notices", "needs a German word list")
    assert tab.rows == "TOR/A#A/G.T"
    tab.go("3A")
    tab.type("gut")
    tab.go("1A")
    tab.press("Alt+3")
    tab("#clue").fill("Treffer")
    assert (tab.rows, tab.clues) == ("TOR/A#A/GUT", {"1A": "Treffer", "1D": "Nicht Nacht"})
    tab.page.get_by_role("tab", name="Check").click()
    tab.shows("#findings", "Missing clue")
    tab.click("Export")
    tab("dialog select").first.select_option("ipuz")
    tab.shows("#download", ".ipuz")
    with tab.page.expect_download() as download:
        tab("#download").click()
    assert b"Treffer" in download.value.path().read_bytes()


def test_a_german_criss_cross_needs_no_list(server, visit):
    tab = visit(server)
    tab.click("Criss-cross")
    tab.field("Language").select_option("de")
    tab.field("Your words").fill("Tür\tdoor\nStuhl\tchair")
    tab.click("Lay them out")
    tab("#proposals button").first.click()
    grid = tab.puzzle.grid
    assert sorted(map(grid.word, grid.slots)) == ["STUHL", "TUER"]


def test_a_word_kept_for_good_in_a_german_puzzle_stays_out_of_english_ones(edit):
    german = edit("STUH.", "STUHA", language="de")
    german.click("Add a word")
    german.type("Stuhl")
    german.field("For good").check()
    german("[value=score]").click()
    german.has("[data-word=STUHL]", 1)
    english = edit("STUH.", "STUHA")
    english.has("[data-word=STUHA]", 1)
    assert english.candidates() == ["STUHA"]


def test_a_british_cryptic_has_british_spellings_and_is_told_of_straight_clues(edit):
    tab = edit("COW#GR.Y", rules="british", symmetry="none", min_score=50)
    tab.go("2A")
    tab.has("[data-word=GREY]", 1)
    assert "GRAY" not in tab.candidates()
    tab.go("1A")
    tab.press("Alt+3")
    tab.shows("#offers", "Straight clues, not cryptic ones")
    tab.click("Draft the rest")
    tab.shows("#notices", "1 straight clue had to stand in for cryptic ones")
    assert tab.clues["1A"] == "Moo maker"


def test_an_umlaut_keeps_its_cell_if_the_language_says_so(server, visit):
    tab = visit(server)
    tab.click("Criss-cross")
    tab.field("Language").select_option(label="German, with accents")
    tab.field("Your words").fill("Tür\tdoor\nStuhl\tchair")
    tab.click("Lay them out")
    tab("#proposals button").first.click()
    grid = tab.puzzle.grid
    assert sorted(map(grid.word, grid.slots)) == ["STUHL", "TÜR"]


def test_a_fill_from_a_list_without_scores_is_not_called_clean(edit, server):
    (server.folder / "plain.dict").write_text("Bär\nBus\nRot\nSet", "utf-8")
    tab = edit("B../.#./...", language="de-accents", lists=("plain.dict",))
    tab.press("Enter")
    tab.shows("#caption", "unscored words, which may be weak")
    assert "Ä" in tab.rows
    tab.page.get_by_role("tab", name="Check").click()
    tab.page.locator("p.soft", has_text="cannot tell good words from bad").wait_for()
