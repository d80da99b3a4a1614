import json

import pytest

from gridwright import Grid, WordList, parse_grid
from gridwright.clues.drafting import draft_clues
from gridwright.formats.puzzle_file import parse_puzzle
from gridwright.model.puzzle import Clue, Puzzle

# 1A CAT, 3A WIN, 1D COW, 2D TEN
GRID: Grid = parse_puzzle(b"CAT\nO#E\nWIN\n", "grid").puzzle.grid


@pytest.fixture
def drafted(store):
    def draft(clues=None, **options):
        puzzle = draft_clues(Puzzle(GRID, clues or {}), store, **options).puzzle
        return {name: clue.printed for name, clue in puzzle.clues.items()}

    return draft


def test_own_clues_stay_and_the_rest_is_accounted_for(add, store):
    add("answer,clue,year\nCAT,Pet,2001\nCOW,Dairy animal,2002\nWIN,See 1-Down,\nWIN,Wins once,\n")
    draft = draft_clues(Puzzle(GRID, {"1A": Clue("Mine")}, title="Farm"), store)
    assert draft.puzzle.clues == {"1A": Clue("Mine"), "1D": Clue("Dairy animal", "clues.csv 2002")}
    assert (draft.puzzle.title, draft.drafted) == ("Farm", ("1D",))
    assert draft.left == {"3A": "no usable clue", "2D": "no clue"}


def test_no_text_is_used_twice_and_no_entry_starves(add, drafted):
    add("answer,clue\nCAT,Animal\nCAT,Animal\nCAT,Pet\nCOW,Animal!\nTEN,Number\n")
    assert drafted({"3A": Clue("number")}) == {"1A": "Pet", "1D": "Animal!", "3A": "number"}


def test_cryptic_clues_are_a_fallback_unless_asked_for(add, drafted):
    add("CAT,Purring pet\nCAT,Act badly for a pet (3)\nTEN,Net returned as a number (3)\n")
    assert drafted() == {"1A": "Purring pet", "2D": "Net returned as a number (3)"}
    assert drafted(cryptic=True)["1A"] == "Act badly for a pet (3)"


def test_straight_clues_in_a_cryptic_are_named(add, store):
    add("CAT,Purring pet\nCAT,Act badly for a pet (3)\nCOW,Dairy animal\n")
    draft = draft_clues(GRID, store, cryptic=True)
    assert (draft.drafted, draft.straight) == (("1A", "1D"), ("1D",))
    assert "straight clues were drafted for 1D," in draft.warnings[0]
    assert draft_clues(GRID, store).warnings == ()
    assert draft_clues(Puzzle(GRID, {"1D": Clue("Mine")}), store, cryptic=True).warnings == ()


def test_the_commands_say_when_they_have_only_straight_clues(add, cli, write):
    add("CAT,Purring pet\nTEN,Net returned as a number (3)\n")
    code, out, err = cli("clue", "fill", write("grid.txt", str(GRID)), "--cryptic", "--json")
    assert code == 0 and "warning: straight clues were drafted for 1A," in err
    assert "gridwright clue add" in json.loads(out)["warnings"][0]
    assert "straight" in cli("clue", "show", "cat", "--cryptic").err
    assert cli("clue", "show", "ten", "--cryptic").err == ""


def test_seeds_repeat_and_differ(add, drafted):
    add("".join(f"CAT,Pet of kind {kind}\n" for kind in "VWXYZ"))
    assert drafted(seed=1) == drafted(seed=1)
    assert len({drafted(seed=seed)["1A"] for seed in range(10)}) > 2


def test_an_arrowword_gets_the_best_clue_that_fits_its_cell_or_the_shortest(add, store):
    pet, mouser, milker = "Pet that purrs on a warm lap", "Mouser", "Animal that is milked at dawn"
    add(f"CAT,{pet}\n" * 2 + f"CAT,{mouser}\n" + f"COW,{milker} and dusk\n" * 2 + f"COW,{milker}\n")

    def chosen(questions):
        clues = draft_clues(Puzzle(GRID, questions=questions), store).puzzle.clues
        return clues["1A"].text, clues["1D"].text

    assert chosen({"1A": (1, 1)}) == (pet, f"{milker} and dusk")
    assert chosen({"1A": (1, 1), "1D": (1, 1)}) == (mouser, milker)


def test_the_only_usable_clue_is_found_behind_hundreds(add, drafted):
    add("".join(f"CAT,See {number}-Down\n" for number in range(300)) + "CAT,Tom\n")
    assert drafted() == {"1A": "Tom"}


def test_an_answer_over_two_entries_gets_one_clue(add, store):
    add("CATWIN,Feline victory\nWIN,Come first\n")
    draft = draft_clues(Puzzle(GRID, {"1A": Clue("", "", "3,3", ("3A",))}), store)
    assert draft.puzzle.clues == {"1A": Clue("Feline victory", "clues.csv", "3,3", ("3A",))}


CATS = "CAT easy children Purring pet", "CAT medium american Jazz fan", "CAT hard - Lap top?"


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "Jazz fan"),
        ({"difficulty": "easy"}, "Purring pet"),
        ({"difficulty": "hard"}, "Lap top?"),
        ({"difficulty": "hard", "audience": "children"}, "Purring pet"),
        ({"used": ["Jazz fan"]}, "Purring pet"),
    ],
)
def test_the_difficulty_and_the_audience_choose_from_the_bank(bank, drafted, options, expected):
    bank(*CATS)
    assert drafted(**options) == {"1A": expected}


def test_the_users_clues_come_before_the_bank(bank, add, store):
    bank(*CATS, "COW easy - Dairy animal")
    add("CAT,Tabby")
    clues = draft_clues(GRID, store).puzzle.clues
    assert clues["1A"].text == "Tabby" and "model-written" in clues["1D"].source


def test_a_british_puzzle_gets_british_clues_and_spellings(bank, store):
    bank(*CATS[:2], "COLOR easy - Gray is a neutral one, say neighbors at Pearl Harbor")
    british = WordList.load("british")
    assert draft_clues(GRID, store, words=british).puzzle.clues["1A"].text == "Purring pet"
    clue = draft_clues(parse_grid("COLOUR"), store, words=british).puzzle.clues["1A"]
    assert clue.text == "Grey is a neutral one, say neighbours at Pearl Harbor"


def test_no_clue_of_the_bank_gives_away_another_answer(bank, store):
    bank("CAT medium - Cow's small cousin", "CAT easy - Mouser", "TEN easy - Winning score")
    draft = draft_clues(GRID, store)
    assert draft.puzzle.clues["1A"].text == "Mouser"
    assert draft.left["2D"] == "its clues would give away other answers"


def test_two_clues_do_not_take_one_angle(bank, drafted):
    bank("CAT medium - Small farm animal", "COW medium - Big farm animal", "COW easy - Milk giver")
    assert drafted() == {"1A": "Small farm animal", "1D": "Milk giver"}


def test_the_bank_serves_no_other_language(bank, store):
    bank("GIFT easy - Present")
    assert draft_clues(parse_grid("GIFT"), store).drafted
    assert not draft_clues(parse_grid("GIFT"), store, language="de").drafted
    assert not draft_clues(parse_grid("GIFT#TISCH#STUHL#KIRCHE#ZWIEBEL"), store).drafted
