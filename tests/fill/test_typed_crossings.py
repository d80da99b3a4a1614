"""An entry that only its crossings spelled is not a typed answer."""

from dataclasses import replace

import pytest
from support import grid_of

from gridwright import (
    Options,
    Puzzle,
    Rules,
    WordList,
    fill_puzzle,
    make_pattern,
    read_puzzle,
    solve,
    suggest,
    write_puzzle,
)

STACK = "HEART/STONE/PLANK/"
FIRST = Options(first=True)
NO_RULES = Rules(symmetry="none", checking="any", min_length=2)


def verdicts(rows, entry, words):
    options = Options(time_limit=30, rules=NO_RULES)
    found = suggest(grid_of(rows), entry, WordList(words.split()), options)
    return {one.word: (one.verdict, one.kills) for one in found}


def test_no_suggestion_completes_the_grid_by_spelling_a_non_word():
    downs = "HSPB ETLA AOAN RNNJ"
    assert verdicts(STACK + ".....", "8A", f"BANJO {downs}")["BANJO"][0] == "dead end"
    assert verdicts(STACK + ".....", "8A", f"BANJO {downs} TEKO") == {"BANJO": ("completes", None)}


def test_a_hopeless_entry_that_shares_only_a_typed_letter_is_still_left_out():
    assert verdicts("C../Q##/.##", "1A", "CAT") == {"CAT": ("completes", None)}


def test_fill_accepts_unlisted_entries_but_warns_of_those_that_crossings_spell():
    words = WordList(dict.fromkeys(["AB", "CD", "AC", "FIZ", "FZZ"], 50))
    result = solve(grid_of("AB#.../CD#Z##/###Z##"), words, FIRST)
    (warning,) = result.warnings
    assert result.filled and "lacks 2D BD, whose letters all lie in typed crossings" in warning
    words = WordList(dict.fromkeys(["QAT", "QIS", "TWS"], 50))
    assert not solve(grid_of("QQQ/.#./..."), words, FIRST).warnings


def test_a_new_block_does_not_close_crossing_letters_into_a_non_word():
    words = WordList(["ACE", "BDF", "EF"])
    result = solve(grid_of("AB/CD/??"), words, Options(rules=NO_RULES, time_limit=30))
    assert result.grid.rows == ["AB", "CD", "EF"]
    assert solve(grid_of("AB/CD/??"), WordList(["EF"]), Options(rules=NO_RULES)).conflict


@pytest.mark.parametrize("seed", range(3))
def test_a_pattern_leaves_a_typed_word_whole(default_words, seed):
    start = grid_of("/".join(["." * 15] * 3 + ["....AIRPORT...."] + ["." * 15] * 11))
    grid = make_pattern(start=start, words=default_words, options=Options(seed=seed)).grid
    assert "AIRPORT" in map(grid.word, grid.slots)


def test_a_pattern_names_typed_words_that_do_not_pair(default_words):
    rows = ["." * 15] * 15
    rows[2], rows[12] = "PAPERPLANE.....", "....COFFEETABLE"
    found = make_pattern(start=grid_of("/".join(rows)), words=default_words)
    assert found.status == "impossible" and "must have the same length" in found.reason


def undecided_round(word):
    return grid_of("/".join(["?" * 15] * 3 + [f"????{word}????"] + ["?" * 15] * 11))


@pytest.mark.parametrize("word", ["AIRPORT", "ETERNAS"])
def test_undecided_cells_do_not_lengthen_a_typed_word(default_words, word):
    options = Options(first=True, time_limit=60)
    for grid in (
        solve(undecided_round(word), default_words, options).grid,
        make_pattern(start=undecided_round(word), words=default_words, options=options).grid,
    ):
        assert word in map(grid.word, grid.slots)


def test_a_typed_word_stays_whole_although_a_longer_one_scores_more():
    words, options = WordList({"STAR": 50, "STARS": 99}), Options(rules=NO_RULES, time_limit=30)
    result = solve(grid_of("STAR?"), words, options)
    assert (result.grid.rows, result.status) == (["STAR#"], "filled")
    assert solve(grid_of("STAR.?"), words, options).grid.rows == ["STARS#"]


def test_a_typed_word_is_lengthened_if_the_rules_leave_no_other_fill():
    options = Options(rules=replace(NO_RULES, max_blocks=0), time_limit=30)
    assert solve(grid_of("STAR?"), WordList(["STAR", "STARS"]), options).grid.rows == ["STARS"]


@pytest.mark.parametrize(("row", "add_blocks"), [("?A?T?", 0), (".A.T.", 1)])
@pytest.mark.parametrize(("circled", "filled"), [((0, 0), "CART#"), ((4, 0), "#ANTS")])
def test_a_circled_cell_does_not_become_a_block(row, add_blocks, circled, filled):
    puzzle = Puzzle(grid_of(row), circles=frozenset({circled}))
    options = Options(rules=NO_RULES, add_blocks=add_blocks, time_limit=30)
    result = fill_puzzle(puzzle, WordList(["CART", "ANTS"]), options)
    assert result.grid.rows == [filled] and result.puzzle.circles == {circled}


def test_the_pattern_command_keeps_every_circle(tmp_path, cli):
    circles = frozenset((x, y) for x in range(15) for y in (2, 12) if x != 7)
    write_puzzle(Puzzle(grid_of("/".join(["." * 15] * 15)), circles=circles), tmp_path / "a.ipuz")
    cli("pattern", "a.ipuz", "--seed", "1", "-o", "b.ipuz")
    assert read_puzzle(tmp_path / "b.ipuz").circles == circles
