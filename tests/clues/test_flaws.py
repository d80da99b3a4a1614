import pytest

from gridwright.clues.flaws import flaw
from gridwright.clues.rows import Kind


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("ERA", "Era, say"),
        ("ERA", "One of the eras"),
        ("ERA", "Pitcher's E.R.A."),
        ("CATS", "The cat's kin"),
        ("BAKING", "What one does to bake"),
        ("CARRY", "Get carried"),
        ("TALLER", "More tall"),
        ("ICECREAM", "Ice-cream, say"),
        ("ICECREAMS", "Some ice cream"),
        ("HOUSE", "Greenhouse, e.g."),
        ("HOUSE", "Houseboat, e.g."),
        ("CAFE", "Café, say"),
        ("GROESSE", "Die Größe"),
        ("GRÖSSE", "Die Groesse"),
        ("КОШКА", "Мать кошки"),
    ],
)
def test_clues_that_show_the_answer(answer, text):
    assert flaw(answer, text) == "contains the answer"


@pytest.mark.parametrize(
    "text",
    [
        "See 17-Across",
        "With 5 Down, a pet",
        "Like 17- and 23-Across",
        "Partner of 12A",
        "See 4",
        "Hint to the starred clues",
        "This puzzle’s theme",
        "What the circled letters spell",
        "Start of a quip",
        "Quote, part 2",
        "*Purring pet",
        "Opposite of the previous answer",
        "Siehe 3 senkrecht",
    ],
)
def test_clues_that_need_their_own_puzzle(text):
    assert flaw("CAT", text) == "refers to its own puzzle"


@pytest.mark.parametrize(
    ("answer", "text"),
    [
        ("ERA", "General period"),
        ("OTHER", "Not mother"),
        ("DOE", "What deer do not lack"),
        ("AREAS", "They are a cartographer's concern"),
        ("IMAX", "3-D venue"),
        ("ACTED", "Starred in a film"),
        ("ORBITED", "Circled"),
        ("PM", "10 Downing Street figure"),
        ("EGGS", "They come 12 to a box"),
        ("AND", "&"),
        ("SUDOKU", "Number puzzle"),
    ],
)
def test_innocent_clues(answer, text):
    assert flaw(answer, text) is None


def test_bare_numbers_are_references_only_in_cryptic_clues():
    assert flaw("CAT", "Enemy of 12 gets act wrong (3)", Kind.CRYPTIC)
    assert not flaw("CAT", "Pet upset act of 1984 (3)", Kind.CRYPTIC)
    assert flaw("CAT", "-") == "says nothing"
