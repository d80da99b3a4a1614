"""Nothing is lost, whatever happens to the page, the server or the file."""

import shutil
import sys
from dataclasses import replace

import pytest
from editing import serving
from support import MINI, RING, ROOT, grid_of

from gridwright import read_grid, read_puzzle
from gridwright.formats import ipuz

WORDS = "CAT COW TEN WIN"


def test_undo_and_redo_outlive_a_reload(edit):
    tab = edit(RING, WORDS)
    tab.type("ca")
    tab.fill()
    tab.press("Alt+3")
    tab("#clue").fill("Mouser")
    tab.press("Escape Control+z")
    assert (tab.rows, tab.clues) == ("CAT/O#E/WIN", {})
    tab.page.reload()
    tab.page.wait_for_selector("#typing:focus")
    tab.press("Control+z")
    assert tab.rows == "CA./.#./..."
    tab.press("Control+z Control+z Control+z")
    assert tab.rows == RING
    tab.press("Control+y Control+y Control+y Control+Shift+z")
    assert (tab.rows, tab.clues) == ("CAT/O#E/WIN", {"1A": "Mouser"})


def test_undo_brings_back_a_text_that_was_just_deleted(edit):
    tab = edit("CAT/O#E/WIN", WORDS)
    tab.press("Alt+3")
    tab.type("Mouser")
    tab.press("Control+a Delete Control+z")
    assert tab.clues == {"1A": "Mouser"}


def test_a_reload_after_the_file_was_removed_or_replaced(edit):
    tab = edit(RING, WORDS)
    tab.type("cat")
    (path := tab.path).unlink()
    tab.shows("#saving", "not saved")
    tab.page.reload()
    tab.click("Keep mine")
    assert tab.rows == "CAT/.#./..."
    path.write_bytes(ipuz.write(replace(tab.puzzle, grid=grid_of("RAT/O#E/WIN"))))
    for _ in range(2):
        tab.page.reload()
        tab.page.wait_for_selector("#typing:focus")
    tab.type("b")
    (version,) = tab.state["versions"]
    assert (tab.rows, version["document"]["squares"][0]["text"]) == ("BAT/O#E/WIN", "C")


@pytest.mark.parametrize(("sample", "page"), [("editor-1", ""), ("editor-browser-2", "\n0a1b2c3d")])
def test_what_a_browser_kept_with_each_version(server, visit, sample, page):
    samples, name = ROOT / "tests/stored", f"{sample}.ipuz"
    path = shutil.copy(samples / "editor-1/ring.ipuz", server.folder / name)
    stash = (samples / sample / "browser.json").read_text("utf-8").replace("ring.ipuz", name)
    visit(server).page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)",
        [f"gridwright-editor {path}{page}", stash],
    )
    tab = visit(server, name)
    assert tab.rows == "RAT/O?E/WIG"
    tab.press("Control+z Control+z")
    assert tab.rows == "RAT/O#E/WIN"


def test_the_work_goes_on_under_another_name(edit):
    tab = edit(RING, WORDS)
    old = tab.path
    tab.press("Alt+6")
    tab.field("Name of a new file").fill("été?")
    tab.press("Enter")
    tab.shows(".file", "été.ipuz")
    tab.press("Escape a")
    assert (tab.rows, read_grid(old).rows[0]) == ("A../.#./...", "...")


def test_named_versions_are_compared_and_restored(edit):
    tab = edit("CAT/O#E/WIN", WORDS)
    tab.press("Control+s")
    tab.type("Feline")
    tab.press("Enter Escape")
    tab.type("r")
    assert tab.rows == "RAT/O#E/WIN"
    tab.page.evaluate(
        "localStorage.clear(); addEventListener('pagehide', () => localStorage.clear())"
    )
    tab.page.reload()
    tab.page.get_by_role("tab", name="Versions").click()
    tab.click("Feline")
    tab.shows("#differences", "1ACATRAT1DCOWROW")
    assert tab.cells("previewed") == [0] and tab.letters() == "CATO.EWIN"
    tab.click("Restore")
    assert tab.rows == "CAT/O#E/WIN"
    tab.press("Control+z")
    assert tab.rows == "RAT/O#E/WIN"


def test_another_format_is_never_rewritten(server, visit):
    original = shutil.copy(MINI, server.folder / "original.xd")
    tab = visit(server, "original.xd")
    tab.shows("#notices", "original.xd stays as it is")
    assert not original.with_suffix(".ipuz").exists()
    tab.type("z")
    assert tab.path.name == "original.ipuz" and tab.puzzle.clues == read_puzzle(MINI).clues
    assert original.read_bytes() == MINI.read_bytes()
    again = visit(server, "original.xd")
    assert again.rows == tab.rows != "/".join(read_grid(MINI).rows)


