"""Kinds of file that readers get wrong, each in every format that can have it."""

import json
import re
import shutil
from dataclasses import replace

import puz
import pytest
from support import CASES, grid_of

from gridwright import Clue, ClueStore, Puzzle, add_clues, read_puzzle, write_puzzle
from gridwright.api.criss_crossing import read_vocabulary
from gridwright.api.saving import encode
from gridwright.model.cells import Accepted, accepted_in, exact_spelling
from gridwright.model.puzzle import right_answers
from gridwright.render.paper import Printing

KINDS = ["puz", "ipuz", "jpz", "xd", "across-lite"]
CLUES = {"1A": "Pet", "3A": "Triumph", "1D": "Milker", "2D": "Decade"}
RING = Puzzle(grid_of("CAT/O#E/WIN"), {name: Clue(text) for name, text in CLUES.items()})
SQUARE = "C1T\nORE\nWED"


def text_of(puzzle, kind):
    return encode(puzzle, kind, Printing())[0].decode()


def ipuz_with(**fields):
    return json.dumps(json.loads(text_of(RING, "ipuz")) | fields)


def archived(**fields):
    return json.dumps(json.loads((CASES / "nyt-style.json").read_bytes()) | fields)


def answers(puzzle):
    return {slot.name: " ".join(right_answers(puzzle, slot)) for slot in puzzle.grid.slots}


def clued(puzzle):
    return {puzzle.answer(x): puzzle.clue(x).text for x in puzzle.grid.slots if puzzle.clue(x).text}


def stored(tmp_path, source, *words):
    store = ClueStore(tmp_path / "clues.sqlite")
    add_clues(source, store)
    return [[clue.text for clue in store.candidates(word)] for word in words]


@pytest.mark.parametrize("between", [",", ", ", "; ", "\nRebus: ", " 3 = A "])
def test_the_rebuses_of_an_xd_may_be_parted_by_more_than_a_space(write, between):
    text = (CASES / "rebus-commas.xd").read_text().replace("SC,", f"SC{between}")
    puzzle = read_puzzle(write("a.xd", text))
    assert (list(clued(puzzle)), puzzle.warnings) == (["SCAT", "WANT", "SCOW", "TENT"], ())


@pytest.mark.parametrize(
    "content",
    [
        (CASES / "unordered-clues.jpz").read_text(),
        ipuz_with(fakecluegroups=["Down"]),
        ipuz_with(clues={"Across": [[1, "Pet"], [3, "Triumph"]], "Diagonal": [[2, "Decade"]]}),
    ],
    ids=["jpz", "ipuz", "diagonal"],
)
def test_clues_in_no_order_belong_to_no_entry(write, tmp_path, content):
    puzzle = read_puzzle(path := write("a", content))
    assert clued(puzzle) == {"CAT": "Pet", "WIN": "Triumph"}
    assert "Decade" in puzzle.notes and "to no entry" in puzzle.warnings[0]
    assert stored(tmp_path, path, "CAT", "COW", "TEN") == [["Pet"], [], []]


@pytest.mark.parametrize(
    "content",
    [
        text_of(RING, "jpz").replace("<metadata>", "<metadata><fakeclues/>"),
        ipuz_with(fakeclues=True),
        ipuz_with(clues={"Clues": ["Decade", "Milker"]}),
    ],
    ids=["jpz", "ipuz", "unnumbered"],
)
def test_a_whole_puzzle_of_such_clues(write, content):
    puzzle = read_puzzle(write("a", content))
    assert not puzzle.clues and "Decade" in puzzle.notes and "no entry" in puzzle.warnings[0]


def test_the_headings_of_lists_in_other_languages(write):
    clues = {"Pionowo": [[1, "Milker"]], "Poziomo": [[1, "Pet"]]}
    assert clued(read_puzzle(write("a", ipuz_with(clues=clues)))) == {"CAT": "Pet", "COW": "Milker"}
    clues = {"タテ": [[1, "Milker"], [2, "Decade"]], "ヨコ": [[1, "Pet"], [3, "Triumph"]]}
    assert read_puzzle(write("b", ipuz_with(clues=clues))) == RING


@pytest.mark.parametrize("mark", "?-")
def test_many_question_marks_or_dashes_are_open_cells(write, mark):
    content = ipuz_with(solution=[[*"CAT"], [mark, "#", mark], [mark] * 3])
    puzzle = read_puzzle(write("a", content))
    assert (puzzle.grid.rows, len(puzzle.warnings)) == (["CAT", ".#.", "..."], 1)


