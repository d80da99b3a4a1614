"""`review`, on small puzzles with one fault each, and on the same faults made on purpose."""

import json
from dataclasses import replace

import pytest
from support import MINI, ROOT, THEMED, grid_of, words_of

from gridwright import (
    Clue,
    Figure,
    Grid,
    InputError,
    Puzzle,
    WordList,
    read_grid,
    read_puzzle,
    review,
)
from gridwright.reviewing.references import entries_named

GERMAN = "SCHULE GEMUESE ZWIEBEL FENSTER KUCHEN GIFT"


def stack(answers, *clues, **more):
    """The answers as 1A, 2A, ..., with no crossings."""
    rows = answers.split()
    width = max(map(len, rows))
    grid = grid_of(f"/{'#' * width}/".join(row.ljust(width, "#") for row in rows))
    texts = clues or [f"Hint {number}" for number in range(len(rows))]
    return Puzzle(grid, {f"{n}A": Clue(text) for n, text in enumerate(texts, 1)}, **more)


def reviewed(puzzle, words=None, **settings):
    """By default with a list that has every entry."""
    entries = [puzzle.grid.word(slot) or "" for slot in puzzle.grid.slots]
    own = words_of(words or " ".join(["HOUSE", *filter(str.isalpha, entries)]))
    return review(puzzle, own, **settings)


def brief(findings):
    return [(finding.kind, *finding.entries) for finding in findings]


def found(puzzle, words=None, **settings):
    return brief(reviewed(puzzle, words, **settings).findings)


def test_a_clean_mini_has_no_findings_and_no_published_figures():
    result = reviewed(read_puzzle(MINI))
    assert (result.kind, result.findings, result.notes) == ("mini", (), ())
    assert result.figures == {"words": Figure(10), "blocks": Figure(2), "threes": Figure(0)}


def test_weak_entries_make_one_finding_with_the_worst_first():
    puzzle, words = stack("HOUSE ETUI TABLE"), "HOUSE:45 ETUI:90 TABLE:20"
    (finding,) = reviewed(puzzle, words).findings
    assert str(finding) == "weak entry: 3A TABLE (20) and 1A HOUSE (45) score under 50"
    assert finding.entries == ("3A", "1A") and finding.cells[:2] == ((0, 0), (1, 0))
    assert found(puzzle, words, good_score=45) == [("weak entry", "3A")]
    assert found(puzzle, words, themes=["table", "1-Across"]) == []


def test_an_unlisted_entry_is_a_finding_if_short_and_a_note_if_long():
    result = reviewed(stack("HOUSE TABLE CHAIR XQZT GARDENPARTY"), "HOUSE TABLE CHAIR")
    assert brief(result.findings) == [("unlisted entry", "4A")]
    assert brief(result.notes) == [("unlisted entry", "5A")]


def test_a_list_that_lacks_most_entries_says_so_once_and_its_scores_still_count():
    result = reviewed(stack("HOUSE TABLE CHAIR STONE"), "HOUSE:10 WATER")
    assert brief(result.findings) == [("weak entry", "1A")]
    assert brief(result.notes) == [("not judged", "2A", "3A", "4A")]


def test_an_english_list_does_not_judge_a_german_puzzle():
    result = reviewed(stack(GERMAN), "GIFT:10 HOUSE TABLE CHAIR")
    assert result.findings == ()
    assert ["do not look English" in note.message for note in result.notes] == [True]


@pytest.mark.parametrize("language", ["de", "en"])
def test_a_german_list_judges_by_its_scores_and_by_no_english_rule(language):
    scores = dict.fromkeys([*GERMAN.split(), "GIFTS"], 60) | {"KUCHEN": 20}
    puzzle = stack(f"{GERMAN.replace('UE', 'Ü') if language == 'de' else GERMAN} GIFTS")
    result = review(puzzle, WordList(scores, language=language))
    assert (brief(result.findings), result.notes) == ([("weak entry", "5A")], ())


def test_a_german_answer_in_a_clue():
    puzzle = stack("GEMUESE EINE KUCHEN", "Gemüse, kurz", "Artikel", "Eine Torte")
    result = review(puzzle, WordList(["Gemüse", "eine", "Kuchen"], language="de"))
    assert brief(result.findings) == [("answer in clue", "1A")]


@pytest.mark.parametrize(
    ("answers", "word"), [("EYEBALL REDEYE", "EYE"), ("ATE HOUSE EATS", "ATE")]
)
def test_a_shared_word(answers, word):
    (finding,) = reviewed(stack(answers)).findings
    assert finding.kind == "shared word" and finding.message.endswith(f"share {word}")


