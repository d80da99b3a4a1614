"""Real grids and the default list. Nothing here depends on how fast the machine is."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from support import ROOT, THEMED, grid_of

from gridwright import Options, check, enumerate_fills, read_grid, solve, suggest
from gridwright.fill.kernel.search import EXHAUSTED, FOUND
from gridwright.fill.request import Request
from gridwright.fill.search.model import build_model
from gridwright.fill.search.searcher import Searcher
from gridwright.words.stems import near_duplicate_marks

WIDE_OPEN = grid_of("/".join(["." * 9] * 9))


@pytest.fixture(scope="module")
def grid():
    return read_grid(THEMED)


def words_in(result):
    return [entry.word for entry in result.entries if not entry.given]


def first_fill(grid, words, **options):
    return solve(grid, words, Options(first=True, threads=1, **options))


@pytest.mark.parametrize("name", ["themed-1", "themed-5", "sunday-1", "themeless-1"])
def test_fills_are_legal(name, default_words):
    grid = read_grid(ROOT / "benchmarks" / "grids" / f"{name}.txt")
    result = solve(grid, default_words, Options(first=True))
    assert check(result.grid, name.partition("-")[0], default_words) == []
    assert "." not in str(result.grid)


def test_a_seed_repeats_and_seeds_differ(grid, default_words):
    fills = [first_fill(grid, default_words, seed=seed).grid for seed in (1, 1, 2, 3)]
    assert fills[0] == fills[1]
    assert len(set(fills)) == 3


def test_threads_share_a_list(grid, default_words):
    def fill(seed):
        return first_fill(grid, default_words, seed=seed).grid

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(fill, range(8))) == list(map(fill, range(8)))


def test_improving_never_gets_worse_and_cancelling_keeps_the_best(grid, default_words):
    cancel, seen = threading.Event(), []

    def watch(progress):
        if progress.stage == "improving":
            seen.append((-progress.weak, progress.mean_score))
        if len(set(seen)) > 2 or len(seen) > 100:
            cancel.set()

    options = Options(time_limit=600, style="plain")  # Another style may give up score.
    result = solve(grid, default_words, options, progress=watch, cancel=cancel)
    assert result.cancelled and result.status == "filled"
    assert seen == sorted(seen)
    assert (-result.weak, result.mean_score + 1e-9) >= seen[-1]
    marks = [mark for word in words_in(result) for mark in near_duplicate_marks(word)]
    assert len(marks) == len(set(marks))


def test_cancelling_before_the_start(grid, default_words):
    cancel = threading.Event()
    cancel.set()
    result = solve(grid, default_words, cancel=cancel)
    assert (result.status, result.cancelled, result.grid) == ("timeout", True, grid)


@pytest.mark.parametrize("engine", ["auto", "search", "cpsat", "reference"])
def test_running_out_of_time_is_not_impossible(engine, default_words):
    result = solve(WIDE_OPEN, default_words, Options(time_limit=0.3, engine=engine))
    assert (result.status, result.conflict) == ("timeout", None)


def test_a_timeout_names_the_hard_region(default_words):
    rows = ["." * 9 + "#..."] * 3 + ["." * 9 + "####"] * 6
    result = solve(grid_of("/".join(rows)), default_words, Options(time_limit=1))
    assert all(x < 9 for x, _ in result.hardest.cells)
    assert result.hardest.entries[0] in result.hardest.message


def test_an_impossible_corner_is_named_with_remedies(grid, default_words):
    spoiled = grid.replace({(0, 0): "Q", (1, 0): "X", (0, 1): "J"})
    conflict = solve(spoiled, default_words).conflict
    assert set(conflict.entries) <= {"1A", "1D", "2D", "14A"}
    for remedy in conflict.remedies:
        assert check(grid_of("/".join(remedy.rows)), "themed") == []
    assert "letter" in {remedy.kind for remedy in conflict.remedies}


def test_alternatives_differ_in_a_third_of_the_entries(grid, default_words):
    result = solve(grid, default_words, Options(first=True, alternatives=3, time_limit=60))
    fills = [words_in(fill) for fill in (result, *result.alternatives)]
    assert len(fills) == 3
    for one, other in combinations(fills, 2):
        assert 3 * sum(a != b for a, b in zip(one, other, strict=True)) >= len(one)


def test_a_refill_changes_its_region_only_and_never_for_the_worse(grid, default_words):
    before = first_fill(grid, default_words, near_duplicates="avoid").grid
    # Any other style may give up some points of score for a livelier word.
    options = Options(refill=["11,0-14,3"], time_limit=1, style="plain")
    result = solve(before, default_words, options)
    assert all(before[x, y] == result.grid[x, y] for x, y in grid if x < 11 or y > 3)
    old = [default_words[before.word(before.slot(e.name))] for e in result.entries if not e.given]
    new = [default_words[word] for word in words_in(result)]
    assert (-result.weak, sum(new)) >= (-sum(score < 50 for score in old), sum(old))


def test_wishes_on_a_whole_grid(grid, default_words):
    result = first_fill(grid, default_words, include=["zebra", "ox en"], pangram=True)
    assert {"ZEBRA", "OXEN"} <= set(words_in(result))
    assert len(set(str(result.grid)) - set("#\n")) == 26


def test_suggestions_that_complete_do(grid, default_words):
    found = suggest(grid, "1A", default_words, Options(time_limit=30), limit=4)
    for one in found:
        typed = grid.replace(dict(zip(grid.slot("1A").cells, one.word, strict=True)))
        assert first_fill(typed, default_words).filled == (one.verdict == "completes")
    assert sum(one.verdict == "completes" for one in found) == 4


def test_the_search_finds_once_each_fill_that_the_sweep_counts(default_words):
    grid, options = grid_of("CRAFT/...../...../...../....."), Options(min_score=50)
    problem = Request(grid, default_words, options).problem
    searcher, fills = Searcher(build_model(problem), seed=0), []
    searcher.stop_restarting()
    while (outcome := searcher.advance()) != EXHAUSTED:
        if outcome == FOUND:
            fills.append(searcher.fill)
    assert (
        len(fills) == len(set(fills)) == enumerate_fills(grid, default_words, options).count > 100
    )


def test_a_refill_keeps_a_listed_theme_entry(grid, default_words):
    before = first_fill(grid, default_words).grid
    result = first_fill(before, default_words, refill=["0,0-4,4"], ban=["BLOCKPARTY"])
    assert result.rows[2].startswith("BLOCKPARTY") and result.filled


def test_a_pangram_needs_enough_cells(default_words):
    result = first_fill(
        grid_of("/".join(["....."] * 5)), default_words, pangram=True, explain=False
    )
    assert result.status == "impossible"
