"""No command and no function destroys what it cannot prove it has kept."""

import json
import os
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image
from pypdf import PdfReader
from support import MINI, PICTURES, grid_of, posix_only, wait_until

from gridwright import Clue, InputError, Puzzle, parse_grid, read_grid, read_puzzle, write_puzzle
from gridwright.system.saving import cache_failures, save, save_in_cache

RING = "-w", "words.txt"
WITH_A_TYPO = MINI.read_text().replace("PRIOR\n", "PRIORR\n", 1)


@pytest.fixture(autouse=True)
def files(write, cli):
    write("words.txt", "CAT\nCOW\nTEN\nWIN\n")
    write("grid.txt", "C../.#./...".replace("/", "\n"))


def backups():
    return {path.name: path.read_bytes() for path in Path().glob("*.bak")}


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("fill grid.txt -w words.txt -o", "a.xd"),
        ("fill grid.txt -w words.txt -o", "a.txt"),
        ("fill grid.txt -w words.txt -o", "a.json"),
        ("convert grid.txt", "a.pdf"),
        ("pattern --size 5 -o", "a.png"),
        ("enumerate grid.txt -w words.txt -o", "a.txt"),
        ("enumerate grid.txt -w words.txt --best 1 -o", "a.jsonl"),
        ("enumerate grid.txt -w words.txt --count -o", "a.txt"),
        ("words merge -w words.txt -o", "a.txt"),
        ("bench grid.txt -w words.txt -o", "a.csv"),
        ("pix make boat.png -o", "a.json"),
        ("pix make boat.png --picture", "a.png"),
    ],
)
def test_a_file_in_the_way_is_kept(cli, write, command, name):
    shutil.copy(PICTURES / "sailboat.png", "boat.png")
    write(name, WITH_A_TYPO)
    code, _, err = cli(*command.split(), name)
    assert code == 0 and f"kept as {name}.1.bak" in err
    assert backups() == {f"{name}.1.bak": WITH_A_TYPO.encode()}
    assert Path(name).read_bytes() != WITH_A_TYPO.encode()


def test_the_typo_is_one_that_does_not_parse(write):
    with pytest.raises(InputError):
        read_puzzle(write("a.xd", WITH_A_TYPO))


@pytest.mark.parametrize(
    "command",
    [
        "fill grid.txt -w words.txt --ban own.txt",
        "fill grid.txt -w words.txt --ban 1A=own.txt",
        "fill grid.txt -w words.txt --prefer own.txt",
        "enumerate grid.txt -w words.txt --include own.txt",
        "build --ban own.txt",
        "arrowword 5x5 --ban own.txt",
        "words merge -w words.txt --ban own.txt",
        "clue fill grid.txt --store own.txt",
        "fill grid.txt --store own.txt",
    ],
)
def test_a_commands_own_input_is_refused(cli, write, command):
    write("own.txt", "DOG")
    code, _, err = cli(*command.split(), "-o", "own.txt")
    assert code == 2 and "would write over" in err and Path("own.txt").read_text() == "DOG"


def test_the_usual_clue_store_is_an_input_too(cli, tmp_path):
    cli("clue", "add", MINI)
    for command in (("clue", "fill", MINI), ("fill", MINI)):
        assert "the clue store" in cli(*command, "-o", tmp_path / "data" / "clues.sqlite").err


def test_a_list_that_is_merged_into_itself_is_kept(cli, write):
    write("mine.txt", "ice cream;60;a note")
    assert cli("words", "merge", "-w", "mine.txt", "-o", "mine.txt").code == 0
    assert backups() == {"mine.txt.1.bak": b"ice cream;60;a note"}


def test_the_library_keeps_a_clued_puzzle():
    shutil.copy(MINI, "a.xd")
    (warning,) = write_puzzle(read_grid(MINI), "a.xd")
    assert "loses 10 clues" in warning and backups() == {"a.xd.1.bak": MINI.read_bytes()}


@pytest.mark.parametrize(
    ("change", "is_loss"),
    [
        ({"grid": grid_of("CAT")}, False),
        ({"title": "New"}, False),
        ({"title": ""}, True),
        ({"grid": grid_of("BAT")}, True),
        ({"grid": grid_of("CATS")}, True),
        ({"circles": frozenset()}, True),
        ({"clues": {"1A": Clue("Mouser")}}, True),
    ],
)
def test_only_a_loss_gets_a_backup(change, is_loss):
    puzzle = Puzzle(grid_of("C.."), {"1A": Clue("Pet")}, title="Old", circles=frozenset({(0, 0)}))
    write_puzzle(puzzle, "a.ipuz")
    write_puzzle(replace(puzzle, **change), "a.ipuz")
    assert bool(backups()) == is_loss


def test_what_the_reader_left_out_is_a_loss_and_its_callers_are_told(write):
    write_puzzle(grid_of("CAT"), "a.ipuz")
    write("a.ipuz", json.dumps(json.loads(Path("a.ipuz").read_text()) | {"other:hints": "Mine"}))
    puzzle = read_puzzle("a.ipuz")
    assert "other:hints" in puzzle.warnings[0] and read_grid("a.ipuz").warnings == puzzle.warnings
    assert "read as a title" in parse_grid("My first grid\n\nC..\n.#.\n...").warnings[0]
    write_puzzle(puzzle, "a.ipuz")
    assert b"Mine" in backups()["a.ipuz.1.bak"]


