"""A puzzle on its way from any file to the page, and into its working file."""

import json
from dataclasses import replace

import msgspec
import pytest
from rich_puzzle import RICH
from support import ARROWWORD, MINI, ROOT, grid_of

from gridwright import InputError, Puzzle, read_puzzle, write_puzzle
from gridwright.api.folder import Changed, Folder
from gridwright.editor.document import Settings, document_of, puzzle_of
from gridwright.editor.storing import Work, last_saved, open_upload, open_work, save_work
from gridwright.editor.wording import worded

PUBLIC = sorted((ROOT.parent / "shared" / "formats").glob("*.*[zd]"))


def through_the_page(work):
    return msgspec.json.decode(msgspec.json.encode(work), type=Work)


@pytest.mark.parametrize("puzzle", [RICH, ARROWWORD, read_puzzle(MINI)])
def test_a_puzzle_comes_back_whole(puzzle, tmp_path):
    folder, document = Folder(tmp_path), document_of(puzzle, Settings())
    assert puzzle_of(document) == puzzle
    save_work(folder, through_the_page(Work("a.ipuz", "", document)))
    work = open_work(folder, "a.ipuz", "en")
    opened = puzzle_of(work.document)
    assert replace(opened, clues={x: opened.clues[x] for x in puzzle.clues}) == puzzle
    assert (work.notes, work.backup, opened.grid.pencilled) == ([], None, puzzle.grid.pencilled)
    assert read_puzzle(tmp_path / "a.ipuz").grid == puzzle.grid


@pytest.mark.parametrize("file", PUBLIC, ids=lambda file: file.name)
def test_public_files_come_back_whole(file, write, tmp_path):
    folder, puzzle = Folder(tmp_path), read_puzzle(write(file.name, file.read_bytes()))
    work = through_the_page(open_work(folder, file.name, "en"))
    save_work(folder, work)
    opened = puzzle_of(open_work(folder, work.name, "en").document)
    assert replace(opened, clues={}) == replace(puzzle, clues={})
    assert [opened.shown(x) for x in puzzle.grid.slots] == [
        puzzle.shown(x) for x in puzzle.grid.slots
    ]
    assert file.read_bytes() in [x.read_bytes() for x in tmp_path.iterdir()]


def test_a_save_replaces_only_the_revision_that_it_began_from(tmp_path):
    folder, work = Folder(tmp_path), Work("a.ipuz", "", document_of(RICH, Settings()))
    revision, _ = save_work(folder, work)
    work.document.texts["title"] = "Mine"
    with pytest.raises(Changed):
        save_work(folder, work)
    work.revision = revision
    assert save_work(folder, work) == save_work(folder, work)
    assert read_puzzle(tmp_path / "a.ipuz").title == "Mine"


def test_a_copy_takes_no_other_puzzles_name(tmp_path, write):
    write_puzzle(RICH, tmp_path / "a.ipuz")
    assert open_work(Folder(tmp_path), write("a.txt", "AB\nCD").name, "en").name == "a-2.ipuz"
    with pytest.raises(InputError, match="no such file"):
        open_work(Folder(tmp_path), "b.ipuz", "en")


@pytest.mark.parametrize(
    ("state", "name", "note"),
    [
        ({"version": 3}, "a-2.ipuz", "a later release"),
        ({"version": 1, "settings": 7}, "a.ipuz", "damaged"),
    ],
)
def test_a_state_that_cannot_be_read_is_not_lost(state, name, note, tmp_path, write):
    write_puzzle(ARROWWORD, tmp_path / "a.ipuz")
    content = json.dumps(
        json.loads((tmp_path / "a.ipuz").read_bytes()) | {"gridwright:editor": state}
    )
    work = open_work(Folder(tmp_path), write("a.ipuz", content).name, "en")
    assert work.name == name and note in work.notes[0]
    save_work(Folder(tmp_path), work)
    assert content in [x.read_text("utf-8") for x in tmp_path.iterdir()]


def test_a_file_that_is_put_back_does_not_get_its_earlier_revision_back(tmp_path):
    folder, work = Folder(tmp_path), Work("a.ipuz", "", document_of(RICH, Settings()))
    work.revision, _ = save_work(folder, work)
    earlier = (tmp_path / "a.ipuz").read_bytes()
    work.document.texts["title"] = "Later"
    later, _ = save_work(folder, work)
    (tmp_path / "a.ipuz").write_bytes(earlier)
    work.document.texts["title"] = "From a tab that never saw the later one"
    with pytest.raises(Changed):
        save_work(folder, work)
    assert last_saved(folder, "a.ipuz", [])[0].document.texts["title"] == "Later"
    assert last_saved(folder, "a.ipuz", [later]) is None


def test_saving_needs_no_cache(tmp_path, write, monkeypatch):
    monkeypatch.setenv("GRIDWRIGHT_CACHE", str(write("a file", "") / "cache"))
    monkeypatch.setattr("gridwright.system.saving.cache_failures", [])
    folder, work = Folder(tmp_path), Work("a.ipuz", "", document_of(RICH, Settings()))
    for title in ("One", "Two"):
        work.document.texts["title"] = title
        work.revision, _ = save_work(folder, work)
    assert read_puzzle(tmp_path / "a.ipuz").title == "Two"


def test_a_changed_original_says_where_the_earlier_work_is(tmp_path, write):
    folder = Folder(tmp_path)
    save_work(folder, first := open_work(folder, write("a.txt", "AB\nCD").name, "en"))
    assert first.notes == ["a.txt stays as it is; your changes are saved in a.ipuz"]
    save_work(folder, second := open_work(folder, write("a.txt", "AB\nCE").name, "en"))
    uploaded = open_upload(folder, "a.txt", b"AB\nCF", "en")
    assert second.notes[0].endswith("in a-2.ipuz. Earlier work under that name is in a.ipuz")
    assert all(name in uploaded.notes[0] for name in ("a.ipuz", "a-2.ipuz", "a-3.ipuz"))
    (tmp_path / "a.ipuz").unlink()
    assert open_work(folder, "a.txt", "en").name == "a-2.ipuz"


def test_a_command_that_saves_over_the_working_file_keeps_a_backup(cli, tmp_path):
    save_work(
        Folder(tmp_path),
        Work("a.ipuz", "", document_of(Puzzle(grid_of("CA./.#./...")), Settings())),
    )
    assert "a.ipuz.1.bak" in cli("fill", "a.ipuz", "--first", "-o", "a.ipuz").err


def test_messages_point_at_no_cell_from_zero_and_name_no_flag():
    assert (
        worded("2 blocks against 180° symmetry: (0,1) and (3,4)")
        == "2 blocks against 180° symmetry"
    )
    assert worded("give up the Q at (1,0)") == "give up the Q at row 1, column 2"
    assert worded("up to `max_words` 78") == "up to max words 78"
