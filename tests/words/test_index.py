import pytest
from support import words_of

from gridwright import WordList
from gridwright.words import sources
from gridwright.words.stems import near_duplicate_marks


@pytest.fixture
def builds(monkeypatch, tmp_path):
    """Records each index that is built, with a cache of its own."""
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(tmp_path / "cache"))
    calls, build = [], sources.build_index
    monkeypatch.setattr(sources, "build_index", lambda scores: calls.append(1) or build(scores))
    return calls


def test_the_cache_goes_by_content(builds, write):
    WordList.load(write("a.txt", "CAT;60"))
    assert WordList.load(write("b.txt", "CAT;60")) == {"CAT": 60}
    assert len(builds) == 1
    assert WordList.load(write("a.txt", "CAT;61")) == {"CAT": 61}


def test_the_cache_tells_languages_apart(builds, write):
    path = write("a.txt", "Bär")
    assert [set(WordList.load(path, language=x)) for x in ("en", "de")] == [{"BAR"}, {"BAER"}]


@pytest.mark.parametrize(
    "damage",
    [
        lambda d: b"",
        lambda d: d[:-9],
        lambda d: d[:-1] + b"\xff",
        lambda d: d.replace(b"<\0\0\0", b"=\0\0\0"),  # The score, from 60 to 61.
    ],
)
def test_a_damaged_cache_is_rebuilt(builds, write, tmp_path, damage):
    path = write("a.txt", "CAT;60")
    WordList.load(path)
    (index,) = tmp_path.glob("cache/words/*")
    index.write_bytes(damage(index.read_bytes()))
    assert WordList.load(path) == WordList.load(path) == {"CAT": 60}
    assert len(builds) == 2


def test_a_cache_that_cannot_be_written_is_done_without(builds, write):
    write("cache", "a file where the folder should be")
    assert WordList.load(write("a.txt", "CAT;60")) == {"CAT": 60}


@pytest.mark.parametrize(
    ("pattern", "found"),
    [("c.t", "CUT CAT"), ("C*", "CUT CAT CATS"), ("*A*S", "CATS"), ("?[^A]?", "CUT"), ("Z..", "")],
)
def test_search(pattern, found):
    assert [word for word, _ in words_of("CAT CUT:70 CATS:20").search(pattern)] == found.split()


@pytest.mark.parametrize("pair", ["EAT EATS", "EATS EATING", "HOP HOPPED", "CRY CRIES", "USE USED"])
def test_relatives(pair):
    assert set.intersection(*map(near_duplicate_marks, pair.split()))


@pytest.mark.parametrize("pair", ["EAT HEAT", "HOP HOPE", "STAR STARING", "RED RING", "AS ASS"])
def test_strangers(pair):
    assert not set.intersection(*map(near_duplicate_marks, pair.split()))
