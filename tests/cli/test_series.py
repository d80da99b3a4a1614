import json
import signal
from itertools import combinations
from pathlib import Path
from subprocess import PIPE

import pytest
from pypdf import PdfReader
from support import MINI, posix_only, started, wait_until

from gridwright import read_grid

RING = "...\n.#.\n..."
TWO_RINGS = "CAT\nCOW\nTEN\nWIN\nBUS\nBAD\nSKY\nDRY"


def entries(path):
    grid = read_grid(path)
    return set(map(grid.word, grid.slots))


@pytest.mark.parametrize("command", ["build --size 5", "arrowword 6x6"])
def test_the_puzzles_share_no_entry(cli, command):
    code, _, err = cli(*command.split(), "--count", 3, "--first", "--seed", 1, "-o", "week.ipuz")
    names = [f"week-{number}.ipuz" for number in (1, 2, 3)]
    assert (code, sorted(map(str, Path().glob("week*")))) == (0, names)
    assert all(one.isdisjoint(other) for one, other in combinations(map(entries, names), 2))
    assert "Puzzle 2 of 3, in week-2.ipuz" in err


def test_a_list_that_runs_out_keeps_what_is_finished(cli, write):
    arguments = write("ring.txt", RING), "-w", write("list.txt", TWO_RINGS), "--count", 3
    code, out, err = cli("fill", *arguments, "-o", "day.txt", "--json")
    content = json.loads(out)
    assert (code, content["status"], len(content["puzzles"])) == (1, "impossible", 2)
    assert entries("day-1.txt") | entries("day-2.txt") == set(TWO_RINGS.split())
    assert "2 of 3 puzzles finished" in err and not Path("day-3.txt").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        "ring.txt --avoid old",
        "ring.txt --avoid old/a.txt old/deeper/b.txt",
        "--avoid old/a.txt old/deeper/b.txt ring.txt",
        "--avoid old/a.txt --avoid=old/deeper ring.txt --prefer cat,bus",
    ],
)
def test_earlier_puzzles_are_avoided(cli, write, arguments):
    Path("old/deeper").mkdir(parents=True)
    write("old/a.txt", "CAT\nO#E\nWIN"), write("old/deeper/b.txt", "bus\na#k\ndry")
    write("old/notes.txt", "Ask for 2 more"), write("ring.txt", RING)
    write("list.txt", f"{TWO_RINGS}\nPIG;30\nPOT;30\nGUM;30\nTAM;30")
    code, out, err = cli("fill", *arguments.split(), "-w", "list.txt")
    assert (code, out.split()[1]) in ((0, "O#U"), (0, "I#A"))
    assert "Avoiding 8 entries of 2 puzzles" in err
    assert ("notes.txt" in err) == arguments.endswith("old")


def test_a_named_file_that_is_no_puzzle_is_refused(cli, write):
    code, _, err = cli("fill", write("ring.txt", RING), "--avoid", "gone.ipuz")
    assert (code, len(err.splitlines())) == (2, 1)


@posix_only
def test_an_interruption_keeps_the_finished_ones(tmp_path):
    arguments = "build", "--size", 5, "--count", 900, "--first", "-o", "day.txt", "--json"
    with started(*arguments, cwd=tmp_path, stdout=PIPE, stderr=PIPE, text=True) as process:
        wait_until((tmp_path / "day-2.txt").exists)
        process.send_signal(signal.SIGINT)
        out, err = process.communicate(timeout=120)
    kept = json.loads(out)["puzzles"]
    assert process.returncode == 130 and f"{len(kept)} of 900 puzzles finished" in err
    saved = [read_grid(tmp_path / f"day-{n + 1}.txt").rows for n in range(len(kept))]
    assert saved == [puzzle["rows"] for puzzle in kept] and len(list(tmp_path.glob("day*"))) == len(
        kept
    )


def pages_of(name):
    return [page.extract_text() for page in PdfReader(name).pages]


def test_a_booklet_has_its_keys_at_the_back(cli, write):
    Path("all").mkdir()
    write("all/day-10.txt", "ZAP\nO#E\nOWN"), write("all/day-2.xd", MINI.read_bytes())
    assert cli("convert", "all", "book.pdf", "--title", "Week 3").code == 0
    first, second, keys = pages_of("book.pdf")
    assert "1. First Steps" in first and "Puzzle 2" in second and "Z" not in second
    assert all(text in keys for text in ("Solution", "1. First Steps", "Z", "Week 3", "3 / 3"))


def test_a_series_grows_its_own_booklet_and_keeps_another(cli, write):
    arguments = write("ring.txt", RING), "-w", write("list.txt", TWO_RINGS), "-o", "book.pdf"
    cli("fill", *arguments, "--count", 2)
    assert len(pages_of("book.pdf")) == 3 and not list(Path().glob("*.bak"))
    cli("fill", *arguments, "--count", 1)
    assert len(pages_of("book.pdf.1.bak")) == 3


def test_a_forgotten_output_costs_no_puzzle(cli, write):
    last = write("b.txt", "CAT\nO#E\nWIN")
    code, _, err = cli("convert", MINI, MINI, last)
    assert (code, last.read_text()) == (2, "CAT\nO#E\nWIN") and ".pdf" in err
