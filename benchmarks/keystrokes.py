"""What an editor asks with each keystroke, as ratios to a first fill of the same grid."""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

from common import parser_for, print_table, read_grids

from gridwright import Grid, Options, WordList, analyse, solve, suggest


def milliseconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(7):
        began = time.perf_counter()
        job()
        times.append(time.perf_counter() - began)
    return 1000 * median(times)


def with_hopeless_corner(grid: Grid) -> Grid:
    """Two Qs side by side, in the first open cells."""
    return grid.replace(dict.fromkeys(grid.cells_with(".")[:2], "Q"))


def main() -> None:
    arguments = parser_for(__doc__).parse_args()
    words, options = WordList.load(arguments.words), Options(min_score=arguments.min_score)
    first = Options(min_score=arguments.min_score, first=True)
    grids = read_grids(arguments.grids)
    fills = [milliseconds(partial(solve, grid, words, first)) for grid in grids]

    def suggest_far_away(grid: Grid) -> None:
        entry = [slot for slot in grid.slots if not grid.word(slot)][-1]
        suggest(with_hopeless_corner(grid), entry.name, words, options)

    jobs: dict[str, Callable[[Grid], object]] = {
        "analyse": lambda grid: analyse(grid, words, options),
        "analyse, with a hopeless corner": lambda x: analyse(
            with_hopeless_corner(x), words, options
        ),
        "Rescoring a word, and analyse": lambda x: analyse(
            x, words.rescored({"JAZZY": 90}), options
        ),
        "suggest, with a hopeless corner": suggest_far_away,
    }
    rows: list[list[object]] = [
        ["", "Median ms", "Ratio", "Most"],
        ["First fill", median(fills), 1, 1],
    ]
    for name, job in jobs.items():
        times = [milliseconds(partial(job, grid)) for grid in grids]
        ratios = [own / fill for own, fill in zip(times, fills, strict=True)]
        rows.append([name, median(times), median(ratios), max(ratios)])
    print_table(rows)


if __name__ == "__main__":
    main()
