"""Word breaks and kinds: those that ship, those that users write, and those that are inferred."""

import gzip
import hashlib
import json

import pytest
from support import ROOT

from gridwright import WordList


@pytest.mark.parametrize(
    ("entry", "spelling", "kind"),
    [
        ("PLOTTWIST", "plot twist", "phrase"),
        ("JAZZY", "jazzy", "word"),
        ("RESENTED", "resented", "inflection"),
        ("NORAEPHRON", "Nora Ephron", "name"),
        ("NCAA", "NCAA", "abbreviation"),
        ("ORNOONE", "or no one", "partial"),
        ("THERAPIST", "therapist", "word"),
    ],
)
def test_the_default_list_knows_its_entries(default_words, entry, spelling, kind):
    reading = default_words.reading(entry)
    assert (reading.spelling, reading.kind) == (spelling, kind)


def test_forms_and_compounds_share_their_roots(default_words):
    roots = {x: set(default_words.reading(x).roots) for x in ("EYEBALL", "REDEYES", "ATE", "EATIN")}
    assert roots["EYEBALL"] & roots["REDEYES"] and roots["ATE"] == roots["EATIN"]
    assert not default_words.reading("CARPET").roots.keys() & default_words.reading("CAR").roots


def test_a_users_spelling_is_kept_and_missing_breaks_are_inferred(write):
    words = WordList.load(write("mine.txt", "Now Here;85\nPURPLEDISHWASHER;60\nplottwist;70\n"))
    assert words.reading("NOWHERE").spelling == "Now Here"
    assert words.reading("PURPLEDISHWASHER").words == ("PURPLE", "DISHWASHER")
    assert words.reading("PLOTTWIST").words == ("PLOT", "TWIST")


def test_another_languages_words_are_left_whole(write):
    words = WordList.load(write("de.txt", "Handrest\nguten Tag\nGröße"), language="de")
    assert [words.reading(x).words for x in ("HANDREST", "GUTENTAG")] == [
        ("HANDREST",),
        ("GUTEN", "TAG"),
    ]
    assert (words.reading("GROESSE").spelling, words.reading("GROESSE").familiarity) == (
        "Größe",
        None,
    )


def test_merging_writes_the_breaks_and_reads_them_back(cli, write):
    write("mine.txt", "now here;85\nPLOTTWIST;70\nHOUSE;60\n")
    assert cli("words", "merge", "-w", "mine.txt").out == "HOUSE;60\nNOWHERE;85\nPLOTTWIST;70\n"
    spaced = cli("words", "merge", "-w", "mine.txt", "--spaced").out
    assert spaced == "HOUSE;60\nNOW HERE;85\nPLOT TWIST;70\n"
    assert cli("words", "merge", "-w", write("again.txt", spaced), "--spaced").out == spaced


def test_a_search_tells_the_spelling(cli):
    (found,) = json.loads(cli("words", "search", "PLOTTWIST", "--json").out)["words"]
    assert (found["spelling"], found["kind"]) == ("plot twist", "phrase")


def test_the_british_list_prefers_its_own_spellings(default_words):
    british = WordList.load("british")
    for ours, theirs in (("COLOUR", "COLOR"), ("THEATRE", "THEATER"), ("JEWELLERY", "JEWELRY")):
        assert british.get(ours, 50) >= 50 > british[theirs]
        assert default_words[theirs] > default_words.get(ours, 0)
    assert british["HOUSE"] == default_words["HOUSE"]


def test_the_classic_list_never_changes():
    content = gzip.decompress((ROOT / "wordlists" / "classic.dict.gz").read_bytes())
    assert hashlib.sha256(content).hexdigest().startswith("562028b7324d7abb")


def test_a_file_with_a_lists_name_is_still_the_users(cli, write):
    write("classic", "CAT;77")
    assert cli("words", "search", "CAT", "-w", "classic").out == "CAT;77\n"
