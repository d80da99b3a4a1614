"""The start screen, in a browser: the table of answers and clues, and the search for grids."""

import pytest
from playwright.sync_api import expect

WEATHER = "cloud\tIt brings rain\nthunder\tA rumble\nrain\tIt falls"
HARD_THEME = "jazzy quiz boxers\nwaxy fjord quartz\nvexing jukebox zq\nzigzag quick jinx"


@pytest.fixture
def start(server, visit):
    """Opens one of the start screen's forms, and pastes a list into it."""

    def paste(card, text):
        tab = visit(server)
        tab.click(card)
        tab(".making textarea").fill(text)
        return tab

    return paste


def rows_of(tab):
    tab.has(".word-table[aria-busy=false]", 1)
    cells = tab("#word-table input").evaluate_all("inputs => inputs.map(x => x.value)")
    return list(zip(cells[::2], cells[1::2], strict=True))


def first_proposal(tab):
    tab("#proposals button").first.click()
    puzzle = tab.puzzle
    return {puzzle.grid.word(slot): puzzle.clue(slot).text for slot in puzzle.grid.slots}


def start_a_long_search(start):
    tab = start("From a theme", HARD_THEME)
    tab.field("Seconds").fill("600")
    assert len(rows_of(tab)) == 4
    tab.page.get_by_role("button", name="Propose grids").dblclick(delay=50)
    tab.shows(".proposed", "Trying patterns")
    return tab


def test_theme_entries_on_one_line_are_separate_answers(start):
    tab = start("From a theme", "coffee table, tea ceremony, milk shake")
    assert rows_of(tab) == [("coffee table", ""), ("tea ceremony", ""), ("milk shake", "")]


def test_a_criss_cross_is_made_from_exactly_what_the_table_shows(start):
    tab = start("Criss-cross", f"Wild weather\n\n{WEATHER}")
    assert rows_of(tab) == [tuple(line.split("\t")) for line in WEATHER.split("\n")]
    expect(tab.field("Title")).to_have_value("Wild weather")
    tab.field("Title").fill("Storms")
    tab.field("Answer 1").fill("storm, cloud")
    tab.field("Clue 1").fill("Dark: it brings rain, or <hail>")
    tab.click("Remove row 2")
    tab.click("Add a row")
    tab.type("mist")
    tab.press("Tab")
    tab.type("Thin fog")
    tab.click("Lay them out")
    assert first_proposal(tab) == {
        "STORMCLOUD": "Dark: it brings rain, or <hail>",
        "RAIN": "It falls",
        "MIST": "Thin fog",
    }
    assert tab.puzzle.title == "Storms"


def test_a_theme_is_built_from_the_corrected_rows(start):
    tab = start("From a theme", "hearth = Fireside")
    tab.field("Kind").select_option("mini")
    tab.field("Seconds").fill("8")
    tab.field("Answer 1").fill("heart")
    tab.field("Clue 1").fill("Core = centre")
    tab.click("Propose grids")
    assert first_proposal(tab)["HEART"] == "Core = centre"


def test_columns_are_swapped_with_their_corrections(start):
    tab = start("Criss-cross", "chat\tcat\nvache\tcow")
    tab.field("Clue 2").fill("cattle")
    tab.click("Swap columns")
    tab.field("Clue 1").fill("le chat")
    assert rows_of(tab) == [("cat", "le chat"), ("cattle", "vache")]
    tab.click("Lay them out")
    assert first_proposal(tab) == {"CAT": "le chat", "CATTLE": "vache"}


def test_corrections_outlast_a_change_of_the_text_and_a_reload(start):
    tab = start("Criss-cross", WEATHER)
    tab.field("Clue 3").fill("Drops")
    tab.click("Remove row 1")
    tab.field("Your words").fill(f"snow\tFlakes\n{WEATHER}")
    expected = [("snow", "Flakes"), ("thunder", "A rumble"), ("rain", "Drops")]
    assert rows_of(tab) == expected
    tab.page.reload()
    tab.click("Criss-cross")
    assert rows_of(tab) == expected
    tab.click("Put back 1 removed row")
    assert rows_of(tab)[1] == ("cloud", "It brings rain")


def test_nothing_is_made_while_a_row_is_in_doubt(start):
    tab = start("Criss-cross", "perro dog\ngato cat\ncerdo pig")
    tab.click("Lay them out")
    tab.shows("[role=alert]", "First correct or confirm the 3 rows")
    tab.shows(".doubtful >> nth=0", "may be one answer, or an answer and its clue")
    tab.field("Clue 1").fill("hound")
    tab.click("Confirm row 2")
    tab.click("Lay them out")
    tab.shows("[role=alert]", "First correct or confirm the 1 row")
    tab.has(".proposed", 0)
    tab.click("Confirm row 3")
    tab.click("Lay them out")
    assert first_proposal(tab) == {"PERRO": "hound", "GATO": "cat", "CERDO": "pig"}


def test_nothing_is_made_from_an_empty_table_or_a_clue_without_its_answer(start):
    tab = start("Criss-cross", "")
    tab.click("Lay them out")
    tab.shows("[role=alert]", "Write at least one word")
    tab.field("Your words").fill(WEATHER)
    tab.field("Answer 2").fill(" ")
    tab.click("Lay them out")
    tab.shows("[role=alert]", "A clue has no answer")
    tab.has(".proposed", 0)


def test_several_lines_pasted_into_a_cell_become_rows(start):
    tab = start("Criss-cross", WEATHER)
    paste = """(cell, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", text);
        cell.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }"""
    tab.field("Answer 3").evaluate(paste, "snow\tFlakes\nhail\tPellets\n")
    assert rows_of(tab)[2:] == [("rain", "It falls"), ("snow", "Flakes"), ("hail", "Pellets")]


def test_proposals_are_in_view_and_go_when_the_list_changes(start):
    tab = start("Criss-cross", f"{WEATHER}\nlightning\tA flash\ndrizzle\tLight rain\nfrost\tRime")
    tab.click("Lay them out")
    tab.has("#proposals button", 4)
    for proposal in tab("#proposals button").all():
        expect(proposal).to_be_in_viewport(ratio=1)
    assert tab("#start").evaluate("screen => screen.scrollTop") == 0
    tab.field("Answer 1").fill("clouds")
    tab.has("#proposals", 0)


def test_a_double_click_starts_one_search_and_a_stop_blames_nothing(start):
    tab = start_a_long_search(start)
    expect(tab.page.get_by_role("button", name="Stop, and show")).to_be_in_viewport(ratio=1)
    tab.click("Stop, and show")
    tab.shows(".proposed", "stopped before it found a grid")
    tab.has("[role=alert]", 0)


@pytest.mark.parametrize("button", ["Criss-cross", "Blank grid", "Remove row 1"])
def test_a_search_ends_when_its_stop_button_goes(start, button):
    tab = start_a_long_search(start)
    with tab.page.expect_event("requestfailed", lambda request: "jobs/build" in request.url):
        tab.click(button)
    tab.click("From a theme")
    tab.has(".light-busy, [role=alert]", 0)
