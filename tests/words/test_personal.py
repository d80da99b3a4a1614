import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import RING

from gridwright import WordList


@pytest.fixture
def mine(cli, write):
    """The personal list's file, over a list of five words."""
    cli("words", "use", write("base.txt", "CAT;60\nCOW;60\nTEN;20\nWIN;60\nWAN;55"))
    write("ring.txt", RING.replace("...", "CAT", 1).replace("/", "\n"))
    return Path(os.environ["GRIDWRIGHT_WORDS"])


def test_commands_use_it_and_say_so(cli, mine):
    cli("words", "add", "ten", "cow")
    cli("words", "ban", "win")
    code, out, err = cli("fill", "ring.txt")
    assert (code, out) == (0, "CAT\nO#E\nWAN\n")
    assert err.count("your personal list (2 words, 1 banned)") == 1
    assert cli("words", "search", "*").out.split() == ["CAT;60", "COW;60", "WAN;55", "TEN;50"]
    assert "WIN" in cli("words", "remove", "win", "zzz").out
    assert cli("fill", "ring.txt").out == "CAT\nO#E\nWIN\n"


def test_named_lists_the_library_and_bench_leave_it_out(cli, mine):
    cli("words", "add", "qwixel", "--score", 90)
    code, _, err = cli("words", "search", "qwixel", "-w", "base.txt")
    assert code == 1 and "personal" not in err
    assert "QWIXEL" not in WordList.load() and WordList.load("personal")["QWIXEL"] == 90
    runs = json.loads(cli("bench", "ring.txt", "--first", "--json").out)["runs"]
    assert [run["list"] for run in runs] == ["default"]


def test_a_list_named_before_it_wins(cli, mine, write):
    cli("words", "add", "cat", "cow", "--score", 70)
    words = WordList.load(write("top.txt", "CAT;10"), "personal")
    assert (words["CAT"], words["COW"], words["WIN"]) == (10, 70, 60)


def test_spelling_notes_and_odd_lines_survive_changes(cli, mine):
    cli("words", "add", "zorb ball", "AC/DC", "--score", 80)
    mine.write_text(mine.read_text().replace(";80", ";80;mine", 1) + "# kept\nR2D2;50\n")
    cli("words", "add", "zorbball", "--score", 81)
    cli("words", "add", "ZORBBALL")
    assert mine.read_text().splitlines()[3:] == [
        "AC/DC;80",
        "# kept",
        "R2D2;50",
        "zorb ball;81;mine",
    ]
    _, out, err = cli("words", "search", "--hidden", "rbba", "--spaced")
    assert out == "ZORB BALL;81\n" and "skipped 1 line" in err


def test_a_file_of_words_keeps_its_scores(cli, mine, write):
    cli("words", "add", write("new.txt", "ice cap;77\nCAT\n"))
    assert cli("words", "search", "*CA*").out.split() == ["ICECAP;77", "CAT;60"]


def test_a_word_of_another_alphabet_is_named(cli, mine):
    cli("words", "add", "слово")
    assert "another alphabet: СЛОВО" in cli("words", "stats").err


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("add fine R2D2", "letters only"),
        ("add fine --score 99999999999", "a score"),
        (f"ban fine {'a' * 65}", "over 64 letters"),
        ("use default missing.txt", "cannot read it"),
        ("merge -o data/words.txt", "personal word list"),
    ],
)
def test_bad_input_changes_nothing(cli, mine, arguments, cause):
    before = mine.read_bytes()
    code, _, err = cli("words", *arguments.split())
    assert (code, len(err.splitlines()), mine.read_bytes()) == (2, 1, before) and cause in err


def test_a_later_version_is_refused_and_left_alone(cli, mine):
    mine.write_text(later := "# Gridwright personal word list, version 3\ncat\n")
    assert "upgrade" in cli("words", "add", "dog").err and mine.read_text() == later
    assert cli("words", "search", "cat", "-w", "base.txt").code == 0


def test_a_chosen_list_that_is_gone_is_named_with_the_remedy(cli, mine):
    Path("base.txt").unlink()
    assert "gridwright words use" in cli("words", "stats").err
    assert cli("words", "use", "default").code == 0


def test_processes_that_change_it_at_once_lose_nothing(mine):
    script = "import sys; from gridwright.api.personal import add_words\n"
    script += "for letter in 'ABCDEFGHIJKLMNO': add_words({sys.argv[1] + letter: 70})"
    adders = [subprocess.Popen([sys.executable, "-c", script, x]) for x in ("AA", "CC", "TT")]
    assert [adder.wait() for adder in adders] == [0, 0, 0]
    assert mine.read_text().count(";70") == 45


def test_new_letters_leave_the_index_as_if_built_with_them():
    from gridwright.words.index import build_index

    old, new = {"TIES": 60, "TIED": 50, "SKY": 40}, {"ABØY": 70, "SKIES": 45}
    overlaid, built = build_index(old).overlaid(new), build_index(old | new)
    assert overlaid.scores() == built.scores()
    for one, other in zip(overlaid.shelves, built.shelves, strict=True):
        assert (one.stems == other.stems).all() and (one.bitsets == other.bitsets).all()


