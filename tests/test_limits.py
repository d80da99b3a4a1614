"""The documented limits, through the command: at each, just above it, and ten times above it.

Limits that are costly to reach are lowered, and `test_the_lowered_limits_are_as_documented` pins
their real values.
"""

import gzip
import io
import json
import tracemalloc
import zipfile

import pytest
from PIL import Image
from support import PICTURES

from gridwright import Grid, write_puzzle
from gridwright.clues import importing, tables
from gridwright.pix import image
from gridwright.system import download
from gridwright.system.text import MEGABYTE
from gridwright.words import parse, sources

ABOVE = pytest.mark.parametrize("above", [lambda x: x + 1, lambda x: 10 * x], ids=["just", "far"])


def assert_refused(outcome, cause):
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1), outcome
    assert outcome.err.startswith("error: ") and cause in outcome.err


def packed(name, content):
    if name.endswith(".gz"):
        return gzip.compress(content, 1)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zip:
        zip.writestr("a.csv", content)
    return file.getvalue()


def row_of(width):
    """A grid of one row, in each format that has no trouble with stating any width."""
    row = "A" * width
    ipuz = {"kind": "http://ipuz.org/crossword", "dimensions": {"width": width, "height": 1}}
    jpz = f'<crossword><grid width="{width}" height="1"/></crossword>'
    return {
        "row.txt": row,
        "column.txt": "\n".join(row),
        "a.xd": f"## Grid\n{row}",
        "a.ipuz": json.dumps(ipuz | {"puzzle": [[0] * width]}),
        "a.jpz": f"<rectangular-puzzle>{jpz}</rectangular-puzzle>",
        "a.cfp": f"<CROSSFIRE><GRID>{row}</GRID></CROSSFIRE>",
        "a.exolve": (
            f"exolve-begin\nexolve-width:{width}\nexolve-height:1\nexolve-grid:\n{row}\nexolve-end"
        ),
        "lite.txt": f"<ACROSS PUZZLE>\n<SIZE>\n{width}x1\n<GRID>\n{row}\n<ACROSS>\n<DOWN>",
    }


@pytest.mark.parametrize("name", row_of(1))
def test_a_grid_has_100_cells_a_side(cli, write, name):
    assert cli("convert", write(name, row_of(100)[name]), "out.ipuz").code == 0
    for side in (101, 1000):
        assert_refused(cli("convert", write(name, row_of(side)[name]), "out.ipuz"), "1 to 100")


@ABOVE
def test_a_size_has_100_cells_a_side(cli, write, above):
    assert_refused(cli("place", write("a.txt", f"{above(100)}\n5\n")), "1 to 100")
    assert_refused(cli("pattern", "--size", above(100)), "1 to 100")
    assert_refused(cli("arrowword", f"5x{above(100)}"), "1 to 100")


@pytest.mark.parametrize("size", ["41x61", "100x100"])
@pytest.mark.parametrize("command", ["pattern --size", "build --theme cat --size", "arrowword"])
def test_blocks_are_chosen_for_2500_cells(cli, write, command, size):
    assert_refused(cli(*command.split(), size, "-w", write("a.txt", "CAT")), "2,500")


@ABOVE
@pytest.mark.parametrize(
    ("command", "megabytes"),
    [
        ("convert big out.ipuz", 16),
        ("place big", 1),
        ("build -w small --theme-file big", 1),
        ("pix solve big", 16),
        ("pix make big", 200),
        ("words stats -w big", 256),
    ],
)
def test_a_file_that_is_too_large_is_refused_in_little_memory(
    cli, write, above, command, megabytes
):
    write("small", "CAT")
    with write("big", "").open("wb") as file:
        file.truncate(above(megabytes * MEGABYTE))  # A hole, which takes no room on the disk.
    cli(*command.split())  # What it imports is not to be counted.
    tracemalloc.start()
    try:
        outcome = cli(*command.split())
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert_refused(outcome, f"larger than the limit of {megabytes} MB")
    assert peak < 8 * MEGABYTE


def test_grid_text_has_1_mb(cli, write):
    full = b"AT".ljust(MEGABYTE, b"\n")
    assert cli("convert", write("a.txt", full), "-").out == "AT\n"
    assert_refused(cli("convert", write("a.txt", full + b"\n"), "-"), "limit of 1 MB")
    assert_refused(cli("convert", write("a.gz", packed("a.gz", full * 10)), "-"), "limit of 1 MB")


@pytest.mark.parametrize("name", ["a.jpz", "a.ipuz.gz", "a.gz"])
def test_a_puzzle_file_unpacks_to_16_mb(cli, write, name):
    file = write(name, packed(name, b" " * (16 * MEGABYTE + 1)))
    assert_refused(cli("convert", file, "-"), "unpacks to more than the limit of")


@pytest.mark.parametrize(("kind", "most"), [("puz", 99), ("across-lite", 16)])
def test_different_rebuses(cli, tmp_path, kind, most):
    def convert(count):
        cells = [f"R{number % count}" for number in range(1000)]
        write_puzzle(Grid([cells[at::10] for at in range(10)]), tmp_path / "a.ipuz")
        return cli("convert", "a.ipuz", "out", "--format", kind)

    assert convert(most).code == 0
    for count in (most + 1, most * 10):
        assert_refused(convert(count), f"at most {most} different rebuses")


