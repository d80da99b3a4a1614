import io
import json
import random
import zipfile
from dataclasses import replace

import puz
import pytest
from support import MINI, ROOT

from gridwright import Clue, Grid, InputError, Puzzle, parse_grid, read_puzzle, write_puzzle
from gridwright.api.opening import open_puzzle
from gridwright.api.saving import encode
from gridwright.formats.puzzle_file import parse_puzzle
from gridwright.render.paper import Printing

RING = parse_grid("CAT\nO#E\nWIN")
CLUES = {"1A": "Pet", "3A": "Triumph", "1D": "Milker", "2D": "Decade"}
PUBLIC = sorted((ROOT.parent / "shared" / "formats").glob("*-*.*"))
CROSSFIRE = """<?xml version="1.0" encoding="utf-8" standalone="no"?>
<CROSSFIRE><VERSION>1</VERSION><TITLE>Ring</TITLE><AUTHOR>Me</AUTHOR>
<GRID width="3">
CA@
O.-
WI-
</GRID><CIRCLES>2,6</CIRCLES><REBUSES><REBUS display="R" input="@" letters="rt"/></REBUSES>
<WORDS><WORD dir="ACROSS" id="0" num="1">&lt;i&gt;Dray&lt;/i&gt;</WORD>
<WORD dir="DOWN" id="2" num="1">Milker</WORD><WORD dir="DOWN" id="3" num="2"/></WORDS>
</CROSSFIRE>"""


def texts(puzzle):
    return {name: clue.text for name, clue in puzzle.clues.items()}


def ring(**changes):
    return Puzzle(RING, {name: Clue(text) for name, text in (CLUES | changes).items() if text})


def ring_puz(version="1.3", block=".", **fields):
    file = puz.Puzzle(version)
    file.width = file.height = 3
    file.solution, file.fill = f"CATO{block}EWIN", f"----{block}----"
    file.clues = ["Pet", "Milker", "Decade", "Triumph"]
    vars(file).update(fields)
    return file


def ring_ipuz(**fields):
    return json.dumps(json.loads(encode(ring(), "ipuz", Printing())[0]) | fields)


def zipped(content, *names):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in names:
            archive.writestr(name, content)
    return file.getvalue()


def test_colons_in_a_puz_are_blocks(write):
    assert read_puzzle(write("a.puz", ring_puz(block=":").tobytes())) == ring()


@pytest.mark.parametrize(("version", "title"), [("1.3", "It\x92s"), ("2.0", "It’s")])
def test_each_version_of_puz_has_its_encoding(write, version, title):
    assert read_puzzle(write("a.puz", ring_puz(version, title=title).tobytes())).title == "It’s"


def test_an_unfilled_puz_has_letters_and_says_that_they_are_no_solution(tmp_path):
    half = Puzzle(parse_grid("CAT\n.#.\n..."))
    assert "not filled" in write_puzzle(half, tmp_path / "a.puz")[0]
    file = puz.read(tmp_path / "a.puz")
    assert (file.solution, file.solution_state) == ("CATX.XXXX", puz.SolutionState.NotProvided)
    assert read_puzzle(tmp_path / "a.puz") == half


def test_wrong_checksums_are_a_warning(write):
    opened = open_puzzle(write("a.puz", b"\1\1" + ring_puz().tobytes()[2:]))
    assert opened.puzzle == ring()
    assert "checksums are wrong" in opened.notes[0]


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz", "xd", "across-lite"])
def test_a_circled_rebus_survives_or_is_reported(tmp_path, kind):
    puzzle = Puzzle(RING.replace({(2, 0): "RT"}), circles=frozenset({(2, 0)}))
    warnings = write_puzzle(puzzle, tmp_path / "a", format=kind)
    if kind == "across-lite":
        assert warnings == ["Across Lite text cannot hold the circle at (2,0)"]
        puzzle = replace(puzzle, circles=frozenset())
    assert read_puzzle(tmp_path / "a") == puzzle


@pytest.mark.parametrize("form", ["\ufeff{}", "ipuz({})", "ipuz( {} );\n"])
def test_an_ipuz_may_be_wrapped(write, form):
    assert read_puzzle(write("a.ipuz", form.format(ring_ipuz()))) == ring()


@pytest.mark.parametrize("base", [0, 1])
def test_ipuz_cells_count_from_zero_or_one(write, base):
    cells = [[x + base, 2 + base] for x in range(3)]
    path = write("a.ipuz", ring_ipuz(clues={"Clues": [{"clue": "Triumph", "cells": cells}]}))
    assert texts(read_puzzle(path)) == {"3A": "Triumph"}


