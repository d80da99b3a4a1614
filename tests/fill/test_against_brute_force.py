"""On seeded random grids and lists, each engine's verdicts and proofs are brute force's."""

import random
import re

import pytest
from brute_force import every_fill, has_relatives, random_case, rank_of, runs_of, with_wild_cells
from support import ENGINES

from gridwright import Grid, Options, WordList, solve

SEEDS = range(120)
FLOOR = 30


def solved(rows, scores, **options):
    settings = {"near_duplicates": "allow", "time_limit": 60, "explain": False} | options
    return solve(Grid(rows), WordList(scores), Options(**settings))


def chosen_by(result):
    return [entry.word for entry in result.entries if not entry.given]


def assert_is_best_of(fills, result, scores):
    if not fills:
        assert result.status == "impossible"
        return
    best = max(rank_of(chosen, scores) for chosen in fills.values())
    assert result.status == "optimal"
    assert "".join(result.rows) in fills
    assert rank_of(chosen_by(result), scores) == best
    assert result.weak == result.unavoidable_weak == -best[0]


def test_the_cases_are_of_both_kinds():
    fillable = sum(bool(every_fill(*random_case(seed), FLOOR)) for seed in SEEDS)
    assert len(SEEDS) / 4 < fillable < len(SEEDS) * 3 / 4


@pytest.mark.parametrize("engine", ENGINES)
def test_first_fill(engine):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        fills = every_fill(rows, scores, FLOOR)
        result = solved(rows, scores, engine=engine, first=True, seed=seed)
        assert "".join(result.rows) in fills if fills else result.status == "impossible", seed


@pytest.mark.parametrize("engine", ENGINES)
def test_best_fill(engine):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        result = solved(rows, scores, engine=engine, seed=seed, threads=1 + seed % 2)
        assert_is_best_of(every_fill(rows, scores, FLOOR), result, scores)


@pytest.mark.parametrize("engine", ENGINES)
def test_wild_cells(engine):
    for seed in SEEDS[:60]:
        rows, scores = random_case(seed)
        rows = with_wild_cells(rows, seed)
        result = solved(rows, scores, engine=engine, explain=True)
        assert_is_best_of(every_fill(rows, scores, FLOOR), result, scores)


@pytest.mark.parametrize("seed", [9, 31, 69])
def test_cpsat_proves_an_objective_of_one_term_on_several_threads(seed):
    rows, scores = random_case(seed)
    rows = with_wild_cells(rows, seed)
    fills = every_fill(rows, scores, FLOOR)
    for attempt in range(50):  # Which worker finds the first fill is a race.
        result = solved(rows, scores, engine="cpsat", threads=2, seed=attempt)
        assert_is_best_of(fills, result, scores)


@pytest.mark.parametrize("engine", ENGINES)
def test_near_duplicates(engine):
    mattered = 0
    for seed in SEEDS:
        rows, scores = random_case(seed, "ABS")
        if any("." not in [rows[y][x] for x, y in run] for run in runs_of(rows)):
            continue
        fills = every_fill(rows, scores, FLOOR)
        distinct = {key: chosen for key, chosen in fills.items() if not has_relatives(chosen)}
        mattered += len(distinct) < len(fills)
        result = solved(rows, scores, engine=engine, near_duplicates="avoid")
        assert_is_best_of(distinct, result, scores)
    assert mattered >= 3


@pytest.mark.parametrize("engine", ENGINES)
def test_wishes(engine):
    for seed in SEEDS:
        rows, scores = random_case(seed)
        fills = every_fill(rows, scores, FLOOR)
        used = sorted({word for chosen in fills.values() for word in chosen})
        good = [word for word in used if scores[word] >= 50]
        if not good:
            continue
        chance = random.Random(seed)
        wanted, max_weak = chance.choice(good), chance.randint(0, 3)
        banned = {chance.choice(used)} - {wanted}
        kept = {
            key: chosen
            for key, chosen in fills.items()
            if wanted in chosen
            and banned.isdisjoint(chosen)
            and -rank_of(chosen, scores)[0] <= max_weak
        }
        result = solved(
            rows, scores, engine=engine, include=[wanted], ban=banned, max_weak=max_weak
        )
        assert_is_best_of(kept, result, scores)


def test_conflicts_clash_and_remedies_fill():
    explained = 0
    for seed in SEEDS:
        rows, scores = random_case(seed)
        conflict = solved(rows, scores, explain=True).conflict
        if conflict is None:
            continue
        explained += 1
        grid = Grid(rows)
        slots = [grid.slot(name).cells for name in conflict.entries]
        assert not every_fill(rows, scores, FLOOR, only=slots), seed
        for remedy in conflict.remedies:
            changed = grid.replace(
                dict.fromkeys(remedy.cells, "#" if remedy.kind == "block" else ".")
            )
            fills = every_fill(changed.rows, scores, remedy.min_score or FLOOR)
            # A cell that new blocks wall in takes any letter.
            assert any(re.fullmatch(fill, "".join(remedy.rows)) for fill in fills)
        offered = {remedy.min_score for remedy in conflict.remedies} - {None}
        assert offered == ({20} if every_fill(rows, scores, 20) else set()), seed
    assert explained > 20
