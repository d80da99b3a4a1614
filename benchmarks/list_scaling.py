"""Time and memory with a list ten times as long, as ratios to the list itself."""

import json
import os
import random
import sys
import tempfile
from pathlib import Path
from statistics import median

from common import parser_for, print_table, run_process

from gridwright import WordList
from gridwright.api.bench import grid_files


def lengthened(scores: dict[str, int], factor: int) -> dict[str, int]:
    """New words splice two real ones, and so keep the lengths and the letter frequencies."""
    chance, longer = random.Random(0), dict(scores)
    words = [word for word in scores if len(word) > 3]
    while len(longer) < factor * len(scores):
        one, other = chance.choices(words, k=2)
        cut = chance.randrange(1, min(len(one), len(other)))
        longer.setdefault(one[:cut] + other[cut:], scores[one])
    return longer


def measure(path: Path, grids: list[Path], floor: int) -> list[float]:
    def command(grid: Path) -> list[str]:
        options = ["-w", str(path), "--min-score", str(floor), "--first", "--json"]
        return [sys.executable, "-m", "gridwright", "fill", str(grid), *options]

    cold = run_process(command(grids[0]), 600)
    warm = [run_process(command(grid), 600) for grid in grids]
    return [
        cold.seconds,
        cold.megabytes,
        median(run.seconds for run in warm),
        max(run.megabytes for run in warm),
        median(json.loads(run.output)["seconds"]["first"] for run in warm) * 1000,
    ]


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    scores, grids = dict(WordList.load(arguments.words).items()), grid_files(arguments.grids)
    columns = []
    with tempfile.TemporaryDirectory() as folder:
        os.environ["GRIDWRIGHT_CACHE"] = folder
        run_process([sys.executable, "-m", "gridwright", "fill", grids[0], "--first"], 600)
        for factor in (1, 10):
            path, words = Path(folder, f"{factor}.txt"), lengthened(scores, factor)
            path.write_text("".join(f"{word};{score}\n" for word, score in words.items()))
            columns.append([len(words), *measure(path, grids, arguments.min_score)])
    names = ["Words", "Indexing, s", "Indexing, MB", "Process, s", "Process, MB", "First fill, ms"]
    rows = zip(names, *columns, strict=True)
    print_table(
        [["", "1x", "10x", "Ratio"], *([n, f"{a:.1f}", f"{b:.1f}", b / a] for n, a, b in rows)]
    )


if __name__ == "__main__":
    main()
