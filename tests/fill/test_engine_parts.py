"""Rules inside the engines that whole fills of small grids seldom put to the test."""

import numpy as np
import pytest
from support import RING, fill, grid_of, shown, words_of

from gridwright import Options
from gridwright.fill.cpsat import engine
from gridwright.fill.objective import Objective, Penalty
from gridwright.fill.request import Request
from gridwright.fill.search.incumbent import Incumbent, combine
from gridwright.fill.search.model import build_model
from gridwright.fill.search.optimise import prove_best

PLAIN = Objective()
UNSTYLED = Options(style="plain")


def marking(*words):
    return lambda batch: np.where(batch.among(words), 0, -1).astype(np.int32)[:, None]


def combined(rows, words, first, second, terms=PLAIN, **options):
    problem = Request(
        grid_of(rows), words_of(words), Options(style="plain", **options), terms
    ).problem
    fills = (problem.fill_of_words(x.split()) for x in (first, second))
    return " ".join(problem.words(combine(problem, *fills)))


def test_combining_takes_the_better_of_each_area_unless_the_whole_suffers():
    case = "...#....", "CAT:90 COW:50 LION:70 WOLF:60", "CAT WOLF", "COW LION"
    cats = Objective(penalties=(Penalty(marking("CAT", "LION"), 11),))
    assert combined(*case) == "CAT LION"
    assert combined(*case, cats) == "CAT WOLF"


def test_combining_keeps_required_words_and_letters():
    words = "XYZ:50 CAT:60 CATS:50 WXYZ:55 BOWL:90"
    case = "ABCDEFGHIJKLMNOPQRSTUVW#...#....", words, "XYZ BOWL", "CAT WXYZ"
    assert combined(*case) == "CAT BOWL"
    assert combined(*case, pangram=True) == "XYZ BOWL"
    case = "...#...", "CAT:50 COW:90 DOG:70", "COW CAT", "CAT DOG"
    assert combined(*case) == "COW DOG"
    assert combined(*case, include=["CAT"]) == "COW CAT"


def test_a_proof_by_areas_is_none_if_a_penalty_ties_them():
    """No change to one area improves CAT and WOLF."""
    cats = Objective(penalties=(Penalty(marking("CAT", "LION"), 99),))
    words = words_of("CAT:90 COW:85 LION:70 WOLF:50")
    problem = Request(grid_of("...#...."), words, UNSTYLED, cats).problem
    incumbent = Incumbent(problem)
    incumbent.offer(problem.fill_of_words(["CAT", "WOLF"]))
    list(prove_best(build_model(problem), incumbent, seed=0))
    assert incumbent.exhausted and problem.words(incumbent.best) == ["COW", "LION"]


def test_a_weak_word_ranks_last_whatever_its_value():
    terms = Objective(weak_unless=frozenset(["COW"]))
    table = Request(grid_of("..."), words_of("CAT:90 COW:60"), UNSTYLED, terms).ranking.table(3)
    assert (table.words(), table.good) == (["COW", "CAT"], 1)


def test_no_gain_in_points_makes_up_for_a_weak_entry():
    """One slot, against every typed entry."""
    terms = Objective(penalties=(Penalty(marking("CAT", "COW", "CUB"), 900),))
    problem = Request(grid_of("COW#CUB#..."), words_of("CAT DOG:49"), UNSTYLED, terms).problem
    good, weak = (problem.worth(problem.fill_of_words([x])) for x in ("CAT", "DOG"))
    assert good == 50 - 2 * 900  # What COW and CUB share costs nothing.
    assert good >= problem.least_worth(0) > weak
    problem = Request(grid_of("..."), words_of("CAT:49"), Options()).problem
    assert problem.least_worth(0) > problem.worth((0,))


def test_cpsat_gets_eight_workers_at_most(monkeypatch):
    """With more it can call a grid impossible that is not."""
    asked, new_solver = set(), engine.new_solver
    monkeypatch.setattr(engine, "new_solver", lambda seed, n: asked.add(n) or new_solver(seed, 1))
    assert fill(RING, "CAT COW TEN WIN", engine="cpsat", threads=12, first=True).filled
    assert asked == {8}


@pytest.mark.parametrize("seed", range(3))
def test_cpsat_proves_nothing_from_a_part_of_the_words(monkeypatch, seed):
    monkeypatch.setattr(engine, "_FIRST_TABLE_SIZE", 1)
    options = {"engine": "cpsat", "threads": 1, "time_limit": 60, "seed": seed}
    result = fill("...#...#...", "CAT:90 COW:80 DOG:70 EMU:60", **options)
    assert result.status == "optimal"
    assert set(shown(result).split("#")) == {"CAT", "COW", "DOG"}
