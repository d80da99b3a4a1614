"""What each style prefers, and what it must never overrule."""

import json
from itertools import islice, permutations

import pytest
from support import ENGINES, fill, grid_of

from gridwright import (
    InputError,
    Options,
    Rules,
    WordList,
    arrowword,
    build,
    enumerate_fills,
    solve,
)
from gridwright.enumeration.resuming import as_begun
from gridwright.fill.request import Request
from gridwright.fill.search.incumbent import Incumbent
from gridwright.fill.search.model import build_model
from gridwright.fill.search.optimise import repeats_in
from gridwright.fill.search.repeats import remove_repeats
from gridwright.fill.verify import Verifier


def choice(words, among, **options):
    """Which of these words of one length the grid gets."""
    rows = "".join(f"[{''.join(set(letters))}]" for letters in zip(*among, strict=True))
    others = [word for word, _ in words.search(rows) if word not in among]
    result = solve(grid_of(rows), words, Options(ban=others, **options))
    assert result.status == "optimal"
    return result.rows[0]


def test_lively_takes_a_phrase_over_an_inflection_that_scores_more(default_words):
    among = ["ATTENDED", "OPENSEAS", "TELLALIE"]
    words = default_words
    assert choice(words, among) == "TELLALIE"
    assert choice(words, among, style="plain") == max(among, key=words.get)


def test_easy_takes_the_familiar_word(default_words):
    among = ["ELEPHANT", "ALANALDA"]
    assert choice(default_words, among, style="easy") == "ELEPHANT"
    assert choice(default_words, among) == "ALANALDA"


@pytest.mark.parametrize("style", ["lively", "easy"])
def test_one_point_of_the_users_outranks_any_guess(style):
    assert fill(".........", "RESENTING:61 PLOTTWIST:60", style=style).rows == ["RESENTING"]


def test_a_guess_breaks_the_users_ties():
    for words in permutations(["RESENTING:60", "PLOTTWIST:60", "TESTINESS:60"]):
        assert fill(".........", " ".join(words)).rows == ["PLOTTWIST"]


def test_the_users_words_keep_their_place_among_ours(write):
    words = WordList.load(write("mine.txt", "resenting;96"), "default")
    assert words["PLOTTWIST"] < 100
    assert choice(words, ["RESENTING", "PLOTTWIST"]) == "RESENTING"


@pytest.mark.parametrize("engine", ENGINES)
def test_a_shared_word_is_avoided(engine):
    words = "REDEYE:90 CARROT:60 EYEBALL:90"
    assert fill("EYEBALL#......", words, engine=engine).rows == ["EYEBALL#CARROT"]
    assert fill("EYEBALL#......", words, engine=engine, style="plain").rows == ["EYEBALL#REDEYE"]


def test_a_shared_word_beats_a_weak_entry_or_none():
    assert fill("EYEBALL#......", "REDEYE:90 CARROT:40").rows == ["EYEBALL#REDEYE"]
    assert fill("EYEBALL#......", "REDEYE:90").status == "optimal"


def test_function_words_may_repeat():
    assert fill("ONTHEGO#......", "THEEND:90 CARROT:60").rows == ["ONTHEGO#THEEND"]


def test_two_obscure_names_cost_only_where_they_cross(default_words):
    def points(rows, cells):
        return Verifier(Request(grid_of(rows), default_words, Options())).examine(cells)[1].points

    assert all(default_words.reading(word).is_obscure for word in ("ERSE", "ESAI"))
    crossing = points("..../.###/.###/.###", "ERSES###A###I###")
    assert crossing < points("..../####/....", "ERSE####ESAI")


@pytest.mark.parametrize("language", ["de", "en"])
def test_another_language_is_not_judged_as_english(language):
    """In English, HAND is in both, and it would count against HANDEL."""
    others = "zwischen vielleicht eigentlich wahrscheinlich natuerlich geschichte wirklich"
    scores = dict.fromkeys(others.split(), 50) | {"hand tuch": 90, "handlung": 90, "erzaehlt": 60}
    words = WordList(scores, language=language)
    assert Request(grid_of("...."), words, Options()).objective.taste is None
    assert "HAND" in solve(grid_of("HAND#........"), words).rows[0][5:]


