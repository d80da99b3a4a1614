"""Themes as they are written, preferred words, and cryptics."""

import json
import random
import re
from pathlib import Path

import pytest
from pypdf import PdfReader
from support import grid_of

from gridwright import Grid, Options, Rules, arrowword, build, check, read_puzzle
from gridwright.api.building import theme_warnings
from gridwright.layout.plan import Plan
from gridwright.layout.themes import Theme, arrange
from gridwright.rules.inferring import blank_template, rules_for_design

FIRST = Options(first=True, time_limit=120)


def slot_of(puzzle, word):
    return next(slot for slot in puzzle.grid.slots if puzzle.grid.word(slot) == word)


def test_a_rebus_is_crossed_and_marks_and_clues_are_saved(cli, write, default_words):
    write("theme.txt", "(HEART) of [gold]\tKindness\n")
    arguments = "--theme-file", "theme.txt", "--revealer", "{love}sick", "--size", 11
    assert cli("build", *arguments, "--first", "--seed", 1, "-o", "a.ipuz").code == 0
    puzzle = read_puzzle("a.ipuz")
    grid, theme, revealer = puzzle.grid, slot_of(puzzle, "HEARTOFGOLD"), slot_of(puzzle, "LOVESICK")
    (crossing,) = (x for x in grid.slots_going("v") if theme.cells[0] in x.cells)
    assert grid[theme.cells[0]] == "HEART" and grid.word(crossing) in default_words
    assert (puzzle.circles, set(puzzle.colours)) == (set(theme.cells[3:]), set(revealer.cells[:4]))
    assert puzzle.clue(theme).text == "Kindness" and revealer.number > theme.number


@pytest.mark.parametrize("runs_down", [False, True])
@pytest.mark.parametrize(
    "lengths", [(10, 15, 10, 6), (10, 10, 15), (9, 11, 11, 9), (12, 7, 12, 12)]
)
def test_the_revealer_is_last_and_all_run_one_way(lengths, runs_down):
    words, rules = [x * n for x, n in zip("ABCD", lengths, strict=False)], Rules.preset("themed")
    plan, theme = Plan(blank_template(rules), rules), Theme(words, True, runs_down)
    for seed in range(4):
        grid = arrange(plan, (), theme, random.Random(seed), 1 + seed)
        slots = grid.slots_going("v" if runs_down else "h")
        starts = {grid.word(x): x.cells[0][:: 1 if runs_down else -1] for x in slots}
        assert max(words, key=starts.__getitem__) == words[-1]


@pytest.mark.parametrize(
    ("lengths", "advice"),
    [
        ((10, 10, 15), None),
        ((9, 10), "lengthen AAAAAAAAA by 1 letter to match BBBBBBBBBB"),
        ((9, 11, 13), "`symmetry` left-right centres them all"),
        ((9, 9, 10), "`size` 16x15 gives it the middle, or add an entry of 10 letters"),
    ],
)
def test_an_asymmetric_set_gets_the_nearest_remedy(default_words, lengths, advice):
    words = [x * n for x, n in zip("ABC", lengths, strict=False)]
    warnings = theme_warnings(words, default_words, Options())
    assert [advice in warning for warning in warnings] == [True] * bool(advice)


def test_the_advised_size_and_symmetry_do_mend_it(default_words):
    for lengths, rules in (
        ((9, 9, 10), Rules(size=(16, 15))),
        ((9, 11, 13), Rules(size=(15, 15), symmetry="left-right")),
    ):
        words = [x * n for x, n in zip("ABC", lengths, strict=True)]
        grid = arrange(Plan(blank_template(rules), rules), (), Theme(words), random.Random(0), 1)
        assert not theme_warnings(words, default_words, Options(rules=rules))
        assert "." not in str(grid)  # No ordinary entry faces one of them.


@pytest.mark.parametrize(
    ("arguments", "code", "reason"),
    [
        ("--theme (ZQX)ray", 1, "none can cross that rebus"),
        ("--theme letterhead --down --size 15x9", 1, "10 cells down"),
        (
            "--revealer letterhead --symmetry left-right",
            1,
            "cannot centre in 15; make its length odd",
        ),
        ("--revealer block --at 0,0,h,block", 2, "is pinned"),
        ("--rules barred -o a.puz", 2, "has no bars"),
        ("--count 2 --alternatives 2", 2, "cannot go with"),
    ],
)
def test_refusals(cli, arguments, code, reason):
    outcome = cli("build", *arguments.split())
    assert (outcome.code, len(outcome.err.splitlines())) == (code, 1) and reason in outcome.err


