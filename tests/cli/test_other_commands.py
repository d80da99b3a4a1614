import csv
import json
import re

import pytest
from interface.describing import commands
from PIL import Image
from support import THEMED


@pytest.fixture(autouse=True)
def files(write):
    write("a.txt", "CAT;20\nCOW;50\nTEN;50\nWIN;60\n")
    write("=b.txt", "CAT;90\nCUT;70\n")


def test_check(cli):
    code, out, _ = cli("check", THEMED)
    assert code == 0 and "cheater squares" in out
    content = json.loads(cli("check", THEMED, "--max-words", 70, "--json").out)
    assert [found["rule"] for found in content["violations"]] == ["word count"]
    assert cli("check", THEMED, "--listed-only", "-w", "a.txt").code == 1


def test_suggest(cli):
    lists = ("-w", "=b.txt", "-w", "a.txt", "--time-limit", 30)
    out = cli("suggest", "-", "1A", *lists, "--json", stdin="...\n.#.\n..N").out
    verdicts = {one["word"]: one["verdict"] for one in json.loads(out)["candidates"]}
    assert (verdicts["CAT"], verdicts["TEN"]) == ("completes", "dead end")


def test_words(cli):
    lists = ("-w", "a.txt", "-w", "=b.txt")
    assert cli("words", "search", "c.t", *lists).out == "CUT;70\nCAT;20\n"
    assert json.loads(cli("words", "stats", *lists, "--json").out)["words"] == 5
    cli("words", "merge", *lists, "--min-score", 50, "--ban", "ten", "-o", "merged.gz")
    assert cli("words", "merge", "-w", "merged.gz").out == "COW;50\nCUT;70\nWIN;60\n"


def test_bench(cli, write, tmp_path):
    (tmp_path / "grids").mkdir()
    write("grids/ring.txt", "...\n.#.\n...")
    write("grids/row.txt", "C..")
    outputs = ("-o", "runs.csv", "-o", "plot.png")
    code, out, _ = cli("bench", "grids", "-w", "a.txt", "-w", "=b.txt+a.txt", "--json", *outputs)
    totals = [(x["filled"], x["impossible"], x["mean_score"]) for x in json.loads(out)["totals"]]
    assert (code, totals) == (0, [(1, 1, 50), (2, 0, (90 + 62.5) / 2)])
    with (tmp_path / "runs.csv").open() as file:
        assert [row["list"] for row in csv.DictReader(file)][1:3] == ["a.txt", "'=b.txt+a.txt"]
    with Image.open(tmp_path / "plot.png") as plot:
        assert plot.convert("L").getextrema() == (0, 255)


def test_a_long_help_page_has_sections_and_every_option(cli):
    for path, command in commands():
        page = re.split(
            "(?m)^(?=Arguments:|Options:|Common)", cli(*path, "--help").out, maxsplit=1
        )[1]
        flags = [x.opts[-1] for x in command.params if x.param_type_name == "option"]
        assert all(len(re.findall(rf"(?m)^  (\S+, )?{x}(?![\w-])", page)) == 1 for x in flags), path
        assert ("Common options:" in page) == (len(flags) > 10)
    headings = re.findall(r"(?m)^(\w.*):\n  (\S+)", cli("build", "--help").out)
    assert headings[0] == ("Common options", "-o,") and len(headings) > 5