@pytest.mark.parametrize("answers", ["INTHEEND ONTHEGO", "CARPET CAR PET", "HEART EARTH"])
def test_function_words_and_mere_letters_are_not_shared_words(answers):
    assert found(stack(answers)) == []


@pytest.mark.parametrize(
    "puzzle",
    [
        stack("EYEBALL REDEYE", "*Look over", "*Late flight"),
        stack("EYEBALL REDEYE", "Look over", "Flight that tires a 1-Across"),
        stack("BLUEMOON FULLMOON MOONLIGHT"),
    ],
)
def test_a_word_shared_on_purpose_is_a_note(puzzle):
    result = reviewed(puzzle)
    assert (result.findings, [note.kind for note in result.notes]) == ((), ["shared word"])


def test_the_same_entry_twice_is_one_finding_and_a_word_square_none():
    (finding,) = reviewed(stack("HOUSE TABLE HOUSE")).findings
    assert str(finding) == "repeated entry: HOUSE is the answer at 1A and 3A"
    square = reviewed(Puzzle(grid_of("CAT/ARE/TEN")))
    assert [x.kind for x in square.findings] == ["missing clue"]
    assert [x.kind for x in square.notes] == ["repeated entry"]


@pytest.mark.parametrize(
    ("answer", "clue", "shown"),
    [
        ("HOUSE", "Houses, singly", "its answer"),
        ("PLOTTWIST", "Twisted ending", "TWIST"),
        ("EYEBALL", "Ball in a socket", "BALL"),
    ],
)
def test_a_clue_that_gives_away_its_answer(answer, clue, shown):
    (finding,) = reviewed(stack(f"{answer} TABLE", clue, "Desk")).findings
    assert finding.message == f"the clue for 1A {answer}, {clue!r}, gives away {shown}"


def test_a_word_of_an_answer_in_other_clues():
    puzzle = stack("PLOTTWIST CAT DANCE", "Surprise for a cat's owner", "Pet", "Twist, say")
    assert found(puzzle) == [("answer in clue", "1A", "3A"), ("answer in clue", "2A", "1A")]


def test_small_words_in_other_clues_are_passed_over():
    puzzle = stack("ONE THE DON HOUSE", "Unit", "Article", "Wear", "The one I don't rent")
    assert found(puzzle) == []


def test_a_cryptic_clue_may_hide_its_answer_but_not_say_it():
    clues = "Some are a region apart (4)", "Region of a house that is no house (5)"
    assert found(stack("AREA HOUSE", *clues)) == [("answer in clue", "2A")]
    assert found(stack("AREA", "Some are a region apart")) == [("answer in clue", "1A")]


def test_repeated_clues():
    answers = "HOUSE TABLE CHAIR"
    assert found(stack(answers, "Seat", "Desk", "seat!")) == [("repeated clue", "1A", "3A")]
    assert found(stack(answers, "___ Park", "Park ___", "Park")) == []
    assert found(stack(answers, "Furniture", "See 1-Across", "See 1-Across")) == []
    assert found(stack(answers, "🏠", "🍽", "🪑")) == []
    thrice = reviewed(stack(answers, "Wood", "Wood", "Wood"))
    assert (thrice.findings, brief(thrice.notes)) == ((), [("repeated clue", "1A", "2A", "3A")])


def test_missing_clues():
    assert found(stack("HOUSE TABLE CHAIR", "Home", "TK", "")) == [("missing clue", "2A", "3A")]
    assert found(stack("HOUSE TA..E", "Home", "")) == []
    (finding,) = reviewed(Puzzle(read_puzzle(MINI).grid)).findings
    assert (finding.message, len(finding.entries)) == ("the puzzle has no clues", 10)


def test_a_continued_answer_is_one_answer():
    clue = Clue("Slowly", enumeration="4,2,4", continued=("2A", "3A"))
    assert found(replace(stack("STEP BY STEP"), clues={"1A": clue}), "STEPBYSTEP") == []


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("See 1-, 8- and 12-Across and 6- and 7-Down", "1A 8A 12A 6D 7D"),
        ("With 17 Across, a 5-down", "17A 5D"),
        ("3 down, 2 to go", ""),
        ("2019 Down Under champion", ""),
    ],
)
def test_cross_references(text, names):
    assert entries_named(text) == names.split()


def test_a_reference_to_no_entry():
    puzzle = stack("HOUSE TABLE", "Home of a 2-Across", "It is in a 1-Down")
    assert found(puzzle) == [("broken reference", "2A")]