def test_a_rebus_has_100_characters(cli, write):
    assert cli("convert", write("a.txt", f"({'A' * 100})B"), "a.puz").code == 0
    for length in (101, 1000):
        assert_refused(cli("convert", write("a.txt", f"({'A' * length})B"), "a.puz"), "of 100")


def test_the_lowered_limits_are_as_documented():
    assert (sources.MAX_BYTES, parse.MAX_LINES) == (256 * MEGABYTE, 10_000_000)
    assert (tables.MAX_TABLE, download.PATIENCE) == (4096 * MEGABYTE, 30)
    assert image._MAX_PIXELS == 64_000_000


@ABOVE
def test_the_size_of_a_word_list_when_unpacked(cli, write, monkeypatch, above):
    monkeypatch.setattr(parse, "MAX_BYTES", MEGABYTE)
    file = write("a.gz", packed("a.gz", b"\n" * above(MEGABYTE)))
    assert_refused(cli("words", "stats", "-w", file), "unpacks to more than the limit of 1 MB")


@pytest.mark.parametrize("end", ["", "\n"])
def test_the_lines_of_a_word_list(cli, write, monkeypatch, end):
    monkeypatch.setattr(parse, "MAX_LINES", 3)
    three = write("three.txt", f"CAT\nCOW\nTEN{end}")
    assert cli("words", "stats", "-w", three).code == 0
    for count in (4, 30):
        file = write("a.txt", "\n".join(["EWE"] * count) + end)
        assert_refused(cli("words", "stats", "-w", file), "limit of 3 lines")
        assert_refused(cli("words", "merge", "-w", three, "--ban", file), "limit of 3 lines")


def test_the_words_after_merging(cli, write, monkeypatch):
    monkeypatch.setattr(sources, "MAX_LINES", 3)
    merge = ["words", "stats", "-w", write("a.txt", "ELK\nEMU"), "-w"]
    assert cli(*merge, write("b.txt", "EMU\nEWE")).code == 0
    assert_refused(cli(*merge, write("b.txt", "EEL\nEWE")), "limit of 3 words")


@ABOVE
def test_a_word_has_64_letters(cli, write, above):
    file = write("a.txt", f"{'A' * 64}\n{'B' * above(64)}")
    code, out, err = cli("words", "merge", "-w", file)
    assert (code, out) == (0, f"{'A' * 64};50\n") and "over 64 letters" in err
    assert_refused(cli("words", "stats", "-w", write("a.txt", "B" * above(64))), "over 64 letters")


@ABOVE
def test_a_list_has_64_different_letters(cli, write, above):
    def stats(count):
        words = "\n".join(chr(0x4E00 + code) * 2 for code in range(count))
        return cli("words", "stats", "-w", write("a.txt", words))

    assert stats(64).code == 0
    assert_refused(stats(above(64)), "the limit is 64")


@ABOVE
def test_a_clue_has_500_characters(cli, write, above):
    long = f"answer,clue\nCOW,{'x' * above(500)}\n"
    assert_refused(cli("clue", "add", write("a.csv", long)), "over 500 characters")
    code, out, err = cli("clue", "add", write("a.csv", f"{long}CAT,{'x' * 500}\n"))
    assert code == 0 and "1 new" in out and "over 500 characters" in err


@ABOVE
@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.zip", "-"])
def test_a_table_that_is_too_large_is_refused_before_its_rows(cli, write, monkeypatch, above, name):
    for module in (tables, importing):
        monkeypatch.setattr(module, "MAX_TABLE", 2 * MEGABYTE)
    table = b"\n" * above(2 * MEGABYTE)  # Its rows would be refused for another reason.
    if name != "-":
        write(name, table if name == "a.csv" else packed(name, table))
    assert_refused(cli("clue", "add", name, stdin=table.decode()), "the limit of 2 MB")


@ABOVE
def test_the_pixels_of_a_picture(cli, tmp_path, monkeypatch, above):
    monkeypatch.setattr(image, "_MAX_PIXELS", 1_000_000)
    Image.new("1", (1000, above(1000))).save(tmp_path / "a.png")
    assert_refused(cli("pix", "make", "a.png"), "million pixels")


@ABOVE
def test_the_size_and_colours_of_a_picture(cli, above):
    make = ["pix", "make", PICTURES / "mushroom.png"]
    assert_refused(cli(*make, "--size", above(100)), "1 to 100")
    assert_refused(cli(*make, "--colours", above(15)), "1 to 15")


@ABOVE
def test_a_link_a_pix_has_200_cells_a_side(cli, write, above):
    def convert(side):
        puzzle = {"width": side, "height": side, "palette": [], "clues": []}
        return cli("convert", write("a.json", json.dumps(puzzle)), "-")

    assert convert(200).code == 0
    assert_refused(convert(above(200)), "1 to 200")


@ABOVE
def test_the_best_100000_fills(cli, write, above):
    search = ["enumerate", write("a.txt", ".."), "-w", write("words.txt", "AT")]
    assert_refused(cli(*search, "--best", above(100_000)), "1 to 100,000")
