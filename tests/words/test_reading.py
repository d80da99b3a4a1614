import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import InputError, WordList
from gridwright.words import parse
from gridwright.words.parse import parse_list


@pytest.fixture(autouse=True)
def _empty_cache(monkeypatch, tmp_path):
    """Or a list that an earlier run has read would not be read again."""
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path / "cache"))


@pytest.fixture
def load(write):
    return lambda content, **options: WordList.load(write("list.txt", content), **options)


@pytest.mark.parametrize(
    "text",
    ["CAT", "CAT;50;note", "cat,50", "cat\t50", "CAT;50.0", "word;score\nCAT;50", "# note\n\nCAT"],
)
def test_line_forms(load, text):
    words = load(text)
    assert (dict(words), words.warnings()) == ({"CAT": 50}, [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_unicode_needs_no_warning(load, encoding):
    words = load("Café;60\r\nCAT;40".encode(encoding))
    assert (words, words.warnings()) == ({"CAFE": 60, "CAT": 40}, [])


def test_one_accent_after_a_megabyte_of_utf8(load):
    assert set(load(("# note\n" * 200_000 + "CAT\nØRE\n").encode())) == {"CAT", "ØRE"}


@pytest.mark.parametrize("text", ["CAT", "CAT\r\n\x1a"])
def test_tiny_files(load, text):
    assert set(load(text.encode())) == {"CAT"}


@pytest.mark.parametrize(
    ("text", "encoding", "language"),
    [
        ("čaj kočka město řeka žena škola člověk příroda děti večer neděle může", "cp1250", "cs"),
        ("ağaç çiçek ışık öğretmen şeker kuş güneş yıldız", "cp1254", "tr"),
        ("école élève fenêtre garçon forêt thé hôtel père", "mac-roman", "fr"),
        ("école élève fenêtre garçon forêt thé hôtel père", "cp1252", "fr"),
        ("собака молоко друг", "cp1251", "ru"),
        ("собака молоко друг", "koi8-r", "ru"),
    ],
)
def test_another_encoding_is_detected_and_named(load, text, encoding, language):
    for _ in ("built", "cached"):
        words = load(text.replace(" ", "\r\n").encode(encoding), language=language)
        assert words == WordList(text.split(), language=language)
        assert [f"so {encoding} is assumed" in x for x in words.warnings()] == [True]


@pytest.mark.parametrize("head", ["6\n", ""])
def test_a_hunspell_dictionary_loses_its_flags(load, head):
    words = load(head + "cat/SM\ncow/SGMD\ntea/MS\nwet/TRP po:adjective\ntoe\nace/12,7\n")
    assert set(words) == {"CAT", "COW", "TEA", "WET", "TOE", "ACE"}
    assert ["affixes are not expanded" in x for x in words.warnings()] == [True]


@pytest.mark.parametrize(
    "text",
    [
        "cat 1200\nice cream 80",
        "   1200 cat\n     80 ice cream",
        "1 cat 1200\n2 ice cream 80",
        "1\tcat\tnoun\t1200\n2\tice cream\tnoun\t80",
        'rank,word,count\n1,cat,"1,200"\n2,ice cream,80',
        "word count\ncat 1200\nice cream 80",
        "1. cat - 1200\n2. ice cream - 80",
        "cat, 1200\nice cream, 80",
        "Lemma;Häufigkeit;;\n;;;\ncat;1200;;\nice cream;80;;",
        "My best words\n\nCAT;1200;a pet\nICE CREAM;80",
        "| Word | Score |\n|---|---|\n| cat | 1200 |\n| ice cream | 80 |",
    ],
)
def test_scored_lists_and_frequency_lists(load, text):
    assert load(text) == {"CAT": 1200, "ICECREAM": 80}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("кошка cat\nсобака dog", "КОШКА СОБАКА"),
        ("cat,A small pet\ndog,It can bark", "CAT DOG"),
        ("cat - a small pet\ndog - it can bark", "CAT DOG"),
        ("Where flowers grow\tgarden\nA cold dessert\tice cream", "GARDEN ICECREAM"),
        ("river,n.,Water that flows\norange,n.,A citrus fruit", "RIVER ORANGE"),
        ("Wort;Hinweis\nGarten;Dort wachsen Blumen", "GARTEN"),
        ('word,clue\n"die Tasche, -n",bag\n"das Regal, -e",shelf', "TASCHE REGAL"),
        ("color/colour\nAC/DC\neither/or\nthe end\nyes, sir", "COLOR ACDC EITHEROR THEEND YESSIR"),
        ("1,cat\n2,dog", "CAT DOG"),
        ("cat, dog, hen", "CAT DOG HEN"),
        ("words\ncat\ndog", "CAT DOG"),
    ],
)
def test_nothing_is_joined_to_a_word(load, text, expected):
    assert load(text) == dict.fromkeys(expected.split(), 50)


