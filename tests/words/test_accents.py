"""The languages that keep their accents in the cells, such as `de-accents`."""

from pathlib import Path

import pytest

from gridwright import InputError, WordList, read_puzzle
from gridwright.editor.desk import Desk
from gridwright.editor.document import Settings
from gridwright.model.spelling import check_language, pangram_letters, spell


@pytest.mark.parametrize(
    ("language", "written", "usual", "accented"),
    [
        ("de", "Größe", "GROESSE", "GRÖSSE"),
        ("de", "Café", "CAFE", "CAFE"),
        ("fr", "écœuré", "ECOEURE", "ÉCOEURÉ"),
        ("es", "añadió", "AÑADIO", "AÑADIÓ"),
    ],
)
def test_accents_are_kept_only_on_request(language, written, usual, accented):
    assert (spell(written, language), spell(written, f"{language}-accents")) == (usual, accented)
    assert pangram_letters(accented, f"{language}-accents") == pangram_letters(usual, language)


def test_a_region_is_dropped_and_a_slip_is_refused():
    assert check_language("DE_at-Accents") == "de-accents"
    for name in ("de-accent", "sv-accents"):
        with pytest.raises(InputError, match="unknown language"):
            check_language(name)


def test_a_saved_puzzle_and_its_page_keep_the_accents(cli, write):
    write("ring.txt", "B..\n.#.\n...")
    write("list.txt", "Bär;60\nBus;60\nRot;60\nSet;60")
    filled = cli("fill", "ring.txt", "-w", "list.txt", "--language", "de-accents", "-o", "a.ipuz")
    puzzle = read_puzzle("a.ipuz")
    assert filled.code == 0 and "Ä" in str(puzzle.grid)
    assert puzzle.details["language"] == "de-accents"
    cli("convert", "a.ipuz", "a.html")
    page = Path("a.html").read_text("utf-8")
    assert '<html lang="de">' in page and "Senkrecht" in page and '"AE"' not in page
    assert "in German" in (refusal := cli("fill", "a.ipuz").err) and "de-accents" in refusal


def test_both_spellings_share_the_personal_list(cli, write):
    cli("words", "use", write("list.txt", "Bär;60\nTür;60"), "--language", "de")
    cli("words", "ban", "Tür", "--language", "de")
    assert cli("words", "add", "Rübe", "--language", "de-accents").code == 0
    assert set(WordList.load("personal", language="de-accents")) == {"BÄR", "RÜBE"}
    assert set(WordList.load("personal", language="de")) == {"BAER", "RUEBE"}
    cli("words", "remove", "Tür", "--language", "de-accents")
    assert "TUER" in WordList.load("personal", language="de")
    assert "for German" in cli("words", "use", "--language", "de-accents").out


def test_the_editors_lists_serve_both_spellings(write, tmp_path):
    desk = Desk(tmp_path, (str(write("list.txt", "Bär;60")),), "de")
    assert list(desk.usual_words(Settings(language="de-accents"))) == ["BÄR"]
