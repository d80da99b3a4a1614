"""Lists that are easily misread: other scripts and alphabets, bare headers, repeated words."""

import itertools
import json

import pytest
from support import CASES, ENGINES, grid_of

import gridwright
from gridwright import InputError, Options, WordList, parse_grid, read_puzzle, solve
from gridwright.model.spelling import letters_of, spell

SYLLABLES = dict(
    zip("ACENOTWIBR", ["का", "कि", "क्ष", "नी", "पु", "त", "त्रि", "म", "न्य", "रा"], strict=True)
)
LATIN = "CAT COW TEN WIN CAB BEN CAR TON TEA ERA ORE ARE NOR TWO ANT ACE OAT AIR ICE RAT RAW"


def in_syllables(text):
    return "".join(SYLLABLES.get(letter, letter) for letter in text)


@pytest.fixture
def hindi(write):
    return write("hindi.txt", in_syllables(LATIN).replace(" ", "\n"))


@pytest.mark.parametrize(
    "cells", ["कि ता ब", "प क्षी", "த மி ழ்", "க ண் ண ன்", "ಕ ನ್ನ ಡ", "বাং লা", "น้ำ ต า", "คำ"]
)
def test_a_consonant_and_its_signs_share_a_cell(cells):
    word = cells.replace(" ", "")
    assert list(letters_of(spell(word))) == cells.split()
    assert parse_grid(f"{word}.").cells == ((*cells.split(), "."),)
    assert WordList([word]).search("." * len(cells.split())) == [(word, 50)]


def test_vowel_points_are_dropped_and_a_lone_sign_is_no_word():
    assert (spell("שָׁלוֹם"), spell("كِتَاب"), spell("ि")) == ("שלום", "كتاب", None)


def test_a_hindi_list_is_read_whole():
    for _ in ("built", "cached"):
        words = WordList.load(CASES / "hindi.txt")
        assert (len(words), words.warnings()) == (5, [])
        assert [word for word, _ in words.search("...")] == ["कमल", "किताब"]
        assert [word for word, _ in words.search("*[तापा]*")] == ["किताब", "पानी"]


@pytest.mark.parametrize("engine", ENGINES)
def test_syllables_fill_as_letters_do(hindi, engine):
    options = Options(engine=engine, include=[in_syllables("WIN")], ban=[in_syllables("TEN")])
    result = solve(grid_of(in_syllables("[CB].T/.#./...")), WordList.load(hindi), options)
    assert {x.word for x in result.entries} == set(in_syllables("CAT COW WIN TON").split())
    assert parse_grid(str(result.grid)) == result.grid


def test_every_fill_of_syllables_is_found(hindi):
    def fills(rows, words):
        found = []
        gridwright.enumerate_fills(grid_of(rows), words, each=found.append)
        return {parse_grid("\n".join(fill.rows)).cells for fill in found}

    latin = fills("..T/.#./..*", WordList(LATIN.split()))
    mapped = {tuple(tuple(map(in_syllables, row)) for row in cells) for cells in latin}
    assert len(latin) > 3 and fills(in_syllables("..T/.#./..*"), WordList.load(hindi)) == mapped


def test_syllables_through_the_commands(cli, write, hindi):
    write("grid.txt", "...\n.#.\n...")
    entry = f"1A={in_syllables('CAT')}"
    assert cli("fill", "grid.txt", "-w", hindi, "--set", entry, "-o", "a.ipuz").code == 0
    assert len(read_puzzle("a.ipuz").grid.pencilled) == 5
    write("clues.csv", "answer,clue\nकिताब,पुस्तक\nकातिब,लेखक")
    cli("clue", "add", "clues.csv")
    clues = cli("clue", "show", "किताब", "--json").out
    assert "पुस्तक" in str(json.loads(clues)) and "लेखक" not in str(json.loads(clues))


def test_a_list_of_too_many_syllables_keeps_the_commonest(write):
    syllables = ["".join(x) for x in itertools.product("कखगघचछजझटठ", "ािीुूेैो")]
    lines = [one + other for at, one in enumerate(syllables) for other in syllables[: 80 - at]]
    words = WordList.load(write("a.txt", "\n".join(lines)))
    assert set(letters_of(words.alphabet)) == set(syllables[:64])
    assert f"the {len(lines) - len(words)} words with rarer ones" in words.warnings()[0]


def test_turkish_keeps_its_letters_apart():
    turkish = WordList.load(CASES / "turkish.txt", language="tr")
    assert (sorted(turkish), turkish.warnings()) == (["CAM", "KIR", "KİR", "ÇAM"], [])
    assert spell("millî kâğıt", "tr") == "MİLLİKAĞIT"
    (warning,) = WordList.load(CASES / "turkish.txt").warnings()
    assert "2 words are the same as others, such as kır and kir" in warning


@pytest.mark.parametrize("header", ["word,score", '"Word","Score"', "word score", "answer|clue"])
def test_a_header_alone_is_no_word(write, header):
    with pytest.raises(InputError, match="no words in this list"):
        WordList.load(write("a.csv", f"{header}\n"))


def test_a_header_parts_columns_that_have_no_scores(write):
    assert list(WordList.load(write("a.csv", "word,clue\ncat,Pet\ndog"))) == ["CAT", "DOG"]
    assert len(WordList.load(write("b.txt", "word count\ncat"))) == 2


def test_a_word_with_two_scores_gets_the_first_and_a_warning(write):
    words = WordList.load(write("a.txt", "NRA;64\nCAT;50\nNRA;10\ncat;50\nN.R.A.;5\nrosé\nrose"))
    (warning,) = words.warnings()
    assert words["NRA"] == 64
    assert warning.endswith("it has 1 word with several scores, and the first counts: NRA")
    assert WordList.load("british").warnings() == []


def test_turkish_small_letters_in_a_grid_and_a_clue_table(cli, write):
    turkish = "--language", "tr"
    write("grid.txt", "kil\nı#a\nliş")
    assert cli("convert", "grid.txt", "-", *turkish).out == "KİL\nI#A\nLİŞ\n"
    cli("clue", "add", write("a.csv", "Kelime;İpucu\nkil;Çamur\nkıl;Tüy"), *turkish)
    for word, own, other in (("kil", "Çamur", "Tüy"), ("KIL", "Tüy", "Çamur")):
        shown = cli("clue", "show", word, *turkish).out
        assert own in shown and other not in shown


def test_a_file_of_words_to_add_is_read_as_a_list_is(cli):
    assert "no words in this list" in cli("words", "add", CASES / "header-only.csv").err
    assert "kır and kir" in cli("words", "add", CASES / "turkish.txt").err


def test_syllables_in_the_rows_of_an_xd(write):
    puzzle = read_puzzle(write("a.xd", "Title: A\n\n\nमाता\nलल\n\n\nA1. a ~ माता"))
    assert puzzle.grid.cells == (("मा", "ता"), ("ल", "ल"))
