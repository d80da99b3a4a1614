import hashlib
import io
import tarfile
import zipfile

import pytest
from clues.tiny_wordnet import install, tiny_wordnet

from gridwright import InputError, WordList, clued_words
from gridwright.clues import importing
from gridwright.clues.importing import add_clues
from gridwright.clues.wordnet import lexicon


def as_tar():
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        for name, content in tiny_wordnet().items():
            member = tarfile.TarInfo(f"dict/{name}")
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return packed.getvalue()


@pytest.fixture(autouse=True)
def no_real_wordnet(monkeypatch, tmp_path, serve):
    monkeypatch.setattr(lexicon, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(lexicon, "nltk_folders", lambda: [tmp_path / "nltk_data"])
    monkeypatch.setattr(
        lexicon, "URL", serve("/wn.tar.gz", lambda request: request.send_error(503))
    )
    monkeypatch.setattr(importing, "familiar_words", lambda: {"PET", "DASH", "HUGE", "ZORP"})
    for name in ("WNHOME", "WNSEARCHDIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def publish(monkeypatch, serve):
    """Serves an archive as the WordNet that is expected."""

    def publish(archive):
        monkeypatch.setattr(lexicon, "SHA256", hashlib.sha256(archive).hexdigest())
        serve("/wn.tar.gz", archive)

    return publish


def test_its_english_clues_serve_no_other_language(store, add, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    add("answer,clue\nPET,Kunststoff für Flaschen")
    assert texts("CAT") and not texts("CAT", language="de")
    assert texts("PET", language="de") == ["Kunststoff für Flaschen"]
    assert list(clued_words(WordList(["CAT", "PET"], language="de"), store)) == ["PET"]


def test_clues_match_the_form_of_their_answer(store, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    expected = {
        "CAT": {"Small pet that purrs", "Small pet", "Tackle for an anchor"},
        "CATS": {"Small pets that purr", "Small pets"},
        "MOUSE": {"Tiny animal with long tails"},
        "MICE": {"Tiny animals"},
        "SPORKS": {"Spoon and fork in one (pl.)"},
        "RUNS": {"Goes or hurries on foot", "Dashes"},
        "RAN": {"Went or hurried on foot", "Dashed"},
        "RUNNING": {"Going or hurrying on foot", "Dashing"},
        "TOOK": {"Put in one's pocket"},
        "BIGGER": {"Huger"},
        "SMALLEST": {"Of no size (superlative)"},
        "QUILL": {"Poet Ada"},
        "NEWT": {"Small slippery animal with flat tails"},
        "BBQ": {"Meal cooked over a fire: Abbr."},
    }
    assert {word: clues & set(texts(word)) for word, clues in expected.items()} == expected
    assert texts("CAT")[0].startswith("Small pet") and "Kind of pet" not in texts("CAT")
    assert texts("RUNNED") == texts("MOUSES") == texts("QUILLS") == texts("BAKER") == []
    assert store.candidates("CAT")[0].credit == "WordNet 9.9"


def test_slurs_are_neither_defined_nor_used(store, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    assert texts("GRUMP") == texts("SOURPUSS") == ["Gloomy person"]


@pytest.mark.parametrize("place", ["WNHOME", "WNSEARCHDIR", "nltk", "nltk zip", "download"])
def test_wherever_it_is_found(store, tmp_path, monkeypatch, publish, texts, place):
    corpora = tmp_path / "nltk_data" / "corpora"
    if place.startswith("WN"):
        folder = install(tmp_path / "wn" / "dict")
        monkeypatch.setenv(place, str(folder.parent if place == "WNHOME" else folder))
    elif place == "nltk":
        install(corpora / "wordnet")
    elif place == "nltk zip":
        corpora.mkdir(parents=True)
        with zipfile.ZipFile(corpora / "wordnet.zip", "w") as archive:
            for name, content in tiny_wordnet().items():
                archive.writestr(f"wordnet/{name}", content)
    else:
        publish(as_tar())
    assert add_clues("wordnet", store).added > 0
    assert add_clues("wordnet", store).added == 0
    assert texts("SOON") == ["Before long"]
    assert [source.name for source in store.sources()] == ["wordnet"]


def test_when_there_is_none_to_be_had(store, publish):
    with pytest.raises(InputError, match=r"wordnet-base.*503"):
        add_clues("wordnet", store)
    publish(as_tar()[:-4])
    with pytest.raises(InputError, match="cut short"):
        add_clues("wordnet", store)


def test_a_download_that_is_another_file_is_refused(store, serve, cli):
    serve("/wn.tar.gz", as_tar())
    code, _, err = cli("clue", "add", "wordnet")
    assert (code, err.count("\n")) == (2, 1) and "SHA-256 differs" in err
    assert not store.path.exists()


def test_a_damaged_copy(store, tmp_path):
    folder = install(tmp_path / "wn")
    (folder / "data.verb").write_bytes(tiny_wordnet()["data.verb"][:99])
    with pytest.raises(InputError, match="damaged"):
        add_clues(folder, store)
    (folder / "index.adv").unlink()
    with pytest.raises(InputError, match=r"lacks its file index\.adv"):
        add_clues(folder, store)