def test_ipuz_markup_is_emphasis_and_other_brackets_are_text(write):
    clues = {"Across:Across clues": [[1, "<em>Tom</em> &amp; AT&T's <Enter> <u>key</u>"]]}
    opened = open_puzzle(write("a.ipuz", ring_ipuz(clues=clues)))
    assert opened.puzzle.clues["1A"] == Clue("Tom & AT&T's <Enter> key", emphasis=((0, 3, "i"),))
    assert opened.notes[0].endswith("left out: <u> markup")


def test_clues_follow_their_cells_when_a_file_has_its_own_numbers(write):
    table = [[7, 0, 8], [0, "#", 0], [9, 0, 0]]
    clues = {"Across": [["7/8d", "Both"], [4, "Stray"]], "Down": [[7, "Milker"]]}
    opened = open_puzzle(write("a.ipuz", ring_ipuz(puzzle=table, clues=clues)))
    puzzle = opened.puzzle
    assert puzzle.clues == {"1A": Clue("Both", continued=("2D",)), "1D": Clue("Milker")}
    assert puzzle.answer(RING.slot("1A")) == "CATTEN"
    assert puzzle.shown(RING.slot("2D")).text == "See 1-Across"
    assert "'Stray'" in opened.notes[0]
    assert "renumbered" in opened.notes[1]


def test_crossfire(write):
    puzzle = read_puzzle(write("a.cfp", CROSSFIRE))
    assert (puzzle.grid.rows, puzzle.title) == (["CA(RT)", "O#.", "WI."], "Ring")
    assert texts(puzzle) == {"1A": "Dray", "1D": "Milker"}
    assert puzzle.circles == {(2, 0), (0, 2)}


def test_across_lite_text_with_an_empty_line_for_a_clue(write):
    lines = "<ACROSS PUZZLE V2> <TITLE> Ring <SIZE> 3x3 <GRID> cA1 O.E WIN <REBUS> MARK; 1:RT:R"
    lines = [
        "<ACROSS PUZZLE V2>",
        *lines.split()[3:],
        "<ACROSS>",
        "",
        "Triumph",
        "<DOWN>",
        "a",
        "b",
    ]
    puzzle = read_puzzle(write("a.txt", "\r\n".join(lines)))
    assert (puzzle.grid.rows[0], puzzle.circles) == ("CA(RT)", {(0, 0)})
    assert texts(puzzle) == {"3A": "Triumph", "1D": "a", "2D": "b"}


@pytest.mark.parametrize(("answer", "middle"), [("COW", "#"), ("A.I", ".")])
def test_the_answers_of_an_xd_say_whether_a_dot_is_a_block(write, answer, middle):
    clues = "A3. Triumph ~ WIN\nD1. Milker ~ COW" if middle == "#" else f"D2. Half ~ {answer}"
    path = write("a.xd", f"## Grid\n\nCAT\nO.E\nWIN\n\n## Clues\n\n{clues}\n")
    assert read_puzzle(path).grid[1, 1] == middle


def test_an_xd_that_is_cut_short_or_has_a_stale_answer_gets_warnings(write):
    lines = MINI.read_text().replace("~ BEAM", "~ TEAM").splitlines()[:-2]
    missing, stale = open_puzzle(write("a.xd", "\n".join(lines))).notes
    assert ("no clue line for 4D and 5D" in missing, "1A ('TEAM'" in stale) == (True, True)


