"""The MiniZinc Challenge 2017 crosswords, whose objective is half the score plus the blocks."""

import argparse
from pathlib import Path

from common import print_table

from gridwright import Options, WordList, read_grid, solve
from gridwright.system.machine import peak_megabytes

_LISTS = {"05.02": "words-55", "05.04": "words-80", "19.05": "words-80"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="has NAME.txt, and LIST.dict.gz by letter value")
    parser.add_argument("--time-limit", type=float, default=60)
    arguments = parser.parse_args()
    options = Options(
        min_score=0, good_score=0, near_duplicates="allow", time_limit=arguments.time_limit
    )
    rows: list[list[object]] = [["Instance", "Objective", "Status", "Seconds", "MB"]]
    for name, list_name in _LISTS.items():
        grid = read_grid(arguments.folder / f"{name}.txt")
        result = solve(grid, WordList.load(arguments.folder / f"{list_name}.dict.gz"), options)
        objective = sum(entry.score or 0 for entry in result.entries) // 2 + str(grid).count("#")
        rows.append([name, objective, result.status, result.seconds.total, peak_megabytes()])
    print_table(rows)


if __name__ == "__main__":
    main()
