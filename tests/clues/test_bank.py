"""The checker of the clue bank, and the bank itself."""

import re
import string
from collections import defaultdict

import pytest

from gridwright.clues import bank
from gridwright.clues.checking import fault_of, fits_half_a_cell

LEVELS = ["easy", "medium", "hard", "short"]
MARKS = "-|children|american|children american"


@pytest.mark.parametrize(
    ("answer", "text", "fault"),
    [
        ("BUNK", "Bed with a ladder", None),
        ("GILA", "___ monster", None),
        ("EDT", "July hrs. in Boston", None),
        ("ERA", "Eras, for one", "contains the answer"),
        ("TENTPOLE", "Upright for a tent", "shows TENT"),
        ("BAKER", "One who bakes", "contains the answer|shows"),
        ("BLOCKPARTY", "Block ___", "shows BLOCK"),
        ("SETUP", "___ up", "only a part"),
        ("STOOPTO", "Sink low enough to try", "repeats the answer's TO"),
        ("GILA", "__ monster", "not written ___"),
        ("EDT", "Summer time in Boston", "abbreviation"),
        ("EDT", "Summer time in Boston, e.g.", "abbreviation"),
        ("CAT", "Pet " * 20 + "friend", "longer than"),
        ("CAT", "See 5-Across", "its own puzzle"),
        ("CAT", '"Meow sayer', "not closed"),
        ("CAT", "<b>Pet</b>", "stray"),
        ("CAT", "Pet that shits in a box", "family newspaper"),
    ],
)
def test_the_checker(default_words, answer, text, fault):
    found = fault_of(default_words.reading(answer), text)
    assert re.search(fault, found) if fault else found is None


def test_what_fits_half_a_cell():
    assert fits_half_a_cell("Cabin bed")
    assert not any(map(fits_half_a_cell, ["Bed with a ladder, at camp", "Accommodations"]))


@pytest.mark.parametrize("initial", string.ascii_uppercase)
def test_every_line_of_the_bank(default_words, initial):
    lines = bank.path_for(initial).read_text("utf-8").splitlines()
    form = re.compile(rf"{initial}[A-Z]+\t({'|'.join(LEVELS)})\t({MARKS})\t[^\t]+")
    assert [line for line in lines if not form.fullmatch(line)] == []
    by_answer, faults = defaultdict(list), []
    for clue in map(bank.BankClue.from_line, lines):
        by_answer[clue.answer].append(clue)
    answers = [line.partition("\t")[0] for line in lines]
    assert answers == sorted(answers)
    for answer, clues in by_answer.items():
        reading = default_words.reading(answer)
        needed = {"easy", "medium", "short"} if len(answer) <= 8 else {"easy", "medium"}
        faults += [f"{answer} lacks a {x} clue" for x in needed - {clue.level for clue in clues}]
        if answer not in default_words:
            faults.append(f"{answer} is not in the default list")
        if len({re.sub(r"[\W_]", "", x.text.lower()) or x.text for x in clues}) < len(clues):
            faults.append(f"{answer} has a clue twice")
        for clue in clues:
            fault = fault_of(reading, clue.text, "children" if clue.suits_children else "general")
            if clue.level == "short" and not fits_half_a_cell(clue.text):
                fault = "does not fit half a cell"
            if fault:
                faults.append(f"{answer}: {clue.text!r} {fault}")
    assert faults == []


def test_the_size_of_the_bank():
    levels = defaultdict(list)
    for clue in bank.all_clues():
        levels[clue.answer].append(clue.level)
    assert len(levels) >= 32_000
    assert sum(len(own) >= 4 and "hard" in own for own in levels.values()) >= 5_000
