"""Criss-crosses beside genxword, preferred words beside a release, and searches for a theme."""

import argparse
import json
import random
import re
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import fmean
from typing import Any

from beside_release import ROOT, checkout, run_under
from common import print_table

from gridwright import Options, WordList, criss_cross
from gridwright.api.words import described, search_words

SIZES = (15, 20, 25, 30, 35, 40, 200)
SEARCHES: dict[str, dict[str, Any]] = {
    "--anagram listen..": {"anagram": "listen.."},
    "--hidden etna": {"hidden": ["etna"]},
    "--hidden er": {"hidden": ["er"]},
    "--begins earth,wind,fire": {"begins": ["earth", "wind", "fire"]},
    "--regex": {"regex": r"^(.)(.).*\2\1$"},
    "--changed a=o": {"change": ("a", "o")},
    "--added .": {"change": ("", ".")},
    "--changed .": {"change": (".", ".")},
}

# It stops as soon as every word is placed. The side is the one that its command chooses.
GENXWORD = """
import json, random, sys, time
from genxword.calculate import Crossword
words = sorted(sys.argv[1:], key=len, reverse=True)
count = len(words)
side = 17 if count <= 20 else round((count - 20) / 8) * 2 + 19 if count <= 100 else 41
random.seed(0)
began, crossword = time.perf_counter(), Crossword(side, side, "#", [[word, ""] for word in words])
crossword.compute_crossword(10)
print(json.dumps([["".join(row) for row in crossword.best_grid], time.perf_counter() - began]))
"""


def vocabulary(words: WordList) -> list[str]:
    """Everyday words, uninflected."""
    found = search_words(words, lengths=range(4, 12), min_score=90)
    return sorted(x["word"] for x in described(words, found) if x["kind"] == "word")


def figures(rows: list[str], words: list[str], seconds: float) -> list[float]:
    """The share placed, crossings a word, the share of the rectangle, and the seconds."""
    lines = [*rows, *map("".join, zip(*rows, strict=True))]
    runs = [run for line in lines for run in re.findall("[^#]{2,}", line)]
    cells = [(x, y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "#"]
    width, height = (max(axis) - min(axis) + 1 for axis in zip(*cells, strict=True))
    crossings = sum(map(len, runs)) - len(cells)
    placed = len(set(runs) & set(words)) / len(words)
    return [placed, crossings / len(runs), len(cells) / width / height, seconds]


def criss_crosses(pool: list[str], lists: int, genxword: str | None) -> None:
    table: list[list[object]] = [
        ["Words", "By", "Placed", "Crossings", "Used", "s", "Least", "Least"]
    ]
    for size in SIZES:
        found: dict[str, list[list[float]]] = {"Gridwright": [], "genxword": []}
        for number in range(lists):
            words = random.Random(f"{size} {number}").sample(pool, size)
            result = criss_cross(words)
            found["Gridwright"].append(figures(result.rows, words, result.seconds.total))
            if genxword:
                rows, seconds = json.loads(
                    subprocess.check_output([genxword, "-c", GENXWORD, *words])
                )
                found["genxword"].append(figures(rows, words, seconds))
        for name, own in found.items():
            if columns := list(zip(*own, strict=True)):
                table.append([size, name, *map(fmean, columns), *map(min, columns[1:3])])
    print_table(table)


def preferred(pool: list[str], lists: int, commit: str) -> None:
    table: list[list[object]] = [["Of 30 words", "By", "Fitted", "Weak"]]
    with tempfile.TemporaryDirectory() as folder:
        trees: dict[str, Path] = {"now": ROOT, commit: checkout(commit, folder)}
        for command in (["build"], ["arrowword", "13x13"]):
            for name, tree in trees.items():
                counts = []
                for number in range(lists):
                    words = random.Random(number).sample(pool, 30)
                    options = "--prefer", ",".join(words), "--time-limit=20", f"--seed={number}"
                    output, _ = run_under(tree, "-m", "gridwright", *command, *options, "--json")
                    result = json.loads(output)
                    counts.append(
                        (sum(x["word"] in words for x in result["entries"]), result["weak"])
                    )
                table.append([command[0], name, *map(fmean, zip(*counts, strict=True))])
    print_table(table)


def searches(words: WordList) -> None:
    """The peer is a plain scan of the words in Python, which knows no breaks."""
    search_words(words, hidden=["etna"])
    began = time.perf_counter()
    assert [word for word in words if re.search("ETNA", word)]
    scan = time.perf_counter() - began
    table: list[list[object]] = [["Search", "Found", "s", "Ratio to a scan"]]
    for name, query in SEARCHES.items():
        began = time.perf_counter()
        count = len(search_words(words, **query))
        table.append([name, count, seconds := time.perf_counter() - began, seconds / scan])
    print_table(table)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("criss-cross", "prefer", "search"))
    parser.add_argument("--lists", type=int, default=5, help="of each size")
    parser.add_argument("--genxword", metavar="PYTHON", help="an interpreter that has it")
    parser.add_argument("--beside", metavar="COMMIT", default="d80eb13")
    arguments, words = parser.parse_args(), WordList.load()
    criss_cross(["AT", "TO"], Options(first=True))
    if arguments.job == "criss-cross":
        criss_crosses(vocabulary(words), arguments.lists, arguments.genxword)
    elif arguments.job == "prefer":
        preferred(vocabulary(words), arguments.lists, arguments.beside)
    else:
        searches(words)


if __name__ == "__main__":
    main()
