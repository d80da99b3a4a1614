"""The smallest inputs that show each fault which mutants, or their look-alikes, brought out."""

import gzip
import io
import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from clues.tiny_wordnet import tiny_wordnet
from fuzz.running import deadline
from fuzz.seeds import half_done
from fuzz.targets import enumerate_square, signed, zipped
from PIL import Image, features

from gridwright import (
    ClueStore,
    Grid,
    InputError,
    WordList,
    add_clues,
    parse_grid,
    read_picture,
    read_puzzle,
    write_puzzle,
)
from gridwright.api.opening import open_puzzle
from gridwright.formats.placement_file import parse_placement

XD = "## Grid\nAT\n## Clues\nA1. Near ~ AT\n"
TABLE = b"answer,clue\nCAT,Pet\n"


@pytest.fixture
def no_hang():
    """Each of the long inputs here takes under a second, and far longer in square time."""
    with deadline(8):
        yield


def jpz(cells="", rest=""):
    grid = f'<grid width="100" height="100">{cells}</grid>'
    return f"<rectangular-puzzle><crossword>{grid}{rest}</crossword></rectangular-puzzle>"


def ipuz(side, **fields):
    frame = {"kind": "http://ipuz.org/crossword", "dimensions": {"width": side, "height": side}}
    return json.dumps(frame | {"puzzle": [[0] * side] * side} | fields)


def refusal(name, content, cause):
    return pytest.param(name, content, cause, id=cause)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        refusal("a.txt", f"{' ' * 3000}# #\n" + " \n" * 3000, "each side"),
        refusal("a.txt", "999999999x2\n# #\n#\n", "999999999x2"),
        refusal("a.txt", "sep=,", "no grid"),
        refusal(
            "a.txt", "<ACROSS PUZZLE>\n<SIZE>\n2\x1cx1\n<GRID>\nA\n<ACROSS>\n<DOWN>", "text file"
        ),
        refusal("a.jpz", jpz(rest='<word x="1-100" y="1-100"/>' * 21), "over and over"),
        refusal("a.jpz", jpz(rest="<word>" * 50 + "</word>" * 50), "too deeply"),
        refusal("a.xd", f"Rebus: 1={'A' * 101}\n\n\n11\n", "limit of 100 characters"),
        refusal(
            "a.xd",
            XD + "## Design\nA {" + "".join(f"p{x}: 1;" for x in range(51)) + "}</style>\nA",
            "50 properties",
        ),
    ],
)
def test_a_puzzle_is_refused(no_hang, write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        read_puzzle(write(name, content))


LONG_PUZZLES = {
    "blank-lines.txt": lambda: "\n" * 100_000 + " #\n# \n",
    "heading.xd": lambda: f"{XD}## a{' ' * 500_000}b\n",
    "comments.xd": lambda: XD + "## Notes\n" + "<!--\n" * 500_000,
    "markup.xd": lambda: XD + f"A1. {'{*' * 500_000} ~ AT",
    "blank-lines.xd": lambda: "\n" * 100_000 + "Title: A\n\n" * 50_000 + "\nAT\n",
    "links.xd": lambda: XD + "A1 ^Continued: A9\n" * 70_000,
    "headings.ipuz": lambda: ipuz(100, clues={str(x): [] for x in range(20_000)}),
    "clues.jpz": lambda: jpz(
        rest=f"<clues><title>{'<b/>' * 10_000}</title>{'<clue/>' * 10_000}</clues>"
    ),
}


@pytest.mark.parametrize("name", LONG_PUZZLES)
def test_a_long_puzzle_is_read_in_linear_time(no_hang, write, name):
    assert read_puzzle(write(name, LONG_PUZZLES[name]())).grid.width in (2, 100)


def test_an_empty_row_in_quotation_marks_is_an_open_cell():
    assert parse_grid('"A"\n"B"\n""\n"C"').rows == ["A", "B", ".", "C"]


@pytest.mark.parametrize("row", ["```", "<!---->"])
def test_a_row_that_looks_like_a_fence_or_a_comment_survives_xd(tmp_path, row):
    grid = Grid(["A" * len(row), row])
    assert write_puzzle(grid, tmp_path / "a.xd") == []
    assert read_puzzle(tmp_path / "a.xd").grid == grid


def test_warnings_shorten_the_names_of_fields(write, tmp_path):
    (note,) = open_puzzle(write("a.jpz", jpz(f'<cell x="1" y="1" {"z" * 999}=""/>'))).notes
    puzzle = read_puzzle(write("a.xd", f"{'z' * 999}: 1\n\n\nAT\n"))
    (warning,) = write_puzzle(puzzle, tmp_path / "a.ipuz")
    assert note.endswith("z...") and warning.endswith("z...")


def test_a_rebus_that_overflows_the_table_of_a_puz_is_refused(tmp_path):
    with pytest.raises(InputError, match="rebus"):
        write_puzzle(Grid([["A" * 70_000, "B"]]), tmp_path / "a.puz")
    with pytest.raises(InputError, match="line 1: the rebus"):
        parse_grid(f"({'A' * 101})B")


def test_a_line_end_in_a_placement_is_a_space():
    assert parse_placement("0,0\n,h,cat", "en") == parse_placement("0,0,h,cat", "en")


def test_long_lines_of_a_word_list_are_skipped(no_hang, write):
    digits = f"COW;{'1' * 90_000}x\n" * 3
    words = WordList.load(write("a.txt", f"CAT;50\n{digits}{',' * 100_001}\n"))
    assert list(words) == ["CAT"]
    assert "skipped 3 lines" in words.warnings()[0]


@pytest.mark.skipif(not features.check("avif"), reason="this Pillow reads no AVIF")
def test_a_damaged_avif_is_refused(write):
    Image.new("RGB", (8, 8)).save(file := io.BytesIO(), "AVIF")
    with pytest.raises(InputError, match="damaged"):
        read_picture(write("a.avif", file.getvalue().replace(b"av01", b"none")))


def test_a_long_run_of_quotation_marks_in_a_table_is_one_bad_row(no_hang, write):
    table = b"answer\tclue\nCAT\tPet\nCOW\t" + b'"' * 400_000 + b"x\n"
    account = add_clues(write("a.tsv", table), ClueStore())
    assert (account.added, account.skipped) == (1, 1)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.zip", zipped({"é.csv": TABLE}).replace("é".encode(), b"\xff\xff"), "damaged"),
        ("a.zip", zipped({"a.csv": TABLE}).replace(b"a.csv", b"\0.csv"), "no puzzles"),
        ("a.zip", zipped({"a.csv": TABLE}, zipfile.ZIP_BZIP2), "unpack it first"),
        ("a.csv", gzip.compress(gzip.compress(b"\0" * (17 << 20))), "unpacks to more"),
    ],
)
def test_an_archive_of_clues_is_refused(write, name, content, cause):
    with pytest.raises(InputError, match=cause):
        add_clues(write(name, content), ClueStore())


