import json

import pytest
from support import grid_of

from gridwright import Options, build, check
from gridwright.model.geometry import partners


def built(themes, words, pins=(), **options):
    result = build(themes, words, Options(first=True, time_limit=120, **options), pins=pins)
    assert check(result.grid, options.get("rules", "themed")) == []
    return {entry.word: result.grid.slot(entry.name).cells for entry in result.entries}


def opposite(cells):
    return {other for cell in cells for other in partners("180", cell, 15, 15) - {cell}}


def test_pairs_face_each_other_in_order_and_the_odd_one_is_central(default_words):
    cells = built(["block party", "Cross-references!", "letterhead"], default_words)
    assert opposite(cells["BLOCKPARTY"]) == set(cells["LETTERHEAD"])
    assert cells["BLOCKPARTY"][0][1] in (2, 3, 4)
    assert cells["CROSSREFERENCES"][0] == (0, 7)


def test_an_unpaired_unlisted_entry_faces_an_ordinary_one(default_words):
    cells = built(["GRIDWRIGHT"], default_words)
    (facing,) = (word for word in cells if set(cells[word]) == opposite(cells["GRIDWRIGHT"]))
    assert facing in default_words


def test_a_pin_stays_and_its_mate_goes_opposite(default_words):
    cells = built(["LETTERHEAD", "BLOCKPARTY"], default_words, pins=["4,0,v,block party"])
    assert cells["BLOCKPARTY"][:2] == ((4, 0), (4, 1))
    assert opposite(cells["BLOCKPARTY"]) == set(cells["LETTERHEAD"])


@pytest.mark.parametrize(
    ("rules", "themes"), [("themed", []), ("themeless", ["GRIDLOCK"]), ("mini", ["GRID"])]
)
def test_other_kinds(default_words, rules, themes):
    assert set(themes) <= set(built(themes, default_words, rules=rules))


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--theme ABCDEFGHIJKLMNOP", "16 letters, too long"),
        ("--include ABCDEFGHIJKLMNOP", "too long"),
        ("--theme letterhead --longest 9", "--longest"),
        ("--theme привет", "nothing can cross it"),
        ("--size 5 --theme hello --min-score 101", "scoring 101 or more"),
        ("--theme OX", "too short"),
        ("--at 0,2,h,blockparty --at 3,0,v,zzzz", "letter mismatch"),
        ("--at 0,2,h,block --at 5,2,h,party", "touches another pin"),
        ("--at 9,2,h,blockparty", "size mismatch"),
        ("--at 3,4,h,blockparty --at 1,3,v,arena", "two-letter gap"),
        ("--size 5 --at 0,0,h,qqqqq --at 0,1,h,qqqqx", "no legal choice of blocks"),
        ("--at 0,2,h,blockparty --at 0,12,h,crossword", "180° symmetry"),
    ],
)
def test_impossible_requests_get_the_reason(cli, arguments, reason):
    code, out, err = cli("build", *arguments.split())
    assert (code, out) == (1, "")
    assert reason in err


def test_candidates_from_a_file_are_ranked(cli, write, tmp_path):
    write("themes.txt", "\ufeffTheme\r\n1. Yes, sir! (3,3)\r\n\r\n2. ice-cap\tPole top\r\n")
    arguments = ("--size", 9, "--theme-file", "themes.txt", "--time-limit", 5, "-o", "best.txt")
    best = json.loads(cli("build", *arguments, "--seed", 1, "--json").out)
    candidates = [best, *best["alternatives"]]
    assert len({tuple(one["rows"]) for one in candidates}) == len(candidates) > 1
    assert [one["weak"] for one in candidates] == sorted(one["weak"] for one in candidates)
    for one in candidates:
        assert check(grid_of("/".join(one["rows"]))) == []
        assert {"YESSIR", "ICECAP"} <= {entry["word"] for entry in one["entries"]}
    assert (tmp_path / "best.txt").read_text().split() == best["rows"]


def test_a_theme_entry_is_never_skipped(cli, write):
    code, _, err = cli("build", "--theme-file", write("themes.txt", "ICECAP\nR2D2\n"))
    assert code == 2 and "line 2" in err


def test_one_pattern_is_offered_once(default_words):
    result = build(["HELLO"], default_words, Options(rules="mini", alternatives=9, time_limit=2))
    grids = [one.grid for one in (result, *result.alternatives)]
    assert len(set(grids)) == len(grids)
