"""Whole jobs, in a browser against the server."""

import re
from dataclasses import replace

from editing import serving
from support import ARROWWORD, MINI, RING, THEMED, grid_of

from gridwright import Clue, Puzzle, Rules, WordList, check, read_grid, read_puzzle, write_puzzle
from gridwright.api.saving import KINDS

RING_WORDS = "CAT COW TEN WIN CAB:45 BEN:45 CAR:60 ZOO:70"
TWO_RINGS = "...#.../.#.#.#./...#..."
TWO_RINGS_WORDS = "CAT COW TEN WIN DIG DAM GAP MOP"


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
    tab.press("3")
    tab.type("Top of the page?")
    tab.press("Escape 6")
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
    tab.type(".h,éx")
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
    tab.press("6")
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

    tab.press("1")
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
    tab.press("1 ArrowDown Delete")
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


def test_a_clue_stays_with_its_answer_and_is_flagged_when_that_changes(edit):
    clues = {"4A": Clue("Mouser"), "2D": Clue("See 4-Across")}
    tab = edit(Puzzle(grid_of("...#/CAT#/...#"), clues), RING_WORDS, symmetry="none")
    tab.press(".")
    assert tab.clues == {"3A": "Mouser", "1D": "See 4-Across"}
    tab.go("1D")
    tab.press("3")
    tab.shows("#flag", "An entry that it names has another number")
    tab.go("3A")
    tab.type("r")
    tab.shows("#flag", "It was written for CAT")
    tab.page.reload()
    tab.go("3A")
    tab.press("3")
    tab.shows("#flag", "It was written for CAT")
    tab("#clue").fill("Rodent")
    tab.has("#flag", 0)
    tab.shows("#offers", "Mouser")
    tab.go("4A")
    tab.type("cat")
    assert tab.clues == {"3A": "Rodent", "4A": "Mouser", "1D": "See 4-Across"}


def test_a_banned_word_is_replaced_and_clued_answers_are_not_refilled_unasked(edit):
    tab = edit("CA./O#./WIN", RING_WORDS)
    tab.fill()
    tab.press("3")
    tab.type("Mouser")
    tab.press("Escape Enter")
    tab.shows("#caption", "would change up to 1 answer that you have clued")
    tab.press("*")
    tab.click("Ban it")
    tab.shows("#caption", "1 clue flagged")
    assert (tab.rows, tab.clues) == ("CAB/O#E/WIN", {"1A": "Mouser"})


def test_drafts_earlier_clues_and_the_review(server, edit):
    ring = grid_of("CAT/O#E/WIN")
    write_puzzle(Puzzle(ring, {"1A": Clue("Last week's pet")}), server.folder / "last week.xd")
    tab = edit(Puzzle(ring, {"3A": Clue("Win a prize")}), RING_WORDS)
    tab.press("3")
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
    tab.press("4")
    tab.click("Answer in clue")
    assert tab("#clue:focus").input_value() == "Win a prize"
    tab.press("Home Shift+ArrowRight Control+i Home")
    tab.type("To ")
    assert tab.puzzle.clues["3A"].emphasis == ((3, 4, "i"),)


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
    tab.press("6")
    for button in ("Add above", "Add left"):
        tab.click(button)
    tab.cell(7).click()
    tab.type(" toe")
    assert tab.rows == "####/#CAT/#O#O/#W#E" and len(tab.puzzle.grid.voids) == 9
    assert tab.clues == {"1A": "Mouser", "1D": "Milker"}
    tab.page.get_by_role("button", name="Remove").first.click()
    tab.press("Control+z Control+z Control+z Control+z Control+z")
    assert (tab.puzzle.grid, tab.clues) == (grid, {"1A": "Mouser", "1D": "Milker"})


def test_placed_bars_leave_a_typed_word_whole(edit):
    tab = edit("/".join(["HEARTBEAT..."] + ["." * 12] * 11), rules="barred")
    tab.click("Place bars")
    tab.shows("#caption", "his pattern")
    assert tab.puzzle.grid.word(tab.puzzle.grid.slot("1A")) == "HEARTBEAT"


def test_an_arrowword_keeps_its_questions(edit):
    tab = edit(ARROWWORD, RING_WORDS)
    tab.press(".")
    tab.shows("#caption", "question cells stay")
    tab.go("3A")
    tab.type("a")
    assert tab.puzzle == replace(ARROWWORD, grid=grid_of("#A#I/ATAR/#ERE"))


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
    tab.press("7")
    tab.type(markup)
    tab.press("Enter Escape 3")
    tab.shows("#entries", markup)
    tab.shows("#offers", markup)
    tab.press("Escape 4")
    tab.shows("#findings", markup)
    assert tab(".title").inner_text() == markup and tab("img[src=x]").count() == 0
    assert tab.puzzle == puzzle and tab.state["versions"][0]["name"] == markup


def test_the_grid_can_be_edited_while_the_kernels_compile(tmp_path, visit):
    (tmp_path / "grid.txt").write_text("...\n...\n...")
    with serving(tmp_path, "grid.txt", GRIDWRIGHT_CACHE=str(tmp_path / "cache")) as first_run:
        tab = visit(first_run)
        tab.shows("#light", "Compiling")
        tab.type("a.")
        tab.shows("#faults", "not in both an across and a down entry")
        assert tab.rows == "A#./.../.#."
        tab.shows("#light", "Compiling")
