import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from gridwright import InputError, WordList
from gridwright.clues import database
from gridwright.clues.importing import add_clues
from gridwright.clues.rows import skeleton, stored_answer
from gridwright.clues.store import clued_answers, clued_words
from gridwright.model.spelling import LANGUAGES, spell

PETS = "CAT,Purring pet\nDOG,Barking pet\n"
MANY = "answer,clue\n" + "".join(f"EMU,Bird {number} {'x' * 400}\n" for number in range(8000))

# A store as the first release wrote it. Never change this to suit the code.


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def test_importing_twice_adds_nothing(add, store):
    assert add(PETS).added == 2
    before = store.path.read_bytes()
    assert add(PETS).added == add(PETS, "copy.csv").added == 0
    assert store.path.read_bytes() == before
    assert add(PETS + "EMU,Tall bird\n").added == 1
    assert [source.clues for source in store.sources()] == [3]


def test_removing_a_source_spares_shared_clues(add, store, texts):
    add(PETS, "first.csv")
    add("CAT,Purring pet\nEMU,Tall bird\n", "second.csv")
    assert texts("CAT") == ["Purring pet"]
    store.remove("first.csv")
    assert texts("CAT") == ["Purring pet"]
    assert clued_answers(store.path) == {"CAT", "EMU"}


def test_frequent_and_recent_clues_come_first(add, texts):
    rows = ["Old,1960", "New,2020", *["Stock,2015"] * 3, "Act badly for a pet (3),2024"]
    add("answer,clue,year\n" + "".join(f"CAT,{row}\n" for row in rows))
    assert texts("CAT") == ["Stock", "New", "Old", "Act badly for a pet (3)"]
    assert texts("CAT", cryptic=True)[0] == "Act badly for a pet (3)"


def test_answers_match_in_each_languages_spelling(add, store, texts):
    add("answer,clue\nGröße,Ausmaß\nBAER,Petz\nёлка,Хвойное дерево\naño,Doce meses\n")
    assert texts("GROESSE", language="de") == texts("GROSSE") == ["Ausmaß"]
    assert texts("GROSSE", language="de") == texts("ANO", language="es") == []
    assert texts("Bär", language="de") == ["Petz"]
    assert texts("ЕЛКА", language="ru") == texts("ЁЛКА") == ["Хвойное дерево"]
    assert clued_answers(store.path, "de") == {"GROESSE", "BAER", "ЁЛКА", "ANO"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_spelling_has_the_same_skeleton(language):
    for letter in "ßẞÆŒØЙ" + "".join(map("".join, LANGUAGES.values())):
        word = f"{letter}e{letter}"
        assert skeleton(spell(word, language)) == skeleton(stored_answer(word))


def test_clued_words_have_a_usable_clue_that_is_short_enough(add, store):
    add("CAT,Cat!\nCAT,Purring pet\nDOG,See 5-Down\nEMU,Bird\nYAK,Ox\n")
    words = WordList({"CAT": 70, "DOG": 60, "EMU": 50, "GNU": 40})
    assert dict(clued_words(words, store)) == {"CAT": 70, "EMU": 50}
    assert clued_answers(store.path, longest=4) == {"EMU", "YAK"}
    with pytest.raises(InputError, match="no word of the list has a clue"):
        clued_words(WordList(["DOG"]), store)


@pytest.mark.parametrize("stage", ["Reading", "Sorting", "Saving", "Indexing"])
def test_ctrl_c_leaves_the_store_as_it_was(add, store, write, stage):
    def interrupt(text):
        if text.startswith(stage):
            raise KeyboardInterrupt

    add(PETS)
    before = store.path.read_bytes()
    with pytest.raises(KeyboardInterrupt):
        add_clues(write("many.csv", MANY), store, progress=interrupt)
    assert store.path.read_bytes() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_a_killed_import_is_rolled_back(add, store, write, texts):
    add(PETS)
    before = store.path.read_bytes()
    code = (
        "import os, sys\n"
        "from gridwright import ClueStore, add_clues\n"
        "kill = lambda step: 'Index' in step and os.kill(os.getpid(), 9)\n"
        "add_clues(sys.argv[1], ClueStore(), progress=kill)"
    )
    killed = subprocess.run([sys.executable, "-c", code, write("many.csv", MANY)], env=os.environ)
    assert killed.returncode == -signal.SIGKILL
    assert store.path.read_bytes() != before
    assert texts("EMU") == []
    assert store.path.read_bytes() == before


def test_a_full_disk_leaves_the_store_as_it_was(add, store, monkeypatch):
    attach = database.attach

    def attach_with_little_room(connection, path, **options):
        found = attach(connection, path, **options)
        connection.execute("PRAGMA store.max_page_count = 50")
        return found

    add(PETS)
    before = store.path.read_bytes()
    monkeypatch.setattr(database, "attach", attach_with_little_room)
    with pytest.raises(InputError, match="is full"):
        add(MANY)
    assert store.path.read_bytes() == before


def test_a_locked_store(add, store, monkeypatch):
    add(PETS)
    monkeypatch.setattr(database, "PATIENCE", 0)
    with closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for work in (store.sources, lambda: add(PETS)):
            with pytest.raises(InputError, match="another program is using"):
                work()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 2"), "from a newer Gridwright"),
        (lambda path: run_sql(path, "PRAGMA application_id = 0"), "not a clue store"),
        (lambda path: path.write_text("My diary, " * 50), "not a clue store"),
        (lambda path: path.write_text("\n"), "not a clue store"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
    ],
)
def test_other_files_are_refused_and_left_alone(add, store, spoil, cause):
    add(PETS)
    spoil(store.path)
    before = store.path.read_bytes()
    for work in (lambda: store.candidates("CAT"), lambda: add("EMU,Tall bird\n")):
        with pytest.raises(InputError, match=cause):
            work()
    assert store.path.read_bytes() == before
