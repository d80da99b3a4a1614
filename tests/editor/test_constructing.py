"""Starting a puzzle and drawing its grid, in a browser against the server."""

import re
from dataclasses import replace

from editing import RING_WORDS, serving
from support import ARROWWORD, grid_of

from gridwright import Clue, Puzzle, Rules, check, read_puzzle


def test_a_themed_puzzle_from_the_empty_screen_to_a_solved_export(server, visit):
    tab = visit(server)
    tab.click("From a theme")
    tab.field("Theme entries").fill("block party = Street fest\ncross references")
    tab.field("What to search for").fill("letterhea.")
    tab.field("An entry that").select_option("pattern")
    tab.click("Search")
    tab("#found button").first.click()
    for seconds in ("4", "45"):  # The second is for a busy machine.
        if not tab("#proposals").count():
            tab.field("Seconds").fill(seconds)
            tab.click("Propose grids")
            tab.page.wait_for_selector("#proposals, [role=alert]")
    proposed = tab("#proposals button").count()
    tab("#proposals button").first.click()
    grid = tab.puzzle.grid
    typed = {grid.word(x): x.name for x in grid.slots if grid.pencilled.isdisjoint(x.cells)}
    assert typed.keys() == {"BLOCKPARTY", "CROSSREFERENCES", "LETTERHEAD"}
    assert grid.is_filled and check(grid, "themed") == []

    assert len(tab.state["versions"]) == proposed - 1
    tab.go(typed["LETTERHEAD"])
    tab.press("Alt+3")
    tab.type("Top of the page?")
    tab.press("Escape Alt+6")
    tab.type("Shop Talk")
    tab.press("Tab")
    tab.type("Zoë")
    tab.press("Control+e")
    tab.shows("#export-warnings", f"{len(grid.slots) - 2} entries without a clue")
    with tab.page.expect_download() as download:
        tab("#download").click()
    exported = read_puzzle(download.value.path())
    assert (exported.grid, exported.title, exported.author) == (grid, "Shop Talk", "Zoë")
    assert exported.clues[typed["BLOCKPARTY"]].text == "Street fest"
    assert exported.clues[typed["LETTERHEAD"]].text == "Top of the page?"

    tab.press("Escape")
    tab.click("Test-solve")
    solver = tab.page.frame_locator("iframe")
    solver.get_by_text("Reveal").click()
    solver.locator("[data-reveal=puzzle]").click()
    solver.get_by_role("button", name="Yes").click()
    assert solver.locator("#squares").inner_text().replace("\n", "") == re.sub(
        "[#\n]", "", str(grid)
    )


def test_a_blank_grid_by_keyboard(server, visit):
    tab = visit(server)
    tab.field("Kind").select_option("mini")
    tab.field("Width").fill("6")
    tab.press("Enter")
    tab.page.wait_for_selector("#typing:focus")
    tab.type(".h,,éx")
    tab.press("Backspace Escape")
    tab.type("art")
    tab.press("Enter")
    tab.type("@#")
    tab.press("ArrowDown")
    tab.type(", ,")
    tab.press("ArrowDown /")
    assert tab.rows == "#HÉ(ART)../....../.?..?./....../.....#"
    puzzle = tab.puzzle
    assert (puzzle.circles, puzzle.colours) == ({(4, 0)}, {(4, 0): "#D9D9D9"})
    assert puzzle.grid.bars == {
        ((2, 0), "h"),
        ((4, 4), "h"),
        ((5, 1), "h"),
        ((1, 3), "h"),
        ((4, 2), "v"),
        ((1, 3), "v"),
    }
    tab.shows("#figures", f"{len(puzzle.grid.slots)} words · 2 blocks")
    tab.shows("#faults", "has 2 letters, under 3")
    numbers = [int(x) for x in tab(".cell i").all_text_contents() if x]
    assert numbers == sorted(puzzle.grid.numbers.values())
    tab.press("?")
    tab.shows("dialog", "Block, with its partner")


