"""Whatever is replaced is kept: by a reload, a conflict, a second tab, a restart or a restore."""

import json
import shutil

import pytest
from editing import Tab, serving
from rich_puzzle import RICH
from support import ARROWWORD, MINI, RING, grid_of, wait_until

from gridwright import Clue, Puzzle, read_grid, read_puzzle
from gridwright.api.folder import Folder
from gridwright.editor.storing import open_work

FULL, WORDS = "CAT/O#E/WIN", "CAT COW TEN WIN"


def keep_version(tab, name):
    tab.press("Control+s")
    tab.type(name)
    tab.press("Enter Escape")


def write_clue(tab, entry, text):
    tab.go(entry)
    tab.press("Alt+3")
    tab("#clue").fill(text)
    tab.press("Escape")


def reload(tab):
    tab.page.reload()
    tab.page.wait_for_selector("#typing:focus")


def versions(tab):
    """Returns the name and the top row of each version in the file, once the tab has saved."""
    return [
        (x["name"], "".join(square["text"] for square in x["document"]["squares"][:3]))
        for x in tab.state["versions"]
    ]


def top_rows(tab):
    return sorted([tab.rows[:3], *(row for _, row in versions(tab))])


def reopen_from_puzzles(tab, name):
    tab("#home").click()
    tab.page.get_by_role("link", name=name).click()
    tab.page.wait_for_selector("#typing:focus")


@pytest.mark.parametrize("way", ["reload", "conflict", "puzzles", "new tab", "another browser"])
def test_an_earlier_text_that_is_saved_over_the_file_loses_nothing(server, edit, visit, way):
    tab = edit(FULL, WORDS)
    path = tab.path
    earlier = path.read_bytes()
    keep_version(tab, "Feline")
    write_clue(tab, "1A", "Mouser")
    assert tab.clues == {"1A": "Mouser"}
    if way in ("new tab", "another browser"):
        tab.page.goto(f"{server.origin}/icon.svg")
    if way == "another browser":
        tab.page.evaluate("localStorage.clear()")
    path.write_bytes(earlier)
    if way == "reload":
        reload(tab)
    elif way == "conflict":
        tab.click("Take the file's")
    elif way == "puzzles":
        reopen_from_puzzles(tab, path.name)
    else:
        tab = visit(server, path.name)
    tab.shows("#notices", "is kept among the versions")
    for _ in range(2):
        named, kept = tab.state["versions"]
        assert (named["name"], tab.clues) == ("Feline", {})
        assert [x["text"] for x in kept["document"]["clues"].values()] == ["Mouser"]
        reload(tab)


def test_a_difference_in_any_field_is_kept(edit):
    tab = edit(FULL, WORDS)
    tab.press("@")
    content = json.loads(tab.path.read_bytes())
    top = content["puzzle"][0]
    top[0], top[2] = 1, {"cell": 2, "style": {"shapebg": "circle"}}
    tab.path.write_text(json.dumps(content))
    tab.click("Keep mine")
    tab.has("#banner", 0)
    (version,) = tab.state["versions"]
    assert tab.puzzle.circles == {(0, 0)} and version["document"]["squares"][2]["circle"]


def test_versions_that_differ_are_both_kept_though_they_have_one_name_and_time(edit):
    tab = edit(FULL, WORDS)
    keep_version(tab, "Feline")
    content = json.loads((path := tab.path).read_bytes())
    content["gridwright:editor"]["versions"][0]["document"]["squares"][0]["text"] = "B"
    path.write_text(json.dumps(content))
    wait_until(lambda: path.read_text().count("Feline") == 2)
    assert sorted(versions(tab)) == [("Feline", "BAT"), ("Feline", "CAT")]


def test_a_deleted_version_stays_deleted(server, edit, visit):
    one = edit(FULL, WORDS)
    keep_version(one, "Unwanted")
    path = one.path
    earlier, other = path.read_bytes(), visit(server, path.name)
    one.press("Control+s")
    one.click("Delete Unwanted")
    one.press("Escape")
    one.type("b")
    assert versions(one) == []
    other.shows("#banner", "has been changed")
    other.click("Keep mine")
    assert versions(other) == [("The file, as changed elsewhere", "BAT")]
    one.page.close()
    path.write_bytes(earlier)
    reload(other)
    assert "Unwanted" not in dict(versions(other)) and "BAT" in top_rows(other)


