"""What each style prefers, and what it must never overrule."""

from itertools import permutations

import pytest
from support import ENGINES, fill, grid_of

from gridwright import InputError, Options, WordList, solve
from gridwright.fill.request import Request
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
    among = ["HOSPITAL", "ALANALDA"]
    assert choice(default_words, among, style="easy") == "HOSPITAL"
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
