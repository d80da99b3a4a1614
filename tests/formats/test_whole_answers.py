"""A clue is tied to its whole answer, however a file numbers, links or spells it out."""

import json
import sqlite3
from contextlib import closing

import pytest
from support import CASES, grid_of

from gridwright import Clue, ClueStore, Puzzle, add_clues, read_puzzle, write_puzzle
from gridwright.api.saving import encode
from gridwright.render.paper import Printing

KINDS = ["puz", "ipuz", "jpz", "xd", "across-lite"]
CLUES = {"1A": "Pet", "3A": "Triumph", "1D": "Milker", "2D": "Decade"}
ROWS = "CAT/###/ON#/###/HOT/###/TIN"
"""Has the entries 1A CAT, 2A ON, 3A HOT and 4A TIN."""


def ring(changes=(), grid="CAT/O#E/WIN"):
    texts = CLUES | dict(changes)
    return Puzzle(grid_of(grid), {name: Clue(text) for name, text in texts.items() if text})


def text_of(puzzle, kind):
    return encode(puzzle, kind, Printing())[0].decode()


def ipuz_with(**fields):
    return json.dumps(json.loads(text_of(ring(), "ipuz")) | fields)


@pytest.fixture
def stored(tmp_path):
    """Imports a file, and returns the clue of each answer and the account."""

    def imported(source):
        store = ClueStore(tmp_path / "clues.sqlite")
        account = add_clues(source, store)
        with closing(sqlite3.connect(store.path)) as database:
            return dict(database.execute("SELECT answer, text FROM clues")), account

    return imported


def numbered(kind, label, third="Triumph"):
    """Returns the ring with that number before its first clue."""
    puzzle = ring({"3A": third})
    if kind == "ipuz":
        across = [[label, "Pet"], [3, third]]
        return ipuz_with(clues={"Across": across, "Down": [[1, "Milker"], [2, "Decade"]]})
    if kind == "jpz":
        return text_of(puzzle, kind).replace('word="1" number="1"', f'number="{label}"')
    if kind == "xd":
        return text_of(puzzle, kind).replace("A1.", f"A{label}.")
    if kind == "json":
        clues = {"across": [f"{label}. Pet", f"3. {third}"], "down": ["1. Milker", "2. Decade"]}
        return json.dumps({"size": {"rows": 3, "cols": 3}, "grid": [*"CATO.EWIN"], "clues": clues})
    if kind == "exolve":
        text = (CASES / "small.exolve").read_text().replace("Come first (3)", third)
        return text.replace("1 Pet that purrs (3)", f"{label} Pet")
    words = f'<WORD dir="ACROSS" num="{label}">Pet</WORD><WORD dir="ACROSS" num="3">{third}</WORD>'
    return f"<CROSSFIRE><GRID>CAT\nO.E\nWIN</GRID>{words}</CROSSFIRE>"


NUMBERING = ["ipuz", "jpz", "xd", "json", "cfp", "exolve"]


def test_a_range_names_the_first_and_last_cell_of_one_entry(stored):
    clues, _ = stored(CASES / "range-numbers.ipuz")
    assert (sorted(clues), clues["CAT"]) == (["CAT", "COW", "TEN", "WIN"], "Pet that purrs")


@pytest.mark.parametrize("kind", NUMBERING)
@pytest.mark.parametrize("label", ["1-2", "1-3", "1–2", "1a"])
def test_a_range_is_no_link_in_any_format(write, kind, label):
    puzzle = read_puzzle(write("a", numbered(kind, label)))
    assert (puzzle.clues["1A"], puzzle.clues["3A"].text) == (Clue("Pet"), "Triumph")


@pytest.mark.parametrize("kind", NUMBERING)
@pytest.mark.parametrize("label", ["1,3", "1, 3a", "1/3", "1-3"])
@pytest.mark.parametrize("third", ["", "See 1"])
def test_linked_numbers_are_a_link_in_any_format(write, kind, label, third):
    puzzle = read_puzzle(write("a", numbered(kind, label, third)))
    assert puzzle.clues["1A"] == Clue("Pet", continued=("3A",))


def test_the_word_and_in_a_number_is_no_direction(write):
    clues = {"Down": [["1, 2 and 3", "All"]]}
    assert read_puzzle(write("a", ipuz_with(clues=clues))).clues["1D"].continued == ("2D", "3A")


def test_a_linked_clue_is_stored_under_its_whole_answer(stored):
    clues, account = stored(CASES / "linked.puz")
    assert clues["CATWIN"] == "Feline victory, perhaps"
    assert (sorted(clues), account.skipped) == (["CATWIN", "COW", "TEN"], 0)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Feline victory (3,3)", "See 1"),
        ("Feline victory (6)", "See 1 Across"),
        ("& 3 Feline victory (3-3)", "see 1ac."),
        ("1/3. Feline victory (3,3)", "-"),
        ("With 3-Across, feline victory", "See 1-Across"),
        ("Feline victory", "See 1A"),
    ],
)
def test_each_way_to_write_a_link(tmp_path, stored, kind, first, second):
    write_puzzle(ring({"1A": first, "3A": second}), tmp_path / "a", format=kind)
    clues, _ = stored(tmp_path / "a")
    assert clues["CATWIN"] == "Feline victory" and "CAT" not in clues


def test_the_enumeration_says_which_entry_a_bare_number_means(tmp_path, stored):
    write_puzzle(ring({"1D": "Bovine victory (3,3)", "3A": "See 1"}), tmp_path / "a.puz")
    assert sorted(stored(tmp_path / "a.puz")[0]) == ["CAT", "COWWIN", "TEN"]