def test_an_unknown_style_is_named():
    with pytest.raises(InputError, match="lively"):
        Options(style="jazzy")


def test_an_entry_of_digits_or_symbols_has_no_reading_to_judge(default_words):
    grid = grid_of("(1)(2)($)/###/...")
    assert solve(grid, default_words, Options(time_limit=0.1)).filled


@pytest.mark.parametrize("engine", ENGINES)
def test_no_gain_in_liveliness_pays_for_a_shared_word(default_words, engine):
    among, pattern = ["REDLINE", "REALTOR"], "RE[DA]L[IT][NO][ER]"
    others = [word for word, _ in default_words.search(pattern) if word not in among]
    assert choice(default_words, among) == "REDLINE"
    result = solve(grid_of(f"HOTLINE#{pattern}"), default_words, Options(ban=others, engine=engine))
    assert (result.rows, result.warnings) == (["HOTLINE#REALTOR"], ())


def test_a_shared_word_that_stays_is_named(cli, write):
    result = fill("HOTLINE#....", "LINE:90 CARD:40")
    assert result.warnings == ("HOTLINE and LINE share LINE",)
    assert fill("L......#.......", "LOWPAID GETPAID").warnings == (
        "LOWPAID and GETPAID share PAID",
    )
    words = write("words.txt", "LINE;50\nHOTLINE;50\nGARDEN;50\nHOUSE;50")
    _, out, err = cli("fill", write("grid.txt", "HOTLINE#...."), "-w", words, "--json")
    assert "warning: HOTLINE and LINE share LINE" in err
    assert json.loads(out)["warnings"] == list(result.warnings)


def test_what_the_user_gave_may_share_words_in_silence():
    assert fill("HOTLINE#LINE#...", "CAT").warnings == ()
    assert fill("HOTLINE#....", "CARD", include=["line"]).warnings == ()
    assert fill("HOTLINE#....", "LINE", style="plain").warnings == ()
    preferred = fill(".......#....", "CARROTS CARD", prefer=["hotline", "line"])
    assert (preferred.rows, preferred.warnings) == (["HOTLINE#LINE"], ())


def test_build_and_arrowword_name_a_shared_word(default_words):
    options = Options(include=["EAT", "ATE"], style="plain", time_limit=0.2)
    square = solve(grid_of(".../.../..."), default_words, options)
    words = WordList(entry.word for entry in square.entries)
    built = build((), words, Options(rules=Rules(size=(3, 3)), time_limit=2))
    for result in (built, arrowword((4, 4), words, Options(time_limit=2), straight=True)):
        assert {"EAT and ATE share EAT", "ATE and EAT share ATE"} & set(result.warnings)


def test_a_repeat_is_searched_away_without_a_weak_entry(default_words):
    grid = grid_of("HOTLINE/#######/....###/....###/....###/....###")
    problem = Request(grid, default_words, Options()).problem
    with_line = solve(grid, default_words, Options(include=["line"], first=True, max_weak=0)).grid
    incumbent = Incumbent(problem)
    incumbent.offer(problem.fill_of_grid(with_line))
    assert repeats_in(problem, incumbent.best)
    for _ in islice(remove_repeats(build_model(problem), incumbent, seed=0), 200):
        pass
    assert (repeats_in(problem, incumbent.best), incumbent.weak) == ([], 0)


def test_a_checkpoint_keeps_the_cost_of_a_shared_word_that_it_began_with(default_words, tmp_path):
    grid, path = grid_of("HOTLINE#RE.L..."), tmp_path / "best.json"
    enumerate_fills(grid, default_words, best=2, checkpoint=path)
    stored, request = json.loads(path.read_bytes()), Request(grid, default_words, Options())
    usual = as_begun(stored, request).request.objective.penalties[0].points
    del stored["search"]["the cost of a shared word"]  # As in a file from before it was recorded.
    assert as_begun(stored, request).request.objective.penalties[0].points == usual // 10
