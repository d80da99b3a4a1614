"""The editor's state in its working file. What a browser keeps is tried in tests/editor."""

from pathlib import Path

from gridwright import read_puzzle
from gridwright.api.folder import Folder
from gridwright.editor.document import EntryRules, Word, puzzle_of
from gridwright.editor.storing import open_work

SAMPLES = Path(__file__).with_name("editor-1")


def test_editor_1():
    work = open_work(Folder(SAMPLES), "ring.ipuz", "en")
    document, (version,) = work.document, work.versions
    assert (work.notes, work.backup, document.settings.style) == ([], None, "easy")
    assert puzzle_of(document) == read_puzzle(SAMPLES / "ring.ipuz")
    assert puzzle_of(document).grid.rows == ["RAT", "O?E", "WIN"]
    assert document.words == {"ZOO": Word("zoo", None)}
    assert document.entries == {"h0,0,3": EntryRules(40, {"TOP": Word("top", 77)})}
    assert {(x.text, x.answer, x.shelved) for x in document.clues.values()} == {
        ("Mouser", "CAT", True),
        ("Rodent", "RAT", False),
        ("Milker", "COW", False),
    }
    assert (version.name, puzzle_of(version.document).clues["1A"].text) == ("Feline", "Mouser")
