"""Gridwright beside whichever peers are installed: one list, one floor, every fill verified."""

import sys
import tempfile
from pathlib import Path
from statistics import fmean, median

from common import parser_for, print_table, read_grids
from contenders import Attempt, Task, installed

from gridwright import Grid, Options, WordList, parse_grid, solve
from gridwright.fill.request import Request
from gridwright.fill.verify import faults

_HEADING = ["", "Filled", "Wrong", "First ms", "Process s", "Ratio", "Least", "MB", "Weak", "Mean"]


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--time-limit", type=float, default=10)
    parser.add_argument("--peer-python", default=sys.executable, help="has blacksquare, ingrid-py")
    parser.add_argument("--only", nargs="+", metavar="NAME", help="besides gridwright-first")
    arguments = parser.parse_args()
    words, floor = WordList.load(arguments.words), arguments.min_score
    usable = {word: score for word, score in words.items() if score >= floor}
    grids = read_grids(arguments.grids)
    solve(parse_grid(".."), words, Options(first=True))  # Warms the cache.
    contenders = installed(arguments.peer_python)
    names = [name for name in contenders if name in (arguments.only or contenders)]
    attempts: dict[str, list[Attempt]] = {name: [] for name in ["gridwright-first", *names]}
    with tempfile.TemporaryDirectory() as folder:
        for grid in grids:  # Taking turns spreads the machine's drift over all of them.
            scores = dict.fromkeys(filter(None, map(grid.word, grid.slots)), 50) | usable
            task = Task(grid, arguments.words, scores, floor, arguments.time_limit, Path(folder))
            for name, own in attempts.items():
                own.append(contenders[name](task))
    ours = attempts["gridwright-first"]
    rows = [[name, *figures(grids, own, ours, words, floor)] for name, own in attempts.items()]
    print_table([_HEADING, *rows])


def figures(
    grids: list[Grid], attempts: list[Attempt], ours: list[Attempt], words: WordList, floor: int
) -> list[object]:
    """Times are medians over the grids filled; a ratio is to `gridwright --first` on that grid."""
    scores, right, ratios = [], [], []
    for grid, attempt, our in zip(grids, attempts, ours, strict=True):
        filled = parse_grid("\n".join(attempt.rows)) if attempt.rows else None
        if filled and not faults(Request(grid, words, Options(min_score=floor)), filled):
            chosen = [filled.word(slot) or "" for slot in grid.slots if not grid.word(slot)]
            scores.append([words[word] for word in chosen])
            right.append(attempt)
            ratios.append(attempt.process.seconds / our.process.seconds)
    wrong = sum(attempt.rows is not None for attempt in attempts) - len(right)
    if not right:
        return [f"0 of {len(grids)}", wrong, *"-" * 7]
    firsts = [attempt.first * 1000 for attempt in right if attempt.first is not None]
    return [
        f"{len(right)} of {len(grids)}",
        wrong,
        f"{median(firsts):.1f}" if firsts else "-",
        median(attempt.process.seconds for attempt in right),
        median(ratios),
        min(ratios),
        round(max(attempt.process.megabytes for attempt in right)),
        fmean(sum(score < 50 for score in own) for own in scores),
        fmean(map(fmean, scores)),
    ]


if __name__ == "__main__":
    main()