def test_a_line_end_before_a_tag_in_a_jpz_is_a_space(write):
    text = text_of(RING, "jpz").replace("Decade", "\n  Ten\n  <i>long</i>\n years <b>ago</b>\n")
    assert read_puzzle(write("a.jpz", text)).clues["2D"].text == "Ten long years ago"


@pytest.mark.parametrize("kind", ["/diagramless", ""])
def test_numbers_of_a_blank_grid_give_way_to_the_solutions(write, kind):
    text = (CASES / "diagramless-open-numbers.ipuz").read_text().replace("/diagramless", kind)
    puzzle = read_puzzle(write("a.ipuz", text))
    assert list(clued(puzzle).items()) == [
        *(("PA", "Dad"), ("HAT", "Cap"), ("IN", "Not out")),
        *(("PAN", "Skillet"), ("AT", "Located by"), ("HI", "Hello")),
    ]
    assert len(puzzle.warnings) == (not kind)


def xd_with(rebus, across, down, grid=SQUARE):
    lines = [f"A1. a ~ {across}", "A4. b ~ ORE", "A5. c ~ WED"]
    lines += ["D1. d ~ COW", f"D2. e ~ {down}", "D3. f ~ TED"]
    return f"Rebus: {rebus}\n\n\n{grid}\n\n\n" + "\n".join(lines)


def published(square, clue=None):
    cells = [{"answer": x, "type": 1} if x != "#" else {} for x in "CATOREWED"]
    cells[1] |= square
    clues = [{"cells": [0, 1, 2], "text": [clue or {"plain": "a"}]}]
    body = {"dimensions": {"width": 3, "height": 3}, "cells": cells, "clues": clues}
    return json.dumps({"body": [body], "constructors": ["Al", "Bo"]})


def square_ipuz(cell):
    solution = [["C", cell, "T"], [*"ORE"], [*"WED"]]
    return ipuz_with(puzzle=[[0] * 3] * 3, solution=solution, clues={})


EITHER, DIRECTED = ("CAT CUT", "ARE URE"), ("CAT", "URE")
TWO_ANSWERS = {
    "ipuz list": (square_ipuz(["A", "U"]), EITHER),
    "ipuz value": (square_ipuz({"value": ["A", "U"]}), EITHER),
    "ipuz slash": (square_ipuz("A/U"), EITHER),
    "ipuz ways": (square_ipuz({"Down": "U", "Across": "A"}), DIRECTED),
    "xd 4": (xd_with("1=A 1=U", "CAT ~ CUT", "ARE ~ URE"), EITHER),
    "xd Puzzmo": (xd_with("1=A 1=U", "CAT", "ARE"), EITHER),
    "xd bar": (xd_with("1=A|U", "CAT", "ARE"), EITHER),
    "xd corpus": (xd_with("1=A/U", "CA/UT", "A/URE"), EITHER),
    "xd star": (xd_with("", "CAT\nA1 ^alt: CUT", "ARE", "C*T\nORE\nWED"), EITHER),
    "xd linked": (xd_with("12=AT|UP", "CAT", "ARE", "C12\nORE\nWED"), ("CAT CUP", "ARE URE")),
    "xd ways": (xd_with("1=U 1=A", "CAT", "URE"), DIRECTED),
    "xd long ways": (xd_with("1=OA/AC", "COA/ACT", "OA/ACRE"), ("COAT", "ACRE")),
    "xd mixed": (xd_with("1=OA/A|O", "COAT", "ARE"), ("COAT", "ARE ORE")),
    "published": (published({"moreAnswers": {"valid": ["U", "AU"]}}), EITHER),
    "published joined": (
        published({"answer": "AU", "moreAnswers": {"valid": ["U/A", "A/U", "A", "U"]}}),
        EITHER,
    ),
    "archived": (
        archived(
            grid=["C", "A/U", *"TOREWED"],
            gridnums=None,
            clues={"across": ["1. a"], "down": ["2. e"]},
            answers={"across": ["CAT"], "down": ["URE"]},
        ),
        DIRECTED,
    ),
}


