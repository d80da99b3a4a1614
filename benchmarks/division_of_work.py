"""What the kernel and CP-SAT are each better at: regions of a fill, and bounds on weak entries."""

from dataclasses import replace
from statistics import fmean, median

from common import parser_for, print_table, read_grids

from gridwright import Grid, Options, WordList, solve
from gridwright.fill.request import Request
from gridwright.fill.solve import emptied_for_refill


def regions(grids: list[Grid], words: WordList, options: Options) -> None:
    full = [solve(grid, words, replace(options, first=True)).grid for grid in grids]
    rows: list[list[object]] = [["Corner", "Engine", "Proved", "Median s", "Weak", "Mean score"]]
    for corner in ("0,0-4,4", "0,0-6,5"):
        emptied = [
            emptied_for_refill(Request(grid, words, replace(options, refill=[corner])))
            for grid in full
        ]
        for engine in ("search", "cpsat"):
            own = replace(options, engine=engine, threads=1)
            results = [solve(grid, words, own) for grid in emptied]
            proved = sum(result.status == "optimal" for result in results)
            seconds = median(result.seconds.total for result in results)
            weak = fmean(result.weak for result in results)
            score = fmean(result.mean_score for result in results if result.mean_score)
            rows.append([corner, engine, f"{proved} of {len(grids)}", seconds, weak, score])
    print_table(rows)


def bounds(grids: list[Grid], words: WordList, options: Options) -> None:
    rows: list[list[object]] = [["Engine", "Weak", "Proved unavoidable", "Grids at their bound"]]
    for engine in ("search", "auto"):
        results = [solve(grid, words, replace(options, engine=engine)) for grid in grids]
        weak = fmean(result.weak for result in results)
        least = fmean(result.unavoidable_weak for result in results)
        rows.append([engine, weak, least, sum(x.weak == x.unavoidable_weak for x in results)])
    print_table(rows)


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--time-limit", type=float, default=3)
    parser.add_argument("--good-score", type=int, default=50)
    parser.add_argument("--part", choices=["regions", "bounds"])
    arguments = parser.parse_args()
    options = Options(
        min_score=arguments.min_score,
        good_score=arguments.good_score,
        time_limit=arguments.time_limit,
        near_duplicates="allow",
    )
    for part in (regions, bounds):
        if arguments.part in (None, part.__name__):
            part(read_grids(arguments.grids), WordList.load(arguments.words), options)


if __name__ == "__main__":
    main()