@pytest.mark.parametrize(
    ("first", "pointing", "answer"),
    [
        ("Play (3,2,3)", "2A 3A", "CATONHOT"),
        ("Play (3,3,2)", "2A 3A", "CATHOTON"),
        ("(1,4,3) Play (3,3,3)", "3A 4A", "CATTINHOT"),
        ("With 4- and 3-Across, play", "3A 4A", "CATTINHOT"),
        ("Play (3,3,3)", "3A 4A", None),
        ("Play", "3A 4A", None),
        ("Play (3,5)", "3A", None),
        ("Play (3,3)", "", None),
    ],
)
def test_the_order_of_several_parts_is_never_guessed(tmp_path, stored, first, pointing, answer):
    clues = {"1A": Clue(first), "2A": Clue("Lit"), "4A": Clue("Can")}
    clues |= dict.fromkeys(pointing.split(), Clue("See 1"))
    write_puzzle(Puzzle(grid_of(ROWS), clues), tmp_path / "a.puz")
    clues, account = stored(tmp_path / "a.puz")
    found = {word: text for word, text in clues.items() if word.startswith("CAT")}
    assert (found, account.skipped) == (({answer: "Play"}, 0) if answer else ({}, 1))


@pytest.mark.parametrize("first", ["Foe of 3-Across", "Pet (3)"])
def test_a_pointer_to_a_complete_clue_is_no_link(tmp_path, stored, first):
    write_puzzle(ring({"1A": first, "3A": "See 1-Across"}), tmp_path / "a.puz")
    assert sorted(stored(tmp_path / "a.puz")[0]) == ["CAT", "COW", "TEN", "WIN"]


def test_a_table_does_not_store_a_linked_clue_under_its_first_part(write, stored):
    clues, account = stored(write("a.csv", 'answer,clue\nCAT,"Victory (3,3)"\nFILM,Apollo (13)'))
    assert (clues, account.skipped) == ({"FILM": "Apollo (13)"}, 1)


def stating(kind, answer, grid="CAT/O#E/WIN"):
    puzzle = ring(grid=grid)
    if kind == "ipuz":
        content = json.loads(text_of(puzzle, kind))
        content["clues"]["Across"][0] = {"number": 1, "clue": "Pet", "answer": answer}
        return json.dumps(content)
    if kind == "jpz":
        return text_of(puzzle, kind).replace('<word id="1"', f'<word id="1" solution="{answer}"')
    if kind == "xd":
        own = puzzle.grid.spelled(puzzle.grid.slots[0]).replace(".", "?")
        return text_of(puzzle, kind).replace(f"Pet ~ {own}", f"Pet ~ {answer}")
    return (CASES / "small.exolve").read_text().replace(" that purrs (3)", f" (?)* [{answer}]")


def test_the_answers_of_a_newspapers_json_may_differ_from_its_grid(stored):
    clues, account = stored(CASES / "answers-differ.json")
    assert (sorted(clues), clues["CAT"]) == (["CAT", "COW", "PIW", "TOP"], "Pet that purrs")
    assert "1A ('CAT', but 'TAC' in the grid)" in account.warnings[0]


@pytest.mark.parametrize("kind", ["ipuz", "jpz", "xd", "exolve"])
@pytest.mark.parametrize("answer", ["TAC", "CATS"])
def test_a_stated_answer_that_differs_gets_a_warning_and_the_clue(write, stored, kind, answer):
    path = write("a", stating(kind, answer))
    clues, account = stored(path)
    assert (clues[answer], "CAT" in clues, len(account.warnings)) == ("Pet", False, 1)
    assert read_puzzle(path).grid.rows[0] == "CAT"


@pytest.mark.parametrize("kind", ["ipuz", "jpz", "xd"])
@pytest.mark.parametrize(
    ("answer", "row"), [("C-at", "CAT"), ("c. a. t.", "CAT"), ("Çat", "CAT"), ("Öl", "OEL")]
)
def test_another_spelling_of_the_same_answer_is_no_difference(write, kind, answer, row):
    puzzle = read_puzzle(write("a", stating(kind, answer, f"{row}/O#E/WIN")))
    assert (puzzle.warnings, puzzle.stated_answers) == ((), {})


@pytest.mark.parametrize("kind", ["ipuz", "jpz", "xd"])
def test_a_stated_answer_serves_where_the_grid_is_open(write, stored, kind):
    clues, account = stored(write("a", stating(kind, "CAT", "C.T/O#E/WIN")))
    assert (clues["CAT"], account.warnings) == ("Pet", [])


def test_cells_that_run_backwards_spell_the_answer(write, stored):
    path = write("a", text_of(ring(), "jpz").replace('id="1" x="1-3"', 'id="1" x="3-1"'))
    clues, account = stored(path)
    assert clues["TAC"] == "Pet" and "'TAC', but 'CAT'" in account.warnings[0]


def test_references_follow_when_a_file_is_renumbered(write):
    path = CASES / "renumbered-reference.ipuz"
    assert read_puzzle(path).clues["3A"].text == "Prize for a 1-Across, perhaps"
    jpz = text_of(ring({"1A": "Win (3,3)", "3A": "See 10"}), "jpz")
    for number in "123":
        jpz = jpz.replace(f'number="{number}"', f'number="{number}0"')
    clues = read_puzzle(write("a", jpz)).clues
    assert (clues["3A"].text, clues["1A"].continued) == ("See 1", ("3A",))
