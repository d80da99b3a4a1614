import json

import pytest
from PIL import Image
from support import grid_of, words_of

import gridwright
from gridwright import InputError, Options, Rules, Shape, check, make_pattern
from gridwright.layout.drafter import Drafter
from gridwright.rules.construction import statistics_of


def made(cli, *arguments):
    code, out, _ = cli("pattern", "--json", "--seed", 1, "--time-limit", 60, *arguments)
    assert code == 0
    return grid_of("/".join(json.loads(out)["rows"]))


def first_row_words(grid):
    return [len(run) for run in grid.rows[0].split("#") if run]


@pytest.mark.parametrize("preset", ["themed", "themeless", "sunday", "mini", "british"])
def test_presets(preset, default_words):
    pattern = make_pattern(preset, words=default_words, options=Options(time_limit=60))
    assert check(pattern.grid, preset) == []
    assert pattern.fillable


def test_a_seed_repeats_and_seeds_differ(default_words):
    options = [Options(seed=seed, time_limit=60) for seed in (0, 0, 1, 2, 3)]
    grids = [make_pattern(words=default_words, options=one).grid for one in options]
    assert grids[0] == grids[1] and len(set(grids)) == 4


@pytest.mark.parametrize(
    ("size", "symmetry"), [((4, 4), "180"), ((9, 9), "90"), ((11, 12), "left-right")]
)
def test_sizes_and_symmetries(cli, size, symmetry):
    grid = made(cli, "--size", "{}x{}".format(*size), "--symmetry", symmetry)
    assert check(grid, Rules(size=size, symmetry=symmetry)) == []


def test_limits(cli):
    limits = "--min-words 74 --max-words 76 --min-blocks 36 --max-threes 12 --max-cheaters 0"
    figures = statistics_of(made(cli, *limits.split(), "--longest", "15,15,15,15"), {})
    assert 74 <= figures.words <= 76 and figures.blocks >= 36
    assert figures.lengths.get(3, 0) <= 12 and figures.cheaters == 0 and figures.lengths[15] >= 4


def test_first_row_limits_bind_that_row_only(cli):
    grid = made(cli, "--max-word-len", 4, "--max-black-len", 3)
    assert max(first_row_words(grid)) <= 4 and grid.rows[0].count("#") <= 3
    assert max(len(slot.cells) for slot in grid.slots) > 4


@pytest.mark.parametrize("mark", ".?")
def test_a_partial_pattern_is_completed(cli, write, mark):
    rows = ["???#?????", "?????????", "CROSSWORD", *["?????????"] * 6]
    grid = made(cli, write("start.txt", "\n".join(rows).replace("?", mark)))
    assert (grid[3, 0], grid[5, 8], grid.rows[2]) == ("#", "#", "CROSSWORD")
    assert check(grid, Rules()) == []


def test_cpsat_finds_the_pattern_when_no_draft_is_legal(monkeypatch, default_words):
    monkeypatch.setattr(Drafter, "draw", lambda drafter: drafter._plan.with_blocks([]))
    rules = Rules(size=(7, 7))
    grid = make_pattern(rules, Shape(min_words=20), words=default_words).grid
    assert check(grid, rules) == [] and len(grid.slots) >= 20


def test_a_pattern_that_the_list_cannot_fill_is_marked():
    pattern = make_pattern("mini", words=words_of("CAT"), options=Options(time_limit=3))
    assert (pattern.status, pattern.fillable) == ("found", False)


@pytest.mark.parametrize(
    ("arguments", "named", "innocent"),
    [
        ("--min-words 80", ["--min-words 80", "--max-words 78"], "blocks"),
        ("--max-word-len 3 --max-black-len 2", ["--max-word-len 3", "--max-black-len 2"], "180"),
        ("--size 15x16 --symmetry 90", ["square"], "words"),
        ("--min-words 77 --max-words 77", ["even number"], "blocks"),
        ("--longest 16", ["--longest 16"], "180"),
        ("--size 6 --longest 6,5 --max-threes 9", ["--longest 6,5", "180°"], "threes"),
    ],
)
def test_contradictions_are_named(cli, arguments, named, innocent):
    code, out, err = cli("pattern", *arguments.split())
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert all(name in err for name in named) and innocent not in err


def blocks_in(path, side):
    with Image.open(path) as file, file.convert("L") as picture:
        cell = (picture.width - 48) / side
        centres = [24 + (at + 0.6) * cell for at in range(side)]
        rows = ["".join(".#"[picture.getpixel((x, y)) == 0] for x in centres) for y in centres]
    return grid_of("/".join(rows))


def test_interactive_asks_again_and_draws(cli, tmp_path):
    code, out, err = cli("pattern", "--interactive", "--json", stdin="huge\n7\nmy grid.png\n")
    assert code == 0 and "'huge' is not a size" in err
    assert blocks_in(tmp_path / "my grid.png", 7).rows == json.loads(out)["rows"]
    assert cli("pattern", "--interactive", stdin="").code == 2


def test_the_older_scripts_function(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    path = write("xword_out.png", "overwritten")
    gridwright.xword_image_gen(None, None, None, None)
    grid = blocks_in(path, 15)
    assert check(grid, "themed") == []
    assert max(first_row_words(grid)) <= 5 and grid.rows[0].count("#") <= 4
    gridwright.xword_image_gen(size="L", max_word_len=7, save_name="large.png")
    assert check(blocks_in("large.png", 21), "sunday") == []


@pytest.mark.parametrize("bad", [{"size": "M"}, {"save_name": "grid.jpg"}, {"max_word_len": 2}])
def test_the_older_scripts_function_refuses(bad, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        gridwright.xword_image_gen(**bad)
    assert list(tmp_path.iterdir()) == []