@pytest.mark.parametrize("name", TWO_ANSWERS)
def test_each_spelling_of_a_cell_with_two_answers(write, name):
    content, right = TWO_ANSWERS[name]
    puzzle = read_puzzle(write("a", content))
    assert (answers(puzzle)["1A"], answers(puzzle)["2D"]) == right
    assert {clue.text for clue in puzzle.clues.values()} <= set("abcdef")
    is_guess = name in ("ipuz slash", "xd corpus", "xd long ways", "published joined")
    assert any("two answers at (1,0)" in x for x in puzzle.warnings) == is_guess
    for kind in KINDS:
        warnings = write_puzzle(puzzle, path := write(f"b.{kind}", ""), format=kind)
        is_lost = read_puzzle(path).accepted != puzzle.accepted
        assert is_lost == any("further answer" in x for x in warnings)
        assert not is_lost or kind in ("puz", "across-lite", "jpz")


def test_both_answers_are_stored_and_are_in_the_key(tmp_path):
    path = CASES / "two-answers.puz"
    assert stored(tmp_path, path, "CAT", "CUT", "CAUT") == [["Pet"], ["Pet"], []]
    assert b"CAT / CUT" in encode(read_puzzle(path), "grid", Printing(solution=True))[0]
    typed = Puzzle(RING.grid.replace({(1, 0): "A/U"}))
    assert json.loads(text_of(typed, "ipuz"))["solution"][0] == ["C", ["A", "U"], "T"]


@pytest.mark.parametrize("sides", ["A U-A U", "OR AR-OR AR", "A-U", "KIT-KAT", "SE-S E"])
def test_the_exact_spelling_of_several_answers_reads_back(sides):
    accepted = Accepted(*(tuple(side.split()) for side in sides.split("-")))
    assert accepted_in(exact_spelling(accepted)) == accepted
    assert [accepted_in(text) for text in ("24/7", "/", "A/", "A/A")] == [None] * 4


HTML = "<i>Salt</i> &amp; pepper&#39;s R&D;"


@pytest.mark.parametrize("kind", ["xd", "across-lite", "jpz", "archived", "published"])
def test_html_in_a_plain_text_is_read(write, kind):
    content = {
        "archived": lambda: archived(clues={"across": [f"1. {HTML}"]}),
        "published": lambda: published({}, {"plain": "", "formatted": HTML}),
        "jpz": lambda: text_of(RING, "jpz").replace("Pet", f"<![CDATA[{HTML}]]>"),
    }.get(kind, lambda: text_of(RING, kind).replace("Pet", HTML))()
    clue = read_puzzle(write("a", content)).clues["1A"]
    assert (clue.text, clue.emphasis) == ("Salt & pepper's R&D;", ((0, 4, "i"),))


def test_html_in_a_puz_and_in_a_table(write, tmp_path):
    puzzle = read_puzzle(CASES / "entities.puz")
    assert (puzzle.title, puzzle.clues["1A"].text) == ("This & That", "Salt & pepper")
    assert puzzle.clues["2D"] == Clue("Perfect score", emphasis=((0, 7, "i"),))
    table = write("a.csv", f"answer,clue\nCAT,{HTML}")
    assert stored(tmp_path, table, "CAT") == [["Salt & pepper's R&D;"]]
    assert read_vocabulary(table)[0] == [("CAT", "Salt & pepper's R&D;")]
    assert read_puzzle(write("a", ipuz_with(copyright="&copy; Me"))).copyright == "© Me"


def test_the_draft_of_xd_4(write):
    design = read_puzzle(CASES / "v4-design.xd")
    assert (design.circles, design.colours) == ({(0, 0), (2, 2)}, {(1, 1): "#D9D9D9"})
    unknown = read_puzzle(CASES / "v4-unknown.xd")
    assert (unknown.grid.rows, unknown.warnings) == (["CAT", "...", "..."], ())
    puzzle = read_puzzle(
        write(
            "a.xd",
            r"""## Metadata
            Title: {/Four/}
            ## Grid
            C??
            ?.?
            ???
            ## Clues
            A1. {\~\} and \{\\}{!A cat | src: 'a;b'!} ~ C?? (3 letters)
            ## Design
            A, B {
              background-image: url('data:a}b'); bar-top: true;
            }
            ...
            ...
            B..
            ## Bars
            ...
            ...
            ..|""",
        )
    )
    assert (puzzle.title, puzzle.grid.rows) == ("Four", ["C..", ".#.", "..."])
    assert puzzle.clues["1A"].text == "~ and \\\nA cat"
    assert puzzle.grid.bars == {((0, 2), "v"), ((2, 2), "h")}
    assert "background-image" in puzzle.warnings[-1] and "<img>" in puzzle.warnings[-1]


