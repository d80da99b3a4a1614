"""Exolve's format, as its documentation describes it."""

import pytest
from support import CASES

from gridwright import Clue, ClueStore, InputError, add_clues, read_puzzle, write_puzzle

SMALL = (CASES / "small.exolve").read_text()
ORNATE = (CASES / "ornate.exolve").read_text()
PAGE = f"""<!DOCTYPE html>
<html><head><script>{"/* Some code. */" * 200}</script></head>
<body><script>createExolve(`
======REPLACE WITH YOUR PUZZLE BELOW======
SPEC`);
</script></body></html>"""


@pytest.fixture
def read(write):
    def changed(old, new):
        assert old in SMALL
        return read_puzzle(write("a.exolve", SMALL.replace(old, new)))

    return changed


def test_a_small_puzzle():
    puzzle = read_puzzle(CASES / "small.exolve")
    assert (puzzle.grid.rows, puzzle.warnings) == (["CAT", "O#E", "WIN"], ())
    assert puzzle.clues["2D"] == Clue("Years in a decade", enumeration="3")
    assert len(puzzle.clues) == 4


def test_texts_bars_marks_and_links():
    puzzle = read_puzzle(CASES / "ornate.exolve")
    assert (puzzle.title, puzzle.author, puzzle.copyright) == ("Farm & Field", "Me", "2026 Me")
    assert puzzle.notes == "One answer spans two entries.\nGood luck."
    assert puzzle.grid.rows == ["COWS", "AREA", "TEND"]
    assert puzzle.grid.bars == {((1, 1), "h"), ((1, 1), "v"), ((3, 1), "h"), ((2, 2), "v")}
    assert (puzzle.circles, puzzle.revealed) == ({(0, 0), (2, 1)}, {(3, 2)})
    assert puzzle.colours == {(0, 2): "#FF0000"} | {(3, y): "#98FB98" for y in range(3)}
    assert puzzle.clues["1A"] == Clue("Cattle look after", "", "4,4", ("5A",), ((0, 6, "i"),))
    assert puzzle.answer(puzzle.grid.slot("1A")) == "COWSTEND"
    (warning,) = puzzle.warnings
    assert warning.endswith("annotations, the clues' hints and the section 'exolve-nina'")


@pytest.mark.parametrize("kind", ["ipuz", "jpz", "xd"])
def test_it_converts_without_loss(tmp_path, kind):
    puzzle = read_puzzle(CASES / "ornate.exolve")
    assert write_puzzle(puzzle, tmp_path / f"a.{kind}") == []
    saved = read_puzzle(tmp_path / f"a.{kind}")
    assert (saved.grid, saved.texts, saved.circles) == (puzzle.grid, puzzle.texts, puzzle.circles)
    for slot in puzzle.grid.slots:
        assert saved.clue(slot).printed == puzzle.clue(slot).printed
        assert saved.answer(slot) == puzzle.answer(slot)


@pytest.mark.parametrize(
    ("line", "printed"),
    [
        ("1. Pet (3) Anagram of ACT", "Pet (3)"),
        ("1 . Pet (1 2)", "Pet (1,2)"),
        ("1 ... pet (3)", "... pet (3)"),
        ("1 Pet (3)* CAT", "Pet"),
        ("1 Pet (?)*", "Pet"),
        ("1 Pet (one word) Easy", "Pet (one word)"),
        ("1 Pet (like a lion)", "Pet (like a lion)"),
        ("1 Pet (9) lives (3) with (two words) more", "Pet (9) lives (3)"),
        ("1 Pet (3) [] [s]CAT (4)", "Pet (3)"),
        ("1 Pet (3) [s]CAT", "Pet (3)"),
        ("1 Pet (3) _ _ _ [???]", "Pet (3)"),
        ("1 ~{Pet}~ in ~{{xlv-blue}C#}~ (3) # A comment", "Pet in C# (3)"),
        ("1 100 at (3)", "100 at (3)"),
        ("#a3 [A] Pet (3)", "Pet (3)"),
    ],
)
def test_where_a_clue_begins_and_ends(read, line, printed):
    puzzle = read("1 Pet that purrs (3)", line)
    assert (puzzle.clues["1A"].printed, puzzle.stated_answers) == (printed, {})


@pytest.mark.parametrize(
    ("option", "grid", "rows"),
    [
        ("", "000\n0.0\n000", ["...", ".#.", "..."]),
        ("", "c a t\n\n? . ?\nW I N", ["CAT", ".#.", "WIN"]),
        ("exolve-option: rebus-cells", "SC A T\nO . E\nW I NT@", ["(SC)AT", "O#E", "WI(NT)"]),
        ("exolve-option: allow-digits allow-chars:@", "C&@T\n0.E\nWIN", ["C(@)T", "(0)#E", "WIN"]),
        ("exolve-language: hi Devanagari 4", "से ह त\nब . क\nक म ल", ["(से)हत", "ब#क", "कमल"]),
    ],
)
def test_what_cells_hold(read, option, grid, rows):
    puzzle = read("exolve-grid:\n  CAT\n  O.E\n  WIN", f"{option}\nexolve-grid:\n{grid}")
    assert puzzle.grid.rows == rows


def test_a_cell_without_a_number_shifts_the_others(write):
    text = SMALL.replace("CAT", "CAT~").replace("3 Come first", "2 See 1")
    text = text.replace("2 Years in a decade", "#c3 [X] Like 2-Across")
    puzzle = read_puzzle(write("a", text))
    assert (puzzle.clues["3A"].text, puzzle.clues["2D"].text) == ("See 1", "Like 3-Across")


def test_clues_of_no_known_entry_go_to_the_notes(read):
    puzzle = read("exolve-end", "exolve-nodir:\n[A] Somewhere (3)\nexolve-end")
    assert puzzle.notes == "Somewhere (3)" and "to no entry" in puzzle.warnings[0]


def test_a_cell_that_ends_one_part_and_begins_the_next_counts_once(read):
    puzzle = read("1 Pet that purrs (3)", "1, 2d Corner (5)")
    assert puzzle.stated_answers == {"1A": "CATEN"}


def test_a_puzzle_in_a_web_page(write, tmp_path):
    path = write("a.html", PAGE.replace("SPEC", SMALL.replace("Pet", r"\`Pet\`") + ORNATE))
    puzzle = read_puzzle(path)
    assert puzzle.clues["1A"].text == "`Pet` that purrs"
    assert "2 puzzles" in puzzle.warnings[0]
    write("index.html", PAGE)
    account = add_clues(tmp_path, ClueStore(tmp_path / ".clues.sqlite"))
    assert (account.read, account.other_files, account.failures) == (4, 1, [])


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("O.E", "O.", "row 2 of exolve-grid has 2 cells, but exolve-width is 3"),
        ("  O.E\n", "", "has 2 rows, but exolve-height is 3"),
        ("O.E", "O#E", "row 2 of exolve-grid has '#'"),
        ("O.E", "|O.E", "stray '|'"),
        ("exolve-width: 3", "", "exolve-width must be a whole number"),
        ("exolve-end", "", "cut short"),
        ("exolve-end", "exolve-3d: 3\nexolve-end", "3-D"),
        ("exolve-end", "exolve-reversals: a3-c3\nexolve-end", "reversed entries"),
        ("CAT\n  O.E\n  WIN", "0*0*0*\n0*0*0*\n0*0*0*", "diagramless"),
    ],
)
def test_what_cannot_be_read_is_named(read, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(old, new)
