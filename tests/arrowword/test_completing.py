import random

import arrowword_judge as judge
import pytest
from support import ROOT

from gridwright import ClueStore, InputError, Options, WordList, add_clues, arrowword, parse_grid
from gridwright.rules.arrowword import assign_questions, quality_of

FIRST = Options(first=True, threads=1)
VALID = (ROOT / "tests" / "placements" / "valid.txt").read_text()


@pytest.mark.parametrize("size", [(10, 10), (13, 13), (15, 20)])
def test_from_nothing(default_words, size):
    made = arrowword(size, default_words, FIRST)
    assert all(default_words[word] >= 30 for word in judge.check(made.to_json()))
    assert (made.status, made.grid.width, made.grid.height) == ("filled", *size)
    assert max(made.quality.question_share, made.quality.uncrossed_share) <= 0.25
    assert made.quality.blank_cells == 0


def test_a_seed_repeats_and_another_differs(default_words):
    rows = [
        arrowword((8, 8), default_words, Options(first=True, threads=1, seed=seed)).rows
        for seed in (1, 1, 2)
    ]
    assert rows[0] == rows[1] != rows[2]


def test_every_placement_is_kept(default_words):
    made = arrowword(VALID, default_words, FIRST)
    judge.check(made.to_json())
    asked = {(*x["cell"], x["direction"], x["word"]) for x in made.to_json()["questions"]}
    for line in VALID.split()[2:]:
        x, y, direction, word = line.split(",")
        assert (int(x), int(y), direction, word.upper()) in asked
    assert {x.word for x in made.entries if x.given} == {"CAR", "BAR", "ROSE", "ROBOT", "DOG"}


def test_themes_a_hole_a_word_limit_and_a_solution_word(default_words):
    wishes = {"themes": ["Anneliese", "tea time"], "holes": ["4,4-6,6"], "max_words": 36}
    made = arrowword((12, 12), default_words, FIRST, solution_word="jazz quiz", **wishes)
    words = judge.check(made.to_json())
    assert {"ANNELIESE", "TEATIME"} <= words
    assert all(word in default_words for word in words - {"ANNELIESE"})
    assert (len(made.grid.voids), len(words) <= 36) == (9, True)
    cells = made.puzzle.solution_cells
    assert ("".join(made.grid[cell] for cell in cells), len(set(cells))) == ("JAZZQUIZ", 8)


@pytest.mark.parametrize("seed", range(24))
def test_small_grids_agree_with_brute_force(seed):
    chance = random.Random(seed)
    words = {"".join(chance.choices("ABC", k=chance.choice([2, 2, 3, 3, 4]))) for _ in range(6)}
    straight, word = seed % 4 == 0, "".join(chance.choices("ABC", k=chance.choice([2, 3])))
    y = chance.randrange(3)
    text, placed = f"4\n3\n0,{y},h,{word}", {((1, y), "h"): word}
    if seed % 3 == 0 and y < 2:
        other = "".join(chance.choices("ABC", k=5 - len(word)))
        text, placed = f"{text}\n0,{y + 1},h,{other}", placed | {((1, y + 1), "h"): other}
    options = Options(near_duplicates="allow", time_limit=60)
    made = arrowword(text, WordList(words), options, straight=straight)
    fewest = judge.fewest_blanks(4, 3, words, placed, straight)
    assert made.status == ("impossible" if fewest is None else "filled")
    if made.filled:
        assert judge.check(made.to_json(), straight) <= words | set(placed.values())
        assert made.quality.blank_cells == fewest


@pytest.mark.parametrize(
    ("lines", "wishes", "reason", "cells"),
    [
        ("0,1,h,zzz 0,2,h,qqq", {}, "side by side as ZQ down", {(1, 1), (1, 2), (3, 2)}),
        ("0,1,h,car 4,0,v,tea", {}, "CAR (0,1,h) runs into the T at (4,1)", {(1, 1), (4, 1)}),
        ("0,1,h,a", {}, "one letter", {(1, 1)}),
        ("0,0,h,cat 3,3,h,dog", {"straight": True}, "(`straight`) keeps CAT", {(1, 0), (4, 3)}),
        ("", {"themes": ["hippopotamus"]}, "HIPPOPOTAMUS has no place", set()),
        ("", {"solution_word": "кот"}, "no word has the К", set()),
    ],
)
def test_what_cannot_be_completed_gets_the_reason(default_words, lines, wishes, reason, cells):
    made = arrowword("\n".join(["7", "5", *lines.split()]), default_words, FIRST, **wishes)
    assert made.status == "impossible"
    assert reason in made.conflict.message
    assert cells <= set(made.conflict.cells)


def test_the_default_rule_on_near_duplicates_gives_way_and_says_so():
    only_eats_joins, words = "4\n4\n0,0,h,eat\n0,3,h,so", WordList(["EATS"])
    made = arrowword(only_eats_joins, words, Options(time_limit=60))
    assert made.filled and "near-duplicates" in made.warnings[-1]
    strict = Options(time_limit=60, near_duplicates="avoid")
    assert arrowword(only_eats_joins, words, strict).status == "impossible"


def test_running_out_of_time_is_not_impossible(default_words):
    assert arrowword((40, 40), default_words, Options(time_limit=0.001)).status == "timeout"


@pytest.mark.parametrize(("hole", "cause"), [("0,2-7,2", "covers placed"), ("9,9-9,9", "leaves")])
def test_a_hole_in_the_wrong_place(hole, cause):
    with pytest.raises(InputError, match=cause):
        arrowword(VALID, WordList(["AT"]), holes=[hole])


def test_words_with_a_short_clue_are_preferred_and_keep_their_scores(write, bank):
    words = WordList({"CAT": 90, "COT": 80, "CUT": 60})
    long = "A small domestic animal that purrs"
    add_clues(write("clues.csv", f"answer,clue\nCAT,{long}\nCUT,Slice\n"), ClueStore())
    made = arrowword((4, 1), words, store=ClueStore())
    assert [(entry.word, entry.score, entry.weak) for entry in made.entries] == [("CUT", 60, False)]
    assert made.puzzle.clues["1A"].text == "Slice"
    assert arrowword((4, 1), words).rows == ["#CAT"]


def test_the_figures():
    grid = parse_grid("#.#.#.\n......\n#..#..\n.##...\n......")
    quality = quality_of(grid, assign_questions(grid, straight=False))
    assert (quality.words, quality.two_letter_words, quality.clusters) == (12, 6, 1)
    assert (quality.question_share, quality.uncrossed_share) == (7 / 30, 7 / 23)
    assert (quality.adjacent_uncrossed, quality.blank_cells) == (2, 1)