def test_a_backslash_breaks_the_line_in_xd_3(write):
    text = text_of(RING, "xd").replace("Pet", r"Pet\pest") + "\n\n## Grid\nis a note"
    puzzle = read_puzzle(write("a.xd", text))
    assert (puzzle.clues["1A"].text, puzzle.notes) == ("Pet\npest", "## Grid\nis a note")


@pytest.mark.parametrize(
    "text", ["## Grid", "a\n\n\n## Clues\nA1. b ~ C", "AC\\DC\nx", "{\\a\\}", "{/a/}", "<!-- a -->"]
)
@pytest.mark.parametrize("circles", [frozenset(), frozenset({(0, 0)})])
def test_any_notes_and_clues_read_back_from_an_xd(tmp_path, text, circles):
    puzzle = replace(RING, clues={**RING.clues, "1A": Clue(text)}, notes=text, circles=circles)
    assert write_puzzle(puzzle, tmp_path / "a.xd") == []
    assert read_puzzle(tmp_path / "a.xd") == puzzle


def test_a_picture_in_a_cell_gets_a_warning(write):
    picture = (
        r"\1><background-picture><encoded-image>AA==</encoded-image></background-picture></cell>"
    )
    text = re.sub("(<cell [^>]*)/>", picture, text_of(RING, "jpz"), count=1)
    (warning,) = read_puzzle(write("a.jpz", text)).warnings
    assert warning.endswith("left out: the cells' background-picture")


def test_the_json_of_newspapers(write):
    assert read_puzzle(CASES / "nyt-style.json") == replace(RING, title="Ring", author="Tester")
    more = {"grid": ["SC", *"ATO.EWIN"], "circles": [0, 1] + [0] * 7, "date": "8/5/2016"}
    puzzle = read_puzzle(write("a.json", archived(**more, notepad="A &amp; B", rbars=None)))
    assert (puzzle.answer(RING.grid.slot("1D")), puzzle.circles) == ("SCOW", {(1, 0)})
    assert (puzzle.details["date"], puzzle.notes) == ("2016-08-05", "A & B")
    assert list(read_puzzle(write("b", archived(**more, shadecircles=True))).colours) == [(1, 0)]
    square = {"answer": "OA", "type": 2, "moreAnswers": {"valid": ["O"]}}
    puzzle = read_puzzle(write("c.json", published(square)))
    assert (clued(puzzle), puzzle.circles, puzzle.author) == ({"COAT": "a"}, {(1, 0)}, "Al and Bo")


def test_a_folder_of_such_json_among_other_json(cli, write):
    write("package.json", '{"name": "a"}')
    shutil.copy(CASES / "nyt-style.json", ".")
    assert cli("clue", "add", ".").err == cli("convert", ".", "-o", "all.pdf").err == ""
    assert "Decade" in cli("clue", "show", "TEN").out


def test_a_hidden_solution_is_no_solution(cli, write):
    contest = puz.read(CASES / "locked.puz")
    contest.solution, contest.solution_state = "XXXX.XXXX", puz.SolutionState.Unlocked
    for path in (CASES / "locked.puz", write("contest.puz", contest.tobytes())):
        puzzle = read_puzzle(path)
        assert (puzzle.grid.rows, puzzle.clues) == (["...", ".#.", "..."], RING.clues)
        assert "without answers" in puzzle.warnings[0]
        assert "without answers" in cli("clue", "add", path).err


@pytest.mark.parametrize(
    "text", ["-ly, for one", "=, or 'equals'", "'-ly' ending", "'Tis so", "<b> or &amp;"]
)
def test_our_clue_sheet_reads_back(cli, tmp_path, text):
    write_puzzle(replace(RING, clues={**RING.clues, "1A": Clue(text, "@home")}), "a.csv")
    assert stored(tmp_path, "a.csv", "CAT") == [[text]]
    assert ClueStore(tmp_path / "clues.sqlite").candidates("CAT")[0].source == "@home"
    cli("criss-cross", "a.csv", "-o", "b.ipuz")
    assert clued(read_puzzle("b.ipuz"))["CAT"] == text
