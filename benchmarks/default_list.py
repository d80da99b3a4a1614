"""Fills from the default list beside an earlier commit's: weak entries, clean share and clues.

The judge is a scored list that had no part in making ours. Each version runs in its own processes.
"""

import argparse
import json
import sys
import tempfile
from pathlib import Path
from statistics import fmean, median

# Only public names, since this file runs under both versions.
from gridwright import Options, WordList, draft_clues, parse_grid, read_grid, solve

_CLEAN = 50  # The judge's score for a clean entry.
_FIRST_FILLS = 15


def fill(path: str, seconds: str) -> dict[str, object]:
    result = solve(read_grid(path), WordList.load(), Options(time_limit=float(seconds), seed=1))
    chosen = [entry for entry in result.entries if result.filled and not entry.given]
    return {
        "grid": str(result.grid),
        "entries": [entry.word for entry in chosen],
        "weak": [entry.word for entry in chosen if entry.weak],
    }


def clued_share(fills: list[dict[str, list[str]]]) -> float:
    """Return the percentage of the chosen entries for which this checkout drafts a clue."""
    clued = []
    for one in fills:
        puzzle = draft_clues(parse_grid(str(one["grid"]))).puzzle
        chosen = (slot for slot in puzzle.grid.slots if puzzle.answer(slot) in one["entries"])
        clued += [bool(puzzle.clue(slot).text) for slot in chosen]
    return 100 * fmean(clued)


def main() -> None:
    from beside_release import ROOT, checkout, run_under
    from common import OWN_GRIDS, print_table

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("judge", type=Path)
    parser.add_argument("--themed", nargs="*", default=sorted(OWN_GRIDS.glob("themed-*")))
    parser.add_argument("--themeless", nargs="*", default=sorted(OWN_GRIDS.glob("themeless-*")))
    parser.add_argument("--save", type=argparse.FileType("w"), help="the fills, as JSON lines")
    arguments = parser.parse_args()
    judge = WordList.load(arguments.judge)
    rows: list[list[object]] = [["Fills", "Filled", "Weak in all", "Clean, %", "Clued now, %"]]
    with tempfile.TemporaryDirectory() as folder:
        trees = {arguments.commit: checkout(arguments.commit, folder), "Now": ROOT}
        for kind, seconds in {"themed": 5, "themeless": 10}.items():
            fills: dict[str, list[dict[str, list[str]]]] = {name: [] for name in trees}
            for path in getattr(arguments, kind):
                for name, tree in trees.items():
                    line = run_under(tree, __file__, "--one", str(path), str(seconds))[0]
                    fills[name].append(json.loads(line))
                    if arguments.save:
                        print(kind, name, line, end="", file=arguments.save, flush=True)
            for name, own in fills.items():
                if filled := [one for one in own if one["entries"]]:
                    entries = [entry for one in filled for entry in one["entries"]]
                    clean = 100 * fmean(judge.get(entry, 0) >= _CLEAN for entry in entries)
                    weak = sum(len(one["weak"]) for one in filled)
                    rows.append([f"{kind}, {name}", len(filled), weak, clean, clued_share(filled)])
        command = "-m", "gridwright", "fill", str(ROOT / "examples/themed.txt"), "--first"
        times = [[run_under(x, *command)[1] for x in trees.values()] for _ in range(_FIRST_FILLS)]
    print_table(rows)
    print(
        f"A warm fill --first takes {median(now / then for then, now in times):.2f} times as long."
    )


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(fill(*sys.argv[2:])))
    else:
        main()