def test_the_mouse_draws_with_each_symmetry_as_the_rules_have_it(edit):
    tab = edit("/".join(["......."] * 7), RING_WORDS, rules="british")
    tab.press("Alt+6")
    for symmetry, count in {
        "180": 2,
        "90": 4,
        "left-right": 2,
        "antidiagonal": 2,
        "none": 1,
    }.items():
        tab.field("Symmetry").select_option(symmetry)
        tab.cell(1).click(button="right")
        tab.click("Bar")
        tab.cell(17).click(position={"x": 3, "y": 30})
        grid = tab.puzzle.grid
        assert (len(grid.cells_with("#")), len(grid.bars)) == (count, count)
        assert check(grid, replace(Rules.preset("none"), symmetry=symmetry)) == []
        tab.press("Control+z Control+z")
    tab.click("Circle")
    tab.cell(0).drag_to(tab.cell(1))
    assert tab.puzzle.circles == {(0, 0), (1, 0)}
    tab.press("Control+z")
    assert not tab.puzzle.circles


def test_a_criss_cross_from_a_pasted_list(server, visit):
    tab = visit(server)
    tab.click("Criss-cross")
    tab.field("Your words").fill(
        "cloud\tIt brings rain\nthunder\tA rumble\nrain\tIt falls\nfizz\tPop\nbyk\tNo"
    )
    tab.click("Lay them out")
    tab.shows(".making", "BYK")
    tab("#proposals button").first.click()
    puzzle = tab.puzzle
    clued = {puzzle.grid.word(slot): puzzle.clue(slot).text for slot in puzzle.grid.slots}
    assert clued == {
        "CLOUD": "It brings rain",
        "THUNDER": "A rumble",
        "RAIN": "It falls",
        "FIZZ": "Pop",
    }
    tab.shows("#faults", "No rule is broken")


def test_a_criss_cross_grows_and_its_clues_move_with_it(edit):
    grid = replace(grid_of("CAT/O##/W##"), voids={(1, 1), (2, 1), (1, 2), (2, 2)})
    tab = edit(
        Puzzle(grid, {"1A": Clue("Mouser"), "1D": Clue("Milker")}), RING_WORDS, symmetry="none"
    )
    tab.press("Alt+6")
    for button in ("Add above", "Add left"):
        tab.click(button)
    tab.cell(7).click()
    tab.type(" toe")
    assert tab.rows == "####/#CAT/#O#O/#W#E" and len(tab.puzzle.grid.voids) == 9
    assert tab.clues == {"1A": "Mouser", "1D": "Milker"}
    tab.page.get_by_role("button", name="Remove").first.click()
    tab.press("Control+z Control+z Control+z Control+z Control+z")
    assert (tab.puzzle.grid, tab.clues) == (grid, {"1A": "Mouser", "1D": "Milker"})


def test_typing_past_a_criss_crosss_edge_adds_to_it(edit):
    grid = replace(grid_of("CAT/O##/W##"), voids={(1, 1), (2, 1), (1, 2), (2, 2)})
    tab = edit(Puzzle(grid), RING_WORDS, symmetry="none")
    tab.type("cats")
    assert tab.rows == "CATS/O###/W###"
    tab.press("Backspace")
    assert tab.rows == "CAT#/O###/W###"


def test_an_arrowword_keeps_its_questions(edit):
    tab = edit(ARROWWORD, RING_WORDS)
    tab.press(".")
    tab.shows("#caption", "question cells stay")
    tab.go("3A")
    tab.type("a")
    assert tab.puzzle == replace(ARROWWORD, grid=grid_of("#A#I/ATAR/#ERE"))


def test_the_grid_can_be_edited_while_the_kernels_compile(tmp_path, visit):
    (tmp_path / "grid.txt").write_text("...\n...\n...")
    with serving(tmp_path, "grid.txt", GRIDWRIGHT_CACHE=str(tmp_path / "cache")) as first_run:
        tab = visit(first_run)
        tab.shows("#light", "Compiling")
        tab.type("a.")
        tab.shows("#faults", "not in both an across and a down entry")
        assert tab.rows == "A#./.../.#."
        tab.shows("#light", "Compiling")
