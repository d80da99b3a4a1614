"""Filling round hopeless areas and pencilled letters, and an entry's candidates."""

import itertools
import random
import threading
from dataclasses import replace

import pytest
from support import RING, grid_of, words_of

from gridwright import Options, WordList
from gridwright.api.editing import Judge, erased, explained, fill_in, survey

QUICK = Options(time_limit=5, near_duplicates="allow", threads=1)


def pencilled(rows):
    """Small letters are the pencilled ones."""
    grid, marked = grid_of(rows.upper()), rows.split("/")
    return replace(grid, pencilled=frozenset((x, y) for x, y in grid if marked[y][x].islower()))


def all_fills(grid, words):
    cells = grid.cells_with(".")
    for letters in itertools.product("ABC", repeat=len(cells)):
        filled = grid.replace(dict(zip(cells, letters, strict=True)))
        entries = [filled.word(slot) for slot in grid.slots]
        chosen = [filled.word(slot) for slot in grid.slots if not grid.word(slot)]
        if len(set(entries)) == len(entries) and words.issuperset(chosen):
            yield filled


@pytest.mark.parametrize("seed", range(25))
def test_fills_candidates_and_verdicts_agree_with_brute_force(seed):
    chance = random.Random(seed)
    scores = {"".join(x): chance.choice([40, 60]) for x in itertools.product("ABC", repeat=3)}
    scores = dict(chance.sample(sorted(scores.items()), chance.randint(7, 16)))
    marks = iter(["A", *chance.choices("abc..", k=5), *chance.choices("BC.", k=2)])
    grid = pencilled("".join(next(marks) if x == "." else x for x in RING))
    words, fills = WordList(scores), list(all_fills(erased(grid), set(scores)))
    for keep in ("nothing", "always"):
        filling = fill_in(grid, words, QUICK, keep=keep)
        assert bool(filling.hopeless or filling.result.conflict) == (not fills)
        assert not fills or filling.grids[0] in fills
    _, candidates = survey(grid, words, QUICK, "1A", "", 40)
    completing, verdicts = {fill.rows[0] for fill in fills}, {}
    assert completing <= set(candidates.alive)
    among = [*candidates.alive, *candidates.dead]
    assert set(among) == {word for word in scores if word[0] == "A"} - set(erased(grid).rows)
    judge = Judge(grid, words, QUICK, "1A", threading.Event())
    judge.verdicts(among, 5, lambda x: verdicts.update({x.word: x.verdict}))
    assert not fills or verdicts == {
        x: "completes" if x in completing else "dead end" for x in among
    }


def test_mending_changes_little_and_a_sound_fill_gives_way():
    words = words_of("CAT COW TEN WIN CAB BEN DIG:90 DAM:90 GAP:90 MOP:90")
    mended = fill_in(pencilled("cat/o#e/w.n"), words, QUICK, keep="if unfinished")
    assert mended.grids[0].rows == ["CAT", "O#E", "WIN"] and mended.kept_letters
    for keep, corner in {"always": "C", "if unfinished": "D"}.items():
        assert fill_in(pencilled("cat/o#e/win"), words, QUICK, keep=keep).grids[0][0, 0] == corner
    banning = replace(QUICK, ban=["CAT"])
    assert (
        fill_in(pencilled("cat/o#e/win"), words, banning, keep="always").grids[0].rows[0] == "CAB"
    )


def test_mending_takes_back_changes_that_it_does_not_need():
    """No ring is without a weak entry, so a wide one is filled, in which CF would win."""
    words = words_of("ABC AD:40 CEG:60 CFG:90 GH")
    assert fill_in(pencilled("abc#/.#e#/##gh"), words, QUICK, keep="always").grids[0].rows == [
        "ABC#",
        "D#E#",
        "##GH",
    ]


def test_a_part_is_filled_so_that_the_rest_still_fills():
    words, top = words_of("CAT COW TEN WIN TIC:90"), {(0, 0), (1, 0), (2, 0)}
    filling = fill_in(grid_of(RING), words, QUICK, part=top)
    assert filling.rest_fills and filling.grids[0].pencilled == top
    assert filling.grids[0].rows in (["CAT", ".#.", "..."], ["COW", ".#.", "..."])


def test_each_hopeless_area_has_its_own_remedies():
    grid, words = grid_of("CQ.#DQ./.#.#.#./...#..."), words_of("CAT COW TEN WIN DIG DAM GAP MOP")
    hopeless = fill_in(grid, words, QUICK).hopeless
    found = explained(grid, words, QUICK, hopeless, threading.Event())
    assert [(area.entries, [x.cells for x in why.remedies]) for area, why in found] == [
        (("1A",), [((1, 0),)]),
        (("3A",), [((5, 0),)]),
    ]


def test_equal_candidates_keep_the_fill_and_then_suit_their_crossings():
    words = words_of("AX BX CX AA BA BB BC CA:40")

    def order(rows):
        return survey(pencilled(rows), words, Options(style="plain"), "1A", "?x", 40)[1].alive

    assert order("../.#")[0] == "BX" and order("c./.#")[0] == "CX"
