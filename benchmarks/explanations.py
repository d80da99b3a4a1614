"""The size of the conflicts in impossible grids, and how soon `suggest` answers."""

import time
from statistics import median

from common import parser_for, print_table, read_grids

from gridwright import Options, WordList, solve, suggest


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--high-floor", type=int, default=50, help="for the conflicts")
    arguments = parser.parse_args()
    words, grids = WordList.load(arguments.words), read_grids(arguments.grids)
    strict = Options(min_score=arguments.high_floor, first=True, time_limit=10)
    results = [solve(grid, words, strict) for grid in grids]
    conflicts = [result.conflict for result in results if result.conflict]
    figures: dict[str, list[float]] = {
        "Clashing entries": [len(conflict.entries) for conflict in conflicts],
        "Remedies": [len(conflict.remedies) for conflict in conflicts],
        "Seconds to explain": [result.seconds.total for result in results if result.conflict],
        "Seconds to suggest 20": [],
        "Suggestions left unknown": [],
    }
    for grid in grids:
        for slot in [slot for slot in grid.slots if not grid.word(slot)][::20]:
            began = time.perf_counter()
            found = suggest(grid, slot.name, words, Options(min_score=arguments.min_score))
            figures["Seconds to suggest 20"].append(time.perf_counter() - began)
            figures["Suggestions left unknown"].append(sum(x.verdict == "unknown" for x in found))
    rows = [[name, len(x), min(x), median(x), max(x)] for name, x in figures.items() if x]
    print_table([["", "Cases", "Least", "Median", "Most"], *rows])


if __name__ == "__main__":
    main()
