"""The committed default list, read as any user of the file would read it."""

import gzip
import re
from pathlib import Path

import pytest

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
    assert sum(len(word) >= 7 and score >= NEARLY_GOOD for word, score in scores.items()) > 220_000


def test_partials_and_unattested_names_are_weak(scores: dict[str, int]) -> None:
    assert scoring_at_least(GOOD, "ORNOONE ENGOMAR YSPAHAN OLL EYS", scores) == []


def test_only_real_two_letter_words_are_usable(scores: dict[str, int]) -> None:
    words = "AM AT BY HI IT NO OF OH ON OX PI TO US WE"
    assert scoring_at_least(GOOD, words, scores) == words.split()
    assert scoring_at_least(USABLE, "BT CX GQ LF NG TQ YG ZS", scores) == []


def test_slurs_and_obscenities_are_gone(scores: dict[str, int]) -> None:
    words = "FUCK CUNTS SHITTY FAG KIKES SPIC COON RETARDED TRANNY GYPPED WANKER ASSHOLE SLUTTY"
    assert scoring_at_least(0, words, scores) == []


def test_phrases_holding_them_are_gone(scores: dict[str, int]) -> None:
    phrases = """ABSOFUCKINLUTELY EATSHIT GIVEASHIT BATSHITCRAZY SONOFABITCH HONESTINJUN KISSMYASS
        WHATATWAT DICKMOVE PISSONIT SQUAWVALLEY GRAMMARNAZI"""
    assert scoring_at_least(0, phrases, scores) == []


def test_coarse_entries_are_kept_but_not_usable(scores: dict[str, int]) -> None:
    for entry in ("ASS", "COCK", "FART", "ENEMA", "SEXSHOP"):
        assert scores[entry] < USABLE, entry


def test_innocent_lookalikes_are_not_marked_down(scores: dict[str, int]) -> None:
    innocents = """FLAMERETARDANT SCUNTHORPE COCKTAIL MOBYDICK ASSESS SPICE SPICED RACCOON THERAPIST
        SHIITAKE PUSHIT CLASSACT NIGERIA MONTENEGRO SALTWATER COMINGOFAGE DICKVANDYKE
        HONKYTONK PUSSYCAT SUMMACUMLAUDE GRAPE ESSEX HOSES WORKOFART"""
    assert scoring_at_least(NEARLY_GOOD, innocents, scores) == innocents.split()


def test_phrases_that_people_say_outscore_made_up_ones(scores: dict[str, int]) -> None:
    said = [scores[x] for x in ("PLOTTWIST", "SPOILERALERT", "HOTMESS", "NOBIGDEAL", "FOODTRUCK")]
    assert min(said) > max(scores[x] for x in ("EGOTARIAN", "STRONGGALE", "NEARERTO"))


def test_a_common_word_that_the_source_doubts_is_good(scores: dict[str, int]) -> None:
    assert scores["JAZZY"] >= GOOD


def test_grim_phrases_are_not_prized_for_being_well_known(scores: dict[str, int]) -> None:
    assert scoring_at_least(GOOD + 1, "ETHNICCLEANSING HATECRIMES POLPOT TUMOR", scores) == []
    harmless = "KILLERWHALE SHOOTINGSTAR HATEMAIL METHOD"
    assert scoring_at_least(GOOD + 1, harmless, scores) == harmless.split()
