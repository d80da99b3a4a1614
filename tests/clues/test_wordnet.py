import hashlib
import io
import tarfile
import zipfile

import pytest
from clues.tiny_wordnet import install, tiny_wordnet

from gridwright import InputError, WordList, clued_words, draft_clues, parse_grid
from gridwright.clues import wordnet
from gridwright.clues.database import new_batch
from gridwright.clues.importing import add_clues
from gridwright.clues.rows import Kind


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
    monkeypatch.setattr(wordnet, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(wordnet, "nltk_folders", lambda: [tmp_path / "nltk_data"])
    monkeypatch.setattr(
        wordnet, "URL", serve("/wn.tar.gz", lambda request: request.send_error(503))
    )
    for name in ("WNHOME", "WNSEARCHDIR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def publish(monkeypatch, serve):
    """Serves an archive as the WordNet that is expected."""

    def publish(archive):
        monkeypatch.setattr(wordnet, "SHA256", hashlib.sha256(archive).hexdigest())
        serve("/wn.tar.gz", archive)

    return publish


def test_its_english_clues_serve_no_other_language(store, add, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    add("answer,clue\nPET,Kunststoff für Flaschen")
    assert texts("CAT") and not texts("CAT", language="de")
    assert texts("PET", language="de") == ["Kunststoff für Flaschen"]
    assert list(clued_words(WordList(["CAT", "PET"], language="de"), store)) == ["PET"]


def test_definitions_are_shown_for_reference_and_never_drafted(store, tmp_path, texts, cli):
    add_clues(install(tmp_path / "wn"), store)
    assert texts("CAT") == ["(n.) a small pet that purrs", "(n.) (nautical) a tackle for an anchor"]
    assert texts("CATS") == [] and store.candidates("CAT")[0].credit == "WordNet 9.9"
    assert "definition  (n.) a small pet that purrs" in cli("clue", "show", "cat").out
    assert draft_clues(parse_grid("CAT"), store).left == {"1A": "no clue"}
    with pytest.raises(InputError, match="no word of the list has a clue"):
        clued_words(WordList(["CAT"]), store)


def test_offensive_senses_are_left_out(store, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    assert texts("GRUMP") == ["(n.) a gloomy person"]


def test_clues_that_an_earlier_release_made_by_rule_are_not_drafted(store, add, tmp_path, texts):
    with new_batch(store.path) as batch:
        batch.gather([("CAT", "Kind of pet", Kind.DEFINITION, "WordNet 3.0", 0, 10_000)])
        batch.save("wordnet", lambda _: None)
    add("COW,Dairy animal")
    draft = draft_clues(parse_grid("CAT\nO##\nW##"), store)
    assert (draft.drafted, texts("CAT")) == (("1D",), ["Kind of pet"])
    add_clues(install(tmp_path / "wn"), store)
    assert "Kind of pet" not in texts("CAT") and texts("COW") == ["Dairy animal"]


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
    assert texts("SOON") == ["(adv.) before long"]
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