def test_a_vocabulary_gives_its_words_and_not_its_clues(cli, mine, write):
    out = cli("words", "add", write("new.txt", "cloud: White or grey\nrain: It falls")).out
    assert out.startswith("Added CLOUD and RAIN;")


def test_as_a_spreadsheet_saves_it(cli, mine):
    lines = f'# use: {Path("base.txt").resolve()},,\r\n"yes, sir",85,\r\nwin,banned,\r\n,,\r\n'
    mine.write_text(lines, "utf-8-sig")
    words = WordList.load("personal")
    assert (words["YESSIR"], "WIN" in words, len(words), words.warnings()) == (85, False, 5, [])


def test_a_ban_beats_a_preference_and_is_told_of_a_typed_entry(cli, mine):
    cli("words", "add", "ten")
    cli("words", "ban", "win", "cat")
    _, out, err = cli("fill", "ring.txt", "--prefer", "win")
    assert out == "CAT\nO#E\nWAN\n" and "bans it: win" in err
    for command in ("fill", "check", "review"):
        assert "has CAT, which your personal list bans" in cli(command, "ring.txt").err


def test_a_skipped_line_has_the_files_number_and_no_local_file_takes_the_lists_name(cli, write):
    cli("words", "add", "zzyzxa")
    file = write("personal", "CAT").parent / "data" / "words.txt"
    file.write_text(f"{file.read_text()}no;such;score\n")
    outcome = cli("words", "search", "zzyzxa")
    assert outcome.out == "ZZYZXA;50\n" and "line 4" in outcome.err


def personal(language):
    return WordList.load("personal", language=language)


def test_words_bans_and_lists_keep_to_their_language(cli, mine, write):
    german = write("deutsch.txt", "CAT\nCOW\nTEN\nWIN\nWAN")
    cli("words", "use", german, "--language", "de")
    cli("words", "add", "Tür", "--score", 90, "--language", "de")
    cli("words", "ban", "wan", "--language", "de_AT")
    cli("words", "add", "tan", "--score", 70)
    cli("words", "ban", "win")
    assert dict(personal("en")) == {"CAT": 60, "COW": 60, "TEN": 20, "WAN": 55, "TAN": 70}
    assert dict(personal("de")) == {"CAT": 50, "COW": 50, "TEN": 50, "WIN": 50, "TUER": 90}
    assert personal("en").warnings() == personal("de").warnings() == []
    outcome = cli("fill", "ring.txt", "--language", "de")
    assert outcome.out == "CAT\nO#E\nWIN\n" and "for German (1 word, 1 banned)" in outcome.err


def test_one_word_has_a_verdict_in_each_language(cli):
    cli("words", "add", "Gift", "--score", 91, "--language", "de")
    assert "personal" not in cli("words", "search", "gift").err
    cli("words", "ban", "gift")
    assert "GIFT" not in personal("en") and personal("de")["GIFT"] == 91
    cli("words", "remove", "gift")
    assert personal("en")["GIFT"] == WordList.load()["GIFT"] and personal("de")["GIFT"] == 91


def test_a_list_without_languages_goes_on_serving_whoever_used_it(cli, mine, write):
    german = write("deutsch.txt", "TISCH\nBANK")
    mine.write_text(
        f"# Gridwright personal word list, version 1\n# use: {german}\nStuhl;80\nBank;banned\n"
    )
    assert dict(personal("de")) == {"TISCH": 50, "STUHL": 80}
    cli("words", "use", "base.txt")
    cli("words", "ban", "stuhl")
    cli("words", "add", "tan")
    assert dict(personal("de")) == {"TISCH": 50, "STUHL": 80}
    assert set(personal("en")) == {"CAT", "COW", "TEN", "WIN", "WAN", "TAN"}
    assert "older lines have no language" in personal("de").warnings()[0]
    mine.write_text(mine.read_text().replace("# use:", "# language: de\n# use:", 1))
    assert dict(personal("de")) == {"TISCH": 50, "STUHL": 80} and not personal("de").warnings()


def test_a_line_without_a_language_can_be_overruled_and_removed(cli, mine):
    mine.write_text("# use: classic\nqwixel;60\nno;such;score\n")
    assert "line 3" in personal("en").warnings()[0]
    cli("words", "add", "qwixel", "--score", 70)
    assert personal("en")["QWIXEL"] == 70
    cli("words", "remove", "qwixel")
    cli("words", "use", "default")
    assert personal("en") == WordList.load()


def test_language_lines_as_a_spreadsheet_saves_them_and_a_mistyped_one(cli, mine):
    lines = '"# Language: DE",,\r\nZzyzxa,85,\r\n# language: en,,\r\n# language: deutsch\r\n'
    mine.write_text(lines, "utf-8-sig")
    assert personal("de")["ZZYZXA"] == 85 and "ZZYZXA" not in personal("en")
    assert "line 4" in personal("en").warnings()[0]