@pytest.fixture
def add_wordnet(write):
    def add(name, old, new):
        files = tiny_wordnet()
        files[name] = files[name].replace(old, new)
        return add_clues(write("wn.zip", zipped(files)), ClueStore())

    return add


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("index.noun", b"pet n 1", b"pet n x"),
        ("index.noun", b"00000001", b"00000099"),
        ("data.noun", b"| an animal", b"an animal"),
    ],
)
def test_a_wordnet_with_impossible_values_is_refused(no_hang, add_wordnet, name, old, new):
    with pytest.raises(InputError, match="WordNet is damaged"):
        add_wordnet(name, old, new)


def test_a_gloss_of_blanks_gives_no_clue(add_wordnet):
    add_wordnet("data.noun", b"a small pet that purrs", b" \t")
    texts = {clue.text for clue in ClueStore().candidates("cat")}
    assert texts == {"(n.) (nautical) a tackle for an anchor"}


def test_a_wordnet_with_a_password_is_refused(write):
    archive = zipped(tiny_wordnet()).replace(b"\x14\0\0\0\x08\0", b"\x14\0\1\0\x08\0")
    with pytest.raises(InputError, match="password"):
        add_clues(write("wn.zip", archive), ClueStore())


@pytest.mark.parametrize(
    ("change", "command"),
    [
        ("UPDATE clues SET kind = 7", "show cat"),
        ("UPDATE clues SET text = x'41'", "show cat"),
        ("UPDATE clues SET text = x'41'", "add more.csv"),
        ("UPDATE clues SET text = CAST(x'0aff' AS TEXT)", "show cat"),
        ("UPDATE sources SET name = x'41'", "sources"),
        (
            "UPDATE sqlite_master SET sql = CAST(x'ff' AS TEXT), name = CAST(x'ff' AS TEXT)",
            "sources",
        ),
        (
            "CREATE TRIGGER lose AFTER INSERT ON sources BEGIN DELETE FROM sources; END",
            "add more.csv",
        ),
    ],
)
def test_a_store_with_damaged_values_says_so(cli, write, change, command):
    add_clues(write("a.csv", TABLE), store := ClueStore())
    write("more.csv", "answer,clue\nCAT,Mouser\n")
    with closing(sqlite3.connect(store.path)) as database:
        database.executescript(f"PRAGMA writable_schema = ON; {change}")
    code, _, said = cli("clue", *command.split())
    assert (code, said.count("\n")) == (2, 1)
    assert "the clue store is damaged" in said


@pytest.mark.parametrize(
    "change",
    [
        {"written": [-5, 0]},
        {"count": -1},
        {"parts": [{"steps": [[0, 0, "A", 0, 2, 0]], "fixed": 0, "share": 1}]},
        {"parts": [{"steps": [], "fixed": 0, "share": float("nan")}]},
    ],
)
def test_a_checkpoint_with_a_right_checksum_and_impossible_values_is_refused(
    write, tmp_path, monkeypatch, change
):
    monkeypatch.chdir(tmp_path)
    enumerate_square(None)
    sound = json.loads(half_done((tmp_path / "search.json").read_text()))
    write("search.json", signed(sound | change))
    with pytest.raises(InputError, match="damaged"):
        enumerate_square(None)
