"""Scoring a list by how common its words are, and what a fill says of a list without scores."""

import json
import sys
from itertools import islice, product
from pathlib import Path
from string import ascii_uppercase

import pytest

import gridwright
from gridwright import InputError, Options, WordList, parse_grid

RING = "...\n.#.\n..."
CANNOT_TELL = "has no scores, so a fill cannot tell good words from bad"


@pytest.fixture
def scored(write):
    def load(lines, language):
        path = write("list.txt", "\n".join(lines.split()))
        return WordList.load(path, language=language, by_frequency=True)

    return load


@pytest.mark.parametrize(
    ("language", "good", "weak"),
    [
        ("de", "Haus Bär Straße Öl Lasso", "sprayte pieptet DSL kHz km hurt"),
        ("de-accents", "Haus Bär grün", "sprayte pieptet"),
        ("fr", "maison été œuf or âne", "ratinas diésât apr. qu' and dog"),
        ("es", "casa niño árbol uva", "abigeo my ox"),
        ("no", "hus blåbær", "xqzzyk"),
    ],
)
def test_everyday_words_are_good_and_the_rest_are_weak_but_usable(scored, language, good, weak):
    words = scored(f"{good} {weak}", language)
    assert [word for word in good.split() if words[word] < 50] == []
    assert [word for word in weak.split() if not 30 <= words[word] < 50] == []


def test_a_list_in_capitals_is_not_taken_for_abbreviations(scored):
    assert min(scored("HAUS BÄR STRASSE", "de").values()) >= 50


def test_the_commonest_spelling_gives_the_score(scored):
    both = scored("diésât élevé élève âgé agé", "fr")
    assert both["AGE"] == scored("âgé", "fr")["AGE"] > scored("agé", "fr")["AGE"]
    assert scored("agé âgé", "fr").reading("AGE").spelling == "âgé"


def test_scores_that_the_list_gives_are_kept(scored):
    words = scored("Haus;12 sprayte;90 Baum Tisch;50 Stuhl Stuhl;41", "de")
    assert [words[x] for x in ("HAUS", "SPRAYTE", "TISCH", "STUHL")] == [12, 90, 50, 41]
    assert words["BAUM"] > 50
    assert "every word has a score already" in scored("Haus;12 Baum;13", "de").warnings()[0]


def test_merge_writes_scores_and_keeps_accents(cli, write):
    write("list.txt", "Haus\nBär\nStraße\nsprayte")
    merged = cli(
        "words", "merge", "-w", "list.txt", "--language", "de", "--by-frequency", "-o", "de.txt"
    )
    assert merged.code == 0
    lines = Path("de.txt").read_text("utf-8").split()
    assert [line.partition(";")[0] for line in lines] == ["Bär", "HAUS", "SPRAYTE", "Straße"]
    words = WordList.load("de.txt", language="de")
    assert words == WordList.load("list.txt", language="de", by_frequency=True)
    assert set(WordList.load("list.txt", language="de").values()) == {50}  # It is cached apart.
    assert "BÄR" in list(WordList.load("de.txt", language="de-accents"))


def test_a_list_scored_with_accents_also_serves_without_them(cli, write):
    write("list.txt", "coté\ncôté\ncote\nmaison")
    cli(
        "words",
        "merge",
        "-w",
        "list.txt",
        "--language",
        "fr-accents",
        "--by-frequency",
        "-o",
        "fr.txt",
    )
    assert len(WordList.load("fr.txt", language="fr-accents")) == 4
    plain = WordList.load("fr.txt", language="fr")
    assert plain == WordList.load("list.txt", language="fr", by_frequency=True)
    assert plain.warnings() == []


def test_without_wordfreq_one_line_says_how_to_install_it(cli, write, monkeypatch):
    monkeypatch.setitem(sys.modules, "wordfreq", None)
    refused = cli("words", "merge", "-w", write("list.txt", "Haus"), "--by-frequency")
    assert (refused.code, refused.err.count("\n")) == (2, 1)
    assert 'pip install ".[frequency]"' in refused.err


def test_the_shipped_lists_are_not_scored_again():
    with pytest.raises(InputError, match="no list of yours"):
        WordList.load(by_frequency=True)


def test_a_forgotten_language_is_pointed_out(scored):
    words = scored(" ".join(map("".join, product("jkqvx", repeat=5))), "en")
    assert "do not look English" in words.warnings()[0]


def test_a_fill_from_an_unscored_list_does_not_claim_to_be_clean(cli, write):
    write("ring.txt", RING)
    write("list.txt", "cat\ncow\nten\nwin")
    filled = cli("fill", "ring.txt", "-w", "list.txt")
    assert f"list.txt {CANNOT_TELL}; score it with gridwright words merge --by-freq" in filled.err
    assert "0 weak" not in filled.err and "Optimal" not in filled.err
    as_json = json.loads(cli("fill", "ring.txt", "-w", "list.txt", "--json").out)
    assert CANNOT_TELL in as_json["warnings"][0]
    for command in ("words stats", "words merge", "words search C*"):
        assert "no scores" not in cli(*command.split(), "-w", "list.txt").err


def test_builds_and_arrowwords_say_so_too(default_words):
    words = WordList(word for word, score in default_words.items() if len(word) < 6 and score > 40)
    for result in (
        gridwright.build([], words, Options(first=True, rules="mini")),
        gridwright.arrowword((6, 6), words, Options(first=True)),
    ):
        assert result.unscored and sum(CANNOT_TELL in text for text in result.warnings) == 1


def test_only_many_unscored_words_over_a_scored_list_get_the_warning(write):
    def fill(count):
        own = islice(map("".join, product(ascii_uppercase, repeat=4)), count)
        words = WordList.load(write("mine.txt", "\n".join(own)), "default")
        return gridwright.solve(parse_grid(RING), words, Options(first=True))

    assert not fill(300).unscored and "0 weak entries" in str(fill(300))
    assert fill(20_000).unscored
