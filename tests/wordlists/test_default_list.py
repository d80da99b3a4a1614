"""The committed default list, read as any user of the file would read it."""

import gzip
import re
from pathlib import Path

import pytest

from gridwright import Options, WordList, parse_grid, review, solve

DEFAULT_LIST = Path(__file__).parents[2] / "wordlists" / "default.dict.gz"
USABLE = 30
NEARLY_GOOD = 45
GOOD = 50


@pytest.fixture(scope="module")
def lines() -> list[str]:
    return gzip.decompress(DEFAULT_LIST.read_bytes()).decode("ascii").splitlines()


@pytest.fixture(scope="module")
def scores(lines: list[str]) -> dict[str, int]:
    return {entry: int(score) for entry, score in (line.split(";") for line in lines)}


def scoring_at_least(floor: int, entries: str, scores: dict[str, int]) -> list[str]:
    return [entry for entry in entries.split() if scores.get(entry, -1) >= floor]


def test_lines_are_well_formed_sorted_and_unique(lines: list[str], scores: dict[str, int]) -> None:
    well_formed = re.compile(r"[A-Z]{2,};(100|[1-9]?\d)")
    assert all(map(well_formed.fullmatch, lines))
    assert len(scores) == len(lines)
    assert list(scores) == sorted(scores)


def test_gzip_header_holds_no_name_or_time() -> None:
    flags_and_time = DEFAULT_LIST.read_bytes()[3:8]
    assert flags_and_time == bytes(5)


def test_entries_with_digits_are_not_stripped_to_their_letters(scores: dict[str, int]) -> None:
    # The source has MP3FILE, NUMB3RS and SK8ERBOI.
    assert scoring_at_least(0, "MPFILE NUMBRS SKERBOI", scores) == []


def test_short_junk_is_weak(scores: dict[str, int]) -> None:
    assert scoring_at_least(GOOD, "SOUH MTILE ZARPS OTILE EFIL CTRSS MEONA MCCVI", scores) == []


def test_staples_are_good(scores: dict[str, int]) -> None:
    staples = "OREO ERIE ALOE ETA ASAP IMIN ISEE ETAL EPEE TSAR ENO IPAD"
    assert scoring_at_least(GOOD, staples, scores) == staples.split()


def test_everyday_words_outrank_crosswordese(scores: dict[str, int]) -> None:
    assert scores["HOUSE"] > scores["EPEE"] > scores["ETUI"]


def test_long_entries_stay_within_reach_for_hard_grids(scores: dict[str, int]) -> None:
    assert sum(len(word) >= 7 and score >= NEARLY_GOOD for word, score in scores.items()) > 200_000


def test_partials_and_unattested_names_are_weak(scores: dict[str, int]) -> None:
    assert scoring_at_least(GOOD, "ORNOONE ENGOMAR YSPAHAN OLL EYS", scores) == []


def test_only_real_two_letter_words_are_usable(scores: dict[str, int]) -> None:
    words = "AM AT BY HI IT NO OF OH ON OX PI TO US WE"
    assert scoring_at_least(GOOD, words, scores) == words.split()
    assert scoring_at_least(USABLE, "BT CX GQ LF NG TQ YG ZS", scores) == []


def test_made_up_and_misspelled_entries_are_weak(scores: dict[str, int]) -> None:
    assert scoring_at_least(GOOD, "DOGPEE CLAPEYES BAHNMI", scores) == []


def test_the_list_is_current_and_spelled_as_nediger_has_it(default_words) -> None:
    assert scoring_at_least(GOOD, "WORDLE CHATGPT RIZZ", default_words) == [
        "WORDLE",
        "CHATGPT",
        "RIZZ",
    ]
    assert default_words.reading("VIDEOSLOTS").spelling == "video slots"


def test_british_phrases() -> None:
    american, british = WordList.load(), WordList.load("british")
    for ours, theirs in [("grey area", "gray area"), ("sense of humour", "sense of humor")]:
        assert british[ours] >= GOOD > british[theirs]
        assert american[theirs] >= GOOD > american.get(ours, 0)
    assert british["Pearl Harbor"] == american["Pearl Harbor"]


@pytest.mark.parametrize(
    "pair", ["LABORDAY DAYBEDS", "USE USEFUL", "LEARN RELEARN", "PAL PAYPAL", "ISNT ISNTSURE"]
)
def test_shared_words_are_seen_by_the_style_and_the_review(default_words, pair) -> None:
    first, second = pair.split()
    grid = parse_grid(f"{first}#{second[:-1]}.")
    others = [word for word, _ in default_words.search(f"{second[:-1]}.") if word != second]
    result = solve(grid, default_words, Options(ban=others, min_score=0, near_duplicates="allow"))
    assert "share" in result.warnings[0]
    assert "shared word" in [finding.kind for finding in review(result.grid).findings]


def test_letters_that_only_happen_to_match_are_no_shared_word() -> None:
    found = review(parse_grid("CAR#CARPET#EARN#RELEARN#CORN#CORNER"))
    assert "shared word" not in [finding.kind for finding in found.findings]
    assert "RELEARN has all of 3A EARN in it" in str(found)


def test_phrases_that_people_say_outscore_made_up_ones(scores: dict[str, int]) -> None:
    said = [scores[x] for x in ("PLOTTWIST", "SPOILERALERT", "HOTMESS", "NOBIGDEAL", "FOODTRUCK")]
    assert min(said) > max(scores[x] for x in ("EGOTARIAN", "STRONGGALE", "NEARERTO"))


def test_a_common_word_that_the_source_doubts_is_good(scores: dict[str, int]) -> None:
    assert scores["JAZZY"] >= GOOD