def test_enumerations():
    puzzle = stack("HOUSE TABLE", "Home (5)", "Desk (2,4)")
    assert found(puzzle) == [("wrong enumeration", "2A")]
    assert found(stack("HIGH TABLE", "Where dons eat (4,5)", "See 1")) == []


def test_a_file_with_no_solution_still_has_its_clues_read():
    result = reviewed(stack("..... ....", "Home", "Home"))
    assert brief(result.findings) == [("repeated clue", "1A", "2A")]
    assert brief(result.notes) == [("not judged", "1A", "2A")]


def test_a_rebus_is_spelled_out_and_is_the_theme():
    grid = grid_of("S(TAR)T/#O#/#T#")
    result = reviewed(Puzzle(grid, {"1A": Clue("Start"), "2D": Clue("Deck")}), "START HOUSE")
    assert result.theme == ("1A", "2D") and brief(result.findings) == [("answer in clue", "1A")]


def test_a_themed_grid_beside_published_ones():
    result = review(read_grid(THEMED), words_of("HOUSE"))
    assert (result.kind, result.theme) == ("themed", ("17A", "37A", "57A"))
    assert result.figures["words"] == Figure(76, 76, (72, 78))
    assert result.figures["flow"] == Figure(39, 32, (19, 47))
    assert [x.kind for x in result.findings] == ["missing clue"]


def open_grid(width, height):
    return Grid(((".",) * width,) * height)


@pytest.mark.parametrize(
    ("grid", "kind", "words"),
    [
        (open_grid(15, 15), "themeless", Figure(30, 70, (64, 72))),
        (open_grid(16, 15), "themeless", Figure(31, 75, (68, 77))),
        (open_grid(21, 21), "sunday", Figure(42, 140, (136, 142))),
        (open_grid(11, 11), "american", Figure(22)),
        (replace(open_grid(15, 15), bars={((5, 0), "h")}), "barred", Figure(31)),
        (grid_of("/.#.#.#.#.#.#.#./".join(["." * 15] * 8)), "british", Figure(16)),
    ],
)
def test_only_american_grids_are_compared(grid, kind, words):
    result = review(grid, words_of("HOUSE"))
    assert (result.kind, result.figures["words"]) == (kind, words)
    assert [x.kind for x in result.findings] == ["missing clue"]


def test_an_arrowword_names_entries_by_their_cells():
    puzzle = read_puzzle(ROOT / "tests/stored/arrowword-1/tea.ipuz")
    result = reviewed(puzzle, "STEER:10 HOUSE")
    assert (result.kind, list(result.figures)) == ("arrowword", ["words"])
    assert result.findings[0].message == "STEER at (0,2) (10) scores under 50"


def test_a_closed_corner_and_a_broken_rule():
    walls = [(3, 0), (3, 1), (0, 3), (1, 3), (2, 3), (3, 3)]
    grid = open_grid(11, 11).replace(dict.fromkeys([*walls, (7, 5)], "#"))
    findings = review(grid, words_of("HOUSE")).findings
    assert [x.kind for x in findings] == ["missing clue", "broken rule", "broken rule"]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"themes": ["nowhere"]}, "the theme entry 'nowhere' is not in the grid"),
        ({"themes": ["99A"]}, "the grid has no entry 99A"),
        ({"themes": "HOUSE"}, "expected a list"),
        ({"good_score": 10**12}, "a score must be"),
    ],
)
def test_bad_settings(settings, message):
    with pytest.raises(InputError, match=message):
        reviewed(stack("HOUSE"), **settings)


def test_no_control_code_of_a_clue_is_shown():
    text = str(reviewed(stack("HOUSE TABLE", *["\x1b[2J\x07\x9bHouse\u202e"] * 2)))
    assert "repeated clue" in text and text.replace("\n", "").isprintable()


def test_the_command(cli, write):
    write("mine.txt", "BEAM;40\nSOLVE;60\nHOUSE;60")
    code, out, err = cli("review", MINI, "-w", "mine.txt")
    assert (code, err) == (0, "Read mine.txt: 'BEAM' = 40, 'SOLVE' = 60, 'HOUSE' = 60.\n")
    assert out.startswith("weak entry: 1A BEAM (40) scores under 50\n")
    assert out.endswith("\n\n1 finding.\n")
    content = json.loads(cli("review", MINI, "-w", "mine.txt", "--good-score", 70, "--json").out)
    assert content["findings"][0]["entries"] == ["1A", "5A"]
    assert content["figures"]["words"] == {"value": 10, "published": None, "usual": None}
    assert cli("review", "nowhere.puz").code == 2
