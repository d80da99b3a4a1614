import csv
import json
from dataclasses import replace
from pathlib import Path

import pytest
from support import MINI, THEMED

from gridwright import Clue, Grid, Puzzle, parse_grid, read_puzzle, write_puzzle

QUICK = ("--first", "--rules", "none")


@pytest.fixture
def half_done(tmp_path):
    clues = {"1A": Clue("Dray"), "3A": Clue("Was to be WON")}
    puzzle = Puzzle(parse_grid("CÁ(RT)\n.#.\nW.N"), clues, title="Ring", author="Me", notes="Hi")
    puzzle = replace(puzzle, circles=frozenset({(2, 0), (0, 1)}))
    write_puzzle(puzzle, tmp_path / "half.ipuz")
    (tmp_path / "list.txt").write_text("COW\nWIN\nRTEN\n")
    return puzzle


def test_a_fill_keeps_all_but_the_clues_of_changed_entries(cli, half_done):
    code, _, err = cli("fill", "half.ipuz", "-w", "list.txt", *QUICK, "-o", "done.puz")
    assert code == 0
    assert "dropped, as their entries changed: 3A 'Was to be WON'" in err
    grid = parse_grid("CÁ(RT)\nO#E\nWIN")
    assert read_puzzle("done.puz") == replace(half_done, grid=grid, clues={"1A": Clue("Dray")})


def test_a_fill_that_is_printed_blank_is_not_lost(cli, half_done):
    _, out, err = cli("fill", "half.ipuz", "-w", "list.txt", *QUICK, "-o", "blank.PDF")
    assert out.split() == ["CA(RT)", "O#E", "WIN"]
    assert "--solution" in err
    assert Path("blank.PDF").read_bytes().startswith(b"%PDF")


def test_the_json_extension_in_any_case(cli, half_done):
    cli("fill", "half.ipuz", "-w", "list.txt", *QUICK, "-o", "fill.JSON")
    assert json.loads(Path("fill.JSON").read_text())["rows"][2] == "WIN"


def test_a_barred_and_shaped_grid_fills(cli, default_words):
    bars = frozenset({((3, 0), "h"), ((3, 3), "h"), ((1, 1), "v"), ((4, 3), "v")})
    grid = Grid(["......", "......", "......", "......", "##...#"], bars, frozenset({(0, 4)}))
    write_puzzle(Puzzle(grid), "open.jpz")
    assert cli("fill", "open.jpz", "--first", "-o", "full.xd").code == 0
    full = read_puzzle("full.xd").grid
    assert (full.bars, full.voids) == (bars, {(0, 4)})
    assert all(full.word(slot) in default_words for slot in grid.slots)
    assert "has no bars" in cli("fill", "open.jpz", "-o", "full.puz").err
    assert "barred grid" in cli("fill", "open.jpz", "--add-blocks", "2").err
    assert not Path("full.puz").exists()


def test_bars_must_be_symmetric(cli):
    bars = {((3, 0), "h"), ((3, 5), "h")}
    for kept, is_broken in ((bars, False), (bars | {((0, 3), "v")}, True)):
        write_puzzle(Puzzle(Grid(["......"] * 6, frozenset(kept))), "a.ipuz")
        assert ("1 bar against 180° symmetry" in cli("check", "a.ipuz").out) == is_broken


def test_clues_follow_their_entries_when_blocks_are_added():
    from gridwright.model.puzzle import with_grid

    puzzle = Puzzle(parse_grid("....\n....\nCATS"), {"6A": Clue("Foes of 1-Down")})
    changed, warnings = with_grid(puzzle, parse_grid("##AB\n##CD\nCATS"))
    assert changed.clues == {"4A": Clue("Foes of 1-Down")}
    assert warnings == ["the numbers changed; check the cross-references in 4A"]


@pytest.mark.parametrize("command", [["check"], ["suggest", "1A"], ["bench", "--first"]])
def test_every_command_reads_a_puzzle_file(cli, command):
    cli("convert", THEMED, "themed.puz")
    assert cli(command[0], "themed.puz", *command[1:]).code == 0


def test_grid_text_says_what_it_leaves_out(cli):
    code, out, err = cli("convert", MINI, "-")
    assert (code, out.split()[1]) == (0, "SOLVE")
    assert all(part in err for part in ("the circles", "the clues", "the title", "across-lite"))


def test_across_lite_text_stays_so_when_it_is_filled_or_rewritten(cli):
    cli("convert", MINI, "mini.txt", "--format", "across-lite")
    cli("convert", "mini.txt", "mini.txt", "--title", "Renamed")
    cli("fill", "mini.txt", "-o", "full.txt")
    assert read_puzzle("full.txt") == replace(read_puzzle(MINI), title="Renamed")


def test_a_puzzle_can_be_piped(cli):
    text = cli("convert", MINI, "-", "--format", "ipuz").out
    assert cli("convert", "-", "-o", "a.xd", stdin=text).code == 0
    assert read_puzzle("a.xd") == read_puzzle(MINI)
    assert cli("convert", "a.xd", "-", "--format", "xd").out == Path("a.xd").read_text()
    assert "where to save it" in cli("convert", "a.xd").err


def test_the_answer_key_as_text(cli):
    lines = cli("convert", MINI, "-", "--solution").out.split("\n")
    assert lines[3:6] == ["ACROSS", "1  BEAM", "5  SOLVE"]
    assert lines[10:12] == ["DOWN", "1  BORNE"]


def test_a_clue_is_no_formula_in_a_spreadsheet(cli):
    write_puzzle(Puzzle(parse_grid("CAT"), {"1A": Clue('=1+1, "é"')}), "a.csv")
    with Path("a.csv").open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file))[1] == ["1", "Across", '\'=1+1, "é"', "CAT", ""]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.cfp"], "cannot be saved as .cfp"),
        (["a.puz", "--manuscript"], "a manuscript is saved as"),
        (["a.pdf", "--contact", "x"], "add --manuscript"),
        (["a.pdf", "--font", MINI], "not a TrueType font"),
        (["a.pdf", "--font", "none.ttf"], "cannot read it"),
    ],
)
def test_an_impossible_output_is_refused(cli, arguments, cause):
    code, _, err = cli("convert", MINI, *arguments)
    assert (code, err.count("\n")) == (2, 1)
    assert cause in err
    assert not Path(arguments[0]).exists()


def test_a_fill_through_an_accent_says_how_it_read_it(cli):
    write_puzzle(Puzzle(parse_grid("Ä..")), "a.xd")
    assert "read Ä as A; --language" in cli("fill", "a.xd", *QUICK, "-o", "b.xd").err
