import pytest
from support import ROOT

from gridwright import InputError, place

CASES = sorted((ROOT / "tests" / "placements").glob("*.txt"))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_exact_text(cli, path):
    code, out, err = cli("place", path)
    assert (out, err) == (path.with_suffix(".out").read_text(), "")
    assert code == (0 if path.stem == "valid" else 1)


def test_two_words_share_a_question_cell():
    assert place("3\n3\n0,0,h,at\n0,0,v,no").rows == ["#at", "n..", "o.."]


def test_a_letter_on_a_question_cell():
    placed = place("3\n3\n1,1,h,a\n1,0,v,no")
    assert placed.rows == [".#.", ".#a", ".$."]
    assert (placed.violation.rule, placed.violation.cells) == ("letter mismatch", ((1, 1),))


def test_a_question_cell_on_a_letter():
    placed = place("3\n3\n0,0,h,at\n1,0,v,no")
    assert placed.rows == ["#at", ".$.", ".$."]
    assert placed.violation.cells == ((1, 0),)


def test_a_negative_cell_is_outside_and_leaves_no_marks():
    placed = place("3\n1\n-1,0,h,at")
    assert (placed.rows, placed.violation.rule) == (["..."], "out of bounds")


@pytest.mark.parametrize(
    "text",
    [
        "3\n1\n 0 , 0 , H , At ",
        "\ufeff3\r\n1\r\n\r\n0,0,h,at\r\n",
        "3;;;\n1;;;\n0;0;h;at",
        '3,,,\n1,,,\nX,Y,D,WORD\n"0","0","h","at"',
        "3\n1\n0\t0\th\tat",
    ],
)
def test_ways_of_saving(text):
    assert place(text).rows == ["#at"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "starts with a width line"),
        ("3\nx", "line 2: expected the grid's height"),
        ("3\n3\n0,0,h", "line 3: expected X,Y,D,WORD"),
        ("3\n3\n0,0,d,at", "line 3: the direction must be h or v"),
        ("3\n3\n0,0,h,r2", "line 3: 'r2' cannot go in a grid"),
        ("100000\n100000", "each side must be 1 to 100"),
    ],
)
def test_bad_files(text, message):
    with pytest.raises(InputError, match=message):
        place(text)