def test_jpz_with_html_entities_a_code_page_and_a_mac_archive(write):
    text = encode(ring(**{"1A": "Кот, NBSP"}), "jpz", Printing())[0].decode()
    text = text.replace("UTF-8", "windows-1251").replace("NBSP", "a&nbsp;pet")
    path = write("a.jpz", zipped(text.encode("cp1251"), "a.xml", "__MACOSX/._a.xml"))
    assert read_puzzle(path).clues["1A"].text == "Кот, a\xa0pet"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.json", lambda: '{"name": "a"}', "those are .ipuz, .puz, .jpz"),
        ("a.json", lambda: "[1, 2]", "those are .ipuz, .puz, .jpz"),
        ("a.json", lambda: '{"size": {"cols": 2, "rows": 2}, "grid": ["A"]}', "grid of 2x2"),
        ("a.json", lambda: '{"size": {"cols": 2}, "grid": 7, "gridnums": []}', "damaged"),
        ("a.jpz", lambda: '<!DOCTYPE a [<!ATTLIST a b CDATA "c">]><a/>', "attributes of its own"),
        ("a.jpz", lambda: f'<a xmlns:b="{"c" * 999}"/>', "namespace"),
        ("a.jpz", lambda: "<a " + "".join(f'b{x}="" ' for x in range(10**6)) + "/>", "more elem"),
        ("a.puz", lambda: ring_puz(clues=["One"]).tobytes(), "1 clues for 4 entries"),
        ("a.puz", lambda: "<html>Not found</html>", "not a .puz file"),
        ("a.ipuz", lambda: "", "empty"),
        ("a.ipuz", lambda: ring_ipuz(kind=["http://ipuz.org/sudoku#1"]), "'sudoku'"),
        ("a.ipuz", lambda: ring_ipuz(dimensions={"width": 10**8, "height": 3}), "1 to 100"),
        ("a.ipuz", lambda: '{"a":' + "[" * 10**5, "nesting"),
        ("a.jpz", lambda: zipped(b" " * 2**25, "a.xml"), "limit of 16 MB"),
        ("a.jpz", lambda: zipped(b"<a/>", "a.xml", "b.xml"), "2 files"),
        ("a.jpz", lambda: '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "entities"),
        (
            "a.jpz",
            lambda: "<rectangular-puzzle><sudoku><grid/></sudoku></rectangular-puzzle>",
            "sud",
        ),
        ("a.xd", lambda: "Title: A\n\n\nCAT\nO#\n", "different lengths"),
    ],
)
def test_a_file_that_cannot_be_used_gets_its_reason(write, name, content, cause):
    with pytest.raises(InputError, match=f"{name}: .*{cause}"):
        read_puzzle(write(name, content()))


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz", "jpz-zipped"])
def test_a_file_that_is_cut_short_is_refused(kind):
    content = encode(replace(ring(), notes="A note"), kind, Printing())[0]
    for length in range(0, len(content) - 2, 3):
        with pytest.raises(InputError):
            parse_puzzle(content[:length], f"a.{kind.removesuffix('-zipped')}")


@pytest.mark.parametrize("kind", ["puz", "ipuz", "jpz", "jpz-zipped", "xd", "across-lite", "cfp"])
def test_damage_raises_only_our_error_on_one_line(kind):
    puzzle = read_puzzle(MINI)
    puzzle = replace(puzzle, grid=puzzle.grid.replace({(1, 0): "GO"}), colours={(1, 1): "#FF0000"})
    whole = CROSSFIRE.encode() if kind == "cfp" else encode(puzzle, kind, Printing())[0]
    chance, messages = random.Random(1), []
    for _ in range(300):
        at = chance.randrange(len(whole))
        patch = chance.choice([b"", b"0", b"99", b"\n", b"[]", b"null", b'"', chance.randbytes(1)])
        try:
            parse_puzzle(whole[:at] + patch + whole[at + chance.randrange(4) :], "a")
        except InputError as error:
            messages.append(str(error))
    assert messages
    assert all(message.isprintable() for message in messages)


def test_bars_cut_entries():
    grid = Grid(["ABCD", "EFGH"], frozenset({((2, 0), "h"), ((0, 1), "v")}))
    assert [f"{slot.name} {grid.word(slot)}" for slot in grid.slots] == [
        *("1A AB", "3A CD", "5A EFGH"),
        *("2D BF", "3D CG", "4D DH"),
    ]


@pytest.mark.skipif(not PUBLIC, reason="the public sample files are not part of the project")
def test_public_samples():
    opened = {path.name: open_puzzle(path) for path in PUBLIC}
    for name, (puzzle, _, notes) in opened.items():
        assert not any("no entry" in note or "renumbered" in note for note in notes), name
        assert not puzzle.unclued or "5x3" in name or "guitar" in name, name
    for stem in ("pypuz-3x", "kotwords-test"):
        same = [one.puzzle for name, one in opened.items() if name.startswith(f"{stem}.")]
        assert len(same) >= 3
        for puzzle in same:
            assert (puzzle.grid.cells, puzzle.circles) == (same[0].grid.cells, same[0].circles)
            assert texts(puzzle) == texts(same[0])
    barred = [opened[f"kotwords-test-barred.{kind}"].puzzle for kind in ("jpz", "xd")]
    assert barred[0] == barred[1]
