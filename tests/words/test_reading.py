import gzip

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwright import InputError, WordList
from gridwright.words import sources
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_encodings(load, encoding):
    assert load("Café;60\r\nCAT;40".encode(encoding)) == {"CAFE": 60, "CAT": 40}


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_after_a_megabyte(load, encoding):
    assert set(load(("# note\n" * 200_000 + "CAT\nØRE\n").encode(encoding))) == {"CAT", "ØRE"}


@pytest.mark.parametrize("text", ["CAT", "CAT\r\n\x1a"])
def test_tiny_files(load, text):
    assert set(load(text.encode())) == {"CAT"}


@pytest.mark.parametrize(
    "content",
    [
        "СОБАКА\nМОЛОКО\nДРУГ\n".encode("cp1251"),
        "собака\nмолоко\nдруг\n".encode("koi8-r"),
        "SCHÖN\n".encode() + "BÄR\n".encode("cp1252"),
    ],
)
def test_what_would_be_garbled_is_refused(load, content):
    with pytest.raises(InputError, match="as UTF-8"):
        load(content)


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
    monkeypatch.setattr(sources, "MAX_BYTES", 1 << 20)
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
        assert all(map(str.isalpha, parse_list(text, "list", "en").scores))
    except InputError as error:
        assert "\n" not in str(error)


def test_western_punctuation_after_a_capital_is_not_taken_for_utf8(load):
    assert load("“PÅ”;60\nIRMÃ…;40".encode("cp1252")) == {"PA": 60, "IRMA": 40}