@pytest.mark.parametrize("kind", ["build", "barred", "arrowword"])
def test_blocks_are_chosen_for_preferred_words(default_words, kind):
    """The last has no room. One that the blocks were drawn for counts as typed."""
    wished = ["TARNEL", "SELORA", "ORSTEN", "LINTA", "ESTRO", "NARLE", "A" * 12]
    rules = rules_for_design("barred" if kind == "barred" else None, (9, 9), None)
    options = Options(first=True, time_limit=120, prefer=wished, threads=1, rules=rules)
    if kind == "arrowword":
        result = arrowword((9, 9), default_words, options)
    else:
        result = build([], default_words, options)
        assert check(result.grid, rules) == []
    entries = [entry.word for entry in result.entries]
    assert result.left_out == tuple(word for word in wished if word not in entries)
    assert len(result.left_out) <= 5 and "A" * 12 in result.warnings[0]
    assert result.grid.pencilled < result.grid.white_cells
    assert all(word in default_words or word in wished for word in entries)


def test_preferred_words_bring_their_clues(cli, write, bank):
    write("words.csv", "word,clue\nrain,Wet weather\nsleet,Rain and snow\n")
    out = cli("build", "--size", 7, "--prefer", "words.csv", "--first", "--seed", 1, "--json").out
    clues = {
        entry["word"]: entry["clue"] for entry in json.loads(out)["entries"] if "clue" in entry
    }
    assert clues and clues.items() <= {"RAIN": "Wet weather", "SLEET": "Rain and snow"}.items()


def test_an_enumeration_reaches_every_format(cli):
    arguments = "--rules", "british", "--theme", "stand-up comic", "--first", "--seed", 1
    assert cli("build", *arguments, "-o", "a.ipuz").code == 0
    for name in ("b.ipuz", "b.jpz", "b.xd", "b.puz"):
        cli("convert", "a.ipuz", name)
        puzzle = read_puzzle(name)
        assert puzzle.clue(slot_of(puzzle, "STANDUPCOMIC")).printed == "(5-2,5)", name
        assert all(re.search(r"\d\)$", puzzle.clue(x).printed) for x in puzzle.grid.slots), name
    for name in ("b.html", "b.csv", "b.pdf"):
        cli("convert", "a.ipuz", name)
    assert all(b"(5-2,5)" in Path(name).read_bytes() for name in ("b.html", "b.csv"))
    assert "(5-2,5)" in PdfReader("b.pdf").pages[0].extract_text()


def test_a_fill_takes_breaks_from_what_is_typed_and_from_the_list(cli, write):
    write("grid.txt", ".....\n.#.#.\n.....\n.#.#.\n.....")
    arguments = "--rules", "british", "--set", "1A=ab-c em", "-w", "list.txt", "--json"
    write("list.txt", "a to-do\ncoins\nmanor\nonion\no-user\n")
    entries = json.loads(cli("fill", "grid.txt", *arguments).out)["entries"]
    assert {x["word"]: x["enumeration"] for x in entries[::3]} == {
        "ABCEM": "2-1,2",
        "ATODO": "1,2-2",
    }


def test_a_barred_grid_is_built_round_its_theme(default_words):
    options = Options(first=True, time_limit=120, rules="barred")
    result = build(["stand-up comic", "gridlock"], default_words, options)
    grid, puzzle = result.grid, result.puzzle
    assert (grid.width, len(grid.white_cells), check(grid, "barred")) == (12, 144, [])
    assert 32 <= len(grid.slots) <= 44 and len(result.to_json()["bars"]) == len(grid.bars)
    assert puzzle.clue(slot_of(puzzle, "STANDUPCOMIC")).enumeration == "5-2,5"


@pytest.mark.parametrize(
    ("checks", "fault"),
    [
        ("xxx", None),
        ("x.x", "3 letters may have none"),
        ("x.xxx", None),
        ("x.x.x", "5 letters may have 1"),
        ("x.x.xx", None),
        ("x..xxx", "two unchecked cells in a row"),
        (".x.x.xxx", None),
        (".x.x.x.xxxx", "11 letters may have 3"),
        (".x.x.x.xxxxx", None),
    ],
)
def test_the_limits_on_unchecked_letters(checks, fault):
    bars = {((x, 1), "v") for x, mark in enumerate(checks) if mark == "."}
    grid = Grid(grid_of("/".join(["." * len(checks)] * 2)).cells, frozenset(bars))
    found = [x.message for x in check(grid, "barred") if x.rule == "checking" and "1A" in x.message]
    assert [fault in message for message in found] == [True] * bool(fault)


def test_barred_rules_choose_no_blocks(cli, write):
    code, _, err = cli("fill", write("a.txt", "????\n" * 4), "--checking", "barred")
    assert code == 2 and "takes no blocks" in err