@pytest.mark.parametrize("damage", ["deleted", "cut short"])
def test_a_file_that_is_ruined_while_no_tab_is_open(server, edit, visit, damage):
    tab = edit(RING, WORDS)
    tab.type("cat")
    keep_version(tab, "Feline")
    path = tab.path
    tab.page.goto(f"{server.origin}/icon.svg")
    tab.page.evaluate("localStorage.clear()")
    if damage == "deleted":
        path.unlink()
    else:
        path.write_text('{"version')
    tab = visit(server, path.name)
    tab.click("Keep mine")
    assert (tab.rows, versions(tab)) == ("CAT/.#./...", [("Feline", "CAT")])
    if damage == "cut short":
        assert path.with_suffix(".ipuz.1.bak").read_text() == '{"version'


def test_a_new_puzzle_inherits_nothing_from_one_that_was_moved_away(server, visit):
    for letter in "ab":
        tab = visit(server)
        tab.field("Save as").fill("moved")
        tab.click("Start with this grid")
        tab.page.wait_for_selector("#typing:focus")
        tab.type(letter)
        reload(tab)
        assert (tab.rows[0], versions(tab)) == (letter.upper(), [])
        path = tab.path
        tab.page.goto(f"{server.origin}/icon.svg")
        path.rename(path.with_name(f"{letter}.ipuz"))


@pytest.mark.parametrize("is_reloaded", [False, True])
def test_a_save_whose_answer_was_lost_is_no_conflict(edit, is_reloaded):
    tab = edit(RING, WORDS)
    path = tab.path
    tab.page.evaluate(
        """() => {
          const usual = fetch;
          window.fetch = async (address, options) => {
            if (address.includes("/status") && window.isCut) throw new TypeError();
            const response = await usual(address, options);
            if (!address.endsWith("/save") || "isCut" in window) return response;
            window.isCut = true;
            throw new TypeError();
          };
        }"""
    )
    tab.type("c")
    tab.shows("#banner", "server has stopped")
    tab.type("at")
    assert read_grid(path).rows[0] == "C.."
    if is_reloaded:
        reload(tab)
    else:
        tab.page.evaluate("window.isCut = false")
    assert (tab.rows, versions(tab)) == ("CAT/.#./...", [])


@pytest.fixture
def stopped(tmp_path, visit):
    """Returns two tabs on `a/untitled.ipuz`, whose server has been killed."""
    (folder := tmp_path / "a").mkdir()
    (folder / "untitled.txt").write_text("...\n.#.\n...")
    with serving(folder, "untitled.txt", "--threads", "1") as first:
        one = visit(first)
        one.type("c")
        other = visit(first, one.path.name)
    for tab in (one, other):
        tab.shows("#banner", "server has stopped")
    return one, other


@pytest.mark.parametrize("are_closed", [False, True])
def test_two_tabs_with_unsaved_work_while_the_server_is_down(stopped, visit, are_closed):
    for tab, letter in zip(stopped, "ao", strict=True):
        tab.cell(1).click()
        tab.type(letter)
        tab.shows("#banner", "kept in this browser")
        if are_closed:
            tab.page.goto("about:blank")
    first = stopped[0].server
    with serving(first.folder, "untitled.ipuz", port=first.port) as second:
        tab = visit(second)
        if not are_closed:
            tab.page.close()
            in_conflict = [x.page.get_by_role("button", name="Keep mine") for x in stopped]
            wait_until(lambda: any(button.count() for button in in_conflict))
            tab = stopped[in_conflict[1].count()]
            tab.click("Keep mine")
        assert set(top_rows(tab)) == {"CA.", "CO."}


def test_a_tab_never_talks_to_another_folder(stopped, visit, tmp_path):
    tab, first = stopped[0], stopped[0].server
    stopped[1].page.close()
    tab.type("a")
    (folder := tmp_path / "b").mkdir()
    (path := folder / "untitled.ipuz").write_bytes(
        theirs := (first.folder / "untitled.ipuz").read_bytes()
    )
    with serving(folder, "untitled.ipuz", port=first.port) as second:
        tab.shows("#banner", "a new one has its port")
        assert visit(second).letters()[:2] == "C."
        for _ in range(2):
            tab.shows("#banner", "now serves another folder")
            assert tab.letters()[:2] == "CA"
            reload(tab)
        assert list(folder.iterdir()) == [path] and path.read_bytes() == theirs
    with serving(first.folder, port=first.port) as third:
        visit(third)
        assert (tab.rows, versions(tab)) == ("CA./.#./...", [])


def downloaded(tab, path):
    with tab.page.expect_download() as download:
        tab.click("Download a copy")
    download.value.save_as(path)
    return path


