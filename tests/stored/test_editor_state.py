"""The editor's state in its working file. What a browser keeps is tried in tests/editor."""

import json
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


def test_editor_2(tmp_path):
    sample = SAMPLES.with_name("editor-2")
    work = open_work(Folder(sample), "ring.ipuz", "en")
    assert (work.notes, work.backup, work.deleted) == ([], None, [1798000000.5])
    assert [square.along for square in work.document.squares[:5]] == ["hv", "h", "h", "v", ""]
    assert [version.name for version in work.versions] == ["Feline"]

    # Nobody knows the direction of a letter that another program has changed.
    content = json.loads((sample / "ring.ipuz").read_bytes())
    content["solution"][0][1] = "U"
    (tmp_path / "ring.ipuz").write_text(json.dumps(content))
    changed = open_work(Folder(tmp_path), "ring.ipuz", "en").document
    assert [square.along for square in changed.squares[:3]] == ["hv", "", "h"]
