"""What we write, as other people's readers see it."""

import json
import os
import subprocess
from dataclasses import replace

import puz
import pytest
from support import ARROWWORD, CASES, MINI, ROOT, grid_of
from xdformat.xdfile import xdfile

from gridwright import Clue, Grid, Puzzle, read_puzzle, write_puzzle
from gridwright.api.saving import encode
from gridwright.render.paper import Printing

PUZZMO = "xd-crossword-tools-parser"
CIRCLED = read_puzzle(MINI)
PLAIN = replace(CIRCLED, circles=frozenset())
BARRED = Grid(["ATOP", "SOHI"], frozenset({((2, 0), "h"), ((2, 1), "h")}))
PUZZLES = {
    "plain": PLAIN,
    "circled": CIRCLED,
    "shaded": replace(PLAIN, colours={(1, 1): "#D9D9D9"}),
    "untitled": replace(PLAIN, title="", author=""),
    "notes": replace(PLAIN, notes="## Grid\nAB"),
    "signs": replace(PLAIN, clues={**PLAIN.clues, "1A": Clue("AC\\DC ## ~ R&D")}),
    "rebus": replace(CIRCLED, grid=CIRCLED.grid.replace({(1, 0): "DR", (2, 2): "AB"})),
    "unfilled": replace(PLAIN, grid=PLAIN.grid.replace({(1, 0): ".", (2, 2): "."})),
    "across only": Puzzle(grid_of("CAT"), {"1A": Clue("Pet")}),
    "barred": Puzzle(BARRED, {slot.name: Clue(f"Clue {slot.name}") for slot in BARRED.slots}),
}


def written(puzzle, kind):
    return encode(puzzle, kind, Printing())[0]


def entries(puzzle):
    grid = puzzle.grid
    return {x.name: (puzzle.clue(x).text, grid.spelled(x).replace(".", "?")) for x in grid.slots}


@pytest.fixture(scope="module")
def by_puzzmo():
    if not (ROOT / "node_modules" / PUZZMO).exists():
        (pytest.fail if "GRIDWRIGHT_BROWSER" in os.environ else pytest.skip)("it needs npm ci")
    script = f"""const {{ xdToJSON }} = require("{PUZZMO}");
        const texts = JSON.parse(require("fs").readFileSync(0));
        console.log(JSON.stringify(texts.map((text) => xdToJSON(text, true))))"""
    texts = json.dumps([written(puzzle, "xd").decode() for puzzle in PUZZLES.values()])
    read = subprocess.check_output(["node", "-e", script], input=texts.encode(), cwd=ROOT)
    return dict(zip(PUZZLES, json.loads(read), strict=True))


@pytest.mark.parametrize("name", PUZZLES)
def test_puzzmo_reads_an_xd(by_puzzmo, name):
    puzzle, file = PUZZLES[name], by_puzzmo[name]
    assert file["report"]["errors"] == []
    seen = {
        f"{x['number']}{way[0].upper()}": x for way, clues in file["clues"].items() for x in clues
    }
    assert {key: (x["body"], x["answer"]) for key, x in seen.items()} == entries(puzzle)
    for slot in puzzle.grid.slots:
        start, tiles = seen[slot.name]["position"], seen[slot.name]["tiles"]
        assert ((start["col"], start["index"]), len(tiles)) == (slot.cells[0], len(slot.cells))
    design = file.get("design", {"positions": []})
    styles = {
        (x, y): design["styles"][mark].get("background")
        for y, row in enumerate(design["positions"])
        for x, mark in enumerate(row)
        if mark
    }
    marked = dict.fromkeys(puzzle.circles, "circle") | dict.fromkeys(puzzle.colours, "shaded")
    assert {cell: style for cell, style in styles.items() if style} == marked


@pytest.mark.parametrize("name", PUZZLES)
def test_the_reference_reader_reads_an_xd(name):
    puzzle = PUZZLES[name]
    file = xdfile(written(puzzle, "xd").decode())
    assert {f"{n}{way}": (text, x) for (way, n), text, x in file.clues} == entries(puzzle)
    if not puzzle.grid.bars:  # It knows none.
        from_grid = {f"{number}{way}": answer for way, number, answer in file.iteranswers()}
        assert from_grid == {key: answer for key, (_, answer) in entries(puzzle).items()}
    small = {(x, y) for y, row in enumerate(file.grid) for x, at in enumerate(row) if at.islower()}
    assert small == puzzle.circles | puzzle.colours.keys()
    assert file.get_header("Special") == ("circle" if puzzle.circles else "shaded" * bool(small))


@pytest.mark.parametrize("name", sorted(PUZZLES.keys() - {"barred", "unfilled"}))
def test_puzpy_reads_a_puz(name):
    puzzle = PUZZLES[name]
    file = puz.load(written(puzzle, "puz"))
    numbering, rebus = file.clue_numbering(), file.rebus()

    def answer(clue, step):
        places = range(clue["cell"], clue["cell"] + step * clue["len"], step)
        return "".join(rebus.get_rebus_solution(at) or file.solution[at] for at in places)

    seen = {f"{x['num']}A": (x["clue"], answer(x, 1)) for x in numbering.across}
    seen |= {f"{x['num']}D": (x["clue"], answer(x, file.width)) for x in numbering.down}
    assert (seen, file.version) == (entries(puzzle), b"1.3")
    circled = {(at % file.width, at // file.width) for at in file.markup().get_markup_squares()}
    assert circled == puzzle.circles


def test_a_puz_is_of_version_1_wherever_plain_punctuation_allows(tmp_path):
    puzzle = replace(PLAIN, clues={"1A": Clue("“It’s 1–2—é…”")}, title="A’s")
    assert write_puzzle(puzzle, tmp_path / "a.puz") == []
    file = puz.read(tmp_path / "a.puz")
    assert (file.version, file.title, file.clues[:2]) == (b"1.3", "A's", ['"It\'s 1-2--é..."', ""])
    (warning,) = write_puzzle(replace(puzzle, notes="π"), tmp_path / "b.puz")
    assert warning == "it needs .puz version 2.0 for π; some programs garble that"
    assert puz.read(tmp_path / "b.puz").title == "A’s"
    assert (
        puz.load_text(written(replace(PLAIN, title="A’s"), "across-lite").decode()).title == "A's"
    )


def test_two_answers_as_the_others_spell_them():
    puzzle = read_puzzle(CASES / "two-answers.puz")
    assert puz.load(written(puzzle, "puz")).rebus().get_rebus_solution(1) == "A/U"
    file = xdfile(written(puzzle, "xd").decode())
    assert (file.get_header("Rebus"), file.clues[0][1:]) == ("1=A 1=U", ("Pet", "CAT"))


STRAIGHT = Puzzle(
    grid_of("###/#AT/#SO"), questions={"1A": (0, 1), "3A": (0, 2), "1D": (1, 0), "2D": (2, 0)}
)


@pytest.mark.parametrize("puzzle", [ARROWWORD, STRAIGHT], ids=["bent", "straight"])
def test_an_arrowwords_cells_are_found_by_a_reader_that_looks_for_a_zero(write, puzzle):
    """As Crossword Nexus's solver does."""
    content = written(puzzle, "ipuz")
    listed = [clue["cells"] for own in json.loads(content)["clues"].values() for clue in own]
    first = min(1, *(place for cells in listed for cell in cells for place in cell))
    seen = [tuple((x - first, y - first) for x, y in cells) for cells in listed]
    assert seen == [slot.cells for slot in puzzle.grid.slots]
    assert read_puzzle(write("a.ipuz", content)) == puzzle