def test_digits_in_a_phrase_are_not_its_score(load):
    assert load("CAT 60\nAPOLLO 13 70\nDOG 40") == {"CAT": 60, "DOG": 40}


def test_lines_that_may_hold_clues_get_a_warning(load):
    (warning,) = load("perro dog\ngato cat").warnings()
    assert "each line is read as one entry" in warning


def test_lines_that_probably_hold_clues_are_refused_until_that_is_settled(load):
    text = "river flowing water\ngarden where flowers grow"
    with pytest.raises(InputError, match=r"lines 1 and 2: .*add the header 'answer'"):
        load(text)
    assert set(load(f"answer\n{text}")) == {"RIVERFLOWINGWATER", "GARDENWHEREFLOWERSGROW"}


def test_pairs_of_words_are_in_doubt(load):
    with pytest.raises(InputError, match=r"lines 1 and 2: .*add a header"):
        load("chat,cat\nchien,dog")


def test_a_code_fence(load):
    assert load("```txt\nCAT;60\n```\n") == {"CAT": 60}


def test_a_fraction_does_not_lift_a_word_over_a_floor(load):
    assert load("CAT;49.6") == {"CAT": 49}


def test_gzip(load):
    assert load(gzip.compress(b"CAT;60")) == {"CAT": 60}


def test_phrases_are_one_entry(load):
    assert set(load("ICE CREAM\no'clock\ne-mail")) == {"ICECREAM", "OCLOCK", "EMAIL"}


def test_the_separator_is_the_files(load):
    assert load("yes, sir;60\nCAT;40,5") == {"YESSIR": 60, "CAT": 40}


def test_other_alphabets(load):
    assert set(load("кот\nмои\u0306")) == {"КОТ", "МОЙ"}
    assert set(load("Größe", language="de")) == {"GROESSE"}
    assert set(load("año\nmás", language="es")) == {"AÑO", "MAS"}


def test_nothing_is_stripped_to_another_word(load):
    for _ in ("built", "cached"):
        words = load("R2D2\nØRE\nCAT;many")
        assert set(words) == {"ØRE"}
        assert "skipped 2 lines: line 1 'R2D2'" in words.warnings()[0]


def test_the_first_list_wins(write):
    words = WordList.load(write("a.txt", "CAT;20"), write("b.txt", "CAT;90\nDOG;90"))
    assert words == {"CAT": 20, "DOG": 90}


def test_another_scale_is_warned_of_and_can_be_stretched(write):
    path = write("list.txt", "CAT;1\nCOW;3\nDOG;5")
    assert "`rescale`" in WordList.load(path).warnings(30)[0]
    stretched = WordList.load(path, rescale={path: (0, 100)})
    assert (dict(stretched), stretched.warnings(30)) == ({"CAT": 0, "COW": 50, "DOG": 100}, [])


def test_limits(load, monkeypatch):
    with pytest.raises(InputError, match="65 different letters"):
        load("\n".join(chr(0x4E00 + code) * 2 for code in range(65)))
    monkeypatch.setattr(parse, "MAX_BYTES", 1 << 20)
    with pytest.raises(InputError, match="unpacks to more than the limit of 1 MB"):
        load(gzip.compress(b"CAT\n" * 300_000))


@pytest.mark.parametrize(
    ("content", "message"),
    [("", "no words"), (gzip.compress(b"CAT")[:-6], "cut short")],
    ids=[0, 1],
)
def test_bad_files(load, content, message):
    with pytest.raises(InputError, match=rf"list\.txt: .*{message}"):
        load(content)


@given(st.text(' \t\n,;:|"#.-Aé5e', max_size=40))
def test_any_text_gives_words_or_one_line(text):
    try:
        assert all(map(str.isalpha, parse_list(text.encode(), "list", "en").scores))
    except InputError as error:
        assert "\n" not in str(error)
