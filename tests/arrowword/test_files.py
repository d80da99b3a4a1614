import json
from dataclasses import replace
from itertools import combinations

import arrowword_judge as judge
import pytest
from support import ARROWWORD, ROOT

from gridwright import Clue, read_puzzle, write_puzzle
from gridwright.render.diagram import Diagram
from gridwright.render.drawing import Label, Polygon, Typefaces
from gridwright.render.newspaper import arrowword_pages

PLACEMENTS = ROOT / "tests" / "placements"


@pytest.mark.parametrize("name", ["mismatch", "too-long", "out-of-bounds"])
@pytest.mark.parametrize("command", ["arrowword", "fill"])
def test_an_impossible_placement_fails_as_place_does(cli, command, name):
    assert cli(command, PLACEMENTS / f"{name}.txt") == cli("place", PLACEMENTS / f"{name}.txt")


def test_fill_completes_a_piped_placement_file(cli):
    code, out, _ = cli("fill", "-", "--first", "--json", stdin="8\n6\n2,3,h,robot\n")
    assert code == 0
    assert "ROBOT" in judge.check(json.loads(out))


def test_a_straight_arrowword_replays(cli):
    code, out, _ = cli("arrowword", "8x7", "--straight", "--first", "--json", "-o", "x.txt")
    content = json.loads(out)
    judge.check(content, straight=True)
    replayed = cli("place", "x.txt").out.upper().replace(".", "#").split()
    assert (code, replayed) == (0, content["rows"])


def test_the_figures_and_an_unused_clue_are_printed(cli):
    _, out, err = cli("arrowword", "7", "--first", "--clue", "xyzzy=Magic")
    assert len(out.split()) == 7
    for part in ("% question cells", "uncrossed", "Lengths", "no XYZZY"):
        assert part in err


def test_ipuz_keeps_an_arrowword_and_other_formats_say_that_they_do_not(cli):
    assert write_puzzle(ARROWWORD, "a.ipuz") == []
    assert read_puzzle("a.ipuz") == ARROWWORD
    assert "The grid is valid" in cli("check", "a.ipuz").out
    judge.check(json.loads(cli("fill", "a.ipuz", "--refill", "5A", "--first", "--json").out))
    assert "none of the letters" in cli("arrowword", "7", "--theme", "кот").err
    assert "the arrows" in cli("convert", "a.ipuz", "a.xd").err
    assert "straight arrows" in cli("convert", "a.ipuz", "a.txt", "--format", "placements").err
    assert cli("convert", "a.ipuz", "-", "--solution").out.split()[-1] == "TEA"


def test_an_arrowword_from_a_file_that_places_no_question(write):
    content = {"kind": ["http://ipuz.org/crossword/arrowword#1"], "puzzle": [["#", 0, 0]]}
    content["dimensions"] = {"width": 3, "height": 1}
    assert read_puzzle(write("a.ipuz", json.dumps(content))).questions == {"1A": (0, 0)}


def test_clues_that_were_made_with_lists_are_drawn_alike():
    def shapes(sequence):
        clue = Clue("Near by", continued=sequence(), emphasis=sequence([sequence([0, 4, "i"])]))
        puzzle = replace(ARROWWORD, clues=dict.fromkeys(ARROWWORD.clues, clue))
        return list(Diagram(puzzle, faces, 0, 0, 1).shapes(()))

    faces = Typefaces()
    assert shapes(list) == shapes(tuple)


def test_clues_stay_inside_their_cells_and_arrows_inside_their_first_letters():
    shapes = list(Diagram(ARROWWORD, Typefaces(), 0, 0, 1).shapes(()))
    texts, lines = {}, []
    for label in (shape for shape in shapes if isinstance(shape, Label)):
        right = label.x + label.size * sum(map(label.face.widths.get, label.text))
        cell = int(label.x), int(label.y - 0.75 * label.size)
        assert cell == (int(right), int(label.y + 0.2 * label.size))
        texts[cell] = f"{texts.get(cell, '')} {label.text}"
        lines.append((cell, label))
    assert all(a != b or abs(x.y - y.y) > 0.12 for (a, x), (b, y) in combinations(lines, 2))
    assert all(ARROWWORD.clues[name].text in texts[at] for name, at in ARROWWORD.questions.items())
    arrows = [shape.points for shape in shapes if isinstance(shape, Polygon)]
    centres = [tuple(int(sum(axis) / len(x)) for axis in zip(*x, strict=True)) for x in arrows]
    assert sorted(centres) == sorted(slot.cells[0] for slot in ARROWWORD.grid.slots)


def test_a_clue_that_does_not_fit_is_reported_and_printed_under_the_grid(tmp_path):
    long = "A clue that is far too long to be read inside the corner of one small square, by anyone"
    puzzle = replace(ARROWWORD, clues={**ARROWWORD.clues, "1D": Clue(long)})
    assert "ATE at (1,0)" in write_puzzle(puzzle, tmp_path / "a.png")[0]
    (page,) = arrowword_pages(puzzle, Typefaces(), "a4", is_picture=False, is_key=False)
    assert {"*1", f"*1  {long}"} <= {x.text for x in page.shapes if isinstance(x, Label)}