def test_a_comment_is_a_loss(cli, write):
    write("a.xd", f"<!-- Ask Kim about 5A -->\n{MINI.read_text()}")
    cli("convert", "a.xd", "a.xd")
    assert b"Ask Kim" in backups()["a.xd.1.bak"]


@pytest.mark.parametrize("name", ["a.xd", "a.puz", "a.jpz", "a.ipuz", "a.txt"])
def test_filling_in_place_needs_no_backup(cli, name):
    cli("convert", "grid.txt", name)
    assert cli("fill", name, *RING, "-o", name).code == 0
    assert read_grid(name).is_filled and not backups()


def test_the_same_again_leaves_no_second_backup(cli, write):
    for _ in range(2):
        write("a.txt", "Notes")
        cli("fill", "grid.txt", *RING, "--set", "1A=CAT", "-o", "a.txt")
        cli("fill", "grid.txt", *RING, "--set", "1A=CAT", "-o", "a.txt")
    assert backups() == {"a.txt.1.bak": b"Notes"}


@pytest.mark.parametrize("name", ["a.pdf", "a.png", "a.svg", "a.html"])
def test_a_print_replaces_an_untouched_print_of_its_grid(cli, name):
    cli("convert", MINI, name)
    cli("convert", MINI, name, "--title", "Again")
    assert not backups()
    if name == "a.png":
        Image.open(name).verify()
    if name == "a.pdf":
        assert "Again" in PdfReader(name, strict=True).pages[0].extract_text()
    Path(name).write_bytes(Path(name).read_bytes() + b"A remark")
    cli("convert", MINI, name)
    cli("convert", "grid.txt", name)
    assert len(backups()) == 2


def test_a_note_under_the_fills_of_a_resumed_search_is_kept(cli):
    shutil.copytree(Path(__file__).parents[1] / "stored" / "checkpoint-1", ".", dirs_exist_ok=True)
    with Path("fills.txt").open("a") as file:
        file.write("I like the third\n")
    cli("enumerate", "grid.txt", *RING, "-o", "fills.txt", "--checkpoint", "search.json")
    assert backups()["fills.txt.1.bak"].endswith(b"third\n")


def test_a_write_that_fails_leaves_the_old_file_and_no_other(monkeypatch, tmp_path):
    def full(_):
        raise OSError("the disk is full")

    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="full"):
        save("grid.txt", "new")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.fixture
def refusals(monkeypatch):
    """Renaming fails once for each item of this list, as on Windows while a file is open."""
    left, replace = [], Path.replace

    def refuse(source, target):
        if not left:
            return replace(source, target)
        error = PermissionError(13, "Access is denied")
        error.winerror = left.pop()
        raise error

    monkeypatch.setattr(Path, "replace", refuse)
    monkeypatch.setattr("time.sleep", lambda _: None)
    return left


def test_a_save_waits_for_a_reader_to_close_the_file(refusals, write):
    file = write("a.txt", "old")
    refusals += [5, 32, 5]
    save(file, "old and new")
    assert file.read_text() == "old and new" and not refusals


def test_a_file_that_stays_open_is_left_as_it_was(refusals, write):
    file = write("a.txt", "old")
    refusals += [5] * 1000
    with pytest.raises(InputError, match="another program may have it open"):
        save(file, "old and new")
    assert file.read_text() == "old" and not any(Path().glob(".*"))


def test_a_cached_file_that_another_process_is_using_needs_no_warning(refusals, write):
    before = list(cache_failures)
    refusals += [5, 5]
    assert not save_in_cache(write("index.npy", "the same"), lambda file: file.write(b"the same"))
    assert cache_failures == before and refusals == [5]


@posix_only
def test_the_next_save_clears_up_after_a_killed_one_but_not_a_running_one():
    code = "import os, time; os.fsync = lambda _: time.sleep(600)\n"
    code += "from gridwright.system.saving import save; save('a.txt', 'A')"
    with subprocess.Popen([sys.executable, "-c", code]) as saver:
        try:
            wait_until(lambda: any(Path().glob(".*")))
            save("b.txt", "B")
            assert any(Path().glob(".*"))
        finally:
            saver.send_signal(signal.SIGKILL)
    save("c.txt", "C")
    assert not any(Path().glob(".*"))


@posix_only
def test_a_link_stays_a_link_and_a_private_file_stays_private(write):
    real = write("real.txt", "old")
    real.chmod(0o600)
    Path("link.txt").symlink_to(real)
    save("link.txt", "new")
    assert Path("link.txt").is_symlink() and real.read_text() == "new"
    assert {path.stat().st_mode & 0o777 for path in (real, Path("link.txt.1.bak"))} == {0o600}


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(monkeypatch):
    os.mkfifo("pipe")
    monkeypatch.setattr(Path, "read_bytes", None)  # Reading it would wait for ever.
    with os.fdopen(os.open("pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        assert save("pipe", "new") == [] and pipe.read() == b"new"
