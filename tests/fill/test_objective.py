"""With bonuses and penalties on, every engine's proofs are still brute force's."""

import random
import threading
from dataclasses import replace
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest
from brute_force import every_fill, random_case, runs_of
from support import ENGINES, THEMED, grid_of, words_of

from gridwright import Grid, Options, WordList, read_grid, solve
from gridwright.enumeration.tree import Part, SearchTree
from gridwright.fill.engines import prepare
from gridwright.fill.objective import Bonus, Objective, Penalty
from gridwright.fill.request import Request
from gridwright.fill.solve import fill_letters
from gridwright.fill.verify import Verifier, WrongFill
from gridwright.words.wordlist import index_behind

FLOOR = 30
SEEDS = range(150)
PLAIN = Options(style="plain")


class Marked:
    """Turns a function from a word to a set of letters into one that a `Penalty` takes."""

    def __init__(self, of_word):
        self.of_word = of_word

    def __call__(self, batch):
        marks = np.full((len(batch), 3), -1, np.int32)
        for row, word in zip(marks, batch.words, strict=True):
            own = sorted(map(ord, self.of_word(word)))
            row[: len(own)] = own
        return marks


@cache
def case(seed):
    """Every third grid has two separate areas, which only repeats and penalties tie together."""
    rows, scores = random_case(seed)
    chance = random.Random(seed)
    if seed % 3 == 0:
        rows = ["..#" + chance.choice(["..", "A.", "AB"]), "..#.#"]
    if sum(row.count(".") for row in rows) < 7:  # Enough good words for many fills to compete.
        spellings = ("".join(x) for length in (2, 3, 4) for x in product("ABC", repeat=length))
        scores = {
            x: chance.choice([20, 45, *range(50, 90, 5)]) for x in spellings if x[:3] != "CCC"
        }

    def some():
        return frozenset(chance.sample(sorted(scores), len(scores) // 3))

    def marks():
        salt = chance.random()
        return Marked(cache(lambda x: set(random.Random(f"{salt}{x}").sample("xyz.", 2)) - {"."}))

    terms = Objective(
        bonuses=(Bonus(some(), 45), Bonus(some(), -30)),
        weak_unless=some() | some() | some() if seed % 2 else None,
        penalties=(Penalty(marks(), chance.choice([7, 40, 900])), Penalty(marks(), 25, True)),
    )
    return rows, scores, terms


def standing(rows, cells, scores, terms):
    """Higher is better. This is written apart from `Objective`, on purpose."""
    entries = [
        (set(run), "".join(cells[y * len(rows[0]) + x] for x, y in run), run)
        for run in runs_of(rows)
    ]
    chosen = [word for _, word, run in entries if any(rows[y][x] == "." for x, y in run)]
    weak = [x for x in chosen if scores[x] < 50 or x not in (terms.weak_unless or scores)]
    points = sum(scores[x] + sum(b.points for b in terms.bonuses if x in b.words) for x in chosen)
    for (one, word, _), (other, other_word, _) in combinations(entries, 2):
        if any(rows[y][x] == "." for x, y in one | other):
            for penalty in terms.penalties:
                shared = penalty.marks_of.of_word(word) & penalty.marks_of.of_word(other_word)
                points -= (
                    penalty.points * len(shared) * bool(one & other or not penalty.crossing_only)
                )
    return -len(weak), points


@cache
def standings(seed, has_penalties=True):
    rows, scores, terms = case(seed)
    terms = terms if has_penalties else replace(terms, penalties=())
    return {x: standing(rows, x, scores, terms) for x in every_fill(rows, scores, FLOOR)}


def test_the_penalties_change_the_best_fill():
    changed = 0
    for seed in SEEDS:
        if with_them := standings(seed):
            without = standings(seed, has_penalties=False)
            changed += with_them[max(without, key=without.get)] < max(with_them.values())
    assert changed > 25


@pytest.mark.parametrize("engine", ENGINES)
def test_the_best_fill(engine):
    for seed in SEEDS:
        rows, scores, terms = case(seed)
        max_weak = seed % 4 if seed % 5 == 0 else None
        fills = standings(seed)
        fills = {x: own for x, own in fills.items() if max_weak is None or -own[0] <= max_weak}
        options = Options(engine=engine, seed=seed, max_weak=max_weak, time_limit=60, explain=False)
        request = Request(Grid(rows), WordList(scores), options, terms)
        result = fill_letters(request, request.grid, prepare(options, None, None))
        assert result.status == ("optimal" if fills else "impossible"), seed
        if fills:
            assert fills["".join(result.rows)] == max(fills.values()), seed
            assert result.weak == result.unavoidable_weak == -max(fills.values())[0]


def test_the_kernels_bound_keeps_just_the_fills_that_reach_it():
    for seed in SEEDS:
        rows, scores, terms = case(seed)
        problem = Request(Grid(rows), WordList(scores), Options(), terms).problem
        fills = standings(seed).values()
        worths = sorted(points + weak * problem.weak_penalty for weak, points in fills)
        if worths and problem.slots:
            least = worths[len(worths) * 2 // 3]
            found = SearchTree(problem, keeps_fills=True).explore(Part(), 60, least).fills.worths
            assert sorted(found.tolist()) == [worth for worth in worths if worth >= least], seed


def test_a_penalty_steers_a_whole_grid(default_words):
    """Entries that begin with S dislike each other."""
    grid, options = read_grid(THEMED), Options(time_limit=1, threads=1, style="plain")
    counts = []
    for terms in (
        Objective(),
        Objective(penalties=(Penalty(Marked(lambda word: {word[0]} & {"S"}), 200),)),
    ):
        request = Request(grid, default_words, options, terms)
        assert request.problem.slots  # Its tables are made before the clock starts.
        result = fill_letters(request, grid, prepare(options, None, None))
        counts.append(sum(entry.word[0] == "S" for entry in result.entries))
    assert counts[1] < counts[0]


def test_a_negative_penalty_is_refused():
    with pytest.raises(ValueError, match="bound"):
        Penalty(Marked(set), -1)


def test_the_verifier_holds_an_engine_to_the_objective():
    terms = Objective(penalties=(Penalty(Marked(set), 9),))
    verifier = Verifier(Request(grid_of("CAT#..."), words_of("COW:60"), PLAIN, terms))
    assert verifier.insist("CAT#COW", 51) == (0, 51, 60)
    with pytest.raises(WrongFill, match="worth 51, not 60"):
        verifier.insist("CAT#COW", 60)


def test_a_floor_tests_the_score_and_not_the_value():
    terms = Objective(bonuses=(Bonus(frozenset(["DOG"]), 500), Bonus(frozenset(["CAT"]), -80)))
    request = Request(grid_of("...#..."), words_of("CAT:90 COW:55 DOG:20"), Options(), terms)
    result = fill_letters(request, request.grid, prepare(request.options, None, None))
    assert {(x.word, x.score, x.weak) for x in result.entries} == {
        ("CAT", 90, False),
        ("COW", 55, False),
    }


def test_progress_shows_the_best_fill_with_the_lists_own_scores(default_words):
    cancel, seen = threading.Event(), []
    grid, preferred = read_grid(THEMED), [word for word, _ in default_words.search("....")[::9]]

    def watch(progress):
        if progress.grid:
            seen.append(progress)
            cancel.set()

    solve(
        grid,
        default_words,
        Options(prefer=preferred, time_limit=600),
        progress=watch,
        cancel=cancel,
    )
    chosen = [seen[0].grid.word(slot) for slot in grid.slots if not grid.word(slot)]
    assert set(chosen) & set(preferred)
    assert seen[0].mean_score == pytest.approx(np.mean([default_words[word] for word in chosen]))


def test_rescoring_shares_the_other_lengths(default_words):
    changed = default_words.rescored({"jazzy": 99, "QQQQQ": 1})
    assert (changed["JAZZY"], changed["QQQQQ"], len(changed)) == (99, 1, len(default_words) + 1)
    assert default_words["JAZZY"] != 99 and changed.search("JAZZ.")[0] == ("JAZZY", 99)
    for words, prefer in ((changed, ()), (default_words, ["JAZZY", "QQQQQ"])):
        ranking = Request(grid_of("..."), words, replace(PLAIN, prefer=prefer)).ranking
        own = index_behind(default_words)
        assert [
            n for n in range(3, 16) if ranking.table(n).bitsets is not own.shelf(n).bitsets
        ] == [5]
