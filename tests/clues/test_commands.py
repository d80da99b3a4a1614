import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from gridwright.api.opening import read_puzzle

GRID = "CAT\nO#E\nWIN\n"
CLUES = (
    "answer,clue,year\nCAT,Purring pet,2001\nCAT,See 2-Down,2020\nCOW,Dairy animal,\nR2,Droid,\n"
)


def test_add_reports_each_source_and_goes_on_after_a_bad_one(cli, write):
    write("mine.csv", CLUES)
    code, out, err = cli("clue", "add", "missing.csv", "mine.csv")
    assert (code, out) == (2, "mine.csv: 3 clues, 3 new.\n")
    assert err.splitlines() == [
        "error: missing.csv: cannot read it: No such file or directory",
        "Read mine.csv: 'CAT' = 'Purring pet', 'CAT' = 'See 2-Down', 'COW' = 'Dairy animal'.",
        "warning: mine.csv: skipped 1 row: line 5 ('R2' cannot go in a grid)",
    ]
    (again,) = json.loads(cli("clue", "add", "-", "--json", stdin=CLUES).out)["sources"]
    assert (again["read"], again["added"], again["skipped"]) == (3, 0, 1)


def test_show_puts_usable_clues_first(cli, add):
    add(CLUES)
    _, best, flawed = cli("clue", "show", "cat").out.splitlines()
    assert best.split() == ["clues.csv", "2001", "1", "Purring", "pet"]
    assert flawed.endswith("See 2-Down  [refers to its own puzzle]")
    found = json.loads(cli("clue", "show", "cat", "--json", "--limit", 1).out)
    assert (found["total"], [clue["year"] for clue in found["clues"]]) == (2, [2001])
    assert cli("clue", "show", "emu") == (1, "", "No clue for EMU.\n")


def test_clue_text_stays_text(cli, add):
    add("answer,clue,source\nCAT,\x1b[2JPet\x9b\u202e'); DROP TABLE clues;--,\x1b]0;x\x07\n")
    out = cli("clue", "show", "cat").out
    assert "[2JPet '); DROP TABLE clues;--" in out
    assert all(map(str.isprintable, out.split("\n")))


def test_fill_prints_or_saves(cli, add, write):
    add(CLUES)
    write("grid.txt", GRID.replace("I", "."))
    code, out, err = cli("clue", "fill", "grid.txt")
    assert (code, out.splitlines()[0]) == (0, "  1A  CAT  Purring pet  [clues.csv 2001]")
    assert "Not filled: 3A." in err and "No clue: 2D TEN." in err and "-o" in err
    write("grid.txt", GRID)
    report = json.loads(cli("clue", "fill", "grid.txt", "-o", "done.ipuz", "--json").out)
    assert (report["drafted"], report["left"]) == (2, ["3A", "2D"])
    assert read_puzzle("done.ipuz").clues["1A"].source == "clues.csv 2001"


@pytest.mark.parametrize("command", ["clue show cat", "clue fill -", "fill - --clued-only"])
def test_no_store_is_needed_or_made_but_a_named_one_must_exist(cli, store, bank, command):
    bank("CAT easy - Purring pet")
    code, out, _ = cli(*command.split(), stdin="C.T\n" if "only" in command else GRID)
    assert code == 0 and ("Purring pet" in out or out == "CAT\n") and not store.path.exists()
    if command.startswith("clue"):
        code, _, err = cli(*command.split(), "--store", "mistyped.db", stdin=GRID)
        assert (code, err.count("\n")) == (2, 1) and "no such clue store" in err


def test_a_folder_of_puzzles_shares_no_clue_while_another_is_left(cli, store, bank, write):
    bank("CAT easy - Purring pet", "CAT medium - Mouser")
    write("week", "").unlink()
    Path("week").mkdir()
    for day in "abc":
        write(f"week/{day}.txt", GRID)
    assert cli("clue", "fill", "week", "-o", "day.ipuz").code == 0
    clues = [read_puzzle(f"day-{number}.ipuz").clues["1A"].text for number in (1, 2, 3)]
    assert clues == ["Mouser", "Purring pet", "Mouser"]
    assert cli("clue", "fill", "week/a.txt", "week/b.txt", "-o", "book.pdf").code == 0
    assert len(json.loads(cli("clue", "fill", "week", "--json").out)["puzzles"]) == 3


def test_sources_and_remove(cli, write):
    other = ("--store", "odd #%41.db" if sys.platform == "win32" else "odd ?#%41.db")
    cli("clue", "add", write("mine.csv", CLUES), *other)
    assert cli("clue", "sources").out == ""
    assert "mine.csv" in cli("clue", "sources", *other).out
    assert cli("clue", "remove", "yours.csv", *other).code == 2
    assert cli("clue", "remove", "1", *other).out.startswith("Removed 3 clues")
    assert json.loads(cli("clue", "sources", "--json", *other).out)["sources"] == []


def test_clued_only(cli, add, write):
    add(CLUES)
    write("words.txt", "CAT;50\nCUT;90\n")
    options = ("-w", "words.txt", "--clued-only")
    assert cli("words", "search", "C.T", *options).out == "CAT;50\n"
    assert cli("fill", "-", *options, "--engine", "reference", stdin="C.T\n").out == "CAT\n"
    assert re.search("No such option.*--clued-only", cli("bench", *options).err)


def test_other_commands_do_not_wait_for_these_imports():
    slow = {"sqlite3", "urllib.request", "tarfile"}
    code = f"import sys, gridwright.cli.main; print({slow} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
