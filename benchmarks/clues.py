"""Importing a corpus of xd's size and shape, and clueing a 15x15 from it.

The rows are made up: real words in random order, the short answers by far the commonest.
"""

import argparse
import json
import os
import sqlite3
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import numpy as np
from common import OWN_GRIDS, print_table, run_process

from gridwright import WordList
from gridwright.api.opening import read_puzzle
from gridwright.clues.drafting import draft_clues
from gridwright.clues.store import ClueStore, clued_words
from gridwright.system.text import MEGABYTE

COMMAND = [sys.executable, "-m", "gridwright"]
PUBLICATIONS = ["nyt", "lat", "usa", "uni", "wsj", "nw", "wp", "cs", "bg", "nys"]
ANSWERS = 400_000
CHUNK = 100_000
PATIENCE = 900


def write_corpus(path: Path, rows: int, words: WordList) -> None:
    chance = np.random.default_rng(1)
    scores = dict(words.items())
    answers = sorted((x for x in scores if len(x) > 2), key=lambda x: len(x) * 9 - scores[x])
    answers = answers[:ANSWERS]
    # The commonest answer has about one row in a thousand, and most have a handful at most.
    weights = 1 / (np.arange(len(answers)) + 250.0) ** 1.15
    vocabulary = [word.lower() for word, score in scores.items() if score >= 75 and len(word) < 9]
    with path.open("w", encoding="utf-8") as file:
        file.write("pubid\tyear\tanswer\tclue\n")
        for start in range(0, rows, CHUNK):
            size = min(CHUNK, rows - start)
            chosen = chance.choice(len(answers), size, p=weights / weights.sum())
            # One row in five repeats one of its answer's stock clues.
            stock = chosen * 3 + chance.integers(3, size=size)
            seeds = np.where(chance.random(size) < 0.2, stock, chance.integers(1 << 40, size=size))
            years = chance.integers(1950, 2025, size)
            for answer, seed, year in zip(chosen.tolist(), seeds.tolist(), years, strict=True):
                publication = PUBLICATIONS[(seed + year) % len(PUBLICATIONS)]
                file.write(f"{publication}\t{year}\t{answers[answer]}\t{clue(seed, vocabulary)}\n")


def clue(seed: int, vocabulary: list[str]) -> str:
    bits = seed * 0x9E3779B97F4A7C15F39CC0605CEDC835
    text = " ".join(vocabulary[(bits >> 16 * at) % len(vocabulary)] for at in range(1 + seed % 6))
    frames = ['"{}" author', "{} (17-Across)", "{}, e.g.", "___ {}", "{} café"]
    frame = frames[seed % 47] if seed % 47 < len(frames) else "{}"
    return frame.format(text.capitalize())


def import_plainly(corpus: str, path: str) -> None:
    """The peer: no checks, no merging of repeats, no list of usable answers."""
    with closing(sqlite3.connect(path)) as database, Path(corpus).open(encoding="utf-8") as lines:
        database.execute("CREATE TABLE clues (pubid, year INTEGER, answer, clue)")
        rows = (line.rstrip("\n").split("\t") for line in lines)
        database.executemany("INSERT INTO clues VALUES (?,?,?,?)", rows)
        database.execute("CREATE INDEX by_answer ON clues (answer)")
        database.commit()


def seconds_for(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def measure_import(corpus: Path, store: Path) -> None:
    plain = store.with_name("plain.sqlite")
    peer = run_process([sys.executable, __file__, "--peer", corpus, plain], PATIENCE)
    rows: list[list[object]] = [["Import", "Seconds", "Ratio", "Memory MB", "Disk MB", "New"]]
    rows.append(["plain sqlite3", peer.seconds, 1, peer.megabytes, megabytes(plain), "-"])
    plain.unlink()
    for name in ("clue add", "the same again"):
        run = run_process([*COMMAND, "clue", "add", corpus, "--store", store, "--json"], PATIENCE)
        added = json.loads(run.output)["sources"][0]["added"]
        ratio = run.seconds / peer.seconds
        rows.append([name, run.seconds, ratio, run.megabytes, megabytes(store), f"{added:,}"])
    print_table(rows)


def measure_use(store: Path, words: WordList) -> None:
    inside, whole, drafted = [], [], []
    filled = store.with_name("filled.txt")
    for grid in sorted(OWN_GRIDS.glob("themed-*")):
        fill = [*COMMAND, "fill", str(grid), "--time-limit", "1", "-o", str(filled)]
        run_process(fill, PATIENCE)
        inside.append(seconds_for(lambda: draft_clues(read_puzzle(filled), ClueStore(store))))
        run = run_process([*COMMAND, "clue", "fill", filled, "--store", store, "--json"], PATIENCE)
        whole.append(run.seconds)
        drafted.append(json.loads(run.output)["drafted"])
    filtering = [seconds_for(lambda: clued_words(words, ClueStore(store))) for _ in range(3)]
    times = {"15x15, in process": inside, "15x15, whole process": whole, "clued_words": filtering}
    rows = [[name, statistics.median(taken), max(taken)] for name, taken in times.items()]
    print_table([["Seconds", "Median", "Worst"], *rows])
    print(f"Clues drafted: {min(drafted)} to {max(drafted)} a grid")


def megabytes(path: Path) -> int:
    return round(path.stat().st_size / MEGABYTE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--peer", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.peer:
        import_plainly(*arguments.peer)
        return
    words = WordList.load()
    with tempfile.TemporaryDirectory() as folder:
        corpus, store = Path(folder, "clues.tsv"), Path(folder, "clues.sqlite")
        write_corpus(corpus, arguments.rows, words)
        print(f"{arguments.rows:,} rows, {megabytes(corpus)} MB")
        measure_import(corpus, store)
        measure_use(store, words)
    print(f"Load average: {os.getloadavg()[1]:.2f}")


if __name__ == "__main__":
    main()
