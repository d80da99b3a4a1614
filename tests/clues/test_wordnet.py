"""All of this runs on a tiny WordNet whose definitions are made up."""

import io
import tarfile
import zipfile

import pytest

from gridwright import InputError
from gridwright.clues.wordnet import files
from gridwright.workflows import clue_files
from gridwright.workflows.clue_import import add_clues

# Words, links as (symbol, the number of a synset of the same part), and gloss.
SYNSETS = {
    "noun": [
        ("cat", [("@", 1)], 'a small pet that purrs; "the cat sat"'),
        ("pet", [], "an animal kept at home"),
        ("cat", [], "(nautical) a tackle for an anchor"),
        ("mouse", [], "any of various tiny animals with long tails"),
        ("ethnic_slur", [], "a rude name for a people"),
        ("grump zorp", [(";u", 4)], "a person from the next valley"),
        ("grump zorp sourpuss", [], "a gloomy person"),
        ("animal", [], "a living thing"),
        ("person", [], "a human"),
        ("baker", [], "someone who bakes"),
        ("cutlery", [], "knives and forks"),
        ("spork", [], "spoon and fork in one"),
        ("Quill Ada_Quill", [("@i", 13)], "United States poet (1801-1870)"),
        ("poet", [], "a writer of verse"),
    ],
    "verb": [
        ("run dash", [], "go or hurry on foot"),
        ("go", [], "be on the way"),
        ("hurry", [], "lose no time"),
        ("take", [], "put in one's pocket"),
        ("put", [], "lay down"),
        ("purr", [], "sound content"),
    ],
    "adj": [("big(a) huge", [], "of some size"), ("small", [], "of no size"), ("tiny", [], "wee")],
    "adv": [("soon", [], "before long")],
}
EXCEPTIONS = {
    "noun": "mice mouse\n",
    "verb": "ran run\nrunning run\nwent go\ngone go\ntook take\ntaken take\nputting put\n",
    "adj": "bigger big\nbiggest big\n",
    "adv": "",
}


def tiny_wordnet():
    made = {}
    for (name, synsets), part in zip(SYNSETS.items(), "nvar", strict=True):
        data, senses = ["  1 WordNet 9.9 Copyright nobody"], {}
        for number, (words, links, gloss) in enumerate(synsets):
            fields = [
                f"{number:08} {18 if 'Quill' in words else 3} {part} {len(words.split()):02x}"
            ]
            fields += [*(f"{word} 0" for word in words.split()), f"{len(links):03}"]
            fields += [f"{symbol} {target:08} {part} 0000" for symbol, target in links]
            data.append(f"{' '.join(fields)} | {gloss}  ")
            for word in words.lower().split():
                senses.setdefault(word.partition("(")[0], []).append(f"{number:08}")
        index = [f"{x} {part} {len(at)} 0 {len(at)} 0 {' '.join(at)}" for x, at in senses.items()]
        made |= {f"data.{name}": "\n".join(data), f"index.{name}": "\n".join(index)}
        made[f"{name}.exc"] = EXCEPTIONS[name]
    return {name: text.encode() for name, text in made.items()}


def install(folder):
    folder.mkdir(parents=True)
    for name, content in tiny_wordnet().items():
        (folder / name).write_bytes(content)
    return folder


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
    monkeypatch.setattr(files, "SYSTEM_FOLDERS", ())
    monkeypatch.setattr(files, "nltk_folders", lambda: [tmp_path / "nltk_data"])
    monkeypatch.setattr(files, "URL", serve("/wn.tar.gz", lambda request: request.send_error(503)))
    monkeypatch.setattr(clue_files, "familiar_words", lambda: {"PET", "DASH", "HUGE", "ZORP"})
    for name in ("WNHOME", "WNSEARCHDIR"):
        monkeypatch.delenv(name, raising=False)


def test_clues_match_the_form_of_their_answer(store, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    expected = {
        "CAT": {"Small pet that purrs", "Small pet", "Kind of pet", "Tackle for an anchor"},
        "CATS": {"Small pets that purr", "Small pets", "Kinds of pet"},
        "MOUSE": {"Tiny animal with long tails"},
        "MICE": {"Tiny animals"},
        "SPORKS": {"Spoon and fork in one (pl.)"},
        "RUNS": {"Goes or hurries on foot", "Dashes"},
        "RAN": {"Went or hurried on foot", "Dashed"},
        "RUNNING": {"Going or hurrying on foot", "Dashing"},
        "TOOK": {"Put in one's pocket"},
        "BIGGER": {"Huger"},
        "SMALLEST": {"Of no size (superlative)"},
        "QUILL": {"Poet Ada", "U.S. poet"},
    }
    assert {word: clues & set(texts(word)) for word, clues in expected.items()} == expected
    assert texts("CAT")[0].startswith("Small pet")
    assert texts("RUNNED") == texts("MOUSES") == texts("QUILLS") == texts("BAKER") == []
    assert store.candidates("CAT")[0].credit == "WordNet 9.9"


def test_slurs_are_neither_defined_nor_used(store, tmp_path, texts):
    add_clues(install(tmp_path / "wn"), store)
    assert texts("GRUMP") == texts("SOURPUSS") == ["Gloomy person"]


@pytest.mark.parametrize("place", ["WNHOME", "WNSEARCHDIR", "nltk", "nltk zip", "download"])
def test_wherever_it_is_found(store, tmp_path, monkeypatch, serve, texts, place):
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
        serve("/wn.tar.gz", as_tar())
    assert add_clues("wordnet", store).added > 0
    assert add_clues("wordnet", store).added == 0
    assert texts("SOON") == ["Before long"]
    assert [source.name for source in store.sources()] == ["wordnet"]


def test_when_there_is_none_to_be_had(store, serve):
    with pytest.raises(InputError, match=r"wordnet-base.*503"):
        add_clues("wordnet", store)
    serve("/wn.tar.gz", as_tar()[:-4])
    with pytest.raises(InputError, match="cut short"):
        add_clues("wordnet", store)


def test_a_damaged_copy(store, tmp_path):
    folder = install(tmp_path / "wn")
    (folder / "data.verb").write_bytes(tiny_wordnet()["data.verb"][:99])
    with pytest.raises(InputError, match="damaged"):
        add_clues(folder, store)
    (folder / "index.adv").unlink()
    with pytest.raises(InputError, match=r"lacks its file index\.adv"):
        add_clues(folder, store)
