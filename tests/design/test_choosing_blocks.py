"""Undecided cells and added blocks."""

import json
import random
from itertools import product

import pytest
from brute_force import every_fill, every_pattern, rank_of
from support import THEMED, fill, grid_of

import gridwright
from gridwright import Grid, InputError, Options, Rules, WordList, check, read_grid, solve

RULES = Rules(min_length=2, max_words=8)


def small_list(seed):
    chance = random.Random(seed)
    words = ["".join(word) for length in (2, 3, 4) for word in product("ABC", repeat=length)]
    return {word: chance.choice([40, 60, 60, 90]) for word in chance.sample(words, 10 + seed)}


def fills_by_pattern(patterns, scores):
    legal = (rows for rows in patterns if not check(Grid(rows), RULES) and Grid(rows).slots)
    return [(rows, fills) for rows in legal if (fills := every_fill(rows, scores))]


def solved(rows, scores, **options):
    settings = Options(rules=RULES, near_duplicates="allow", time_limit=60, **options)
    return solve(Grid(rows), WordList(scores), settings)


def test_undecided_cells_against_brute_force():
    rows, statuses = ["??.?", "?..?", "?..?", "?.??"], []
    for seed in range(25):
        scores = small_list(seed)
        found = fills_by_pattern(every_pattern(rows), scores)
        result = solved(rows, scores)
        statuses.append(result.status)
        if not found:
            assert result.status == "impossible", seed
            continue
        everything = {key: chosen for _, fills in found for key, chosen in fills.items()}
        assert "".join(result.rows) in everything, seed
        assert -result.weak == max(rank_of(chosen, scores)[0] for chosen in everything.values())
    assert 3 <= statuses.count("impossible") <= 22


def test_added_blocks_are_the_fewest():
    rows, added = ["...."] * 4, set()
    patterns = [one for one in every_pattern(rows, ".") if "".join(one) == "".join(one)[::-1]]
    patterns = [one for one in patterns if "".join(one).count("#") <= 6]
    for seed in range(25):
        scores = small_list(seed)
        counts = ["".join(one).count("#") for one, _ in fills_by_pattern(patterns, scores)]
        if 0 in counts:
            continue
        result = solved(rows, scores, add_blocks=6, explain=False)
        assert (len(result.added_blocks) if result.filled else None) == min(counts, default=None)
        assert result.filled or result.status == "impossible"
        added.add(len(result.added_blocks))
    assert len(added) >= 3


def test_a_junky_grid_gets_the_block_that_cleans_it_and_a_clean_one_none():
    junky = fill("CAT.", "CATZ:35 CAT", add_blocks=2, rules="none")
    assert (junky.rows, junky.added_blocks) == (["CAT#"], ((3, 0),))
    assert fill("CAT.", "CATS CAT:99", add_blocks=2, rules="none").rows == ["CATS"]


def test_a_block_never_turns_typed_letters_into_an_unlisted_entry():
    assert fill("CAT.", "DOGS", add_blocks=1, rules="none").status == "impossible"


def test_adding_blocks_is_a_remedy(default_words):
    spoiled = read_grid(THEMED).replace({(1, 0): "F", (2, 0): "B", (3, 0): "I"})
    conflict = solve(spoiled, default_words).conflict
    remedy = conflict.remedies[-1]
    assert (remedy.kind, remedy.cells) == ("block", ((0, 0), (14, 14)))
    assert check(grid_of("/".join(remedy.rows)), "themed") == []


def test_a_whole_grid_of_undecided_cells(cli):
    text = THEMED.read_text().replace(".", "?").replace("#", "?")
    content = json.loads(cli("fill", "-", "--first", "--json", stdin=text).out)
    assert check(grid_of("/".join(content["rows"])), "themed") == []
    assert content["rows"][7] == "CROSSREFERENCES" and "?" not in "".join(content["rows"])


def test_the_grids_own_symmetry_is_kept(default_words):
    result = solve(grid_of("#...#/...../...../...../....?"), default_words, Options(first=True))
    assert result.grid[4, 4] != "#"


def test_the_word_limit_is_named_when_it_is_the_obstacle(default_words):
    options = Options(rules=Rules(max_words=5))
    assert "`max_words` 5" in solve(grid_of("?../.../..?"), default_words, options).conflict.message


def test_entries_cannot_be_named_before_there_are_any():
    with pytest.raises(InputError, match="a grid that has entries"):
        gridwright.build(options=Options(entry_ban={"1A": ["CAT"]}))


@pytest.mark.parametrize("limit", [{"entry_ban": {"2A": ["CAT"]}}, {"entry_min_score": {"2A": 10}}])
def test_an_entrys_ban_or_floor_goes_with_its_cells(limit):
    # Only blocks in the first row give a fill, and they make 2A the new 1A.
    words, rules = (
        f"CAT:{50 if 'entry_ban' in limit else 5} COW:{40 if 'entry_ban' in limit else 20}",
        "none",
    )
    for rows, more in (("??###/#####/##...", {}), ("..###/#####/##...", {"add_blocks": 2})):
        result = fill(rows, words, rules=rules, **limit, **more)
        assert [(entry.name, entry.word) for entry in result.entries] == [("1A", "COW")]


def test_many_blocks_rescue_an_open_grid(default_words):
    options = Options(add_blocks=24, first=True, time_limit=120, rules=Rules())
    result = solve(Grid(["." * 11] * 11), default_words, options)
    assert check(result.grid, Rules()) == [] and 0 < len(result.added_blocks) <= 24