def test_a_file_from_elsewhere_is_opened_by_the_chooser(server, visit, write):
    tab = visit(server)
    tab("[type=file]").set_input_files(write("broken.puz", b"nothing"))
    tab.shows("#notices", "broken.puz: this is not a .puz file")
    tab("[type=file]").set_input_files(write("chosen.txt", "AB\n.#"))
    tab.page.wait_for_selector("#typing:focus")
    tab.type("c")
    assert (tab.path.name, tab.rows) == ("chosen.ipuz", "CB/.#")


def test_a_second_tab_overwrites_nothing(server, edit, visit):
    one = edit(RING, WORDS)
    path = one.path
    other = visit(server, path.name)
    one.type("a")
    assert one.rows == "A../.#./..."
    other.type("b")
    other.shows("#banner", "changed or removed by another tab or program")
    assert read_grid(path).rows[0] == "A.."
    one.page.reload()
    assert one.rows == "A../.#./..." and one.letters()[0] == "A"
    other.click("Keep mine")
    assert other.rows == "B../.#./..."
    assert "A" in [x["document"]["squares"][0]["text"] for x in other.state["versions"]]
    one.click("Take the file's")
    one.has("#banner", 0)
    assert one.letters()[0] == "B" and other.rows == "B../.#./..."
    one.press("Control+z")
    assert one.rows == "A../.#./..."


def test_a_change_by_another_program_keeps_both_sides(edit):
    tab = edit("CAT/O#E/WIN", WORDS)
    tab.press("Control+s Enter Escape")
    path = tab.path
    path.write_bytes(theirs := ipuz.write(replace(tab.puzzle, grid=grid_of("RAT/O#E/WIN"))))
    tab.click("Take the file's")
    tab.shows("#notices", f"the old file is kept as {path.name}.1.bak")
    assert tab.rows == "RAT/O#E/WIN" and path.with_suffix(".ipuz.1.bak").read_bytes() == theirs
    (version,) = tab.state["versions"]  # It holds the tab's side already.
    assert (version["name"], version["document"]["squares"][0]["text"]) == ("Version 1", "C")

    path.write_text("half a fi")
    tab.click("Keep mine")
    tab.shows("#notices", f"{path.name}.2.bak")
    assert tab.rows == "RAT/O#E/WIN" and path.with_suffix(".ipuz.2.bak").read_text() == "half a fi"
    path.unlink()
    tab.click("Keep mine")
    tab.has("#banner", 0)
    assert tab.rows == "RAT/O#E/WIN"


@pytest.mark.skipif(sys.platform != "linux", reason="it limits the size of another process's files")
def test_a_full_disk_and_a_killed_server(tmp_path, visit):
    import resource

    (tmp_path / "grid.txt").write_text("...\n.#.\n...")
    with serving(tmp_path, "grid.txt") as first:
        tab = visit(first)
        tab.type("c")
        path, unlimited = tab.path, resource.RLIM_INFINITY
        resource.prlimit(first.process.pid, resource.RLIMIT_FSIZE, (100, unlimited))
        tab.type("a")
        tab.shows("#banner", "grid.ipuz: cannot write it")
        tab.page.reload()
        tab.shows("#banner", "Not saved")
        assert tab.letters()[:2] == "CA" and read_grid(path).rows[0] == "C.."
        resource.prlimit(first.process.pid, resource.RLIMIT_FSIZE, (unlimited, unlimited))
        assert tab.rows == "CA./.#./..."
    tab.shows("#banner", "server has stopped")
    tab.type("t")
    tab.shows("#banner", "kept in this browser")
    tab.page.close()
    with serving(tmp_path, "grid.txt", port=first.port) as second:
        assert visit(second).rows == "CAT/.#./..."
    assert {x.name for x in tmp_path.iterdir()} == {"grid.txt", "grid.ipuz"}


def test_a_cell_with_two_answers_is_typed_as_a_rebus_and_kept(edit):
    tab = edit("CAT/O#E/WIN", WORDS)
    tab.press("ArrowRight Escape")
    tab.type("a/u")
    tab.press("Enter Alt+3")
    tab.type("Pet, or slice")
    assert (tab.rows, tab.puzzle.accepted) == ("CAT/O#E/WIN", {(1, 0): (("A", "U"),) * 2})
    tab.page.evaluate("addEventListener('pagehide', () => localStorage.clear())")
    tab.page.reload()
    tab.shows('[data-cell="1"]', "A/U")
    tab.has("#entries [title='Its clue needs another look']", 0)
