"""On seeded random grids and lists, the fills are brute force's, however the search is split."""

import random
from itertools import product

import pytest
from brute_force import every_fill, has_relatives, random_case, rank_of, runs_of, with_wild_cells

from gridwright import Grid, Options, WordList, enumerate_fills
from gridwright.enumeration import scheduling, tree

SEEDS = range(120)
FLOOR = 30


@pytest.fixture(params=["unsplit", "split at every step"])
def threads(request, monkeypatch):
    if request.param == "unsplit":
        return 1
    monkeypatch.setattr(tree, "SLICE", 1)
    monkeypatch.setattr(scheduling, "_SHORTEST_TURN", 0)
    monkeypatch.setattr(scheduling, "_TURNS_IN_A_RUN", float("inf"))
    return 3


def listed(rows, scores, threads, best=None, drop_transposed=False, **options):
    found = []
    tally = enumerate_fills(
        Grid(rows),
        WordList(scores),
        Options(threads=threads, **options),
        each=found.append,
        best=best,
        drop_transposed=drop_transposed,
    )
    assert tally.complete
    assert tally.count == (None if best else len(found))
    return found


def keys(found):
    return sorted("".join(fill.rows) for fill in found)


def test_every_fill_once_with_its_figures(threads):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        fills, found = every_fill(rows, scores, FLOOR), listed(rows, scores, threads)
        assert keys(found) == sorted(fills), seed
        assert enumerate_fills(Grid(rows), WordList(scores), Options(threads=threads)).count == len(
            fills
        )
        for fill in found:
            chosen = fills["".join(fill.rows)]
            weak, total = rank_of(chosen, scores)
            assert (fill.weak, fill.mean_score) == (-weak, total / len(chosen) if chosen else None)


def test_fills_that_differ_only_in_wild_cells_count_once(threads):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        rows = with_wild_cells(rows, seed)
        assert keys(listed(rows, scores, threads)) == sorted(every_fill(rows, scores, FLOOR)), seed


def test_the_best(threads):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        fills = every_fill(rows, scores, FLOOR)
        ranked = sorted(sorted(fills), key=lambda key: rank_of(fills[key], scores), reverse=True)
        assert ["".join(x.rows) for x in listed(rows, scores, threads, best=3)] == ranked[:3], seed


def test_transposed_twins(threads):
    mattered = 0
    squares = [
        ".../.../...",
        ".../.#./...",
        ".A./.../...",
        "A../.../..#",
        "#../.../...",
        "..#/.../...",
    ]
    for seed, square in product(range(12), [*squares, ".../.../..*", ".A./B../..."]):
        rows, scores = square.split("/"), random_case(seed)[1]
        fills = every_fill(rows, scores, FLOOR)
        twins = {key: key[0::3] + key[1::3] + key[2::3] for key in fills}
        kept = [key for key, twin in twins.items() if twin not in fills or key <= twin]
        mattered += len(kept) < len(fills) < 2 * len(kept)
        assert keys(listed(rows, scores, threads, drop_transposed=True)) == sorted(kept), square
    assert mattered >= 3


def test_wishes_and_near_duplicates(threads):
    for seed in SEEDS:
        rows, scores = random_case(seed, "ABS")
        fills = every_fill(rows, scores, FLOOR)
        good = sorted({word for chosen in fills.values() for word in chosen if scores[word] >= 50})
        if not good or any("." not in [rows[y][x] for x, y in run] for run in runs_of(rows)):
            continue
        wanted, max_weak = random.Random(seed).choice(good), seed % 4
        kept = [
            key
            for key, chosen in fills.items()
            if wanted in chosen
            and -rank_of(chosen, scores)[0] <= max_weak
            and not has_relatives(chosen)
        ]
        options = {"include": [wanted], "max_weak": max_weak, "near_duplicates": "avoid"}
        assert keys(listed(rows, scores, threads, **options)) == sorted(kept), seed


def test_a_search_deeper_than_its_sets_of_levels(threads):
    """Seventy entries have two words each, and only the last few of them may vary."""
    stems = ["".join(letters) for letters in product("CDEFGHIJK", repeat=2)][:70]
    words = dict.fromkeys([stem + end for stem in stems for end in "AB"], 50)
    rows = [
        row for at in range(0, 70, 10) for row in (".#".join(stems[at : at + 10]) + ".", "#" * 39)
    ]
    words |= {stem + "B": 40 for stem in stems}
    assert len(set(keys(listed(rows, words, threads, max_weak=1)))) == 71


def test_a_barren_corner_is_not_searched_again_for_each_fill_of_the_rest(threads):
    """Thirty entries, filled first, have two words each. The last six have five between them."""
    stems = ["".join(letters) for letters in product("CDEFGH", repeat=3)][:30]
    rows = [row for entry in [*(x + "." for x in stems), *["...#"] * 6] for row in (entry, "####")]
    words = [*(stem + end for stem in stems for end in "XY"), *(x * 3 for x in "ABCDE")]
    assert listed(rows, dict.fromkeys(words, 50), threads, time_limit=30) == []


def test_an_open_square_loses_just_half_of_its_fills_as_twins(default_words):
    def count(**more):
        return enumerate_fills(
            Grid(["...."] * 4), default_words, Options(min_score=80), **more
        ).count

    assert count() == 2 * count(drop_transposed=True) > 100_000
