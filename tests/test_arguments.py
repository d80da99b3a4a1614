"""The library takes any iterable for a collection, and refuses a wrong type in one line."""

import inspect
import math
import pickle
from dataclasses import fields, replace

import numpy as np
import pytest

import gridwright
from gridwright import (
    Clue,
    ClueStore,
    Grid,
    InputError,
    Options,
    Picture,
    PixPuzzle,
    Puzzle,
    Rules,
    Shape,
    WordList,
    parse_grid,
    solve,
)

ROW = parse_grid("....")
SCORES = {"EATS": 90, "TEAS": 70, "SEAT": 60}
PICTURE = Picture(("#000000",), ((0, 0),))
PIX = PixPuzzle(2, 1, ("#000000",), ((0, 0, 2, 0), (1, 0, 2, 0)))

ITERABLES = {
    "generator": lambda items: (item for item in items),
    "map": lambda items: map(str.upper, items),
    "set": set,
    "keys": lambda items: dict.fromkeys(items).keys(),
    "array": np.array,
}
any_iterable = pytest.mark.parametrize("given", ITERABLES.values(), ids=list(ITERABLES))


def answer(**settings):
    return solve(ROW, WordList(SCORES), Options(style="plain", **settings)).rows[0]


@any_iterable
def test_options_honour_any_iterable(given):
    assert answer() == "EATS"
    assert answer(ban=given(["eats"])) == "TEAS"
    assert answer(include=given(["seat"])) == "SEAT"
    assert answer(prefer=given(["seat"])) == "SEAT"
    assert answer(entry_ban={"1A": given(["eats"])}) == "TEAS"
    refill = Options(style="plain", refill=given(["1A"]))
    assert solve(parse_grid("SEAT"), WordList(SCORES), refill).rows == ["EATS"]


def test_options_serve_again_and_do_not_follow_the_callers_list():
    banned = ["eats"]
    options = Options(ban=iter(banned), prefer=banned)
    banned.clear()
    again = pickle.loads(pickle.dumps(replace(options, seed=1)))
    assert list(again.ban) == list(again.prefer) == list(options.ban) == ["eats"]


@any_iterable
def test_functions_and_other_values_honour_any_iterable(given, tmp_path):
    grid = parse_grid("CAT\nO#E\nWIN")
    assert gridwright.check(grid, "none", given(["WIN", "TEN", "COW", "CAT"])) == []
    assert gridwright.review(grid, themes=given(["1A"])).theme == ("1A",)
    assert set(WordList(given(["cat", "cow"]))) == {"CAT", "COW"}
    assert Clue("Pet", continued=given(["3A"])).continued == ("3A",)
    path = tmp_path / "manuscript.svg"
    gridwright.write_puzzle(grid, path, manuscript=True, contact=given(["ELM ROAD"]))
    assert "ELM ROAD" in path.read_text("utf-8")


def test_cells_and_lengths_may_come_from_generators():
    assert Shape(longest=iter([15, 15])).longest == (15, 15)
    assert Rules(size=[5, 5]) == Rules(size=iter([5, 5])) == Rules(size=(5, 5))
    assert Puzzle(ROW, circles=([x, 0] for x in range(2))).circles == {(0, 0), (1, 0)}
    assert Grid(iter(["AB"]), pencilled=iter([(0, 0)])).pencilled == {(0, 0)}


def test_numpy_numbers_become_plain_ones():
    options = Options(
        seed=np.int64(3), time_limit=np.float32(2), min_score=np.float64(65), first=np.True_
    )
    values = options.seed, options.time_limit, options.min_score, options.first
    assert values == (3, 2, 65, True) and list(map(type, values)) == [int, float, int, bool]
    assert solve(ROW, WordList({"SEAT": np.int32(70)}), options).rows == ["SEAT"]
    assert Shape(max_threes=np.int8(4)) == Shape(max_threes=4)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Options(time_limit="5"), "a number for `time_limit`, not the string '5'"),
        (lambda: Options(time_limit=True), "a number for `time_limit`, not True"),
        (lambda: Options(good_score=math.nan), "a whole number for `good_score`, not nan"),
        (lambda: Options(seed=1.5), "a whole number for `seed`, not 1.5"),
        (lambda: Options(seed=None), "a whole number for `seed`, not None"),
        (lambda: Options(threads=True), "a whole number for `threads`, not True"),
        (lambda: Options(min_score=math.inf), "a whole number for `min_score`, not inf"),
        (lambda: Options(pangram="no"), "True or False for `pangram`"),
        (lambda: Options(ban="eats"), "a list for `ban`, not the string 'eats'"),
        (lambda: Options(ban=b"eats"), "a list for `ban`, not bytes"),
        (lambda: Options(include=["cat", 5]), "a string for an item of `include`, not int"),
        (lambda: Options(entry_ban={"1A": "cat"}), "a list for a value of `entry_ban`"),
        (lambda: Options(entry_min_score={17: 60}), "a string for a key of `entry_min_score`"),
        (lambda: Rules(size=15), "a pair such as"),
        (lambda: Rules(size=(5, 5, 5)), "2 items in `size`, not 3"),
        (lambda: Rules(max_words="78"), "a whole number for `max_words`"),
        (lambda: Shape(longest="15"), "a list for `longest`"),
        (lambda: Grid("CAT"), "a list, not the string"),
        (lambda: Clue("Pet", continued="3A"), "a list for `continued`"),
        (lambda: WordList({"CAT": True}), "a whole number for a value of `words`"),
        (lambda: WordList.load(["a.txt"]), "a string or a path for an item of `paths`"),
        (lambda: WordList(SCORES).search("*", "50"), "a whole number for `min_score`"),
        (lambda: gridwright.check(ROW, "none", "EATS"), "a list for `words`"),
        (lambda: gridwright.write_puzzle(ROW, "x.pdf", contact="Me"), "a list for `contact`"),
    ],
)
def test_a_wrong_type_is_named(call, message):
    with pytest.raises(InputError, match=f"^expected {message}"):
        call()


def test_a_time_limit_that_is_not_a_number_is_refused():
    with pytest.raises(InputError, match="time limit"):
        Options(time_limit=math.nan)
    with pytest.raises(InputError, match="time limit"):
        gridwright.solve_pix(PIX, time_limit=np.nan)


@pytest.mark.parametrize(
    "value",
    [Options(), Rules(), Shape(), Clue(""), Puzzle(ROW), PICTURE, PIX],
    ids=lambda x: type(x).__name__,
)
def test_every_field_of_a_value_is_checked(value):
    for field in fields(value):
        with pytest.raises(InputError, match=f"`{field.name}`, not object"):
            replace(value, **{field.name: object()})


@pytest.mark.parametrize(
    "name", [x for x in gridwright.__all__ if inspect.isfunction(getattr(gridwright, x))]
)
def test_every_parameter_of_a_function_is_checked(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    function = getattr(gridwright, name)
    right = {"grid": ROW, "words": WordList(SCORES), "store": ClueStore(), "picture": PICTURE}
    right["puzzle"] = PIX if name.endswith("_pix") else Puzzle(ROW)
    if name == "criss_cross":
        right["words"] = ["cat"]
    parameters = inspect.signature(function).parameters
    needed = {x: right.get(x, "text") for x, own in parameters.items() if own.default is own.empty}
    for parameter in parameters:
        with pytest.raises(InputError, match=f"`{parameter}`, not object"):
            function(**{**needed, parameter: object()})