def test_a_tab_without_a_server_or_storage_downloads_its_work(stopped, server, visit, tmp_path):
    tab = stopped[0]
    tab.shows("#banner code", f"--port {tab.server.port} --no-browser --threads 1")
    stopped[1].page.close()
    tab.page.evaluate(
        """() => {
          localStorage.clear();
          for (let size = 1 << 23; size; size >>= 1)
            try { localStorage.setItem(size, "x".repeat(size)); } catch {}
        }"""
    )
    tab.type("at")
    keep_version(tab, "Feline")
    write_clue(tab, "1A", "Mouser")
    tab.shows("#banner", "storage is full")
    path = downloaded(tab, tmp_path / "rescued.ipuz")
    assert read_puzzle(path).clues["1A"].text == "Mouser"
    with serving(tmp_path, path.name) as elsewhere:
        page = tab.page.context.new_page()
        page.goto(elsewhere.address)
        again = Tab(page, elsewhere)
        assert (again.rows, versions(again)) == ("CAT/.#./...", [("Feline", "CAT")])


SEVERAL = Puzzle(
    grid_of("(＃)A(0)/O#E/WIN"),
    {"1A": Clue("Pet")},
    copyright="© A & B",
    details={"date": "2026-01-02", "word bank": "CAT · COW", "language": "de"},
    accepted={(1, 0): (("A", "U"), ("A", "U"))},
)


@pytest.mark.parametrize("puzzle", [RICH, ARROWWORD, read_puzzle(MINI), SEVERAL])
def test_a_download_opens_as_the_working_file_does(server, edit, tmp_path, cli, puzzle):
    tab = edit(puzzle)
    working = tab.path
    tab.page.route("**/api/**", lambda route: route.abort())
    path = downloaded(tab, tmp_path / "rescued.ipuz")
    assert read_puzzle(path) == read_puzzle(working) and not read_puzzle(path).warnings
    assert cli("convert", path, "-o", "converted.ipuz").code == 0
    work = open_work(Folder(tmp_path), path.name, "en")
    assert work.document == open_work(Folder(server.folder), working.name, "en").document
    assert (work.notes, work.versions) == ([], [])
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"title": "By hand"}))
    changed = open_work(Folder(tmp_path), path.name, "en")
    assert changed.document.texts["title"] == "By hand"
    assert [version.document for version in changed.versions] == [work.document]


def test_restoring_a_version_keeps_what_was_written_since(edit):
    tab = edit(Puzzle(grid_of(FULL), {"1A": Clue("Mouser"), "2D": Clue("Old ten")}), WORDS)
    keep_version(tab, "Feline")
    tab.type("r")
    for entry, text in {"1A": "Rodent", "1D": "Line", "2D": "Decade", "3A": "Prevail"}.items():
        write_clue(tab, entry, text)
    tab.click("Untitled")
    tab.field("Title").fill("Animals")
    tab.page.get_by_role("tab", name="Versions").click()
    for _ in range(2):
        tab("#versions li").filter(has_text="Feline").get_by_role("button", name="Restore").click()
        assert (tab.rows, tab.puzzle.title) == (FULL, "Animals")
        assert tab.clues == {"1A": "Mouser", "2D": "Decade", "3A": "Prevail"}
        assert sorted(x["text"] for x in tab.state["shelf"]) == ["Line", "Rodent"]
        assert versions(tab) == [("Feline", "CAT"), ("Before restoring a version", "RAT")]
    tab.click("Feline")
    tab.click("Take this version exactly")
    assert (tab.clues, tab.puzzle.title) == ({"1A": "Mouser", "2D": "Old ten"}, "")
    assert tab.state["versions"][-1]["document"]["texts"] == {"title": "Animals"}


def test_an_upload_of_an_original_goes_on_with_its_work_and_keeps_what_was_overwritten(
    server, visit, tmp_path
):
    original = shutil.copy(MINI, tmp_path / "uploaded.xd")
    tab = visit(server)
    tab("[type=file]").set_input_files(original)
    earlier = (path := tab.path).read_bytes()
    keep_version(tab, "Mine")
    assert len(versions(tab)) == 1
    tab("#home").click()
    path.write_bytes(earlier)
    tab("[type=file]").set_input_files(original)
    assert (tab.path, list(dict(versions(tab)))) == (path, ["Mine"])


def test_back_leads_to_the_start_screen(server, visit):
    tab = visit(server)
    tab.click("Start with this grid")
    tab.page.wait_for_selector("#typing:focus")
    tab.type("a")
    name = tab.path.name
    tab.page.go_back()
    tab.shows("#files", name)
    tab.page.go_forward()
    assert (tab.path.name, tab.rows[0]) == (name, "A")
