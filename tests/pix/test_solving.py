import json
import random
from collections import Counter

import pytest
from pix_judge import solutions
from support import ROOT

from gridwright import PixPuzzle, read_pix, solve_pix
from gridwright.pix.solver import deduction, solving
from gridwright.pix.solver.remainder import Remainder

PALETTE = ("#000000", "#ff0000")
PUBLIC = sorted((ROOT.parent / "shared" / "pix" / "puzzles").glob("*.json"))
FILE = {"width": 3, "height": 2, "palette": ["#000"], "clues": [[0, 0, 3, 0], [2, 0, 3, 0]]}


def random_puzzle(seed):
    """The ends of random walks; in every third, one pair has the wrong length."""
    chance = random.Random(seed)
    width, height = chance.randint(3, 6), chance.randint(3, 5)
    free, clues = {(x, y) for x in range(width) for y in range(height)}, []
    while len(free) > seed % 5:
        path = [chance.choice(sorted(free))]
        for _ in range(chance.randint(2, 7)):
            x, y = path[-1]
            onward = sorted({(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)} & free - set(path))
            path += [chance.choice(onward)] if onward else []
        free -= set(path)
        length = len(path) - 2 * (seed % 3 == 0 and not clues and len(path) > 3)
        colour = int(chance.random() < 0.2)
        clues += [(*cell, length, colour) for cell in dict.fromkeys((path[0], path[-1]))]
    return PixPuzzle(width, height, PALETTE, tuple(clues))


def verdicts_checked(seeds):
    verdicts = Counter()
    for puzzle in map(random_puzzle, seeds):
        result, found = solve_pix(puzzle, threads=1), solutions(*dimensions(puzzle), most=50)
        assert result.status == ("impossible", "unique", "ambiguous")[min(len(found), 2)], puzzle
        assert not found or len(found) == 50 or set(result.paths) in found
        if result.status == "ambiguous":
            kept = {path for path in result.paths if path[0] not in result.cells}
            assert len(found) == 50 or kept | set(result.other_paths) in found
        verdicts[result.difficulty or result.status] += 1
    return verdicts


def dimensions(puzzle):
    return puzzle.width, puzzle.height, puzzle.clues


def test_it_agrees_with_brute_force():
    assert verdicts_checked(range(500)).keys() >= {
        "easy",
        "medium",
        "hard",
        "ambiguous",
        "impossible",
    }


@pytest.mark.parametrize("limit", ["_MOST_STEPS", "_MOST_ROUTE_CELLS"])
def test_cp_sat_agrees_where_routes_are_too_many_to_list(monkeypatch, limit):
    monkeypatch.setattr(deduction, limit, 0)
    monkeypatch.setattr(solving, "two_solutions", lambda *_: None)
    assert verdicts_checked(range(80)).keys() >= {"extreme", "ambiguous", "impossible"}


def test_one_picture_with_two_sets_of_paths_is_ambiguous():
    result = solve_pix(PixPuzzle(2, 2, PALETTE, [(x, y, 2, 0) for x in (0, 1) for y in (0, 1)]))
    assert (result.status, len(result.cells)) == ("ambiguous", 4)


def test_long_paths_in_the_open():
    puzzle = PixPuzzle(200, 200, PALETTE, [(0, 0, 101, 0), (10, 10, 101, 0)])
    assert solve_pix(puzzle).status == "ambiguous"
    assert solve_pix(puzzle, time_limit=1e-9).status == "timeout"


def test_the_largest_size():
    clues = [(x, y, 5, 0) for y in range(200) for x in range(200) if x % 5 in (0, 4)]
    striped = [(x, y, length, (y + x // 5) % 16) for x, y, length, _ in clues]
    result = solve_pix(PixPuzzle(200, 200, PALETTE * 8, striped))
    assert (result.status, len(result.paths)) == ("unique", 8000)


@pytest.mark.parametrize(
    ("changes", "code", "line"),
    [
        ({}, 0, "unique: one solution, of 1 path; it is easy"),
        ({"clues": [[0, 0, 3, 0], [1, 1, 3, 0]]}, 1, "ambiguous: a second solution draws the path"),
        ({"clues": [[0, 0, 3, 0]]}, 1, "impossible: 1 clue of 3 in #000000, so one is unpaired"),
        ({"clues": [[0, 0, 2, 0], [2, 0, 2, 0]]}, 1, "the 2 at (0,0) has no route"),
        ({"clues": [[0, 0, 10**8, 0], [2, 0, 10**8, 0]]}, 1, "more than there are"),
        ({"clues": [[3, 0, 1, 0]]}, 2, "(3,0) is off the 3x2 grid"),
        ({"clues": [[0, 0, 1, 1]]}, 2, "not in the palette"),
        ({"clues": [[0, 0, 1]]}, 2, "a clue must be 4 whole numbers"),
        ({"clues": [[0, 0, 1, 0], [0, 0, 1, 0]]}, 2, "two clues at (0,0)"),
        ({"palette": ['"><script>']}, 2, "is not a colour"),
        ({"width": 201}, 2, "each side must be 1 to 200"),
        ({"version": 2}, 2, "newer Gridwright"),
    ],
)
def test_each_verdict_and_refusal_is_one_line(cli, changes, code, line):
    outcome = cli("pix", "solve", "-", stdin=json.dumps(FILE | changes))
    (said,) = (outcome.out + outcome.err).splitlines()
    assert outcome.code == code
    assert line in said


def test_the_json_has_the_paths(cli):
    content = json.loads(cli("pix", "solve", "-", "--json", stdin=json.dumps(FILE)).out)
    assert (content["status"], content["paths"]) == ("unique", [[[0, 0], [1, 0], [2, 0]]])


@pytest.mark.skipif(not PUBLIC, reason="the public puzzles are not part of the project")
def test_public_puzzles():
    assert {solve_pix(read_pix(path)).status for path in PUBLIC} == {"unique"}


def test_one_solution_is_not_called_unique_before_a_second_is_ruled_out(monkeypatch):
    next_solution = Remainder.next_solution
    answers = iter([next_solution, lambda *_: "unknown"])
    monkeypatch.setattr(Remainder, "next_solution", lambda *given: next(answers)(*given))
    monkeypatch.setattr(solving, "two_solutions", lambda *_: None)
    result = solve_pix(PixPuzzle(2, 2, PALETTE, ((0, 0, 3, 0), (1, 1, 3, 0))), threads=1)
    assert (result.status, result.paths) == ("timeout", ())
